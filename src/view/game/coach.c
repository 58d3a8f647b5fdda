#include "view/game/coach.h"

#include <string.h>

#include "base/integer.h"
#include "core/game.h"
#include "view/game/state.h"

void coach_free(struct coach *coach)
{
    buffer_free(&coach->text);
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
    case TASK_HOLDING:
        return screen->hand.tool != TOOL_NONE;
    case TASK_CURSOR:
        return point_equal(screen->hand.cursor, task->at);
    case TASK_ANCHORED:
        return screen->hand.anchored;
    case TASK_TOWERS:
        return board->towers.count;
    case TASK_ROUTE:
        return route_figures_of(board).shortest_steps;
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

static void write_task(struct coach *coach, const struct game_screen *screen, const char *say)
{
    buffer_truncate(&coach->text, 0);
    while (*say != '\0') {
        size_t length = strcspn(say, "}");
        int32_t action = *say == '{' && say[length] == '}' ? action_named(say + 1, length - 1)
                                                           : KEYMAP_NO_ACTION;
        if (action != KEYMAP_NO_ACTION) {
            buffer_printf(&coach->text, "[%s]", screen_key(screen, (enum game_action)action).text);
            say += length + 1;
        } else {
            buffer_append_byte(&coach->text, (uint8_t)*say++);
        }
    }
}

static int32_t draw_progress(void *context, struct canvas *canvas, struct box box)
{
    const struct coach *coach = context;
    struct sheet sheet = {.canvas = canvas, .box = box};
    sheet_put(&sheet, BOLD(COLOUR_PINK), "TUTORIAL");
    sheet_right(&sheet, INK(COLOUR_DEFAULT), "%d of %d", coach->task + 1,
                coach->chapter->task_count);
    sheet_line(&sheet, INK(COLOUR_GREY), "%s skips a task", coach->skip_key.text);
    sheet_heading(&sheet, "NEXT WAVES");
    return sheet.row;
}

void coach_refresh(struct coach *coach, struct game_screen *screen)
{
    const struct task *tasks = coach->chapter->tasks;
    while (!coach_is_done(coach) &&
           measure(screen, &tasks[coach->task]) >= tasks[coach->task].count) {
        coach->task++;
    }
    bool is_active = !coach_is_done(coach) && !game_is_over(screen_board(screen));
    if (is_active) {
        write_task(coach, screen, tasks[coach->task].say);
        if (tasks[coach->task].until == TASK_READ) {
            /* Enter reads on, so no ghost may promise that it builds. */
            hand_take(&screen->hand, screen_board(screen), TOOL_NONE, 0);
        }
        screen->trim.beacon = tasks[coach->task].at;
    }
    screen->trim.coach = is_active ? buffer_text(&coach->text) : NULL;
    screen->trim.has_beacon = is_active && tasks[coach->task].has_place;
    screen->trim.draw_panel = is_active ? draw_progress : NULL;
    screen->trim.context = coach;
    coach->skip_key = keymap_label(&list_keymap, screen->settings, LIST_PAGE_DOWN);
    screen->trim.leaving = "Leave the tutorial?";
}

bool coach_press(struct coach *coach, const struct game_screen *screen, struct key key)
{
    if (coach_is_done(coach)) {
        return false;
    }
    int32_t action = keymap_action(&game_keymap, screen->settings, key.code);
    bool passes =
        action == KEYMAP_NO_ACTION
            ? keymap_action(&list_keymap, screen->settings, key.code) == LIST_PAGE_DOWN
            : action == GAME_PLACE && coach->chapter->tasks[coach->task].until == TASK_READ;
    coach->task += passes;
    return passes;
}
