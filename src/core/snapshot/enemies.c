#include "core/combat/enemy.h"
#include "core/combat/steering.h"
#include "core/snapshot/board_codec.h"
#include "core/state/occupancy.h"

enum {
    /* A slot holds a tick, a count, an index, or a bit for each child of a parallel node. */
    MAX_SLOT_VALUE = 1 << MAX_PARALLEL_CHILDREN,
    LASTING_FLAGS = ENEMY_FLYING | ENEMY_CLOAKED | ENEMY_REVEALED | ENEMY_BURROWED | ENEMY_STANDING,
};

/* For a field too narrow to point at: gives back what was read, or else what it was given. */
static uint32_t narrow(struct board_codec *transfer, int32_t value, int32_t high)
{
    codec_i32(&transfer->codec, &value, 0, high);
    return (uint32_t)value;
}

static struct small_point transfer_spot(struct board_codec *transfer, struct small_point spot)
{
    struct point at = small_point_widen(spot);
    transfer_point(transfer, &at);
    return small_point_of(at);
}

static void transfer_record(struct board_codec *transfer, struct enemy *enemy)
{
    struct codec *codec = &transfer->codec;
    const struct board *board = transfer->board;
    const int32_t *counts = board->content->counts;
    enemy->kind = (uint8_t)narrow(transfer, enemy->kind, counts[SECTION_ENEMIES] - 1);
    CODEC_FIELD(codec, int16_t, enemy->trait, NONE, counts[SECTION_TRAITS] - 1);
    CODEC_FIELD(codec, int16_t, enemy->sender, NONE,
                board->ruleset.has_rivals ? board->setup->seats.count - 1 : NONE);
    codec_i32(codec, &enemy->max_hp, 1, MAX_HP);
    codec_i32(codec, &enemy->hp, 1, enemy->max_hp);
    codec_i32(codec, &enemy->shield, 0, MAX_HP);
    enemy->route = (uint16_t)narrow(transfer, enemy->route, UINT16_MAX);
    enemy->wave = narrow(transfer, enemy->wave, MAX_WAVE) & ENEMY_WAVE_MASK;
    enemy->generation = narrow(transfer, enemy->generation, MAX_GENERATION) & MAX_GENERATION;
    enemy->statuses =
        (uint16_t)narrow(transfer, enemy->statuses, (1 << counts[SECTION_STATUSES]) - 1);
    enemy->flags = (uint8_t)narrow(transfer, enemy->flags, LASTING_FLAGS);
    enemy->haste_pct = (uint8_t)narrow(transfer, enemy->haste_pct, MAX_HASTE_PCT);
    enemy->fatigue = (uint8_t)narrow(transfer, enemy->fatigue, MAX_FATIGUE);
}

static void transfer_position(struct board_codec *transfer, struct enemy_position *position)
{
    const struct grid *grid = &transfer->board->grid;
    struct point at = grid_point(grid, position->cell);
    transfer_point(transfer, &at);
    position->cell = grid_index(grid, at);
    position->origin = transfer_spot(transfer, position->origin);
    position->came = narrow(transfer, position->came, DIRECTION_MASK) & DIRECTION_MASK;
    position->heading = narrow(transfer, position->heading, DIRECTION_MASK) & DIRECTION_MASK;
}

static bool is_on_its_way(const struct board *board, const struct enemy *enemy,
                          struct enemy_position position)
{
    if (enemy_layer(enemy) == LAYER_GROUND) {
        const int32_t *steps = board->field.steps;
        return steps[position.cell] > 0 &&
               steps[grid_step(&board->grid, position.cell, position.heading)] ==
                   steps[position.cell] - 1;
    }
    struct point base = grid_point(&board->grid, board->base);
    struct point origin = small_point_widen(position.origin);
    struct point at = grid_point(&board->grid, position.cell);
    int32_t steps_left = flight_steps(at, base);
    return steps_left > 0 && steps_left <= flight_steps(origin, base) &&
           point_equal(at, flight_cell(origin, base, steps_left));
}

static void transfer_status(struct board_codec *transfer, int32_t slot, int32_t status)
{
    struct status_column *column = &transfer->board->enemies.statuses[status];
    CODEC_FIELD(&transfer->codec, uint16_t, column->ticks_left[slot], 1, MAX_CONTENT_TICKS);
    CODEC_FIELD(&transfer->codec, uint16_t, column->power[slot], 0, MAX_STATUS_POWER);
    struct small_point source = column->source != NULL
                                    ? transfer_spot(transfer, column->source[slot])
                                    : (struct small_point){0};
    if (transfer_is_reading(transfer)) {
        status_column_count(column, slot, 1);
        if (column->source != NULL) {
            column->source[slot] = source;
        }
    }
}

static void transfer_brain(struct board_codec *transfer, int32_t index)
{
    struct codec *codec = &transfer->codec;
    struct brain *brain = &transfer->board->brains.records[index];
    const struct tree *tree = &transfer->board->content->trees[brain->tree];
    transfer_tick(transfer, &brain->born_tick);
    transfer_tick(transfer, &brain->wake_tick);
    transfer_amount(transfer, &brain->stage);
    transfer_amount(transfer, &brain->loot_gold);
    transfer_amount(transfer, &brain->stood_ticks);
    codec_bool(codec, &brain->interrupted);
    codec_i32(codec, &brain->running_node, NONE, tree->node_count - 1);
    transfer_optional(transfer, &brain->move, SECTION_ABILITIES);
    transfer_tick(transfer, &brain->move_tick);
    for (int32_t i = 0; i < tree->slot_count; i++) {
        codec_i32(codec, &brains_slots(&transfer->board->brains, index)[i], 0, MAX_SLOT_VALUE);
    }
}

/* Works on copies of the record and the footing, so that writing stores nothing in the board. */
static void transfer_enemy(struct board_codec *transfer, int32_t slot)
{
    struct board *board = transfer->board;
    struct enemies *enemies = &board->enemies;
    enemies_fit(enemies, board->content);
    struct enemy enemy = enemies->records[slot];
    struct enemy_position position = enemies->positions[slot];
    transfer_record(transfer, &enemy);
    transfer_position(transfer, &position);
    CODEC_FIELD(&transfer->codec, int16_t, enemies->progress[slot], 0, CELL_UNITS - 1);
    if (!transfer_require(transfer, is_on_its_way(board, &enemy, position))) {
        return;
    }
    for (int32_t status = 0; enemy.statuses >> status != 0; status++) {
        if (enemy_has_status(&enemy, status)) {
            transfer_status(transfer, slot, status);
        }
    }
    if (transfer_is_reading(transfer)) {
        enemy.brain = brains_add_for(&board->brains, board->content, enemy.kind, enemy.trait, 0);
        enemies->records[slot] = enemy;
        enemies->positions[slot] = position;
        occupancy_enter(board, slot);
        steering_refresh(board, slot);
    }
    for (int32_t brain = enemy.brain; brain != NONE; brain = board->brains.records[brain].sibling) {
        transfer_brain(transfer, brain);
    }
}

void transfer_enemies(struct board_codec *transfer)
{
    transfer_pool(transfer, &transfer->board->enemies.pool, transfer_enemy);
}
