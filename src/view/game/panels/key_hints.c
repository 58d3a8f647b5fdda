/* The last row of the screen: the keys that apply. */
#include "core/build/construction.h"
#include "core/game.h"
#include "view/game/panels/panels.h"

enum {
    MAX_HINTS = 11,
    GAP_COLUMNS = 2,
};

/* The key hints that suit what the player is doing. A list ends at a hint with no word. */
static const struct key_hint *hints_for(const struct game_screen *screen)
{
    static const struct key_hint watching[MAX_HINTS] = {
        {GAME_PAUSE, "pause"},   {GAME_STEP, "step"},       {GAME_FASTER, "faster"},
        {GAME_SLOWER, "slower"}, {GAME_OVERLAY, "overlay"}, {GAME_REPORT, "report"},
        {GAME_QUIT, "leave"},    {GAME_HELP, "help"}};
    static const struct key_hint piece[MAX_HINTS] = {
        {GAME_PLACE, "place"},    {GAME_NEXT, "best places"}, {GAME_TURN, "turn"},
        {GAME_LINE, "next card"}, {GAME_DROP, "drop"},        {GAME_HELP, "help"}};
    static const struct key_hint building[MAX_HINTS] = {
        {GAME_PLACE, "build"}, {GAME_LINE, "wall line"}, {GAME_DROP, "drop"},
        {GAME_UNDO, "undo"},   {GAME_WAVE, "wave"},      {GAME_SEND, "send"},
        {GAME_PAUSE, "pause"}, {GAME_HELP, "help"}};
    static const struct key_hint on_building[MAX_HINTS] = {
        {GAME_UPGRADE, "upgrade"}, {GAME_SELL, "sell"}, {GAME_PRIORITY, "target"},
        {GAME_UNDO, "undo"},       {GAME_WAVE, "wave"}, {GAME_SEND, "send"},
        {GAME_PAUSE, "pause"},     {GAME_HELP, "help"}};
    static const struct key_hint idle[MAX_HINTS] = {
        {GAME_BUILD_LIST, "build"}, {GAME_WAVE, "wave"},   {GAME_SEND, "send"},
        {GAME_SCOUT, "scout"},      {GAME_PAUSE, "pause"}, {GAME_FASTER, "speed"},
        {GAME_GIVE, "give"},        {GAME_HINT, "hint"},   {GAME_QUIT, "quit"},
        {GAME_HELP, "help"}};
    static const struct key_hint over[MAX_HINTS] = {
        {GAME_REPORT, "report"},   {GAME_NEXT, "towers"}, {GAME_OVERLAY, "overlay"},
        {GAME_AGAIN, "try again"}, {GAME_QUIT, "leave"},  {GAME_HELP, "help"}};
    static const struct key_hint coop_idle[MAX_HINTS] = {
        {GAME_BUILD_LIST, "build"}, {GAME_WALK, "walk"}, {GAME_FIND, "find"},
        {GAME_POINT, "point"},      {GAME_GIVE, "give"}, {GAME_WAVE, "wave"},
        {GAME_PAUSE, "pause"},      {GAME_HINT, "hint"}, {GAME_QUIT, "quit"},
        {GAME_HELP, "help"}};
    static const struct key_hint coop_on_building[MAX_HINTS] = {
        {GAME_UPGRADE, "upgrade"}, {GAME_SELL, "sell"},         {GAME_PRIORITY, "target"},
        {GAME_WALK, "walk"},       {GAME_ALLOW, "allow sales"}, {GAME_POINT, "point"},
        {GAME_WAVE, "wave"},       {GAME_HELP, "help"}};
    if (screen->kind == GAME_WATCHED) {
        return watching;
    }
    if (game_is_over(screen_board(screen))) {
        return over;
    }
    if (cursor_holds_piece(&screen->cursor)) {
        return piece;
    }
    if (screen_shows_ghost(screen)) {
        return building;
    }
    bool is_coop = screen_board(screen)->ruleset.is_coop;
    if (board_building_at(screen_board(screen), screen->cursor.at) != NULL) {
        return is_coop ? coop_on_building : on_building;
    }
    return is_coop ? coop_idle : idle;
}

/* A wall has no upgrade and a camp no target, so their keys are not worth a hint. */
static bool is_worth_hinting(const struct game_screen *screen, enum game_action action)
{
    const struct board *board = screen_board(screen);
    const struct building *building = board_building_at(board, screen->cursor.at);
    if (building != NULL && action == GAME_UPGRADE) {
        struct command upgrade = command_make(COMMAND_UPGRADE, NULL, building->at);
        return screen_check(screen, &upgrade) != REFUSAL_TOP_LEVEL &&
               !command_is_forbidden(board, COMMAND_UPGRADE);
    }
    if (building != NULL && (action == GAME_SELL || action == GAME_PRIORITY) &&
        construction_check_owner(board, screen->seat, building) != REFUSAL_NONE) {
        return false;
    }
    if (building != NULL && action == GAME_SELL) {
        return !building_is_square(board_kind_of(board, building)) &&
               !command_is_forbidden(board, COMMAND_SELL);
    }
    if (building != NULL && action == GAME_PRIORITY) {
        return board_kind_of(board, building)->role == ROLE_TOWER &&
               !command_is_forbidden(board, COMMAND_TARGET);
    }
    if (building != NULL && action == GAME_ALLOW) {
        return building->owner == screen->seat && board_kind_of(board, building)->role != ROLE_WALL;
    }
    if (action == GAME_UNDO) {
        /* The next tick of a fight empties the undo stack. */
        bool lasts = board->enemies.pool.active == 0 || screen->sent_pace.paused;
        return lasts &&
               screen_check(screen, &(struct command){.kind = COMMAND_UNDO}) == REFUSAL_NONE;
    }
    if (action == GAME_LINE && !cursor_holds_piece(&screen->cursor)) {
        return screen_kind_for_role(screen, ROLE_WALL) != NONE;
    }
    return screen_allows(screen, action);
}

/* With the gap after it. */
static int32_t hint_columns(const struct game_screen *screen, const struct canvas *canvas,
                            const struct key_hint *hint)
{
    struct key_label key = screen_key(screen, (enum game_action)hint->action);
    return canvas_measure(canvas, key.text) + 1 + canvas_measure(canvas, hint->word) + GAP_COLUMNS;
}

/* The owner's hints go before the last, the help, and the others make room for both. */
void key_hints_draw(struct game_screen *screen, struct canvas *canvas, struct point at)
{
    const struct key_hint *hints = hints_for(screen);
    if (hints[0].action == GAME_BUILD_LIST && screen_board(screen)->building_pool.active == 0 &&
        !screen_board(screen)->ruleset.can_spawn && !screen_board(screen)->ruleset.is_coop &&
        keymap_action(&game_keymap, screen->settings, INPUT_UP) == GAME_UP) {
        at.x = canvas_text(canvas, at.x, at.y, BOLD(COLOUR_SILVER), "arrows");
        at.x = canvas_text(canvas, at.x, at.y, INK(COLOUR_GREY), " move  ");
    }
    const char *extra = screen->overrides.extra_hints;
    int32_t limit = INT32_MAX;
    if (extra != NULL) {
        limit = canvas->columns - canvas_measure(canvas, extra) -
                hint_columns(screen, canvas, &(struct key_hint){GAME_HELP, "help"});
    }
    for (int32_t i = 0; hints[i].word != NULL; i++) {
        struct key_hint hint = hints[i];
        enum game_action action = (enum game_action)hint.action;
        if (action == GAME_ALLOW &&
            board_member(screen_board(screen), screen->seat)->allows_selling) {
            hint.word = "forbid sales";
        }
        if (action == GAME_HELP && extra != NULL) {
            at.x = canvas_text(canvas, at.x, at.y, INK(COLOUR_GREY), extra) + GAP_COLUMNS;
        }
        bool fits = action == GAME_HELP || at.x + hint_columns(screen, canvas, &hint) <= limit;
        if (fits && is_worth_hinting(screen, action)) {
            int32_t end = keymap_draw_hints(&game_keymap, screen->settings, canvas, at, &hint, 1);
            screen_add_button(screen, (struct box){at.x, at.y, end - at.x, 1}, action);
            at.x = end;
        }
    }
}
