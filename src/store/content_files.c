#include "store/content_files.h"

#include <inttypes.h>
#include <string.h>

#include "base/suggest.h"
#include "base/text.h"
#include "format/level/level_file.h"
#include "format/mod_file.h"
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
    file_join(folder, store.root, MODS_FOLDER);
    return true;
}

void content_files_list_mods_in(const char *folder, struct file_list *list)
{
    struct file_list entries = {0};
    struct error none;
    folder_list(folder, "", &entries, &none);
    for (int32_t i = 0; i < entries.count; i++) {
        const char *path = entries.paths[i];
        if (file_base_name(path)[0] != '.' && file_describe(path).kind == FILE_FOLDER) {
            file_list_add(list, path);
        }
    }
    file_list_free(&entries);
}

void content_files_list_mods(struct file_list *list)
{
    char folder[FILE_PATH_BYTES];
    if (find_mods_folder(folder)) {
        content_files_list_mods_in(folder, list);
    }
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

bool content_files_find_mod(char path[FILE_PATH_BYTES], const char *name)
{
    struct file_list mods = {0};
    content_files_list_mods(&mods);
    const char *found = find_mod(&mods, &(struct suggestion){.typed = name});
    text_copy(path, FILE_PATH_BYTES, found != NULL ? found : "");
    file_list_free(&mods);
    return path[0] != '\0';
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
                    folder_walk(folder, LEVEL_FILE_SUFFIX, &files, &reported_on_loading) &&
                    files.count == 0;
    file_list_free(&files);
    for (int32_t i = 0; is_empty && i < COUNT_OF(other_folders); i++) {
        char other[FILE_PATH_BYTES];
        file_join(other, folder, other_folders[i]);
        is_empty = file_describe(other).kind != FILE_FOLDER;
    }
    return is_empty;
}

bool content_files_read_manifest(const char *folder, struct mod_manifest *manifest,
                                 struct error *error)
{
    char path[FILE_PATH_BYTES];
    struct buffer text = {0};
    file_join(path, folder, MOD_MANIFEST_NAME);
    *manifest = (struct mod_manifest){0};
    bool is_read = file_describe(path).kind == FILE_MISSING ||
                   (user_file_read(path, MOD_FILE_MAX_BYTES, &text, error) &&
                    mod_manifest_read((struct source){path, buffer_text(&text), text.length},
                                      manifest, error));
    buffer_free(&text);
    return is_read;
}

/* A copy of a folder's path with no slash at its end. */
static void trim_path(char out[FILE_PATH_BYTES], const char *folder)
{
    text_copy(out, FILE_PATH_BYTES, folder);
    for (size_t length = strlen(out); length > 1 && out[length - 1] == '/'; length--) {
        out[length - 1] = '\0';
    }
}

static bool has_mod_named(const struct content_choice *choice, const char *name)
{
    for (int32_t i = 0; i < choice->overlays.count; i++) {
        char path[FILE_PATH_BYTES];
        trim_path(path, choice->overlays.paths[i]);
        if (text_same(file_base_name(path), name)) {
            return true;
        }
    }
    return false;
}

static bool find_need(char path[FILE_PATH_BYTES], const char *needer, const char *name,
                      struct error *error)
{
    struct file_list mods = {0};
    struct suggestion wanted = {.typed = name};
    trim_path(path, needer);
    file_parent(path, path);
    content_files_list_mods_in(path, &mods);
    if (find_mod(&mods, &wanted) == NULL) {
        content_files_list_mods(&mods);
    }
    const char *found = find_mod(&mods, &wanted);
    if (found != NULL) {
        text_copy(path, FILE_PATH_BYTES, found);
    } else {
        error_format(error, "the mod \"%s\" is not installed%s", name,
                     wanted.nearest != NULL ? suggest_hint(&wanted) : "");
    }
    file_list_free(&mods);
    return found != NULL;
}

/* A mod whose needs are being added, and the one that needs it in turn. */
struct need_chain {
    const char *folder;
    const struct need_chain *needer;
};

static bool check_no_cycle(const struct need_chain *chain, const char *path, struct error *error)
{
    for (; chain != NULL; chain = chain->needer) {
        if (file_is_same(chain->folder, path)) {
            return error_set(error, "\"%s\" needs this mod in turn", file_base_name(path));
        }
    }
    return true;
}

/* A topological sort by depth-first search: a mod is added after all that it needs. */
static bool add_needs(struct content_choice *choice, const struct need_chain *chain,
                      struct error *error)
{
    struct mod_manifest manifest;
    if (!content_files_read_manifest(chain->folder, &manifest, error)) {
        return false;
    }
    for (int32_t i = 0; i < manifest.need_count; i++) {
        const struct mod_need *need = &manifest.needs[i];
        char path[FILE_PATH_BYTES];
        if (has_mod_named(choice, need->name)) {
            continue;
        }
        if (!find_need(path, chain->folder, need->name, error) ||
            !check_no_cycle(chain, path, error)) {
            file_join(path, chain->folder, MOD_MANIFEST_NAME);
            return error_at(error, path, need->line, "needs[%" PRId32 "]: %s", i, error->text);
        }
        if (!add_needs(choice, &(struct need_chain){path, chain}, error)) {
            return false;
        }
        file_list_add(&choice->overlays, path);
    }
    return true;
}

bool content_choice_add_needs(struct content_choice *choice, const char *folder,
                              struct error *error)
{
    return add_needs(choice, &(struct need_chain){folder, NULL}, error);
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
    bool is_added =
        path != NULL ? content_choice_add_needs(choice, path, error) : refuse_name(&wanted, error);
    if (is_added) {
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
    return is_added;
}

struct content_choice content_choice_copy(const struct content_choice *choice)
{
    struct content_choice copy = {0};
    for (int32_t i = 0; i < content_choice_count(choice); i++) {
        file_list_add(&copy.overlays, choice->overlays.paths[i]);
    }
    return copy;
}

bool content_choice_changes_rules(const struct content_choice *choice)
{
    struct file_list files = {0};
    struct error reported_on_loading;
    bool changes = false;
    for (int32_t i = 0; !changes && i < content_choice_count(choice); i++) {
        const char *path = choice->overlays.paths[i];
        changes = file_describe(path).kind == FILE_FOLDER
                      ? !content_files_list(path, &files, &reported_on_loading) || files.count > 0
                      : !text_has_suffix(path, SPRITE_FILE_SUFFIX);
    }
    file_list_free(&files);
    return changes;
}

bool content_choice_has(const struct content_choice *choice, const char *path)
{
    for (int32_t i = 0; i < content_choice_count(choice); i++) {
        if (file_is_same(choice->overlays.paths[i], path)) {
            return true;
        }
    }
    return false;
}

void content_choice_free(struct content_choice *choice)
{
    file_list_free(&choice->overlays);
}
