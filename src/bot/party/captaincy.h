/*
 * Where a bot sends its captain. Each cell is rated by what a captain would do there that no other
 * is doing: revive a friend, pick up a chest, free a jam, or strengthen towers. It walks to the
 * best if it would pass each cell of the way before any enemy could get there, and stays only where
 * enemies do not walk.
 */
#ifndef REDOUBT_BOT_PARTY_CAPTAINCY_H
#define REDOUBT_BOT_PARTY_CAPTAINCY_H

#include "bot/move.h"

/* Start one as `{.seat = seat}`. The arrays are working space, by cell. */
struct captaincy {
    int32_t seat;
    int32_t thought_tick;
    int32_t cell_count;
    int64_t *worths;      /* NONE where it must not go */
    int32_t *clear_ticks; /* until an enemy could be there */
    struct field field;   /* on foot, to the base */
};

void captaincy_free(struct captaincy *captaincy);

/* In co-op: a legal `walk`, or false if the captain is as well off as it can be. */
bool captaincy_move(struct captaincy *captaincy, const struct board *board, struct move *move);

#endif
