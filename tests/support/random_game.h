/* Games of random commands, for fuzzers. A board that fails its audit ends the process. */
#ifndef REDOUBT_TESTS_RANDOM_GAME_H
#define REDOUBT_TESTS_RANDOM_GAME_H

#include "core/game.h"

void random_game_audit(const struct board *board);

/* One tick, perhaps with a command. False once the game is over, or so crowded as to be slow. */
bool random_game_step(struct board *board, struct random *random);

/* Such steps, with audits. */
void random_game_play(struct board *board, uint64_t seed, int ticks);

/* A short game in the mode that the seed picks, unless the content cannot start one. */
void random_game_try_content(const struct content *content, uint64_t seed);

#endif
