#include "core/map.h"

#include <stdlib.h>
#include <string.h>

#include "base/memory.h"

static size_t count_cells(const struct map *map)
{
    return (size_t)map->width * (size_t)map->height;
}

struct map map_new(int32_t width, int32_t height, char letter)
{
    struct map map = {.width = width, .height = height};
    MEMORY_NEW(map.letters, count_cells(&map));
    memset(map.letters, letter, count_cells(&map));
    return map;
}

struct map map_copy(const struct map *map)
{
    struct map copy = *map;
    if (map->letters != NULL) {
        copy.letters = memory_duplicate(map->letters, count_cells(map), 1);
    }
    return copy;
}

void map_free(struct map *map)
{
    free(map->letters);
    *map = (struct map){0};
}

bool map_find(const struct map *map, char letter, struct point *at)
{
    const char *found = memchr(map->letters, letter, count_cells(map));
    if (found == NULL) {
        return false;
    }
    int32_t cell = (int32_t)(found - map->letters);
    *at = (struct point){cell % map->width, cell / map->width};
    return true;
}

bool map_letter_is_known(char letter)
{
    return map_letter_is_walkable(letter) || letter == MAP_ROCK || letter == MAP_WATER ||
           letter == MAP_TREES || letter == MAP_QUARRY || letter == MAP_CRYSTAL;
}

bool map_letter_is_walkable(char letter)
{
    return letter == MAP_GROUND || map_letter_is_road(letter) || (letter >= '1' && letter <= '9');
}

bool map_letter_is_road(char letter)
{
    return letter == MAP_ROAD || letter == MAP_SPAWN || letter == MAP_BASE;
}

bool *map_flood(const struct map *map, struct point from, bool (*passes)(char letter))
{
    bool *reached = memory_new(count_cells(map), sizeof *reached);
    struct point *waiting = memory_new(count_cells(map), sizeof *waiting);
    int32_t count = 0;
    waiting[count++] = from;
    reached[from.y * map->width + from.x] = true;
    while (count > 0) {
        struct point at = waiting[--count];
        for (int32_t direction = 0; direction < DIRECTION_COUNT; direction++) {
            struct point next = point_step(at, direction);
            int32_t cell = next.y * map->width + next.x;
            if (point_inside(next, map->width, map->height) && !reached[cell] &&
                passes(map->letters[cell])) {
                reached[cell] = true;
                waiting[count++] = next;
            }
        }
    }
    free(waiting);
    return reached;
}
