/* One search, or two side by side. A frame is a round of the search's loop. */
#ifndef REDOUBT_VIEW_LAB_SEARCH_EXHIBIT_H
#define REDOUBT_VIEW_LAB_SEARCH_EXHIBIT_H

#include "view/lab/exhibit.h"

extern const struct exhibit_class search_exhibit;

#endif
