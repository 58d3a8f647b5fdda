/*
 * The captains of co-op: their walks, what they do for towers and for each other, and the chests
 * that they pick up. A captain keeps only its goal. It finds its route by A* before every step, so
 * a new wall needs no other rule.
 */
#ifndef REDOUBT_CORE_COOP_CAPTAINS_H
#define REDOUBT_CORE_COOP_CAPTAINS_H

#include "core/refusal.h"
#include "core/state/board.h"

/* Stands them round the base. */
void captains_start(struct board *board);

struct captain_route {
    struct point from;         /* where the captain stands, or the base if it is walled in */
    int32_t length_steps;      /* NONE if there is no route. It ends beside a goal that is solid */
    const uint8_t *directions; /* until the next call */
};

/* The walk that a seat's captain would take to a cell of the board. */
struct captain_route captain_find_route(const struct board *board, int32_t seat, struct point goal);

enum refusal captain_check_walk(const struct board *board, int32_t seat, struct point goal);
void captain_walk(struct board *board, int32_t seat, struct point goal);

/* Whether a tower there is within reach of a captain that is on its feet. */
bool captains_are_near(const struct board *board, struct point at);

/* One tick, after the enemies have moved. */
void captains_step(struct board *board);

/* When a wave has been cleared. */
void captains_revive_all(struct board *board);

/* For an enemy that has just died: a boss leaves a chest, and so does a wave's first elite. */
void captains_drop_chest(struct board *board, int32_t slot);

const struct purse *chest_contents(const struct board *board, const struct chest *chest);

#endif
