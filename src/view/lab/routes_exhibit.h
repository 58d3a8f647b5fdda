/* How the game traces the routes of a crowd, an enemy a frame. */
#ifndef REDOUBT_VIEW_LAB_ROUTES_EXHIBIT_H
#define REDOUBT_VIEW_LAB_ROUTES_EXHIBIT_H

#include "view/lab/exhibit.h"

extern const struct exhibit_class routes_exhibit;

#endif
