#include "view/common/map_thumbnail.h"

#include "base/integer.h"

/* Where one character covers several cells, the earliest of these is shown. */
static const struct {
    char letter;
    char character;
    struct pen pen;
} looks[] = {
    {MAP_BASE, '@', {COLOUR_GOLD, COLOUR_DARK_BROWN, PEN_BOLD}},
    {MAP_SPAWN, '>', {COLOUR_RED, COLOUR_ROUTE, PEN_BOLD}},
    {MAP_ROAD, '.', {COLOUR_TAN, COLOUR_ROUTE, 0}},
    {MAP_CRYSTAL, '*', {COLOUR_VIOLET, COLOUR_GROUND, 0}},
    {MAP_QUARRY, 'o', {COLOUR_TAN, COLOUR_GROUND, 0}},
    {MAP_TREES, '^', {COLOUR_FOREST, COLOUR_GROUND, 0}},
    {MAP_ROCK, '#', {COLOUR_SILVER, COLOUR_STONE, 0}},
    {MAP_WATER, '~', {COLOUR_BLUE, COLOUR_DARK_BLUE, 0}},
    {MAP_GROUND, ' ', {COLOUR_DEFAULT, COLOUR_GROUND_ALTERNATE, 0}},
};

static int32_t look_of(const struct map *map, struct point corner, struct point size)
{
    int32_t look = COUNT_OF(looks) - 1;
    for (int32_t y = corner.y; y < int_min(corner.y + size.y, map->height); y++) {
        for (int32_t x = corner.x; x < int_min(corner.x + size.x, map->width); x++) {
            for (int32_t i = 0; i < look; i++) {
                look = looks[i].letter == map_at(map, (struct point){x, y}) ? i : look;
            }
        }
    }
    return look;
}

static int32_t divide_up(int32_t a, int32_t b)
{
    return (a + b - 1) / b;
}

void map_thumbnail_draw(const struct map *map, struct canvas *canvas, struct box box)
{
    /* A character is about twice as tall as it is wide. */
    int32_t scale =
        int_max(divide_up(map->width, box.width), divide_up(map->height, 2 * box.height));
    bool is_full_size = 2 * map->width <= box.width && map->height <= box.height;
    struct point size = {scale, is_full_size ? 1 : 2 * scale};
    int32_t spread = is_full_size ? 2 : 1;
    int32_t columns = divide_up(map->width, size.x) * spread;
    int32_t rows = divide_up(map->height, size.y);
    for (int32_t y = 0; y < rows; y++) {
        for (int32_t x = 0; x < columns; x++) {
            int32_t look = look_of(map, (struct point){x / spread * size.x, y * size.y}, size);
            canvas_put(canvas, box.x + (box.width - columns) / 2 + x,
                       box.y + (box.height - rows) / 2 + y, (uint32_t)looks[look].character,
                       looks[look].pen);
        }
    }
}
