/* PvP: how much of its gold a bot puts by for sends, and which it buys. */
#ifndef REDOUBT_BOT_SENDING_H
#define REDOUBT_BOT_SENDING_H

#include "bot/move.h"
#include "bot/style.h"

/* Start one as `{.seat = seat}`. */
struct send_budget {
    int32_t seat;
    int32_t gold_hundredths; /* put by; it stays in the seat's purse */
    int32_t counted_gold;    /* the board's earnings when they were last shared out */
    bool is_open;
};

/* Puts by the habit's share of new earnings. `margin_pct` is that of the defence. */
void sending_save(struct send_budget *budget, const struct board *board, enum send_habit habit,
                  int32_t margin_pct);

/* A legal send, paid for from what has been put by. */
bool sending_move(struct send_budget *budget, const struct board *board, enum send_habit habit,
                  struct random *random, struct move *move);

#endif
