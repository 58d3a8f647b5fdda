#include "core/behaviour/condition.h"

#include "core/combat/enemy.h"
#include "core/state/occupancy.h"

static int32_t count_towers(const struct board *board, struct point centre, int32_t radius_tenths)
{
    int32_t count = 0;
    for (int32_t i = 0; i < board->towers.count; i++) {
        count +=
            within_tenths(centre, board->buildings[board->towers.items[i].slot].at, radius_tenths);
    }
    return count;
}

static int32_t count_allies(const struct board *board, struct point centre, int32_t radius_tenths)
{
    struct bounds bounds = occupancy_bounds(board, centre, radius_tenths);
    int32_t count = -1; /* the one who asks is no ally */
    for (struct point at = bounds.first; at.y <= bounds.last.y; at.y++) {
        for (at.x = bounds.first.x; at.x <= bounds.last.x; at.x++) {
            const struct occupants *here = &board->occupants[grid_index(&board->grid, at)];
            if (within_tenths(centre, at, radius_tenths)) {
                count += here->count[LAYER_GROUND] + here->count[LAYER_AIR];
            }
        }
    }
    return count;
}

static bool runs_straight(const struct board *board, const struct enemy_position *position,
                          int32_t steps)
{
    if (position->layer == LAYER_AIR) {
        return true;
    }
    int32_t cell = grid_step(&board->grid, position->cell, position->heading);
    for (int32_t step = 1; step < steps; step++) {
        if (cell == board->base || board->occupants[cell].heading != position->heading) {
            return false;
        }
        cell = grid_step(&board->grid, cell, position->heading);
    }
    return true;
}

bool condition_holds(struct board *board, int32_t slot, const struct brain *brain,
                     const struct node *node)
{
    const struct enemy *enemy = &board->enemies.records[slot];
    switch (node->kind) {
    case NODE_HEALTH_ABOVE:
        return (int64_t)enemy->hp * 100 > (int64_t)enemy->max_hp * node->value;
    case NODE_HEALTH_BELOW:
        return (int64_t)enemy->hp * 100 < (int64_t)enemy->max_hp * node->value;
    case NODE_HAS_STATUS:
        return node->value == NONE ? enemy->statuses != 0 : enemy_has_status(enemy, node->value);
    case NODE_TOWERS_NEAR:
        return count_towers(board, board_enemy_at(board, slot), node->radius_tenths) >= node->value;
    case NODE_ALLIES_NEAR:
        return count_allies(board, board_enemy_at(board, slot), node->radius_tenths) >= node->value;
    case NODE_BASE_WITHIN:
        return enemy_remaining_units(board, slot) <= (int64_t)node->value * CELL_UNITS;
    case NODE_ALIVE_FOR:
        return board->state.tick - brain->born_tick >= node->value;
    case NODE_STAGE:
        return brain->stage == node->value;
    case NODE_CHANCE:
        return random_chance(&board->state.behaviour_random, node->value);
    case NODE_STRAIGHT:
        return runs_straight(board, &board->enemies.positions[slot], node->value);
    case NODE_DYING:
        return enemy->hp == 0;
    default:
        return false;
    }
}
