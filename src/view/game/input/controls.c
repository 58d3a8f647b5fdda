#include "view/game/input/controls.h"

#include <string.h>

#include "base/integer.h"
#include "base/text.h"
#include "core/build/construction.h"
#include "core/drafts/drafts.h"
#include "core/game.h"
#include "view/common/display_text.h"
#include "view/game/input/drafting.h"
#include "view/game/party/actions.h"

enum {
    JUMP_CELLS = 5,
    SLOWEST_PCT = 50,
    FASTEST_PCT = 800,
};

static bool issue_here(struct game_screen *screen, enum command_kind kind, const char *what)
{
    struct command command = command_make(kind, what, screen->cursor.at);
    return screen_issue(screen, &command);
}

static const struct building *building_here(const struct game_screen *screen)
{
    return board_building_at(screen_board(screen), screen->cursor.at);
}

static void remember_line(struct game_screen *screen, struct undo_line line)
{
    if (screen->undo_line_count == MAX_UNDO_LINES) {
        screen->undo_line_count--;
        memmove(screen->undo_lines, screen->undo_lines + 1,
                sizeof screen->undo_lines - sizeof screen->undo_lines[0]);
    }
    screen->undo_lines[screen->undo_line_count++] = line;
}

static void place_line(struct game_screen *screen, const struct plan *plan)
{
    int32_t begin = screen_board(screen)->undo_count;
    int32_t built = 0;
    for (int32_t i = 0; i < plan->count; i++) {
        built += screen_issue(screen, &plan->commands[i]);
    }
    screen->cursor.anchored = false;
    if (built > 0) {
        remember_line(screen, (struct undo_line){begin, screen_board(screen)->undo_count});
        screen_reply(screen, COLOUR_GREEN, "Built %d wall%s. The route is %d steps.", built,
                     plural(built), route_figures_of(screen_board(screen)).shortest_steps);
    }
}

static void place(struct game_screen *screen)
{
    struct cursor *cursor = &screen->cursor;
    struct plan plan;
    cursor_plan(cursor, screen_board(screen), &plan);
    if (cursor->anchored) {
        place_line(screen, &plan);
    } else if (plan.count > 0) {
        if (screen_issue(screen, &plan.commands[0]) && cursor->tool != TOOL_BUILDING) {
            *cursor = cursor->tool == TOOL_TILE ? cursor_near(screen_board(screen), cursor->at)
                                                : (struct cursor){.at = cursor->at};
        }
    } else if (drafts_await(screen_board(screen), screen->seat)) {
        drafting_open(screen);
    } else {
        screen_open_window(screen, building_here(screen) != NULL ? WINDOW_HELP : WINDOW_BUILD);
    }
}

static void take_building(struct game_screen *screen, int32_t kind)
{
    if (kind == NONE) {
        screen_open_window(screen, WINDOW_BUILD);
    } else {
        cursor_take_tool(&screen->cursor, screen_board(screen), TOOL_BUILDING, kind);
    }
}

static void take_wall(struct game_screen *screen)
{
    int32_t wall = screen_kind_for_role(screen, ROLE_WALL);
    if (wall == NONE && screen_board(screen)->ruleset.ground == GROUND_ROAD) {
        screen_reply(screen, COLOUR_DEFAULT, "A wall would do nothing: enemies keep to the road.");
    } else {
        take_building(screen, wall);
    }
}

/* With a piece in hand, the same key swaps it for the draft's next. */
static void start_or_end_line(struct game_screen *screen)
{
    if (cursor_holds_piece(&screen->cursor)) {
        drafting_pick_next(screen);
    } else if (screen->cursor.anchored) {
        place(screen);
    } else {
        take_wall(screen);
        screen->cursor.anchored = screen_kind_for_role(screen, ROLE_WALL) != NONE;
        screen->cursor.anchor = screen->cursor.at;
    }
}

static void upgrade(struct game_screen *screen)
{
    struct command command = command_make(COMMAND_UPGRADE, NULL, screen->cursor.at);
    if (screen_check(screen, &command) == REFUSAL_NEEDS_CHOICE) {
        screen_open_window(screen, WINDOW_SPECIALISE);
    } else {
        screen_issue(screen, &command);
    }
}

static void sell(struct game_screen *screen)
{
    const struct building *building = building_here(screen);
    struct purse refund = {0};
    struct display_text owner = {""};
    if (building != NULL) {
        refund = price_refund(screen_board(screen), building);
    }
    if (building != NULL && building->owner != board_place_of(screen_board(screen), screen->seat)) {
        text_format(owner.text, sizeof owner.text, " for %s",
                    screen_seat_name(screen, building->owner).text);
    }
    if (issue_here(screen, COMMAND_SELL, NULL)) {
        bool lingers = board_cell(screen_board(screen), screen->cursor.at)->rubble_until_id != 0;
        screen_reply(screen, COLOUR_GOLD, "Sold: %s%s.%s", display_gain(&refund).text, owner.text,
                     lingers ? " Rubble blocks the cell until these enemies are gone." : "");
    }
}

static void next_priority(struct game_screen *screen)
{
    static const char *const meanings[PRIORITY_COUNT] = {
        [PRIORITY_FIRST] = "the enemy nearest the base along the route",
        [PRIORITY_LAST] = "the enemy farthest from the base along the route",
        [PRIORITY_STRONG] = "the enemy with the most health",
        [PRIORITY_WEAK] = "the enemy with the least health",
        [PRIORITY_CLOSE] = "the enemy nearest the tower",
        [PRIORITY_CROWD] = "the thickest of the crowd",
    };
    const struct building *building = building_here(screen);
    int32_t next = building != NULL ? ((int32_t)building->tower.priority + 1) % PRIORITY_COUNT : 0;
    if (issue_here(screen, COMMAND_TARGET, priority_names[next])) {
        screen_reply(screen, COLOUR_SKY, "Targets %s: %s.", priority_names[next], meanings[next]);
    }
}

/* Undoes one command, or a whole line of walls if that is on top of the undo stack. */
static void undo(struct game_screen *screen)
{
    int32_t depth = screen_board(screen)->undo_count;
    int32_t count = 1;
    for (int32_t i = 0; i < screen->undo_line_count; i++) {
        if (screen->undo_lines[i].end == depth && screen->undo_lines[i].begin < depth) {
            count = depth - screen->undo_lines[i].begin;
        }
    }
    struct command command = {.kind = COMMAND_UNDO};
    if (screen_check(screen, &command) == REFUSAL_NONE) {
        screen_reply(screen, COLOUR_SKY, "%s", display_undo(screen_board(screen), count).text);
    }
    for (int32_t i = 0; i < count; i++) {
        screen_issue(screen, &command);
    }
}

static void call_wave(struct game_screen *screen)
{
    struct command command = {.kind = COMMAND_WAVE};
    if (screen_board(screen)->ruleset.is_coop) {
        party_vote_for_wave(screen);
    } else if (screen_issue(screen, &command) && screen->pace.paused) {
        screen_reply(screen, COLOUR_GOLD, "The wave is called. It comes when %s ends the pause.",
                     screen_key(screen, GAME_PAUSE).text);
    }
}

static void take_camp(struct game_screen *screen)
{
    take_building(screen, screen_kind_for_role(screen, ROLE_CAMP));
}

static void turn(struct game_screen *screen)
{
    int32_t before = screen->cursor.turn;
    if (!cursor_holds_piece(&screen->cursor)) {
        screen_reply(screen, COLOUR_DEFAULT, "Only a Block or a tile turns.");
        return;
    }
    cursor_turn(&screen->cursor, screen_board(screen), 1);
    if (screen->cursor.turn == before) {
        screen_reply(screen, COLOUR_DEFAULT, "It fits here in no other way.");
    }
}

static void drop(struct game_screen *screen)
{
    if (screen->cursor.anchored) {
        screen->cursor.anchored = false;
    } else if (screen->cursor.tool != TOOL_NONE) {
        cursor_take_tool(&screen->cursor, screen_board(screen), TOOL_NONE, 0);
    } else if (screen->mouse.state == MOUSE_SELECTED) {
        screen->mouse.state = MOUSE_IDLE;
    } else {
        screen->overlay = OVERLAY_NONE;
        screen->shows_tree = false;
    }
}

/* With a tower in hand, goes to the next bare platform, row by row. False if there is none. */
static bool cycle_platforms(struct game_screen *screen, int32_t step)
{
    const struct board *board = screen_board(screen);
    struct cursor *cursor = &screen->cursor;
    if (cursor->tool != TOOL_BUILDING ||
        board->content->buildings[cursor->index].role != ROLE_TOWER) {
        return false;
    }
    int32_t cell = grid_index(&board->grid, cursor->at);
    for (int32_t i = 0; i < board->grid.cell_count; i++) {
        cell = list_cycle(cell, step, board->grid.cell_count);
        int32_t slot = board->cells[cell].building;
        if (slot != NONE && board_kind_of(board, &board->buildings[slot])->role == ROLE_PLATFORM) {
            cursor_move_to(cursor, board, board->buildings[slot].at);
            return true;
        }
    }
    return false;
}

/* Cycles through the seat's towers, or through the best places of a piece in hand. */
static void cycle(struct game_screen *screen, int32_t step)
{
    const struct board *board = screen_board(screen);
    if (cursor_holds_piece(&screen->cursor)) {
        drafting_step_through_places(screen, step);
        return;
    }
    if (board->setup->level != NULL && cycle_platforms(screen, step)) {
        return;
    }
    int32_t count = board->towers.count;
    int32_t next = step > 0 ? 0 : count - 1;
    for (int32_t i = 0; i < count; i++) {
        if (point_equal(board->buildings[board->towers.items[i].slot].at, screen->cursor.at)) {
            next = (i + step + count) % count;
        }
    }
    for (int32_t i = 0; i < count; i++, next = list_cycle(next, step, count)) {
        const struct building *tower = &board->buildings[board->towers.items[next].slot];
        if (tower->owner == board_place_of(board, screen->seat)) {
            cursor_move_to(&screen->cursor, board, tower->at);
            return;
        }
    }
}

static void cycle_next(struct game_screen *screen)
{
    cycle(screen, 1);
}

static void cycle_previous(struct game_screen *screen)
{
    cycle(screen, -1);
}

static void toggle_pause(struct game_screen *screen)
{
    if (screen->kind == GAME_VERSUS) {
        party_vote_for_pause(screen);
    } else {
        screen->pace.paused = !screen->pace.paused;
    }
}

/* Pauses first, because the owner expects these requests only in a paused game. */
static void request_paused(struct game_screen *screen, enum game_request_kind kind)
{
    screen->pace.paused = true;
    screen_send_pace(screen);
    screen_request(screen, (struct game_request){.kind = kind});
}

static void step(struct game_screen *screen)
{
    request_paused(screen, GAME_REQUEST_STEP);
}

static void open_lab(struct game_screen *screen)
{
    request_paused(screen, GAME_REQUEST_LAB);
}

static void ask_hint(struct game_screen *screen)
{
    screen_request(screen, (struct game_request){.kind = GAME_REQUEST_HINT});
}

static void speed_up(struct game_screen *screen)
{
    if (screen->pace.speed_pct < FASTEST_PCT) {
        screen->pace.speed_pct *= 2;
    }
}

static void slow_down(struct game_screen *screen)
{
    screen->pace.speed_pct = int_max(SLOWEST_PCT, screen->pace.speed_pct / 2);
}

static void zoom(struct game_screen *screen)
{
    screen->zoom = screen_layout_other_zoom(&screen->layout);
}

static void next_overlay(struct game_screen *screen)
{
    screen->overlay = (enum board_overlay)((screen->overlay + 1) % OVERLAY_COUNT);
    if (screen->overlay == OVERLAY_OWNERS && !screen_board(screen)->ruleset.is_coop) {
        screen->overlay++;
    }
}

static void toggle_tree(struct game_screen *screen)
{
    screen->shows_tree = !screen->shows_tree;
}

static void quit(struct game_screen *screen)
{
    if (screen->kind == GAME_WATCHED || game_is_over(screen->frame->board)) {
        screen_request(screen, (struct game_request){.kind = GAME_REQUEST_LEAVE});
    } else {
        screen_open_window(screen, WINDOW_QUIT);
    }
}

static void try_again(struct game_screen *screen)
{
    screen_request(screen,
                   (struct game_request){.kind = GAME_REQUEST_LEAVE, .sequel = SEQUEL_RETRY});
}

static void open_report(struct game_screen *screen)
{
    screen_open_window(screen, game_is_over(screen->frame->board) ? WINDOW_ENDING : WINDOW_REPORT);
}

/* An action either runs a function or opens a window. */
static const struct {
    void (*run)(struct game_screen *screen);
    enum game_window window;
} actions[GAME_ACTION_COUNT] = {
    [GAME_WALL] = {.run = take_wall},
    [GAME_CAMP] = {.run = take_camp},
    [GAME_BUILD_LIST] = {.window = WINDOW_BUILD},
    [GAME_PLACE] = {.run = place},
    [GAME_LINE] = {.run = start_or_end_line},
    [GAME_TURN] = {.run = turn},
    [GAME_UPGRADE] = {.run = upgrade},
    [GAME_SELL] = {.run = sell},
    [GAME_PRIORITY] = {.run = next_priority},
    [GAME_UNDO] = {.run = undo},
    [GAME_DRAFT] = {.run = drafting_open},
    [GAME_NODE] = {.window = WINDOW_NODE},
    [GAME_MARKET] = {.window = WINDOW_MARKET},
    [GAME_SEND] = {.window = WINDOW_SPAWN},
    [GAME_WAVE] = {.run = call_wave},
    [GAME_HINT] = {.run = ask_hint},
    [GAME_AGAIN] = {.run = try_again},
    [GAME_WALK] = {.run = party_walk_to_cursor},
    [GAME_POINT] = {.run = party_point_at_cursor},
    [GAME_GIVE] = {.window = WINDOW_GIFT},
    [GAME_ALLOW] = {.run = party_toggle_selling},
    [GAME_COMMANDER] = {.run = party_open_commanders},
    [GAME_FIND] = {.run = party_find_next},
    [GAME_DROP] = {.run = drop},
    [GAME_NEXT] = {.run = cycle_next},
    [GAME_PREVIOUS] = {.run = cycle_previous},
    [GAME_PAUSE] = {.run = toggle_pause},
    [GAME_STEP] = {.run = step},
    [GAME_FASTER] = {.run = speed_up},
    [GAME_SLOWER] = {.run = slow_down},
    [GAME_ZOOM] = {.run = zoom},
    [GAME_OVERLAY] = {.run = next_overlay},
    [GAME_BEHAVIOUR_TREE] = {.run = toggle_tree},
    [GAME_SCOUT] = {.window = WINDOW_SCOUT},
    [GAME_REPORT] = {.run = open_report},
    [GAME_LOG] = {.window = WINDOW_LOG},
    [GAME_LAB] = {.run = open_lab},
    [GAME_HELP] = {.window = WINDOW_HELP},
    [GAME_QUIT] = {.run = quit},
};

bool controls_act(struct game_screen *screen, int32_t action)
{
    /* In a match, the screen's owner has the list of sends. */
    if (action == KEYMAP_NO_ACTION || !screen_allows(screen, (enum game_action)action) ||
        (action == GAME_SEND && screen->kind == GAME_VERSUS)) {
        return false;
    }
    if (action < GAME_TOWER_1) {
        cursor_move(&screen->cursor, screen_board(screen), action % DIRECTION_COUNT,
                    action < GAME_JUMP_UP ? 1 : JUMP_CELLS);
    } else if (action < GAME_WALL) {
        int32_t digit = action - GAME_TOWER_1;
        take_building(screen, digit < screen->tower_key_count ? screen->tower_keys[digit] : NONE);
    } else if (actions[action].run != NULL) {
        actions[action].run(screen);
    } else if (actions[action].window != WINDOW_NONE) {
        screen_open_window(screen, actions[action].window);
    } else {
        return false;
    }
    return true;
}
