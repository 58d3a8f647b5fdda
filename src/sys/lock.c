#include "sys/lock.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include "sys/clock.h"
#include "sys/file.h"

enum {
    LOCK_FILE_MODE = 0666,
    RETRY_MS = 20,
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

/*
 * A login lock is a POSIX record lock, not an flock(): F_GETLK then names the process that holds it
 * now, so a stale process id is never signalled.
 */
static const struct flock whole_file = {.l_type = F_WRLCK, .l_whence = SEEK_SET};

static void terminate_holder(int descriptor)
{
    struct flock holder = whole_file;
    if (fcntl(descriptor, F_GETLK, &holder) == 0 && holder.l_type != F_UNLCK && holder.l_pid > 0) {
        kill(holder.l_pid, SIGTERM);
    }
}

bool login_lock_take(struct login_lock *login, const char *path, int64_t timeout_ms,
                     struct error *error)
{
    login->descriptor = open(path, O_RDWR | O_CREAT | O_CLOEXEC, S_IRUSR | S_IWUSR);
    if (login->descriptor < 0) {
        return file_fail(error, path, "open");
    }
    int64_t deadline_ms = clock_now_ms() + timeout_ms;
    while (fcntl(login->descriptor, F_SETLK, &whole_file) != 0) {
        if ((errno != EAGAIN && errno != EACCES) || clock_now_ms() >= deadline_ms) {
            file_fail(error, path, "take over from an earlier login");
            login_lock_release(login);
            return false;
        }
        terminate_holder(login->descriptor);
        clock_sleep_ms(RETRY_MS);
    }
    return true;
}

void login_lock_release(struct login_lock *login)
{
    close(login->descriptor);
    login->descriptor = -1;
}
