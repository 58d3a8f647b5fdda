#include "core/combat/coverage.h"

#include "base/memory.h"
#include "core/combat/weapon.h"
#include "core/state/occupancy.h"
#include "core/state/scratch.h"

static void watch_near(struct board *board, struct point centre)
{
    int32_t sight_tenths = board->content->rules.combat.sight_tenths;
    struct bounds bounds = occupancy_bounds(board, centre, sight_tenths);
    for (struct point at = bounds.first; at.y <= bounds.last.y; at.y++) {
        for (at.x = bounds.first.x; at.x <= bounds.last.x; at.x++) {
            if (within_tenths(centre, at, sight_tenths) && weapon_sees(board, centre, at)) {
                board->watched[grid_index(&board->grid, at)] = 1;
            }
        }
    }
}

/* Cells that no walker can be in matter only against flyers, and go last. */
static void cover(struct board *board, struct building *building)
{
    struct tower *tower = &building->tower;
    struct handles *ranked = &board->scratch->nearby;
    struct bounds bounds = occupancy_bounds(board, building->at, tower->weapon.range_tenths);
    ranked->count = 0;
    for (struct point at = bounds.first; at.y <= bounds.last.y; at.y++) {
        for (at.x = bounds.first.x; at.x <= bounds.last.x; at.x++) {
            int32_t cell = grid_index(&board->grid, at);
            int32_t steps = board->field.steps[cell];
            if (!weapon_reaches(board, &tower->weapon, building->at, at)) {
                continue;
            }
            board->watched[cell] |= tower->weapon.reveals;
            if (steps != FIELD_UNREACHED || tower->weapon.hits_air) {
                handles_add(ranked,
                            (struct handle){cell, steps != FIELD_UNREACHED ? steps : INT32_MAX});
            }
        }
    }
    handles_sort(ranked->items, ranked->count);
    tower->first_covered = board->covered_count;
    tower->covered_count = ranked->count;
    MEMORY_RESERVE(board->covered, board->covered_capacity, board->covered_count + ranked->count);
    for (int32_t i = 0; i < ranked->count; i++) {
        board->covered[board->covered_count++] = ranked->items[i].slot;
    }
}

void coverage_refresh(struct board *board)
{
    if (board->coverage_revision == board->layout_revision) {
        return;
    }
    board->coverage_revision = board->layout_revision;
    board->covered_count = 0;
    MEMORY_CLEAR(board->watched, board->grid.cell_count);
    for (int32_t i = 0; i < board->towers.count; i++) {
        struct building *building = &board->buildings[board->towers.items[i].slot];
        watch_near(board, building->at);
        cover(board, building);
    }
}
