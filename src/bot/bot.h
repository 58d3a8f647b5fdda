/*
 * Computer players. A bot sees what a person would see on the screen: its own board and the next
 * three waves, but no random generator and no rival's board. It answers with ordinary commands, for
 * one seat and from that seat's purse.
 *
 * Its choices depend only on its name, its seed and the boards that it was shown, so they are the
 * same on any machine. It checks whatever it remembers against the board, so it can take over any
 * board at any time. In co-op it also leads its captain, and keeps to bot/party/manners.h.
 */
#ifndef REDOUBT_BOT_BOT_H
#define REDOUBT_BOT_BOT_H

#include "bot/style.h"
#include "model/player.h"

enum {
    BOT_REASON_BYTES = 120,

    /*
     * In a match or in co-op a bot leaves at least this long between commands, well within a
     * client's allowance.
     */
    BOT_VERSUS_GAP_TICKS = 2,
};

/*
 * Makes a bot the player of a seat, to be freed with player_free(). False if there is no such bot;
 * some names hold a tower's id, which `content` must have.
 *
 * Each of its commands passes command_check() on the board that it was shown, and it has only so
 * many in a tick. Asking is nearly free on most ticks. Where a command takes time to reach the
 * board, ask again only once it has arrived or been refused.
 */
bool bot_take_seat(struct player *player, int32_t seat, const char *name, uint64_t seed,
                   const struct content *content, struct error *error);

/*
 * The same for a bot that plays for somebody who is absent, under any revision. It builds towers
 * where they change no route and upgrades the seat's own, one purchase in two seconds at most and
 * only as the coming waves need. It leads the captain in co-op. A draft that is about to lapse, or
 * that nobody else could answer, gets a tower, a relic with no drawback, or a skip. It gives no
 * other command.
 */
void bot_take_stand_in(struct player *player, int32_t seat, uint64_t seed);

struct hint {
    struct command command;        /* legal now, or refused only as too-poor: worth saving for */
    char reason[BOT_REASON_BYTES]; /* a sentence that names the move and says why */
};

/* What the planner would do next in this seat. False if it would only wait. */
bool bot_hint(const struct board *board, int32_t seat, struct hint *hint);

#endif
