/*
 * A game for one, live: its match, the bot that may play it, and the files that keep it. Set one
 * up with local_game_new() and one of the four ways in, all of which work with no terminal, so that
 * a mistake is reported before the screen is taken. local_game_driver.h then runs it.
 */
#ifndef REDOUBT_RUNTIME_LOCAL_GAME_H
#define REDOUBT_RUNTIME_LOCAL_GAME_H

#include "bot/bot.h"
#include "match/match.h"
#include "model/frame.h"
#include "runtime/autosave.h"
#include "runtime/pipeline.h"
#include "store/replay_file.h"
#include "store/save.h"

/* All is borrowed. */
struct local_game_options {
    const struct store *store; /* NULL to keep nothing there */
    const char *record_path;   /* or NULL */
    const char *bot;           /* or NULL */
    bool ranked; /* for a new game: whether its content and map are the shipped ones */
    bool daily;
};

/* Others may read it while no pipeline runs. */
struct local_game {
    struct local_game_options options;
    struct replay_file *source; /* what it was resumed from, which holds the content; or NULL */
    struct match *match;
    struct player bot; /* nobody, unless the options name one */
    struct save save;
    struct write_lock file;
    struct error warning; /* if not empty, something to tell the player as the game opens */

    struct summary summary;
    struct frame observer;
    struct match_observer listener;
};

struct local_game *local_game_new(const struct local_game_options *options);
void local_game_free(struct local_game *local);

/* Copies a prepared setup, and borrows the content. */
bool local_game_begin(struct local_game *local, const struct setup *setup,
                      const struct content_loader *loader, struct error *error);

/* One of the store's saves. */
bool local_game_continue(struct local_game *local, const struct summary *saved,
                         struct error *error);

/* Any file. If it is a save, and nothing else is to be recorded to, it is kept up to date. */
bool local_game_resume(struct local_game *local, const char *path, struct error *error);

/* A new game that branches from a replay, which it borrows, at a tick. */
bool local_game_take_over(struct local_game *local, const struct replay *replay, int32_t tick,
                          struct error *error);

/* Runs a game for one on the pipeline: the player's commands or a bot's, ticks, and autosaves. */

/* Any PIPELINE_CUSTOM saves the game. */
struct local_game_driver {
    struct driver driver;
    struct local_game *local; /* borrowed */
    struct autosave *autosave;
    size_t offered_bytes;
    int32_t saved_tick;
    int32_t saved_waves;
};

/* Saves at once. `waker` is woken for news of a failed save. The driver must not move. */
bool local_game_driver_start(struct local_game_driver *driver, struct local_game *local,
                             bool threaded, const struct waker *waker, struct error *error);

/* Once the pipeline has stopped: saves, and waits for that. False if it failed. */
bool local_game_driver_stop(struct local_game_driver *driver, struct error *error);

#endif
