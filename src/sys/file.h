/* Whole files: read with a size limit, and written atomically, so a crash leaves old or new. */
#ifndef REDOUBT_SYS_FILE_H
#define REDOUBT_SYS_FILE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "base/buffer.h"
#include "base/error.h"

enum {
    /* More than the system takes, so a path that was cut short to fit is refused, not followed. */
    FILE_PATH_BYTES = 4200,

    FILE_PERMISSION_BITS = 0777,
};

/* Ends the name of the hidden file that an interrupted write may leave beside its target. */
#define FILE_TEMPORARY_SUFFIX ".part"

enum file_kind {
    FILE_MISSING, /* or out of reach */
    FILE_REGULAR,
    FILE_FOLDER,
    FILE_SPECIAL,
};

struct file_info {
    enum file_kind kind;
    int64_t size_bytes;
    int64_t modified_ns; /* since 1970 */
    uint64_t device;
    uint64_t inode;
};

/* Whether both describe one file, with no change to it in between. */
static inline bool file_info_equal(struct file_info a, struct file_info b)
{
    return a.device == b.device && a.inode == b.inode && a.modified_ns == b.modified_ns &&
           a.size_bytes == b.size_bytes;
}

/* Follows symbolic links. */
struct file_info file_describe(const char *path);
struct file_info file_describe_open(int descriptor);

/* Whether it exists, and belongs to the user that this process runs as. */
bool file_is_own(const char *path);

/* Whether both lead to one file that exists. */
bool file_is_same(const char *a, const char *b);
bool file_is_open_as(const char *path, int descriptor);

void file_join(char out[FILE_PATH_BYTES], const char *folder, const char *name);

/* Where a write to `path` lands: the end of any chain of symbolic links, which need not exist. */
void file_follow_links(char out[FILE_PATH_BYTES], const char *path);

/* What follows the last slash, within `path`. */
const char *file_base_name(const char *path);

/* What precedes it, or ".". `out` may be `path`. */
void file_parent(char out[FILE_PATH_BYTES], const char *path);

/* "path: cannot <action>: <the cause in errno>". Always false. */
bool file_fail(struct error *error, const char *path, const char *action);

/*
 * Replaces the contents of `out` with the file's; a pipe will do. One that is over `limit_bytes`
 * is refused, without being read if its size is known.
 */
bool file_read(const char *path, size_t limit_bytes, struct buffer *out, struct error *error);

/* The same for the rest of an open file, which `path` names in an error. */
bool file_read_open(int descriptor, const char *path, size_t limit_bytes, struct buffer *out,
                    struct error *error);

/*
 * Writes a temporary file, syncs it, renames it over `path` and syncs the folder. On failure the
 * old file stays whole. A link is written through, and a device or a pipe is simply written to.
 * It allocates nothing.
 */
bool file_write(const char *path, const void *bytes, size_t length, struct error *error);

/* A regular file that is being written in parts, as file_write() would. Zeroed, there is none. */
struct file_draft {
    char temporary[FILE_PATH_BYTES];
    int descriptor;
};

static inline bool file_draft_is_begun(const struct file_draft *draft)
{
    return draft->temporary[0] != '\0';
}

/* The first part begins it. Each call names the same `path`, which stays as it is until the last.
 */
bool file_draft_add(struct file_draft *draft, const char *path, const struct buffer *part,
                    struct error *error);
bool file_draft_finish(struct file_draft *draft, const char *path, struct error *error);

/* Does nothing unless it is begun, and not finished. */
void file_draft_discard(struct file_draft *draft);

/* As file_write(), for a regular file that this user alone may read. A link at `path` is replaced.
 */
bool file_write_private(const char *path, const void *bytes, size_t length, struct error *error);

/*
 * Appends to a file and syncs it, if it is still as `known` describes, and updates that. On failure
 * the file is cut back to what it was. It allocates nothing.
 */
bool file_extend(const char *path, struct file_info *known, const void *bytes, size_t length,
                 struct error *error);

/* Those of the file, or if it is missing of a new one. No other thread may be making a file. */
int32_t file_permissions(const char *path);

/* Some file systems have none, so no failure is reported. */
void file_set_permissions(const char *path, int32_t permissions);

/*
 * Adds whole lines to a file, which it makes if need be, and syncs it. If the file's last line has
 * no ending it is given one. On failure the file is cut back to what it was, so writers must take
 * turns by a lock.
 */
bool file_append_lines(const char *path, const struct buffer *lines, struct error *error);

/* Writes a file that must be new, for this user alone. On failure it leaves none. */
bool file_create_private(const char *path, const void *bytes, size_t length);

/* Removes `path` if it is a temporary file of file_write() whose writer has died. */
void file_remove_if_abandoned(const char *path);

/* Keeps a file's present contents under the first free name of PATH.~1~, PATH.~2~ and so on. */
bool file_back_up(const char *path, char backup[FILE_PATH_BYTES], struct error *error);

/* Whether file_write() is likely to work: for failing before long work, not after it. */
bool file_check_writable(const char *path, struct error *error);

/* Succeeds too if there was no such file. */
bool file_remove(const char *path, struct error *error);

/* Writes everything, through signals and short writes. Safe in a signal handler. */
bool file_write_all(int descriptor, const void *bytes, size_t length);

#endif
