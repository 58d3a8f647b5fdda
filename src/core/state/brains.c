#include "core/state/brains.h"

#include <stdlib.h>

#include "base/memory.h"

enum {
    RESERVE = 32,
};

static void fit(struct brains *brains)
{
    int32_t had = brains->capacity;
    int32_t needs = brains->pool.capacity;
    if (had != needs) {
        MEMORY_RESIZE(brains->records, had, needs);
        MEMORY_RESIZE(brains->slots, had * brains->stride, needs * brains->stride);
        brains->capacity = needs;
    }
}

void brains_init(struct brains *brains, const struct content *content)
{
    *brains = (struct brains){.stride = 1};
    for (int32_t tree = 0; tree < content->counts[SECTION_TREES]; tree++) {
        brains->stride = int_max(brains->stride, content->trees[tree].slot_count);
    }
    pool_init(&brains->pool, RESERVE, 2 * content->rules.combat.max_enemies);
    fit(brains);
}

void brains_free(struct brains *brains)
{
    pool_free(&brains->pool);
    free(brains->records);
    free(brains->slots);
}

void brains_copy(struct brains *to, const struct brains *from)
{
    pool_copy(&to->pool, &from->pool);
    fit(to);
    MEMORY_COPY(to->records, from->records, from->pool.span);
    MEMORY_COPY(to->slots, from->slots, from->pool.span * from->stride);
}

static int32_t add_before(struct brains *brains, int32_t sibling, int32_t tree, int32_t tick)
{
    if (tree == NONE) {
        return sibling;
    }
    /* A brain is known only through its enemy, so all share one id and the ids never run out. */
    brains->pool.last_id = 1;
    int32_t brain = pool_take_again(&brains->pool, 1).slot;
    fit(brains);
    brains->records[brain] = (struct brain){
        .tree = tree,
        .sibling = sibling,
        .born_tick = tick,
        .stage = 1,
        .running_node = NONE,
        .move = NONE,
    };
    MEMORY_CLEAR(brains_slots(brains, brain), brains->stride);
    return brain;
}

int32_t brains_add_for(struct brains *brains, const struct content *content, int32_t kind,
                       int32_t trait, int32_t tick)
{
    int32_t second =
        add_before(brains, NONE, trait != NONE ? content->traits[trait].tree : NONE, tick);
    return add_before(brains, second, content->enemies[kind].tree, tick);
}
