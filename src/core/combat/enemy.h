/* Questions about one live enemy, named by its slot. */
#ifndef REDOUBT_CORE_COMBAT_ENEMY_H
#define REDOUBT_CORE_COMBAT_ENEMY_H

#include "core/state/board.h"

static inline const struct enemy_kind *enemy_kind_of(const struct board *board, int32_t slot)
{
    return &board->content->enemies[board->enemies.records[slot].kind];
}

/* NULL unless it is an elite. */
static inline const struct trait *enemy_trait_of(const struct board *board, int32_t slot)
{
    int32_t trait = (int32_t)board->enemies.records[slot].trait;
    return trait != NONE ? &board->content->traits[trait] : NULL;
}

static inline bool enemy_is_armoured(const struct board *board, int32_t slot)
{
    const struct trait *trait = enemy_trait_of(board, slot);
    return enemy_kind_of(board, slot)->armoured || (trait != NULL && trait->armoured);
}

bool enemy_is_heavy(const struct board *board, int32_t slot);
bool enemy_is_immune(const struct board *board, int32_t slot, int32_t status);

/* Whether towers may aim at it: above ground, and not cloaked or else revealed. */
bool enemy_is_visible(const struct board *board, int32_t slot);

/* The greatest power among its statuses of one effect, or NONE if it has none of them. */
static inline int32_t enemy_status_power(const struct board *board, int32_t slot,
                                         enum status_effect effect)
{
    const struct enemies *enemies = &board->enemies;
    uint32_t statuses = enemies->records[slot].statuses & enemies->statuses_by_effect[effect];
    int32_t power = NONE;
    for (; statuses != 0; statuses &= statuses - 1) {
        power = int_max(power, enemies->statuses[__builtin_ctz(statuses)].power[slot]);
    }
    return power;
}

/* How far it is from the middle of the base, along its route. */
int32_t enemy_remaining_units(const struct board *board, int32_t slot);

/* The same for a walker whose cell is known, at less cost. */
static inline int32_t walker_remaining_units(const struct board *board, int32_t slot, int32_t cell)
{
    return board->field.steps[cell] * CELL_UNITS + HALF_CELL_UNITS - board->enemies.progress[slot];
}

/* Where it is, in units from the board's top left corner. */
struct point enemy_position_units(const struct board *board, int32_t slot);

/* A flyer from `origin` crosses one cell for each step of the longer axis. */
int32_t flight_steps(struct point origin, struct point base);
struct point flight_cell(struct point origin, struct point base, int32_t steps_left);

/* The length of one such step. A flyer's `speed` is scaled so that it counts as CELL_UNITS. */
int32_t flight_step_units(struct point origin, struct point base);

#endif
