#include "core/build/layout.h"

#include "base/memory.h"
#include "core/build/routes.h"
#include "core/combat/shot.h"
#include "core/combat/steering.h"
#include "core/combat/weapon.h"
#include "core/economy/workers.h"
#include "core/state/scratch.h"

static inline bool is_open(const struct board *board, const struct cell *cell)
{
    const uint32_t paved = 1 << TERRAIN_ROAD | 1 << TERRAIN_SPAWN | 1 << TERRAIN_BASE;
    return board->ruleset.ground != GROUND_ROAD && cell->terrain == TERRAIN_GROUND
               ? board_is_clear_ground(board, cell)
               : paved >> cell->terrain & 1;
}

bool layout_is_open(const struct board *board, int32_t cell)
{
    return is_open(board, &board->cells[cell]);
}

/*
 * Returns whether the distance field and the routes are stale. Spawns are not compared: only a tile
 * moves one, and that opens cells too.
 */
static bool scan_cells(struct board *board)
{
    const struct cell *cells = board->cells;
    uint8_t *open = board->grid.open;
    int32_t cell_count = board->grid.cell_count;
    int32_t base = board->base;
    int32_t rubble_count = 0;
    bool has_changed = false;
    for (int32_t cell = 0; cell < cell_count; cell++) {
        if (is_open(board, &cells[cell]) != open[cell]) {
            open[cell] = !open[cell];
            has_changed = true;
        }
        rubble_count += cells[cell].rubble_until_id != 0;
        base = cells[cell].terrain == TERRAIN_BASE ? cell : base;
    }
    has_changed |= base != board->base;
    board->base = base;
    board->rubble_count = rubble_count;
    return has_changed;
}

static void list_buildings(struct board *board)
{
    board->towers.count = board->camps.count = board->boosters.count = 0;
    POOL_FOR_EACH (slot, &board->building_pool) {
        const struct building *building = &board->buildings[slot];
        struct handle handle = pool_handle(&board->building_pool, slot);
        enum role role = board_kind_of(board, building)->role;
        if (role == ROLE_TOWER || role == ROLE_CAMP) {
            handles_add(role == ROLE_TOWER ? &board->towers : &board->camps, handle);
        }
        if (board_tier_of(board, building)->boost.radius_tenths > 0) {
            handles_add(&board->boosters, handle);
        }
    }
    handles_sort(&board->towers);
    handles_sort(&board->camps);
    for (int32_t i = 0; i < board->towers.count; i++) {
        board->buildings[board->towers.items[i].slot].tower.index = i;
    }
    for (int32_t i = 0; i < board->camps.count; i++) {
        board->buildings[board->camps.items[i].slot].camp.index = i;
    }
}

static void start_field(struct board *board)
{
    if (board->hooks.start_field != NULL) {
        struct field_job job = {&board->field, &board->grid, board->base};
        board->hooks.start_field(board->hooks.context, job);
    } else {
        field_compute(&board->field, &board->grid, board->base);
    }
}

static void join_field(struct board *board)
{
    if (board->hooks.start_field != NULL) {
        board->hooks.join_field(board->hooks.context);
    }
}

/* Each cell stores its direction once a layout, so that no enemy reads the field at each step. */
static void note_headings(struct board *board)
{
    for (int32_t cell = 0; cell < board->grid.cell_count; cell++) {
        bool has_route = board->field.steps[cell] > 0;
        board->occupants[cell].heading =
            has_route ? field_direction(&board->field, &board->grid, cell) : NORTH;
    }
}

void layout_rebuild(struct board *board)
{
    scratch_forget_layout(board->scratch);
    bool needs_field = scan_cells(board);
    if (needs_field) {
        start_field(board);
    }
    /* Until the join, nothing may read the field or write the grid. */
    list_buildings(board);
    weapons_refresh(board);
    if (needs_field) {
        join_field(board);
        note_headings(board);
        routes_refresh(board);
    }
}

void layout_commit(struct board *board)
{
    layout_rebuild(board);
    steering_reroute_all(board);
    workers_replan(board);
}

void layout_clear_rubble(struct board *board)
{
    if (board->rubble_count == 0) {
        return;
    }
    int32_t oldest_id = INT32_MAX;
    POOL_FOR_EACH (slot, &board->enemies.pool) {
        oldest_id = int_min(oldest_id, board->enemies.pool.ids[slot]);
    }
    bool cleared = false;
    for (int32_t cell = 0; cell < board->grid.cell_count; cell++) {
        int32_t *until_id = &board->cells[cell].rubble_until_id;
        if (*until_id != 0 && *until_id < oldest_id) {
            *until_id = 0;
            cleared = true;
        }
    }
    if (cleared) {
        layout_commit(board);
    }
}

/* A reload or a jam stays with the cell, or selling and building again would cut it short. */
static void leave_reload(const struct board *board, struct cell *cell, const struct tower *tower)
{
    int32_t ready_tick = int_max(tower->shot.ready_tick, tower->jammed_until_tick);
    if (ready_tick > board->state.tick && board_has_change(board, REVISION_CELL_RELOAD)) {
        cell->ready_tick = ready_tick;
    }
}

static void take_reload(const struct board *board, struct cell *cell, struct tower *tower)
{
    if (cell->ready_tick > board->state.tick) {
        tower->shot = (struct shot){.state = SHOT_RESETTING, .ready_tick = cell->ready_tick};
    }
    cell->ready_tick = 0;
}

struct building *layout_add_building(struct board *board, int32_t kind, struct point at, int32_t id)
{
    struct cell *cell = layout_cell(board, at);
    int32_t platform = NONE;
    if (cell->building != NONE) {
        const struct building *old = layout_building(board, at);
        platform = board_kind_of(board, old)->role == ROLE_PLATFORM ? old->kind : NONE;
        layout_remove_building(board, at);
    }
    /* A trap leaves rubble lying, or it would be a way to open a sold wall early. */
    if (board->content->buildings[kind].role != ROLE_TRAP) {
        cell->rubble_until_id = 0;
    }
    struct pool *pool = &board->building_pool;
    cell->building = (id != 0 ? pool_take_again(pool, id) : pool_take(pool)).slot;
    MEMORY_RESERVE(board->buildings, board->building_capacity, pool->capacity);
    struct building *building = layout_building(board, at);
    *building =
        (struct building){.kind = kind, .platform = platform, .at = at, .camp.worker.at = at};
    if (board_kind_of(board, building)->role == ROLE_TOWER) {
        take_reload(board, cell, &building->tower);
    }
    return building;
}

void layout_remove_building(struct board *board, struct point at)
{
    struct cell *cell = layout_cell(board, at);
    struct tower *tower = &layout_building(board, at)->tower;
    shot_release_damage(board, &tower->shot);
    leave_reload(board, cell, tower);
    pool_release(&board->building_pool, cell->building);
    cell->building = NONE;
}
