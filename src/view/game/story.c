#include "view/game/story.h"

#include "base/integer.h"
#include "core/game.h"
#include "view/game/state.h"
#include "view/game/upcoming_waves.h"

enum {
    /* A line that waits for nothing stays at least this long, at normal speed. */
    READING_TICKS = 8 * TICKS_PER_SECOND,
};

void story_free(struct story *story)
{
    buffer_free(&story->text);
}

static int32_t measure_buildings(const struct board *board, enum story_measure what)
{
    int32_t measure = 0;
    for (int32_t i = 0; what == MEASURE_LEVEL && i < board->towers.count; i++) {
        measure =
            int_max(measure, board_level_of(board, &board->buildings[board->towers.items[i].slot]));
    }
    for (int32_t kind = 0; kind < board->content->counts[SECTION_BUILDINGS]; kind++) {
        measure += what == MEASURE_GATHERED ? board->state.tallies[kind].gathered : 0;
    }
    return measure;
}

static int32_t measure(const struct game_screen *screen, enum story_measure what, struct point at)
{
    const struct board *board = screen_board(screen);
    const struct drafts *drafts = &board->state.drafts;
    switch (what) {
    case MEASURE_NONE:
    case MEASURE_READ:
    case MEASURE_WON:
    case MEASURE_LOST:
        return 0;
    case MEASURE_MOUSE:
        return screen->settings->mouse;
    case MEASURE_HOLDING:
        return screen->cursor.tool != TOOL_NONE;
    case MEASURE_CURSOR:
        return point_equal(screen->cursor.at, at);
    case MEASURE_ANCHORED:
        return screen->cursor.anchored;
    case MEASURE_PAUSED:
        return screen->pace.paused;
    case MEASURE_SPEED:
        return screen->pace.paused ? 0 : screen->pace.speed_pct;
    case MEASURE_SCOUTING:
        return screen->window == WINDOW_SCOUT;
    case MEASURE_MARKET:
        return screen->window == WINDOW_MARKET;
    case MEASURE_CLOSED:
        return screen->window == WINDOW_NONE;
    case MEASURE_TOWERS:
        return board->towers.count;
    case MEASURE_ROUTE:
        return route_figures_of(board).shortest_steps;
    case MEASURE_CALLED:
        return board->state.waves.number;
    case MEASURE_NODES:
        return board->state.nodes_bought;
    case MEASURE_CLEARED:
        return board->state.waves.cleared;
    case MEASURE_LEAKS:
        return board->state.leaks;
    case MEASURE_CAMPS:
        return board->camps.count;
    case MEASURE_PICKED:
        return drafts->opened_count - (drafts->open && drafts->picked == NONE);
    case MEASURE_DRAFTED:
        return drafts->opened_count - drafts->open;
    default:
        return measure_buildings(board, what);
    }
}

const char *story_text_fault(const char *say)
{
    struct settings settings;
    settings_init(&settings);
    struct canvas canvas = {.utf8 = true};
    struct buffer text = {0};
    bool is_known = keys_write_named(&text, &settings, say);
    int32_t rows = canvas_paragraph(&canvas, (struct box){.width = CANVAS_MIN_COLUMNS - 2},
                                    INK(COLOUR_DEFAULT), buffer_text(&text));
    buffer_free(&text);
    return !is_known  ? "a word in braces is no action of the game's keys, so it is shown as it is"
           : rows > 2 ? "it takes more than two rows at 80 columns, so its end would be cut off"
                      : NULL;
}

static int32_t draw_progress(void *context, struct canvas *canvas, struct box box)
{
    const struct story *story = context;
    struct sheet sheet = {.canvas = canvas, .box = box};
    sheet_put(&sheet, BOLD(COLOUR_PINK), "TUTORIAL");
    sheet_right(&sheet, INK(COLOUR_DEFAULT), "%d of %d", story->line + 1,
                story->level->story_count);
    sheet_line(&sheet, INK(COLOUR_GREY), "%s skips a task",
               keymap_label(&list_keymap, story->screen->settings, LIST_PAGE_DOWN).text);
    upcoming_waves_draw_countdown(&sheet, screen_board(story->screen));
    return sheet.row;
}

static bool is_dismissible(const struct story_line *line)
{
    return line->until.measure == MEASURE_READ || line->until.measure == MEASURE_MOUSE;
}

static bool has_come(const struct game_screen *screen, const struct story_line *line,
                     struct story_moment moment)
{
    return moment.measure != MEASURE_NONE &&
           measure(screen, moment.measure, line->at) >= moment.count;
}

/* It grows whenever something is built, or a wave is called or cleared. */
static uint32_t count_changes(const struct board *board)
{
    return board->layout_revision +
           (uint32_t)(board->state.waves.number + board->state.waves.cleared);
}

static void go_to(struct story *story, int32_t line)
{
    story->line = line;
    story->is_shown = false;
}

/* The closing lines are the last page's to show. */
static bool is_over(const struct story *story, const struct game_screen *screen)
{
    const struct story_line *line = &story->level->story[story->line];
    if (line->from.measure >= MEASURE_WON) {
        return true;
    }
    if (line->until.measure != MEASURE_NONE) {
        return has_come(screen, line, line->until);
    }
    return story->is_shown && count_changes(screen_board(screen)) != story->shown_changes &&
           screen->tick - story->shown_tick >= READING_TICKS * screen->pace.speed_pct / 100;
}

/* A line whose moment has come ends those before it. A game that is resumed has heard them all. */
static void advance(struct story *story, const struct game_screen *screen)
{
    const struct level *level = story->level;
    bool is_resumed = story->screen == NULL && screen_board(screen)->state.waves.number > 0;
    for (int32_t i = story->line + 1; i < level->story_count; i++) {
        if (has_come(screen, &level->story[i], level->story[i].from)) {
            go_to(story, i);
        }
    }
    while (!story_is_over(story)) {
        const struct story_line *line = &level->story[story->line];
        bool is_due = line->from.measure == MEASURE_NONE || has_come(screen, line, line->from);
        if (!is_over(story, screen) && !(is_resumed && is_due)) {
            break;
        }
        go_to(story, story->line + 1);
    }
}

/* A window and a piece in hand need their key hints, unless the line is about those very keys. */
static bool gives_way(const struct story *story, const struct game_screen *screen,
                      const struct story_line *line)
{
    enum story_measure until = line->until.measure;
    bool is_about_them = story->level->kind == LEVEL_TUTORIAL || until == MEASURE_PICKED ||
                         until == MEASURE_DRAFTED || until == MEASURE_CLOSED;
    return !is_about_them && (screen->window != WINDOW_NONE || cursor_holds_piece(&screen->cursor));
}

static void show(struct story *story, struct game_screen *screen, const struct story_line *line)
{
    bool uses_mouse = screen->settings->mouse && line->with_mouse[0] != '\0';
    keys_write_named(&story->text, screen->settings, uses_mouse ? line->with_mouse : line->say);
    if (!story->is_shown) {
        story->is_shown = true;
        story->shown_tick = screen->tick;
        story->shown_changes = count_changes(screen_board(screen));
        if (story->level->kind != LEVEL_TUTORIAL) {
            game_screen_log(screen, COLOUR_VIOLET, buffer_text(&story->text));
        }
    }
    if (is_dismissible(line)) {
        /* Enter dismisses this line, so drop the tool, whose ghost would say that Enter builds. */
        cursor_take_tool(&screen->cursor, screen_board(screen), TOOL_NONE, 0);
    }
    screen->overrides.instructions =
        gives_way(story, screen, line) ? NULL : buffer_text(&story->text);
    screen->overrides.gives_tasks = line->until.measure != MEASURE_NONE;
    screen->overrides.has_marker = line->has_place;
    screen->overrides.marker = line->at;
    screen->overrides.draw_panel = story->level->kind == LEVEL_TUTORIAL ? draw_progress : NULL;
}

void story_refresh(struct story *story, struct game_screen *screen)
{
    advance(story, screen);
    story->screen = screen;
    screen->overrides.instructions = NULL;
    screen->overrides.gives_tasks = false;
    screen->overrides.has_marker = false;
    screen->overrides.draw_panel = NULL;
    screen->overrides.context = story;
    if (story->level->kind == LEVEL_TUTORIAL) {
        screen->overrides.quit_question = "Leave the tutorial?";
    }
    if (story_is_over(story) || game_is_over(screen_board(screen))) {
        return;
    }
    const struct story_line *line = &story->level->story[story->line];
    if (story->is_shown || line->from.measure == MEASURE_NONE ||
        has_come(screen, line, line->from)) {
        show(story, screen, line);
    }
}

bool story_press(struct story *story, const struct game_screen *screen, struct key key)
{
    if (!story->is_shown) {
        return false;
    }
    int32_t action = keymap_action(&game_keymap, screen->settings, key.code);
    const struct story_line *line = &story->level->story[story->line];
    story->wants_mouse = line->until.measure == MEASURE_MOUSE && action == GAME_CONFIRM;
    bool dismisses = is_dismissible(line) && (action == GAME_PLACE || key.code == INPUT_CLICK);
    bool skips = action == KEYMAP_NO_ACTION &&
                 keymap_action(&list_keymap, screen->settings, key.code) == LIST_PAGE_DOWN;
    bool passes = story->wants_mouse || dismisses || skips;
    if (passes) {
        go_to(story, story->line + 1);
    }
    return passes;
}
