/* Plays a local game on the terminal. Each function returns when the player leaves. */
#ifndef REDOUBT_UI_PLAY_H
#define REDOUBT_UI_PLAY_H

#include "runtime/local_game.h"
#include "ui/ui.h"

/*
 * False if the game could not start, or could not be saved when it was left. If the player has
 * tried again or gone on to a fresh seed, `local` is then the last of those games.
 */
bool play_local_game(const struct app *app, struct local_game *local, struct error *error);

/*
 * The same for one of a series of levels. A win offers the one that is called `next_title`, unless
 * that is NULL, and `*wants_next` says whether the player left for it.
 */
bool play_in_series(const struct app *app, struct local_game *local, const char *next_title,
                    bool *wants_next, struct error *error);

/* A new game by the chosen content, kept in the player's store. The setup need not be prepared. */
bool play_setup(const struct app *app, const struct setup *setup, struct error *error);

/* The same on a map of the player's, in maze mode. */
bool play_map(const struct app *app, const struct map *map, struct error *error);

/* A new game that branches from a replay at a tick. */
bool play_take_over(const struct app *app, const struct replay *replay, int32_t tick,
                    struct error *error);

/* The level in a file, as play_in_series() would. One of the tutorial is not saved. */
bool play_level(const struct app *app, const char *path, const char *next_title, bool *wants_next,
                struct error *error);

/* A game that has been resumed. If it is a shipped level, those after it in their order follow. */
bool play_resumed(const struct app *app, struct local_game *local, struct error *error);

/* Plays the tutorial's levels in turn. */
bool tutorial_run(const struct app *app, struct error *error);

#endif
