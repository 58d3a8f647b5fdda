/* What a map must have, which depends on what it is wanted for. */
#ifndef REDOUBT_CORE_MAP_USE_H
#define REDOUBT_CORE_MAP_USE_H

#include <stddef.h>

#include "base/error.h"
#include "core/content/rules.h"
#include "core/map.h"

/* None may have two bases. */
enum map_use {
    MAP_FOR_SEARCH, /* up to MAP_MAX_SEARCH_SIDE; spawns and the base are optional */
    MAP_FOR_GAME,   /* up to MAX_BOARD_SIDE; a base, a spawn, and a route from each spawn */
    MAP_FOR_ROADS,  /* the same, with routes that keep to the road */
};

enum map_use map_use_in(enum mode mode);

/* These errors name no file. A reader can ask this one before it has made the map. */
bool map_size_suits(size_t width, size_t height, enum map_use use, struct error *error);

/* On failure `*row` is the one at fault, or NONE if the whole map is. */
bool map_suits(const struct map *map, enum map_use use, int32_t *row, struct error *error);

#endif
