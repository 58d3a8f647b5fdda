/* A game as the one line that lists show of it. Its names and ranking are the caller's to fill. */
#ifndef REDOUBT_RUNTIME_GAME_SUMMARY_H
#define REDOUBT_RUNTIME_GAME_SUMMARY_H

#include "core/state/board.h"
#include "model/summary.h"

void game_summarize(struct summary *summary, const struct board *board);

/* The part that needs no board, for a match that was only watched. */
void game_summarize_setup(struct summary *summary, const struct setup *setup);

#endif
