/*
 * The game screen on a terminal, joined to a pipeline: the loop that playing and watching
 * share. Its owner supplies the driver, and hooks for keys and drawing of its own.
 */
#ifndef REDOUBT_UI_SESSION_H
#define REDOUBT_UI_SESSION_H

#include "runtime/pipeline.h"
#include "ui/ui.h"
#include "view/game/screen.h"

struct session;

/* Each is optional, and runs on the UI's thread. */
struct session_hooks {
    void *context;

    /* After every frame, key and wake-up. */
    void (*refresh)(void *context, struct session *session);

    /* Sees each key first, unless a page of the screen is open. True if it took the key. */
    bool (*press)(void *context, struct session *session, struct key key);

    /* Adds the keys of `press` to the game screen's focus. */
    struct focus (*focus)(void *context, struct focus game);

    bool works_in_windows; /* those two are then called whatever is open */

    /* Draws over the game screen. */
    void (*draw)(void *context, struct session *session, struct canvas *canvas);

    /* On UI_HIDDEN, after the game has been paused. */
    void (*hide)(void *context, struct session *session);

    /* When the player asks for a hint. False to give none. */
    bool (*may_hint)(void *context, struct session *session);

    /* When the player asks to leave. False to stay. */
    bool (*may_leave)(void *context, struct session *session);
};

struct session {
    const struct app *app;
    struct game_screen *screen;
    struct waker waker; /* any thread may wake it, to have `refresh` called */

    /* While it runs. */
    const struct session_hooks *hooks;
    struct pipeline *pipeline;
    struct path_thread *path; /* NULL without threads */
    struct frame frame;       /* the one on show */
    struct game_pace first_pace;
    bool has_shown; /* a frame */
    bool wants_to_leave;
    enum sequel sequel; /* that the player has left for */
    bool is_done;       /* a hook may set it */
};

/* Afterwards `first_pace` and the screen's overrides may be changed. The session must not move. */
bool session_open(struct session *session, const struct app *app, enum game_screen_kind kind,
                  struct error *error);
void session_close(struct session *session);

/*
 * Runs, once, until the player leaves or the UI quits, and has stopped its threads by the time that
 * it returns. False only if they could not start.
 */
bool session_run(struct session *session, const struct driver *driver,
                 const struct session_hooks *hooks, struct error *error);

void session_pause(struct session *session);

/* As pipeline_handle_here(), after all that the screen has asked for so far. */
void session_handle_custom(struct session *session, int32_t code, int32_t value);

/* The parts of session_run() that need no pipeline, for a PvP match, whose host runs the ticks. */
bool session_start_path(struct session *session, struct error *error);
void session_stop_path(struct session *session);
void session_show_frame(struct session *session);
void session_update_sound(struct session *session);
void session_serve_preview(struct session *session);
void session_collect_preview(struct session *session);
void session_give_hint(struct session *session);

#endif
