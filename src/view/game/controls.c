#include "view/game/controls.h"

#include "base/integer.h"
#include "core/game.h"
#include "view/game/moves.h"

enum {
    JUMP_CELLS = 5,
    SLOWEST_PCT = 50,
    FASTEST_PCT = 800,
};

static void take_building(struct game_screen *screen, int32_t kind)
{
    if (kind == NONE) {
        screen_open(screen, PAGE_BUILD);
    } else {
        cursor_take_tool(&screen->cursor, screen_board(screen), TOOL_BUILDING, kind);
    }
}

static void take_wall(struct game_screen *screen)
{
    take_building(screen, screen_kind_for_role(screen, ROLE_WALL));
}

static void take_camp(struct game_screen *screen)
{
    take_building(screen, screen_kind_for_role(screen, ROLE_CAMP));
}

static bool holds_piece(const struct game_screen *screen)
{
    return screen->cursor.tool == TOOL_BLOCK || screen->cursor.tool == TOOL_TILE;
}

static void turn(struct game_screen *screen)
{
    int32_t before = screen->cursor.turn;
    if (!holds_piece(screen)) {
        screen_reply(screen, COLOUR_DEFAULT, "Only a Block or a tile turns.");
        return;
    }
    cursor_turn(&screen->cursor, screen_board(screen));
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
    } else {
        screen->overlay = OVERLAY_NONE;
        screen->shows_mind = false;
    }
}

/* Goes round the towers; or, with a piece in hand, round the draft's other pieces. */
static void visit(struct game_screen *screen, int32_t step)
{
    const struct board *board = screen_board(screen);
    if (holds_piece(screen)) {
        int32_t count = board->state.drafts.offer.count;
        move_pick(screen, (picked_choice(board) + step + count) % count);
        return;
    }
    int32_t count = board->towers.count;
    int32_t next = step > 0 ? 0 : count - 1;
    for (int32_t i = 0; i < count; i++) {
        if (point_equal(board->buildings[board->towers.items[i].slot].at, screen->cursor.at)) {
            next = (i + step + count) % count;
        }
    }
    if (count > 0) {
        cursor_move_to(&screen->cursor, board, board->buildings[board->towers.items[next].slot].at);
    }
}

static void visit_next(struct game_screen *screen)
{
    visit(screen, 1);
}

static void visit_previous(struct game_screen *screen)
{
    visit(screen, -1);
}

static void toggle_pause(struct game_screen *screen)
{
    screen->pace.paused = !screen->pace.paused;
}

/* The pause must reach the owner before the request that relies on it. */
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

static void next_overlay(struct game_screen *screen)
{
    screen->overlay = (enum overlay)((screen->overlay + 1) % OVERLAY_COUNT);
}

static void toggle_mind(struct game_screen *screen)
{
    screen->shows_mind = !screen->shows_mind;
}

static void quit(struct game_screen *screen)
{
    if (screen->kind == GAME_WATCHED || game_is_over(screen->frame->board)) {
        screen_request(screen, (struct game_request){.kind = GAME_REQUEST_LEAVE});
    } else {
        screen_open(screen, PAGE_QUIT);
    }
}

static void open_report(struct game_screen *screen)
{
    screen_open(screen, game_is_over(screen->frame->board) ? PAGE_ENDING : PAGE_REPORT);
}

/* An action either runs a function or opens a page. */
static const struct {
    void (*run)(struct game_screen *screen);
    enum game_page page;
} actions[GAME_ACTION_COUNT] = {
    [GAME_WALL] = {.run = take_wall},         [GAME_CAMP] = {.run = take_camp},
    [GAME_BUILD_LIST] = {.page = PAGE_BUILD}, [GAME_PLACE] = {.run = move_place},
    [GAME_LINE] = {.run = move_line},         [GAME_TURN] = {.run = turn},
    [GAME_UPGRADE] = {.run = move_upgrade},   [GAME_SELL] = {.run = move_sell},
    [GAME_PRIORITY] = {.run = move_priority}, [GAME_UNDO] = {.run = move_undo},
    [GAME_DRAFT] = {.run = move_draft},       [GAME_NODE] = {.page = PAGE_NODE},
    [GAME_SEND] = {.page = PAGE_SPAWN},       [GAME_WAVE] = {.run = move_wave},
    [GAME_HINT] = {.run = ask_hint},          [GAME_DROP] = {.run = drop},
    [GAME_NEXT] = {.run = visit_next},        [GAME_PREVIOUS] = {.run = visit_previous},
    [GAME_PAUSE] = {.run = toggle_pause},     [GAME_STEP] = {.run = step},
    [GAME_FASTER] = {.run = speed_up},        [GAME_SLOWER] = {.run = slow_down},
    [GAME_OVERLAY] = {.run = next_overlay},   [GAME_BEHAVIOUR_TREE] = {.run = toggle_mind},
    [GAME_SCOUT] = {.page = PAGE_SCOUT},      [GAME_REPORT] = {.run = open_report},
    [GAME_LOG] = {.page = PAGE_LOG},          [GAME_LAB] = {.run = open_lab},
    [GAME_HELP] = {.page = PAGE_HELP},        [GAME_QUIT] = {.run = quit},
};

static bool act(struct game_screen *screen, int32_t action)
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
        int32_t place = action - GAME_TOWER_1;
        take_building(screen, place < screen->tower_key_count ? screen->tower_keys[place] : NONE);
    } else if (actions[action].run != NULL) {
        actions[action].run(screen);
    } else if (actions[action].page != PAGE_NONE) {
        screen_open(screen, actions[action].page);
    } else {
        return false;
    }
    return true;
}

/* A click moves the cursor, and a second there places: the ghost is always seen first. */
static bool point(struct game_screen *screen, struct key key)
{
    struct point cell;
    if (!viewport_cell_at(&screen->viewport, key.at, &cell)) {
        return key.code == INPUT_CLICK && act(screen, screen_button_at(screen, key.at));
    }
    struct cursor *cursor = &screen->cursor;
    struct point before = cursor->at;
    if (key.code == INPUT_DRAG && !cursor->anchored && cursor->tool == TOOL_BUILDING &&
        cursor->index == screen_kind_for_role(screen, ROLE_WALL)) {
        move_line(screen);
    }
    cursor_move_to(cursor, screen_board(screen), cell);
    if (key.code == INPUT_CLICK && point_equal(before, cursor->at)) {
        act(screen, GAME_PLACE);
    }
    return true;
}

bool controls_press(struct game_screen *screen, struct key key)
{
    if (key.code == INPUT_CLICK || key.code == INPUT_DRAG) {
        return point(screen, key);
    }
    return act(screen, keymap_action(&game_keymap, screen->settings, key.code));
}
