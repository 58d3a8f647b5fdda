#include "core/waves/horde.h"

#include <stdlib.h>

#include "base/memory.h"
#include "core/build/layout.h"
#include "core/build/placement.h"
#include "core/combat/enemy.h"
#include "core/combat/spawn.h"
#include "core/combat/steering.h"

enum {
    MAX_WALL_LINES = 10,
    LEAST_LINE_GAP_CELLS = 3,
    SITES_PER_TOWER = 4,
    MAX_TOWERS = 400,
};

/* The next kind of a role after `kind`, wrapping at the end; NONE if the content has none. */
static int32_t next_kind(const struct content *content, enum role role, int32_t kind)
{
    int32_t count = content->counts[SECTION_BUILDINGS];
    for (int32_t i = 1; i <= count; i++) {
        if (content->buildings[(kind + i) % count].role == role) {
            return (kind + i) % count;
        }
    }
    return NONE;
}

/* Walls off a column but for one gap, as near the top or the bottom as leaves a route. */
static void build_wall_line(struct board *board, int32_t wall, int32_t x, bool gap_at_top)
{
    struct point line[MAX_BOARD_SIDE];
    int32_t count = 0;
    for (int32_t i = 0; i < board->grid.height; i++) {
        struct point at = {x, gap_at_top ? i : board->grid.height - 1 - i};
        if (placement_check_site(board, at, ROLE_WALL) == REFUSAL_NONE) {
            line[count++] = at;
        }
    }
    /* The gap is kept at the front, and the walls are the rest. */
    for (int32_t gap = 0; gap < count; gap++) {
        struct point tried = line[gap];
        line[gap] = line[0];
        line[0] = tried;
        if (!placement_blocks_path(board, line + 1, count - 1)) {
            for (int32_t i = 1; i < count; i++) {
                layout_add_building(board, wall, line[i], 0);
            }
            layout_commit(board);
            return;
        }
    }
}

static bool is_tower_site(const struct board *board, struct point at)
{
    int32_t cell = grid_index(&board->grid, at);
    bool by_route = false;
    for (int32_t direction = 0; direction < DIRECTION_COUNT; direction++) {
        by_route |= board->on_route[grid_step(&board->grid, cell, direction)] != 0;
    }
    return by_route && !board->grid.open[cell] &&
           placement_check_site(board, at, ROLE_TOWER) == REFUSAL_NONE;
}

/* Towers go only where enemies cannot walk anyway, so none can block a route. */
static void build_towers(struct board *board)
{
    int32_t kind = NONE;
    int32_t sites = 0;
    for (struct point at = {0, 0}; at.x < board->grid.width; at.x++) {
        for (at.y = 0; at.y < board->grid.height && sites < MAX_TOWERS * SITES_PER_TOWER; at.y++) {
            if (!is_tower_site(board, at) || sites++ % SITES_PER_TOWER != 0) {
                continue;
            }
            kind = next_kind(board->content, ROLE_TOWER, kind);
            if (kind != NONE) {
                layout_add_building(board, kind, at, 0)->tier =
                    int_min(1, board->content->buildings[kind].level_count - 1);
            }
        }
    }
    layout_commit(board);
}

static int32_t add_one(struct board *board)
{
    const struct horde_rules *rules = &board->content->rules.horde;
    struct spawn_group group = {.trait = NONE, .sender = NONE};
    group.kind = rules->enemies[random_below(&board->state.horde_random, rules->enemy_count)];
    group.route = random_below(&board->state.horde_random, board->route_count);
    group.at = board->routes[group.route].spawn;
    group.hp =
        int_clamp(int_percent(board->content->enemies[group.kind].hp, rules->hp_pct), 1, MAX_HP);
    int32_t slot = spawn_one(board, &group);
    board->enemies.progress[slot] =
        (int16_t)(HALF_CELL_UNITS + random_below(&board->state.horde_random, HALF_CELL_UNITS));
    return slot;
}

static void spread_out(struct board *board)
{
    int32_t *cells;
    int32_t count = 0;
    MEMORY_NEW(cells, board->grid.cell_count);
    for (int32_t cell = 0; cell < board->grid.cell_count; cell++) {
        if (board->on_route[cell] && cell != board->base) {
            cells[count++] = cell;
        }
    }
    struct point base = grid_point(&board->grid, board->base);
    for (int32_t i = 0; i < board->ruleset.horde && count > 0; i++) {
        int32_t slot = add_one(board);
        const struct enemy_position *position = &board->enemies.positions[slot];
        int32_t cell = cells[i * (int64_t)count / board->ruleset.horde];
        if (position->layer == LAYER_AIR) {
            struct point origin = board_enemy_origin(board, slot);
            cell = grid_index(&board->grid,
                              flight_cell(origin, base, 1 + i % flight_steps(origin, base)));
        }
        steering_enter(board, slot, cell, position->came);
    }
    free(cells);
}

void horde_start(struct board *board)
{
    int32_t wall = next_kind(board->content, ROLE_WALL, NONE);
    int32_t gap_cells = int_max(LEAST_LINE_GAP_CELLS, board->grid.width / MAX_WALL_LINES);
    for (int32_t x = gap_cells;
         wall != NONE && board->ruleset.ground != GROUND_ROAD && x < board->grid.width - 1;
         x += gap_cells) {
        build_wall_line(board, wall, x, x / gap_cells % 2 == 1);
    }
    build_towers(board);
    spread_out(board);
}

void horde_top_up(struct board *board)
{
    while (board->enemies.pool.active < board->ruleset.horde &&
           !pool_is_full(&board->enemies.pool)) {
        spawn_emit_event(board, add_one(board));
    }
}
