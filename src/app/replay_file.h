/* A replay read from disk, with the installed content and maps for whatever it leaves out. */
#ifndef REDOUBT_APP_REPLAY_FILE_H
#define REDOUBT_APP_REPLAY_FILE_H

#include "base/buffer.h"
#include "format/replay.h"

struct replay_file {
    struct buffer name;
    struct buffer text;
    struct replay replay;
};

/*
 * Reads and checks the whole file, running none of it. NULL if it is unusable. A `content_folder`,
 * unless NULL, is laid over the shipped content and takes the place of the file's own.
 */
struct replay_file *replay_file_open(const char *path, const char *content_folder,
                                     struct error *error);

/* The same for text that is already in memory, which is copied. */
struct replay_file *replay_file_from_source(struct source source, const char *content_folder,
                                            struct error *error);

/* NULL is allowed. */
void replay_file_close(struct replay_file *file);

#endif
