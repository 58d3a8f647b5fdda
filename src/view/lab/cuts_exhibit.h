/* The game's one pass for all the cells where a wall would be refused. */
#ifndef REDOUBT_VIEW_LAB_CUTS_EXHIBIT_H
#define REDOUBT_VIEW_LAB_CUTS_EXHIBIT_H

#include "view/lab/exhibit.h"

extern const struct exhibit_class cuts_exhibit;

#endif
