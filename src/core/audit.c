#include "core/audit.h"

#include <inttypes.h>
#include <stdlib.h>

#include "base/memory.h"
#include "core/build/layout.h"
#include "core/combat/sensor.h"
#include "core/snapshot/snapshot.h"

/*
 * A snapshot holds no cache, so a board read back from one has them all freshly computed, and
 * reading it has checked the invariants. What remains is to compare the two boards.
 */

#define SAME(a, b, count) ((count) == 0 || memcmp((a), (b), (size_t)(count) * sizeof *(a)) == 0)

static bool same_occupancy(const struct board *board, const struct board *fresh)
{
    const struct enemy_position *positions = board->enemies.positions;
    for (int32_t cell = 0; cell < board->grid.cell_count; cell++) {
        if (board->occupants[cell].heading != fresh->occupants[cell].heading) {
            return false;
        }
        for (int32_t layer = 0; layer < LAYER_COUNT; layer++) {
            int32_t listed = 0;
            OCCUPANTS_FOR_EACH (slot, board, cell, layer) {
                listed += pool_is_live(&board->enemies.pool, slot) &&
                          positions[slot].cell == cell &&
                          board->stacks.entries[board->enemies.place[slot]] == slot;
            }
            if (listed != fresh->occupants[cell].count[layer] ||
                listed != board->occupants[cell].count[layer]) {
                return false;
            }
        }
    }
    return SAME(board->regions, fresh->regions, board->region_columns * board->region_rows);
}

static bool same_weapon(const struct weapon *a, const struct weapon *b)
{
    return a->attack == b->attack && a->damage == b->damage &&
           a->cooldown_ticks == b->cooldown_ticks && a->range_tenths == b->range_tenths &&
           a->splash_tenths == b->splash_tenths && a->chain == b->chain &&
           a->pull_cells == b->pull_cells && a->ramp_pct == b->ramp_pct &&
           a->execute_pct == b->execute_pct && a->giant_pct == b->giant_pct &&
           a->hits_air == b->hits_air && a->lobs == b->lobs && a->reveals == b->reveals &&
           a->inflict_count == b->inflict_count;
}

static bool same_towers(const struct board *board, const struct board *fresh)
{
    bool same = board->towers.count == fresh->towers.count &&
                board->camps.count == fresh->camps.count &&
                board->boosters.count == fresh->boosters.count;
    for (int32_t i = 0; same && i < board->towers.count; i++) {
        same = board->towers.items[i].id == fresh->towers.items[i].id &&
               same_weapon(&board->buildings[board->towers.items[i].slot].tower.weapon,
                           &fresh->buildings[fresh->towers.items[i].slot].tower.weapon);
    }
    return same;
}

static bool same_coverage(const struct board *board, const struct board *fresh)
{
    return board->coverage_revision != board->layout_revision ||
           (board->covered_count == fresh->covered_count &&
            SAME(board->covered, fresh->covered, board->covered_count) &&
            SAME(board->watched, fresh->watched, board->grid.cell_count));
}

static bool same_enemies(const struct board *board, const struct board *fresh)
{
    struct handle *in_order;
    MEMORY_NEW(in_order, board->enemies.pool.active);
    pool_list(&board->enemies.pool, in_order);
    bool same = board->brains.pool.active == fresh->brains.pool.active;
    for (int32_t i = 0; same && i < board->enemies.pool.active; i++) {
        int32_t slot = in_order[i].slot;
        same = board->enemies.speed[slot] == fresh->enemies.speed[i] &&
               board->enemies.records[slot].incoming == fresh->enemies.records[i].incoming;
    }
    free(in_order);
    for (int32_t status = 0; same && status < MAX_STATUSES; status++) {
        same =
            board->enemies.statuses[status].afflicted == fresh->enemies.statuses[status].afflicted;
    }
    return same;
}

static bool groups_add_up(const struct board *board)
{
    int32_t span = board->enemies.pool.span;
    for (int32_t status = 0; status < board->content->counts[SECTION_STATUSES]; status++) {
        const struct status_column *column = &board->enemies.statuses[status];
        for (int32_t first = 0; first < span; first += STATUS_GROUP_SLOTS) {
            int32_t afflicted = 0;
            for (int32_t slot = first; slot < int_min(first + STATUS_GROUP_SLOTS, span); slot++) {
                afflicted += column->ticks_left[slot] > 0;
            }
            if (afflicted != column->afflicted_by_group[first / STATUS_GROUP_SLOTS]) {
                return false;
            }
        }
    }
    return true;
}

static bool waves_add_up(const struct board *board)
{
    for (int32_t i = 0; i < board->state.waves.open_count; i++) {
        const struct open_wave *wave = &board->state.waves.open[i];
        int32_t left = 0;
        POOL_FOR_EACH (slot, &board->enemies.pool) {
            left += board->enemies.records[slot].wave == wave->number;
        }
        for (int32_t k = 0; k < board->timers.count; k++) {
            const struct timer *timer = &board->timers.heap[k];
            left += timer->kind == TIMER_SPAWN && timer->group.wave == wave->number
                        ? timer->group.count
                        : 0;
        }
        if (left != wave->enemies_left) {
            return false;
        }
    }
    return true;
}

static bool feet_are_on_open_ground(const struct board *board)
{
    POOL_FOR_EACH (slot, &board->enemies.pool) {
        const struct enemy_position *position = &board->enemies.positions[slot];
        int32_t behind =
            grid_step(&board->grid, position->cell, direction_opposite(position->came));
        if (position->layer == LAYER_GROUND && board->enemies.progress[slot] < HALF_CELL_UNITS &&
            !layout_is_open(board, behind)) {
            return false;
        }
    }
    return true;
}

static const char *first_fault(const struct board *board, const struct board *fresh)
{
    int32_t cells = board->grid.cell_count;
    const struct {
        bool sound;
        const char *name;
    } checks[] = {
        {SAME(board->grid.open, fresh->grid.open, cells), "the grid"},
        {SAME(board->field.steps, fresh->field.steps, cells), "the distance field"},
        {board->route_count == fresh->route_count &&
             SAME(board->routes, fresh->routes, board->route_count) &&
             SAME(board->on_route, fresh->on_route, cells),
         "the routes"},
        {board->rubble_count == fresh->rubble_count, "the count of rubble"},
        {SAME(board->effect_totals, fresh->effect_totals, EFFECT_KIND_COUNT), "the relics' totals"},
        {same_occupancy(board, fresh), "the index of who is where"},
        {same_towers(board, fresh), "the towers' weapons"},
        {same_coverage(board, fresh), "the towers' coverage"},
        {same_enemies(board, fresh), "an enemy's speed, statuses or incoming damage"},
        {groups_add_up(board), "a count of enemies with a status"},
        {waves_add_up(board), "a wave's count of enemies"},
        {feet_are_on_open_ground(board), "the ground under an enemy"},
    };
    for (int32_t i = 0; i < COUNT_OF(checks); i++) {
        if (!checks[i].sound) {
            return checks[i].name;
        }
    }
    return NULL;
}

bool board_audit(const struct board *board, struct error *error)
{
    struct buffer bytes = {0};
    snapshot_write(board, &bytes);
    struct board *fresh = snapshot_read(board->setup, board->content, bytes.bytes, bytes.length);
    buffer_free(&bytes);
    const char *fault = "a spawn's or an enemy's route";
    if (fresh != NULL) {
        coverage_refresh(fresh);
        fault = first_fault(board, fresh);
    }
    board_free(fresh);
    return fault == NULL ||
           error_set(error, "at tick %" PRId32 ", a fault in %s", board->state.tick, fault);
}
