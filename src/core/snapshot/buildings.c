#include "base/memory.h"
#include "core/build/layout.h"
#include "core/snapshot/board_codec.h"

/* One number a cell, which is the terrain alone unless there is rubble or a harvest. */
static void transfer_cell(struct board_codec *transfer, struct cell *cell)
{
    int32_t extra = terrain_is_node(cell->terrain) ? cell->harvested : cell->rubble_until_id;
    int64_t packed = (int64_t)extra * TERRAIN_COUNT + cell->terrain;
    codec_i64(&transfer->codec, &packed, 0, (int64_t)INT32_MAX * TERRAIN_COUNT + TERRAIN_GROUND);
    if (transfer_is_reading(transfer)) {
        extra = (int32_t)(packed / TERRAIN_COUNT);
        cell->terrain = (enum terrain)(packed % TERRAIN_COUNT);
        cell->harvested = terrain_is_node(cell->terrain) ? int_min(extra, MAX_CONTENT_AMOUNT) : 0;
        cell->rubble_until_id = cell->terrain == TERRAIN_GROUND ? extra : 0;
    }
}

static void transfer_cells(struct board_codec *transfer)
{
    struct board *board = transfer->board;
    for (struct point at = {0, 0}; at.y < board->grid.height; at.y++) {
        for (at.x = 0; at.x < board->grid.width; at.x++) {
            struct cell *cell = layout_cell(board, at);
            transfer_cell(transfer, cell);
            transfer_require(
                transfer,
                (cell->terrain == TERRAIN_BASE) == (map_at(&board->setup->map, at) == MAP_BASE) &&
                    (cell->terrain != TERRAIN_ROAD || board->ruleset.ground == GROUND_ROAD));
        }
    }
}

static void transfer_load(struct board_codec *transfer, struct load *load)
{
    CODEC_FIELD(&transfer->codec, enum deposit, load->deposit, 0, DEPOSIT_COUNT - 1);
    codec_i32(&transfer->codec, &load->units, 0, MAX_LOAD_UNITS);
}

static void transfer_worker(struct board_codec *transfer, struct worker *worker)
{
    struct codec *codec = &transfer->codec;
    CODEC_FIELD(codec, enum worker_state, worker->state, 0, WORKER_STATE_COUNT - 1);
    transfer_point(transfer, &worker->at);
    transfer_point(transfer, &worker->node);
    transfer_load(transfer, &worker->load);
    transfer_tick(transfer, &worker->harvest_ticks_left);
    transfer_amount(transfer, &worker->walked_units);
    transfer_amount(transfer, &worker->route_units);
    codec_i32(codec, &worker->step_units, 0, CELL_UNITS - 1);
    codec_i32(codec, &worker->step_count, 0, MAX_WORKER_ROUTE_STEPS);
    codec_i32(codec, &worker->steps_taken, 0, worker->step_count);
    struct point at = worker->at;
    for (int32_t step = worker->steps_taken; step < worker->step_count; step++) {
        CODEC_FIELD(codec, uint8_t, worker->route[step], 0, DIRECTION_COUNT - 1);
        at = point_step(at, worker->route[step]);
        transfer_require(transfer, board_contains(transfer->board, at));
    }
}

static void transfer_camp(struct board_codec *transfer, struct camp *camp)
{
    transfer_worker(transfer, &camp->worker);
    transfer_tick(transfer, &camp->delivery_tick);
    codec_i32(&transfer->codec, &camp->queued, 0, MAX_QUEUED_LOADS);
    for (int32_t i = 0; i < camp->queued; i++) {
        transfer_load(transfer, &camp->queue[i]);
    }
}

/* Returns the kind, or NULL if the transfer has failed. */
static const struct building_kind *transfer_kind(struct board_codec *transfer, int32_t *index,
                                                 int32_t *tier)
{
    transfer_index(transfer, index, SECTION_BUILDINGS);
    if (transfer->codec.failed) {
        return NULL;
    }
    const struct building_kind *kind = &transfer->board->content->buildings[*index];
    codec_i32(&transfer->codec, tier, 0, kind->level_count + kind->specialisation_count - 1);
    return kind;
}

static void transfer_building(struct board_codec *transfer, int32_t slot)
{
    struct board *board = transfer->board;
    if (transfer_is_reading(transfer)) {
        MEMORY_RESERVE(board->buildings, board->building_capacity, board->building_pool.capacity);
    }
    struct building *building = &board->buildings[slot];
    const struct building_kind *kind = transfer_kind(transfer, &building->kind, &building->tier);
    if (kind == NULL) {
        return;
    }
    transfer_optional(transfer, &building->platform, SECTION_BUILDINGS);
    transfer_require(transfer,
                     building->platform == NONE ||
                         (kind->role == ROLE_TOWER &&
                          board->content->buildings[building->platform].role == ROLE_PLATFORM));
    transfer_point(transfer, &building->at);
    transfer_purse(transfer, &building->paid);
    transfer_tally(transfer, &building->tally);
    if (kind->role == ROLE_CAMP) {
        transfer_camp(transfer, &building->camp);
    }
    struct cell *cell = layout_cell(board, building->at);
    if (transfer_is_reading(transfer)) {
        transfer_require(transfer, cell->terrain == TERRAIN_GROUND && cell->building == NONE);
        cell->building = slot;
    }
}

static void transfer_undo(struct board_codec *transfer, struct undo *undo)
{
    transfer_point(transfer, &undo->at);
    transfer_purse(transfer, &undo->price);
    codec_i32(&transfer->codec, &undo->upgraded_from, NONE, MAX_LEVELS - 1);
    transfer_amount(transfer, &undo->rubble_until_id);
    codec_i32(&transfer->codec, &undo->replaced_id, 0, transfer->board->building_pool.last_id);
    if (undo->replaced_id != 0) {
        const struct building_kind *kind =
            transfer_kind(transfer, &undo->replaced_kind, &undo->replaced_tier);
        transfer_require(transfer,
                         kind != NULL && (kind->role == ROLE_WALL || kind->role == ROLE_PLATFORM));
        transfer_purse(transfer, &undo->replaced_paid);
    }
}

void transfer_layout(struct board_codec *transfer)
{
    struct board *board = transfer->board;
    transfer_cells(transfer);
    transfer_pool(transfer, &board->building_pool, transfer_building);
    transfer_require(transfer, board->building_pool.last_id < INT32_MAX / 2);
    int32_t count = board->undo_count;
    codec_count(&transfer->codec, &count, INT32_MAX / 2);
    for (int32_t i = 0; i < count && !transfer->codec.failed; i++) {
        if (transfer_is_reading(transfer)) {
            MEMORY_RESERVE(board->undos, board->undo_capacity, ++board->undo_count);
        }
        transfer_undo(transfer, &board->undos[i]);
    }
    if (transfer_is_reading(transfer) && !transfer->codec.failed) {
        layout_rebuild(board);
        transfer_require(transfer, board->route_count > 0);
        for (int32_t i = 0; i < board->route_count; i++) {
            transfer_require(transfer, board->routes[i].length_steps > 0);
        }
    }
}

static void transfer_shot(struct board_codec *transfer, struct shot *shot)
{
    struct enemies *enemies = &transfer->board->enemies;
    CODEC_FIELD(&transfer->codec, enum shot_state, shot->state, 0, SHOT_STATE_COUNT - 1);
    transfer_handle(transfer, &shot->victim, &enemies->pool);
    transfer_point(transfer, &shot->aim);
    codec_i32(&transfer->codec, &shot->promised, 0, 2 * MAX_HP);
    transfer_tick(transfer, &shot->fired_tick);
    transfer_tick(transfer, &shot->landing_tick);
    transfer_tick(transfer, &shot->ready_tick);
    transfer_require(transfer, shot->state != SHOT_ACTIVE || shot->landing_tick > shot->fired_tick);
    if (transfer_is_reading(transfer) && pool_holds(&enemies->pool, shot->victim)) {
        int32_t *incoming = &enemies->records[shot->victim.slot].incoming;
        if (transfer_require(transfer, shot->promised <= 2 * MAX_HP - *incoming)) {
            *incoming += shot->promised;
        }
    }
}

void transfer_towers(struct board_codec *transfer)
{
    struct board *board = transfer->board;
    for (int32_t i = 0; i < board->towers.count; i++) {
        struct tower *tower = &board->buildings[board->towers.items[i].slot].tower;
        CODEC_FIELD(&transfer->codec, enum priority, tower->priority, 0, PRIORITY_COUNT - 1);
        transfer_handle(transfer, &tower->target, &board->enemies.pool);
        codec_i32(&transfer->codec, &tower->streak, 0, MAX_RAMP_SHOTS + 1);
        transfer_tick(transfer, &tower->jammed_until_tick);
        transfer_shot(transfer, &tower->shot);
    }
}
