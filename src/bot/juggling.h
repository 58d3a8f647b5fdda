/*
 * Juggling, the classic exploit of maze games: as the leading enemy nears the base, open an exit
 * far behind it and close the one ahead. Each swap is tried on a copy of the board first.
 */
#ifndef REDOUBT_BOT_JUGGLING_H
#define REDOUBT_BOT_JUGGLING_H

#include "bot/move.h"

/* Start one as `{.seat = seat}`. */
struct juggler {
    int32_t seat;
    struct point gate;
    bool must_close; /* the other exit has been opened */
    bool must_open;  /* the gate was closed, and is sold once the board is clear */
};

/* `wall` is the kind to build. */
bool juggling_move(struct juggler *juggler, const struct board *board, int32_t wall,
                   struct move *move);

#endif
