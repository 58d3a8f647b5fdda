#include "view/game/state.h"

#include <stdarg.h>
#include <stdio.h>

#include "base/memory.h"
#include "core/build/construction.h"
#include "view/game/refusal_text.h"

void screen_request(struct game_screen *screen, struct game_request request)
{
    MEMORY_RESERVE(screen->requests, screen->request_capacity, screen->request_count + 1);
    screen->requests[screen->request_count++] = request;
}

bool screen_issue(struct game_screen *screen, const struct command *command)
{
    /* A line that has left the undo stack must not be mistaken for what takes its place. */
    while (screen->undo_line_count > 0 &&
           screen->undo_lines[screen->undo_line_count - 1].end > screen_board(screen)->undo_count) {
        screen->undo_line_count--;
    }
    enum refusal refusal = predicted_board_add(&screen->predicted, command);
    if (refusal != REFUSAL_NONE) {
        screen_reply(screen, COLOUR_RED, "%s",
                     refusal_text(screen_board(screen), command, refusal).text);
        return false;
    }
    screen->previews.is_stale = true;
    screen_request(screen,
                   (struct game_request){.kind = GAME_REQUEST_COMMAND, .command = *command});
    return true;
}

void screen_reply(struct game_screen *screen, enum colour ink, const char *format, ...)
{
    va_list values;
    va_start(values, format);
    vsnprintf(screen->reply.text, sizeof screen->reply.text, format, values);
    va_end(values);
    screen->reply.ink = ink;
    screen->reply.tick = screen->tick;
}

void screen_open(struct game_screen *screen, enum game_page page)
{
    screen->page = page;
    screen->list = (struct list){0};
    screen->scroll_rows = 0;
}

bool screen_allows(const struct game_screen *screen, enum game_action action)
{
    if (screen->kind == GAME_WATCHED) {
        return action < GAME_TOWER_1 || action >= GAME_DROP;
    }
    if (screen->kind == GAME_VERSUS) {
        return action != GAME_UNDO && action != GAME_WAVE && action != GAME_LAB &&
               action != GAME_HINT && (action < GAME_PAUSE || action > GAME_SLOWER);
    }
    return action != GAME_SEND || screen_board(screen)->ruleset.can_spawn;
}

struct key_label screen_key(const struct game_screen *screen, enum game_action action)
{
    return keymap_label(&game_keymap, screen->settings, (int32_t)action);
}

int32_t screen_kind_for_role(const struct game_screen *screen, enum role role)
{
    const struct board *board = screen_board(screen);
    for (int32_t kind = 0; kind < board->content->counts[SECTION_BUILDINGS]; kind++) {
        const struct building_kind *building = &board->content->buildings[kind];
        if (building->role == role && !building->block_only && construction_is_open(board, kind)) {
            return kind;
        }
    }
    return NONE;
}

void screen_send_pace(struct game_screen *screen)
{
    struct game_pace pace = screen->pace;
    pace.paused = pace.paused || (screen->page != PAGE_NONE && screen->page != PAGE_ENDING);
    if (screen->kind != GAME_VERSUS && (pace.paused != screen->sent_pace.paused ||
                                        pace.speed_pct != screen->sent_pace.speed_pct)) {
        screen->sent_pace = pace;
        screen_request(screen, (struct game_request){.kind = GAME_REQUEST_PACE, .pace = pace});
    }
}

void screen_add_button(struct game_screen *screen, struct box box, enum game_action action)
{
    if (screen->button_count < MAX_BUTTONS) {
        screen->buttons[screen->button_count++] = (struct button){box, action};
    }
}

int32_t screen_button_at(const struct game_screen *screen, struct point place)
{
    for (int32_t i = 0; i < screen->button_count; i++) {
        struct box box = screen->buttons[i].box;
        if (point_inside((struct point){place.x - box.x, place.y - box.y}, box.width, box.height)) {
            return (int32_t)screen->buttons[i].action;
        }
    }
    return KEYMAP_NO_ACTION;
}
