/*
 * The enemies that the expert prepares for: the waves of the preview, and for later ones a sample
 * drawn by the rules from seeds of its own, with one wave of each theme and each boss that may
 * come.
 */
#ifndef REDOUBT_BOT_EXPERT_FORECAST_H
#define REDOUBT_BOT_EXPERT_FORECAST_H

#include "core/state/board.h"

enum {
    MAX_COLUMNS = 64,
    MAX_ASSAULTS = 40,
};

/* Towers deal with each of these in a different way. */
enum formation {
    FORMATION_CROWD,
    FORMATION_BOSS,
    FORMATION_FLOCK,
    FORMATION_COUNT,
};

/* One group of a wave, with those who draw fire from it counted as more of its own kind. */
struct column {
    enum formation formation;
    int32_t assault;
    int32_t share_pct;  /* of its assault's health */
    int32_t hp;         /* of one, with its shield */
    int32_t shield_pct; /* the share of that which is shield */
    int32_t count_pct;
    int32_t spawn_ticks;    /* from the first to the last */
    int32_t cell_ticks_pct; /* to cross a cell, in hundredths */
    uint32_t immune;
    bool is_armoured;
    bool is_cloaked;
    bool is_heavy;
    bool is_giant; /* an elite or a boss */
};

/* The columns of one wave that are in one formation. */
struct assault {
    enum formation formation;
    int32_t weight;
    int32_t waves_ahead;
};

struct forecast {
    struct column columns[MAX_COLUMNS];
    int32_t column_count;
    struct assault assaults[MAX_ASSAULTS];
    int32_t assault_count;
    struct column typical[FORMATION_COUNT]; /* the mean count, spawning time and pace */
};

static inline enum layer formation_layer(enum formation formation)
{
    return formation == FORMATION_FLOCK ? LAYER_AIR : LAYER_GROUND;
}

/* Later waves are scaled down to the health of the next, as the defence will grow with them. */
void forecast_make(struct forecast *forecast, const struct board *board);

#endif
