/* Blocks, tiles and relics: a picture of each, and what comes of taking it. */
#ifndef REDOUBT_VIEW_GUIDE_PRIZE_FACTS_H
#define REDOUBT_VIEW_GUIDE_PRIZE_FACTS_H

#include "view/widgets/sheet.h"

/* One cell of a tile, turned clockwise. */
struct sprite sprite_of_tile(const struct canvas *canvas, const struct tile *tile, int32_t turn,
                             struct point at);

/* Sets off the land of a tile that is not laid yet, alike on its card and in its ghost. */
struct sprite sprite_as_new_ground(const struct canvas *canvas, struct sprite sprite,
                                   enum colour paper);

/* For a Block, a tile or a relic: TILE_SIDE rows of picture, centred, and then words. */
void prize_picture(struct sheet *sheet, const struct content *content, enum section section,
                   int32_t index);
void prize_facts(struct sheet *sheet, const struct content *content, enum section section,
                 int32_t index);

#endif
