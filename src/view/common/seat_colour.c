#include "view/common/seat_colour.h"

#include "base/macros.h"

static const struct seat_colour colours[] = {
    {"Blue", COLOUR_SKY},      {"Red", COLOUR_CORAL},   {"Green", COLOUR_LIME},
    {"Violet", COLOUR_VIOLET}, {"Cyan", COLOUR_CYAN},   {"Orange", COLOUR_ORANGE},
    {"Pink", COLOUR_PINK},     {"Khaki", COLOUR_KHAKI},
};

struct seat_colour seat_colour(int32_t number)
{
    return colours[number % COUNT_OF(colours)];
}
