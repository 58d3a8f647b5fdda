#include "store/unsaved_work.h"

#include <string.h>

#include "base/text.h"
#include "store/user_file.h"
#include "sys/folder.h"
#include "sys/notice.h"
#include "sys/signals.h"

enum {
    KIOSK_UNSAVED_FILES = 5,
    WORDS_BYTES = 64,
};

/* Holds the lock on the name, so that two labs which end together choose different ones. */
static void choose_unsaved(const struct store *store, const struct unsaved_kind *kind,
                           struct write_lock *lock, char path[FILE_PATH_BYTES])
{
    int64_t oldest_ns = INT64_MAX;
    for (int32_t number = 1; number <= KIOSK_UNSAVED_FILES || !store_is_kiosk(store); number++) {
        char name[WORDS_BYTES];
        char candidate[FILE_PATH_BYTES];
        struct error reported_on_writing;
        text_format(name, sizeof name, number > 1 ? "unsaved-%d" : "unsaved", number);
        text_format(candidate, sizeof candidate, "%s/%s/%s%s", store->folder, kind->folder, name,
                    kind->suffix);
        bool is_busy = write_lock_take(lock, candidate, &reported_on_writing) == LOCK_BUSY;
        struct file_info info = file_describe(candidate);
        if (!is_busy && info.modified_ns < oldest_ns) {
            oldest_ns = info.modified_ns;
            text_copy(path, FILE_PATH_BYTES, candidate);
        }
        if (!is_busy && info.kind == FILE_MISSING) {
            return;
        }
        write_lock_release(lock);
    }
}

static bool write_unsaved(const struct store *store, const struct unsaved_kind *kind,
                          const struct buffer *text, char path[FILE_PATH_BYTES],
                          struct error *error)
{
    struct write_lock lock = {0};
    bool is_kept = store != NULL || error_set(error, "neither HOME nor XDG_DATA_HOME is set");
    if (is_kept) {
        file_join(path, store->folder, kind->folder);
        is_kept = folder_make(path, FOLDER_PRIVATE, error);
    }
    if (is_kept) {
        choose_unsaved(store, kind, &lock, path);
        is_kept = store_write(path, text, error);
    }
    if (!is_kept && !store_is_kiosk(store)) {
        user_file_rescue(text, kind->suffix, "lab", error);
    }
    write_lock_release(&lock);
    return is_kept;
}

void unsaved_work_keep(const struct store *store, const struct unsaved_kind *kind,
                       const struct buffer *text, bool has_crashed)
{
    bool is_kiosk = store_is_kiosk(store);
    char path[FILE_PATH_BYTES];
    char what[WORDS_BYTES];
    struct error failure;

    text_format(what, sizeof what, "your edited %s", kind->noun);
    if (!write_unsaved(store, kind, text, path, &failure)) {
        error_format(&failure, "%s was not saved: %s", what,
                     is_kiosk ? "the server refused" : failure.text);
        if (!has_crashed) {
            notice_post_failure(&failure);
        }
        return;
    }
    const char *base = file_base_name(path);
    int name_bytes = (int)(strlen(base) - strlen(kind->suffix));
    if (has_crashed) {
        signals_report_kept(what, is_kiosk ? base : path);
    } else if (is_kiosk) {
        notice_post("%s is kept as \"%.*s\"", what, name_bytes, base);
    } else {
        notice_post("%s is kept in %s; to go on: redoubt lab %s%.*s", what, path, kind->lab_flag,
                    name_bytes, base);
    }
}
