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
    DEATH_LIMIT_MS = 10000, /* even a killed process may be held up by a disk */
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
 * now, so a stale process id is never signalled. The login locks the file's first byte, and
 * those who wait for it share a lock on the second.
 */
enum login_byte {
    BYTE_OF_HOLDER,
    BYTE_OF_WAITERS,
};

static bool lock_byte(int descriptor, enum login_byte byte, short type)
{
    struct flock range = {.l_type = type, .l_whence = SEEK_SET, .l_start = byte, .l_len = 1};
    return fcntl(descriptor, F_SETLK, &range) == 0;
}

/* Whether another process has it locked. Its id is 0 or less if it is out of our sight. */
static bool find_holder(int descriptor, enum login_byte byte, pid_t *holder)
{
    struct flock range = {.l_type = F_WRLCK, .l_whence = SEEK_SET, .l_start = byte, .l_len = 1};
    bool found = fcntl(descriptor, F_GETLK, &range) == 0 && range.l_type != F_UNLCK;
    *holder = range.l_pid;
    return found;
}

bool login_lock_take(struct login_lock *login, const char *path, int64_t grace_ms,
                     struct error *error)
{
    int descriptor = open(path, O_RDWR | O_CREAT | O_CLOEXEC, S_IRUSR | S_IWUSR);
    *login = (struct login_lock){descriptor >= 0, descriptor};
    if (descriptor < 0) {
        return file_fail(error, path, "open");
    }
    lock_byte(descriptor, BYTE_OF_WAITERS, F_RDLCK);
    int64_t kill_ms = clock_now_ms() + grace_ms;
    while (!lock_byte(descriptor, BYTE_OF_HOLDER, F_WRLCK)) {
        if ((errno != EAGAIN && errno != EACCES) || clock_now_ms() >= kill_ms + DEATH_LIMIT_MS) {
            file_fail(error, path, "take over from an earlier login");
            login_lock_release(login);
            return false;
        }
        pid_t holder;
        if (find_holder(descriptor, BYTE_OF_HOLDER, &holder) && holder > 0) {
            kill(holder, clock_now_ms() < kill_ms ? SIGTERM : SIGKILL);
            kill(holder, SIGCONT);
        }
        clock_sleep_ms(RETRY_MS);
    }
    lock_byte(descriptor, BYTE_OF_WAITERS, F_UNLCK);
    return true;
}

bool login_lock_is_wanted(const struct login_lock *login)
{
    pid_t waiter;
    return login->held && find_holder(login->descriptor, BYTE_OF_WAITERS, &waiter);
}

bool login_lock_is_held(const char *path)
{
    int descriptor = open(path, O_RDONLY | O_CLOEXEC);
    if (descriptor < 0) {
        return errno != ENOENT;
    }
    pid_t holder;
    bool is_held = find_holder(descriptor, BYTE_OF_HOLDER, &holder);
    close(descriptor);
    return is_held;
}

void login_lock_release(struct login_lock *login)
{
    if (login->held) {
        close(login->descriptor);
        login->held = false;
    }
}
