/* A pipe by which any thread, or a signal handler, wakes a thread that sleeps in poll(). */
#ifndef REDOUBT_SYS_WAKER_H
#define REDOUBT_SYS_WAKER_H

#include <stdbool.h>

#include "base/error.h"

struct waker {
    int read_descriptor; /* poll this for POLLIN */
    int write_descriptor;
};

bool waker_open(struct waker *waker, struct error *error);
void waker_close(struct waker *waker);

/* Never blocks, and is safe in a signal handler. */
void waker_wake(const struct waker *waker);

/* Forgets the wake-ups so far. Call it before looking for the work that they announce. */
void waker_clear(const struct waker *waker);

#endif
