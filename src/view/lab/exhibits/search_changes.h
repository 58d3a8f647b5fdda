/*
 * Where a search has changed its cells, and when. The map is cut into blocks, and each has the
 * first and the last step that touched it. A search always makes the same steps, so this stays true
 * when it is rewound, and tells which blocks can differ between any two steps that have been made.
 */
#ifndef REDOUBT_VIEW_LAB_EXHIBITS_SEARCH_CHANGES_H
#define REDOUBT_VIEW_LAB_EXHIBITS_SEARCH_CHANGES_H

#include "path/teaching/stepper.h"
#include "view/lab/exhibit.h"

enum {
    CHANGES_BLOCKS_ACROSS = 128, /* at most, whatever the map's size */
};

/* From `first` up to `end`. Zeroed, it is empty. */
struct step_range {
    int32_t first;
    int32_t end;
};

struct search_changes {
    const struct search_state *state;
    int32_t shift; /* a block's side is two to this power */
    struct step_range blocks[CHANGES_BLOCKS_ACROSS][CHANGES_BLOCKS_ACROSS];
    struct step_range rows[CHANGES_BLOCKS_ACROSS]; /* of blocks */
    struct step_range restarts; /* each changes every cell that has been reached */
};

/* Becomes the listener of a stepper that is about to be started or repaired on this map. */
void search_changes_follow(struct search_changes *changes, struct stepper *stepper,
                           const struct cost_map *map);

/* For a cell that looks different in this step, though no event says so. */
void search_changes_add(struct search_changes *changes, struct point at);

/* As an exhibit's `list_changes`. A moment is a step. */
int32_t search_changes_list(const struct search_changes *changes, int32_t since,
                            struct change_listener listener);

#endif
