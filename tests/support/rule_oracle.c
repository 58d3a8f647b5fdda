#include "support/rule_oracle.h"

#include <stdlib.h>

#include "base/memory.h"
#include "core/combat/enemy.h"
#include "core/combat/targeting.h"

void oracle_distances(const bool open[], int width, int height, struct point goal, int steps[])
{
    struct point *queue;
    MEMORY_NEW(queue, width * height);
    for (int i = 0; i < width * height; i++) {
        steps[i] = -1;
    }
    int tail = 0;
    queue[tail++] = goal;
    steps[goal.y * width + goal.x] = 0;
    for (int head = 0; head < tail; head++) {
        struct point at = queue[head];
        for (int direction = 0; direction < DIRECTION_COUNT; direction++) {
            struct point next = point_step(at, direction);
            int index = next.y * width + next.x;
            if (point_inside(next, width, height) && open[index] && steps[index] < 0) {
                steps[index] = steps[at.y * width + at.x] + 1;
                queue[tail++] = next;
            }
        }
    }
    free(queue);
}

/* An enemy is a cell wide, so it overlaps each cell whose centre is less than a cell away. */
static bool overlaps(const struct board *board, int slot, struct point at)
{
    struct point units = enemy_position_units(board, slot);
    return enemy_layer(&board->enemies.records[slot]) == LAYER_GROUND &&
           abs(units.x - at.x * CELL_UNITS - HALF_CELL_UNITS) < CELL_UNITS &&
           abs(units.y - at.y * CELL_UNITS - HALF_CELL_UNITS) < CELL_UNITS;
}

bool oracle_is_held(const struct board *board, struct point at)
{
    POOL_FOR_EACH (slot, &board->enemies.pool) {
        if (overlaps(board, slot, at)) {
            return true;
        }
    }
    return false;
}

bool oracle_blocks_path(const struct board *board, const struct point cells[], int count)
{
    int width = board->grid.width;
    int size = width * board->grid.height;
    bool *open;
    int *steps;
    MEMORY_NEW(open, size);
    MEMORY_NEW(steps, size);
    for (int i = 0; i < size; i++) {
        open[i] = board->grid.open[grid_index(&board->grid, (struct point){i % width, i / width})];
    }
    for (int i = 0; i < count; i++) {
        open[cells[i].y * width + cells[i].x] = false;
    }
    oracle_distances(open, width, board->grid.height, grid_point(&board->grid, board->base), steps);
    bool blocks = false;
    for (int i = 0; i < size && !blocks; i++) {
        struct point at = {i % width, i / width};
        blocks = steps[i] < 0 &&
                 (board_cell(board, at)->terrain == TERRAIN_SPAWN || oracle_is_held(board, at));
    }
    free(open);
    free(steps);
    return blocks;
}

static int64_t merit(const struct board *board, const struct building *tower, int slot)
{
    const struct enemy *enemy = &board->enemies.records[slot];
    int64_t health = (int64_t)enemy->hp + enemy->shield;
    switch (tower->tower.priority) {
    case PRIORITY_FIRST:
        return -enemy_remaining_units(board, slot);
    case PRIORITY_LAST:
        return enemy_remaining_units(board, slot);
    case PRIORITY_STRONG:
        return health;
    case PRIORITY_WEAK:
        return -health;
    case PRIORITY_CLOSE:
        return -point_distance_squared(tower->at, board_enemy_at(board, slot));
    default:
        return board->occupants[board->enemies.positions[slot].cell].count[enemy_layer(enemy)];
    }
}

/*
 * Which cells are within a range, by grid index; free it. With that, a scan of all the enemies
 * costs one look-up for each, and no arithmetic.
 */
static bool *mark_range(const struct board *board, struct point centre, int32_t range_tenths)
{
    bool *is_in_range;
    MEMORY_NEW(is_in_range, board->grid.cell_count);
    int32_t reach = range_tenths / TENTHS_PER_CELL;
    for (struct point at = {0, centre.y - reach}; at.y <= centre.y + reach; at.y++) {
        for (at.x = centre.x - reach; at.x <= centre.x + reach; at.x++) {
            if (board_contains(board, at) && within_tenths(centre, at, range_tenths)) {
                is_in_range[grid_index(&board->grid, at)] = true;
            }
        }
    }
    return is_in_range;
}

/* The first live slot from `slot` on whose cell is marked, or the span. */
static int32_t next_in_range(const struct enemies *enemies, const bool is_in_range[], int32_t slot)
{
    while (slot < enemies->pool.span &&
           !(is_in_range[enemies->positions[slot].cell] && pool_is_live(&enemies->pool, slot))) {
        slot++;
    }
    return slot;
}

static int32_t choose_target(const struct board *board, const struct building *tower)
{
    const struct enemies *enemies = &board->enemies;
    const int32_t *ids = enemies->pool.ids;
    bool *is_in_range = mark_range(board, tower->at, tower->tower.weapon.range_tenths);
    int best = NONE;
    int64_t best_merit = 0;
    for (int32_t slot = 0; (slot = next_in_range(enemies, is_in_range, slot)) < enemies->pool.span;
         slot++) {
        int64_t own = merit(board, tower, slot);
        if ((best == NONE || own > best_merit || (own == best_merit && ids[slot] < ids[best])) &&
            targeting_can_shoot(board, tower, slot)) {
            best = slot;
            best_merit = own;
        }
    }
    free(is_in_range);
    return best;
}

static void gather_near(const struct board *board, struct point centre, int32_t radius_tenths,
                        uint32_t layers, struct handles *found)
{
    const struct enemies *enemies = &board->enemies;
    bool *is_in_range = mark_range(board, centre, radius_tenths);
    for (int32_t slot = 0; (slot = next_in_range(enemies, is_in_range, slot)) < enemies->pool.span;
         slot++) {
        const struct enemy *enemy = &enemies->records[slot];
        if (layers >> enemy_layer(enemy) & 1 &&
            !(enemy->flags & (ENEMY_BURROWED | ENEMY_LEAVING))) {
            handles_add(found, pool_handle(&enemies->pool, slot));
        }
    }
    free(is_in_range);
}

struct board_hooks oracle_hooks(void)
{
    return (struct board_hooks){
        .choose_target = choose_target, .gather_near = gather_near, .ignore_regions = true};
}
