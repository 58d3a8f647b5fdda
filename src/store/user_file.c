#include "store/user_file.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#include "base/memory.h"
#include "base/suggest.h"
#include "base/text.h"
#include "format/map_file.h"
#include "format/replay/replay.h"
#include "sys/entropy.h"
#include "sys/folder.h"
#include "sys/notice.h"
#include "sys/signals.h"
#include "sys/thread.h"

#define CAST_START "{\"version\":2,\"width\":"
#define SVG_START "<svg class='redoubt'"
#define HTML_START "<!DOCTYPE html>\n<html class='redoubt'"
#define TRACE_START "{\"event\":\"start\",\"algorithm\":"

/* What this process has read. */
static struct {
    struct monitor monitor;
    struct file_info *files;
    int32_t count;
    int32_t capacity;
} inputs = {.monitor = MONITOR_INITIALIZER};

static void note_input(struct file_info info)
{
    monitor_enter(&inputs.monitor);
    MEMORY_RESERVE(inputs.files, inputs.capacity, inputs.count + 1);
    inputs.files[inputs.count++] = info;
    monitor_leave(&inputs.monitor);
}

static bool is_input(struct file_info info)
{
    bool is_found = false;
    monitor_enter(&inputs.monitor);
    for (int32_t i = 0; info.kind == FILE_REGULAR && i < inputs.count; i++) {
        is_found |= file_info_equal(inputs.files[i], info);
    }
    monitor_leave(&inputs.monitor);
    return is_found;
}

void user_file_expand_typed(char *path, size_t path_bytes)
{
    const char *home = getenv("HOME");
    if (home != NULL && text_has_prefix(path, "~/")) {
        char expanded[FILE_PATH_BYTES];
        text_format(expanded, sizeof expanded, "%s%s", home, path + 1);
        text_copy(path, path_bytes, expanded);
    } else if (user_file_is_standard(path)) {
        text_copy(path, path_bytes, "./-");
    }
}

void user_file_abbreviate(char out[FILE_PATH_BYTES], const char *path)
{
    const char *home = getenv("HOME");
    size_t length = home != NULL ? strlen(home) : 0;
    bool is_in_home = length > 0 && text_has_prefix(path, home) && path[length] == '/';
    text_format(out, FILE_PATH_BYTES, "%s%s", is_in_home ? "~" : "",
                is_in_home ? path + length : path);
}

bool user_file_read(const char *path, size_t limit_bytes, struct buffer *out, struct error *error)
{
    if (user_file_is_standard(path)) {
        note_input(stream_describe_input());
        return stream_read_input(limit_bytes, out, error);
    }
    note_input(file_describe(path));
    return file_read(path, limit_bytes, out, error);
}

static bool starts_with(const char *path, const char *start)
{
    char found[sizeof HTML_START]; /* the longest */
    FILE *stream = fopen(path, "rb");
    if (stream == NULL) {
        return false;
    }
    found[fread(found, 1, sizeof found - 1, stream)] = '\0';
    fclose(stream);
    return text_has_prefix(found, start);
}

/* Whether it is a recording to which nobody has added an expectation or a comment. */
static bool is_plain_recording(const char *path, bool must_be_finished)
{
    struct buffer text = {0};
    struct replay replay = {0};
    struct error other;
    bool is_plain =
        starts_with(path, "{\"redoubt\":") &&
        file_read(path, (size_t)REPLAY_MAX_FILE_MEBIBYTES << 20, &text, &other) &&
        replay_read(&replay, (struct source){path, text.bytes, text.length}, NULL, &other) &&
        replay.origin == REPLAY_RECORDING && replay.entry_counts[ENTRY_EXPECT] == 0 &&
        !replay_has_comments(&replay) && (replay_is_complete(&replay) || !must_be_finished);
    replay_free(&replay);
    buffer_free(&text);
    return is_plain;
}

static bool is_map(const char *path)
{
    struct buffer text = {0};
    struct map map = {0};
    struct error other;
    bool is_read =
        file_read(path, MAP_MAX_FILE_BYTES, &text, &other) &&
        map_read((struct source){path, text.bytes, text.length}, MAP_FOR_SEARCH, &map, &other);
    map_free(&map);
    buffer_free(&text);
    return is_read;
}

static bool is_replaceable(const char *path, enum user_file_kind kind)
{
    switch (kind) {
    case USER_FILE_RECORDING:
    case USER_FILE_RESUMED:
        return is_plain_recording(path, kind == USER_FILE_RECORDING);
    case USER_FILE_CAST:
        return starts_with(path, CAST_START);
    case USER_FILE_TRACE:
        return starts_with(path, TRACE_START);
    case USER_FILE_FRAME:
    case USER_FILE_RESTYLED:
    case USER_FILE_ANSWERS:
        return false;
    case USER_FILE_DRAWING:
        return starts_with(path, SVG_START) || starts_with(path, HTML_START);
    case USER_FILE_MAP:
        return is_map(path);
    case USER_FILE_EDITED:
        break;
    }
    return true;
}

/* Once for each folder in turn, since a batch writes thousands of files to one. */
static void remove_abandoned_beside(const char *path)
{
    static char cleared[FILE_PATH_BYTES];
    char folder[FILE_PATH_BYTES];
    file_follow_links(folder, path);
    file_parent(folder, folder);
    if (strcmp(folder, cleared) != 0) {
        folder_remove_abandoned(folder);
        text_copy(cleared, sizeof cleared, folder);
    }
}

static enum lock_result open_named(struct user_file *file, const char *path,
                                   enum user_file_kind kind, struct error *error)
{
    struct file_info info = file_describe(path);
    bool updates_input = kind == USER_FILE_RESUMED || kind == USER_FILE_EDITED ||
                         kind == USER_FILE_RESTYLED ||
                         (kind == USER_FILE_MAP && info.kind == FILE_REGULAR && is_map(path));
    if (!updates_input && is_input(info)) {
        error_format_at(error, path, 0,
                        "this command reads it, so it is not overwritten; "
                        "name another file");
        return LOCK_FAILED;
    }
    file->is_stream = stream_find(&file->stream, path);
    if (file->stream.descriptor < 0 && !file_check_writable(path, error)) {
        return LOCK_FAILED;
    }
    if (file->is_stream) {
        return LOCK_TAKEN;
    }
    /* A disk that has no locks, or no room for one, is no reason not to try. */
    struct error cause;
    if (write_lock_take(&file->write_lock, path, &cause) == LOCK_BUSY) {
        *error = cause;
        return LOCK_BUSY;
    }
    if (file->write_lock.lock.held) {
        signals_remove_if_killed(file->write_lock.lock_path);
    }
    remove_abandoned_beside(path);
    info = file_describe(path);
    file->has_other_match = kind == USER_FILE_RECORDING && user_file_has_resume_file(path);
    file->replaceable =
        !file->has_other_match && is_replaceable(path, kind) ? info : (struct file_info){0};
    if (kind == USER_FILE_RECORDING) {
        file->permissions = file_permissions(file->has_other_match ? "" : path);
    }
    return LOCK_TAKEN;
}

enum lock_result user_file_open(struct user_file *file, const char *path, enum user_file_kind kind,
                                struct error *error)
{
    *file = (struct user_file){.is_stream = user_file_is_standard(path)};
    enum lock_result result = !file->is_stream ? open_named(file, path, kind, error)
                              : stream_take_output(&file->stream, error) ? LOCK_TAKEN
                                                                         : LOCK_FAILED;
    if (result == LOCK_TAKEN) {
        text_copy(file->path, sizeof file->path, path);
    }
    return result;
}

bool user_file_open_unused(struct user_file *file, const char *path, int32_t *number,
                           struct error *error)
{
    const char *dot = strrchr(file_base_name(path), '.');
    size_t stem_bytes = dot != NULL ? (size_t)(dot - path) : strlen(path);
    for (;; ++*number) {
        char numbered[FILE_PATH_BYTES];
        text_copy(numbered, sizeof numbered, path);
        if (*number > 1) {
            text_format(numbered, sizeof numbered, "%.*s-%d%s", (int)stem_bytes, path, *number,
                        path + stem_bytes);
        }
        if (file_describe(numbered).kind == FILE_REGULAR) {
            continue;
        }
        enum lock_result result = user_file_open(file, numbered, USER_FILE_RECORDING, error);
        if (result == LOCK_FAILED ||
            (result == LOCK_TAKEN && file_describe(numbered).kind != FILE_REGULAR)) {
            return result == LOCK_TAKEN;
        }
        user_file_close(file);
    }
}

void user_file_open_own(struct user_file *file, const char *path)
{
    enum {
        OWN_FILE_PERMISSIONS = 0600
    };
    *file =
        (struct user_file){.replaceable = file_describe(path), .permissions = OWN_FILE_PERMISSIONS};
    text_copy(file->path, sizeof file->path, path);
}

void user_file_close(struct user_file *file)
{
    stream_close(&file->stream);
    file_draft_discard(&file->draft);
    signals_forget_file(file->draft.temporary);
    signals_forget_file(file->write_lock.lock_path);
    write_lock_release(&file->write_lock);
    *file = (struct user_file){0};
}

bool user_file_is_named(const struct user_file *file, const char *path)
{
    char lock_path[FILE_PATH_BYTES];
    write_lock_path(lock_path, path);
    return strcmp(file->path, path) == 0 || file_is_same(file->path, path) ||
           file_is_same(file->write_lock.lock_path, lock_path);
}

static bool back_up_contents(struct user_file *file, struct error *error)
{
    struct file_info info = file_describe(file->path);
    if (file->is_stream || info.kind != FILE_REGULAR || info.size_bytes == 0 ||
        file_info_equal(info, file->replaceable)) {
        return true;
    }
    if (!file_back_up(file->path, file->backup, error)) {
        file->backup[0] = '\0';
        return false;
    }
    file->replaceable = info;
    notice_post("what was in %s is kept as %s", file->path, file->backup);
    return true;
}

/* It follows the recording to its backup; or if that was missing, gets a backup of its own. */
static bool move_resume_file(struct user_file *file, struct error *error)
{
    char beside[FILE_PATH_BYTES];
    char moved[FILE_PATH_BYTES];
    user_file_resume_path(beside, file->path);
    user_file_resume_path(moved, file->backup);
    if (file->backup[0] != '\0' && file_describe(moved).kind == FILE_MISSING) {
        if (rename(beside, moved) != 0) {
            return file_fail(error, beside, "make a backup");
        }
        notice_post("that is an unfinished match, which `redoubt host --resume` goes on with");
        return true;
    }
    if (!file_back_up(beside, moved, error) || !file_remove(beside, error)) {
        return false;
    }
    notice_post("what was in %s is kept as %s", beside, moved);
    return true;
}

bool user_file_back_up(struct user_file *file, struct error *error)
{
    if (!back_up_contents(file, error) ||
        (file->has_other_match && user_file_has_resume_file(file->path) &&
         !move_resume_file(file, error))) {
        return false;
    }
    file->has_other_match = false;
    return true;
}

/* With the parts that have been written, if any, and then `text`. */
static bool replace_file(struct user_file *file, const struct buffer *text, struct error *error)
{
    if (file_draft_is_begun(&file->draft)) {
        return file_draft_add(&file->draft, file->path, text, error) &&
               user_file_back_up(file, error) && file_draft_finish(&file->draft, file->path, error);
    }
    return user_file_back_up(file, error) &&
           file_write(file->path, text->bytes, text->length, error);
}

bool user_file_write(struct user_file *file, const struct buffer *text, struct error *error)
{
    if (file->is_stream) {
        return stream_send(&file->stream, file->path, text, error);
    }
    if (!replace_file(file, text, error)) {
        return false;
    }
    file->replaceable = file_describe(file->path);
    return true;
}

/* The signal handler gets the name only when it is whole: the start of it could be another file's.
 */
static bool begin_draft(struct user_file *file, struct error *error)
{
    if (!file_draft_add(&file->draft, file->path, &(struct buffer){0}, error)) {
        return false;
    }
    signals_remove_if_killed(file->draft.temporary);
    return true;
}

bool user_file_write_part(struct user_file *file, const struct buffer *part, struct error *error)
{
    if (!file->is_stream) {
        return (file_draft_is_begun(&file->draft) || begin_draft(file, error)) &&
               file_draft_add(&file->draft, file->path, part, error);
    }
    bool is_sent = stream_send(&file->stream, file->path, part, error);
    file->stream.sent_bytes = 0;
    return is_sent;
}

static bool holds(const char *path, const struct buffer *text)
{
    struct buffer found = {0};
    struct error other;
    bool is_same = file_read(path, text->length, &found, &other) && found.length == text->length &&
                   memcmp(found.bytes, text->bytes, text->length) == 0;
    buffer_free(&found);
    return is_same;
}

bool user_file_grow(struct user_file *file, const struct buffer *text, struct error *error)
{
    size_t grown = file->grown_bytes;
    struct file_info info = file_describe(file->path);
    char target[FILE_PATH_BYTES];
    file_follow_links(target, file->path);
    if (grown > 0 && info.size_bytes == (int64_t)grown &&
        file_info_equal(info, file->replaceable)) {
        if (!file_extend(file->path, &file->replaceable, text->bytes + grown, text->length - grown,
                         error)) {
            return false;
        }
    } else if ((grown > 0 && holds(file->path, text)) || /* a player who hosts stores it too */
               (user_file_back_up(file, error) &&
                file_write_private(target, text->bytes, text->length, error))) {
        file->replaceable = file_describe(file->path);
    } else {
        return false;
    }
    file->grown_bytes = text->length;
    return true;
}

void user_file_resume_path(char out[FILE_PATH_BYTES], const char *path)
{
    char target[FILE_PATH_BYTES];
    file_follow_links(target, path);
    text_format(out, FILE_PATH_BYTES, "%s" USER_FILE_RESUME_SUFFIX, target);
}

bool user_file_has_resume_file(const char *path)
{
    char beside[FILE_PATH_BYTES];
    user_file_resume_path(beside, path);
    return file_describe(beside).kind != FILE_MISSING;
}

bool user_file_write_resume_file(const struct user_file *file, const struct buffer *text,
                                 struct error *error)
{
    char beside[FILE_PATH_BYTES];
    user_file_resume_path(beside, file->path);
    return file_write_private(beside, text->bytes, text->length, error);
}

bool user_file_finish(const struct user_file *file, struct error *error)
{
    char beside[FILE_PATH_BYTES];
    user_file_resume_path(beside, file->path);
    file_set_permissions(file->path, file->permissions);
    return !user_file_has_resume_file(file->path) || file_remove(beside, error);
}

bool user_file_write_once(const char *path, enum user_file_kind kind, const struct buffer *text,
                          struct error *error)
{
    struct user_file file;
    bool is_written = user_file_open(&file, path, kind, error) == LOCK_TAKEN &&
                      user_file_write(&file, text, error);
    user_file_close(&file);
    return is_written;
}

void user_file_rescue(const struct buffer *text, const char *suffix, const char *opener,
                      struct error *error)
{
    const char *folder = getenv("TMPDIR");
    char path[FILE_PATH_BYTES];
    text_format(path, sizeof path, "%s/redoubt-%016" PRIx64 "%s",
                folder != NULL && folder[0] != '\0' ? folder : "/tmp", entropy_u64(), suffix);
    if (file_create_private(path, text->bytes, text->length)) {
        struct buffer word = {0};
        buffer_append_shell_path(&word, path);
        error_format(error, "%s; there is a copy, which this opens: redoubt %s %s", error->text,
                     opener, word.bytes);
        buffer_free(&word);
    }
}

bool user_file_is_path(const char *word)
{
    enum file_kind kind = file_describe(word).kind;
    return user_file_is_standard(word) || kind == FILE_REGULAR || kind == FILE_SPECIAL ||
           strpbrk(word, "/.") != NULL;
}

const char *user_file_find_named(const struct file_list *paths, const char *wanted,
                                 void (*name_of)(char *name, const char *path), const char *noun,
                                 struct error *error)
{
    struct file_list names = {0};
    struct suggestion suggestion = {.typed = wanted};
    const char *found = NULL;
    for (int32_t i = 0; found == NULL && i < paths->count; i++) {
        char name[FILE_PATH_BYTES];
        name_of(name, paths->paths[i]);
        file_list_add(&names, name);
        suggest_offer(&suggestion, names.paths[i]);
        found = text_same(name, wanted) ? paths->paths[i] : NULL;
    }
    if (found == NULL) {
        error_format(error, "%s: no such %s%s", wanted, noun, suggest_hint(&suggestion));
    }
    file_list_free(&names);
    return found;
}
