/*
 * The parts of a level that the editor can change, and how a bot fared on it. Unlike a
 * `struct level` it need not be playable. Indexes are into the content, as the level tunes it.
 */
#ifndef REDOUBT_MODEL_LEVEL_DESIGN_H
#define REDOUBT_MODEL_LEVEL_DESIGN_H

#include "core/state/board.h"

enum medal_goal {
    MEDAL_LEAKS,
    MEDAL_LIVES,
    MEDAL_TOWERS,
    MEDAL_SPENT,
    MEDAL_GOLD,
    MEDAL_ROUTE,
    MEDAL_SECONDS,
    MEDAL_SCORE,
    MEDAL_GOAL_COUNT,
    MEDAL_OTHER = MEDAL_GOAL_COUNT, /* an expectation that the editor can only keep or delete */
};

/* A bound on one field of the state. */
struct medal_goal_kind {
    const char *title;
    const char *field;
    bool is_minimum;
    int32_t scale; /* how many of the field's units make one of the medal's */
    int32_t usual;
    int32_t step;
    int32_t most;
};

extern const struct medal_goal_kind medal_goal_kinds[MEDAL_GOAL_COUNT];

struct medal_design {
    enum medal_goal goal;
    int32_t amount;
    char about[MEDAL_ABOUT_BYTES];
    char other[MEDAL_EXPECTATION_BYTES]; /* for MEDAL_OTHER: its members, as JSON with no braces */
};

/* With words that say just what it asks. */
struct medal_design medal_design_new(enum medal_goal goal, int32_t amount);

enum design_drafts {
    DESIGN_NO_DRAFTS,
    DESIGN_USUAL_DRAFTS,
    DESIGN_LISTED_DRAFTS, /* which the editor keeps, and cannot make */
};

/* A level has two lists of what may be built. */
enum design_list {
    DESIGN_TOWERS,
    DESIGN_BUILDINGS,
    DESIGN_LIST_COUNT,
};

/* Zeroed, it may be freed. */
struct level_design {
    char title[LEVEL_TITLE_BYTES];
    char about[ABOUT_BYTES];
    struct setup choices; /* mode, difficulty, seed and start; it has no map and no level */
    enum design_drafts drafts;
    bool has_countdown;
    bool has_list[DESIGN_LIST_COUNT];
    int32_t listed_count;
    int32_t
        listed[MAX_BUILDING_KINDS]; /* the kinds of both, in the order of their keys in a game */
    struct wave_list waves;         /* owned; if it is empty, the seed draws them */
    int32_t medal_count;
    struct medal_design medals[MAX_LEVEL_MEDALS];
};

/* A small level to start from. */
void level_design_init(struct level_design *design, const struct content *content);
void level_design_copy(struct level_design *to, const struct level_design *from);
void level_design_free(struct level_design *design);

/* The list that a kind of building can be in, or NONE if it comes only with a Block or a tile. */
int32_t level_design_list_of(const struct building_kind *kind);

bool level_design_lists(const struct level_design *design, int32_t kind);

/* A kind that is new to the lists goes last. */
void level_design_set_listed(struct level_design *design, int32_t kind, bool is_listed);

/* A group as a file gives it when it names only the enemy and the count. */
struct wave_group level_design_group(const struct content *content, int32_t kind, int32_t count,
                                     int32_t position);

/* There must be room for another. The plan is copied first, so it may be one of the design's. */
void level_design_insert_wave(struct level_design *design, int32_t index, struct wave_plan plan);
void level_design_remove_wave(struct level_design *design, int32_t index);

struct trial_result {
    enum outcome outcome; /* OUTCOME_PLAYING if the bot never finished */
    uint32_t medals;      /* as the board has them */
    int32_t lives;
    int32_t ticks;
    int32_t wave;                         /* the last called, or the one that took the last life */
    int32_t figures[MEDAL_GOAL_COUNT];    /* at the end, each in its medal's unit */
    int32_t wave_lives[MAX_LISTED_WAVES]; /* the lives that each wave took; wave 1 is first */
};

#endif
