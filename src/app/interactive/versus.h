/* A PvP match on the terminal, from calling the host to leaving its result. */
#ifndef REDOUBT_APP_INTERACTIVE_VERSUS_H
#define REDOUBT_APP_INTERACTIVE_VERSUS_H

#include "app/interactive/player.h"
#include "app/remote.h"

/*
 * Of `options` it reads the address and the client's. `replay_name` is what the player's own host
 * will call the replay, or NULL. Leaves the last news in `bulletin`; false if the host could not
 * be joined or was lost.
 */
bool versus_run(const struct player *player, const struct remote_options *options,
                const char *replay_name, struct bulletin *bulletin, struct error *error);

#endif
