/* The enemies that a bot expects, grouped by the kind of tower that it takes to stop them. */
#ifndef REDOUBT_BOT_THREAT_H
#define REDOUBT_BOT_THREAT_H

#include "core/state/board.h"

enum {
    /* The pace against which all others are measured: ticks to cross a cell. */
    NOMINAL_CELL_TICKS = 10,
};

enum threat_type {
    THREAT_PLAIN,
    THREAT_SWARM,
    THREAT_ARMOURED,
    THREAT_SHIELDED,
    THREAT_CLOAKED,
    THREAT_BOSS,
    THREAT_FLYER,
    THREAT_TYPE_COUNT,
};

/* All zero if none is expected. */
struct threat {
    int32_t weight;      /* how much it matters, in thousandths of all */
    int32_t hp;          /* of one */
    int32_t density_pct; /* enemies in a hundred cells of its column */
    int64_t wave_hp;     /* of a wave of them, as if they moved at the nominal pace */
};

static inline enum layer threat_layer(enum threat_type type)
{
    return type == THREAT_FLYER ? LAYER_AIR : LAYER_GROUND;
}

struct threat_range {
    enum threat_type first;
    enum threat_type end;
};

/* The types that move in a layer. */
static inline struct threat_range threat_range_of(enum layer layer)
{
    return layer == LAYER_AIR ? (struct threat_range){THREAT_FLYER, THREAT_TYPE_COUNT}
                              : (struct threat_range){THREAT_PLAIN, THREAT_FLYER};
}

/* A weighted mean of what any wave at this stage may hold and, optionally, of the preview. */
void threats_estimate(const struct board *board, bool reads_preview,
                      struct threat threats[THREAT_TYPE_COUNT]);

bool threats_are_equal(const struct threat left[THREAT_TYPE_COUNT],
                       const struct threat right[THREAT_TYPE_COUNT]);

#endif
