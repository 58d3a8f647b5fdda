#include "store/replay_file.h"

#include <stdlib.h>

#include "base/memory.h"
#include "store/level_files.h"
#include "store/user_file.h"

/* Takes ownership of the text. */
static struct replay_file *parse(const char *name, struct buffer text,
                                 const struct content_choice *content,
                                 const struct progress *progress, struct error *error)
{
    struct replay_file *file = memory_new(1, sizeof *file);
    buffer_append_text(&file->name, name);
    file->text = text;
    struct replay_library library = library_for(content);
    library.progress = progress;
    struct source source = {buffer_text(&file->name), buffer_text(&text), text.length};
    if (!replay_read(&file->replay, source, &library, error)) {
        replay_file_close(file);
        return NULL;
    }
    return file;
}

struct replay_file *replay_file_open(const char *path, const struct content_choice *content,
                                     const struct progress *progress, struct error *error)
{
    size_t limit_bytes = (size_t)REPLAY_MAX_FILE_MEBIBYTES << 20;
    struct buffer text = {0};
    if (user_file_read(path, limit_bytes, &text, error)) {
        return parse(path, text, content, progress, error);
    }
    if (file_describe(path).size_bytes > (int64_t)limit_bytes) {
        error_format(error, "%s, and %d MiB for a line", error->text, REPLAY_MAX_LINE_MEBIBYTES);
    }
    buffer_free(&text);
    return NULL;
}

struct replay_file *replay_file_from_source(struct source source,
                                            const struct content_choice *content,
                                            struct error *error)
{
    struct buffer text = {0};
    buffer_append(&text, source.text, source.length);
    return parse(source.name, text, content, NULL, error);
}

void replay_file_close(struct replay_file *file)
{
    if (file != NULL) {
        replay_free(&file->replay);
        buffer_free(&file->name);
        buffer_free(&file->text);
        free(file);
    }
}

bool replay_file_is_intact(const struct replay_file *file, struct error *warning)
{
    if (file->replay.is_reordered && file->replay.entry_counts[ENTRY_HASH] > 0) {
        return error_at(warning, file->replay.source.name, file->replay.header_line.number,
                        "warning: the header's keys are not in the order recorded; if those of its "
                        "content were sorted too, the game may go otherwise");
    }
    return file->replay.torn_line == 0 ||
           error_at(warning, file->replay.source.name, file->replay.torn_line,
                    "warning: the last line is torn off, and was dropped");
}

bool replay_files_find(const char *path, struct file_list *list, struct error *error)
{
    if (file_describe(path).kind != FILE_FOLDER) {
        file_list_add(list, path);
        return true;
    }
    int32_t before = list->count;
    return folder_walk(path, ".replay", list, error) &&
           (list->count > before ||
            error_at(error, path, 0, "found no replay: no *.replay file is under this folder"));
}
