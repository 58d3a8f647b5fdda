/*
 * The expert's estimate of a defence. An assault's load is its health over the damage that the
 * towers and traps can deal to it. The strength is the reciprocal of the loads' weighted mean of
 * order four, so that the worst assault counts most.
 */
#ifndef REDOUBT_BOT_EXPERT_STRENGTH_H
#define REDOUBT_BOT_EXPERT_STRENGTH_H

#include "bot/enemy_paths.h"
#include "bot/expert/firepower.h"

enum {
    /* The strength of a defence that just holds, and the load that it just bears. */
    STRENGTH_ONE = 1 << 16,
};

/* What the estimate takes as given: who comes, and by which ways. Zeroed, it is empty. */
struct battlefield {
    struct forecast forecast;
    struct enemy_paths paths;
    int32_t *traffic_pct; /* by cell, then by layer: the share of the enemies that pass */
    int32_t traffic_capacity;
};

/* A tower or a trap. */
struct emplacement {
    struct point at;
    struct weapon weapon;
    int32_t cells[MAX_PATHS]; /* in range, on each path */
    int32_t first_reached;    /* of its cells, in the estimate's `reached` */
    int32_t reached_count;
    struct engagement engagements[FORMATION_COUNT];
    int32_t aid_pct[FORMATION_COUNT][AID_COUNT]; /* that it gives */
    int32_t lasting_cells[FORMATION_COUNT];      /* beyond its range */
    int32_t damage[MAX_COLUMNS];                 /* see firepower_damage() */
};

/* Zeroed, it is empty. */
struct estimate {
    int32_t strength;
    int32_t loads[MAX_ASSAULTS]; /* on the worst path */

    struct emplacement *emplacements;
    int32_t emplacement_count;
    int32_t emplacement_capacity;
    int32_t *reached; /* indexes of the paths' cells */
    int32_t reached_count;
    int32_t reached_capacity;
    int32_t (*aid_pct)[FORMATION_COUNT][AID_COUNT]; /* for each of the paths' cells */
    int32_t aid_capacity;
};

void battlefield_free(struct battlefield *field);

/* Traces the paths. The forecast is the caller's to make. */
void battlefield_trace(struct battlefield *field, const struct board *board);

void estimate_free(struct estimate *estimate);

/*
 * `similar` is NULL, or another estimate on the same battlefield and under the same effects on
 * statuses. Whatever has not changed since is copied from it.
 */
void estimate_make(struct estimate *estimate, const struct board *board,
                   const struct battlefield *field, const struct estimate *similar);

#endif
