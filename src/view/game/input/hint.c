#include "view/game/input/hint.h"

#include "base/text.h"

/* If the command is given from a window, opens that window with the right item selected. */
static bool open_at_choice(struct game_screen *screen, const struct command *command)
{
    const struct board *board = screen_board(screen);
    const struct content *content = board->content;
    const struct offer *offer = &board->state.drafts.offer;
    if (command->kind == COMMAND_PICK || command->kind == COMMAND_SKIP) {
        screen_open_window(screen, WINDOW_DRAFT);
        screen->list.selected = list_position(content_find(content, offer->section, command->what),
                                              offer->choices, offer->count);
    } else if (command->kind == COMMAND_UNLOCK) {
        screen_open_window(screen, WINDOW_BUILD);
        int32_t kinds[MAX_BUILDING_KINDS];
        int32_t count = screen_list_buildable(screen, kinds);
        screen->list.selected =
            list_position(content_find(content, SECTION_BUILDINGS, command->what), kinds, count);
    } else if (command->kind == COMMAND_TRADE) {
        screen_open_window(screen, WINDOW_MARKET);
        screen->list.selected = content_find(content, SECTION_MARKET, command->what);
    } else if (command->kind == COMMAND_UPGRADE && command->what[0] != '\0') {
        const struct building_kind *kind =
            board_kind_of(board, board_building_at(board, command->at));
        screen_open_window(screen, WINDOW_SPECIALISE);
        screen->list.selected = !text_same(kind->tiers[kind->level_count].label.id, command->what);
    }
    screen->is_hinted = screen->window != WINDOW_NONE;
    return screen->is_hinted;
}

void hint_show(struct game_screen *screen, const struct command *command, const char *reason)
{
    static const enum game_action keys[COMMAND_KIND_COUNT] = {
        [COMMAND_BUILD] = GAME_PLACE,     [COMMAND_NODE] = GAME_PLACE,
        [COMMAND_SELL] = GAME_SELL,       [COMMAND_UPGRADE] = GAME_UPGRADE,
        [COMMAND_TARGET] = GAME_PRIORITY, [COMMAND_WAVE] = GAME_WAVE,
        [COMMAND_UNDO] = GAME_UNDO,       [COMMAND_SKIP] = GAME_SELL,
        [COMMAND_UNLOCK] = GAME_PLACE,    [COMMAND_PICK] = GAME_PLACE,
        [COMMAND_SEND] = GAME_SEND,       [COMMAND_PLACE] = GAME_PLACE,
        [COMMAND_TRADE] = GAME_PLACE,     [COMMAND_WALK] = GAME_WALK,
        [COMMAND_GIVE] = GAME_GIVE,
    };
    enum refusal refusal = command != NULL ? screen_check(screen, command) : REFUSAL_UNKNOWN;
    if (refusal != REFUSAL_NONE && refusal != REFUSAL_TOO_POOR) {
        screen_reply(screen, COLOUR_CYAN, "There is nothing worth buying yet. Save up.");
        return;
    }
    if (command->kind <= COMMAND_TARGET || command->kind == COMMAND_PLACE ||
        command->kind == COMMAND_WALK) {
        cursor_from_command(&screen->cursor, screen_board(screen), command);
    }
    bool is_in_window = open_at_choice(screen, command) && command->kind != COMMAND_SKIP;
    struct display_text key = {""};
    if (refusal == REFUSAL_NONE) {
        text_format(key.text, sizeof key.text, "[%s] ",
                    screen_key(screen, is_in_window ? GAME_PLACE : keys[command->kind]).text);
    }
    char advice[LOG_LINE_BYTES];
    text_format(advice, sizeof advice, "%s%s", key.text, reason);
    screen_advise(screen, advice);
}
