/*
 * How each thing on a board looks in a large cell. The characters come from the canvas's art, by
 * id, and the pens from the thing's small sprite. What has no picture gets one made from its glyph.
 */
#ifndef REDOUBT_VIEW_COMMON_LARGE_SPRITE_H
#define REDOUBT_VIEW_COMMON_LARGE_SPRITE_H

#include "model/art.h"
#include "view/common/sprite.h"

enum {
    LARGE_COLUMNS = 4,
    LARGE_ROWS = 2,
};

struct large_sprite {
    uint32_t characters[LARGE_ROWS][LARGE_COLUMNS];
    struct pen pens[LARGE_ROWS];
};

/* The small sprite in the middle of the upper row. */
struct large_sprite large_sprite_from_small(struct sprite small);

/* `at` varies the pictures, so that a wood or the sea is no grid. */
struct large_sprite large_sprite_of_terrain(const struct canvas *canvas, enum terrain terrain,
                                            struct point at);
struct large_sprite large_sprite_of_route(const struct canvas *canvas, int32_t direction);
struct large_sprite large_sprite_of_rubble(const struct canvas *canvas);

/* With a `tier` of NONE, as when only a rival's level is known, no specialisation shows. */
struct large_sprite large_sprite_of_building(const struct canvas *canvas,
                                             const struct building_kind *kind, int32_t level,
                                             int32_t tier);

/* Its small sprite for a head, above its limbs. */
struct large_sprite large_sprite_of_captain(const struct captain_look *look);
struct large_sprite large_sprite_of_chest(void);

/* The enemy above its health bar. */
struct large_sprite large_sprite_of_enemy(const struct canvas *canvas,
                                          const struct content *content,
                                          const struct enemy_look *look);

/* Fills in an enemy's health bar of any length, and returns its pen. */
struct pen health_bar(const struct canvas *canvas, const struct enemy_look *look,
                      uint32_t characters[], int32_t columns);

#endif
