/*
 * A board as its rivals may see it. public_board_observe() is the one place that decides what is
 * public: terrain, buildings and enemies, and never a purse, a tally, a priority or a shot.
 */
#ifndef REDOUBT_MODEL_PUBLIC_BOARD_H
#define REDOUBT_MODEL_PUBLIC_BOARD_H

#include "core/state/board.h"

enum {
    /* With more than this in sight, those that share a cell and a layer are shown as one. */
    PUBLIC_UNMERGED_ENEMIES = 200,
    PUBLIC_HEALTH_STEPS = 10,
};

/* A rectangle of cells. */
struct area {
    int32_t x;
    int32_t y;
    int32_t width;
    int32_t height;
};

/* Zeroed, it is water. It has no padding, so memcmp() compares two. */
struct public_cell {
    uint8_t terrain;   /* enum terrain */
    uint8_t direction; /* in which a walker leaves it */
    bool is_on_route;
    bool has_rubble;
    uint8_t level; /* of its building, from 1; 0 if it has none */
    uint8_t building_kind;
};

struct public_enemy {
    struct point at;
    struct point origin; /* of a flyer */
    int32_t progress;    /* as on a board: units from the edge where it entered its cell */
    int32_t speed;       /* units a tick, with all that slows or hastens it */
    int32_t came;
    int32_t heading;
    int32_t kind;
    int32_t health; /* whole tenths of it, at most PUBLIC_HEALTH_STEPS - 1 */
    int32_t count;  /* of the enemies that were merged into it */
    uint32_t statuses;
    bool is_flying;
    bool is_hidden;
    bool is_elite;
    bool is_shielded;
    int32_t id; /* never sent, so only the host knows it */
};

/* Zeroed, it is no board. */
struct public_board {
    int32_t seat;
    int32_t tick;
    int32_t width;
    int32_t height;
    struct point base;
    struct area sight;            /* outside it, cells are as last seen and enemies are left out */
    struct public_cell *cells;    /* row by row */
    struct public_enemy *enemies; /* by cell, row by row */
    int32_t enemy_count;
    int32_t enemy_capacity;
};

/* Makes it all water, with no enemies. */
void public_board_reset(struct public_board *seen, int32_t width, int32_t height);
void public_board_free(struct public_board *seen);
void public_board_copy(struct public_board *to, const struct public_board *from);

static inline struct public_cell *public_cell_at(const struct public_board *seen, struct point at)
{
    return &seen->cells[at.y * seen->width + at.x];
}

/* Fills it in for the regions that `view` touches, and their neighbours. */
void public_board_observe(struct public_board *seen, int32_t seat, const struct board *board,
                          struct area view);

/* Dead reckoning: advances an enemy along its route at its present speed. False on arrival. */
bool public_enemy_walk(const struct public_board *seen, struct public_enemy *enemy, int32_t ticks);

/* In units from the board's top left corner. */
struct point public_enemy_position_units(const struct public_board *seen,
                                         const struct public_enemy *enemy);

#endif
