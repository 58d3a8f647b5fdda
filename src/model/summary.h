/* One row of the lists of saves, replays and scores. It is a cache: the replay is the record. */
#ifndef REDOUBT_MODEL_SUMMARY_H
#define REDOUBT_MODEL_SUMMARY_H

#include <stdbool.h>
#include <stdint.h>

#include "core/content/label.h"
#include "core/level.h"

enum {
    SUMMARY_WORD_BYTES = 16,
    SUMMARY_NAME_BYTES = 128,
    SUMMARY_LIST_BYTES = 512,
    SUMMARY_MARKED_WAVES = 31,
    SUMMARY_LAST_DAY = 99991231,
};

/* Goes before the name of a level that is not shipped: a mod's, or the player's. */
#define SUMMARY_OWN_LEVEL "own/"

/* Goes after the mode of a co-op game. */
#define SUMMARY_COOP " co-op"

/* Modes and the like are kept as strings, so that a list can show those of a later version. */
struct summary {
    char game[SUMMARY_NAME_BYTES];   /* the name of its save, and later of its replay */
    char player[SUMMARY_NAME_BYTES]; /* empty outside a kiosk */
    char mode[SUMMARY_WORD_BYTES];
    char difficulty[SUMMARY_WORD_BYTES];
    char outcome[SUMMARY_WORD_BYTES]; /* "playing", "won", "lost" or "quit" */
    char commander[ID_BYTES];         /* an id; empty if there is none */
    int32_t rank;
    int32_t rules; /* the revision */
    uint64_t seed;
    bool endless;
    bool extended; /* it went on from a win, which is a game of its own; so it is endless too */
    bool daily;
    int32_t day; /* of a daily, as in 20310704; otherwise 0 */

    bool counts;     /* a person began it, with no rule changed: it adds to their career */
    bool ranked;     /* it counts, is shipped, no puzzle, and had no hint: it enters a table */
    bool hinted;     /* the player took a hint */
    bool taken_over; /* it branched from a replay */

    int32_t wave;
    int32_t lives;
    int32_t ticks; /* NONE in a list, if these figures are not known */
    int32_t score;
    int64_t played_seconds; /* when it was last played, since 1970 */
    int32_t kills;
    int32_t earned_gold;
    int32_t leaked_waves; /* a bit for each of the first waves that let an enemy through */

    char level[SUMMARY_NAME_BYTES]; /* empty if it is none, and then the next five are zero */
    char title[LEVEL_TITLE_BYTES];  /* the level's, for people; the database does not keep it */
    bool puzzle;
    uint32_t medals; /* a bit for each, of which the lowest is the win */
    int32_t route_steps;
    int32_t spent_gold;

    char achievements[SUMMARY_LIST_BYTES]; /* the ids of those that it met, between spaces */
};

/* How a list marks a game that had help: "hinted", "taken over" or "". */
static inline const char *summary_mark(const struct summary *summary)
{
    return summary->taken_over ? "taken over" : summary->hinted ? "hinted" : "";
}

#endif
