#include "ui/level_editor.h"

#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "base/text.h"
#include "match/trial.h"
#include "store/edited_level.h"
#include "store/level_files.h"
#include "store/mod_list.h"
#include "store/unsaved_work.h"
#include "store/user_file.h"
#include "sys/signals.h"
#include "ui/lab.h"
#include "ui/play.h"
#include "view/lab/dialogs.h"
#include "view/level_editor/dialogs.h"

struct editor_session {
    const struct app *app;
    struct edited_level *level; /* owned */
    struct level_editor editor;
    struct lab_dialogs dialogs;   /* for the questions that the lab asks too */
    char name[DIALOG_TEXT_BYTES]; /* to suggest for saving, or empty */
    bool has_saved;
};

/* No screen that the editor opens can open another. */
static struct editor_session *_Atomic open_session;

static void draw_editor(void *context, struct canvas *canvas)
{
    level_editor_draw(context, canvas);
}

static bool run_dialog(void *context, struct dialog *dialog)
{
    struct editor_session *session = context;
    return ui_run_dialog(session->app->ui, dialog, draw_editor, &session->editor);
}

static void show_level(struct editor_session *session)
{
    struct level_editor *editor = &session->editor;
    const struct edited_level *level = session->level;

    editor->map = &level->map;
    editor->board = level->board;
    editor->fault = level->fault;
    editor->name = session->name;
    editor->is_unsaved = edited_level_is_unsaved(level);
}

static void update(struct editor_session *session)
{
    if (edited_level_update(session->level, &session->editor.design)) {
        for (int32_t i = 0; i < EDITOR_BOT_COUNT; i++) {
            session->editor.trials[i].is_stale = session->editor.trials[i].is_run;
        }
    }
    show_level(session);
}

/* One of the player's own levels goes by its bare name, and any other by `otherwise`. */
static void set_name(struct editor_session *session, const char *otherwise)
{
    const char *path = session->level->path;
    const char *base = file_base_name(path);
    char own[FILE_PATH_BYTES];

    text_format(session->name, sizeof session->name, "%.*s", (int)strcspn(base, "."), base);
    edited_level_path(own, app_store(session->app), session->name);
    if (!file_is_same(own, path)) {
        text_copy(session->name, sizeof session->name, otherwise);
    }
}

/* Takes over the level. One that `is_by_name` is saved as a copy, unless it is the player's own. */
static void begin(struct editor_session *session, struct edited_level *level, bool is_by_name)
{
    session->level = level;
    set_name(session, is_by_name ? "" : level->path);
    level_editor_init(&session->editor, ui_settings(session->app->ui), &level->loader.content,
                      &level->first_design);
    show_level(session);
}

static void free_level(struct edited_level *level)
{
    edited_level_free(level);
    free(level);
}

static void ask_words(struct editor_session *session, struct dialog dialog, char *words,
                      size_t words_bytes)
{
    if (run_dialog(session, &dialog)) {
        level_editor_push_undo(&session->editor);
        text_sanitize(words, words_bytes, dialog.text);
        if (strlen(dialog.text) >= words_bytes) {
            error_format(&session->editor.notice, "It was cut to the limit of %zu bytes.",
                         words_bytes - 1);
        }
        update(session);
    }
}

static void draw_map(struct editor_session *session)
{
    const struct map *map = &session->level->map;
    struct map drawn = {0};

    if (!edited_level_can_draw(session->level, &session->editor.notice)) {
        return;
    }
    lab_session_run(session->app, (struct lab_options){.map = map->letters != NULL ? map : NULL,
                                                       .drawn = &drawn});
    if (drawn.letters != NULL &&
        edited_level_set_map(session->level, &drawn, &session->editor.notice)) {
        update(session);
    }
    map_free(&drawn);
}

static bool is_playable(struct editor_session *session)
{
    if (session->level->board == NULL) {
        error_format(&session->editor.notice, "It cannot be played: %s",
                     session->level->fault.text);
    }
    return session->level->board != NULL;
}

static void run_trials(struct editor_session *session, int32_t first, int32_t count)
{
    const struct edited_level *level = session->level;

    for (int32_t i = first; i < first + count && is_playable(session); i++) {
        struct bot_trial *trial = &session->editor.trials[i];
        struct trial_result result;
        struct error error;
        if (!trial_run(&level->setup, &level->loader.content, trial->bot, &session->app->progress,
                       &result, &error)) {
            error_format(&session->editor.notice, "The trial by %s: %s.", trial->bot, error.text);
            return;
        }
        *trial = (struct bot_trial){trial->bot, trial->about, .is_run = true, .result = result};
    }
}

/* The game has no store, so it is neither saved nor scored. */
static void play_level_once(struct editor_session *session)
{
    struct local_game *local = local_game_new(&(struct local_game_options){0});
    struct error error;

    if (is_playable(session) &&
        !(local_game_begin(local, &session->level->setup, &session->level->loader, &error) &&
          play_local_game(session->app, local, &error))) {
        session->editor.notice = error;
    }
    local_game_free(local);
}

static bool ask_name(struct editor_session *session, char name[DIALOG_TEXT_BYTES])
{
    if (!session->dialogs.is_kiosk) {
        struct dialog dialog = editor_name_dialog(&session->editor);
        bool is_accepted = run_dialog(session, &dialog);
        text_copy(name, DIALOG_TEXT_BYTES, dialog.text);
        user_file_expand_typed(name, DIALOG_TEXT_BYTES);
        return is_accepted;
    }
    bool is_used[LAB_SAVE_SLOTS];
    for (int32_t i = 0; i < LAB_SAVE_SLOTS; i++) {
        char path[FILE_PATH_BYTES];
        edited_level_path(path, app_store(session->app), lab_slot_names[i]);
        is_used[i] = file_describe(path).kind != FILE_MISSING;
    }
    int32_t chosen = lab_ask_slot(&session->dialogs, "Save the level", is_used);
    text_copy(name, DIALOG_TEXT_BYTES, lab_slot_names[int_max(chosen, 0)]);
    return chosen != LAB_NO_CHOICE;
}

/* Its name if --level would find it by that, and otherwise its path. */
static const char *word_for(const char *name, const char *path)
{
    char found[FILE_PATH_BYTES];
    struct error ignored;

    return level_files_find(name, NULL, found, &ignored) && file_is_same(found, path) ? name : path;
}

static bool save(struct editor_session *session)
{
    const struct store *store = app_store(session->app);
    char name[DIALOG_TEXT_BYTES];
    char path[FILE_PATH_BYTES];
    struct error error;

    if (!ask_name(session, name)) {
        return false;
    }
    edited_level_path(path, store, name);
    if (edited_level_would_replace(session->level, path) &&
        !lab_ask_to_replace(&session->dialogs, file_base_name(path))) {
        return false;
    }
    bool is_saved = edited_level_save(session->level, store, path, &error);
    if (is_saved) {
        set_name(session, path);
        session->has_saved = true;
        show_level(session);
    }
    editor_report_save(&session->editor, session->dialogs.is_kiosk ? NULL : word_for(name, path),
                       is_saved ? NULL : &error);
    return is_saved;
}

static bool may_leave(struct editor_session *session)
{
    int32_t answer = edited_level_is_unsaved(session->level)
                         ? lab_ask_to_leave(&session->dialogs, "The level has changed")
                         : LAB_LEAVE_UNSAVED;
    return answer == LAB_LEAVE_UNSAVED || (answer == LAB_SAVE_AND_LEAVE && save(session));
}

static bool ask_level(struct editor_session *session, const struct mod_list *mods,
                      char path[FILE_PATH_BYTES], bool *is_by_name)
{
    struct file_list list = {0};
    struct error ignored; /* what could be listed is offered */
    char typed[DIALOG_TEXT_BYTES];

    if (session->app->has_store) {
        level_files_list_in(session->app->store.folder, &list, &ignored);
    }
    int32_t own_count = list.count;
    for (int32_t i = 0; i < mods->paths.count; i++) {
        if (!content_choice_has(session->app->content, mods->paths.paths[i])) {
            level_files_list_in(mods->paths.paths[i], &list, &ignored);
        }
    }
    level_files_list_chosen(session->app->content, &list, &ignored);
    int32_t chosen =
        lab_ask_file(&session->dialogs, &lab_level_files, list.paths, list.count, own_count, typed);
    if (chosen != LAB_NO_CHOICE) {
        text_copy(path, FILE_PATH_BYTES, chosen < list.count ? list.paths[chosen] : typed);
        user_file_expand_typed(path, FILE_PATH_BYTES);
    }
    *is_by_name = chosen < list.count;
    file_list_free(&list);
    return chosen != LAB_NO_CHOICE;
}

/* The level of a mod that is not in use is opened with that mod alone, as the menu plays it. */
static bool open_with_its_mod(struct edited_level *level, const char *path,
                              const struct mod_list *mods, struct error *error)
{
    for (int32_t i = 0; i < mods->paths.count; i++) {
        char folder[FILE_PATH_BYTES];
        file_join(folder, mods->paths.paths[i], LEVEL_FILES_FOLDER "/");
        if (text_has_prefix(path, folder) &&
            !content_choice_has(mods->base, mods->paths.paths[i])) {
            struct content_choice alone;
            bool is_open = mod_list_choose_alone(mods, i, &alone, error) &&
                           edited_level_open(level, path, &alone, error);
            content_choice_free(&alone);
            return is_open;
        }
    }
    return edited_level_open(level, path, mods->base, error);
}

static void open_another(struct editor_session *session, const struct mod_list *mods)
{
    char path[FILE_PATH_BYTES];
    bool is_by_name;
    struct edited_level *level;
    struct error error;

    if (!ask_level(session, mods, path, &is_by_name) || !may_leave(session)) {
        return;
    }
    MEMORY_NEW(level, 1);
    if (open_with_its_mod(level, path, mods, &error)) {
        struct edited_level *old = session->level;
        level_editor_free(&session->editor);
        begin(session, level, is_by_name);
        free_level(old);
    } else {
        error_format(&session->editor.notice, "%s",
                     session->dialogs.is_kiosk ? "That level cannot be opened." : error.text);
        free_level(level);
    }
}

/* False when it is time to leave. */
static bool handle_request(struct editor_session *session, enum editor_request request)
{
    struct level_design *design = &session->editor.design;
    struct mod_list mods;

    switch (request) {
    case REQUEST_NOTHING:
        break;
    case REQUEST_CHECK:
        update(session);
        break;
    case REQUEST_TITLE:
        ask_words(session, editor_title_dialog(design), design->title, sizeof design->title);
        break;
    case REQUEST_ABOUT:
        ask_words(session, editor_about_dialog(design), design->about, sizeof design->about);
        break;
    case REQUEST_MAP:
        draw_map(session);
        break;
    case REQUEST_TRIAL:
        run_trials(session, session->editor.lists[TAB_TRIAL].selected, 1);
        break;
    case REQUEST_TRIALS:
        run_trials(session, 0, EDITOR_MAIN_BOTS);
        break;
    case REQUEST_PLAY:
        play_level_once(session);
        break;
    case REQUEST_SAVE:
        save(session);
        break;
    case REQUEST_OPEN:
        mod_list_read(&mods, app_store(session->app), session->app->content);
        open_another(session, &mods);
        mod_list_free(&mods);
        break;
    case REQUEST_LEAVE:
        return !may_leave(session);
    }
    return true;
}

/* When the program is ending there is nobody to ask. */
static void keep_unsaved(const struct editor_session *session, bool has_crashed)
{
    static const struct unsaved_kind kind = {"level", LEVEL_FILES_FOLDER, LEVEL_FILE_SUFFIX,
                                             "--level "};

    if (session != NULL && edited_level_is_unsaved(session->level)) {
        unsaved_work_keep(app_store(session->app), &kind, &session->level->text, has_crashed);
    }
}

static void keep_unsaved_on_crash(void)
{
    keep_unsaved(open_session, true);
}

/* Takes over the level. Returns whether anything was saved. */
static bool run(const struct app *app, struct edited_level *level, bool is_by_name)
{
    struct editor_session *session;
    struct ui *ui = app->ui;

    MEMORY_NEW(session, 1);
    session->app = app;
    session->dialogs = (struct lab_dialogs){NULL, ui_is_kiosk(ui), run_dialog, session};
    begin(session, level, is_by_name);
    open_session = session;
    signals_on_crash(keep_unsaved_on_crash);
    for (bool is_open = true; is_open;) {
        struct ui_event event =
            ui_next_for(ui, level_editor_focus(&session->editor), UI_NO_DESCRIPTOR, UI_NO_DEADLINE);
        if (event.kind == UI_DRAW) {
            level_editor_draw(&session->editor, event.canvas);
        } else if (event.kind == UI_KEY) {
            is_open = handle_request(session, level_editor_press(&session->editor, event.key));
        } else if (event.kind == UI_QUIT) {
            keep_unsaved(session, false);
            is_open = false;
        }
    }
    open_session = NULL;
    bool has_saved = session->has_saved;
    level_editor_free(&session->editor);
    free_level(session->level);
    free(session);
    return has_saved;
}

bool level_editor_make(const struct app *app, const struct map *map, bool *is_saved,
                       struct error *error)
{
    struct edited_level *level;

    MEMORY_NEW(level, 1);
    bool is_made = edited_level_new(level, map, app->content, error);
    if (!is_made) {
        free_level(level);
    }
    *is_saved = is_made && run(app, level, true);
    return is_made;
}

bool level_editor_open(struct app *app, const char *path, bool is_by_name, struct error *error)
{
    struct edited_level *level;

    MEMORY_NEW(level, 1);
    if (!edited_level_open(level, path, app->content, error) || !app_open_terminal(app, error)) {
        free_level(level);
        return false;
    }
    run(app, level, is_by_name);
    return true;
}
