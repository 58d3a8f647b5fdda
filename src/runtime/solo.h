/*
 * A game for one, live: its match, the bot that may play it, and the files that keep it. Set one
 * up with solo_new() and one of the four ways in, all of which work with no terminal, so that a
 * mistake is reported before the screen is taken. solo_driver.h then runs it.
 */
#ifndef REDOUBT_RUNTIME_SOLO_H
#define REDOUBT_RUNTIME_SOLO_H

#include "bot/bot.h"
#include "match/match.h"
#include "model/frame.h"
#include "store/replay_file.h"
#include "store/save.h"

/* All is borrowed. */
struct solo_options {
    const struct store *store; /* NULL to keep nothing there */
    const char *record_path;   /* or NULL */
    const char *bot;           /* or NULL */
    bool ranked; /* for a new game: whether its content and map are the shipped ones */
    bool daily;
};

/* Others may read it while no pipeline runs. */
struct solo {
    struct solo_options options;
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

struct solo *solo_new(const struct solo_options *options);
void solo_free(struct solo *solo);

/* Copies a prepared setup, and borrows the content. */
bool solo_begin(struct solo *solo, const struct setup *setup, const struct content_loader *loader,
                struct error *error);

/* One of the store's saves. */
bool solo_continue(struct solo *solo, const struct summary *saved, struct error *error);

/* Any file. If it is a save, and nothing else is to be recorded to, it is kept up to date. */
bool solo_resume(struct solo *solo, const char *path, struct error *error);

/* A new game that branches from a replay, which it borrows, at a tick. */
bool solo_take_over(struct solo *solo, const struct replay *replay, int32_t tick,
                    struct error *error);

#endif
