#include "core/combat/coverage.h"

#include "base/macros.h"
#include "base/memory.h"
#include "core/combat/weapon.h"
#include "core/state/occupancy.h"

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
static int32_t rank_of(const struct board *board, int32_t cell)
{
    return board->field.steps[cell] != FIELD_UNREACHED ? board->field.steps[cell] : INT32_MAX;
}

/* Shell's sort: the lists are short, and qsort may allocate, as a tick must not. */
static void sort_nearest_first(const struct board *board, int32_t cells[], int32_t count)
{
    static const int32_t gaps[] = {57, 10, 1};
    for (int32_t pass = 0; pass < COUNT_OF(gaps); pass++) {
        int32_t gap = gaps[pass];
        for (int32_t next = gap; next < count; next++) {
            int32_t cell = cells[next];
            int32_t rank = rank_of(board, cell);
            int32_t at = next;
            for (; at >= gap && rank_of(board, cells[at - gap]) > rank; at -= gap) {
                cells[at] = cells[at - gap];
            }
            cells[at] = cell;
        }
    }
}

static void cover(struct board *board, struct building *building)
{
    struct tower *tower = &building->tower;
    struct bounds bounds = occupancy_bounds(board, building->at, tower->weapon.range_tenths);
    tower->first_covered = board->covered_count;
    for (struct point at = bounds.first; at.y <= bounds.last.y; at.y++) {
        for (at.x = bounds.first.x; at.x <= bounds.last.x; at.x++) {
            int32_t cell = grid_index(&board->grid, at);
            if (!weapon_reaches(board, &tower->weapon, building->at, at)) {
                continue;
            }
            board->watched[cell] |= tower->weapon.reveals;
            if (board->field.steps[cell] != FIELD_UNREACHED || tower->weapon.hits_air) {
                MEMORY_RESERVE(board->covered, board->covered_capacity, board->covered_count + 1);
                board->covered[board->covered_count++] = cell;
            }
        }
    }
    tower->covered_count = board->covered_count - tower->first_covered;
    if (tower->covered_count > 0) {
        sort_nearest_first(board, board->covered + tower->first_covered, tower->covered_count);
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
