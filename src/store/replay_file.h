/* A replay read from disk, with the installed content and maps for whatever it leaves out. */
#ifndef REDOUBT_STORE_REPLAY_FILE_H
#define REDOUBT_STORE_REPLAY_FILE_H

#include "format/replay/replay.h"
#include "store/content_files.h"

struct replay_file {
    struct buffer name;
    struct buffer text;
    struct replay replay;
};

/*
 * Reads and checks the whole file, running none of it. NULL if it is unusable. `content`, unless
 * it is NULL, takes the place of any content that the file holds. `progress` may be NULL.
 */
struct replay_file *replay_file_open(const char *path, const struct content_choice *content,
                                     const struct progress *progress, struct error *error);

/* The same for text that is already in memory, which is copied. */
struct replay_file *replay_file_from_source(struct source source,
                                            const struct content_choice *content,
                                            struct error *error);

/* NULL is allowed. */
void replay_file_close(struct replay_file *file);

/* False, with the warning in `warning`, if a torn last line was dropped or keys were reordered. */
bool replay_file_is_intact(const struct replay_file *file, struct error *warning);

/* Adds `path`, or if it is a folder each *.replay under it, of which there must be one. */
bool replay_files_find(const char *path, struct file_list *list, struct error *error);

#endif
