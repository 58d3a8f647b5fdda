/* Camps: a worker walks to a node, harvests and walks back, and the camp processes the load. */
#ifndef REDOUBT_CORE_ECONOMY_WORKERS_H
#define REDOUBT_CORE_ECONOMY_WORKERS_H

#include "core/state/board.h"

/* How much more a node will yield in this wave. */
int32_t workers_quota_left(const struct board *board, struct point node);

/*
 * The node that a camp at `at` would go to next, and how many steps the walk to its side is; or
 * NONE if none can be reached. With `any`, nodes whose quota is taken count too.
 */
int32_t workers_find_node(const struct board *board, struct point at, int32_t reach_steps, bool any,
                          struct point *node);

/* After a change of layout: every walk is planned again from where the worker stands. */
void workers_replan(struct board *board);

/* A new wave: every node has its whole quota again. */
void workers_renew_quotas(struct board *board);

void workers_step(struct board *board);

/* A camp's timer is due: its first load is processed. */
void workers_deliver(struct board *board, int32_t slot);

#endif
