/* Random weighted ground, and its true distances by a method that shares nothing with a search. */
#ifndef REDOUBT_TESTS_TERRAIN_ORACLE_H
#define REDOUBT_TESTS_TERRAIN_ORACLE_H

#include "base/random.h"
#include "path/terrain.h"

void terrain_randomize(struct terrain *terrain, struct random *random, int max_side, bool weighted);

/* Any cell, blocked or not. */
struct point terrain_random_point(const struct terrain *terrain, struct random *random);

/* What one move costs, in real lengths; 0 if it is not legal. */
double terrain_oracle_move(const struct terrain *terrain, struct point from, struct point to,
                           bool diagonals);

/* Bellman-Ford in floating point. -1 if there is no route. */
double terrain_oracle_length(const struct terrain *terrain, struct point from, struct point to,
                             bool diagonals);

#endif
