/*
 * A brain is the state of one behaviour tree for one enemy. An enemy has none, one, or two with its
 * trait's.
 */
#ifndef REDOUBT_CORE_STATE_BRAINS_H
#define REDOUBT_CORE_STATE_BRAINS_H

#include <stdbool.h>
#include <stdint.h>

#include "base/pool.h"
#include "core/content/content.h"

struct brain {
    int32_t tree;
    int32_t sibling; /* slot of the same enemy's other brain, or NONE */
    int32_t born_tick;
    int32_t wake_tick;
    int32_t stage;
    int32_t loot_gold;
    int32_t stood_ticks; /* spent standing still; limited, so that every wave ends */
    bool interrupted;    /* by a stun: it halts when it next wakes */

    /* As the latest run left them. */
    int32_t running_node; /* the action that is under way, or NONE */
    int32_t move;         /* the ability being announced, or NONE */
    int32_t move_tick;    /* when it is due */
};

struct brains {
    struct pool pool;
    int32_t capacity;
    struct brain *records;
    int32_t *slots; /* `stride` for each brain */
    int32_t stride;
};

void brains_init(struct brains *brains, const struct content *content);
void brains_free(struct brains *brains);
void brains_copy(struct brains *to, const struct brains *from);

/* Fresh brains for an enemy of this kind and trait. Returns the first's slot, or NONE. */
int32_t brains_add_for(struct brains *brains, const struct content *content, int32_t kind,
                       int32_t trait, int32_t tick);

static inline int32_t *brains_slots(const struct brains *brains, int32_t brain)
{
    return &brains->slots[brain * brains->stride];
}

#endif
