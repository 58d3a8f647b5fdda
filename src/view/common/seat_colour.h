/* The colours that tell the seats of a co-op game apart, and the teams of a match. */
#ifndef REDOUBT_VIEW_COMMON_SEAT_COLOUR_H
#define REDOUBT_VIEW_COMMON_SEAT_COLOUR_H

#include "view/widgets/colour.h"

struct seat_colour {
    const char *name; /* "Blue" */
    enum colour ink;  /* bright: an ink, or a paper under COLOUR_BLACK */
};

/* By the number of a seat or a team, from 0. They repeat after the eighth. */
struct seat_colour seat_colour(int32_t number);

#endif
