/* Content: behaviour trees, shared and read-only. What changes is in each enemy's brain. */
#ifndef REDOUBT_CORE_CONTENT_TREE_H
#define REDOUBT_CORE_CONTENT_TREE_H

#include "core/content/label.h"

enum {
    MAX_TREES = 1024,
    MAX_TREE_NODES = 512,
    MAX_TREE_SLOTS = 64,
    MAX_TREE_DEPTH = 24,
    MAX_PARALLEL_CHILDREN = 30,
};

/* Beside each kind: what its `value` is. */
enum tree_node_kind {
    /* Composites, with one child or more. */
    NODE_SEQUENCE,
    NODE_SELECTOR,
    NODE_REACTIVE,
    NODE_RANDOM, /* by its children's `weight`, whose sum is not 0 */
    NODE_PARALLEL,

    /* Decorators, with one child. */
    NODE_INVERT,
    NODE_REPEAT, /* "count"; 0 is for ever */
    NODE_ONCE,
    NODE_COOLDOWN, /* "ticks" */
    NODE_SUBTREE,  /* "tree", whose nodes are copied in as its child */

    /* Conditions. */
    NODE_HEALTH_ABOVE, /* "pct" */
    NODE_HEALTH_BELOW, /* "pct" */
    NODE_HAS_STATUS,   /* "status", or NONE for any */
    NODE_TOWERS_NEAR,  /* "count", within `radius_tenths` */
    NODE_ALLIES_NEAR,  /* "count", within `radius_tenths` */
    NODE_BASE_WITHIN,  /* "steps" along the route */
    NODE_ALIVE_FOR,    /* "ticks" */
    NODE_STAGE,        /* "stage", 1..9; an enemy starts in 1 */
    NODE_CHANCE,       /* "pct" */
    NODE_STRAIGHT,     /* "steps", 1..64, of the route ahead have no bend */
    NODE_DYING,

    /* Actions. */
    NODE_WAIT,      /* "ticks" */
    NODE_SET_STAGE, /* "stage" */
    NODE_ABILITY,   /* "ability" */

    NODE_KIND_COUNT,
};

extern const char *const tree_node_kind_names[NODE_KIND_COUNT];

/*
 * Nodes lie in preorder: the first child of node i is i + 1, and the next sibling of any node is
 * at its `end`.
 */
struct tree_node {
    enum tree_node_kind kind;
    int32_t end;  /* the index after its last descendant */
    int32_t slot; /* in the brain, or NONE if the kind keeps no state */
    int32_t value;
    int32_t radius_tenths;
    int32_t weight; /* 0..1000, under a random node */
};

struct tree {
    struct label label;
    struct tree_node *nodes;
    int32_t node_count;
    int32_t slot_count;
};

/* Numbers the slots of a tree whose nodes are in place. The caller checks `slot_count`. */
void tree_assign_slots(struct tree *tree);

#endif
