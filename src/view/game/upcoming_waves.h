/* What a player is told of the waves that have yet to start. */
#ifndef REDOUBT_VIEW_GAME_UPCOMING_WAVES_H
#define REDOUBT_VIEW_GAME_UPCOMING_WAVES_H

#include "core/waves/wave_source.h"

/* How many are shown, from the next on: three, fewer near the end, and none after it. */
int32_t upcoming_wave_count(const struct board *board);

bool upcoming_wave_flies(const struct board *board);

/* Such a wave is better told by its enemy than by its theme. */
bool upcoming_wave_is_of_one_kind(const struct wave_plan *plan);

#endif
