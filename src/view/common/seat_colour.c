#include "view/common/seat_colour.h"

#include "base/macros.h"

/* No two are alike even among 16 colours. None is red, which is for enemies and errors. */
static const struct seat_colour colours[] = {
    {"Blue", COLOUR_SKY},      {"Yellow", COLOUR_YELLOW}, {"Green", COLOUR_LIME},
    {"Violet", COLOUR_VIOLET}, {"Orange", COLOUR_ORANGE}, {"Pink", COLOUR_PINK},
    {"Silver", COLOUR_SILVER}, {"Sage", COLOUR_GREEN},
};

struct seat_colour seat_colour(int32_t number)
{
    return colours[number % COUNT_OF(colours)];
}
