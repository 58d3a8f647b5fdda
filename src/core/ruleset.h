/*
 * All that varies from one kind of game to another. A board resolves its ruleset once, from its
 * setup and content. Rules, bots and screens then ask it by field, and never ask for the mode.
 */
#ifndef REDOUBT_CORE_RULESET_H
#define REDOUBT_CORE_RULESET_H

#include "core/setup.h"

/* Where enemies can walk. */
enum ground {
    GROUND_OPEN, /* on any clear cell, so buildings make the maze */
    GROUND_ROAD, /* on the road alone, which grows by tiles */
};

/* What starts the next wave. */
enum wave_trigger {
    TRIGGER_COUNTDOWN, /* the player starts the first, and may call the others early */
    TRIGGER_PLAYER,
    TRIGGER_PULSE, /* of a PvP match */
    TRIGGER_NONE,
};

/* Ways to win, as bits. Losing the last life always loses. */
enum goal {
    GOAL_CLEAR_WAVES = 1 << 0,
    GOAL_OUTLAST_RIVALS = 1 << 1,
};

struct ruleset {
    enum ground ground;
    uint32_t goals;
    int32_t goal_route_steps; /* clearing the last wave loses unless the shortest route has these */
    bool has_harmless_leaks;
    bool is_scored; /* a result may enter the scores of its mode */

    /* Indexes in the content, or NONE. Their effects hold from the start, as do the ranks'. */
    int32_t commander; /* in co-op the first seat's, until it changes; see board_commander() */
    int32_t island;
    int32_t twist_count;
    int32_t twists[MAX_GAME_TWISTS];

    /* Waves. */
    struct wave_list listed_waves; /* borrowed; if it is empty, the seed draws them */
    enum wave_trigger wave_trigger;
    int32_t last_wave;            /* MAX_WAVE if there is no end */
    int32_t fatal_boss_wave;      /* whose boss takes every life if it leaks; or NONE */
    int32_t budget_pct;           /* of the content's budget for a wave */
    const struct curve *hp_curve; /* borrowed */
    int32_t hp_growth_pct;        /* added each wave after `hp_growth_wave`, compounding */
    int32_t hp_growth_wave;
    bool has_flat_hp; /* every wave has the curve's first value, whatever the difficulty */
    int32_t horde;    /* live enemies to keep on the board, or 0 */

    /* The economy. */
    int32_t content_mode; /* the index in the content's `modes`, by which relics name it too */
    struct purse start;
    struct purse income; /* for each cleared wave */

    /* Drafts. "Every" counts waves, and 0 is never. */
    enum section pieces; /* Blocks or tiles */
    int32_t piece_every;
    int32_t relic_every;
    int32_t bane_every;
    const int32_t *tower_waves; /* borrowed */
    int32_t tower_wave_count;
    const struct listed_draft *listed_drafts; /* borrowed */
    int32_t listed_draft_count;
    const bool *is_block_barred; /* borrowed, by Block; or NULL */
    bool has_relic_rewards;      /* bosses, forks and the market bring drafts of relics */
    bool has_free_relics;        /* there are no drafts, and any relic can be picked at any time */

    /* What a player may do. */
    bool is_all_unlocked;
    const bool *is_limited;      /* borrowed, by kind of building, as a level has it; or NULL */
    uint32_t forbidden_commands; /* a bit for each kind */
    bool builds_first;           /* nothing can be changed while a wave is on */
    bool can_undo;
    bool can_extend; /* a win can be played on, with no last wave */
    bool can_spawn;
    bool has_rivals; /* players buy sends for each other, and are paid by the pulse */

    /* Co-op: several players on this board, each with a purse, a commander and a captain. */
    bool is_coop;
    struct party_rules party; /* otherwise those that change nothing */
};

struct mode_kind {
    const char *title; /* for menus, as is `about` */
    const char *about;
    const char *content_mode; /* the key of the content's `modes` that gives its numbers */
    bool allows_rivals;
    bool is_endless;
    struct ruleset ruleset; /* the part that needs no setup and no content */
};

extern const char *const mode_names[MODE_COUNT];
extern const struct mode_kind mode_kinds[MODE_COUNT];

/* It borrows from both. */
struct ruleset ruleset_resolve(const struct setup *setup, const struct content *content);

/* Whether only a level's own lists can open this kind of building. */
static inline bool ruleset_limits(const struct ruleset *ruleset, int32_t kind)
{
    return ruleset->is_limited != NULL && ruleset->is_limited[kind];
}

/* The one change that a ruleset undergoes: when a won game goes on, its waves have no end. */
void ruleset_extend(struct ruleset *ruleset);

/* What a map must have to be played in this mode. */
enum map_use map_use_in(enum mode mode);

#endif
