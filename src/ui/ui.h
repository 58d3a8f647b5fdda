/*
 * The loop under every screen. A command opens the terminal once; each screen is then a function
 * that takes the `struct ui` and asks for events until it is done:
 *
 *     for (;;) {
 *         struct ui_event event = ui_next(ui, UI_NO_DESCRIPTOR, UI_NO_DEADLINE);
 *         if (event.kind == UI_DRAW) {
 *             notice_draw(&notice, event.canvas);
 *         } else if (event.kind == UI_QUIT || event.key.code == INPUT_ESCAPE) {
 *             return;
 *         }
 *     }
 *
 * Screens nest by calling one another. Only the thread that opened the terminal may use it.
 */
#ifndef REDOUBT_UI_UI_H
#define REDOUBT_UI_UI_H

#include <stdbool.h>
#include <stdint.h>

#include "base/error.h"
#include "base/progress.h"
#include "model/server/person.h"
#include "model/settings.h"
#include "sound/sound.h"
#include "store/content_files.h"
#include "store/store.h"
#include "view/widgets/canvas.h"
#include "view/widgets/dialog.h"
#include "view/widgets/focus.h"
#include "view/widgets/keymap.h"

enum {
    UI_NO_DESCRIPTOR = -1,
    /* Work this short reads no key, so an Esc that was typed ahead keeps its usual meaning. */
    UI_QUIET_WORK_MS = 60,
    UI_WATCHER_IDLE_FACTOR = 8,
};

#define UI_NO_DEADLINE INT64_MAX

struct ui_options {
    const char *painter;       /* "curses", "tickit", or NULL to suit the terminal */
    const char *settings_path; /* NULL for the user's own file */
    bool kiosk;                /* no suspending, and screens take no typed path or address */
    int32_t idle_limit_s;      /* UI_QUIT after this long with no key; 0 for never */
    const struct content_choice *content; /* the mods, whose pictures are used; or NULL */
    int32_t stall_limit_s; /* UI_HIDDEN after this long with no answer from the terminal; or 0 */
};

enum ui_event_kind {
    /*
     * Draw the whole screen on `canvas`, which is blank and at least 80 x 24. One follows any
     * other event, or a run of them, as soon as the frame rate and the link allow. Only what
     * differs from the last frame is sent, so a needless one costs no bytes.
     */
    UI_DRAW,
    UI_KEY, /* in the order typed, but for those that the key guard drops */
    /*
     * The descriptor is readable, and stays so until the screen drains it; or the attached hall has
     * changed. A screen that passes no descriptor is only drawn again.
     */
    UI_WAKE,
    UI_DEADLINE, /* clock_now_ms() has reached the deadline */
    /*
     * The player cannot see the screen: the window has become too small, the terminal has stalled,
     * or the process stops at the next call. Pause and save. Other events go on.
     */
    UI_HIDDEN,
    /*
     * Hang-up, SIGTERM, SIGINT, the idle limit or a dismissal: save, ask nothing, return. Every
     * later call gives the same, so the screens above unwind too.
     */
    UI_QUIT,
};

struct ui_event {
    enum ui_event_kind kind;
    struct key key;        /* INPUT_NONE unless UI_KEY */
    struct canvas *canvas; /* NULL unless UI_DRAW; shown at the next call */
};

/* How well output is reaching the terminal, which may be at the end of a slow connection. */
struct ui_link {
    int32_t frame_bytes; /* of the last frame that changed anything */
    bool congested;      /* frames are being held back: leave out effects */
};

struct ui;
struct hall_link;
struct hall_status;
struct kiosk_login;

/*
 * Reads the settings and the pictures and takes over the terminal, or says in one line why not. It
 * changes the environment and signal handlers, so call it before starting any thread.
 */
struct ui *ui_open(const struct ui_options *options, struct error *error);

/* Leaves the terminal as it was found. Print messages after this. */
void ui_close(struct ui *ui);

/*
 * Sleeps until something happens. A screen that animates passes the time of its next change. Keys
 * are judged by the screen's focus, which for ui_next() is that of a plain list.
 */
struct ui_event ui_next(struct ui *ui, int wake_descriptor, int64_t deadline_ms);
struct ui_event ui_next_for(struct ui *ui, struct focus focus, int wake_descriptor,
                            int64_t deadline_ms);

/*
 * Shows the frame just drawn, which would otherwise go when the next event is asked for. Returns
 * the earliest time of the next frame; or 0 if that is unknown, as while keys are being typed.
 */
int64_t ui_show_now(struct ui *ui);

/* For a moment, drops the keys that were meant for the screen as it was. */
void ui_note_change(struct ui *ui, struct focus_change change);

/* Runs a dialog over what `draw` draws. False if it was dismissed, or the UI is quitting. */
bool ui_run_dialog(struct ui *ui, struct dialog *dialog,
                   void (*draw)(void *context, struct canvas *canvas), void *context);

/* Gives the terminal back, as it was found, while `work` runs a program that may use it. */
void ui_lend_terminal(struct ui *ui, void (*work)(void *context), void *context);

/* What `app->progress` does once the terminal is open. False if the work is to stop. */
bool ui_report_work(struct ui *ui, const char *unit, int64_t done, int64_t total);

/* Whether Esc or a signal has stopped the work of `app->progress` since the last event. */
bool ui_has_stopped_work(const struct ui *ui);

/* Valid until ui_close(), and kept up to date by ui_change_settings(). */
const struct settings *ui_settings(const struct ui *ui);

/* Takes effect at once. False if the settings could not also be stored. */
bool ui_change_settings(struct ui *ui, const struct settings *settings, struct error *error);

/* Draws with the pictures of these mods from now on. If those do not load, nothing changes. */
void ui_use_pictures(struct ui *ui, const struct content_choice *content);

/*
 * Says what the player is doing, as in "in the lab", for a server's hall to show. The text is never
 * freed. Returns the one before, which a screen sets again as it ends.
 */
const char *ui_set_activity(struct ui *ui, const char *activity);

/*
 * Says that until the next event the player only watches or waits, and so has no need of keys. That
 * time does not count as idle, up to UI_WATCHER_IDLE_FACTOR times the limit since the last key.
 */
void ui_note_activity(struct ui *ui);

/* As if the player had pressed Ctrl-c. */
void ui_quit(struct ui *ui);

/* Whether the terminal has stopped answering, as at the end of a dead connection. */
bool ui_is_stalled(const struct ui *ui);

/*
 * From now on, or with NULL no longer, serves a link under every screen: catches up with it, keeps
 * its status and shows its notices. It borrows the link.
 */
void ui_attach_hall(struct ui *ui, struct hall_link *link);

/* NULL with no link. It stays where it is, but its lists last only until the next event. */
const struct hall_status *ui_hall_status(const struct ui *ui);

/* Why the server has sent a kiosk's player away, on which the UI quits; or NULL. */
const char *ui_dismissal(const struct ui *ui);

struct sound *ui_sound(const struct ui *ui);
bool ui_is_kiosk(const struct ui *ui);
bool ui_is_quitting(const struct ui *ui);
int32_t ui_idled_s(const struct ui *ui); /* if the idle limit is why; otherwise 0 */
struct ui_link ui_link(const struct ui *ui);

/* What the screens of one run of the program share. */
struct app {
    struct ui *ui;
    struct store store;
    bool has_store;                       /* false where there is no home to keep one in */
    const struct content_choice *content; /* as --content gave it, or NULL */
    bool threaded;
    const char *painter;       /* as --painter gave it, or NULL */
    const char *host;          /* the ADDR:PORT that a kiosk's admin has fixed, or NULL */
    struct hall_link *hall;    /* borrowed: the link to a server's hall, or NULL */
    struct kiosk_login *login; /* borrowed; NULL outside a kiosk */
    struct pass pass;          /* of a kiosk's login; otherwise all zero */

    /*
     * For long work on the UI's thread, between two events. If that lasts, a window shows how far
     * it is, and Esc or a signal stops it; other keys wait their turn. It opens the terminal if
     * need be.
     */
    struct progress progress;
    int64_t work_start_ms; /* of work before the terminal is open */
};

/* Sets `progress`, and zeroes the rest. It must not move afterwards. */
void app_init(struct app *app);

/* A screen that runs until the player leaves it. False for an error that it did not show. */
typedef bool app_screen(const struct app *app, struct error *error);

/* Sets `ui` by ui_open() with the default options, unless it is open already. */
bool app_open_terminal(struct app *app, struct error *error);

/* Closes it if it is open. Returns whether work was stopped, which is no failure. */
bool app_close_terminal(struct app *app);

/* What others call a kiosk's player; NULL elsewhere. Ask again after any event. */
const char *app_player_name(const struct app *app);

/* Whether the app's link has ever been open, so that its kiosk's host is known to be a server. */
bool app_has_hall(const struct app *app);

/* Both are NULL if there is no store. */
static inline const struct store *app_store(const struct app *app)
{
    return app->has_store ? &app->store : NULL;
}

static inline const char *app_folder(const struct app *app)
{
    return app->has_store ? app->store.folder : NULL;
}

/* Every screen's key table: what a settings file may name, and what the options screen lists. */
extern const struct keymap *const all_keymaps[];
extern const int32_t all_keymap_count;

#endif
