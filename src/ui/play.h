/* Playing a game for one on an open terminal. Each returns when the player leaves it. */
#ifndef REDOUBT_UI_PLAY_H
#define REDOUBT_UI_PLAY_H

#include "runtime/local_game.h"
#include "ui/session.h"
#include "ui/ui.h"

/*
 * `guest`, which may be NULL, looks on and may take keys, as the tutorial does. False if the game
 * could not start, or could not be saved as it was left.
 */
bool play_local_game(const struct app *app, struct local_game *local,
                     const struct session_hooks *guest, struct error *error);

/* A new game by the shipped content, kept in the player's store. The setup need not be prepared. */
bool play_setup(const struct app *app, const struct setup *setup, bool is_daily,
                struct error *error);

/* The same on a map of the player's, in maze mode. */
bool play_map(const struct app *app, const struct map *map, struct error *error);

/* A new game that branches from a replay at a tick. */
bool play_take_over(const struct app *app, const struct replay *replay, int32_t tick,
                    struct error *error);

/* The tutorial: the chapters in the shipped data, each a small game that is not saved. */

/* Returns when the player has finished or left it. */
bool tutorial_run(const struct app *app, struct error *error);

#endif
