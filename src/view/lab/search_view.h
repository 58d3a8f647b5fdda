/* A search in words: its name, its pseudocode, its queue and what it just did. */
#ifndef REDOUBT_VIEW_LAB_SEARCH_VIEW_H
#define REDOUBT_VIEW_LAB_SEARCH_VIEW_H

#include "path/search.h"
#include "view/lab/exhibit.h"

/* Text that lives as long as the expression that holds it. */
struct figure {
    char text[32];
};

/* A length in a search's units, with up to two decimals: "7", "7.41". */
struct figure figure_of_length(int64_t length);

/* "3,12". */
struct figure figure_of_cell(struct point at);

static inline int64_t search_length_tenths(int64_t length)
{
    return (length * LOOK_TENTHS + SEARCH_STRAIGHT / 2) / SEARCH_STRAIGHT;
}

void search_words_title(const struct search_method *method, struct commentary *out);

/* Fills the code, narration and list. `by_line` tells of the last step, and not the whole round. */
void search_words_progress(const struct search *search, bool by_line, struct commentary *out);

void search_words_inspect(const struct search *search, struct point at, struct commentary *out);

/* How a cell stands in a search. */

enum cell_role search_role(const struct search *search, struct point at);

/* With `by_line`, the neighbour that was looked at last stands out. */
struct cell_look search_look(const struct search *search, struct point at, enum caption caption,
                             bool by_line);

#endif
