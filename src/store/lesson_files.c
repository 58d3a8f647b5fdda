#include "store/lesson_files.h"

#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "base/suggest.h"
#include "base/text.h"
#include "format/lab/lesson_file.h"
#include "store/map_files.h"
#include "store/shipped.h"
#include "store/user_file.h"

#define LESSON_FOLDER "lessons"
#define LESSON_SUFFIX ".json"

bool lesson_files_list_in(const char *parent, struct file_list *list, struct error *error)
{
    char folder[FILE_PATH_BYTES];
    file_join(folder, parent, LESSON_FOLDER);
    return file_describe(folder).kind != FILE_FOLDER ||
           folder_walk(folder, LESSON_SUFFIX, list, error);
}

bool lesson_files_list(const struct content_choice *content, const char *own_folder,
                       struct file_list *list, struct error *error)
{
    char folder[FILE_PATH_BYTES];
    bool is_listed = shipped_path(folder, LESSON_FOLDER, error) &&
                     folder_walk(folder, LESSON_SUFFIX, list, error) &&
                     (own_folder == NULL || lesson_files_list_in(own_folder, list, error));
    for (int32_t i = 0; is_listed && i < content_choice_count(content); i++) {
        is_listed = lesson_files_list_in(content->overlays.paths[i], list, error);
    }
    return is_listed;
}

bool lesson_files_read(const char *path, struct lesson *lesson, struct error *error)
{
    struct buffer text = {0};
    bool ok = user_file_read(path, LESSON_MAX_FILE_BYTES, &text, error) &&
              lesson_read((struct source){path, buffer_text(&text), text.length}, lesson, error);
    buffer_free(&text);
    return ok;
}

static const char *find(const char *word, const struct file_list *list, struct error *error)
{
    struct suggestion suggestion = {.typed = word};
    char(*stems)[ID_BYTES];
    MEMORY_NEW(stems, list->count);
    const char *found = NULL;
    int32_t number = 0; /* as on the lab's first screen */
    number = text_to_i32(word, &number) ? number : 0;
    for (int32_t index = 0; index < list->count && found == NULL; index++) {
        char *stem = stems[index];
        map_files_name(stem, list->paths[index]);
        size_t digits = strspn(stem, "0123456789");
        bool is_numbered = digits > 0 && stem[digits] == '-';
        const char *name = is_numbered ? stem + digits + 1 : stem;
        if (text_same(word, stem) || text_same(word, name) || number == index + 1) {
            found = list->paths[index];
        }
        suggest_offer(&suggestion, name);
    }
    if (found == NULL) {
        error_format(error, "no lesson is called \"%s\"%s", word, suggest_hint(&suggestion));
    }
    free(stems);
    return found;
}

bool lesson_files_load(const char *word, const struct content_choice *content,
                       const char *own_folder, struct lesson *lesson, struct error *error)
{
    if (user_file_is_standard(word) || strchr(word, '/') != NULL ||
        text_has_suffix(word, LESSON_SUFFIX)) {
        return lesson_files_read(word, lesson, error);
    }
    struct file_list list = {0};
    const char *path =
        lesson_files_list(content, own_folder, &list, error) ? find(word, &list, error) : NULL;
    bool ok = path != NULL && lesson_files_read(path, lesson, error);
    file_list_free(&list);
    return ok;
}
