/* The paths that enemies take, or soon will, as lists of cells; and what a weapon covers. */
#ifndef REDOUBT_BOT_ENEMY_PATHS_H
#define REDOUBT_BOT_ENEMY_PATHS_H

#include "bot/maze_plan.h"

enum {
    /*
     * The assumed length of a column of enemies. A path that passes a tower twice keeps it busy
     * twice as long only if the passes are this far apart.
     */
    COLUMN_CELLS = 22,

    /* Of more routes than this, an even sample stands for all. */
    MAX_SAMPLED_ROUTES = 5,

    /* A route gives three paths: on foot today, on foot in the planned maze, and by air. */
    MAX_PATHS = 3 * MAX_SAMPLED_ROUTES,
};

struct enemy_path {
    int32_t first; /* in `cells`, from the spawn to the base */
    int32_t count;
    enum layer layer;
    int32_t share_pct; /* of its layer's enemies */
    int32_t hp_pct;
};

/* Zeroed, it is empty. */
struct enemy_paths {
    struct enemy_path items[MAX_PATHS];
    int32_t count;
    struct point *cells;
    int32_t cell_count;
    int32_t cell_capacity;
};

/* What a weapon reaches of one path. */
struct path_coverage {
    int32_t cells;
    int32_t busy_cells;    /* how far a column walks while some of it is in reach */
    int32_t aligned_cells; /* in the tower's own row or column */
};

void enemy_paths_free(struct enemy_paths *paths);

/* `plan` may be NULL, for the routes of today alone. */
void enemy_paths_trace(struct enemy_paths *paths, const struct board *board,
                       const struct maze_plan *plan);

void enemy_paths_copy(struct enemy_paths *to, const struct enemy_paths *from);
bool enemy_paths_are_equal(const struct enemy_paths *left, const struct enemy_paths *right);

/*
 * Fills in the coverage of each path. Writes to `reached`, which needs room for `cell_count`, the
 * indexes of the cells in range, path after path, and returns how many there are.
 */
int32_t enemy_paths_cover(const struct enemy_paths *paths, const struct board *board,
                          const struct weapon *weapon, struct point from,
                          struct path_coverage coverage[MAX_PATHS], int32_t reached[]);

#endif
