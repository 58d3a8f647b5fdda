/* What it is worth to the expert that enemies walk on each cell. */
#ifndef REDOUBT_BOT_EXPERT_STEP_VALUES_H
#define REDOUBT_BOT_EXPERT_STEP_VALUES_H

#include "bot/maze_plan.h"

enum {
    STEP_GOLD_VALUE = 256, /* a step's value is in these parts of a gold */
};

/* Sets the plan's `step_values` and `top_step_value`. With no tower yet, they will be at `centre`.
 */
void step_values_rate(struct maze_plan *plan, const struct board *board, struct point centre);

#endif
