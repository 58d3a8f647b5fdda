#include "ui/lab.h"

#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "base/text.h"
#include "export/handout.h"
#include "model/map_generator.h"
#include "store/map_files.h"
#include "store/unsaved_work.h"
#include "store/user_file.h"
#include "sys/clock.h"
#include "sys/entropy.h"
#include "sys/signals.h"
#include "ui/lab_answers.h"
#include "ui/lab_maze.h"
#include "view/lab/dialogs.h"
#include "view/lab/exhibits.h"
#include "view/lab/input.h"
#include "view/lab/screen.h"

enum {
    FIRST_MAP_WIDTH = 13,
    FIRST_MAP_HEIGHT = 15,
    FIRST_MAP_SEED = 5,
};

struct lab_session {
    const struct app *app;
    struct lab_options options;
    struct lab lab;
    struct lab_dialogs dialogs;
    bool is_finished;
    struct lab_answers answers;
    char map_name[DIALOG_TEXT_BYTES]; /* as it was last saved, or empty */
    bool is_plain;             /* the last map that was opened is in a style that the lab writes */
    struct lab_session *outer; /* a game that is started in one lab may open another */
};

static struct lab_session *_Atomic innermost;

static void draw_lab(void *context, struct canvas *canvas)
{
    lab_draw(context, canvas);
}

static bool run_dialog(void *context, struct dialog *dialog)
{
    struct lab_session *session = context;
    bool is_accepted = ui_run_dialog(session->app->ui, dialog, draw_lab, &session->lab);
    user_file_expand_typed(dialog->text, sizeof dialog->text); /* any may be a path */
    return is_accepted;
}

static bool may_write(const struct lab_session *session, const char *path)
{
    return file_describe(path).kind == FILE_MISSING ||
           lab_ask_to_replace(&session->dialogs, file_base_name(path));
}

/* A bare name is one of the player's own maps. Anything else is a path. */
static bool is_bare_name(const struct app *app, const char *name)
{
    return app->has_store && strpbrk(name, "./") == NULL;
}

static void map_path(const struct app *app, const char *name, char path[FILE_PATH_BYTES])
{
    if (is_bare_name(app, name)) {
        text_format(path, FILE_PATH_BYTES, "%s/maps/%s.txt", app->store.folder, name);
    } else {
        text_copy(path, FILE_PATH_BYTES, name);
    }
}

static bool write_map(const struct app *app, const char *name, const struct map *map,
                      enum user_file_kind kind, struct error *error)
{
    char path[FILE_PATH_BYTES];
    char folder[FILE_PATH_BYTES];
    map_path(app, name, path);
    file_parent(folder, path);
    struct buffer old = {0};
    struct buffer text = {0};
    if (file_describe(path).kind == FILE_REGULAR &&
        !file_read(path, MAP_MAX_FILE_BYTES, &old, error)) {
        buffer_truncate(&old, 0);
    }
    map_rewrite(map,
                text_has_suffix(path, ".json")  ? MAP_FORM_JSON
                : text_has_suffix(path, ".map") ? MAP_FORM_MOVING_AI
                                                : MAP_FORM_GRID,
                (struct source){path, buffer_text(&old), old.length}, &text);
    bool ok = (!is_bare_name(app, name) || folder_make(folder, FOLDER_PRIVATE, error)) &&
              user_file_write_once(path, kind, &text, error);
    buffer_free(&old);
    buffer_free(&text);
    return ok;
}

static bool ask_name(const struct lab_session *session, char name[DIALOG_TEXT_BYTES])
{
    if (!session->dialogs.is_kiosk) {
        text_copy(name, DIALOG_TEXT_BYTES, session->map_name);
        return lab_ask_map_name(&session->dialogs, name);
    }
    bool is_used[LAB_SAVE_SLOTS];
    for (int32_t index = 0; index < LAB_SAVE_SLOTS; index++) {
        char path[FILE_PATH_BYTES];
        map_path(session->app, lab_slot_names[index], path);
        is_used[index] = file_describe(path).kind != FILE_MISSING;
    }
    int32_t chosen = lab_ask_slot(&session->dialogs, "Save the map", is_used);
    text_copy(name, DIALOG_TEXT_BYTES, lab_slot_names[int_max(chosen, 0)]);
    return chosen != LAB_NO_CHOICE && session->app->has_store;
}

/* A maze that was opened by letters that the user gave may look like any file, so each counts. */
static bool would_restyle(const struct lab_session *session, const char *name, const char *path)
{
    return !session->dialogs.is_kiosk && file_describe(path).kind == FILE_REGULAR &&
           ((!session->is_plain && !is_bare_name(session->app, name)) ||
            lab_maze_is_in_other_style(path));
}

static bool save_map(struct lab_session *session)
{
    char name[DIALOG_TEXT_BYTES];
    char path[FILE_PATH_BYTES];
    if (!ask_name(session, name)) {
        return false;
    }
    map_path(session->app, name, path);
    bool is_new_name = strcmp(name, session->map_name) != 0;
    bool restyles = is_new_name && would_restyle(session, name, path);
    if (restyles ? !lab_ask_to_restyle(&session->dialogs, file_base_name(path))
                 : is_new_name && !may_write(session, path)) {
        return false;
    }
    struct error error;
    struct map map = editor_finished_map(&session->lab.lab_map);
    bool saved =
        write_map(session->app, name, &map, restyles ? USER_FILE_RESTYLED : USER_FILE_MAP, &error);
    struct error fault;
    bool is_playable = map_check(&map, MAP_FOR_GAME, LAB_SAVED_MAP_FAULT, &fault);
    lab_report_save(&session->dialogs, name, path, saved ? NULL : &error,
                    is_playable ? NULL : &fault);
    if (saved) {
        text_copy(session->map_name, sizeof session->map_name, name);
        /* A Moving AI file holds only the walls, so the other edits are still unsaved. */
        session->lab.has_unsaved_edits &= text_has_suffix(path, ".map");
    }
    map_free(&map);
    return saved;
}

/* When the program is ending there is nobody to ask. It needs no more memory than the text. */
static void keep_edits(struct lab_session *session, bool has_crashed)
{
    static const struct unsaved_kind kind = {"map", "maps", ".txt", ""};
    struct lab_map *lab_map = &session->lab.lab_map;
    editor_mark_ends(&lab_map->map, lab_map);
    struct buffer text = {.capacity =
                              (size_t)(lab_map->map.width + 1) * (size_t)lab_map->map.height + 1};
    MEMORY_NEW(text.bytes, text.capacity);
    map_write(&lab_map->map, MAP_FORM_GRID, &text);
    unsaved_work_keep(app_store(session->app), &kind, &text, has_crashed);
    buffer_free(&text);
}

/*
 * Memory may have run out, so the terrain goes first: it is larger than the text. The exhibit may
 * have been stopped in the middle of a change, and is not safe to free.
 */
static void keep_edits_on_crash(void)
{
    for (struct lab_session *session = innermost; session != NULL; session = session->outer) {
        if (session->lab.has_unsaved_edits) {
            cost_map_free(&session->lab.lab_map.terrain);
            keep_edits(session, true);
        }
    }
}

static bool open_map(struct lab_session *session, struct error *error)
{
    struct file_list list = {0};
    bool ok = !session->app->has_store || map_files_list(session->app->store.folder, &list, error);
    int32_t own_count = list.count;
    ok = ok && map_files_list_chosen(session->app->content, &list, error);
    char typed[DIALOG_TEXT_BYTES];
    int32_t chosen = ok ? lab_ask_file(&session->dialogs, &lab_map_files, list.paths, list.count,
                                       own_count, typed)
                        : LAB_NO_CHOICE;
    if (chosen != LAB_NO_CHOICE) {
        ok = lab_maze_open(&session->dialogs, chosen < list.count ? list.paths[chosen] : typed,
                           &session->is_plain, error);
        if (ok) {
            session->map_name[0] = '\0';
        }
    }
    file_list_free(&list);
    return ok;
}

static bool write_export(struct lab *lab, enum handout_kind kind, const char *path,
                         struct error *error)
{
    struct exhibit *exhibit = &lab->exhibit;
    int32_t frame = exhibit->frame;
    bool is_of_frame = kind == HANDOUT_FRAME || (kind == HANDOUT_PICTURE && !exhibit->at_end);
    struct handout_request request = {kind, is_of_frame ? frame : EXHIBIT_LAST_FRAME, lab->focus,
                                      NULL};
    struct user_file file;
    bool ok = user_file_open(&file, path, handout_file_kind(kind), error) == LOCK_TAKEN &&
              handout_write_file(exhibit, &request, &file, error);
    user_file_close(&file);
    if (exhibit->frame != frame) {
        exhibit_seek(exhibit, frame);
    }
    return ok;
}

static void export_exhibit(struct lab_session *session)
{
    char path[DIALOG_TEXT_BYTES];
    int32_t kind = lab_ask_export(&session->dialogs, path);
    if (kind != LAB_NO_CHOICE && may_write(session, path)) {
        struct error error;
        bool ok = write_export(&session->lab, (enum handout_kind)kind, path, &error);
        lab_report_export(&session->lab, path, ok ? NULL : &error);
    }
}

static void save_answers(struct lab_session *session)
{
    char student[DIALOG_TEXT_BYTES];
    char path[DIALOG_TEXT_BYTES];
    struct lab_answers *answers = &session->answers;
    text_copy(student, sizeof student, answers->chosen.student);
    if (!lab_answers_confirm_given(answers) &&
        lab_ask_answer_file(&session->dialogs, student, path) &&
        (strcmp(path, answers->chosen.file.path) == 0 || may_write(session, path))) {
        lab_answers_choose(answers, path, student);
    }
}

static struct lab_outcome end_lesson(struct lab_session *session)
{
    const struct lesson_progress *progress = &session->lab.progress;
    struct lesson_score score = lesson_score(progress->lesson, &progress->first_answers);
    bool is_at_last_page = progress->page == progress->lesson->page_count - 1;
    lab_answers_finish(&session->answers);
    return (struct lab_outcome){score, score.answered > 0 || is_at_last_page, session->is_finished};
}

static void start_game(struct lab_session *session)
{
    struct error error;
    struct map map = editor_finished_map(&session->lab.lab_map);
    if (session->options.drawn != NULL) {
        lab_report_level_map(&session->lab);
    } else if (session->options.play == NULL) {
        lab_report_game_paused(&session->lab);
    } else if (!map_check(&map, MAP_FOR_GAME, LAB_PLAYED_MAP_FAULT, &error) ||
               !session->options.play(session->app, &map, &error)) {
        lab_notify(&session->lab, "%s", error.text);
    }
    map_free(&map);
}

/* A level that was saved holds the map, so that needs no saving of its own. */
static void make_level(struct lab_session *session)
{
    struct error error;
    struct map map = editor_finished_map(&session->lab.lab_map);
    bool is_saved = false;
    if (session->options.make_level == NULL) {
        lab_report_game_paused(&session->lab);
    } else if (!session->options.make_level(session->app, &map, &is_saved, &error)) {
        lab_notify(&session->lab, "%s", error.text);
    }
    session->lab.has_unsaved_edits &= !is_saved;
    map_free(&map);
}

static bool must_keep_edits(const struct lab_session *session)
{
    return session->lab.has_unsaved_edits && session->options.drawn == NULL;
}

static bool may_leave(struct lab_session *session)
{
    int32_t answer = must_keep_edits(session)
                         ? lab_ask_to_leave(&session->dialogs, "The map has changed")
                         : LAB_LEAVE_UNSAVED;
    return answer == LAB_LEAVE_UNSAVED || (answer == LAB_SAVE_AND_LEAVE && save_map(session));
}

/* False when it is time to leave. */
static bool handle_request(struct lab_session *session, enum lab_request request)
{
    struct error error;
    switch (request) {
    case LAB_REQUEST_NONE:
        break;
    case LAB_REQUEST_BRUSH:
        lab_ask_brush(&session->dialogs);
        break;
    case LAB_REQUEST_EXHIBIT:
        lab_ask_exhibit(&session->dialogs);
        break;
    case LAB_REQUEST_NEW_MAP:
        if (lab_ask_new_map(&session->dialogs, entropy_u64())) {
            session->map_name[0] = '\0';
        }
        break;
    case LAB_REQUEST_OPEN:
        lab_report_open(&session->dialogs, open_map(session, &error) ? NULL : &error);
        break;
    case LAB_REQUEST_SAVE:
        save_map(session);
        break;
    case LAB_REQUEST_PLAY:
        start_game(session);
        break;
    case LAB_REQUEST_LEVEL:
        if (session->options.drawn != NULL) {
            return false;
        }
        make_level(session);
        break;
    case LAB_REQUEST_EXPORT:
        export_exhibit(session);
        break;
    case LAB_REQUEST_SAVE_ANSWERS:
        save_answers(session);
        break;
    case LAB_REQUEST_ANSWERED:
        lab_answers_update(&session->answers);
        break;
    case LAB_REQUEST_LEAVE:
        return !may_leave(session);
    case LAB_REQUEST_FINISH:
        session->is_finished = true;
        return false;
    }
    return true;
}

static void loop(struct lab_session *session)
{
    struct ui *ui = session->app->ui;
    struct lab *lab = &session->lab;
    for (bool is_open = true; is_open;) {
        struct ui_event event =
            ui_next_for(ui, lab_focus(lab), UI_NO_DESCRIPTOR, autoplay_deadline_ms(&lab->autoplay));
        if (event.kind == UI_DRAW) {
            lab_draw(lab, event.canvas);
        } else if (event.kind == UI_KEY) {
            is_open = handle_request(session, lab_press(lab, event.key, clock_now_ms()));
        } else if (event.kind == UI_DEADLINE) {
            lab_advance(lab, clock_now_ms());
        } else if (event.kind == UI_HIDDEN) {
            lab->autoplay.direction = 0;
        } else if (event.kind == UI_QUIT) {
            if (must_keep_edits(session)) {
                keep_edits(session, false);
            }
            is_open = false;
        }
        if (ui_has_stopped_work(ui)) {
            lab->autoplay.direction = 0;
        }
    }
}

static void set_stage(struct lab *lab, const struct lab_options *options)
{
    if (options->lesson != NULL) {
        lab_open_page(lab, options->lesson, 0);
        return;
    }
    if (options->map_report != NULL) {
        lab_maze_notify(lab, options->map_report);
    }
    if (options->search != NULL) {
        lab_show_search(lab, options->search, options->rival);
    }
    if (options->trace != NULL) {
        lab_show_trace(lab, options->trace);
    }
    if (options->drawn != NULL) {
        lab->draws_for_level = true;
        lab->shows_cursor = true;
        lab_report_level_map(lab);
    }
}

struct lab_outcome lab_session_run(const struct app *app, struct lab_options options)
{
    struct error error;
    struct content_loader loader;
    const struct content *content =
        content_files_load(&loader, app->content, &error) ? &loader.content : NULL;
    struct lab_session *session;
    MEMORY_NEW(session, 1);
    struct lab *lab = &session->lab;
    session->app = app;
    session->options = options;
    session->answers = (struct lab_answers){.lab = lab, .given = options.answers};
    session->dialogs = (struct lab_dialogs){lab, ui_is_kiosk(app->ui), run_dialog, session};
    if (options.board != NULL) {
        lab_init_board(lab, ui_settings(app->ui), content, options.board);
        lab_report_board(lab);
    } else {
        lab_init(lab, ui_settings(app->ui), content,
                 options.map != NULL ? map_copy(options.map)
                                     : generate_map(GENERATOR_ROCKS, FIRST_MAP_WIDTH,
                                                    FIRST_MAP_HEIGHT, FIRST_MAP_SEED));
    }
    lab->exhibit.progress = &app->progress;
    session->is_plain = options.map_report == NULL || maze_report_is_plain(options.map_report);
    set_stage(lab, &options);
    if (content == NULL) {
        lab_notify(lab, "%s", error.text);
    }
    session->outer = innermost;
    innermost = session;
    signals_on_crash(keep_edits_on_crash);
    loop(session);
    innermost = session->outer;
    if (options.drawn != NULL) {
        *options.drawn = editor_finished_map(&lab->lab_map);
    }
    struct lab_outcome outcome =
        options.lesson != NULL ? end_lesson(session) : (struct lab_outcome){0};
    lab_free(lab);
    free(session);
    if (content != NULL) {
        content_loader_free(&loader);
    }
    return outcome;
}
