/* A file of pictures, as "Sprites" in redoubt-content(5) describes it. */
#ifndef REDOUBT_FORMAT_SPRITE_FILE_H
#define REDOUBT_FORMAT_SPRITE_FILE_H

#include "base/lines.h"
#include "model/art.h"

#define SPRITE_FILE_SUFFIX ".sprites"

enum {
    SPRITE_FILE_MAX_BYTES = 1 << 20,
};

extern const char *const art_group_names[ART_GROUP_COUNT];

/* On failure there is nothing to free. */
bool sprite_file_read(struct source source, struct art *art, struct error *error);

/* Whether a picture may hold it: it is printable, and one column wide in every locale. */
bool sprite_file_allows(uint32_t character);

#endif
