#include "store/content_files.h"

#include <inttypes.h>
#include <string.h>

#include "base/suggest.h"
#include "base/text.h"
#include "format/sprite_file.h"
#include "store/shipped.h"
#include "store/store.h"
#include "store/user_file.h"
#include "sys/notice.h"

static bool add_file(struct content_loader *loader, const char *path, struct error *error)
{
    struct buffer text = {0};
    bool is_added =
        user_file_read(path, CONTENT_LOADER_MAX_BYTES, &text, error) &&
        content_loader_add(loader, (struct source){path, text.bytes, text.length}, error);
    buffer_free(&text);
    return is_added;
}

static const char *const other_folders[] = {"maps/", "lessons/"};

static bool is_content(const char *path, const char *folder)
{
    const char *inside = path + strnlen(folder, strlen(path));
    inside += strspn(inside, "/");
    for (int32_t i = 0; i < COUNT_OF(other_folders); i++) {
        if (text_has_prefix(inside, other_folders[i])) {
            return false;
        }
    }
    return true;
}

bool content_files_list(const char *folder, struct file_list *list, struct error *error)
{
    struct file_list all = {0};
    bool is_listed = folder_walk(folder, ".json", &all, error);
    for (int32_t i = 0; i < all.count; i++) {
        if (is_content(all.paths[i], folder)) {
            file_list_add(list, all.paths[i]);
        }
    }
    file_list_free(&all);
    return is_listed;
}

bool content_files_lay(struct content_loader *loader, const char *path, struct error *error)
{
    content_loader_begin_layer(loader);
    if (file_describe(path).kind != FILE_FOLDER) {
        return text_has_suffix(path, SPRITE_FILE_SUFFIX) || add_file(loader, path, error);
    }
    struct file_list files = {0};
    bool sound = content_files_list(path, &files, error);
    for (int32_t i = 0; sound && i < files.count; i++) {
        sound = add_file(loader, files.paths[i], error);
    }
    file_list_free(&files);
    return sound;
}

/* The ending is not ".json", so that the file is no part of the newest content. */
bool content_files_find_shipped(char path[FILE_PATH_BYTES], int32_t revision, struct error *error)
{
    char released[FILE_PATH_BYTES];
    if (!shipped_path(path, "", error)) {
        return false;
    }
    file_join(released, path, "revisions");
    if (revision < RULES_REVISION && file_describe(released).kind == FILE_FOLDER) {
        text_format(path, FILE_PATH_BYTES, "%s/%" PRId32 ".content", released, revision);
    }
    return true;
}

bool content_files_load_revision(struct content_loader *loader, int32_t revision,
                                 const struct content_choice *choice, struct error *error)
{
    *loader = (struct content_loader){.revision = revision};
    char shipped[FILE_PATH_BYTES];
    bool sound = content_files_find_shipped(shipped, revision, error) &&
                 content_files_lay(loader, shipped, error);
    for (int32_t i = 0; sound && i < content_choice_count(choice); i++) {
        sound = content_files_lay(loader, choice->overlays.paths[i], error);
    }
    if (!sound || !content_loader_resolve(loader, error)) {
        content_loader_free(loader);
        return false;
    }
    return true;
}

bool content_files_load(struct content_loader *loader, const struct content_choice *choice,
                        struct error *error)
{
    return content_files_load_revision(loader, RULES_REVISION, choice, error);
}

bool content_files_check(const struct content_choice *choice, struct error *error)
{
    struct content_loader loader = {0};
    bool sound = choice == NULL || content_files_load(&loader, choice, error);
    content_loader_free(&loader);
    return sound;
}

int32_t content_files_fitting_revision(const struct content_choice *choice, struct error *error)
{
    if (content_choice_count(choice) == 0) {
        return RULES_REVISION;
    }
    struct error of_older;
    for (int32_t revision = RULES_REVISION; revision >= REVISION_ORIGINAL; revision--) {
        struct content_loader loader;
        if (content_files_load_revision(&loader, revision, choice,
                                        revision == RULES_REVISION ? error : &of_older)) {
            content_loader_free(&loader);
            return revision;
        }
    }
    return NONE;
}

static bool find_mods_folder(char folder[FILE_PATH_BYTES])
{
    struct store store;
    struct error homeless;
    if (!store_for_user(&store, &homeless)) {
        return false;
    }
    file_join(folder, store.root, "mods");
    return true;
}

void content_files_list_mods(struct file_list *list)
{
    char folder[FILE_PATH_BYTES];
    struct file_list entries = {0};
    struct error none;
    if (find_mods_folder(folder)) {
        folder_list(folder, "", &entries, &none);
    }
    for (int32_t i = 0; i < entries.count; i++) {
        const char *path = entries.paths[i];
        if (file_base_name(path)[0] != '.' && file_describe(path).kind == FILE_FOLDER) {
            file_list_add(list, path);
        }
    }
    file_list_free(&entries);
}

/* Letter case decides only between mods that differ in nothing else. NULL if there is none. */
static const char *find_mod(const struct file_list *mods, struct suggestion *wanted)
{
    const char *found = NULL;
    for (int32_t i = 0; i < mods->count; i++) {
        const char *name = file_base_name(mods->paths[i]);
        if (strcmp(name, wanted->typed) == 0 || (found == NULL && text_same(name, wanted->typed))) {
            found = mods->paths[i];
        }
        suggest_offer(wanted, name);
    }
    return found;
}

static bool refuse_name(struct suggestion *wanted, struct error *error)
{
    char folder[FILE_PATH_BYTES];
    if (strchr(wanted->typed, '/') != NULL || !find_mods_folder(folder)) {
        return error_at(error, wanted->typed, 0, "no such folder");
    }
    return error_at(error, wanted->typed, 0, "no such folder, and no such mod in %s%s", folder,
                    suggest_hint(wanted));
}

static bool changes_nothing(const char *folder)
{
    struct file_list files = {0};
    struct error reported_on_loading;
    bool is_empty = content_files_list(folder, &files, &reported_on_loading) &&
                    folder_walk(folder, SPRITE_FILE_SUFFIX, &files, &reported_on_loading) &&
                    files.count == 0;
    file_list_free(&files);
    for (int32_t i = 0; is_empty && i < COUNT_OF(other_folders); i++) {
        char other[FILE_PATH_BYTES];
        file_join(other, folder, other_folders[i]);
        is_empty = file_describe(other).kind != FILE_FOLDER;
    }
    return is_empty;
}

bool content_choice_add(struct content_choice *choice, const char *path_or_name,
                        struct error *error)
{
    struct file_list mods = {0};
    struct suggestion wanted = {.typed = path_or_name};
    content_files_list_mods(&mods);
    const char *mod = find_mod(&mods, &wanted);
    bool is_path =
        user_file_is_standard(path_or_name) || file_describe(path_or_name).kind != FILE_MISSING;
    const char *path = is_path ? path_or_name : mod;
    if (path == NULL) {
        refuse_name(&wanted, error);
    } else {
        if (is_path && mod != NULL && !file_is_same(path, mod)) {
            notice_post("warning: using ./%s, and not the mod %s", path, mod);
        }
        if (changes_nothing(path)) {
            notice_post("warning: %s holds no *.json file and no sprites, so it changes nothing",
                        path);
        }
        file_list_add(&choice->overlays, path);
    }
    file_list_free(&mods);
    return path != NULL;
}

void content_choice_free(struct content_choice *choice)
{
    file_list_free(&choice->overlays);
}
