/*
 * The successors for jump point search (Harabor and Grastien), on a grid of uniform cost where no
 * move cuts a corner.
 *
 * Among equally short routes, only the one that takes its *sweeping* moves first is followed. With
 * eight moves the diagonals sweep; with four, north and south do. Any other move *runs* straight on
 * until a wall beside it ends. That uncovers a forced neighbour, which no earlier sweep could have
 * reached, and the cell is a jump point. A sweep starts such a run along each of its two branches
 * from every cell. As in the paper of 2014, the cells of a sweep are not queued, so a jump is a
 * sweep and then a run.
 *
 * Where the jumps from a cell land does not depend on the query, so they are computed when first
 * needed, and cached. The cells at their ends are numbered densely, as *places*, so that a search
 * reads a few small arrays, and not scattered entries of arrays the size of the map.
 */
#ifndef REDOUBT_PATH_JUMP_H
#define REDOUBT_PATH_JUMP_H

#include <stdbool.h>
#include <stdint.h>

#include "path/cost_map.h"

/* On a nearly open map each place has thousands of jumps. Past this many, the cache is emptied. */
enum {
    JUMPS_MAX_KNOWN = 4000000,
};

struct jump {
    int32_t place;
    int32_t length; /* in the units of a node's g */
    int32_t move;   /* its first */
};

struct jump_place {
    int16_t x;
    int16_t y;
    int32_t first_jump; /* 0 until they are worked out */
    uint16_t jump_count;
    uint16_t reach;                  /* no sweep or run from here goes more moves away */
    uint8_t onward[DIRECTION_COUNT]; /* for a run that ends here: the moves worth making next */
};

/* Zeroed, it may be prepared. */
struct jumps {
    const struct cost_map *map;
    uint32_t revision;
    bool diagonals;

    /* By cell and run: n for a jump point n moves on, ~n for a wall after n, 0 if not known. */
    int16_t (*runs)[DIRECTION_COUNT];

    int32_t *place_of;         /* by cell; 0 for none */
    struct jump_place *places; /* from 1 */
    int32_t place_count;
    int32_t place_capacity;

    struct jump *known; /* from 1; those of a place lie together, in the order of their moves */
    int32_t known_count;
    int32_t known_capacity;

    struct jump *listed; /* by the latest jumps_list() */
};

/* Keeps the cache if the map, which it borrows, and the moves are the same as before. */
void jumps_prepare(struct jumps *jumps, const struct cost_map *map, bool diagonals);
void jumps_free(struct jumps *jumps);

/* The number of a cell, which is given one if need be. It is less than the map's cell_count. */
int32_t jumps_place(struct jumps *jumps, struct point at);

/*
 * Puts in `listed` the jumps from a place that begin with one of `moves` and end at a jump point
 * or at the place `goal`, in the order of their moves. Returns how many.
 */
int32_t jumps_list(struct jumps *jumps, int32_t place, uint32_t moves, int32_t goal);

static inline struct point jumps_point(const struct jumps *jumps, int32_t place)
{
    return (struct point){jumps->places[place].x, jumps->places[place].y};
}

/* For a place whose jumps may soon be listed. */
static inline void jumps_prefetch(const struct jumps *jumps, int32_t place)
{
    __builtin_prefetch(&jumps->known[jumps->places[place].first_jump]);
}

/* The last move of the jump, or the single move, that leads from one cell to another. */
int32_t jump_last_move(bool diagonals, struct point from, struct point to);

#endif
