/*
 * The games that a tournament still lacks, and the playing of them on several threads. Each is
 * kept as soon as it ends. Only that order depends on the number of threads.
 */
#ifndef REDOUBT_SIM_TOURNAMENT_SCHEDULE_H
#define REDOUBT_SIM_TOURNAMENT_SCHEDULE_H

#include "sim/sim_game.h"
#include "sim/tournament/game_files.h"
#include "sim/tournament/tournament.h"

enum {
    SCHEDULE_MAX_GAMES = 10000000,
};

/* All that it points to is borrowed. */
struct schedule {
    const struct tournament *tournament;
    const struct entrant *entrants; /* those of the tournament, in its order */
    struct seed_range seeds;        /* of at most SCHEDULE_MAX_GAMES games */
    int32_t shard;                  /* from 0 */
    int32_t shard_count;

    const struct content_loader *loader;
    int32_t max_ticks;
    struct bot_limits limits;
    int32_t threads; /* as struct jobs takes it */
    struct game_folders folders;
    const struct progress *progress;

    void *context;

    /* On any thread: a prepared setup with that seed and that many seats. */
    bool (*prepare)(void *context, uint64_t seed, int32_t seat_count, struct setup *setup,
                    struct error *error);

    /* On the caller's thread. It may add the line. `path` is empty if nothing is recorded. */
    bool (*keep)(void *context, const struct tournament_line *line, const char *path,
                 const struct buffer *recording, struct error *error);
};

/* The line that enters a bot for the seeds. The caller gives it its conditions. */
struct tournament_line schedule_entry(const struct entrant *entrant, struct seed_range seeds);

/*
 * Plays the games of the shard that the tournament lacks, and counts in `left_count` those that it
 * did not keep. A signal to stop leaves some, and is no failure.
 */
bool schedule_play(const struct schedule *schedule, int32_t *left_count, struct error *error);

#endif
