/* A map in miniature, for choosing one. */
#ifndef REDOUBT_VIEW_COMMON_MAP_THUMBNAIL_H
#define REDOUBT_VIEW_COMMON_MAP_THUMBNAIL_H

#include "core/map.h"
#include "view/widgets/canvas.h"

/* Centred in the box, and shrunk if need be, though never so that a spawn or the base is lost. */
void map_thumbnail_draw(const struct map *map, struct canvas *canvas, struct box box);

#endif
