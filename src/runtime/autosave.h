/*
 * Keeps a game on disk while it is played. The simulation hands over its recording, and a thread
 * of its own does the writing, so no tick waits for a disk. If the process crashes, all that was
 * handed over is written first. A process has one at a time.
 */
#ifndef REDOUBT_RUNTIME_AUTOSAVE_H
#define REDOUBT_RUNTIME_AUTOSAVE_H

#include "base/buffer.h"
#include "base/error.h"
#include "model/summary.h"
#include "store/save.h"
#include "sys/thread.h"

struct autosave_options {
    const struct save *save;       /* borrowed; NULL to keep nothing in a store */
    const struct write_lock *file; /* borrowed; a file of the player's choosing, or NULL */
    bool threaded;
    const struct waker *waker; /* woken when autosave_has_failed() may have a new answer; or NULL */
};

enum autosave_action {
    AUTOSAVE_ON_CRASH, /* write it only if the process crashes */
    AUTOSAVE_WRITE,    /* write it now; it ends at a checkpoint */
    AUTOSAVE_FINISH,   /* write it now; it has its end line, and nothing follows */
};

struct autosave;

struct autosave *autosave_start(const struct autosave_options *options, struct error *error);

/*
 * `recording` is whole lines, and begins with all that it held the time before. `summary` may be
 * NULL if there is no save in a store.
 */
void autosave_submit(struct autosave *autosave, const struct buffer *recording,
                     const struct summary *summary, enum autosave_action action);

/* Returns once all that was asked for so far is written, or has failed. */
void autosave_await(struct autosave *autosave);

/* Whether the latest write failed, and why. */
bool autosave_has_failed(struct autosave *autosave, struct error *failure);

/* Writes what is due, trying again if that has failed, and frees it. False if it is not on disk. */
bool autosave_stop(struct autosave *autosave, struct error *error);

#endif
