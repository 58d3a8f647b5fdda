/* One headless game or match, played by bots to its end. Any thread may run one. */
#ifndef REDOUBT_SIM_SIM_GAME_H
#define REDOUBT_SIM_SIM_GAME_H

#include "base/progress.h"
#include "bot/bot.h"
#include "format/content/loader.h"
#include "sim/result.h"

/* One bot for a one-player game, or one for each seat of a match. */
struct lineup {
    char names[MAX_SEATS][BOT_NAME_BYTES];
    int32_t count;
};

struct sim_game {
    const struct content_loader *loader;
    const struct setup *setup;   /* prepared */
    const struct lineup *lineup; /* of names that bot_take_seat() takes */
    int32_t max_ticks;
    struct buffer *recording;        /* receives the finished replay, unless it is NULL */
    const struct progress *progress; /* or NULL */
    bool has_detail;
};

/*
 * Fills a zeroed result for each of the lineup, all but its variant and conditions. False if it
 * was cancelled.
 */
bool sim_game_run(const struct sim_game *game, struct sim_result results[]);

#endif
