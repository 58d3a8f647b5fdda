#include "view/game/foot.h"

#include "core/game.h"
#include "core/waves/waves.h"
#include "view/common/display_text.h"
#include "view/game/ghost.h"
#include "view/game/placement_status.h"
#include "view/game/upcoming_waves.h"

enum {
    MAX_HINTS = 10,
    FRESH_NEWS_TICKS = 10 * TICKS_PER_SECOND,
};

static void draw_wave_state(const struct game_screen *screen, struct sheet *sheet)
{
    const struct board *board = screen_board(screen);
    const struct waves *waves = &board->state.waves;
    int32_t left = 0;
    for (int32_t i = 0; i < waves->open_count; i++) {
        left += waves->open[i].enemies_left;
    }
    if (left > 0) {
        sheet_put(sheet, INK(COLOUR_SILVER), "%d %s to go.", left, left == 1 ? "enemy" : "enemies");
    } else if (screen->kind == GAME_PLAYED && waves_check_call(board) == REFUSAL_NONE) {
        sheet_put(sheet, INK(COLOUR_SILVER), "%s calls wave %d", screen_key(screen, GAME_WAVE).text,
                  waves->number + 1);
        if (waves_early_gold(board) > 0) {
            sheet_put(sheet, INK(COLOUR_GOLD), " for %d gold", waves_early_gold(board));
        }
        sheet_put(sheet, INK(COLOUR_SILVER), ".");
    }
    if (board->ruleset.ground != GROUND_ROAD && upcoming_wave_flies(board)) {
        sheet_put(sheet, INK(COLOUR_SKY), " Flyers next, along the \"\".");
    }
}

static void draw_guidance(const struct game_screen *screen, struct sheet *sheet)
{
    const struct board *board = screen_board(screen);
    const struct drafts *drafts = &board->state.drafts;
    struct route_figures routes = route_figures_of(board);
    struct pen pen = INK(COLOUR_SILVER);
    bool plays = screen->kind != GAME_WATCHED;
    if (game_is_over(board)) {
        sheet_put(sheet, pen, "The game is over. %s shows the report, and %s leaves.",
                  screen_key(screen, GAME_REPORT).text, screen_key(screen, GAME_QUIT).text);
    } else if (plays && drafts->open) {
        enum section section = drafts->offer.section;
        sheet_put(sheet, PEN(COLOUR_GOLD, 0, PEN_REVERSE), " Press %s to choose a %s ",
                  screen_key(screen, GAME_DRAFT).text,
                  section == SECTION_BLOCKS  ? "Block"
                  : section == SECTION_TILES ? "tile"
                                             : "relic");
        sheet_put(sheet, pen, "%s",
                  board->ruleset.wave_trigger == TRIGGER_PULSE || board->state.waves.open_count > 0
                      ? ""
                      : " The next wave waits for you.");
    } else if (plays && board->building_pool.active == 0 &&
               screen->overrides.instructions == NULL) {
        sheet_put(sheet, INK(COLOUR_GOLD),
                  "Press %s to take a tower, then %s to build it by the route.",
                  screen_key(screen, GAME_TOWER_1).text, screen_key(screen, GAME_PLACE).text);
    } else if (plays && board->ruleset.ground == GROUND_ROAD && board->state.waves.number == 0 &&
               screen->kind == GAME_PLAYED) {
        sheet_put(sheet, pen,
                  "%s calls the first wave. Beating waves earns tiles, which grow the road.",
                  screen_key(screen, GAME_WAVE).text);
    } else if (board->ruleset.ground == GROUND_ROAD) {
        sheet_put(sheet, pen, "Route %d", routes.shortest_steps);
        if (routes.longest_steps > routes.shortest_steps) {
            sheet_put(sheet, pen, "-%d", routes.longest_steps);
        }
        sheet_put(sheet, pen, " steps: speed %d%%, health %d%%. ", routes.speed_pct, routes.hp_pct);
        draw_wave_state(screen, sheet);
    } else {
        sheet_put(sheet, pen, "Route %d steps. ", routes.shortest_steps);
        draw_wave_state(screen, sheet);
    }
}

static void draw_status(const struct game_screen *screen, struct sheet *sheet, const char *caption)
{
    if (screen->page != PAGE_NONE && screen->reply.text[0] == '\0') {
        return;
    }
    if (screen->reply.text[0] != '\0') {
        sheet_put(sheet, INK(screen->reply.ink), "%s", screen->reply.text);
    } else if (ghost_is_shown(screen)) {
        placement_status_draw(screen, sheet);
    } else if (caption[0] != '\0') {
        sheet_put(sheet, INK(COLOUR_SKY), "%s", caption);
    } else {
        draw_guidance(screen, sheet);
    }
}

/* The keys that matter most just now. A list ends at a hint with no word. */
static const struct key_hint *hints_for(const struct game_screen *screen)
{
    static const struct key_hint watching[MAX_HINTS] = {
        {GAME_PAUSE, "pause"},   {GAME_STEP, "step"},       {GAME_FASTER, "faster"},
        {GAME_SLOWER, "slower"}, {GAME_OVERLAY, "overlay"}, {GAME_REPORT, "report"},
        {GAME_QUIT, "leave"},    {GAME_HELP, "help"}};
    static const struct key_hint piece[MAX_HINTS] = {
        {GAME_PLACE, "place"}, {GAME_TURN, "turn"}, {GAME_NEXT, "try the next"},
        {GAME_DRAFT, "draft"}, {GAME_DROP, "drop"}, {GAME_HINT, "hint"},
        {GAME_HELP, "help"}};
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
        {GAME_HINT, "hint"},        {GAME_QUIT, "quit"},   {GAME_HELP, "help"}};
    static const struct key_hint over[MAX_HINTS] = {{GAME_REPORT, "report"},
                                                    {GAME_NEXT, "towers"},
                                                    {GAME_OVERLAY, "overlay"},
                                                    {GAME_QUIT, "leave"},
                                                    {GAME_HELP, "help"}};
    if (screen->kind == GAME_WATCHED) {
        return watching;
    }
    if (game_is_over(screen_board(screen))) {
        return over;
    }
    if (screen->cursor.tool == TOOL_BLOCK || screen->cursor.tool == TOOL_TILE) {
        return piece;
    }
    if (ghost_is_shown(screen)) {
        return building;
    }
    return board_building_at(screen_board(screen), screen->cursor.at) != NULL ? on_building : idle;
}

/* A wall has no upgrade and a camp no target, so their keys are not worth a hint. */
static bool is_of_use(const struct game_screen *screen, enum game_action action)
{
    const struct board *board = screen_board(screen);
    const struct building *building = board_building_at(board, screen->cursor.at);
    if (building != NULL && action == GAME_UPGRADE) {
        struct command upgrade = command_make(COMMAND_UPGRADE, NULL, building->at);
        return command_check(board, &upgrade) != REFUSAL_TOP_LEVEL;
    }
    if (building != NULL && action == GAME_PRIORITY) {
        return board_kind_of(board, building)->role == ROLE_TOWER;
    }
    return screen_allows(screen, action);
}

static void draw_hints(struct game_screen *screen, struct canvas *canvas, struct point at)
{
    const struct key_hint *hints = hints_for(screen);
    if (hints[0].action == GAME_BUILD_LIST && screen_board(screen)->building_pool.active == 0 &&
        !screen_board(screen)->ruleset.can_spawn &&
        keymap_action(&game_keymap, screen->settings, INPUT_UP) == GAME_UP) {
        at.x = canvas_text(canvas, at.x, at.y, BOLD(COLOUR_SILVER), "arrows");
        at.x = canvas_text(canvas, at.x, at.y, INK(COLOUR_GREY), " move  ");
    }
    for (int32_t i = 0; hints[i].word != NULL; i++) {
        enum game_action action = (enum game_action)hints[i].action;
        if (is_of_use(screen, action)) {
            int32_t end =
                keymap_draw_hints(&game_keymap, screen->settings, canvas, at, &hints[i], 1);
            screen_add_button(screen, (struct box){at.x, at.y, end - at.x, 1}, action);
            at.x = end;
        }
    }
}

void foot_draw(struct game_screen *screen, struct canvas *canvas, const char *overlay_caption)
{
    struct box box = screen->layout.foot;
    struct sheet sheet = {.canvas = canvas, .box = box};
    draw_status(screen, &sheet, overlay_caption);
    sheet_end(&sheet);
    if (screen->overrides.instructions != NULL) {
        struct pen pen = PEN(COLOUR_WHITE, COLOUR_DARK_VIOLET, PEN_BOLD);
        int32_t width = screen->layout.page.width;
        canvas_fill(canvas, (struct box){box.x - 1, box.y + 1, width, 2}, ' ', pen);
        canvas_paragraph(canvas, (struct box){box.x, box.y + 1, width - 2, 2}, pen,
                         screen->overrides.instructions);
        return;
    }
    const struct log_line *news = message_log_line(&screen->log, 0);
    if (screen->advice[0] != '\0') {
        sheet_put(&sheet, INK(COLOUR_CYAN), "%s", screen->advice);
    } else if (news != NULL) {
        bool is_fresh = screen->tick - news->tick < FRESH_NEWS_TICKS;
        sheet_put(&sheet, INK(is_fresh ? news->ink : COLOUR_GREY), "%s", news->text);
    }
    sheet_end(&sheet);
    if (screen->page != PAGE_NONE) {
        return;
    }
    if (screen->overrides.hints != NULL) {
        sheet_put(&sheet, INK(COLOUR_GREY), "%s", screen->overrides.hints);
    } else {
        draw_hints(screen, canvas, (struct point){box.x, box.y + 2});
    }
}
