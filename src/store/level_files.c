#include "store/level_files.h"

#include <string.h>

#include "base/integer.h"
#include "base/text.h"
#include "store/map_files.h"
#include "store/shipped.h"
#include "store/user_file.h"

enum {
    MAX_ORDER_BYTES = 1 << 16,
};

static const char *const shipped_folders[LEVEL_KIND_COUNT] = {
    [LEVEL_ORDINARY] = "levels",
    [LEVEL_PUZZLE] = "puzzles",
    [LEVEL_TUTORIAL] = "tutorial",
};

static const char *find_by_name(const struct file_list *paths, const char *wanted,
                                struct error *error)
{
    return user_file_find_named(paths, wanted, level_file_name, "level", error);
}

static void add_once(struct file_list *list, const char *path)
{
    for (int32_t i = 0; i < list->count; i++) {
        if (strcmp(list->paths[i], path) == 0) {
            return;
        }
    }
    file_list_add(list, path);
}

static bool add_in_order(const char *order, const struct file_list *levels, struct file_list *list,
                         struct error *error)
{
    struct buffer text = {0};
    struct line_reader reader;
    struct line line;
    bool sound = user_file_read(order, MAX_ORDER_BYTES, &text, error) &&
                 lines_open(&reader, (struct source){order, text.bytes, text.length}, error);
    while (sound && lines_next_nonblank(&reader, &line)) {
        char name[LEVEL_NAME_BYTES];
        if (line_take_word(&line, name, sizeof name) && name[0] != '#') {
            const char *path = find_by_name(levels, name, error);
            sound = path != NULL || error_at(error, order, line.number, "%s", error->text);
            if (path != NULL) {
                add_once(list, path);
            }
        }
    }
    buffer_free(&text);
    return sound;
}

bool level_files_list(const char *folder, struct file_list *list, struct error *error)
{
    char order[FILE_PATH_BYTES];
    struct file_list levels = {0};
    file_join(order, folder, "order");
    bool sound =
        file_describe(folder).kind != FILE_FOLDER ||
        (folder_walk(folder, LEVEL_FILE_SUFFIX, &levels, error) &&
         (file_describe(order).kind == FILE_MISSING || add_in_order(order, &levels, list, error)));
    for (int32_t i = 0; i < levels.count; i++) {
        add_once(list, levels.paths[i]);
    }
    file_list_free(&levels);
    return sound;
}

bool level_files_find_shipped(char folder[FILE_PATH_BYTES], enum level_kind kind,
                              struct error *error)
{
    return shipped_path(folder, shipped_folders[kind], error);
}

bool level_files_list_shipped(enum level_kind kind, struct file_list *list, struct error *error)
{
    char folder[FILE_PATH_BYTES];
    return level_files_find_shipped(folder, kind, error) && level_files_list(folder, list, error);
}

bool level_files_list_in(const char *parent, struct file_list *list, struct error *error)
{
    char folder[FILE_PATH_BYTES];
    file_join(folder, parent, LEVEL_FILES_FOLDER);
    return level_files_list(folder, list, error);
}

static bool list_overlays(const struct content_choice *content, struct file_list *list,
                          struct error *error)
{
    for (int32_t i = content_choice_count(content) - 1; i >= 0; i--) {
        if (!level_files_list_in(content->overlays.paths[i], list, error)) {
            return false;
        }
    }
    return true;
}

bool level_files_list_chosen(const struct content_choice *content, struct file_list *list,
                             struct error *error)
{
    return list_overlays(content, list, error) &&
           level_files_list_shipped(LEVEL_ORDINARY, list, error) &&
           level_files_list_shipped(LEVEL_PUZZLE, list, error);
}

static bool read_document(const char *path, struct level_document *document, struct error *error)
{
    struct buffer text = {0};
    bool is_read =
        user_file_read(path, LEVEL_FILE_MAX_BYTES, &text, error) &&
        level_document_parse(document, (struct source){path, text.bytes, text.length}, error);
    buffer_free(&text);
    return is_read;
}

bool level_files_read(const char *path, const struct content_choice *content,
                      struct content_loader *loader, struct setup *setup, struct error *error)
{
    struct level_document document = {0};
    struct replay_library library = library_for(content);
    bool is_read = read_document(path, &document, error) &&
                   level_file_load(&document, loader, &library, setup, error);
    level_document_free(&document);
    return is_read;
}

int32_t level_files_skim(const char *path, char title[LEVEL_TITLE_BYTES])
{
    struct level_document document = {0};
    struct error reported_on_reading;
    level_file_name(title, path);
    if (!read_document(path, &document, &reported_on_reading)) {
        return 0;
    }
    const struct json *medals = json_get(document.root, "medals");
    int32_t count = 1 + (medals != NULL ? int_min(medals->count, MAX_LEVEL_MEDALS) : 0);
    json_to_text(json_get(document.root, "title"), title, LEVEL_TITLE_BYTES, &reported_on_reading);
    level_document_free(&document);
    return count;
}

bool level_files_read_chart(const char *folder, int32_t level_count, struct chart *chart,
                            struct error *error)
{
    char path[FILE_PATH_BYTES];
    struct buffer text = {0};
    *chart = (struct chart){0};
    file_join(path, folder, CHART_FILE_NAME);
    bool is_read = file_describe(path).kind == FILE_MISSING ||
                   (user_file_read(path, CHART_FILE_MAX_BYTES, &text, error) &&
                    chart_file_read((struct source){path, text.bytes, text.length}, level_count,
                                    chart, error));
    buffer_free(&text);
    return is_read;
}

/* The player's own come last, so that none can change what a script's command line means. */
static bool find_named(const char *name, const struct content_choice *content, bool takes_own,
                       char path[FILE_PATH_BYTES], struct error *error)
{
    struct file_list paths = {0};
    struct store store;
    struct error ignored; /* a shipped level is found even if the player's folder cannot be read */
    bool is_listed = level_files_list_chosen(content, &paths, error);
    if (takes_own && store_for_user(&store, &ignored)) {
        level_files_list_in(store.folder, &paths, &ignored);
    }
    const char *found = is_listed ? find_by_name(&paths, name, error) : NULL;
    text_copy(path, FILE_PATH_BYTES, found != NULL ? found : "");
    file_list_free(&paths);
    return path[0] != '\0';
}

bool level_files_find(const char *name_or_path, const struct content_choice *content,
                      char path[FILE_PATH_BYTES], struct error *error)
{
    if (user_file_is_path(name_or_path)) {
        text_copy(path, FILE_PATH_BYTES, name_or_path);
        return true;
    }
    return find_named(name_or_path, content, true, path, error);
}

bool level_files_is_shipped(const struct level *level)
{
    char path[FILE_PATH_BYTES];
    struct content_loader loader = {0};
    struct setup setup = setup_default();
    struct error ignored;
    bool is_same = find_named(level->name, NULL, false, path, &ignored) &&
                   content_files_load(&loader, NULL, &ignored) &&
                   level_files_read(path, NULL, &loader, &setup, &ignored) &&
                   strcmp(setup.level->text, level->text) == 0;
    setup_free(&setup);
    content_loader_free(&loader);
    return is_same;
}

void level_files_shipped_title(const char *name, char title[LEVEL_TITLE_BYTES])
{
    char path[FILE_PATH_BYTES];
    struct error ignored;
    title[0] = '\0';
    if (name[0] != '\0' && find_named(name, NULL, false, path, &ignored)) {
        level_files_skim(path, title);
    }
}

/* The path may not spell the folder's name, as "a.level" and "../a.level" do not. */
bool level_files_is_in_folder(const char *path)
{
    char folder[FILE_PATH_BYTES];
    char sibling[FILE_PATH_BYTES];
    file_parent(folder, path);
    file_join(sibling, folder, "../" LEVEL_FILES_FOLDER);
    return strcmp(file_base_name(folder), LEVEL_FILES_FOLDER) == 0 || file_is_same(folder, sibling);
}

/* The player's own folder is no mod: all of its JSON would be taken for content. */
static bool is_own(const char *path)
{
    char folder[FILE_PATH_BYTES];
    char own[FILE_PATH_BYTES];
    struct store store;
    struct error homeless;
    if (!store_for_user(&store, &homeless)) {
        return false;
    }
    file_parent(folder, path);
    file_join(own, store.folder, LEVEL_FILES_FOLDER);
    return file_is_same(folder, own);
}

bool level_files_is_of_mod(const char *path, const struct content_choice *content)
{
    char name[LEVEL_NAME_BYTES];
    char found[FILE_PATH_BYTES];
    struct error ignored;
    level_file_name(name, path);
    return name[0] != '\0' &&
           ((level_files_is_in_folder(path) && !is_own(path)) ||
            (find_named(name, content, false, found, &ignored) && file_is_same(found, path)));
}

/* In these four, the context is the choice of content. */
static bool load_content(const void *context, int32_t revision, struct content_loader *loader,
                         struct error *error)
{
    return content_files_load_revision(loader, revision, context, error);
}

static bool load_map(const void *context, const char *name, enum map_use use, struct map *map,
                     struct error *error)
{
    return map_files_load_named(name, context, use, map, error);
}

static bool load_level(const void *context, const char *name, struct level_document *level,
                       struct error *error)
{
    char path[FILE_PATH_BYTES];
    return find_named(name, context, false, path, error) && read_document(path, level, error);
}

/* If the levels cannot be listed it says yes, so that load_level() reports why. */
static bool replaces_level(const void *context, const char *name)
{
    struct file_list paths = {0};
    struct error ignored;
    bool has_level =
        !list_overlays(context, &paths, &ignored) || find_by_name(&paths, name, &ignored) != NULL;
    file_list_free(&paths);
    return has_level;
}

struct replay_library library_for(const struct content_choice *content)
{
    return (struct replay_library){
        .load_content = load_content,
        .load_map = load_map,
        .load_level = load_level,
        .replaces_level = replaces_level,
        .context = content,
        .replaces_content = content != NULL,
    };
}
