/* Where a Block or a tile would do the most good, found by trying every position and rotation. */
#ifndef REDOUBT_MODEL_BEST_PLACES_H
#define REDOUBT_MODEL_BEST_PLACES_H

#include "core/state/board.h"

enum {
    MAX_BEST_PLACES = 8,
};

/* What a place's `merit` counts. */
enum place_merit {
    MERIT_ROUTE_NEARBY,  /* cells of route within two cells of a Block that blocks */
    MERIT_ROUTE_COVERED, /* cells of route under a trap */
    MERIT_NEW_LAND,      /* cells of water that become ground */
    MERIT_LONGEST_ROUTE, /* steps that a tile adds to the longest route */
};

struct piece_place {
    struct point at; /* with `turn`, as the command that places takes them */
    int32_t turn;
    int32_t gain_steps; /* of the shortest route */
    int32_t merit;
};

/* All are legal. The best is first: by gain, and then by merit. */
struct best_places {
    struct piece_place items[MAX_BEST_PLACES];
    int32_t count; /* 0 if the piece fits nowhere */
    enum place_merit merit;
};

/*
 * No two share more than half of their cells. If any lengthens the route, all do. On a very large
 * board, only an even sample of the places that could change the route is tried.
 */
struct best_places best_places_of_block(const struct board *board, int32_t block);

/* No two look the same. If any leaves the map unsealed, all do. */
struct best_places best_places_of_tile(const struct board *board, int32_t tile);

/*
 * The most steps that a Block could add to the shortest route. NONE if the Block does not block, or
 * if the board is too large to try every place quickly.
 */
int32_t block_best_gain(const struct board *board, int32_t block);

/* The most cells of the route that a Block of traps could lie on. NONE for any other Block. */
int32_t block_best_cover(const struct board *board, int32_t block);

#endif
