#include "core/build/site.h"

#include "base/memory.h"
#include "core/combat/shot.h"

struct building *site_raise(struct board *board, int32_t kind, struct point at, int32_t id)
{
    struct cell *cell = site_cell(board, at);
    int32_t platform = NONE;
    if (cell->building != NONE) {
        const struct building *old = site_building(board, at);
        platform = board_kind_of(board, old)->role == ROLE_PLATFORM ? old->kind : NONE;
        site_clear(board, at);
    }
    /* A trap leaves rubble lying, or it would be a way to open a sold wall early. */
    if (board->content->buildings[kind].role != ROLE_TRAP) {
        cell->rubble_until_id = 0;
    }
    struct pool *pool = &board->building_pool;
    cell->building = (id != 0 ? pool_take_again(pool, id) : pool_take(pool)).slot;
    MEMORY_RESERVE(board->buildings, board->building_capacity, pool->capacity);
    struct building *building = site_building(board, at);
    *building =
        (struct building){.kind = kind, .platform = platform, .at = at, .camp.worker.at = at};
    return building;
}

void site_clear(struct board *board, struct point at)
{
    struct cell *cell = site_cell(board, at);
    shot_withdraw(board, &site_building(board, at)->tower.shot);
    pool_release(&board->building_pool, cell->building);
    cell->building = NONE;
}
