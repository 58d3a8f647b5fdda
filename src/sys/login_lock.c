#include "sys/login_lock.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <sys/stat.h>
#include <unistd.h>

#include "sys/clock.h"
#include "sys/file.h"

enum {
    RETRY_MS = 20,
};

/* A record lock, because the kernel then names the holder, and no stale id is ever signalled. */
static const struct flock whole_file = {.l_type = F_WRLCK, .l_whence = SEEK_SET};

static void ask_holder_to_leave(int descriptor)
{
    struct flock holder = whole_file;
    if (fcntl(descriptor, F_GETLK, &holder) == 0 && holder.l_type != F_UNLCK && holder.l_pid > 0) {
        kill(holder.l_pid, SIGTERM);
    }
}

bool login_lock_take(struct login_lock *login, const char *path, int64_t patience_ms,
                     struct error *error)
{
    login->descriptor = open(path, O_RDWR | O_CREAT | O_CLOEXEC, S_IRUSR | S_IWUSR);
    if (login->descriptor < 0) {
        return file_fail(error, path, "open");
    }
    int64_t deadline_ms = clock_now_ms() + patience_ms;
    while (fcntl(login->descriptor, F_SETLK, &whole_file) != 0) {
        if ((errno != EAGAIN && errno != EACCES) || clock_now_ms() >= deadline_ms) {
            file_fail(error, path, "take over from an earlier login");
            login_lock_leave(login);
            return false;
        }
        ask_holder_to_leave(login->descriptor);
        clock_sleep_ms(RETRY_MS);
    }
    return true;
}

void login_lock_leave(struct login_lock *login)
{
    close(login->descriptor);
    login->descriptor = -1;
}
