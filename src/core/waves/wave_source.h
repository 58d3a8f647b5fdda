/*
 * What each wave holds. It comes from the ruleset's list, or else is drawn from the seed and the
 * wave's number. Either way it depends on no earlier wave, so it can be shown ahead.
 */
#ifndef REDOUBT_CORE_WAVES_WAVE_SOURCE_H
#define REDOUBT_CORE_WAVES_WAVE_SOURCE_H

#include "core/state/board.h"

enum {
    MAX_PREVIEW_WAVES = 3,
    MAX_GROUP_COUNT = 10000,

    /* Groups walk together, each setting out this long after the one before. */
    WAVE_STAGGER_TICKS = 25,
};

/* Wave `number`, from 1, with the relics now held. */
struct wave_plan wave_plan(const struct board *board, int32_t number);

/* The health of an enemy, with a trait or NONE, in wave `number`. */
int32_t wave_enemy_hp(const struct board *board, int32_t number, int32_t kind, int32_t trait);

/* How many of the coming waves a player may see. */
int32_t wave_preview_count(const struct board *board);

#endif
