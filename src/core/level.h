/*
 * A level: a game that an author has laid out, as redoubt-level(5) describes. Its indexes are into
 * the content that it was read with. The rules meet it only through the ruleset; its words are for
 * the screens, and no rule reads them.
 */
#ifndef REDOUBT_CORE_LEVEL_H
#define REDOUBT_CORE_LEVEL_H

#include <stdbool.h>
#include <stdint.h>

#include "core/content/content.h"

enum {
    MAX_WAVE_GROUPS = 10,
    MAX_LISTED_WAVES = 999,
    MAX_LISTED_DRAFTS = 64,
    MAX_LEVEL_PIECES = 1024,
    MAX_LEVEL_RELICS = 32,
    MAX_LEVEL_MEDALS = 7, /* besides the one for winning */
    MAX_STORY_LINES = 32,

    LEVEL_NAME_BYTES = 64,
    LEVEL_TITLE_BYTES = 64,
    MEDAL_ABOUT_BYTES = 120,
    MEDAL_EXPECTATION_BYTES = 1024,
    STORY_TEXT_BYTES = 240,
};

/* Enemies of one kind in a wave, who set out one after another. */
struct wave_group {
    int32_t kind;
    int32_t trait; /* or NONE */
    int32_t count;
    int32_t hp;    /* of each, before its route's bonus. In a list, 0 leaves it to the ruleset */
    int32_t route; /* or NONE to take them all in turn */
    int32_t delay_ticks;
    int32_t gap_ticks; /* 1.. */
};

struct wave_plan {
    int32_t theme;           /* or NONE */
    int32_t boss;            /* the kind, which is also the last group; or NONE */
    int32_t countdown_ticks; /* from its call to the next wave; 0 leaves it to the content */
    int32_t gold;            /* for clearing it, besides the usual income */
    int32_t group_count;
    struct wave_group groups[MAX_WAVE_GROUPS];
};

struct wave_list {
    struct wave_plan *items;
    int32_t count; /* 0..MAX_LISTED_WAVES */
};

struct offer {
    enum section section; /* Blocks, tiles, relics or towers */
    int32_t count;        /* 1..MAX_CHOICES */
    int32_t choices[MAX_CHOICES];
};

struct listed_draft {
    int32_t after_waves; /* cleared; the list is in order of this */
    struct offer offer;  /* with a count of 0, the seed draws its choices */
};

/* A tile that is laid, or a building that is put up, before play begins. */
struct level_piece {
    enum section section;
    int32_t index;
    int32_t turn; /* of a tile */
    int32_t tier; /* of a building */
    struct point at;
};

struct medal {
    char about[MEDAL_ABOUT_BYTES];
    bool lacks_words;                          /* it was given none, and so quotes its JSON */
    char expectation[MEDAL_EXPECTATION_BYTES]; /* JSON, which has passed expectation_lint() */
};

/* What a line of the story can wait for. Those up to MEASURE_CLOSED are of the screen. */
enum story_measure {
    MEASURE_NONE,
    MEASURE_READ,     /* the player has pressed the key that places */
    MEASURE_MOUSE,    /* 1 with the mouse on. The player may agree to that, or pass as in READ */
    MEASURE_HOLDING,  /* 1 while the cursor holds a tool */
    MEASURE_CURSOR,   /* 1 with the cursor on the line's cell */
    MEASURE_ANCHORED, /* 1 while a line of walls is being drawn */
    MEASURE_PAUSED,   /* 1 while the player has paused */
    MEASURE_SPEED,    /* in percent; 0 while paused */
    MEASURE_SCOUTING, /* 1 while the window of the coming waves is open */
    MEASURE_MARKET,   /* 1 while the market is open */
    MEASURE_CLOSED,   /* 1 while no window is open */
    MEASURE_TOWERS,
    MEASURE_LEVEL,  /* of the best tower */
    MEASURE_ROUTE,  /* steps of the shortest */
    MEASURE_CALLED, /* waves */
    MEASURE_CLEARED,
    MEASURE_LEAKS,
    MEASURE_NODES, /* bought */
    MEASURE_CAMPS,
    MEASURE_GATHERED,
    MEASURE_PICKED,  /* drafts that have been chosen from */
    MEASURE_DRAFTED, /* drafts that are finished, with any piece placed */
    MEASURE_WON,
    MEASURE_LOST,
    MEASURE_COUNT,
};

/* It has come once its measure has reached `count`. */
struct story_moment {
    enum story_measure measure;
    int32_t count;
};

struct story_line {
    char say[STORY_TEXT_BYTES];        /* "{wave}" stands for the key of the action of that name */
    char with_mouse[STORY_TEXT_BYTES]; /* in its place while the mouse is on, unless empty */
    struct story_moment from;          /* with no measure, as soon as the line before has ended */
    struct story_moment until;         /* with no measure, until the game has moved on */
    bool has_place;
    struct point at;
};

enum level_kind {
    LEVEL_ORDINARY,
    LEVEL_PUZZLE,
    LEVEL_TUTORIAL, /* it is not saved, and is over when its story is */
    LEVEL_KIND_COUNT,
};

/* The best result known: a route to equal, or else gold to spend no more than. */
struct level_best {
    int32_t route_steps; /* or 0 */
    int32_t spent_gold;  /* or 0 */
    bool is_proved;
};

struct level {
    char name[LEVEL_NAME_BYTES];
    char title[LEVEL_TITLE_BYTES];
    char about[ABOUT_BYTES];
    enum level_kind kind;
    char *text; /* owned: all of it as one line of JSON, for a recording */

    /* Its own choices, which a setup may have overridden. */
    uint64_t seed;
    enum difficulty difficulty;
    char commander[ID_BYTES];
    int32_t rank;

    struct wave_list waves; /* owned; if it is empty, the seed draws them */
    bool has_countdown;
    int32_t goal_route_steps; /* or 0 */

    bool has_usual_drafts;
    int32_t draft_count;
    struct listed_draft drafts[MAX_LISTED_DRAFTS];
    bool is_block_barred[MAX_PRIZES];

    /* A kind that is limited is open only if it is listed, or is picked from a listed offer. */
    bool is_limited[MAX_BUILDING_KINDS];
    int32_t open_count;
    int32_t open_kinds[MAX_BUILDING_KINDS];
    uint32_t forbidden_commands; /* a bit for each kind */
    bool builds_first;           /* nothing can be changed while a wave is on */

    int32_t piece_count;
    struct level_piece pieces[MAX_LEVEL_PIECES];
    int32_t relic_count;
    int32_t relics[MAX_LEVEL_RELICS];

    int32_t medal_count;
    struct medal medals[MAX_LEVEL_MEDALS];
    bool asks_spending; /* a medal does, so the screen shows how much has been spent */
    struct level_best best;
    int32_t story_count;
    struct story_line story[MAX_STORY_LINES];
};

/* Both take NULL. */
struct level *level_copy(const struct level *level);
void level_free(struct level *level);

/* The story's line for the end of a game, by MEASURE_WON or MEASURE_LOST; or NULL. */
const struct story_line *level_closing_line(const struct level *level, enum story_measure ending);

/* How many medals a mask holds. Bit 0 is the win, and bit N + 1 the level's entry N. */
int32_t medals_count(uint32_t medals);

#endif
