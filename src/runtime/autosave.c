#include "runtime/autosave.h"

#include <stdatomic.h>
#include <stdlib.h>

#include "base/memory.h"
#include "sys/clock.h"
#include "sys/signals.h"
#include "sys/thread.h"

enum {
    /* How long a crash waits for a write that is under way: it needs as long for its own. */
    CRASH_PATIENCE_MS = SIGNALS_CRASH_LIMIT_SECONDS * CLOCK_MS_PER_SECOND / 2,
};

struct draft {
    struct buffer recording;
    struct summary summary;
    bool is_finished;
};

struct autosave {
    struct autosave_options options;
    struct thread thread;
    struct draft writing; /* the writer's own */
    bool is_shelved;      /* likewise: a score must not be entered twice */

    struct monitor monitor; /* guards the rest */
    struct draft offered;
    size_t due_bytes; /* how much of it the next write takes */
    bool is_due;
    bool is_writing;
    bool is_stopping;
    bool has_failed;
    struct error trouble;
};

static struct autosave *_Atomic current;
static _Thread_local bool is_this_thread_writing;

static void catch_up(struct draft *draft, const struct buffer *recording, size_t length)
{
    size_t held = draft->recording.length;
    buffer_append(&draft->recording, buffer_text(recording) + held, length - held);
}

static bool write_to_store(struct autosave *autosave, const struct draft *draft,
                           struct error *error)
{
    const struct save *save = autosave->options.save;
    if (save == NULL || autosave->is_shelved) {
        return true;
    }
    if (!draft->is_finished) {
        return save_write(save, draft->summary, &draft->recording, error);
    }
    autosave->is_shelved = save_finish(save, draft->summary, &draft->recording, error);
    return autosave->is_shelved;
}

/* Both places are tried, since they may be on different disks. */
static bool write_draft(struct autosave *autosave, const struct draft *draft, struct error *error)
{
    const struct write_lock *file = autosave->options.file;
    bool stored = write_to_store(autosave, draft, error);
    return (file == NULL ||
            file_write(file->path, draft->recording.bytes, draft->recording.length, error)) &&
           stored;
}

/* Called inside the monitor, which it leaves for the writing. */
static void write_what_is_due(struct autosave *autosave)
{
    struct draft *draft = &autosave->writing;
    catch_up(draft, &autosave->offered.recording, autosave->due_bytes);
    draft->summary = autosave->offered.summary;
    draft->is_finished = autosave->offered.is_finished;
    autosave->is_due = false;
    autosave->is_writing = true;
    monitor_leave(&autosave->monitor);

    struct error trouble = {{0}};
    is_this_thread_writing = true;
    bool failed = !write_draft(autosave, draft, &trouble);
    is_this_thread_writing = false;

    monitor_enter(&autosave->monitor);
    autosave->is_writing = false;
    monitor_notify(&autosave->monitor);
    if ((failed || autosave->has_failed) && autosave->options.waker != NULL) {
        waker_wake(autosave->options.waker);
    }
    autosave->has_failed = failed;
    autosave->trouble = trouble;
}

static void writer_main(void *context)
{
    struct autosave *autosave = context;
    monitor_enter(&autosave->monitor);
    while (!autosave->is_stopping) {
        if (autosave->is_due) {
            write_what_is_due(autosave);
        } else {
            monitor_wait(&autosave->monitor, THREAD_FOREVER);
        }
    }
    monitor_leave(&autosave->monitor);
}

static size_t bytes_before_last_line(const struct buffer *recording)
{
    size_t length = recording->length - 1;
    while (length > 0 && recording->bytes[length - 1] != '\n') {
        length--;
    }
    return length;
}

/*
 * With no summary, score or quota, since those allocate and the heap may be what is broken. A
 * finished game is left as a save without its end line, so that going on with it shelves and
 * scores it.
 */
static void write_recording_alone(const struct autosave *autosave)
{
    const struct save *save = autosave->options.save;
    const struct write_lock *file = autosave->options.file;
    const struct buffer *recording = &autosave->offered.recording;
    char path[FILE_PATH_BYTES];
    struct error ignored;
    if (save != NULL && !autosave->is_shelved &&
        store_game_path(save->store, save->list, save->game, path, &ignored)) {
        bool needs_ending = autosave->offered.is_finished && save->list == STORE_SAVES;
        file_write(path, recording->bytes,
                   needs_ending ? bytes_before_last_line(recording) : recording->length, &ignored);
    }
    if (file != NULL) {
        file_write(file->path, recording->bytes, recording->length, &ignored);
    }
}

/* A write that is under way is older, and would replace the rescued file if it ended last. */
static bool enter_between_writes(struct autosave *autosave)
{
    for (int64_t limit_ms = clock_now_ms() + CRASH_PATIENCE_MS; clock_now_ms() < limit_ms;) {
        if (monitor_try_enter(&autosave->monitor)) {
            if (!autosave->is_writing || is_this_thread_writing) {
                return true;
            }
            monitor_leave(&autosave->monitor);
        }
        clock_sleep_ms(1);
    }
    return monitor_try_enter(&autosave->monitor);
}

/*
 * The board may be what is broken, so this writes the recording as it was last offered. It never
 * leaves the monitor, which stops the other threads at their next offer or write.
 */
static void rescue(void)
{
    struct autosave *autosave = atomic_exchange(&current, NULL);
    if (autosave == NULL || !enter_between_writes(autosave)) {
        return;
    }
    bool is_kept = autosave->offered.is_finished && !autosave->is_due && !autosave->is_writing &&
                   !autosave->has_failed;
    if (autosave->offered.recording.length > 0 && !is_kept) {
        write_recording_alone(autosave);
    }
}

struct autosave *autosave_start(const struct autosave_options *options, struct error *error)
{
    struct autosave *autosave;
    MEMORY_NEW(autosave, 1);
    autosave->options = *options;
    monitor_init(&autosave->monitor);
    if (options->threaded &&
        !thread_start(&autosave->thread, "save", writer_main, autosave, error)) {
        monitor_free(&autosave->monitor);
        free(autosave);
        return NULL;
    }
    current = autosave;
    signals_on_crash(rescue);
    return autosave;
}

void autosave_submit(struct autosave *autosave, const struct buffer *recording,
                     const struct summary *summary, enum autosave_action action)
{
    monitor_enter(&autosave->monitor);
    catch_up(&autosave->offered, recording, recording->length);
    if (summary != NULL) {
        autosave->offered.summary = *summary;
    }
    if (action != AUTOSAVE_ON_CRASH) {
        autosave->offered.is_finished = action == AUTOSAVE_FINISH;
        autosave->due_bytes = recording->length;
        autosave->is_due = true;
        monitor_notify(&autosave->monitor);
    }
    if (autosave->is_due && !autosave->options.threaded) {
        write_what_is_due(autosave);
    }
    monitor_leave(&autosave->monitor);
}

void autosave_await(struct autosave *autosave)
{
    monitor_enter(&autosave->monitor);
    while (autosave->is_due || autosave->is_writing) {
        monitor_wait(&autosave->monitor, THREAD_FOREVER);
    }
    monitor_leave(&autosave->monitor);
}

bool autosave_has_failed(struct autosave *autosave, struct error *trouble)
{
    monitor_enter(&autosave->monitor);
    bool has_failed = autosave->has_failed;
    if (has_failed) {
        *trouble = autosave->trouble;
    }
    monitor_leave(&autosave->monitor);
    return has_failed;
}

bool autosave_stop(struct autosave *autosave, struct error *error)
{
    monitor_enter(&autosave->monitor);
    autosave->is_stopping = true;
    monitor_notify(&autosave->monitor);
    monitor_leave(&autosave->monitor);
    thread_join(&autosave->thread);

    monitor_enter(&autosave->monitor);
    if (autosave->is_due || autosave->has_failed) {
        write_what_is_due(autosave);
    }
    monitor_leave(&autosave->monitor);
    bool is_safe = !autosave_has_failed(autosave, error);

    current = NULL;
    monitor_free(&autosave->monitor);
    buffer_free(&autosave->offered.recording);
    buffer_free(&autosave->writing.recording);
    free(autosave);
    return is_safe;
}
