#include "ui/ui.h"

#include <stdlib.h>

#include "base/memory.h"
#include "base/text.h"
#include "store/sprite_files.h"
#include "store/store.h"
#include "sys/clock.h"
#include "sys/notice.h"
#include "term/terminal.h"
#include "ui/hall/presence.h"
#include "view/game/input/keys.h"
#include "view/hall/screen.h"
#include "view/hall/tables.h"
#include "view/lab/input.h"
#include "view/level_editor/screen.h"
#include "view/menu/title.h"
#include "view/replay/bar.h"
#include "view/versus/match_view.h"
#include "view/widgets/key_guard.h"
#include "view/widgets/list.h"
#include "view/widgets/page.h"

const struct keymap *const all_keymaps[] = {
    &game_keymap,   &ending_keymap,       &versus_keymap, &list_keymap, &lab_keymap,   &page_keymap,
    &replay_keymap, &level_editor_keymap, &tables_keymap, &hall_keymap, &title_keymap,
};

const int32_t all_keymap_count = COUNT_OF(all_keymaps);

enum {
    WORK_POLL_MS = 20,
    WORK_WINDOW_MS = 250,
    TYPING_MS = 1000, /* for this long after a key, another is likely */
};

enum suspension {
    SUSPEND_NOT,
    SUSPEND_PROCESS, /* on a signal: only this process stops, as the sender asked */
    SUSPEND_JOB,     /* on Ctrl-z: the whole process group stops */
};

struct ui {
    struct ui_options options;
    struct settings settings;
    char settings_path[FILE_PATH_BYTES]; /* empty if the player has no home */
    struct terminal *terminal;
    struct art art;
    struct sound *sound;
    struct canvas canvas;
    struct key_guard guard;
    struct focus focus; /* of the screen that is waiting for an event */

    bool drawn;       /* the canvas holds a frame that has yet to be shown */
    bool stale;       /* something has happened since the last frame */
    bool answers_key; /* it was a key or a new size, so the next frame is urgent */
    bool too_small;
    bool quitting;
    bool is_stalled;
    bool is_watching;
    int32_t idled_s;
    enum suspension suspension;
    int32_t turn; /* where the round robin of take_routine() starts */
    int64_t last_key_ms;
    int64_t last_watched_ms;
    int32_t frame_bytes;
    const char *activity;
    struct hall_presence hall;

    /* Long work since the last event. */
    int64_t work_start_ms; /* 0 if there is none */
    int64_t work_poll_ms;
    bool has_stopped_work;
};

struct ui *ui_open(const struct ui_options *options, struct error *error)
{
    struct ui *ui;
    MEMORY_NEW(ui, 1);
    ui->options = *options;
    if (options->settings_path != NULL) {
        text_copy(ui->settings_path, sizeof ui->settings_path, options->settings_path);
    } else {
        settings_store_find(ui->settings_path);
    }
    if (settings_store_load(ui->settings_path, &ui->settings, error) &&
        keymaps_check(all_keymaps, all_keymap_count, &ui->settings, ui->settings_path, error) &&
        sprite_files_load(&ui->art, options->content, error)) {
        ui->terminal = terminal_open(options->painter, &ui->settings, error);
    }
    if (ui->terminal == NULL) {
        art_free(&ui->art);
        free(ui);
        return NULL;
    }
    ui->canvas.art = &ui->art;
    ui->activity = "";
    ui->sound = sound_new(&ui->settings, options->kiosk);
    notices_hold();
    ui->stale = true;
    ui->answers_key = true;
    ui->last_key_ms = clock_now_ms();
    return ui;
}

void ui_close(struct ui *ui)
{
    sound_free(ui->sound);
    terminal_close(ui->terminal);
    notices_release();
    canvas_free(&ui->canvas);
    art_free(&ui->art);
    key_guard_free(&ui->guard);
    hall_presence_attach(&ui->hall, NULL);
    free(ui);
}

static void show(struct ui *ui)
{
    hall_presence_draw(&ui->hall, &ui->canvas);
    key_guard_draw(&ui->guard, &ui->canvas);
    int32_t bytes = terminal_show(ui->terminal, &ui->canvas, ui->answers_key);
    ui->answers_key = false;
    ui->frame_bytes = bytes > 0 ? bytes : ui->frame_bytes;
    ui->drawn = false;
}

static void start_frame(struct ui *ui)
{
    terminal_prepare(ui->terminal, &ui->canvas);
    ui->stale = false;
    ui->drawn = true;
}

static void show_size_notice(struct ui *ui)
{
    start_frame(ui);
    page_draw_too_small(&ui->canvas);
    show(ui);
}

static void ask_to_suspend(struct ui *ui, enum suspension suspension)
{
    ui->suspension = ui->options.kiosk ? SUSPEND_NOT : suspension;
}

static void queue_keys(struct ui *ui)
{
    struct keystroke stroke;
    while (terminal_take_key(ui->terminal, &stroke)) {
        ui->last_key_ms = stroke.arrived_ms;
        key_guard_add(&ui->guard, stroke);
    }
}

static bool take_guarded_key(struct ui *ui, struct key *key)
{
    queue_keys(ui);
    bool has_key = key_guard_take(&ui->guard, &ui->focus, &ui->settings, clock_now_ms(), key);
    ui->stale |= ui->guard.needs_drawing;
    return has_key;
}

/* Acts on the keys that mean the same everywhere, and stops at the first that is the screen's. */
static bool take_key(struct ui *ui, struct key *key)
{
    while (!ui->quitting && ui->suspension == SUSPEND_NOT && take_guarded_key(ui, key)) {
        ui->stale = true;
        /* A moving mouse sends a hundred of these a second, so they keep to the frame rate. */
        ui->answers_key |= key->code != INPUT_HOVER && key->code != INPUT_DRAG;
        if (key->code == (INPUT_CONTROL | 'c')) {
            ui->quitting = true;
        } else if (key->code == (INPUT_CONTROL | 'z')) {
            ask_to_suspend(ui, SUSPEND_JOB);
        } else if (key->code == (INPUT_CONTROL | 'l')) {
            terminal_invalidate(ui->terminal);
        } else if (!ui->too_small) {
            return true;
        }
    }
    return false;
}

/* Keys, quitting and hiding, which come before all other events. */
static bool take_urgent(struct ui *ui, struct ui_event *event)
{
    bool was_too_small = ui->too_small;
    ui->too_small = terminal_is_too_small(ui->terminal);
    bool shrank = ui->too_small && !was_too_small;
    struct key key;
    if (!shrank && take_key(ui, &key)) {
        *event = (struct ui_event){.kind = UI_KEY, .key = key};
        return true;
    }
    *event = (struct ui_event){.kind = ui->quitting ? UI_QUIT : UI_HIDDEN};
    return ui->quitting || shrank || ui->suspension != SUSPEND_NOT;
}

static int64_t frame_due_ms(const struct ui *ui)
{
    return ui->stale ? terminal_ready_ms(ui->terminal, ui->answers_key) : INT64_MAX;
}

static int64_t earlier(int64_t a_ms, int64_t b_ms)
{
    return a_ms < b_ms ? a_ms : b_ms;
}

static int64_t stall_limit_ms(const struct ui *ui)
{
    int64_t limit_ms = (int64_t)ui->options.stall_limit_s * CLOCK_MS_PER_SECOND;
    int64_t since_ms = terminal_silent_since_ms(ui->terminal);
    return limit_ms > 0 && since_ms != INT64_MAX ? since_ms + limit_ms : INT64_MAX;
}

static int64_t idle_limit_ms(const struct ui *ui)
{
    int64_t limit_ms = (int64_t)ui->options.idle_limit_s * CLOCK_MS_PER_SECOND;
    int64_t latest_ms = ui->last_key_ms + UI_WATCHER_IDLE_FACTOR * limit_ms;
    int64_t since_ms =
        ui->last_key_ms > ui->last_watched_ms ? ui->last_key_ms : ui->last_watched_ms;
    return limit_ms == 0     ? INT64_MAX
           : ui->is_watching ? latest_ms
                             : earlier(since_ms + limit_ms, latest_ms);
}

/* Round robin, so that a screen whose deadline is always due still gets drawn. */
static bool take_routine(struct ui *ui, bool woken, int64_t deadline_ms, struct ui_event *event)
{
    static const enum ui_event_kind kinds[] = {UI_WAKE, UI_DEADLINE, UI_DRAW};
    int64_t now_ms = clock_now_ms();
    if (ui->too_small && now_ms >= frame_due_ms(ui)) {
        show_size_notice(ui);
    }
    const bool due[] = {woken, now_ms >= deadline_ms, now_ms >= frame_due_ms(ui)};
    for (int32_t tried = 0; tried < COUNT_OF(kinds); tried++) {
        int32_t turn = (ui->turn + tried) % COUNT_OF(kinds);
        if (due[turn]) {
            ui->turn = (turn + 1) % COUNT_OF(kinds);
            ui->stale = true;
            *event = (struct ui_event){.kind = kinds[turn]};
            ui->hall.has_changed &= event->kind != UI_WAKE;
            if (event->kind == UI_DRAW) {
                start_frame(ui);
                event->canvas = &ui->canvas;
            }
            return true;
        }
    }
    return false;
}

/* Returns whether the screen is to be woken. */
static bool sleep_until(struct ui *ui, int wake_descriptor, int64_t deadline_ms)
{
    deadline_ms = earlier(deadline_ms, earlier(frame_due_ms(ui), idle_limit_ms(ui)));
    deadline_ms = earlier(deadline_ms, key_guard_deadline_ms(&ui->guard));
    deadline_ms = earlier(deadline_ms, ui->is_stalled ? INT64_MAX : stall_limit_ms(ui));
    deadline_ms = earlier(deadline_ms, hall_presence_deadline_ms(&ui->hall));
    bool can_wake = wake_descriptor != UI_NO_DESCRIPTOR;
    uint32_t events =
        terminal_wait(ui->terminal, wake_descriptor, hall_link_descriptor(ui->hall.link),
                      can_wake && ui->hall.has_changed ? 0 : deadline_ms);
    ui->stale |= hall_presence_update(&ui->hall, (events & TERMINAL_LINK) != 0, clock_now_ms());
    ui->quitting |= ui_dismissal(ui) != NULL;
    if ((events & TERMINAL_STALE) != 0) {
        ui->stale = true;
        ui->answers_key = true;
    }
    ui->quitting |= (events & TERMINAL_ENDED) != 0;
    if ((events & TERMINAL_SUSPEND) != 0) {
        ask_to_suspend(ui, SUSPEND_PROCESS);
    }
    return (events & TERMINAL_WOKEN) != 0 || (can_wake && ui->hall.has_changed);
}

struct ui_event ui_next_for(struct ui *ui, struct focus focus, int wake_descriptor,
                            int64_t deadline_ms)
{
    ui->focus = focus;
    terminal_want_hover(ui->terminal, focus.tracks_pointer);
    ui->work_start_ms = 0;
    ui->has_stopped_work = false;
    if (ui->drawn) {
        show(ui);
    }
    if (ui->suspension != SUSPEND_NOT && !ui->quitting) {
        terminal_suspend(ui->terminal, ui->suspension == SUSPEND_JOB);
        ui->suspension = SUSPEND_NOT;
        ui->stale = true;
        ui->answers_key = true;
    }
    struct ui_event event;
    while (!take_urgent(ui, &event)) {
        bool woken = sleep_until(ui, wake_descriptor, deadline_ms);
        bool was_stalled = ui->is_stalled;
        ui->is_stalled = clock_now_ms() >= stall_limit_ms(ui);
        if (ui->is_stalled && !was_stalled) {
            ui->stale = true;
            event.kind = UI_HIDDEN;
            break;
        }
        if (take_urgent(ui, &event)) {
            break;
        }
        if (clock_now_ms() >= idle_limit_ms(ui)) {
            ui->idled_s = (int32_t)((idle_limit_ms(ui) - ui->last_key_ms) / CLOCK_MS_PER_SECOND);
            ui->quitting = true;
        } else if (take_routine(ui, woken, deadline_ms, &event)) {
            break;
        }
    }
    ui->last_watched_ms = ui->is_watching ? clock_now_ms() : ui->last_watched_ms;
    ui->is_watching = false;
    return event;
}

struct ui_event ui_next(struct ui *ui, int wake_descriptor, int64_t deadline_ms)
{
    return ui_next_for(ui, list_focus(), wake_descriptor, deadline_ms);
}

int64_t ui_show_now(struct ui *ui)
{
    show(ui);
    int64_t ready_ms = terminal_ready_ms(ui->terminal, false);
    return ready_ms == INT64_MAX || clock_now_ms() < ui->last_key_ms + TYPING_MS ? 0 : ready_ms;
}

void ui_note_change(struct ui *ui, struct focus_change change)
{
    if (change.what != NULL) {
        key_guard_note_change(&ui->guard, change, clock_now_ms());
    }
}

void ui_lend_terminal(struct ui *ui, void (*work)(void *context), void *context)
{
    terminal_lend(ui->terminal, work, context);
    ui->stale = true;
    ui->answers_key = true;
}

bool ui_run_dialog(struct ui *ui, struct dialog *dialog,
                   void (*draw)(void *context, struct canvas *canvas), void *context)
{
    enum dialog_outcome outcome = DIALOG_OPEN;
    while (outcome == DIALOG_OPEN && !ui->quitting) {
        struct ui_event event =
            ui_next_for(ui, dialog_focus(dialog), UI_NO_DESCRIPTOR, UI_NO_DEADLINE);
        if (event.kind == UI_DRAW) {
            draw(context, event.canvas);
            dialog_draw(dialog, &ui->settings, event.canvas);
        } else if (event.kind == UI_KEY) {
            outcome = dialog_press(dialog, &ui->settings, event.key);
        }
    }
    if (!ui->too_small) {
        /* Long work may follow, and its window goes over what the canvas holds. */
        terminal_prepare(ui->terminal, &ui->canvas);
        draw(context, &ui->canvas);
    }
    return outcome == DIALOG_ACCEPTED;
}

static void poll_during_work(struct ui *ui)
{
    sleep_until(ui, UI_NO_DESCRIPTOR, 0);
    queue_keys(ui);
    ui->quitting |= key_guard_skip_to(&ui->guard, INPUT_CONTROL | 'c');
    if (key_guard_skip_to(&ui->guard, INPUT_CONTROL | 'z')) {
        ask_to_suspend(ui, SUSPEND_JOB);
    }
    ui->has_stopped_work = ui->has_stopped_work || ui->quitting || ui->suspension != SUSPEND_NOT ||
                           key_guard_skip_to(&ui->guard, INPUT_ESCAPE);
}

/* The window goes over the last frame, which the canvas still holds unless the size has changed. */
static void show_work(struct ui *ui, const char *unit, int64_t done, int64_t total)
{
    struct canvas blank = {0};
    terminal_prepare(ui->terminal, &blank);
    if (blank.columns != ui->canvas.columns || blank.rows != ui->canvas.rows) {
        terminal_prepare(ui->terminal, &ui->canvas);
    }
    canvas_free(&blank);
    page_draw_progress(&ui->canvas, unit, done, total);
    show(ui);
    ui->stale = true;
}

bool ui_report_work(struct ui *ui, const char *unit, int64_t done, int64_t total)
{
    int64_t now_ms = clock_now_ms();
    if (ui->work_start_ms == 0) {
        ui->work_start_ms = now_ms;
        ui->work_poll_ms = now_ms + UI_QUIET_WORK_MS;
    }
    if (now_ms >= ui->work_poll_ms) {
        ui->work_poll_ms = now_ms + WORK_POLL_MS;
        poll_during_work(ui);
        if (!ui->has_stopped_work && now_ms >= ui->work_start_ms + WORK_WINDOW_MS &&
            now_ms >= terminal_ready_ms(ui->terminal, false)) {
            show_work(ui, unit, done, total);
        }
    }
    return !ui->has_stopped_work;
}

bool ui_has_stopped_work(const struct ui *ui)
{
    return ui->has_stopped_work;
}

const struct settings *ui_settings(const struct ui *ui)
{
    return &ui->settings;
}

bool ui_change_settings(struct ui *ui, const struct settings *settings, struct error *error)
{
    ui->settings = *settings;
    ui->stale = true;
    return settings_store_save(ui->settings_path, settings, error);
}

void ui_use_pictures(struct ui *ui, const struct content_choice *content)
{
    struct art art;
    struct error ignored;
    if (sprite_files_load(&art, content, &ignored)) {
        art_free(&ui->art);
        ui->art = art;
    }
}

const char *ui_set_activity(struct ui *ui, const char *activity)
{
    const char *before = ui->activity;
    ui->activity = activity;
    hall_link_set_activity(ui->hall.link, activity);
    return before;
}

void ui_note_activity(struct ui *ui)
{
    ui->is_watching = !ui->is_stalled;
}

void ui_quit(struct ui *ui)
{
    ui->quitting = true;
}

bool ui_is_stalled(const struct ui *ui)
{
    return ui->is_stalled;
}

void ui_attach_hall(struct ui *ui, struct hall_link *link)
{
    hall_presence_attach(&ui->hall, link);
}

const struct hall_status *ui_hall_status(const struct ui *ui)
{
    return ui->hall.link != NULL ? &ui->hall.status : NULL;
}

const char *ui_dismissal(const struct ui *ui)
{
    return ui->options.kiosk ? hall_presence_dismissal(&ui->hall) : NULL;
}

struct sound *ui_sound(const struct ui *ui)
{
    return ui->sound;
}

bool ui_is_kiosk(const struct ui *ui)
{
    return ui->options.kiosk;
}

bool ui_is_quitting(const struct ui *ui)
{
    return ui->quitting;
}

int32_t ui_idled_s(const struct ui *ui)
{
    return ui->idled_s;
}

struct ui_link ui_link(const struct ui *ui)
{
    return (struct ui_link){ui->frame_bytes, terminal_is_congested(ui->terminal)};
}
