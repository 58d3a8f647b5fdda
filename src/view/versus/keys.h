/* The keys of a PvP match, besides those of the game and of lists. */
#ifndef REDOUBT_VIEW_VERSUS_KEYS_H
#define REDOUBT_VIEW_VERSUS_KEYS_H

#include "view/widgets/keymap.h"

enum versus_action {
    VERSUS_WATCH_NEXT,
    VERSUS_WATCH_PREVIOUS,
    VERSUS_SCORES,
    VERSUS_CHAT,

    /* In the lobby alone. */
    VERSUS_BOT,
    VERSUS_ALL_BOTS,
    VERSUS_REMOVE,
    VERSUS_ACTION_COUNT,
};

extern const struct keymap versus_keymap;

/* The same without the lobby's, for the help over a board. */
extern const struct keymap versus_board_keymap;

#endif
