/* The plain versions of the game's tuned routines: oracles for tests, baselines for benchmarks. */
#ifndef REDOUBT_TESTS_RULE_ORACLE_H
#define REDOUBT_TESTS_RULE_ORACLE_H

#include "core/state/board.h"

/* A textbook BFS over `open`, row by row with no border. `steps` gets -1 where it never comes. */
void oracle_distances(const bool open[], int width, int height, struct point goal, int steps[]);

/* Whether closing these cells cuts off a spawn or either cell of a ground enemy, by one BFS. */
bool oracle_blocks_path(const struct board *board, const struct point cells[], int count);

/* Whether a ground enemy has any part of itself in a cell, from positions alone. */
bool oracle_is_held(const struct board *board, struct point at);

/* Has a board try each tower against every enemy, with no help from cells or regions. */
struct board_hooks oracle_hooks(void);

#endif
