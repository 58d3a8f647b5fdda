/* Where a drafted Block or tile would do most good. */
#ifndef REDOUBT_BOT_DRAFTS_PLACEMENT_H
#define REDOUBT_BOT_DRAFTS_PLACEMENT_H

#include "bot/analysis.h"

struct fitting {
    int64_t worth; /* 0 if it is better declined; comparable within one draft */
    int32_t turn;
    struct point at;
    int32_t route_steps; /* the shortest route afterwards; of a tile alone */
};

/* The analysis is appraised. */
struct fitting fitting_of_block(const struct board_analysis *analysis, const struct board *board,
                                int32_t block);
struct fitting fitting_of_tile(const struct board_analysis *analysis, const struct board *board,
                               int32_t tile);

#endif
