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
 * The cells at the ends of jumps are numbered densely, as *places*, so that a search reads a few
 * small arrays, and not scattered entries of arrays the size of the map.
 */
#ifndef REDOUBT_PATH_JUMP_H
#define REDOUBT_PATH_JUMP_H

#include <stdbool.h>
#include <stdint.h>

#include "path/cost_map.h"

struct jump {
    int32_t place;
    int32_t length; /* in the units of a cell's g */
    int32_t run;    /* its last move, unless it is cut short at the goal */
};

struct jump_place {
    int16_t x;
    int16_t y;
};

/* Zeroed, it may be prepared. */
struct jumps {
    const struct cost_map *map;
    uint32_t revision;
    bool diagonals;

    /*
     * By run: for each row or column, a bit for each cell in the order of the run, set if the next
     * move meets a wall or reaches a jump point. The first words of all the lines come first. A
     * word is 0 until it is needed.
     */
    uint64_t *stops[DIRECTION_COUNT];

    int32_t *place_of;         /* for each cell; 0 for none */
    struct jump_place *places; /* from 1 */
    int32_t place_count;
    int32_t place_capacity;

    /* From the latest jumps_list(). None of its sweeps and runs went beyond its reach, in moves. */
    struct jump *listed;
    int32_t listed_count;
    int32_t listed_reach;
};

/* Keeps the places, and says so, if the map, which it borrows, and the moves are as before. */
bool jumps_prepare(struct jumps *jumps, const struct cost_map *map, bool diagonals);
void jumps_free(struct jumps *jumps);

/* The number of a cell, which is given one if need be. It is less than the map's cell_count. */
int32_t jumps_place(struct jumps *jumps, struct point at);

static inline struct point jumps_point(const struct jumps *jumps, int32_t place)
{
    return (struct point){jumps->places[place].x, jumps->places[place].y};
}

/* Whether `number` is a place in the same small square as `place`. Such are numbered in a row. */
bool jumps_share_block(const struct jumps *jumps, int32_t number, int32_t place);

/* Whether a run can come to an open cell, and finds a jump point there. */
bool jumps_run_ends_at(const struct jumps *jumps, struct point at, int32_t run);

/* The moves that are worth making from a cell where a run has ended. */
uint32_t jumps_moves_after(const struct jumps *jumps, struct point at, int32_t run);

/*
 * Puts in `listed` the jumps from a place that begin with one of `moves` and end at a jump point
 * or at the place `goal`, which may be 0, in the order of their moves. Returns how many.
 */
int32_t jumps_list(struct jumps *jumps, int32_t place, uint32_t moves, int32_t goal);

/* Two sweeps at most cross a row, with two runs each. That leaves room for the goal. */
static inline int32_t jumps_most_listed(const struct cost_map *map)
{
    return 4 * map->height + 1;
}

/* Whether jumps_list() has one more for this goal than for none. */
bool jumps_pass_over(struct jumps *jumps, struct point from, uint32_t moves, struct point goal);

/* Where the jump from one cell to another stops sweeping, and starts to run. */
struct point jump_bend(bool diagonals, struct point from, struct point to);

/* The last move of the jump, or the single move, that leads from one cell to another. */
int32_t jump_last_move(bool diagonals, struct point from, struct point to);

#endif
