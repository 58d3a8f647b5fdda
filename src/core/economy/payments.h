/*
 * Every change to the purses of a board. Each seat spends from its own. What the board itself
 * earns is paid to each of them, and its lives belong to all: every purse shows the same number.
 */
#ifndef REDOUBT_CORE_ECONOMY_PAYMENTS_H
#define REDOUBT_CORE_ECONOMY_PAYMENTS_H

#include "core/state/board.h"

/* A seat pays a price that it can afford, or gets a refund. */
void payments_charge(struct board *board, int32_t seat, const struct purse *price);
void payments_refund(struct board *board, int32_t seat, const struct purse *refund);

/* As a refund, but what the board has spent stays as it is. */
void payments_return(struct board *board, int32_t seat, const struct purse *amounts);

/* They stop at 0. */
void payments_change_lives(struct board *board, int32_t change);

/* Income for one seat. Gold is counted as earned, and the last life is never taken. */
void payments_earn_for(struct board *board, int32_t seat, enum resource resource, int32_t change);

/* The same for every seat of the board, each in full. Lives change only once. */
void payments_earn(struct board *board, enum resource resource, int32_t change);

/* The gold in all the purses. */
int32_t payments_total_gold(const struct board *board);

/* The seat that an enemy steals from, and that gets the gold back if it is killed. */
int32_t payments_victim_of(const struct board *board, int32_t thief_slot);

/* The opposite of payments_return(). */
void payments_take_gold(struct board *board, int32_t seat, int32_t gold);

#endif
