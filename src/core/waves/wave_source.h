/* What each wave holds: drawn from the seed and the wave's number, so it can be shown ahead. */
#ifndef REDOUBT_CORE_WAVES_WAVE_SOURCE_H
#define REDOUBT_CORE_WAVES_WAVE_SOURCE_H

#include "core/state/board.h"

enum {
    MAX_WAVE_GROUPS = 6,
};

struct wave_group {
    int32_t kind;
    int32_t trait; /* or NONE */
    int32_t count;
    int32_t hp; /* of each, before its route's bonus */
    int32_t delay_ticks;
    int32_t gap_ticks;
};

struct wave_plan {
    int32_t theme; /* or NONE */
    int32_t boss;  /* the kind, which is also the last group; or NONE */
    int32_t group_count;
    struct wave_group groups[MAX_WAVE_GROUPS];
};

/* Wave `number`, from 1, with the relics now held. */
struct wave_plan wave_plan(const struct board *board, int32_t number);

/* The health of an enemy, with a trait or NONE, in wave `number`. */
int32_t wave_enemy_hp(const struct board *board, int32_t number, int32_t kind, int32_t trait);

/* The number of the last wave: MAX_WAVE if the game is endless. */
int32_t wave_last(const struct board *board);

#endif
