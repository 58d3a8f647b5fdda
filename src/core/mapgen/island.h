/*
 * The maps that a seed generates. A written scenario may name only its seed, so a change to these
 * is a change of the rules; see core/revision.h.
 */
#ifndef REDOUBT_CORE_MAPGEN_ISLAND_H
#define REDOUBT_CORE_MAPGEN_ISLAND_H

#include "core/setup.h"

/* The maze builder's island, with a route from its spawn to its base. */
struct map island_for_maze(uint64_t seed, enum world world);

/* The tile hunter's sea, with one starting tile in it. No map if the content has no such tile. */
struct map island_for_tiles(uint64_t seed, enum world world, const struct content *content);

#endif
