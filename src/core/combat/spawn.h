/* How enemies come onto the board and go from it. */
#ifndef REDOUBT_CORE_COMBAT_SPAWN_H
#define REDOUBT_CORE_COMBAT_SPAWN_H

#include "core/state/board.h"

/*
 * Adds one enemy of a group at the centre of its cell, which must have a route unless it flies, and
 * returns its slot. The pool must have room. It emits no event. Pointers to enemies become invalid.
 */
int32_t spawn_one(struct board *board, const struct spawn_group *group);

/* Emits the event for a new enemy. Call it once the enemy is in its final place. */
void spawn_emit_event(struct board *board, int32_t slot);

/* Queues a spawn group; its first comes `delay_ticks` after the next tick. */
void spawn_later(struct board *board, struct spawn_group group, int32_t delay_ticks);

/* The same from the spawn of one route, counted round the routes, and with its health bonus. */
void spawn_on_route(struct board *board, struct spawn_group group, int32_t delay_ticks,
                    int32_t route);

/* Divides a group among the routes, from `first_route` on. */
void spawn_on_routes(struct board *board, struct spawn_group group, int32_t delay_ticks,
                     int32_t first_route);

/* A group's timer is due: one enemy spawns if the pool has room, and the rest are queued again. */
void spawn_due(struct board *board, struct spawn_group group);

/* Frees its slot and its brains, and counts it off its wave. */
void spawn_remove(struct board *board, int32_t slot);

#endif
