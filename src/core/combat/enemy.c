#include "core/combat/enemy.h"

bool enemy_is_heavy(const struct board *board, int32_t slot)
{
    const struct trait *trait = enemy_trait_of(board, slot);
    return enemy_kind_of(board, slot)->heavy || (trait != NULL && trait->heavy);
}

bool enemy_is_immune(const struct board *board, int32_t slot, int32_t status)
{
    const struct trait *trait = enemy_trait_of(board, slot);
    uint32_t immune = enemy_kind_of(board, slot)->immune | (trait != NULL ? trait->immune : 0);
    return (immune >> status & 1) != 0;
}

bool enemy_is_visible(const struct board *board, int32_t slot)
{
    const struct enemy *enemy = &board->enemies.records[slot];
    if (enemy->flags & (ENEMY_BURROWED | ENEMY_LEAVING)) {
        return false;
    }
    if (!(enemy->flags & ENEMY_CLOAKED) || enemy->flags & ENEMY_REVEALED) {
        return true;
    }
    for (int32_t status = 0; enemy->statuses >> status != 0; status++) {
        if (enemy_has_status(enemy, status) && board->content->statuses[status].reveals) {
            return true;
        }
    }
    return false;
}

int32_t enemy_remaining_units(const struct board *board, int32_t slot)
{
    const struct enemy_position *position = &board->enemies.positions[slot];
    if (position->layer == LAYER_GROUND) {
        return walker_remaining_units(board, slot, position->cell);
    }
    int32_t to_centre = HALF_CELL_UNITS - board->enemies.progress[slot];
    struct point base = grid_point(&board->grid, board->base);
    int64_t units = flight_steps(board_enemy_at(board, slot), base) * CELL_UNITS + to_centre;
    struct point origin = board_enemy_origin(board, slot);
    return (int32_t)(units * flight_step_units(origin, base) / CELL_UNITS);
}

struct point enemy_position_units(const struct board *board, int32_t slot)
{
    const struct enemy_position *position = &board->enemies.positions[slot];
    struct point at = board_enemy_at(board, slot);
    int32_t past_centre = board->enemies.progress[slot] - HALF_CELL_UNITS;
    if (position->layer == LAYER_GROUND) {
        struct point way =
            point_step((struct point){0, 0}, past_centre < 0 ? position->came : position->heading);
        return point_add(cell_centre_units(at),
                         (struct point){way.x * past_centre, way.y * past_centre});
    }
    struct point base = grid_point(&board->grid, board->base);
    struct point origin = board_enemy_origin(board, slot);
    int32_t left_units = flight_steps(at, base) * CELL_UNITS - past_centre;
    int32_t steps = flight_steps(origin, base);
    return point_add(cell_centre_units(base),
                     (struct point){(origin.x - base.x) * left_units / steps,
                                    (origin.y - base.y) * left_units / steps});
}

int32_t flight_steps(struct point origin, struct point base)
{
    return point_chebyshev_steps(origin, base);
}

struct point flight_cell(struct point origin, struct point base, int32_t steps_left)
{
    return point_along(base, origin, steps_left, flight_steps(origin, base));
}

/* A square root by Heron's method, whose first round starts from the shortest step. */
int32_t flight_step_units(struct point origin, struct point base)
{
    int64_t steps = flight_steps(origin, base);
    int32_t squared =
        (int32_t)(point_distance_squared(origin, base) * CELL_UNITS * CELL_UNITS / (steps * steps));
    int32_t root = (CELL_UNITS + squared / CELL_UNITS) / 2;
    while (root * root > squared) {
        root = (root + squared / root) / 2;
    }
    return root;
}
