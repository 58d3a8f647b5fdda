/*
 * A level's text, for the editor. Reading takes only the keys that the editor has controls for;
 * writing replaces only those that were changed, so all else in the text stays as it was.
 */
#ifndef REDOUBT_FORMAT_LEVEL_DESIGN_TEXT_H
#define REDOUBT_FORMAT_LEVEL_DESIGN_TEXT_H

#include "base/buffer.h"
#include "base/lines.h"
#include "model/level_design.h"
#include "json/json.h"

/* It does not ask whether the level can be played. Free the design whether or not this works. */
bool design_text_read(const struct json *level, const struct content *content,
                      struct level_design *design, struct error *error);

/* What an editing session starts from. */
struct design_origin {
    struct source source;              /* a level's text, which parses */
    const struct level_design *design; /* as read from it */
};

/* Appends a whole file. `origin` is NULL for a new level, and `map` if the origin's is to stay. */
void design_text_write(struct buffer *out, const struct design_origin *origin,
                       const struct level_design *design, const struct map *map,
                       const struct content *content);

/* Takes "tiles" out of a level's text. The buildings, if there are any, become its "built". */
void design_text_replace_tiles(struct buffer *text, const struct level_piece buildings[],
                               int32_t count, const struct content *content);

#endif
