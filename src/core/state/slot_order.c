/*
 * Spatial sorting. Enemies of one kind move at one speed, so when they are sorted by kind, cell and
 * progress, neighbours in the arrays stay neighbours on the board. Those who enter a new cell in a
 * tick, or whom one shot hits, then lie in a few runs of slots, and not each in a cache line of its
 * own. Deaths and slows wear the order away, so it is restored now and then.
 */
#include "core/state/slot_order.h"

#include <assert.h>

#include "base/memory.h"
#include "core/state/scratch.h"

enum {
    CELL_PARTS = 64,
    MAX_GRID_CELLS = (MAX_BOARD_SIDE + 2) * (MAX_BOARD_SIDE + 2),
};

static_assert(MAX_GRID_CELLS <= INT32_MAX / CELL_PARTS / (UINT8_MAX + 1), "a key has 31 bits");

static int32_t sort_key(const struct board *board, int32_t slot)
{
    const struct enemies *enemies = &board->enemies;
    int32_t kind_and_cell =
        enemies->records[slot].kind * board->grid.cell_count + enemies->positions[slot].cell;
    return kind_and_cell * CELL_PARTS + enemies->progress[slot] * CELL_PARTS / CELL_UNITS;
}

static void follow(const struct pool *pool, const int32_t new_slots[], struct handle *handle)
{
    if (pool_holds(pool, *handle)) {
        handle->slot = new_slots[handle->slot];
    }
}

/* Points all that names an enemy at the slot that it is about to get. */
static void redirect(struct board *board, const struct handles *order, int32_t new_slots[])
{
    const struct pool *pool = &board->enemies.pool;
    for (int32_t i = 0; i < order->count; i++) {
        new_slots[order->items[i].slot] = i;
        board->bags.entries[board->enemies.positions[order->items[i].slot].place] = i;
    }
    for (int32_t i = 0; i < board->towers.count; i++) {
        struct tower *tower = &board->buildings[board->towers.items[i].slot].tower;
        follow(pool, new_slots, &tower->target);
        follow(pool, new_slots, &tower->shot.victim);
    }
    /* In the order of memory, not of the heap. Those that are free come to no harm. */
    for (struct timer *timer = board->timers.items;
         timer < board->timers.items + board->timers.span; timer++) {
        if (timer->kind != TIMER_DELIVERY) {
            follow(pool, new_slots, &timer->subject);
        }
    }
}

void slot_order_restore(struct board *board)
{
    struct scratch *scratch = board->scratch;
    struct handles *order = &scratch->nearby;
    order->count = 0;
    POOL_FOR_EACH (slot, &board->enemies.pool) {
        handles_add(order, (struct handle){slot, sort_key(board, slot)}); /* in place of its id */
    }
    handles_sort(order);
    scratch->spare = memory_reserve(scratch->spare, &scratch->spare_capacity,
                                    board->enemies.pool.span, sizeof(struct enemy));
    redirect(board, order, scratch->spare);
    enemies_reorder(&board->enemies, order, scratch->spare);
}
