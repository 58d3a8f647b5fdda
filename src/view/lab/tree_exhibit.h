/* A boss in a real game, beside its behaviour tree. A frame is half a second. */
#ifndef REDOUBT_VIEW_LAB_TREE_EXHIBIT_H
#define REDOUBT_VIEW_LAB_TREE_EXHIBIT_H

#include "view/lab/exhibit.h"

extern const struct exhibit_class tree_exhibit;

#endif
