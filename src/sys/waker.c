#include "sys/waker.h"

#include <errno.h>
#include <fcntl.h>
#include <stdint.h>
#include <string.h>
#include <unistd.h>

#include "base/macros.h"
#include "sys/file.h"

enum {
    DRAIN_BYTES = 256,
};

bool waker_open(struct waker *waker, struct error *error)
{
    int ends[2];
    if (pipe(ends) != 0) {
        return error_set(error, "cannot make a pipe: %s", strerror(errno));
    }
    for (int32_t i = 0; i < COUNT_OF(ends); i++) {
        fcntl(ends[i], F_SETFD, FD_CLOEXEC);
        fcntl(ends[i], F_SETFL, O_NONBLOCK);
    }
    *waker = (struct waker){.read_descriptor = ends[0], .write_descriptor = ends[1]};
    return true;
}

void waker_close(struct waker *waker)
{
    close(waker->read_descriptor);
    close(waker->write_descriptor);
}

void waker_wake(const struct waker *waker)
{
    /* A full pipe wakes its reader as well as one more byte would. */
    int before = errno;
    file_write_all(waker->write_descriptor, "", 1);
    errno = before;
}

void waker_clear(const struct waker *waker)
{
    char bytes[DRAIN_BYTES];
    ssize_t count;
    do {
        count = read(waker->read_descriptor, bytes, sizeof bytes);
    } while (count == DRAIN_BYTES);
}
