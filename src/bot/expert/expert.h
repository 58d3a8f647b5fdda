/*
 * The expert: a strategist whose judgements are replaced by dearer and better ones, and which does
 * what the planner never does.
 */
#ifndef REDOUBT_BOT_EXPERT_EXPERT_H
#define REDOUBT_BOT_EXPERT_EXPERT_H

#include "bot/strategist.h"

struct expert;

/* It borrows the strategist, and becomes its adviser. */
struct expert *expert_new(struct strategist *strategist);

/* Takes NULL too. */
void expert_free(struct expert *expert);

/* A legal move, or false to wait. */
bool expert_move(struct expert *expert, const struct board *board, struct move *move);

#endif
