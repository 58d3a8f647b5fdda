#include "core/content/tree.h"

#include <stdbool.h>

#include "core/units.h"

static bool keeps_state(enum tree_node_kind kind)
{
    switch (kind) {
    case NODE_SEQUENCE:
    case NODE_SELECTOR:
    case NODE_REACTIVE:
    case NODE_RANDOM:
    case NODE_PARALLEL:
    case NODE_REPEAT:
    case NODE_ONCE:
    case NODE_COOLDOWN:
    case NODE_WAIT:
    case NODE_ABILITY:
        return true;
    default:
        return false;
    }
}

void tree_assign_slots(struct tree *tree)
{
    tree->slot_count = 0;
    for (int32_t i = 0; i < tree->node_count; i++) {
        tree->nodes[i].slot = keeps_state(tree->nodes[i].kind) ? tree->slot_count++ : NONE;
    }
}
