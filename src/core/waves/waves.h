/* Waves in time: calling them, the countdown, and what clearing one brings. */
#ifndef REDOUBT_CORE_WAVES_WAVES_H
#define REDOUBT_CORE_WAVES_WAVES_H

#include "core/refusal.h"
#include "core/state/board.h"

/* Whether another wave can come at all, and whether the player may call it. */
enum refusal waves_check_room(const struct board *board);
enum refusal waves_check_call(const struct board *board);

/* What calling the next wave now would pay. */
int32_t waves_early_gold(const struct board *board);

void waves_call(struct board *board);

/* In co-op: the wave comes as soon as most have voted for it. */
void waves_vote(struct board *board, int32_t seat);

/* Runs the countdown, which holds while a draft is open and no wave is on. */
void waves_count_down(struct board *board);

/* Pays for each wave whose last enemy has gone, and queues its drafts. */
void waves_close_cleared(struct board *board);

/*
 * The towers' scans and the statuses' pulses keep to the clock. Where all is built before a wave,
 * that would make its outcome depend on the tick of the call, so it sets out at the next multiple
 * of this. NONE if waves set out at once.
 */
int32_t waves_start_period_ticks(const struct board *board);

/* Takes a won game on past its last wave, with the drafts that the wave would have earned. */
void waves_extend(struct board *board);

#endif
