#include "sys/file.h"

#include <assert.h>
#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/text.h"
#include "sys/clock.h"
#include "sys/entropy.h"

enum {
    READ_CHUNK_BYTES = 1 << 16,
    KIBIBYTE = 1 << 10,
    MEBIBYTE = 1 << 20,
    NEW_FILE_MODE = 0666,
    PERMISSION_BITS = 0777,
};

struct file_info file_describe(const char *path)
{
    struct stat status;
    if (stat(path, &status) != 0) {
        return (struct file_info){.kind = FILE_MISSING};
    }
    return (struct file_info){
        .kind = S_ISREG(status.st_mode)   ? FILE_REGULAR
                : S_ISDIR(status.st_mode) ? FILE_FOLDER
                                          : FILE_SPECIAL,
        .size_bytes = status.st_size,
        .modified_ns =
            (int64_t)status.st_mtim.tv_sec * CLOCK_NS_PER_SECOND + status.st_mtim.tv_nsec,
    };
}

static bool is_one_file(const struct stat *a, const struct stat *b)
{
    return a->st_dev == b->st_dev && a->st_ino == b->st_ino;
}

bool file_is_open_as(const char *path, int descriptor)
{
    struct stat named;
    struct stat opened;
    return stat(path, &named) == 0 && fstat(descriptor, &opened) == 0 &&
           is_one_file(&named, &opened);
}

bool file_is_same(const char *a, const char *b)
{
    struct stat first;
    struct stat second;
    return stat(a, &first) == 0 && stat(b, &second) == 0 && is_one_file(&first, &second);
}

void file_join(char out[FILE_PATH_BYTES], const char *folder, const char *name)
{
    text_format(out, FILE_PATH_BYTES, "%s%s%s", folder, text_has_suffix(folder, "/") ? "" : "/",
                name);
}

void file_resolve(char out[FILE_PATH_BYTES], const char *path)
{
    static_assert(FILE_PATH_BYTES > PATH_MAX, "realpath() writes up to PATH_MAX");
    if (realpath(path, out) == NULL) {
        text_copy(out, FILE_PATH_BYTES, path);
    }
}

const char *file_base_name(const char *path)
{
    const char *slash = strrchr(path, '/');
    return slash != NULL ? slash + 1 : path;
}

void file_parent(char out[FILE_PATH_BYTES], const char *path)
{
    size_t length = (size_t)(file_base_name(path) - path);
    if (length == 0) {
        text_copy(out, FILE_PATH_BYTES, ".");
        return;
    }
    length -= length > 1; /* the root keeps its slash */
    length = length < FILE_PATH_BYTES ? length : FILE_PATH_BYTES - 1;
    memmove(out, path, length);
    out[length] = '\0';
}

bool file_fail(struct error *error, const char *path, const char *action)
{
    return error_at(error, path, 0, "cannot %s: %s", action, strerror(errno));
}

static bool refuse_size(const char *path, size_t limit_bytes, struct error *error)
{
    if (limit_bytes % MEBIBYTE == 0) {
        return error_at(error, path, 0, "larger than the limit of %zu MiB", limit_bytes / MEBIBYTE);
    }
    if (limit_bytes % KIBIBYTE == 0) {
        return error_at(error, path, 0, "larger than the limit of %zu KiB", limit_bytes / KIBIBYTE);
    }
    return error_at(error, path, 0, "larger than the limit of %zu bytes", limit_bytes);
}

static bool read_all(int descriptor, const char *path, size_t limit_bytes, struct buffer *out,
                     struct error *error)
{
    char chunk[READ_CHUNK_BYTES];
    for (;;) {
        ssize_t count = read(descriptor, chunk, sizeof chunk);
        if (count < 0 && errno == EINTR) {
            continue;
        }
        if (count < 0) {
            return file_fail(error, path, "read");
        }
        if ((size_t)count > limit_bytes - out->length) {
            return refuse_size(path, limit_bytes, error);
        }
        buffer_append(out, chunk, (size_t)count);
        if (count == 0) {
            return true;
        }
    }
}

bool file_read(const char *path, size_t limit_bytes, struct buffer *out, struct error *error)
{
    buffer_truncate(out, 0);
    struct file_info info = file_describe(path);
    if (info.kind == FILE_REGULAR && (uint64_t)info.size_bytes > limit_bytes) {
        return refuse_size(path, limit_bytes, error);
    }
    int descriptor = open(path, O_RDONLY | O_CLOEXEC);
    if (descriptor < 0) {
        return file_fail(error, path, "read");
    }
    bool done = read_all(descriptor, path, limit_bytes, out, error);
    close(descriptor);
    return done;
}

bool file_write_all(int descriptor, const void *bytes, size_t length)
{
    const char *next = bytes;
    while (length > 0) {
        ssize_t count = write(descriptor, next, length);
        if (count < 0 && errno != EINTR) {
            return false;
        }
        if (count > 0) {
            next += count;
            length -= (size_t)count;
        }
    }
    return true;
}

/* Closes the descriptor, keeping the first cause of failure in errno. */
static bool close_after(int descriptor, bool ok)
{
    int cause = errno;
    bool closed = close(descriptor) == 0;
    if (!ok) {
        errno = cause;
    }
    return ok && closed;
}

static bool write_temporary(const char *temporary, const char *target, const void *bytes,
                            size_t length)
{
    int descriptor = open(temporary, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, NEW_FILE_MODE);
    if (descriptor < 0) {
        return false;
    }
    struct stat old;
    if (stat(target, &old) == 0) {
        fchmod(descriptor, old.st_mode & PERMISSION_BITS);
    }
    return close_after(descriptor,
                       file_write_all(descriptor, bytes, length) && fsync(descriptor) == 0);
}

/* Makes a rename durable. Some file systems refuse, and the file is in place either way. */
static void sync_folder(const char *folder)
{
    int descriptor = open(folder, O_RDONLY | O_CLOEXEC);
    if (descriptor >= 0) {
        fsync(descriptor);
        close(descriptor);
    }
}

static bool replace(const char *target, const void *bytes, size_t length)
{
    char folder[FILE_PATH_BYTES];
    char temporary[FILE_PATH_BYTES];
    file_parent(folder, target);
    text_format(temporary, sizeof temporary, "%s/.%016" PRIx64 FILE_TEMPORARY_SUFFIX, folder,
                entropy_u64());
    if (!write_temporary(temporary, target, bytes, length) || rename(temporary, target) != 0) {
        int cause = errno;
        unlink(temporary);
        errno = cause;
        return false;
    }
    sync_folder(folder);
    return true;
}

bool file_write(const char *path, const void *bytes, size_t length, struct error *error)
{
    /* A standard stream is written in place: /dev/stdout may be a log that must not be replaced. */
    for (int stream = STDOUT_FILENO; stream <= STDERR_FILENO; stream++) {
        if (file_is_open_as(path, stream)) {
            fflush(stdout);
            return file_write_all(stream, bytes, length) || file_fail(error, path, "write");
        }
    }
    if (file_describe(path).kind == FILE_SPECIAL) {
        int descriptor = open(path, O_WRONLY | O_CLOEXEC);
        return (descriptor >= 0 &&
                close_after(descriptor, file_write_all(descriptor, bytes, length))) ||
               file_fail(error, path, "write");
    }
    if (!file_check_writable(path, error)) {
        return false;
    }
    char target[FILE_PATH_BYTES];
    file_resolve(target, path);
    return replace(target, bytes, length) || file_fail(error, path, "write");
}

bool file_check_writable(const char *path, struct error *error)
{
    enum file_kind kind = file_describe(path).kind;
    char folder[FILE_PATH_BYTES];
    file_parent(folder, path);
    if (kind == FILE_FOLDER || path[0] == '\0') {
        errno = kind == FILE_FOLDER ? EISDIR : ENOENT;
        return file_fail(error, path, "write");
    }
    /* Asks errno whether the file is missing, not `kind`: it may have been removed meanwhile. */
    return access(path, W_OK) == 0 || (errno == ENOENT && access(folder, W_OK) == 0) ||
           file_fail(error, path, "write");
}

bool file_remove(const char *path, struct error *error)
{
    return unlink(path) == 0 || errno == ENOENT || file_fail(error, path, "remove");
}
