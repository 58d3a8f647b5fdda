/* The game's distance field as it fills, a cell a frame, and a crowd that walks down it. */
#ifndef REDOUBT_VIEW_LAB_FIELD_EXHIBIT_H
#define REDOUBT_VIEW_LAB_FIELD_EXHIBIT_H

#include "view/lab/exhibit.h"

extern const struct exhibit_class field_exhibit;

#endif
