/* The game of a server's room, to and from a setup. */
#ifndef REDOUBT_FORMAT_ROOM_SETUP_H
#define REDOUBT_FORMAT_ROOM_SETUP_H

#include "model/server/room.h"

/* Takes all but the revision, the bots and whether the seed counts. False if the map is too big. */
bool room_game_from_setup(struct room_game *game, const struct setup *setup, struct error *error);

/* Trusts nothing. The setup is not prepared yet, and is for setup_free() unless this fails. */
bool room_game_to_setup(const struct room_game *game, int32_t revision, struct setup *setup,
                        struct error *error);

#endif
