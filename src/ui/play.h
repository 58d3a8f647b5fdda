/* Playing a game for one on an open terminal. Each returns when the player leaves it. */
#ifndef REDOUBT_UI_PLAY_H
#define REDOUBT_UI_PLAY_H

#include "runtime/solo.h"
#include "ui/session.h"

/*
 * `guest`, which may be NULL, looks on and may take keys, as the tutorial does. False if the game
 * could not start, or could not be saved as it was left.
 */
bool play_solo(const struct user *user, struct solo *solo, const struct session_hooks *guest,
               struct error *error);

/* A new game by the shipped content, kept in the player's store. The setup need not be prepared. */
bool play_setup(const struct user *user, const struct setup *setup, bool is_daily,
                struct error *error);

/* The same on a map of the player's, in maze mode. */
bool play_map(const struct user *user, const struct map *map, struct error *error);

/* A new game that branches from a replay at a tick. */
bool play_take_over(const struct user *user, const struct replay *replay, int32_t tick,
                    struct error *error);

#endif
