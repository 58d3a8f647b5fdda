/*
 * The maps that a seed generates. A written scenario may name only its seed, so a change to these
 * is a change of the rules; see core/revision.h.
 */
#ifndef REDOUBT_CORE_MAPGEN_ISLAND_H
#define REDOUBT_CORE_MAPGEN_ISLAND_H

#include "core/setup.h"

/*
 * Gives a setup with no map its own: on open ground an island with a route from each spawn, whose
 * family it then names; for roads the sea with one starting tile in it, or no map if the content
 * has no such tile. Either grows with a party.
 */
void island_generate(struct setup *setup, const struct content *content);

/* Whether a family's sketch joins every cell for a spawn to every cell for the base. */
bool island_is_joined(const struct island *family);

/* How many plots the sea of the tile hunter is across and down. */
struct point island_sea_plots(enum world world);

/* A new map of a sea of that size, with one starting tile on a plot of it. */
struct map island_from_tile(struct point plots, const struct tile *tile, int32_t turn,
                            struct point plot);

#endif
