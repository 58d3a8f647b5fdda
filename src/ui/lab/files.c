#include "ui/lab/files.h"

#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "base/text.h"
#include "export/handout.h"
#include "store/content_files.h"
#include "view/lab/exhibits.h"

#define MAP_FOLDER "maps"
#define RESCUED_NAME "unsaved"

static const char *const kiosk_names[] = {"mine-1", "mine-2", "mine-3", "mine-4", "mine-5"};

static bool is_kiosk(const struct lab_seat *seat)
{
    return ui_is_kiosk(seat->app->ui);
}

static bool ask_text(struct lab_seat *seat, const char *title, const char *note,
                     char text[DIALOG_TEXT_BYTES])
{
    struct dialog dialog = {.title = title, .note = note};
    text_copy(dialog.text, sizeof dialog.text, text);
    if (!lab_dialog_run(seat, &dialog)) {
        return false;
    }
    const char *home = getenv("HOME");
    bool is_in_home = home != NULL && strncmp(dialog.text, "~/", 2) == 0;
    text_format(text, DIALOG_TEXT_BYTES, "%s%s", is_in_home ? home : "", dialog.text + is_in_home);
    return true;
}

static bool may_replace(struct lab_seat *seat, const char *path)
{
    static const struct list_item items[] = {{.label = "No, keep it"},
                                             {.label = "Yes, replace it"}};
    char note[DIALOG_TEXT_BYTES];
    text_format(note, sizeof note, "%s is there already.", file_base_name(path));
    return file_describe(path).kind == FILE_MISSING ||
           lab_choose(seat, "Replace it?", note, items, COUNT_OF(items), 0) == 1;
}

/* A bare name is one of the player's own maps. Anything else is a path. */
static bool is_bare_name(const struct lab_seat *seat, const char *name)
{
    return seat->app->has_store && strpbrk(name, "./") == NULL;
}

static void find_path(const struct lab_seat *seat, const char *name, char path[FILE_PATH_BYTES])
{
    if (is_bare_name(seat, name)) {
        text_format(path, FILE_PATH_BYTES, "%s/" MAP_FOLDER "/%s.txt", seat->app->store.folder,
                    name);
    } else {
        text_copy(path, FILE_PATH_BYTES, name);
    }
}

static bool write_map(const struct lab_seat *seat, const char *name, const struct map *map,
                      struct error *error)
{
    char path[FILE_PATH_BYTES];
    char folder[FILE_PATH_BYTES];
    find_path(seat, name, path);
    file_parent(folder, path);
    struct buffer text = {0};
    map_write(map,
              text_has_suffix(path, ".json")  ? MAP_FORM_JSON
              : text_has_suffix(path, ".map") ? MAP_FORM_MOVING_AI
                                              : MAP_FORM_GRID,
              &text);
    bool ok = (!is_bare_name(seat, name) || folder_make(folder, error)) &&
              file_write(path, text.bytes, text.length, error);
    buffer_free(&text);
    return ok;
}

static bool ask_name(struct lab_seat *seat, char name[DIALOG_TEXT_BYTES])
{
    if (!is_kiosk(seat)) {
        return ask_text(seat, "Save the map",
                        "A plain name joins your own maps, for any game. To share it, give a file: "
                        "name.txt, name.json, or name.map for Moving AI's walls-only form.",
                        name);
    }
    struct list_item items[COUNT_OF(kiosk_names)];
    for (int32_t index = 0; index < COUNT_OF(kiosk_names); index++) {
        char path[FILE_PATH_BYTES];
        find_path(seat, kiosk_names[index], path);
        items[index] =
            (struct list_item){kiosk_names[index],
                               file_describe(path).kind == FILE_MISSING ? "free" : "in use", false};
    }
    int32_t chosen = lab_choose(seat, "Save the map", NULL, items, COUNT_OF(items), 0);
    text_copy(name, DIALOG_TEXT_BYTES, kiosk_names[int_max(chosen, 0)]);
    return chosen != LAB_NO_CHOICE && seat->app->has_store;
}

bool lab_files_save(struct lab_seat *seat)
{
    char name[DIALOG_TEXT_BYTES];
    char path[FILE_PATH_BYTES];
    text_copy(name, sizeof name, seat->map_name);
    if (!ask_name(seat, name)) {
        return false;
    }
    find_path(seat, name, path);
    if (strcmp(name, seat->map_name) != 0 && !may_replace(seat, path)) {
        return false;
    }
    struct error error;
    struct map map = editor_finished_map(&seat->lab.lab_map);
    bool saved = write_map(seat, name, &map, &error);
    const char *shown = is_kiosk(seat) ? name : path;
    if (!saved) {
        lab_notify(&seat->lab, "Not saved: %s", is_kiosk(seat) ? "the server refused" : error.text);
    } else if (text_has_suffix(path, ".map")) {
        lab_notify(&seat->lab, "Saved as %s, which keeps only the walls.", shown);
    } else if (map_check(&map, MAP_FOR_GAME, "It cannot be played", &error)) {
        lab_notify(&seat->lab, "Saved as %s. It can be played.", shown);
    } else {
        lab_notify(&seat->lab, "Saved as %s. %s.", shown, error.text);
    }
    if (saved) {
        text_copy(seat->map_name, sizeof seat->map_name, name);
        seat->lab.has_unsaved_edits &= text_has_suffix(path, ".map");
    }
    map_free(&map);
    return saved;
}

void lab_files_rescue(struct lab_seat *seat)
{
    if (seat->lab.has_unsaved_edits && seat->app->has_store) {
        struct error unheard;
        struct map map = editor_finished_map(&seat->lab.lab_map);
        write_map(seat, RESCUED_NAME, &map, &unheard);
        map_free(&map);
    }
}

/* The player's own maps, the shipped ones and, but for a kiosk, one more row to type a path. */
static bool ask_which_map(struct lab_seat *seat, const struct file_list *list, int32_t own_count,
                          char path[FILE_PATH_BYTES])
{
    struct list_item *items;
    MEMORY_NEW(items, list->count + 1);
    for (int32_t index = 0; index < list->count; index++) {
        items[index] = (struct list_item){file_base_name(list->paths[index]),
                                          index < own_count ? "yours" : NULL, false};
    }
    items[list->count].label = "Another file...";
    int32_t chosen = lab_choose(seat, "Open a map", NULL, items, list->count + !is_kiosk(seat), 0);
    free(items);
    if (chosen == list->count) {
        path[0] = '\0';
        return ask_text(seat, "Open a map", "A text grid, JSON, or a Moving AI .map file.", path);
    }
    if (chosen != LAB_NO_CHOICE) {
        text_copy(path, FILE_PATH_BYTES, list->paths[chosen]);
    }
    return chosen != LAB_NO_CHOICE;
}

void lab_files_open(struct lab_seat *seat)
{
    struct error error;
    struct file_list list = {0};
    bool ok = !seat->app->has_store || map_files_list(seat->app->store.folder, &list, &error);
    int32_t own_count = list.count;
    ok = ok && map_files_list(NULL, &list, &error);
    char path[FILE_PATH_BYTES];
    if (ok && ask_which_map(seat, &list, own_count, path)) {
        struct map map = {0};
        ok = map_files_read(path, MAP_FOR_SEARCH, &map, &error);
        if (ok) {
            lab_replace_map(&seat->lab, map);
            seat->map_name[0] = '\0';
        }
    }
    if (!ok) {
        lab_notify(&seat->lab, "%s", is_kiosk(seat) ? "That map cannot be opened." : error.text);
    }
    file_list_free(&list);
}

enum export_kind {
    EXPORT_FRAME,
    EXPORT_CAST,
    EXPORT_TRACE,
};

static bool write_export(struct lab *lab, enum export_kind kind, const char *path,
                         struct error *error)
{
    struct exhibit *exhibit = &lab->exhibit;
    if (kind == EXPORT_TRACE) {
        return handout_write_trace(&lab->lab_map, &exhibit->settings.methods[lab->focus], path,
                                   error);
    }
    if (kind == EXPORT_CAST) {
        int32_t frame = exhibit->frame;
        bool ok = handout_write_cast(exhibit, path, error);
        exhibit_seek(exhibit, frame);
        return ok;
    }
    struct buffer text = {0};
    handout_frame(exhibit, &text);
    bool ok = file_write(path, text.bytes, text.length, error);
    buffer_free(&text);
    return ok;
}

void lab_files_export(struct lab_seat *seat)
{
    static const struct list_item items[] = {
        [EXPORT_FRAME] = {"This frame, as text", ".txt", false},
        [EXPORT_CAST] = {"Every frame, as an asciicast", ".cast", false},
        [EXPORT_TRACE] = {"Every step, as JSON Lines", ".jsonl", false},
    };
    struct lab *lab = &seat->lab;
    if (is_kiosk(seat)) {
        lab_notify(lab, "This server writes no files for you. Copy the screen from your terminal.");
        return;
    }
    enum exhibit_kind shown = lab->exhibit.settings.kind;
    int32_t kind = lab_choose(seat, "Export", NULL, items,
                              shown == EXHIBIT_SEARCH ? COUNT_OF(items) : EXPORT_TRACE, 0);
    if (kind == LAB_NO_CHOICE) {
        return;
    }
    char path[DIALOG_TEXT_BYTES];
    text_format(path, sizeof path, "%s%s", exhibit_kind_names[shown], items[kind].detail);
    if (ask_text(seat, items[kind].label, NULL, path) && may_replace(seat, path)) {
        struct error error;
        bool ok = write_export(lab, (enum export_kind)kind, path, &error);
        lab_notify(lab, "%s %s", ok ? "Wrote" : "Not written:", ok ? path : error.text);
    }
}
