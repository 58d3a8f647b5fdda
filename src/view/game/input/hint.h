/* Shows the move that a bot suggests. */
#ifndef REDOUBT_VIEW_GAME_INPUT_HINT_H
#define REDOUBT_VIEW_GAME_INPUT_HINT_H

#include "view/game/state.h"

/* Sets the cursor or a window up so that one key gives the command, and names that key. */
void hint_show(struct game_screen *screen, const struct command *command, const char *reason);

#endif
