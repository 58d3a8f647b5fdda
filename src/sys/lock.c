#include "sys/lock.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

#include "sys/file.h"

enum {
    LOCK_FILE_MODE = 0666,
};

static enum lock_result take(struct lock *lock, const char *path, int how, struct error *error)
{
    *lock = (struct lock){0};
    for (;;) {
        int descriptor = open(path, O_RDWR | O_CREAT | O_CLOEXEC, LOCK_FILE_MODE);
        if (descriptor < 0) {
            file_fail(error, path, "lock");
            return LOCK_FAILED;
        }
        int cause = flock(descriptor, how) == 0 ? 0 : errno;
        /* The holder before us may have removed the file between our opening and locking it. */
        if (cause == 0 && file_is_open_as(path, descriptor)) {
            *lock = (struct lock){.held = true, .descriptor = descriptor};
            return LOCK_TAKEN;
        }
        close(descriptor);
        if (cause == EWOULDBLOCK) {
            error_format_at(error, path, 0, "in use by another copy of the game");
            return LOCK_BUSY;
        }
        if (cause != 0 && cause != EINTR) {
            errno = cause;
            file_fail(error, path, "lock");
            return LOCK_FAILED;
        }
    }
}

enum lock_result lock_try(struct lock *lock, const char *path, struct error *error)
{
    return take(lock, path, LOCK_EX | LOCK_NB, error);
}

bool lock_wait(struct lock *lock, const char *path, struct error *error)
{
    return take(lock, path, LOCK_EX, error) == LOCK_TAKEN;
}

void lock_release(struct lock *lock)
{
    if (lock->held) {
        close(lock->descriptor);
        lock->held = false;
    }
}
