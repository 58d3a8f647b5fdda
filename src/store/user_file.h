/*
 * Files that the user names. Every command reads and writes them here, so the same holds for all:
 *
 *   - "-" is standard input, or standard output; all else that is printed then goes to standard
 *     error.
 *   - An input of the run is not written over, nor is a file that another process is writing.
 *   - A file that may hold somebody's work is first kept as NAME.~1~, and a notice says so.
 *   - A write is atomic, and goes through symbolic links.
 */
#ifndef REDOUBT_STORE_USER_FILE_H
#define REDOUBT_STORE_USER_FILE_H

#include <string.h>

#include "store/store.h"
#include "sys/folder.h"
#include "sys/stream.h"

static inline bool user_file_is_standard(const char *path)
{
    return strcmp(path, STREAM_STANDARD) == 0;
}

/* For an argument that is a file or else a name: whether it is, or is written like, a file. */
bool user_file_is_path(const char *word);

/*
 * The first of the paths that has that name, in any letter case. `name_of` writes a path's name, in
 * at most FILE_PATH_BYTES. If there is none it returns NULL, and the error calls it a `noun`.
 */
const char *user_file_find_named(const struct file_list *paths, const char *wanted,
                                 void (*name_of)(char *name, const char *path), const char *noun,
                                 struct error *error);

/* For a path that was typed on a screen: expands "~/", and makes "-" the name of a file. */
void user_file_expand_typed(char *path, size_t path_bytes);

/* For a path that is shown on a screen: writes the home folder as "~". */
void user_file_abbreviate(char out[FILE_PATH_BYTES], const char *path);

/* As file_read(), on any thread. Standard input gives the same text each time. */
bool user_file_read(const char *path, size_t limit_bytes, struct buffer *out, struct error *error);

/* What is to be written. It decides which old contents need no backup, besides none at all. */
enum user_file_kind {
    USER_FILE_RECORDING, /* replaces a finished recording */
    USER_FILE_RESUMED,   /* replaces the recording that it was read from */
    USER_FILE_CAST,      /* replaces a cast */
    USER_FILE_TRACE,     /* replaces a trace */
    USER_FILE_FRAME,     /* replaces nothing */
    USER_FILE_ANSWERS,   /* replaces nothing */
    USER_FILE_DRAWING,   /* replaces an SVG or HTML file that an editor has not rewritten */
    USER_FILE_MAP,       /* replaces a map, even the one that was read */
    USER_FILE_RESTYLED,  /* may write over the maze that was read, but replaces nothing */
    USER_FILE_EDITED,    /* replaces anything, even an input: the user has asked for just that */
};

/* Zeroed, it is closed. While it is open it must not move, and one thread at a time may use it. */
struct user_file {
    char path[FILE_PATH_BYTES];
    struct write_lock write_lock;
    struct file_info replaceable; /* the state of the file in which it needs no backup */
    char backup[FILE_PATH_BYTES]; /* the latest that was made, or empty */
    struct file_draft draft;      /* see user_file_write_part() */

    /* For the recording of a match; see user_file_grow(). */
    size_t grown_bytes;
    int32_t permissions;  /* that it will have once it is finished */
    bool has_other_match; /* the resume file beside it is not this writer's */

    bool is_stream; /* a pipe, a device or a standard stream, which cannot be replaced */
    struct output_stream stream;
};

/* Checks and locks, and changes nothing yet: call it before the work. Only on the main thread. */
enum lock_result user_file_open(struct user_file *file, const char *path, enum user_file_kind kind,
                                struct error *error);
void user_file_close(struct user_file *file);

/*
 * For a recording in a folder that the process has locked as a whole. It takes no lock, writes
 * nothing and replaces whatever is there, so any thread may call it, and it does not wait.
 */
void user_file_open_own(struct user_file *file, const char *path);

/*
 * For a series of recordings, NAME.EXT, NAME-2.EXT and so on: opens the first from `*number`, which
 * counts from 1, that is neither there nor locked, and sets `*number` to it.
 */
bool user_file_open_unused(struct user_file *file, const char *path, int32_t *number,
                           struct error *error);

static inline bool user_file_is_open(const struct user_file *file)
{
    return file->path[0] != '\0';
}

/* Whether it is open, and `path` is one of its names, even if nothing is written yet. */
bool user_file_is_named(const struct user_file *file, const char *path);

/* Makes the backup now, if one is due. */
bool user_file_back_up(struct user_file *file, struct error *error);

/*
 * Replaces the contents, after any backup. A second text begins with the first, since a stream is
 * sent only what is new. Unless there is a backup to report, it allocates nothing.
 */
bool user_file_write(struct user_file *file, const struct buffer *text, struct error *error);

/*
 * For a text that is too long for memory: this takes each part but the last, which is for
 * user_file_write(). Only a stream gets any of it before then.
 */
bool user_file_write_part(struct user_file *file, const struct buffer *part, struct error *error);

/*
 * As user_file_write(), for a regular file that a host writes during its match, but a second text
 * is appended. The file is private, and has its resume file beside it, until user_file_finish(). A
 * backup of such a file takes the resume file with it.
 */
bool user_file_grow(struct user_file *file, const struct buffer *text, struct error *error);
bool user_file_write_resume_file(const struct user_file *file, const struct buffer *text,
                                 struct error *error);
bool user_file_finish(const struct user_file *file, struct error *error);

#define USER_FILE_RESUME_SUFFIX ".resume"

void user_file_resume_path(char out[FILE_PATH_BYTES], const char *path);
bool user_file_has_resume_file(const char *path);

/* Opens, writes and closes. */
bool user_file_write_once(const char *path, enum user_file_kind kind, const struct buffer *text,
                          struct error *error);

/*
 * For work that could be written nowhere else: tries a new file in $TMPDIR, whose name ends in
 * `suffix`, and if that works adds to the error how the subcommand `opener` opens it.
 */
void user_file_rescue(const struct buffer *text, const char *suffix, const char *opener,
                      struct error *error);

#endif
