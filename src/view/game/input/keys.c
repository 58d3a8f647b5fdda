#include "view/game/input/keys.h"

#include <string.h>

static const struct binding bindings[GAME_ACTION_COUNT] = {
    [GAME_UP] = {"up", {INPUT_UP, 'k'}, "move up", REPEATS},
    [GAME_RIGHT] = {"right", {INPUT_RIGHT, 'l'}, "move right", REPEATS},
    [GAME_DOWN] = {"down", {INPUT_DOWN, 'j'}, "move down", REPEATS},
    [GAME_LEFT] = {"left", {INPUT_LEFT, 'h'}, "move left", REPEATS},
    [GAME_JUMP_UP] = {"jump-up", {'K', INPUT_SHIFT | INPUT_UP, INPUT_WHEEL_UP}, "jump up", REPEATS},
    [GAME_JUMP_RIGHT] = {"jump-right", {'L', INPUT_SHIFT | INPUT_RIGHT}, "jump right", REPEATS},
    [GAME_JUMP_DOWN] = {"jump-down",
                        {'J', INPUT_SHIFT | INPUT_DOWN, INPUT_WHEEL_DOWN},
                        "jump down",
                        REPEATS},
    [GAME_JUMP_LEFT] = {"jump-left", {'H', INPUT_SHIFT | INPUT_LEFT}, "jump left", REPEATS},
    [GAME_TOWER_1] = {"tower-1", {'1'}, "first tower", ACTS_ONCE},
    [GAME_TOWER_1 + 1] = {"tower-2", {'2'}, "second tower", ACTS_ONCE},
    [GAME_TOWER_1 + 2] = {"tower-3", {'3'}, "third tower", ACTS_ONCE},
    [GAME_TOWER_1 + 3] = {"tower-4", {'4'}, "fourth tower", ACTS_ONCE},
    [GAME_TOWER_1 + 4] = {"tower-5", {'5'}, "fifth tower", ACTS_ONCE},
    [GAME_TOWER_1 + 5] = {"tower-6", {'6'}, "sixth tower", ACTS_ONCE},
    [GAME_TOWER_1 + 6] = {"tower-7", {'7'}, "seventh tower", ACTS_ONCE},
    [GAME_TOWER_1 + 7] = {"tower-8", {'8'}, "eighth tower", ACTS_ONCE},
    [GAME_TOWER_1 + 8] = {"tower-9", {'9'}, "ninth tower", ACTS_ONCE},
    [GAME_WALL] = {"wall", {'w'}, "wall", ACTS_ONCE},
    [GAME_CAMP] = {"camp", {'c'}, "camp", ACTS_ONCE},
    [GAME_BUILD_LIST] = {"build-list", {'b'}, "list and unlocks", ACTS_ONCE},
    [GAME_PLACE] = {"place", {INPUT_ENTER}, "place", ACTS_ONCE},
    [GAME_LINE] = {"line", {' '}, "line of walls", ACTS_ONCE},
    [GAME_TURN] = {"turn", {'r'}, "turn the piece", REPEATS},
    [GAME_UPGRADE] = {"upgrade", {'u'}, "upgrade", ACTS_ONCE},
    [GAME_SELL] = {"sell", {'x'}, "sell", ACTS_ONCE},
    [GAME_PRIORITY] = {"priority", {'t'}, "target priority", REPEATS},
    [GAME_UNDO] = {"undo", {'z'}, "undo", ACTS_ONCE},
    [GAME_DRAFT] = {"draft", {'d'}, "open a draft", ACTS_ONCE},
    [GAME_NODE] = {"node", {'g'}, "buy a node", ACTS_ONCE},
    [GAME_MARKET] = {"market", {'M'}, "the market", ACTS_ONCE},
    [GAME_SEND] = {"send", {'s'}, "send enemies", ACTS_ONCE},
    [GAME_WAVE] = {"wave", {'n'}, "call a wave", ACTS_ONCE},
    [GAME_HINT] = {"hint", {'i'}, "ask for a hint", ACTS_ONCE},
    [GAME_AGAIN] = {"again", {'R'}, "try again", ACTS_ONCE},
    [GAME_WALK] = {"walk", {';'}, "send your captain", ACTS_ONCE},
    [GAME_POINT] = {"point", {'!'}, "point at the cell", ACTS_ONCE},
    [GAME_GIVE] = {"give", {'G'}, "give gold", ACTS_ONCE},
    [GAME_ALLOW] = {"allow", {'A'}, "let friends sell", ACTS_ONCE},
    [GAME_COMMANDER] = {"commander", {'C'}, "pick a commander", ACTS_ONCE},
    [GAME_DROP] = {"drop", {INPUT_ESCAPE, INPUT_RIGHT_CLICK}, "drop the tool", ACTS_ONCE},
    [GAME_NEXT] = {"next", {INPUT_TAB}, "next tower/place", REPEATS},
    [GAME_PREVIOUS] = {"previous", {INPUT_BACK_TAB}, "previous tower/place", REPEATS},
    [GAME_FIND] = {"find", {'\''}, "find who needs you", REPEATS},
    [GAME_PAUSE] = {"pause", {'p'}, "pause", ACTS_ONCE},
    [GAME_STEP] = {"step", {'.'}, "step one tick", REPEATS},
    [GAME_FASTER] = {"faster", {'+', '='}, "faster", REPEATS},
    [GAME_SLOWER] = {"slower", {'-'}, "slower", REPEATS},
    [GAME_ZOOM] = {"zoom", {'Z'}, "zoom in or out", ACTS_ONCE},
    [GAME_OVERLAY] = {"overlay", {'v'}, "next overlay", REPEATS},
    [GAME_BEHAVIOUR_TREE] = {"mind", {'m'}, "an enemy's mind", ACTS_ONCE},
    [GAME_SCOUT] = {"scout", {'W'}, "the waves to come", ACTS_ONCE},
    [GAME_REPORT] = {"report", {'e'}, "wave report", ACTS_ONCE},
    [GAME_LOG] = {"log", {'o'}, "rules, relics, log", ACTS_ONCE},
    [GAME_LAB] = {"lab", {'a'}, "open in the lab", ACTS_ONCE},
    [GAME_HELP] = {"help", {'?', INPUT_F1}, "explain", ACTS_ONCE},
    [GAME_QUIT] = {"quit", {'q'}, "leave", ACTS_ONCE},
    [GAME_CONFIRM] = {"confirm", {'y'}, "answer yes", ANSWERS},
};

const struct keymap game_keymap = {"game", "The game", bindings, GAME_ACTION_COUNT};

static const struct binding ending_bindings[ENDING_ACTION_COUNT] = {
    [ENDING_NEXT_GAME] = {"next", {'N'}, "the next game", ACTS_ONCE},
    [ENDING_ENDLESS] = {"endless", {'E'}, "go on after a win", ACTS_ONCE},
    [ENDING_SHARE] = {"share", {'C'}, "a daily's result", ACTS_ONCE},
};

const struct keymap ending_keymap = {"ending", "The last page", ending_bindings,
                                     ENDING_ACTION_COUNT};

static int32_t action_named(const char *name, size_t length)
{
    for (int32_t action = 0; action < game_keymap.count; action++) {
        const char *own = game_keymap.bindings[action].name;
        if (strlen(own) == length && memcmp(own, name, length) == 0) {
            return action;
        }
    }
    return KEYMAP_NO_ACTION;
}

bool keys_write_named(struct buffer *out, const struct settings *settings, const char *say)
{
    bool is_known = true;
    buffer_truncate(out, 0);
    while (*say != '\0') {
        size_t length = strcspn(say, "}");
        bool has_braces = *say == '{' && say[length] == '}';
        int32_t action = has_braces ? action_named(say + 1, length - 1) : KEYMAP_NO_ACTION;
        if (action != KEYMAP_NO_ACTION) {
            buffer_printf(out, "[%s]", keymap_label(&game_keymap, settings, action).text);
            say += length + 1;
        } else {
            is_known = is_known && !has_braces;
            buffer_append_byte(out, (uint8_t)*say++);
        }
    }
    return is_known;
}
