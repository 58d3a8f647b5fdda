/*
 * The ranking of a tournament. It counts only the seeds of which every game is known, so that all
 * entrants have played the same. Sums are integers, and no figure depends on the order of results.
 */
#ifndef REDOUBT_SIM_TOURNAMENT_STANDINGS_H
#define REDOUBT_SIM_TOURNAMENT_STANDINGS_H

#include "sim/cohort.h"
#include "sim/tournament/game_files.h"
#include "sim/tournament/tournament.h"

enum {
    /* On fewer, even a lead on every one could well be chance. */
    STANDINGS_FEWEST_CLEAR_SEEDS = 6,
};

/* What ranks, weightiest first. More is better. A forfeit scores 0 in all; PvP has no others. */
enum criterion {
    CRITERION_HALF_POINTS, /* 2 for a win, and 1 for a match that nobody won */
    CRITERION_MEDALS,
    CRITERION_WAVES,
    CRITERION_LIVES,
    CRITERION_PLAYED, /* 1 unless it forfeited; this counts in PvP too */
    CRITERION_COUNT,
};

/* How an entrant stands to the next one down. */
enum lead {
    LEAD_NONE, /* it is the last */
    LEAD_TIED,
    LEAD_UNCLEAR,
    LEAD_CLEAR,
    LEAD_COUNT,
};

struct standings_row {
    const struct tournament_entrant *entrant; /* borrowed */
    int32_t index;                            /* of that entrant */
    int32_t rank;                             /* from 1, shared by equal scores */
    enum lead lead;
    int64_t score[CRITERION_COUNT];
    int64_t endings[ENDING_COUNT]; /* without the forfeits; a match that was stopped is drawn */
    int64_t forfeits[FORFEIT_CAUSE_COUNT];
    int64_t forfeit_count;
    int64_t refused_count; /* commands, in the games that nobody forfeited */
    int64_t square_sum;    /* of its waves */
    bool is_repeating;     /* every seed gave it the same game, so they are no sample */

    /* With 95% intervals, which are NAN if it is repeating; that of a mean also for one seed. */
    struct interval points_pct; /* of those that it could have had; alone, its win rate */
    struct interval mean_wave;  /* not in PvP */
};

/* One entrant against another. */
struct head_to_head {
    int64_t better;      /* matches that it won; or alone, seeds on which it scored more */
    int64_t seeds_ahead; /* on which it scored more, over all its games */
};

struct standings {
    const struct tournament *tournament; /* borrowed, and it must not change */
    struct standings_row *rows;          /* best first, and by name within a rank */
    int32_t count;
    struct head_to_head *pairs; /* see standings_pair() */
    int64_t seed_count;         /* that were ranked */
    int64_t game_count;         /* of each entrant */
    int64_t meeting_count;      /* of each pair: its matches, or alone the seeds */
    uint64_t incomplete_count;  /* seeds that were left out */
};

/* If no seed is complete, the rows have no figures, and are not to be written. */
struct standings standings_make(const struct tournament *tournament);
void standings_free(struct standings *standings);

/* How one row did against another. */
struct head_to_head standings_pair(const struct standings *standings, int32_t row, int32_t other);

/* Its share of the meetings with the other, in percent; one that neither had counts as half. */
double standings_share_pct(const struct standings *standings, int32_t row, int32_t other);

/* A line for each of the first few seeds that were left out, saying what they lack. */
void standings_write_missing(struct buffer *out, const struct standings *standings);

/*
 * Within 80 columns unless a name or a path is long, and in ASCII but for those and the entrants'
 * messages. For each forfeit that it quotes, it names the files that it finds in `folders`.
 */
void standings_write_text(struct buffer *out, const struct standings *standings,
                          struct game_folders folders);

void standings_write_json(struct buffer *out, const struct standings *standings);

/* A row for each entrant. */
void standings_write_csv(struct buffer *out, const struct standings *standings);

#endif
