#include "view/game/crowd.h"

#include "core/combat/enemy.h"

int32_t crowd_size(const struct board *board, struct point at)
{
    const struct occupants *occupants = &board->occupants[grid_index(&board->grid, at)];
    return occupants->count[LAYER_GROUND] + occupants->count[LAYER_AIR];
}

static bool outranks(const struct board *board, int32_t slot, int32_t rival)
{
    if (enemy_kind_of(board, slot)->boss != enemy_kind_of(board, rival)->boss) {
        return enemy_kind_of(board, slot)->boss;
    }
    return board->enemies.pool.ids[slot] < board->enemies.pool.ids[rival];
}

int32_t crowd_leader(const struct board *board, struct point at)
{
    int32_t leader = NONE;
    for (int32_t layer = 0; layer < LAYER_COUNT; layer++) {
        OCCUPANTS_FOR_EACH (slot, board, grid_index(&board->grid, at), layer) {
            if (leader == NONE || outranks(board, slot, leader)) {
                leader = slot;
            }
        }
    }
    return leader;
}

static int32_t oldest(const struct board *board, bool must_be_boss)
{
    const struct pool *pool = &board->enemies.pool;
    int32_t found = NONE;
    POOL_FOR_EACH (slot, pool) {
        bool fits = must_be_boss ? enemy_kind_of(board, slot)->boss
                                 : board->enemies.records[slot].brain != NONE;
        if (fits && (found == NONE || pool->ids[slot] < pool->ids[found])) {
            found = slot;
        }
    }
    return found;
}

int32_t crowd_boss(const struct board *board)
{
    return oldest(board, true);
}

int32_t crowd_thinker(const struct board *board, struct point cursor)
{
    int32_t slot = crowd_leader(board, cursor);
    if (slot == NONE || board->enemies.records[slot].brain == NONE) {
        slot = crowd_boss(board);
    }
    if (slot == NONE || board->enemies.records[slot].brain == NONE) {
        slot = oldest(board, false);
    }
    return slot;
}

struct enemy_look crowd_look(const struct board *board, int32_t slot)
{
    const struct enemy *enemy = &board->enemies.records[slot];
    return (struct enemy_look){
        .kind = enemy->kind,
        .hp = enemy->hp,
        .max_hp = enemy->max_hp,
        .statuses = enemy->statuses,
        .elite = enemy->trait != NONE,
        .shielded = enemy->shield > 0,
        .hidden = !enemy_is_visible(board, slot),
    };
}
