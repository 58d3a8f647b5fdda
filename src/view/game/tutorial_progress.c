#include "view/game/tutorial_progress.h"

#include <string.h>

#include "base/integer.h"
#include "core/game.h"
#include "view/game/state.h"
#include "view/game/upcoming_waves.h"

void tutorial_progress_free(struct tutorial_progress *tutorial)
{
    buffer_free(&tutorial->text);
}

static int32_t measure_buildings(const struct board *board, enum task_measure task)
{
    int32_t measure = 0;
    for (int32_t i = 0; task == TASK_LEVEL && i < board->towers.count; i++) {
        measure =
            int_max(measure, board_level_of(board, &board->buildings[board->towers.items[i].slot]));
    }
    for (int32_t kind = 0; kind < board->content->counts[SECTION_BUILDINGS]; kind++) {
        measure += task == TASK_GATHERED ? board->state.tallies[kind].gathered : 0;
        measure += task == TASK_UNLOCKED && board->content->buildings[kind].locked &&
                   board->state.unlocked[kind];
    }
    return measure;
}

static int32_t measure(const struct game_screen *screen, const struct task *task)
{
    const struct board *board = screen_board(screen);
    const struct drafts *drafts = &board->state.drafts;
    switch (task->until) {
    case TASK_READ:
        return 0;
    case TASK_MOUSE:
        return screen->settings->mouse;
    case TASK_HOLDING:
        return screen->cursor.tool != TOOL_NONE;
    case TASK_CURSOR:
        return point_equal(screen->cursor.at, task->at);
    case TASK_ANCHORED:
        return screen->cursor.anchored;
    case TASK_PAUSED:
        return screen->pace.paused;
    case TASK_SPEED:
        return screen->pace.paused ? 0 : screen->pace.speed_pct;
    case TASK_SCOUTING:
        return screen->window == WINDOW_SCOUT;
    case TASK_MARKET:
        return screen->window == WINDOW_MARKET;
    case TASK_CLOSED:
        return screen->window == WINDOW_NONE;
    case TASK_TOWERS:
        return board->towers.count;
    case TASK_ROUTE:
        return route_figures_of(board).shortest_steps;
    case TASK_CALLED:
        return board->state.waves.number;
    case TASK_NODES:
        return board->state.nodes_bought;
    case TASK_CLEARED:
        return board->state.waves.cleared;
    case TASK_CAMPS:
        return board->camps.count;
    case TASK_PICKED:
        return drafts->opened_count - (drafts->open && drafts->picked == NONE);
    case TASK_DRAFTED:
        return drafts->opened_count - drafts->open;
    default:
        return measure_buildings(board, task->until);
    }
}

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

/* Copies a task's text, replacing each "{action}" with the key that is bound to that action. */
static void write_task(struct tutorial_progress *tutorial, const struct game_screen *screen,
                       const char *say)
{
    buffer_truncate(&tutorial->text, 0);
    while (*say != '\0') {
        size_t length = strcspn(say, "}");
        int32_t action = *say == '{' && say[length] == '}' ? action_named(say + 1, length - 1)
                                                           : KEYMAP_NO_ACTION;
        if (action != KEYMAP_NO_ACTION) {
            buffer_printf(&tutorial->text, "[%s]",
                          screen_key(screen, (enum game_action)action).text);
            say += length + 1;
        } else {
            buffer_append_byte(&tutorial->text, (uint8_t)*say++);
        }
    }
}

static int32_t draw_progress(void *context, struct canvas *canvas, struct box box)
{
    const struct tutorial_progress *tutorial = context;
    struct sheet sheet = {.canvas = canvas, .box = box};
    sheet_put(&sheet, BOLD(COLOUR_PINK), "TUTORIAL");
    sheet_right(&sheet, INK(COLOUR_DEFAULT), "%d of %d", tutorial->task + 1,
                tutorial->chapter->task_count);
    sheet_line(&sheet, INK(COLOUR_GREY), "%s skips a task",
               keymap_label(&list_keymap, tutorial->screen->settings, LIST_PAGE_DOWN).text);
    upcoming_waves_draw_countdown(&sheet, screen_board(tutorial->screen));
    return sheet.row;
}

static bool is_dismissible(const struct task *task)
{
    return task->until == TASK_READ || task->until == TASK_MOUSE;
}

void tutorial_progress_refresh(struct tutorial_progress *tutorial, struct game_screen *screen)
{
    const struct task *tasks = tutorial->chapter->tasks;
    while (!tutorial_progress_is_done(tutorial) &&
           measure(screen, &tasks[tutorial->task]) >= tasks[tutorial->task].count) {
        tutorial->task++;
    }
    bool is_active = !tutorial_progress_is_done(tutorial) && !game_is_over(screen_board(screen));
    if (is_active) {
        const struct task *task = &tasks[tutorial->task];
        bool uses_mouse = screen->settings->mouse && task->with_mouse[0] != '\0';
        write_task(tutorial, screen, uses_mouse ? task->with_mouse : task->say);
        if (is_dismissible(task)) {
            /*
             * Enter dismisses this task, so drop the tool, whose ghost would say that Enter builds.
             */
            cursor_take_tool(&screen->cursor, screen_board(screen), TOOL_NONE, 0);
        }
        screen->overrides.marker = task->at;
    }
    screen->overrides.instructions = is_active ? buffer_text(&tutorial->text) : NULL;
    screen->overrides.has_marker = is_active && tasks[tutorial->task].has_place;
    screen->overrides.draw_panel = is_active ? draw_progress : NULL;
    screen->overrides.context = tutorial;
    tutorial->screen = screen;
    screen->overrides.quit_question = "Leave the tutorial?";
}

bool tutorial_progress_press(struct tutorial_progress *tutorial, const struct game_screen *screen,
                             struct key key)
{
    if (tutorial_progress_is_done(tutorial)) {
        return false;
    }
    int32_t action = keymap_action(&game_keymap, screen->settings, key.code);
    const struct task *task = &tutorial->chapter->tasks[tutorial->task];
    tutorial->wants_mouse = task->until == TASK_MOUSE && action == GAME_CONFIRM;
    bool dismisses = is_dismissible(task) && (action == GAME_PLACE || key.code == INPUT_CLICK);
    bool skips = action == KEYMAP_NO_ACTION &&
                 keymap_action(&list_keymap, screen->settings, key.code) == LIST_PAGE_DOWN;
    bool passes = tutorial->wants_mouse || dismisses || skips;
    tutorial->task += passes;
    return passes;
}
