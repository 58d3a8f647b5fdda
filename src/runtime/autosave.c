#include "runtime/autosave.h"

#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "base/text.h"
#include "store/careers.h"
#include "store/keyframe_files.h"
#include "store/tables/score_check.h"
#include "sys/clock.h"
#include "sys/notice.h"
#include "sys/signals.h"
#include "sys/thread.h"

enum {
    /* Half of the crash handler's time is for a write that is under way, and half for its own. */
    CRASH_WAIT_MS = SIGNALS_CRASH_LIMIT_SECONDS * CLOCK_MS_PER_SECOND / 2,
    RETRY_SECONDS = 3,
    /* After a save. It takes so long only to catch up with a long game that was resumed. */
    SCORE_CHECK_MS = 250,
};

struct autosave_copy {
    struct buffer recording;
    struct buffer resume_file;
    struct buffer keyframes; /* moved, and not copied; freed once it is written */
    int32_t attach_count;
    struct summary summary;
    bool is_finished;
};

struct autosave {
    struct autosave_options options;
    struct thread thread;
    struct buffer given_keyframes; /* used only by the thread that submits */
    struct autosave_copy writing;  /* used only by the thread that writes */
    bool is_finished_in_store;     /* likewise */
    int32_t written_attach_count;  /* likewise */
    struct gains gains;            /* likewise */
    struct score_check check;      /* likewise */

    struct monitor monitor; /* guards the rest */
    struct autosave_copy submitted;
    size_t due_bytes; /* how much of it the next write takes */
    bool is_due;
    bool is_writing;
    bool is_stopping;
    struct autosave_status status;
};

static struct autosave *_Atomic current;
static _Thread_local bool is_this_thread_writing;
/* If so, it is in the monitor, and may run out of memory there. */
static _Thread_local bool is_this_thread_copying;

static bool has_failed(const struct autosave *autosave)
{
    return autosave->status.failure.text[0] != '\0';
}

/* A recording only grows, so a copy needs just the new bytes. */
static void append_new(struct autosave_copy *copy, const struct buffer *recording, size_t length)
{
    size_t held = copy->recording.length;
    is_this_thread_copying = true;
    buffer_append(&copy->recording, buffer_text(recording) + held, length - held);
    is_this_thread_copying = false;
}

static void replace_resume_file(struct autosave_copy *copy, const struct buffer *text)
{
    is_this_thread_copying = true;
    buffer_truncate(&copy->resume_file, 0);
    buffer_append(&copy->resume_file, buffer_text(text), text->length);
    is_this_thread_copying = false;
}

static void move_keyframes(struct buffer *to, struct buffer *from)
{
    if (from->length > 0) {
        buffer_free(to);
        *to = *from;
        *from = (struct buffer){0};
    }
}

static bool write_recording(const struct autosave *autosave, const struct buffer *recording,
                            struct error *error)
{
    struct user_file *file = autosave->options.file;
    return autosave->options.appends ? user_file_grow(file, recording, error)
                                     : user_file_write(file, recording, error);
}

static void update_resume_file(struct autosave *autosave, const struct autosave_copy *copy,
                               struct error *error)
{
    const struct user_file *file = autosave->options.file;
    if (autosave->options.appends && copy->attach_count != autosave->written_attach_count &&
        (copy->resume_file.length > 0 ? user_file_write_resume_file(file, &copy->resume_file, error)
                                      : copy->is_finished && user_file_finish(file, error))) {
        autosave->written_attach_count = copy->attach_count;
    }
}

/* The summary to keep of a finished game, which ranks only if its recording gives that result. */
static struct summary checked_summary(struct autosave *autosave, const struct autosave_copy *copy)
{
    struct summary summary = copy->summary;
    struct error fault;
    save_name_summary(autosave->options.save, &summary); /* a guest's needs no check */
    if (summary.ranked &&
        !score_check_confirm(&autosave->check, &copy->recording, &summary, &fault)) {
        summary.ranked = false;
        if (!autosave->options.save->has_noted_result) {
            notice_post("warning: the game does not rank, because it does not verify: %s",
                        fault.text);
        }
    }
    return summary;
}

/* The recording may be there even after a failure, which was then of the summary or the score. */
static void write_to_store(struct autosave *autosave, struct autosave_copy *copy,
                           struct autosave_status *status)
{
    struct save *save = autosave->options.save;
    struct error *error = &status->failure;
    if (!save_is_open(save) &&
        !save_create(save, save->store, save->list, copy->summary.mode, error)) {
        return;
    }
    status->summary = copy->is_finished ? checked_summary(autosave, copy) : copy->summary;
    if (!copy->is_finished) {
        save_write(save, status->summary, &copy->recording, error);
    } else if (!autosave->is_finished_in_store) {
        autosave->is_finished_in_store =
            save_finish(save, status->summary, &copy->recording, error);
    }
    save_name_summary(save, &status->summary);
    if (save->has_noted_result && !autosave->gains.is_known) {
        autosave->gains =
            careers_read_gains(save->store, &status->summary, autosave->options.content,
                               autosave->options.achievements);
    }
    status->gains = autosave->gains;
    enum store_list list = copy->is_finished ? STORE_REPLAYS : save->list;
    if (!store_game_path(save->store, list, save->game, status->path, error) ||
        (error->text[0] != '\0' &&
         file_describe(status->path).size_bytes != (int64_t)copy->recording.length)) {
        status->path[0] = '\0';
    } else if (copy->keyframes.length > 0) {
        keyframe_files_put(save->store, status->path, &copy->keyframes);
        buffer_free(&copy->keyframes);
    }
}

/* Both places are tried, since they may be on different disks. */
static void write_copy(struct autosave *autosave, struct autosave_copy *copy,
                       struct autosave_status *status)
{
    struct user_file *file = autosave->options.file;
    *status = (struct autosave_status){.is_finished = copy->is_finished};
    if (autosave->options.save != NULL) {
        write_to_store(autosave, copy, status);
    }
    if (autosave->options.is_one_of_many && autosave->written_attach_count == 0 &&
        copy->resume_file.length > 0) {
        update_resume_file(autosave, copy, &status->failure);
    }
    if (file != NULL && write_recording(autosave, &copy->recording, &status->failure)) {
        update_resume_file(autosave, copy, &status->failure);
        if (!file->is_stream || status->path[0] == '\0') {
            text_copy(status->path, sizeof status->path, file->path);
        }
    }
}

/* Called inside the monitor, which it leaves while it writes. */
static void write_what_is_due(struct autosave *autosave)
{
    struct autosave_copy *copy = &autosave->writing;
    append_new(copy, &autosave->submitted.recording, autosave->due_bytes);
    replace_resume_file(copy, &autosave->submitted.resume_file);
    move_keyframes(&copy->keyframes, &autosave->submitted.keyframes);
    copy->attach_count = autosave->submitted.attach_count;
    copy->summary = autosave->submitted.summary;
    copy->is_finished = autosave->submitted.is_finished;
    autosave->is_due = false;
    autosave->is_writing = true;
    bool had_failed = has_failed(autosave);
    monitor_leave(&autosave->monitor);

    struct autosave_status status;
    is_this_thread_writing = true;
    write_copy(autosave, copy, &status);
    if (autosave->options.save != NULL && status.summary.ranked && !copy->is_finished) {
        score_check_follow(&autosave->check, &copy->recording, SCORE_CHECK_MS);
    }
    is_this_thread_writing = false;
    if (autosave->options.appends && !autosave->options.is_one_of_many && !copy->is_finished &&
        !had_failed && status.failure.text[0] != '\0') {
        notice_post("warning: %s; the match goes on, and this is tried again", status.failure.text);
    }

    monitor_enter(&autosave->monitor);
    autosave->is_writing = false;
    monitor_notify(&autosave->monitor);
    bool is_news =
        status.is_finished || strcmp(status.failure.text, autosave->status.failure.text) != 0;
    autosave->status = status;
    if (is_news && autosave->options.waker != NULL) {
        waker_wake(autosave->options.waker);
    }
}

static void writer_main(void *context)
{
    struct autosave *autosave = context;
    monitor_enter(&autosave->monitor);
    while (!autosave->is_stopping) {
        if (autosave->is_due) {
            write_what_is_due(autosave);
        } else if (!has_failed(autosave)) {
            monitor_wait(&autosave->monitor, THREAD_FOREVER);
        } else if (!monitor_wait(&autosave->monitor,
                                 clock_now_ns() + (int64_t)RETRY_SECONDS * CLOCK_NS_PER_SECOND)) {
            autosave->is_due = true;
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
 * Writes no summary or score and ignores the quota, since those allocate and the heap may be
 * corrupt. A finished game is left as a save without its end line, so that resuming it finishes it
 * again, which adds the replay and the score.
 */
static void write_recording_alone(struct autosave *autosave)
{
    const struct save *save = autosave->options.save;
    struct user_file *file = autosave->options.file;
    const struct buffer *recording = &autosave->submitted.recording;
    char path[FILE_PATH_BYTES];
    struct error ignored;
    if (save != NULL && save_is_open(save) && !autosave->is_finished_in_store &&
        store_game_path(save->store, save->list, save->game, path, &ignored)) {
        bool needs_ending = autosave->submitted.is_finished && save->list == STORE_SAVES;
        if (file_write(path, recording->bytes,
                       needs_ending ? bytes_before_last_line(recording) : recording->length,
                       &ignored)) {
            signals_report_kept("the game", store_is_kiosk(save->store) ? "your saves" : path);
        }
    }
    if (file != NULL && write_recording(autosave, recording, &ignored)) {
        update_resume_file(autosave, &autosave->submitted, &ignored);
        signals_report_kept("the game", file->path);
    }
}

/* Waits for any write under way: it is older, and would overwrite ours if it ended last. */
static bool enter_between_writes(struct autosave *autosave)
{
    for (int64_t limit_ms = clock_now_ms() + CRASH_WAIT_MS; clock_now_ms() < limit_ms;) {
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
 * The crash handler. The board may be corrupt, so this writes the recording as last submitted. It
 * never leaves the monitor, which blocks the other threads at their next submit or write.
 */
static void save_on_crash(void)
{
    struct autosave *autosave = atomic_exchange(&current, NULL);
    if (autosave != NULL && is_this_thread_copying) {
        monitor_leave(&autosave->monitor);
    }
    if (autosave == NULL || !enter_between_writes(autosave)) {
        return;
    }
    bool is_kept = autosave->submitted.is_finished && !autosave->is_due && !autosave->is_writing &&
                   !has_failed(autosave);
    if (autosave->submitted.recording.length > 0 && !is_kept) {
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
    if (!options->is_one_of_many) {
        current = autosave;
        signals_on_crash(save_on_crash);
    }
    return autosave;
}

void autosave_submit(struct autosave *autosave, const struct buffer *recording,
                     const struct summary *summary, enum autosave_action action)
{
    monitor_enter(&autosave->monitor);
    append_new(&autosave->submitted, recording, recording->length);
    if (summary != NULL) {
        autosave->submitted.summary = *summary;
    }
    if (action != AUTOSAVE_ON_CRASH) {
        autosave->submitted.is_finished = action == AUTOSAVE_FINISH;
        move_keyframes(&autosave->submitted.keyframes, &autosave->given_keyframes);
        autosave->due_bytes = recording->length;
        autosave->is_due = true;
        monitor_notify(&autosave->monitor);
    }
    if (autosave->is_due && !autosave->options.threaded) {
        write_what_is_due(autosave);
    }
    monitor_leave(&autosave->monitor);
}

void autosave_attach(struct autosave *autosave, const struct buffer *resume_file)
{
    monitor_enter(&autosave->monitor);
    replace_resume_file(&autosave->submitted, resume_file);
    autosave->submitted.attach_count++;
    monitor_leave(&autosave->monitor);
}

void autosave_give_keyframes(struct autosave *autosave, struct buffer *file)
{
    move_keyframes(&autosave->given_keyframes, file);
}

void autosave_await(struct autosave *autosave)
{
    monitor_enter(&autosave->monitor);
    while (autosave->is_due || autosave->is_writing) {
        monitor_wait(&autosave->monitor, THREAD_FOREVER);
    }
    monitor_leave(&autosave->monitor);
}

void autosave_retry(struct autosave *autosave)
{
    autosave_await(autosave);
    monitor_enter(&autosave->monitor);
    autosave->is_due |= has_failed(autosave);
    if (autosave->is_due && !autosave->options.threaded) {
        write_what_is_due(autosave);
    }
    monitor_notify(&autosave->monitor);
    monitor_leave(&autosave->monitor);
    autosave_await(autosave);
}

void autosave_status(struct autosave *autosave, struct autosave_status *status)
{
    monitor_enter(&autosave->monitor);
    *status = autosave->status;
    monitor_leave(&autosave->monitor);
}

bool autosave_stop(struct autosave *autosave, struct autosave_status *status)
{
    autosave_retry(autosave);
    monitor_enter(&autosave->monitor);
    autosave->is_stopping = true;
    monitor_notify(&autosave->monitor);
    monitor_leave(&autosave->monitor);
    thread_join(&autosave->thread);

    *status = autosave->status;
    const struct save *save = autosave->options.save;
    if (autosave_status_is_lost(status) && (save == NULL || !store_is_kiosk(save->store))) {
        user_file_rescue(&autosave->submitted.recording, STORE_REPLAY_SUFFIX,
                         status->is_finished ? "watch" : "play --resume", &status->failure);
    }

    current = NULL;
    monitor_free(&autosave->monitor);
    score_check_free(&autosave->check);
    buffer_free(&autosave->submitted.recording);
    buffer_free(&autosave->submitted.resume_file);
    buffer_free(&autosave->given_keyframes);
    buffer_free(&autosave->submitted.keyframes);
    buffer_free(&autosave->writing.keyframes);
    buffer_free(&autosave->writing.recording);
    buffer_free(&autosave->writing.resume_file);
    free(autosave);
    return status->failure.text[0] == '\0';
}
