/*
 * The expert's maze, found by simulated annealing.
 *
 * Each step of a route has a value, by the fire that falls on it now or is likely to later. A move
 * shifts, removes or adds walls, and is kept unless the routes lose more value, net of the walls'
 * price, than a random share of the temperature. The temperature falls to nothing as it goes on.
 */
#ifndef REDOUBT_BOT_EXPERT_ANNEALING_H
#define REDOUBT_BOT_EXPERT_ANNEALING_H

#include "bot/maze_plan.h"

enum {
    MAX_WALL_CHANGES = 128,
};

struct annealing_terms {
    int32_t max_new_walls;
    int32_t wall_gold;
    int32_t work_cells; /* about how many cells its searches may visit in all */
    bool may_sell;
};

/* The cells whose walls should be sold, and then those that should get one. */
struct wall_changes {
    int32_t cells[MAX_WALL_CHANGES];
    int32_t count;
    int32_t sale_count;
    int64_t score; /* the value of the maze afterwards, less the price of the changes */
};

/* The plan must have its step values. Its grid and field are working space. */
struct wall_changes annealing_search(struct maze_plan *plan, const struct board *board,
                                     const struct annealing_terms *terms, struct random *random);

#endif
