/*
 * Keeps a game on disk while it is played. The simulation hands over its recording, and a thread
 * of its own does the writing, so no tick waits for a disk. If the process crashes, all that was
 * handed over is written first, unless it `is_one_of_many`: a process has one other at a time.
 */
#ifndef REDOUBT_RUNTIME_AUTOSAVE_H
#define REDOUBT_RUNTIME_AUTOSAVE_H

#include "base/buffer.h"
#include "base/error.h"
#include "model/career.h"
#include "store/save.h"
#include "store/user_file.h"
#include "sys/thread.h"

struct autosave_options {
    /* Both are borrowed, and may be NULL. Until it stops, nobody else may touch them. */
    struct save *save; /* if it could not be created, that is tried again */
    struct user_file *file;
    bool appends; /* to the file, as user_file_grow() does; a failure is posted as a notice */
    bool is_one_of_many; /* posts no notice: its owner reads the status */
    bool threaded;
    const struct waker *waker; /* woken when autosave_status() may have a new answer; or NULL */

    /* Borrowed, and needed only with a save: they give the names of what a game has gained. */
    const struct content *content;
    const struct achievements *achievements;
};

/* How the latest write went. Zeroed, there has been none. */
struct autosave_status {
    char path[FILE_PATH_BYTES]; /* where the recording is, whole; empty if nowhere */
    bool is_finished;           /* it had its end line */
    struct error failure;       /* empty if none. It may be of one copy only, or of the score */
    struct summary summary;     /* as it was written, if there is a save */
    struct gains gains;         /* known once a game that counts is finished */
};

static inline bool autosave_status_is_lost(const struct autosave_status *status)
{
    return status->path[0] == '\0' && status->failure.text[0] != '\0';
}

enum autosave_action {
    AUTOSAVE_ON_CRASH, /* write it only if the process crashes */
    AUTOSAVE_WRITE,    /* write it now; a save ends at a checkpoint */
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

/*
 * For one that `appends`: the resume file to write after the recording, from the next write on. If
 * that is empty when the recording is finished, so is the file: see user_file_finish(). The
 * first of one that `is_one_of_many` is written before it, so that a kill leaves no replay alone.
 */
void autosave_attach(struct autosave *autosave, const struct buffer *resume_file);

/*
 * For a save in a store: takes the bytes of a file of keyframes, leaving `file` empty, to put
 * beside the game once the next submit is written. Whether that works is not part of the status.
 */
void autosave_give_keyframes(struct autosave *autosave, struct buffer *file);

/* Returns once all that was asked for so far is written, or has failed. */
void autosave_await(struct autosave *autosave);

/* The same, but tries a write that has failed again. A thread also does that every few seconds. */
void autosave_retry(struct autosave *autosave);

void autosave_status(struct autosave *autosave, struct autosave_status *status);

/*
 * Retries, gives the last status, and frees it. False if that has a failure. A recording that is
 * nowhere is then given to user_file_rescue(), except in a kiosk.
 */
bool autosave_stop(struct autosave *autosave, struct autosave_status *status);

#endif
