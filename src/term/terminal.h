/* The player's terminal: frames out, keys and signals in, and one place to sleep. */
#ifndef REDOUBT_TERM_TERMINAL_H
#define REDOUBT_TERM_TERMINAL_H

#include <stdbool.h>
#include <stdint.h>

#include "base/error.h"
#include "model/settings.h"
#include "view/widgets/canvas.h"
#include "view/widgets/key.h"

/* What ended a wait, besides keys and time. */
enum terminal_event {
    TERMINAL_WOKEN = 1 << 0,   /* the caller's descriptor is readable */
    TERMINAL_STALE = 1 << 1,   /* resized or continued: it needs a new frame */
    TERMINAL_SUSPEND = 1 << 2, /* SIGTSTP */
    TERMINAL_ENDED = 1 << 3,   /* hung up, or told to stop */
    TERMINAL_LINK = 1 << 4,    /* the caller's second descriptor is readable */
};

struct terminal;

/* `painter` is a name, or NULL to choose. It borrows the settings. Start no thread first. */
struct terminal *terminal_open(const char *painter, const struct settings *settings,
                               struct error *error);
void terminal_close(struct terminal *terminal);

/* Sleeps until a terminal_event, input, room for output, or the deadline. Returns the events. */
uint32_t terminal_wait(struct terminal *terminal, int wake_descriptor, int link_descriptor,
                       int64_t deadline_ms);

/* The oldest key that has arrived. */
bool terminal_take_key(struct terminal *terminal, struct keystroke *stroke);

/* Blanks a canvas and gives it the terminal's size and abilities. */
void terminal_prepare(const struct terminal *terminal, struct canvas *canvas);
bool terminal_is_too_small(const struct terminal *terminal);

/* Whether a mouse that is switched on also reports hovers, from the next frame on. */
void terminal_want_hover(struct terminal *terminal, bool wants_hover);

/* When the link will take another frame; INT64_MAX while the last is still being written. */
int64_t terminal_ready_ms(const struct terminal *terminal, bool answers_key);

/* Sends what has changed, without waiting, and returns how many bytes that is. */
int32_t terminal_show(struct terminal *terminal, const struct canvas *canvas, bool answers_key);

/* Makes the next frame a full repaint. */
void terminal_invalidate(struct terminal *terminal);

bool terminal_is_congested(const struct terminal *terminal);

/*
 * Since when it has owed an answer to a status request, and sent nothing at all; or INT64_MAX. One
 * that has never answered owes none. sshd goes on taking output for minutes after a connection has
 * died, so nothing else shows that soon.
 */
int64_t terminal_silent_since_ms(const struct terminal *terminal);

/* Restores the terminal, stops as signals_suspend() does, and sets it up again on continuing. */
void terminal_suspend(struct terminal *terminal, bool whole_job);

/* The same around the work of another program, which may use the terminal. */
void terminal_lend(struct terminal *terminal, void (*work)(void *context), void *context);

#endif
