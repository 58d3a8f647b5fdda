/* One headless game or match, played by bots to its end. Any thread may run one. */
#ifndef REDOUBT_SIM_SIM_GAME_H
#define REDOUBT_SIM_SIM_GAME_H

#include "base/progress.h"
#include "bot/bot.h"
#include "external/external_bot.h"
#include "sim/result.h"

/* One bot for a one-player game, or one for each seat of a match or of a party. */
struct lineup {
    const struct entrant *seats[MAX_SEATS]; /* borrowed; read with the game's content */
    int32_t count;
    struct seat_table table; /* for whoever prepares its setup; a game goes by that */
};

struct sim_game {
    const struct content_loader *loader;
    const struct setup *setup; /* prepared */
    const struct lineup *lineup;
    int32_t max_ticks;
    struct buffer *recording;        /* receives the finished replay, unless it is NULL */
    const struct progress *progress; /* or NULL */
    bool has_detail;

    /* For the programs among the lineup. */
    struct bot_limits limits;
    const char *log_paths[MAX_SEATS]; /* each may be NULL */
    struct bot_report *reports;       /* zeroed, one for each seat; the caller frees them */

    /* Each may be NULL. Otherwise that seat forfeits so at once, and its program is not started. */
    const struct forfeit *walkovers[MAX_SEATS];
};

/*
 * Fills a zeroed result for each of the lineup, all but its variant and conditions. False if it
 * was cancelled; or, with an error, if a program could not be started. In co-op a stand-in takes
 * over from a program that forfeits.
 */
bool sim_game_run(const struct sim_game *game, struct sim_result results[], struct error *error);

#endif
