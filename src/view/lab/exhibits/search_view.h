/* What the lab shows of a search's state: each cell's look and numbers, and the queue. */
#ifndef REDOUBT_VIEW_LAB_EXHIBITS_SEARCH_VIEW_H
#define REDOUBT_VIEW_LAB_EXHIBITS_SEARCH_VIEW_H

#include "path/teaching/stepper.h"
#include "view/common/display_text.h"
#include "view/lab/exhibit.h"

/* A length in a search's units, exact or to two decimals: "7", "7.5", "7.41", "14.90"; or "none"
 * for no route. */
struct display_text display_length(int64_t length);

/* "3,12". */
struct display_text display_cell(struct point at);

/* The numbers by which the queue ranks a cell: "f 9 h 4". Only D* Lite has a `settled_g`. */
struct display_text display_rank(const struct search_problem *problem, struct point at, int64_t g,
                                 int64_t settled_g);

static inline bool search_has_stack(const struct search_method *method)
{
    return method->algorithm == SEARCH_DFS || search_method_is_deepening(method);
}

static inline int64_t search_length_thousandths(int64_t length)
{
    return length * LOOK_ONE / SEARCH_STRAIGHT;
}

void search_describe_method(const struct search_method *method, struct commentary *out);

/* Fills the list: the queue, or for a search that deepens, the stack of its recursion. */
void search_describe_queue(const struct stepper *stepper, struct commentary *out);

void search_describe_cell(const struct stepper *stepper, struct point at, struct commentary *out);

/* As an exhibit's `highest_role`. */
enum cell_role search_highest_role(const struct stepper *stepper, struct box cells, int32_t stride);

/* With `by_line`, the neighbour that was looked at last stands out. */
struct cell_look search_look(const struct stepper *stepper, struct point at, enum caption caption,
                             bool by_line);

#endif
