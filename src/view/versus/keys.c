#include "view/versus/keys.h"

static const struct binding bindings[VERSUS_ACTION_COUNT] = {
    [VERSUS_WATCH_NEXT] = {"watch-next", {'f'}, "watch the next rival"},
    [VERSUS_WATCH_PREVIOUS] = {"watch-previous", {'F'}, "watch the one before"},
    [VERSUS_SCORES] = {"scores", {'S'}, "scoreboard"},
    [VERSUS_CHAT] = {"chat", {'/'}, "chat"},
    [VERSUS_BOT] = {"bot", {'b'}, "lobby: add or remove a bot"},
    [VERSUS_ALL_BOTS] = {"all-bots", {'B'}, "lobby: fill all seats"},
    [VERSUS_REMOVE] = {"remove", {'X'}, "lobby: remove a player"},
};

const struct keymap versus_keymap = {"versus", "Multiplayer", bindings, VERSUS_ACTION_COUNT};
const struct keymap versus_board_keymap = {"versus", "Multiplayer", bindings, VERSUS_BOT};
