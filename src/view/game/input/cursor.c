#include "view/game/input/cursor.h"

#include "base/integer.h"
#include "base/text.h"
#include "core/build/placement.h"
#include "core/drafts/blocks.h"
#include "core/drafts/tiles.h"

enum {
    TURN_COUNT = 4,
    PLOT_MIDDLE = TILE_SIDE / 2,
    SEAT_GAP_STEPS = 3,    /* between the first cursors of those who start on one route */
    POOR_SITE = 25,        /* a penalty that is worth going five cells to avoid */
    LAST_RESORT = 1 << 20, /* a penalty above any squared distance on a board */
};

static struct point along_route(const struct board *board, int32_t route, int32_t steps)
{
    int32_t index = grid_index(&board->grid, board->routes[route].spawn);
    for (int32_t i = 0; i < int_min(steps, board->routes[route].length_steps); i++) {
        index = grid_step(&board->grid, index, field_direction(&board->field, &board->grid, index));
    }
    return grid_point(&board->grid, index);
}

/* Beside the route, and not beside water, where a blue cursor looks like more of it. */
static bool is_good_site(const struct board *board, struct point at)
{
    bool is_by_route = false;
    for (int32_t direction = 0; direction < DIRECTION_COUNT; direction++) {
        struct point next = point_step(at, direction);
        if (!board_contains(board, next) || board_cell(board, next)->terrain == TERRAIN_WATER) {
            return false;
        }
        is_by_route = is_by_route || board->on_route[grid_index(&board->grid, next)] != 0;
    }
    return is_by_route;
}

struct cursor cursor_near(const struct board *board, struct point middle)
{
    struct cursor cursor = {.at = middle};
    int64_t best = INT64_MAX;
    for (int32_t i = 0; i < board->grid.width * board->grid.height; i++) {
        struct point at = {i % board->grid.width, i / board->grid.width};
        int64_t distance = point_distance_squared(at, middle);
        if (board->on_route[grid_index(&board->grid, at)] != 0) {
            distance += LAST_RESORT;
        } else if (distance < best && !is_good_site(board, at)) {
            distance += POOR_SITE;
        }
        if (distance < best && board_building_at(board, at) == NULL &&
            placement_check(board, at, ROLE_TOWER) == REFUSAL_NONE) {
            best = distance;
            cursor.at = at;
        }
    }
    return cursor;
}

struct cursor cursor_start(const struct board *board, int32_t seat)
{
    int32_t count = board->route_count;
    if (count == 0) {
        return cursor_near(board, grid_point(&board->grid, board->base));
    }
    if (!board->ruleset.is_coop) {
        return cursor_near(board, along_route(board, 0, board->routes[0].length_steps / 2));
    }
    if (board->state.waves.number > 0) {
        return cursor_near(board, board_member(board, seat)->captain.at);
    }
    int32_t steps = SEAT_GAP_STEPS * (1 + seat / count % 2);
    return cursor_near(board, along_route(board, seat % count, steps));
}

static struct point plot_corner(struct point at)
{
    return (struct point){at.x - at.x % TILE_SIDE, at.y - at.y % TILE_SIDE};
}

/* The first rotation from `first` on that fits, preferring one that does not seal; or NONE. */
static int32_t fitting_turn(const struct board *board, int32_t tile, struct point corner,
                            int32_t first)
{
    int32_t sealing = NONE;
    for (int32_t i = 0; i < TURN_COUNT; i++) {
        int32_t turn = (first + i) % TURN_COUNT;
        if (tile_check(board, tile, turn, corner) != REFUSAL_NONE) {
            continue;
        }
        if (!tile_would_seal(board, tile, turn, corner)) {
            return turn;
        }
        sealing = sealing == NONE ? turn : sealing;
    }
    return sealing;
}

bool tile_fits_plot(const struct board *board, int32_t tile, struct point corner)
{
    for (int32_t turn = 0; turn < TURN_COUNT; turn++) {
        if (tile_check(board, tile, turn, corner) == REFUSAL_NONE) {
            return true;
        }
    }
    return false;
}

/* Ranks plots for a move in a direction. Sideways distance counts double; behind is ruled out. */
static int64_t cost_in_direction(struct point from, struct point to, int32_t direction)
{
    struct point ahead = point_step((struct point){0, 0}, direction);
    int32_t along = (to.x - from.x) * ahead.x + (to.y - from.y) * ahead.y;
    int32_t across = int_abs((to.x - from.x) * ahead.y + (to.y - from.y) * ahead.x);
    return along > 0 ? along + 2 * across : INT64_MAX;
}

/* Moves a tile to the nearest plot that it fits: in a direction, or with NONE in any. */
static void snap(struct cursor *cursor, const struct board *board, int32_t direction)
{
    struct cursor from = *cursor;
    int64_t best = INT64_MAX;
    int32_t columns = board->grid.width / TILE_SIDE;
    for (int32_t i = 0; i < columns * (board->grid.height / TILE_SIDE); i++) {
        struct point corner = {i % columns * TILE_SIDE, i / columns * TILE_SIDE};
        struct point middle = {corner.x + PLOT_MIDDLE, corner.y + PLOT_MIDDLE};
        int32_t turn = fitting_turn(board, cursor->index, corner, from.turn);
        if (turn == NONE) {
            continue;
        }
        int64_t cost = direction == NONE ? point_distance_squared(from.at, middle)
                                         : cost_in_direction(from.at, middle, direction);
        if (cost < best) {
            best = cost;
            cursor->at = middle;
            cursor->turn = turn;
        }
    }
}

void cursor_take_tool(struct cursor *cursor, const struct board *board, enum tool tool,
                      int32_t index)
{
    *cursor = (struct cursor){.at = cursor->at, .tool = tool, .index = index};
    if (cursor_holds_piece(cursor)) {
        struct best_places places = cursor_best_places(cursor, board);
        if (places.count > 0) {
            cursor_move_to_place(cursor, board, &places.items[0]);
        }
    }
}

void cursor_move_to(struct cursor *cursor, const struct board *board, struct point at)
{
    cursor->at.x = int_clamp(at.x, 0, board->grid.width - 1);
    cursor->at.y = int_clamp(at.y, 0, board->grid.height - 1);
    if (cursor->tool == TOOL_TILE) {
        snap(cursor, board, NONE);
    }
}

void cursor_move(struct cursor *cursor, const struct board *board, int32_t direction, int32_t cells)
{
    if (cursor->tool == TOOL_TILE) {
        snap(cursor, board, direction);
        return;
    }
    struct point at = cursor->at;
    for (int32_t i = 0; i < cells; i++) {
        at = point_step(at, direction);
    }
    cursor_move_to(cursor, board, at);
}

void cursor_turn(struct cursor *cursor, const struct board *board, int32_t step)
{
    for (int32_t i = 0; i < TURN_COUNT; i++) {
        cursor->turn = (cursor->turn + step + TURN_COUNT) % TURN_COUNT;
        if (cursor->tool != TOOL_TILE || tile_check(board, cursor->index, cursor->turn,
                                                    plot_corner(cursor->at)) == REFUSAL_NONE) {
            return;
        }
    }
}

static struct point piece_size(const struct cursor *cursor, const struct board *board)
{
    if (cursor->tool == TOOL_TILE) {
        return (struct point){TILE_SIDE, TILE_SIDE};
    }
    const struct block *block = &board->content->blocks[cursor->index];
    struct point cells[MAX_BLOCK_CELLS];
    struct point size = {0, 0};
    block_cells(block, cursor->turn, size, cells);
    for (int32_t i = 0; i < block->cell_count; i++) {
        size = (struct point){int_max(size.x, cells[i].x + 1), int_max(size.y, cells[i].y + 1)};
    }
    return size;
}

/* The cursor is at a Block's middle. The Block is clamped so that it stays on the board. */
static struct point piece_corner(const struct cursor *cursor, const struct board *board)
{
    if (cursor->tool == TOOL_TILE) {
        return plot_corner(cursor->at);
    }
    struct point size = piece_size(cursor, board);
    return (struct point){
        int_clamp(cursor->at.x - (size.x - 1) / 2, 0, board->grid.width - size.x),
        int_clamp(cursor->at.y - (size.y - 1) / 2, 0, board->grid.height - size.y),
    };
}

struct box cursor_piece_box(const struct cursor *cursor, const struct board *board)
{
    struct point corner = piece_corner(cursor, board);
    struct point size = piece_size(cursor, board);
    return (struct box){corner.x, corner.y, size.x, size.y};
}

struct best_places cursor_best_places(const struct cursor *cursor, const struct board *board)
{
    return cursor->tool == TOOL_TILE ? best_places_of_tile(board, cursor->index)
                                     : best_places_of_block(board, cursor->index);
}

int32_t cursor_place_rank(const struct cursor *cursor, const struct board *board,
                          const struct best_places *places)
{
    struct point corner = piece_corner(cursor, board);
    for (int32_t i = 0; i < places->count; i++) {
        if (point_equal(places->items[i].at, corner) && places->items[i].turn == cursor->turn) {
            return i;
        }
    }
    return NONE;
}

void cursor_move_to_place(struct cursor *cursor, const struct board *board,
                          const struct piece_place *place)
{
    cursor->turn = place->turn;
    struct point size = piece_size(cursor, board);
    cursor->at = point_add(place->at, (struct point){(size.x - 1) / 2, (size.y - 1) / 2});
}

void cursor_from_command(struct cursor *cursor, const struct board *board,
                         const struct command *command)
{
    *cursor = (struct cursor){.at = command->at};
    if (command->kind == COMMAND_BUILD) {
        cursor->index = content_find(board->content, SECTION_BUILDINGS, command->what);
        cursor->tool = TOOL_BUILDING;
    } else if (command->kind == COMMAND_NODE) {
        cursor->index = text_find(command->what, deposit_names, DEPOSIT_COUNT);
        cursor->tool = TOOL_NODE;
    } else if (command->kind == COMMAND_PLACE) {
        cursor->index = board->state.drafts.picked;
        cursor->tool = board->state.drafts.offer.section == SECTION_TILES ? TOOL_TILE : TOOL_BLOCK;
        cursor_move_to_place(cursor, board,
                             &(struct piece_place){.at = command->at, .turn = command->turn});
    }
}

/* The line goes along its longer side first, and turns a corner to end at the cursor. */
static void plan_line(const struct cursor *cursor, const char *what, struct plan *plan)
{
    struct point at = cursor->anchor;
    struct point end = cursor->at;
    bool across_first = int_abs(end.x - at.x) >= int_abs(end.y - at.y);
    plan->commands[plan->count++] = command_make(COMMAND_BUILD, what, at);
    while (!point_equal(at, end) && plan->count < PREVIEW_MAX_COMMANDS) {
        if (at.y == end.y || (across_first && at.x != end.x)) {
            at.x += int_compare(end.x, at.x);
        } else {
            at.y += int_compare(end.y, at.y);
        }
        plan->commands[plan->count++] = command_make(COMMAND_BUILD, what, at);
    }
}

void cursor_plan(const struct cursor *cursor, const struct board *board, struct plan *plan)
{
    plan->count = 0;
    struct command *command = &plan->commands[0];
    if (cursor->tool == TOOL_NONE) {
        return;
    }
    if (cursor->anchored) {
        plan_line(cursor, board->content->buildings[cursor->index].label.id, plan);
        return;
    }
    if (cursor->tool == TOOL_BUILDING) {
        *command = command_make(COMMAND_BUILD, board->content->buildings[cursor->index].label.id,
                                cursor->at);
    } else if (cursor->tool == TOOL_NODE) {
        *command = command_make(COMMAND_NODE, deposit_names[cursor->index], cursor->at);
    } else {
        *command = command_make(COMMAND_PLACE, NULL, piece_corner(cursor, board));
        command->turn = cursor->turn;
    }
    plan->count = 1;
}
