/*
 * One player's career: medals, ranks, dailies, achievements and lifetime figures, and the options
 * that they open. All of it follows from the summaries of their games, added in any order.
 */
#ifndef REDOUBT_MODEL_CAREER_H
#define REDOUBT_MODEL_CAREER_H

#include "core/content/content.h"
#include "model/settings.h"
#include "model/summary.h"

enum {
    MAX_ACHIEVEMENTS = 64,
    MAX_GAINED_ACHIEVEMENTS = 12,
    MAX_GAINED_OPTIONS = 4,
    GAINED_OPTION_BYTES = 64,
};

enum figure {
    FIGURE_GAMES,
    FIGURE_WINS, /* of ordinary games and dailies */
    FIGURE_WAVES,
    FIGURE_KILLS,
    FIGURE_GOLD,
    FIGURE_TICKS,
    FIGURE_BEST_SCORE,
    FIGURE_FURTHEST_WAVE,
    FIGURE_BEST_RANK,
    FIGURE_COMMANDERS, /* with whom a game was won */
    FIGURE_LEVELS,     /* won; this and the next two are of the shipped ones alone */
    FIGURE_PUZZLES,
    FIGURE_MEDALS,
    FIGURE_DAILIES,
    FIGURE_LONGEST_STREAK,
    FIGURE_COUNT,
};

extern const char *const figure_names[FIGURE_COUNT];

struct json;

/* It is earned by one game that meets an expectation, or else when a figure reaches a goal. */
struct achievement {
    struct label label;
    const struct json *expectation; /* or NULL */
    enum figure figure;
    int64_t goal;
};

/* Zeroed, there are none. See format/achievements_file.h. */
struct achievements {
    int32_t count;
    struct achievement items[MAX_ACHIEVEMENTS];
    struct json *json; /* owned, as is the name that it borrows */
    char *file;
};

/* The best of all wins of a level. Each part may come from another game. */
struct level_record {
    char name[SUMMARY_NAME_BYTES];
    uint32_t medals;
    int32_t longest_route; /* both are NONE until it is won without a hint */
    int32_t least_spent;
};

struct commander_record {
    char id[ID_BYTES];
    int32_t best_rank; /* the highest that was won, or NONE if it was only met in a level */
};

/* The scored attempt at a daily. */
struct day_record {
    int32_t day;
    char game[SUMMARY_NAME_BYTES]; /* its save, until it is finished; then its replay */
    bool is_finished;
    struct summary result; /* once it is finished */
};

struct earned_id {
    char id[ID_BYTES];
};

/* Zeroed, nothing has been played. */
struct career {
    int64_t figures[FIGURE_COUNT];
    struct level_record *levels;
    int32_t level_count;
    int32_t level_capacity;
    struct commander_record *commanders;
    int32_t commander_count;
    int32_t commander_capacity;
    struct day_record *days; /* the earliest first */
    int32_t day_count;
    int32_t day_capacity;
    struct earned_id *earned; /* achievements that games have met */
    int32_t earned_count;
    int32_t earned_capacity;
    bool is_unknown; /* it could not be read, or there is nowhere to keep it */
};

void career_free(struct career *career);

/* Adds a finished game that counts. One with a hint earns a level's first medal, and no more. */
void career_add(struct career *career, const struct summary *game);

/* Notes that `game` is the scored attempt of its day, unless that day has one. */
void career_add_attempt(struct career *career, int32_t day, const char *game);

/* Each is NULL if there is none: the level is not won, or the daily not begun. */
const struct level_record *career_find_level(const struct career *career, const char *name);
const struct day_record *career_find_day(const struct career *career, int32_t day);

/* How many days in a row have a finished daily, up to `today` or, failing that, the day before. */
int32_t career_streak(const struct career *career, int32_t today);

/* The highest rank won with a commander, or NONE. */
int32_t career_best_rank(const struct career *career, const char *commander);

bool career_has_achievement(const struct career *career, const struct achievement *achievement);

/* Whether the menus lock nothing: by the setting, or since what has been earned is not known. */
bool career_opens_all(const struct career *career, const struct settings *settings);

/*
 * The content's commander number N, from 0, opens after N wins, or with a win of any game or
 * shipped level that has that commander.
 */
bool career_opens_commander(const struct career *career, const struct content *content,
                            int32_t commander);

/* The highest rank that is open: the one after the best that was won with that commander. */
int32_t career_open_rank(const struct career *career, const struct content *content,
                         int32_t commander);

/* What one finished game added. A plain value; zeroed, it is not known. */
struct gains {
    bool is_known;
    bool is_guests; /* and so not ranked */

    /* Of a game that is ranked. */
    int32_t place;       /* in its table, from 1; or 0 */
    int32_t table_size;  /* with it */
    bool is_best_score;  /* of the player's own in that table */
    int32_t former_best; /* their best before it, or NONE */

    /* Of a level. */
    uint32_t new_medals;
    uint32_t medals;       /* all that the player now holds for it */
    bool is_longest_route; /* these two are false for a first win */
    bool is_least_spent;

    int32_t streak; /* of a scored daily, or 0 */

    int32_t achievement_count;
    struct label achievements[MAX_GAINED_ACHIEVEMENTS];
    int32_t option_count;
    char options[MAX_GAINED_OPTIONS][GAINED_OPTION_BYTES]; /* as in "Rank 3 for the Ranger" */
};

/* Fills all but what concerns the table, from the career without `game` and with it. */
void gains_compare(struct gains *gains, const struct career *before, const struct career *after,
                   const struct summary *game, const struct content *content,
                   const struct achievements *achievements);

#endif
