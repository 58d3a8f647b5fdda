/* The drawn map of a campaign: a picture for each act, and where its levels lie on that. */
#ifndef REDOUBT_MODEL_CHART_H
#define REDOUBT_MODEL_CHART_H

#include "base/point.h"

enum {
    CHART_COLUMNS = 80,
    CHART_ROWS = 13,
    CHART_MAX_ACTS = 12,
    CHART_MAX_ACT_LEVELS = 9,
    CHART_TITLE_BYTES = 64,
};

struct chart_act {
    char title[CHART_TITLE_BYTES];
    char rows[CHART_ROWS][CHART_COLUMNS + 1]; /* printable ASCII; a short row ends in open sea */
    int32_t first_level;                      /* among those of all the acts */
    int32_t level_count;
    struct point places[CHART_MAX_ACT_LEVELS];
};

/* Zeroed, there is none. */
struct chart {
    int32_t act_count;
    int32_t level_count;
    struct chart_act acts[CHART_MAX_ACTS];
};

#endif
