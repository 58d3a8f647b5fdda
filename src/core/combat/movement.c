#include "core/combat/movement.h"

#include "core/combat/damage.h"
#include "core/combat/enemy.h"
#include "core/combat/gait.h"
#include "core/combat/status.h"
#include "core/state/scratch.h"

/* Written with no branch and no aliasing, for the vectoriser. Free slots have no speed. */
static void advance(int32_t *restrict progress, const int32_t *restrict speed,
                    uint8_t *restrict crossed, int32_t count)
{
    for (int32_t i = 0; i < count; i++) {
        int32_t units = progress[i] + speed[i];
        crossed[i] = units >= CELL_UNITS;
        progress[i] = units >= CELL_UNITS ? units - CELL_UNITS : units;
    }
}

static int32_t next_cell(const struct board *board, int32_t slot)
{
    const struct enemy *enemy = &board->enemies.records[slot];
    if (enemy_layer(enemy) == LAYER_GROUND) {
        return grid_step(&board->grid, enemy->cell, enemy->heading);
    }
    struct point base = grid_point(&board->grid, board->base);
    int32_t steps_left = flight_steps(board_enemy_at(board, slot), base) - 1;
    return grid_index(&board->grid, flight_cell(spot_point(enemy->origin), base, steps_left));
}

static bool is_beside_wall(const struct board *board, int32_t cell)
{
    for (int32_t direction = 0; direction < DIRECTION_COUNT; direction++) {
        int32_t slot = board->cells[grid_step(&board->grid, cell, direction)].building;
        if (slot != NONE && board_kind_of(board, &board->buildings[slot])->role == ROLE_WALL) {
            return true;
        }
    }
    return false;
}

static bool has_thorns(const struct board *board, int32_t cell)
{
    return board->effect_totals[EFFECT_THORNS] > 0 && is_beside_wall(board, cell);
}

static void cross(struct board *board, int32_t slot)
{
    const struct enemy *enemy = &board->enemies.records[slot];
    int32_t cell = next_cell(board, slot);
    if (cell == board->base) {
        gait_leave(board, slot);
        return;
    }
    gait_enter(board, slot, cell, enemy->heading);
    /* The only building that can be walked into is a trap. */
    if (!(enemy->flags & (ENEMY_FLYING | ENEMY_BURROWED)) &&
        (board->cells[cell].building != NONE || has_thorns(board, cell))) {
        handles_add(&board->scratch->trapped, pool_handle(&board->enemies.pool, slot));
    }
}

static void spring(struct board *board, int32_t slot)
{
    int32_t cell = board->enemies.records[slot].cell;
    struct point at = board_enemy_at(board, slot);
    int32_t trap = board->cells[cell].building;
    if (trap != NONE) {
        const struct weapon *weapon = &board_tier_of(board, &board->buildings[trap])->weapon;
        if (weapon->damage > 0) {
            struct blow blow = {weapon->damage, weapon->damage_kind, trap, weapon->execute_pct};
            damage_hit(board, slot, &blow, at);
        }
        for (int32_t i = 0; i < weapon->inflict_count; i++) {
            status_inflict(board, slot, weapon->inflicts[i], at);
        }
    }
    if (has_thorns(board, cell) && !(board->enemies.records[slot].flags & ENEMY_LEAVING)) {
        struct blow blow = {board->effect_totals[EFFECT_THORNS], NONE, NONE, 0};
        damage_hit(board, slot, &blow, at);
    }
}

void movement_step(struct board *board)
{
    struct enemies *enemies = &board->enemies;
    struct handles *trapped = &board->scratch->trapped;
    if (enemies->pool.active == 0) {
        return;
    }
    trapped->count = 0;
    advance(enemies->progress, enemies->speed, enemies->due, enemies->pool.span);
    for (int32_t slot = enemies_next_due(enemies, 0); slot != NONE;
         slot = enemies_next_due(enemies, slot + 1)) {
        cross(board, slot);
    }
    handles_sort(trapped->items, trapped->count);
    for (int32_t i = 0; i < trapped->count; i++) {
        spring(board, trapped->items[i].slot);
    }
}
