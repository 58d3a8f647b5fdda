/*
 * The cursor follows the pointer, so the ghost previews what a click will build. With a wall in
 * hand the button going down starts a line, and its release builds that. A click on a building
 * selects it: the cursor then stays there, so that the pointer can travel to a button.
 */
#include "view/game/input/mouse.h"

#include "view/game/input/controls.h"
#include "view/game/party/actions.h"

static bool holds_wall(const struct game_screen *screen)
{
    return screen->cursor.tool == TOOL_BUILDING &&
           screen->cursor.index == screen_kind_for_role(screen, ROLE_WALL);
}

static bool is_selected(const struct game_screen *screen, struct point cell)
{
    return screen->mouse.state == MOUSE_SELECTED && point_equal(screen->mouse.cell, cell);
}

static void set_state(struct game_screen *screen, enum mouse_state state)
{
    screen->mouse.state = state;
    screen->mouse.cell = screen->cursor.at;
}

static void move_cursor(struct game_screen *screen, struct point cell, enum mouse_state state)
{
    cursor_move_to(&screen->cursor, screen_board(screen), cell);
    set_state(screen, state);
}

static void select_at_cursor(struct game_screen *screen)
{
    cursor_take_tool(&screen->cursor, screen_board(screen), TOOL_NONE, 0);
    set_state(screen, MOUSE_SELECTED);
}

static void click_cell(struct game_screen *screen, struct point cell)
{
    struct cursor *cursor = &screen->cursor;
    bool is_second = is_selected(screen, cell) && cursor->tool == TOOL_NONE;
    move_cursor(screen, cell, MOUSE_POINTING);
    if (holds_wall(screen)) {
        if (!cursor->anchored) {
            controls_act(screen, GAME_LINE);
        }
        set_state(screen, MOUSE_DRAGGING);
    } else if (!screen_shows_ghost(screen)) {
        select_at_cursor(screen);
        if (is_second) {
            controls_act(screen, GAME_PLACE);
        }
    } else if (cursor->tool != TOOL_TILE ||
               box_contains(cursor_piece_box(cursor, screen_board(screen)), cell)) {
        /* A tile snaps to a plot that may be far away, and laying it cannot be undone. */
        controls_act(screen, GAME_PLACE);
    }
}

static bool click(struct game_screen *screen, struct point place)
{
    struct point cell;
    screen_clear_reply(screen);
    if (viewport_cell_at(&screen->viewport, place, &cell)) {
        click_cell(screen, cell);
        return true;
    }
    struct focus focus = screen_board_focus(screen);
    return controls_act(screen, focus_button_at(&focus, place));
}

/* A line that has been cancelled meanwhile has lost its anchor. */
static bool release(struct game_screen *screen)
{
    struct cursor *cursor = &screen->cursor;
    if (screen->mouse.state != MOUSE_DRAGGING) {
        return false;
    }
    set_state(screen, MOUSE_POINTING);
    if (!cursor->anchored) {
        return false;
    }
    cursor->anchored = !point_equal(cursor->anchor, cursor->at);
    if (screen_shows_ghost(screen)) {
        controls_act(screen, GAME_PLACE);
    } else {
        select_at_cursor(screen);
    }
    return true;
}

static bool keeps_selection(const struct game_screen *screen)
{
    return is_selected(screen, screen->cursor.at) && screen->cursor.tool == TOOL_NONE &&
           board_building_at(screen_board(screen), screen->cursor.at) != NULL;
}

/* Only a move to another cell counts, so that a nudge does not take the cursor from the keys. */
static bool move(struct game_screen *screen, struct key key)
{
    if (key.code == INPUT_HOVER && screen->mouse.state == MOUSE_DRAGGING) {
        screen->cursor.anchored = false; /* the release was never reported */
        set_state(screen, MOUSE_POINTING);
    }
    struct point from;
    struct point to;
    bool was_on_board = viewport_cell_at(&screen->viewport, screen->mouse.place, &from);
    if (!viewport_cell_at(&screen->viewport, key.at, &to) ||
        (was_on_board && point_equal(from, to)) || keeps_selection(screen)) {
        return false;
    }
    screen_clear_reply(screen);
    move_cursor(screen, to,
                screen->mouse.state == MOUSE_DRAGGING ? MOUSE_DRAGGING : MOUSE_POINTING);
    return true;
}

bool mouse_walks(const struct game_screen *screen, struct key key)
{
    struct point cell;
    return key.code == INPUT_RIGHT_CLICK && screen_allows(screen, GAME_WALK) &&
           screen->cursor.tool == TOOL_NONE && viewport_cell_at(&screen->viewport, key.at, &cell);
}

static bool walk(struct game_screen *screen, struct point place)
{
    struct point cell;
    screen_clear_reply(screen);
    viewport_cell_at(&screen->viewport, place, &cell);
    move_cursor(screen, cell, MOUSE_POINTING);
    party_walk_to_cursor(screen);
    return true;
}

bool mouse_press(struct game_screen *screen, struct key key)
{
    bool is_used = key.code == INPUT_CLICK         ? click(screen, key.at)
                   : key.code == INPUT_RIGHT_CLICK ? walk(screen, key.at)
                   : key.code == INPUT_RELEASE     ? release(screen)
                                                   : move(screen, key);
    screen->mouse.place = key.at;
    return is_used;
}
