#include "view/common/seat_colour.h"

#include "base/macros.h"

/* No two are alike even among 16 colours. */
static const struct seat_colour colours[] = {
    {"Blue", COLOUR_SKY},      {"Red", COLOUR_RED},       {"Green", COLOUR_LIME},
    {"Violet", COLOUR_VIOLET}, {"Yellow", COLOUR_YELLOW}, {"Orange", COLOUR_ORANGE},
    {"Pink", COLOUR_PINK},     {"Silver", COLOUR_SILVER},
};

struct seat_colour seat_colour(int32_t number)
{
    return colours[number % COUNT_OF(colours)];
}
