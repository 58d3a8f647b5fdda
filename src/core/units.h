/* How the game measures time and space, and how much of each there may be. */
#ifndef REDOUBT_CORE_UNITS_H
#define REDOUBT_CORE_UNITS_H

#include "base/point.h"

enum {
    TICKS_PER_SECOND = 20,

    /* Fixed point: the length of a cell. Chosen so that every speed in content is exact. */
    CELL_UNITS = 10000,
    HALF_CELL_UNITS = CELL_UNITS / 2,

    /* Content gives ranges in tenths of a cell, and speeds in hundredths of a cell a second. */
    TENTHS_PER_CELL = 10,
    UNITS_PER_TICK_PER_SPEED = CELL_UNITS / 100 / TICKS_PER_SECOND,

    /* The side of the squares by which targeting and the network skip empty ground. */
    REGION_CELLS = 8,

    MAX_BOARD_SIDE = 256,
    MAX_LIVE_ENEMIES = 200000,
    MAX_GAME_TICKS = 24 * 60 * 60 * TICKS_PER_SECOND,
    MAX_SEATS = 16,
    MAX_PARTY = 8, /* seats on one board */
    MAX_WAVE = 9999,
    MAX_HP = 1000000000,

    /* In place of an index: no such thing. */
    NONE = -1,
};

static inline struct point cell_centre_units(struct point at)
{
    return (struct point){at.x * CELL_UNITS + HALF_CELL_UNITS, at.y * CELL_UNITS + HALF_CELL_UNITS};
}

/* Whether the centres of two cells are no farther apart than a range. */
static inline bool within_tenths(struct point a, struct point b, int32_t range_tenths)
{
    return point_distance_squared(a, b) * TENTHS_PER_CELL * TENTHS_PER_CELL <=
           (int64_t)range_tenths * range_tenths;
}

#endif
