/*
 * Drafts of Blocks, tiles, relics and towers. One is open at a time, and its offer is drawn as it
 * opens. In co-op they go round the seats in turn.
 */
#ifndef REDOUBT_CORE_DRAFTS_DRAFTS_H
#define REDOUBT_CORE_DRAFTS_DRAFTS_H

#include "core/refusal.h"
#include "core/state/board.h"

/* Whether a draft is open, and is this seat's to answer. */
static inline bool drafts_await(const struct board *board, int32_t seat)
{
    return board->state.drafts.open && board->state.drafts.seat == board_place_of(board, seat);
}

void drafts_start_coop(struct board *board);

/* In co-op: how long the open draft stays with its seat. */
int32_t drafts_turn_ticks_left(const struct board *board);

/* Each tick of co-op: hands the open draft on if that time is up, or its player is absent. */
void drafts_pass_turn(struct board *board);

/* Queues the drafts that a cleared wave earns, and gives a bane if one is due. */
void drafts_after_wave(struct board *board, int32_t wave);

/* Queues those that a level lists for the number of waves now cleared. */
void drafts_offer_listed(struct board *board);

/* Queues the draft that killing this kind of boss earns. It opens when a wave is cleared. */
void drafts_after_boss(struct board *board, int32_t kind);

/* Whether a draft of relics could be queued now, and would have something to offer. */
bool drafts_can_offer_relics(const struct board *board);

/* Opens a draft of relics for the seat that has bought it, or queues it behind the open one. */
void drafts_offer_relics(struct board *board, int32_t seat);

/* Gives the choice's index in its section. With free relics, any relic passes. */
enum refusal drafts_check_pick(const struct board *board, const char *id, int32_t *choice);

/* A relic or a tower is gained at once; a Block or a tile is taken in hand. */
void drafts_pick(struct board *board, int32_t choice);

enum refusal drafts_check_place(const struct board *board, int32_t turn, struct point at);
void drafts_place(struct board *board, int32_t turn, struct point at);

/* Closes the open draft, and opens the next. */
void drafts_close(struct board *board);

#endif
