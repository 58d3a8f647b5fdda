/* How a cell stands in a search. */
#ifndef REDOUBT_VIEW_LAB_SEARCH_LOOK_H
#define REDOUBT_VIEW_LAB_SEARCH_LOOK_H

#include "path/search.h"
#include "view/lab/exhibit.h"

enum cell_role search_role(const struct search *search, struct point at);

/* With `by_line`, the neighbour that was looked at last stands out. */
struct cell_look search_look(const struct search *search, struct point at, enum caption caption,
                             bool by_line);

#endif
