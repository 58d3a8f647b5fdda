/* A level that is being edited: the text that it came from, the text that it now is, and its file.
 */
#ifndef REDOUBT_STORE_EDITED_LEVEL_H
#define REDOUBT_STORE_EDITED_LEVEL_H

#include "model/level_design.h"
#include "store/content_files.h"
#include "store/store.h"

/* Zeroed, it may be freed. It points into itself: never copy one. */
struct edited_level {
    struct content_choice choice;
    struct content_loader loader; /* with the level's own changes */
    struct buffer first_text;     /* empty for a new level */
    struct level_design first_design;

    struct map map;    /* the latest that was drawn, or that the level gave */
    bool is_map_drawn; /* if not, the text's own "map" stays, or its lack of one */
    bool has_tiles;    /* the text lays some, and `map` shows them laid */

    /* As of edited_level_update(). */
    struct buffer text;
    struct setup setup;
    struct board *board; /* at tick 0; NULL if there is a fault */
    struct error fault;  /* it names the field, but no file or line */

    struct buffer saved_text;
    char path[FILE_PATH_BYTES]; /* where it was read or last saved; or empty */
    struct file_info file;      /* as that was then */
};

/*
 * With no map, a fresh seed makes one. This and the next leave the level updated with
 * `first_design`; free it whether or not they succeed.
 */
bool edited_level_new(struct edited_level *level, const struct map *map,
                      const struct content_choice *choice, struct error *error);

/* It opens a level that cannot be played, if the editor has a control for what is wrong. */
bool edited_level_open(struct edited_level *level, const char *path,
                       const struct content_choice *choice, struct error *error);
void edited_level_free(struct edited_level *level);

/* Fails if the level has tiles, and a fault that keeps them from being laid. */
bool edited_level_can_draw(const struct edited_level *level, struct error *error);

/*
 * Copies the map, and returns whether it differs. It then takes the place of any tiles. False too,
 * with an error, if it is too large or the level cannot be drawn on.
 */
bool edited_level_set_map(struct edited_level *level, const struct map *map, struct error *error);

/* Writes the text afresh, and reads it as a game would. Returns whether the text has changed. */
bool edited_level_update(struct edited_level *level, const struct level_design *design);

bool edited_level_is_unsaved(const struct edited_level *level);

/* A bare name is one of the player's own levels; anything else is a path. `store` may be NULL. */
void edited_level_path(char path[FILE_PATH_BYTES], const struct store *store, const char *name);

/* Whether saving there would replace anything but the very file that was read or last saved. */
bool edited_level_would_replace(const struct edited_level *level, const char *path);

bool edited_level_save(struct edited_level *level, const struct store *store, const char *path,
                       struct error *error);

#endif
