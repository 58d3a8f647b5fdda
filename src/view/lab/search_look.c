#include "view/lab/search_look.h"

#include "view/lab/search_words.h"

static enum cell_role role_of(const struct search *search, int32_t which,
                              const struct search_node *node)
{
    bool in_round = search->status == SEARCH_RUNNING && which == search->side &&
                    search->current != FRONTIER_NONE;
    if (in_round && node == &search->sides[which].nodes[search->current]) {
        return CELL_CURRENT;
    }
    if (node->is_taken) {
        return which == SIDE_START ? CELL_TAKEN : CELL_TAKEN_BY_GOAL;
    }
    if (which == SIDE_GOAL) {
        return CELL_WAITING_FOR_GOAL;
    }
    return in_round && node->parent == search->current ? CELL_FRESH : CELL_WAITING;
}

enum cell_role search_role(const struct search *search, struct point at)
{
    for (int32_t which = 0; which < SIDE_COUNT; which++) {
        const struct search_node *node = search_node_at(search, which, at);
        if (node != NULL) {
            return role_of(search, which, node);
        }
    }
    return CELL_PLAIN;
}

struct cell_look search_look(const struct search *search, struct point at, enum caption caption,
                             bool by_line)
{
    struct cell_look look = CELL_LOOK_PLAIN;
    int32_t which = search_node_at(search, SIDE_START, at) != NULL ? SIDE_START : SIDE_GOAL;
    const struct search_node *node = search_node_at(search, which, at);
    bool guided = search_method_is_guided(&search->method);
    if (guided && (node != NULL || caption == CAPTION_H)) {
        look.h_tenths = search_length_tenths(search_estimate(search, at));
    }
    if (node != NULL) {
        const struct frontier *side = &search->sides[which];
        look.role = role_of(search, which, node);
        look.g_tenths = search_length_tenths(node->g);
        look.f_tenths = search_length_tenths(node->g + search_estimate(search, at));
        if (node->parent != FRONTIER_NONE) {
            look.arrow = move_opposite(search_entering_move(search, which, node));
        }
        if (caption == CAPTION_QUEUE && !node->is_taken) {
            look.place = frontier_count_ahead(side, side->node_of[node->key]) + 1;
        }
    }
    if (by_line && search->looks > 0 && point_equal(at, search->last.at)) {
        look.role = CELL_LOOKED_AT;
    }
    return look;
}
