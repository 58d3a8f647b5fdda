#include "sys/file.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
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
    PRIVATE_FILE_MODE = 0600,
    MAX_LINK_DEPTH = 40, /* beyond it the system itself reports a loop */
    TEMPORARY_DIGITS = 16,
};

static struct file_info describe(struct stat status)
{
    return (struct file_info){
        .kind = S_ISREG(status.st_mode)   ? FILE_REGULAR
                : S_ISDIR(status.st_mode) ? FILE_FOLDER
                                          : FILE_SPECIAL,
        .size_bytes = status.st_size,
        .modified_ns =
            (int64_t)status.st_mtim.tv_sec * CLOCK_NS_PER_SECOND + status.st_mtim.tv_nsec,
        .device = (uint64_t)status.st_dev,
        .inode = status.st_ino,
    };
}

struct file_info file_describe(const char *path)
{
    struct stat status;
    return stat(path, &status) == 0 ? describe(status) : (struct file_info){.kind = FILE_MISSING};
}

struct file_info file_describe_open(int descriptor)
{
    struct stat status;
    return fstat(descriptor, &status) == 0 ? describe(status)
                                           : (struct file_info){.kind = FILE_MISSING};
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

bool file_is_own(const char *path)
{
    struct stat status;
    return stat(path, &status) == 0 && status.st_uid == geteuid();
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

void file_follow_links(char out[FILE_PATH_BYTES], const char *path)
{
    text_copy(out, FILE_PATH_BYTES, path);
    for (int32_t depth = 0; depth < MAX_LINK_DEPTH; depth++) {
        char target[FILE_PATH_BYTES];
        ssize_t length = readlink(out, target, sizeof target - 1);
        if (length <= 0) {
            return;
        }
        target[length] = '\0';
        size_t kept = target[0] == '/' ? 0 : (size_t)(file_base_name(out) - out);
        text_copy(out + kept, FILE_PATH_BYTES - kept, target);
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

bool file_read_open(int descriptor, const char *path, size_t limit_bytes, struct buffer *out,
                    struct error *error)
{
    buffer_truncate(out, 0);
    struct file_info info = file_describe_open(descriptor);
    if (info.kind == FILE_REGULAR && (uint64_t)info.size_bytes > limit_bytes) {
        return refuse_size(path, limit_bytes, error);
    }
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
    int descriptor = open(path, O_RDONLY | O_CLOEXEC);
    if (descriptor < 0) {
        return file_fail(error, path, "read");
    }
    bool done = file_read_open(descriptor, path, limit_bytes, out, error);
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

/* It stays locked while it is open, which tells it from one that was abandoned. */
static int open_temporary(char path[FILE_PATH_BYTES], const char *folder, mode_t mode)
{
    for (;;) {
        text_format(path, FILE_PATH_BYTES, "%s/.%0*" PRIx64 FILE_TEMPORARY_SUFFIX, folder,
                    TEMPORARY_DIGITS, entropy_u64());
        int descriptor = open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, mode);
        if (descriptor < 0) {
            return -1;
        }
        flock(descriptor, LOCK_EX);
        /* Before it was locked, another process may have taken it for abandoned. */
        if (access(path, F_OK) == 0) {
            return descriptor;
        }
        close(descriptor);
    }
}

void file_remove_if_abandoned(const char *path)
{
    const char *name = file_base_name(path);
    bool is_temporary = name[0] == '.' &&
                        strspn(name + 1, "0123456789abcdef") == TEMPORARY_DIGITS &&
                        strcmp(name + 1 + TEMPORARY_DIGITS, FILE_TEMPORARY_SUFFIX) == 0;
    int descriptor = is_temporary ? open(path, O_WRONLY | O_NONBLOCK | O_NOFOLLOW | O_CLOEXEC) : -1;
    if (descriptor >= 0) {
        if (flock(descriptor, LOCK_EX | LOCK_NB) == 0) {
            unlink(path);
        }
        close(descriptor);
    }
}

static bool sync_file(int descriptor)
{
#ifdef F_FULLFSYNC
    /* On macOS fsync() stops at the drive's cache. Not every file system can go further. */
    if (fcntl(descriptor, F_FULLFSYNC) == 0) {
        return true;
    }
#endif
    return fsync(descriptor) == 0;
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

static bool begin_draft(struct file_draft *draft, const char *target, bool is_private)
{
    char folder[FILE_PATH_BYTES];
    file_parent(folder, target);
    draft->descriptor =
        open_temporary(draft->temporary, folder, is_private ? PRIVATE_FILE_MODE : NEW_FILE_MODE);
    if (draft->descriptor < 0) {
        draft->temporary[0] = '\0';
        return false;
    }
    struct stat old;
    if (!is_private && stat(target, &old) == 0) {
        fchmod(draft->descriptor, old.st_mode & FILE_PERMISSION_BITS);
    }
    return true;
}

/* After fsync(), close() has no failure left to report, so the lock can outlast the rename. */
static bool finish_draft(struct file_draft *draft, const char *target)
{
    if (!sync_file(draft->descriptor) || rename(draft->temporary, target) != 0) {
        return false;
    }
    char folder[FILE_PATH_BYTES];
    file_parent(folder, target);
    sync_folder(folder);
    close(draft->descriptor);
    draft->temporary[0] = '\0';
    return true;
}

void file_draft_discard(struct file_draft *draft)
{
    if (file_draft_is_begun(draft)) {
        int cause = errno;
        unlink(draft->temporary);
        close(draft->descriptor);
        draft->temporary[0] = '\0';
        errno = cause;
    }
}

static bool replace(const char *target, const void *bytes, size_t length, bool is_private)
{
    struct file_draft draft;
    bool is_replaced = begin_draft(&draft, target, is_private) &&
                       file_write_all(draft.descriptor, bytes, length) &&
                       finish_draft(&draft, target);
    file_draft_discard(&draft);
    return is_replaced;
}

bool file_draft_add(struct file_draft *draft, const char *path, const struct buffer *part,
                    struct error *error)
{
    char target[FILE_PATH_BYTES];
    file_follow_links(target, path);
    return ((file_draft_is_begun(draft) || begin_draft(draft, target, false)) &&
            file_write_all(draft->descriptor, part->bytes, part->length)) ||
           file_fail(error, path, "write");
}

bool file_draft_finish(struct file_draft *draft, const char *path, struct error *error)
{
    char target[FILE_PATH_BYTES];
    file_follow_links(target, path);
    return file_check_writable(path, error) &&
           (finish_draft(draft, target) || file_fail(error, path, "write"));
}

bool file_write(const char *path, const void *bytes, size_t length, struct error *error)
{
    if (file_describe(path).kind == FILE_SPECIAL) {
        int descriptor = open(path, O_WRONLY | O_CLOEXEC);
        return (descriptor >= 0 &&
                close_after(descriptor, file_write_all(descriptor, bytes, length))) ||
               file_fail(error, path, "write");
    }
    char target[FILE_PATH_BYTES];
    file_follow_links(target, path);
    return file_check_writable(path, error) &&
           (replace(target, bytes, length, false) || file_fail(error, path, "write"));
}

bool file_write_private(const char *path, const void *bytes, size_t length, struct error *error)
{
    return replace(path, bytes, length, true) || file_fail(error, path, "write");
}

/* After a write that failed, with its cause in errno. */
static void cut_back(int descriptor, off_t old_bytes, const char *path, struct error *error)
{
    file_fail(error, path, "write");
    if (ftruncate(descriptor, old_bytes) != 0) {
        error_format(error, "%s; its last line may be torn", error->text);
    }
}

bool file_extend(const char *path, struct file_info *known, const void *bytes, size_t length,
                 struct error *error)
{
    int descriptor = open(path, O_WRONLY | O_APPEND | O_CLOEXEC);
    if (descriptor < 0) {
        return file_fail(error, path, "write");
    }
    if (!file_info_equal(file_describe_open(descriptor), *known)) {
        close(descriptor);
        return error_at(error, path, 0, "cannot write: another program is changing it");
    }
    bool is_written = file_write_all(descriptor, bytes, length) && sync_file(descriptor);
    if (!is_written) {
        cut_back(descriptor, (off_t)known->size_bytes, path, error);
    }
    *known = file_describe_open(descriptor);
    close(descriptor);
    return is_written;
}

int32_t file_permissions(const char *path)
{
    struct stat status;
    if (stat(path, &status) == 0) {
        return (int32_t)(status.st_mode & FILE_PERMISSION_BITS);
    }
    mode_t mask = umask(S_IRWXG | S_IRWXO);
    umask(mask);
    return (int32_t)(NEW_FILE_MODE & ~mask);
}

void file_set_permissions(const char *path, int32_t permissions)
{
    chmod(path, (mode_t)permissions);
}

bool file_append_lines(const char *path, const struct buffer *lines, struct error *error)
{
    int descriptor = open(path, O_RDWR | O_APPEND | O_CREAT | O_CLOEXEC, NEW_FILE_MODE);
    if (descriptor < 0) {
        return file_fail(error, path, "write");
    }
    off_t old_bytes = (off_t)file_describe_open(descriptor).size_bytes;
    char last = '\n';
    bool is_written = (old_bytes == 0 || pread(descriptor, &last, 1, old_bytes - 1) == 1) &&
                      (last == '\n' || file_write_all(descriptor, "\n", 1)) &&
                      file_write_all(descriptor, lines->bytes, lines->length) &&
                      sync_file(descriptor);
    if (!is_written) {
        cut_back(descriptor, old_bytes, path, error);
    }
    close(descriptor);
    if (is_written && old_bytes == 0) {
        char folder[FILE_PATH_BYTES];
        file_parent(folder, path);
        sync_folder(folder);
    }
    return is_written;
}

bool file_create_private(const char *path, const void *bytes, size_t length)
{
    int descriptor = open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, PRIVATE_FILE_MODE);
    if (descriptor < 0) {
        return false;
    }
    bool is_written =
        close_after(descriptor, file_write_all(descriptor, bytes, length) && sync_file(descriptor));
    if (!is_written) {
        unlink(path);
    }
    return is_written;
}

bool file_check_writable(const char *path, struct error *error)
{
    enum file_kind kind = file_describe(path).kind;
    if (kind == FILE_FOLDER || path[0] == '\0') {
        errno = kind == FILE_FOLDER ? EISDIR : ENOENT;
        return file_fail(error, path, "write");
    }
    char folder[FILE_PATH_BYTES];
    file_follow_links(folder, path);
    file_parent(folder, folder);
    /* Asks errno whether the file is missing, not `kind`: it may have been removed meanwhile. */
    return ((access(path, W_OK) == 0 || errno == ENOENT) &&
            (kind == FILE_SPECIAL || access(folder, W_OK) == 0)) ||
           file_fail(error, path, "write");
}

bool file_back_up(const char *path, char backup[FILE_PATH_BYTES], struct error *error)
{
    char target[FILE_PATH_BYTES];
    file_follow_links(target, path);
    for (int32_t number = 1;; number++) {
        struct stat taken;
        text_format(backup, FILE_PATH_BYTES, "%s.~%" PRId32 "~", target, number);
        if (lstat(backup, &taken) != 0) {
            /* A hard link leaves the file in place meanwhile, but not every disk has them. */
            return link(target, backup) == 0 || rename(target, backup) == 0 ||
                   file_fail(error, path, "make a backup");
        }
    }
}

bool file_remove(const char *path, struct error *error)
{
    return unlink(path) == 0 || errno == ENOENT || file_fail(error, path, "remove");
}
