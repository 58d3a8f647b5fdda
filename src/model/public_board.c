#include "model/public_board.h"

#include <stdlib.h>
#include <string.h>

#include "base/integer.h"
#include "base/memory.h"
#include "core/combat/enemy.h"
#include "core/state/occupancy.h"

void public_board_reset(struct public_board *seen, int32_t width, int32_t height)
{
    free(seen->cells);
    MEMORY_NEW(seen->cells, width * height);
    seen->width = width;
    seen->height = height;
    seen->enemy_count = 0;
}

void public_board_free(struct public_board *seen)
{
    free(seen->cells);
    free(seen->enemies);
    *seen = (struct public_board){0};
}

void public_board_copy(struct public_board *to, const struct public_board *from)
{
    public_board_free(to);
    if (from->cells != NULL) {
        *to = *from;
        size_t cell_count = (size_t)from->width * (size_t)from->height;
        to->cells = memory_duplicate(from->cells, cell_count, sizeof *from->cells);
        to->enemies =
            memory_duplicate(from->enemies, (size_t)from->enemy_count, sizeof *from->enemies);
        to->enemy_capacity = from->enemy_count;
    }
}

/* Grows one axis of a view to whole regions and one more at each end, within `side` cells. */
static void widen(int32_t *first, int32_t *length, int32_t side)
{
    int32_t first_region = int_min(*first, side - 1) / REGION_CELLS;
    int32_t last_region = (*first + *length - 1) / REGION_CELLS;
    *first = int_max(0, first_region - 1) * REGION_CELLS;
    *length = int_min(side, (last_region + 2) * REGION_CELLS) - *first;
}

static struct public_cell observe_cell(const struct board *board, struct point at)
{
    int32_t index = grid_index(&board->grid, at);
    const struct building *building = board_building_at(board, at);
    struct public_cell cell = {
        .terrain = (uint8_t)board->cells[index].terrain,
        .is_on_route = board->on_route[index] != 0,
        .has_rubble = board->cells[index].rubble_until_id != 0,
    };
    if (board->field.steps[index] > 0) {
        cell.direction = (uint8_t)field_direction(&board->field, &board->grid, index);
    }
    if (building != NULL) {
        cell.level = (uint8_t)board_level_of(board, building);
        cell.building_kind = (uint8_t)building->kind;
    }
    return cell;
}

static void add_enemy(struct public_board *seen, const struct board *board, int32_t slot,
                      int32_t count)
{
    const struct enemy *enemy = &board->enemies.records[slot];
    int32_t health = (int32_t)((int64_t)enemy->hp * PUBLIC_HEALTH_STEPS / enemy->max_hp);
    MEMORY_RESERVE(seen->enemies, seen->enemy_capacity, seen->enemy_count + 1);
    seen->enemies[seen->enemy_count++] = (struct public_enemy){
        .at = board_enemy_at(board, slot),
        .origin = board_enemy_origin(board, slot),
        .progress = int_clamp(board->enemies.progress[slot], 0, CELL_UNITS - 1),
        .speed = int_clamp(board->enemies.speed[slot], 0, CELL_UNITS),
        .came = board->enemies.positions[slot].came,
        .heading = board->enemies.positions[slot].heading,
        .kind = enemy->kind,
        .health = int_clamp(health, 0, PUBLIC_HEALTH_STEPS - 1),
        .count = count,
        .statuses = enemy->statuses,
        .is_flying = enemy_layer(enemy) == LAYER_AIR,
        .is_hidden = !enemy_is_visible(board, slot),
        .is_elite = enemy->trait != NONE,
        .is_shielded = enemy->shield > 0,
        .id = board->enemies.pool.ids[slot],
    };
}

/* A merged stack is shown as its boss, if it has one, and otherwise as the enemy in front. */
static int32_t rank_in_stack(const struct board *board, int32_t slot)
{
    return board->enemies.progress[slot] + (enemy_kind_of(board, slot)->boss ? 2 * CELL_UNITS : 0);
}

static void observe_stack(struct public_board *seen, const struct board *board, int32_t cell,
                          int32_t layer, bool should_merge)
{
    int32_t leader = NONE;
    int32_t count = 0;
    OCCUPANTS_FOR_EACH (slot, board, cell, layer) {
        if (!should_merge) {
            add_enemy(seen, board, slot, 1);
        } else if (count++ == 0 || rank_in_stack(board, slot) > rank_in_stack(board, leader)) {
            leader = slot;
        }
    }
    if (count > 0) {
        add_enemy(seen, board, leader, count);
    }
}

static int32_t count_in_sight(const struct board *board, struct area sight)
{
    int32_t count = 0;
    for (int32_t y = sight.y; y < sight.y + sight.height; y += REGION_CELLS) {
        for (int32_t x = sight.x; x < sight.x + sight.width; x += REGION_CELLS) {
            const struct region *region = board_region(board, (struct point){x, y});
            count += occupancy_count(board, region);
        }
    }
    return count;
}

void public_board_observe(struct public_board *seen, int32_t seat, const struct board *board,
                          struct area view)
{
    if (seen->width != board->grid.width || seen->height != board->grid.height) {
        public_board_reset(seen, board->grid.width, board->grid.height);
    }
    widen(&view.x, &view.width, seen->width);
    widen(&view.y, &view.height, seen->height);
    seen->seat = seat;
    seen->tick = board->state.tick;
    seen->base = grid_point(&board->grid, board->base);
    seen->sight = view;
    seen->enemy_count = 0;
    bool should_merge = count_in_sight(board, view) > PUBLIC_UNMERGED_ENEMIES;
    for (struct point at = {0, view.y}; at.y < view.y + view.height; at.y++) {
        for (at.x = view.x; at.x < view.x + view.width; at.x++) {
            *public_cell_at(seen, at) = observe_cell(board, at);
            for (int32_t layer = 0; layer < LAYER_COUNT; layer++) {
                observe_stack(seen, board, grid_index(&board->grid, at), layer, should_merge);
            }
        }
    }
}

static struct point next_cell(const struct public_board *seen, const struct public_enemy *enemy)
{
    if (!enemy->is_flying) {
        return point_step(enemy->at, enemy->heading);
    }
    return flight_cell(enemy->origin, seen->base, flight_steps(enemy->at, seen->base) - 1);
}

bool public_enemy_walk(const struct public_board *seen, struct public_enemy *enemy, int32_t ticks)
{
    enemy->progress += enemy->speed * ticks;
    while (!point_equal(enemy->at, seen->base)) {
        if (enemy->progress < CELL_UNITS) {
            return true;
        }
        struct point next = next_cell(seen, enemy);
        if (!point_inside(next, seen->width, seen->height)) {
            return false;
        }
        enemy->at = next;
        enemy->progress -= CELL_UNITS;
        enemy->came = enemy->heading;
        enemy->heading = public_cell_at(seen, next)->direction;
    }
    return enemy->progress < HALF_CELL_UNITS;
}

struct point public_enemy_position_units(const struct public_board *seen,
                                         const struct public_enemy *enemy)
{
    int32_t past_middle = enemy->progress - HALF_CELL_UNITS;
    if (enemy->is_flying) {
        int64_t whole = (int64_t)int_max(1, flight_steps(enemy->origin, seen->base)) * CELL_UNITS;
        int64_t left = (int64_t)flight_steps(enemy->at, seen->base) * CELL_UNITS - past_middle;
        int64_t x_units = (int64_t)(enemy->origin.x - seen->base.x) * CELL_UNITS * left / whole;
        int64_t y_units = (int64_t)(enemy->origin.y - seen->base.y) * CELL_UNITS * left / whole;
        return (struct point){seen->base.x * CELL_UNITS + HALF_CELL_UNITS + (int32_t)x_units,
                              seen->base.y * CELL_UNITS + HALF_CELL_UNITS + (int32_t)y_units};
    }
    struct point way =
        point_step((struct point){0, 0}, past_middle < 0 ? enemy->came : enemy->heading);
    return (struct point){enemy->at.x * CELL_UNITS + HALF_CELL_UNITS + way.x * past_middle,
                          enemy->at.y * CELL_UNITS + HALF_CELL_UNITS + way.y * past_middle};
}
