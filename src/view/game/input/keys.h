/* The keys of the game screen. */
#ifndef REDOUBT_VIEW_GAME_INPUT_KEYS_H
#define REDOUBT_VIEW_GAME_INPUT_KEYS_H

#include "view/widgets/keymap.h"

enum {
    TOWER_KEY_COUNT = 9,
};

/* The four moves, and the four jumps, are in the order of enum direction. */
enum game_action {
    GAME_UP,
    GAME_RIGHT,
    GAME_DOWN,
    GAME_LEFT,
    GAME_JUMP_UP,
    GAME_JUMP_RIGHT,
    GAME_JUMP_DOWN,
    GAME_JUMP_LEFT,
    GAME_TOWER_1,
    GAME_WALL = GAME_TOWER_1 + TOWER_KEY_COUNT,
    GAME_CAMP,
    GAME_BUILD_LIST,
    GAME_PLACE,
    GAME_LINE,
    GAME_TURN,
    GAME_UPGRADE,
    GAME_SELL,
    GAME_PRIORITY,
    GAME_UNDO,
    GAME_DRAFT,
    GAME_NODE,
    GAME_MARKET,
    GAME_SEND,
    GAME_WAVE,
    GAME_HINT,
    GAME_AGAIN,
    GAME_WALK,
    GAME_POINT,
    GAME_GIVE,
    GAME_ALLOW,
    GAME_COMMANDER,

    /* The actions from here on change no board, so they work while watching too. */
    GAME_DROP,
    GAME_NEXT,
    GAME_PREVIOUS,
    GAME_FIND,
    GAME_PAUSE,
    GAME_STEP,
    GAME_FASTER,
    GAME_SLOWER,
    GAME_ZOOM,
    GAME_OVERLAY,
    GAME_BEHAVIOUR_TREE,
    GAME_SCOUT,
    GAME_REPORT,
    GAME_LOG,
    GAME_LAB,
    GAME_HELP,
    GAME_QUIT,
    GAME_CONFIRM,
    GAME_ACTION_COUNT,
};

/* On the last page of a game, these come before those. */
enum ending_action {
    ENDING_NEXT_GAME,
    ENDING_ENDLESS,
    ENDING_SHARE,
    ENDING_ACTION_COUNT,
};

extern const struct keymap game_keymap;
extern const struct keymap ending_keymap;

/*
 * Copies a story's text, replacing each "{action}" with the key that is bound to that action. False
 * if braces hold no action's name.
 */
bool keys_write_named(struct buffer *out, const struct settings *settings, const char *say);

#endif
