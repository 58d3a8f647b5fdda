#include "term/terminal.h"

#include <errno.h>
#include <poll.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/buffer.h"
#include "base/integer.h"
#include "base/memory.h"
#include "sys/clock.h"
#include "sys/signals.h"
#include "term/decoder.h"
#include "term/frame_diff.h"
#include "term/pacer.h"
#include "term/profile.h"
#include "term/tty.h"

#define MOUSE_OFF "\033[?1006l\033[?1003l\033[?1002l"
#define BRACKETED_PASTE_ON "\033[?2004h"
#define BRACKETED_PASTE_OFF "\033[?2004l"
#define PLAIN_PEN "\033[m"
#define WHOLE_SCREEN_SCROLLS "\033[r"
#define CLEAR_SCREEN "\033[H\033[J"

enum {
    READ_BYTES = 1024,
    FIRST_ANSWER_WAIT_MS = 400, /* after which a terminal is taken never to answer */
    LAST_ANSWER_WAIT_MS = 700,
};

enum mouse_reports {
    REPORTS_NONE,
    REPORTS_BUTTONS, /* and moves while one is down */
    REPORTS_ALL,
};

/* Resetting either of modes 1002 and 1003 ends both, and a terminal may know only the first. */
static const char *const mouse_sequences[] = {
    [REPORTS_NONE] = MOUSE_OFF,
    [REPORTS_BUTTONS] = "\033[?1003l\033[?1002h\033[?1006h",
    [REPORTS_ALL] = "\033[?1002h\033[?1003h\033[?1006h",
};

struct terminal {
    const struct settings *settings;
    struct profile profile;
    void *painter;
    struct decoder *decoder;
    struct frame_diff diff;
    struct pacer pacer;
    struct buffer unsent;
    struct point size;
    int64_t opened_ms;
    int64_t silent_since_ms;
    enum mouse_reports mouse; /* what it is reporting now */
    bool wants_hover;
    bool is_raw;
    bool closed;
};

static void read_size(struct terminal *terminal)
{
    terminal->size = tty_size();
    terminal->pacer.cells = terminal->size.x * terminal->size.y;
    terminal_invalidate(terminal);
}

static bool take_terminal(struct terminal *terminal)
{
    struct buffer undo = {0};
    /* Some terminals put the cursor back where ncurses last scrolled, in the middle of a line. */
    buffer_printf(&undo,
                  MOUSE_OFF BRACKETED_PASTE_OFF PLAIN_PEN WHOLE_SCREEN_SCROLLS CLEAR_SCREEN "%s\r",
                  terminal->profile.terminfo.leave);
    terminal->is_raw = tty_enter_raw_mode(buffer_text(&undo));
    buffer_free(&undo);
    buffer_printf(&terminal->unsent, BRACKETED_PASTE_ON "%s", terminal->profile.terminfo.enter);
    terminal->mouse = REPORTS_NONE;
    read_size(terminal);
    return terminal->is_raw;
}

static void send_unsent(struct terminal *terminal)
{
    int32_t written = tty_write(terminal->unsent.bytes, terminal->unsent.length);
    if (written == TTY_CLOSED) {
        terminal->closed = true;
    } else {
        buffer_consume(&terminal->unsent, (size_t)written);
    }
}

static void receive(struct terminal *terminal)
{
    char bytes[READ_BYTES];
    int32_t count = tty_read(bytes, sizeof bytes);
    if (count == TTY_CLOSED) {
        terminal->closed = true;
        return;
    }
    int64_t now_ms = clock_now_ms();
    /* What is still unsent ends with a request. */
    bool owes_answer = terminal->pacer.answers && terminal->unsent.length > 0;
    terminal->silent_since_ms = owes_answer ? now_ms : INT64_MAX;
    for (int32_t answers = decoder_feed(terminal->decoder, bytes, (size_t)count, now_ms);
         answers > 0; answers--) {
        pacer_answered(&terminal->pacer, now_ms);
    }
}

/*
 * Reads the pending status answers before leaving, or they would be typed into the shell. False if
 * some did not come.
 */
static bool await_answers(struct terminal *terminal)
{
    int64_t deadline_ms = terminal->pacer.answers ? clock_now_ms() + LAST_ANSWER_WAIT_MS
                                                  : terminal->opened_ms + FIRST_ANSWER_WAIT_MS;
    while (!terminal->closed && terminal->pacer.unanswered > 0 && clock_now_ms() < deadline_ms) {
        struct pollfd input = {.fd = STDIN_FILENO, .events = POLLIN};
        if (poll(&input, 1, clock_timeout_ms(deadline_ms)) > 0) {
            receive(terminal);
        }
    }
    bool has_all = terminal->pacer.unanswered == 0;
    terminal->pacer.unanswered = 0;
    return has_all;
}

/* Likewise the reports of a moving mouse. On a slow link they come until it has heard of this. */
static void stop_mouse(struct terminal *terminal)
{
    static const char request[] = MOUSE_OFF DECODER_STATUS_REQUEST;
    if (terminal->mouse != REPORTS_NONE && terminal->pacer.answers &&
        tty_write_all(request, strlen(request))) {
        terminal->pacer.unanswered = 1;
        await_answers(terminal);
    }
}

static void release_terminal(struct terminal *terminal)
{
    if (terminal->is_raw && tty_write_all(terminal->unsent.bytes, terminal->unsent.length) &&
        await_answers(terminal)) {
        stop_mouse(terminal);
    }
    buffer_truncate(&terminal->unsent, 0);
    tty_restore();
    terminal->is_raw = false;
}

/* Counts what was just added to the output, and has the terminal acknowledge it if that is due. */
static void count_frame(struct terminal *terminal, int32_t bytes, bool answers_key)
{
    terminal->pacer.frame_rate = terminal->settings->frame_rate;
    if (pacer_sent(&terminal->pacer, bytes, answers_key, clock_now_ms())) {
        buffer_append_text(&terminal->unsent, DECODER_STATUS_REQUEST);
        if (terminal->pacer.answers && terminal->silent_since_ms == INT64_MAX) {
            terminal->silent_since_ms = clock_now_ms();
        }
    }
}

static bool start(struct terminal *terminal, const char *painter, struct error *error)
{
    /* Signals come first, because ncurses installs its own handler for any that has none. */
    if (!tty_check(error) || !profile_detect(&terminal->profile, painter, error) ||
        !signals_catch(SIGNAL_ANY_STOP | SIGNAL_RESIZE | SIGNAL_SUSPEND | SIGNAL_CONTINUE, error)) {
        return false;
    }
    /* The painter is last: a libtickit built on ncurses changes which terminal ncurses drives. */
    terminal->decoder =
        decoder_open(&terminal->profile.terminfo.keys, terminal->profile.utf8, error);
    if (terminal->decoder == NULL) {
        return false;
    }
    terminal->painter = terminal->profile.painter->open(terminal->profile.type, error);
    if (terminal->painter == NULL) {
        return false;
    }
    signals_on_crash(tty_restore);
    if (!take_terminal(terminal)) {
        return error_set(error, "cannot set the terminal's modes: %s", strerror(errno));
    }
    /* A first status request now tells us whether it answers, before a long first frame is sent. */
    count_frame(terminal, 1, true);
    return true;
}

struct terminal *terminal_open(const char *painter, const struct settings *settings,
                               struct error *error)
{
    struct terminal *terminal;
    MEMORY_NEW(terminal, 1);
    terminal->settings = settings;
    terminal->opened_ms = clock_now_ms();
    terminal->silent_since_ms = INT64_MAX;
    if (!start(terminal, painter, error)) {
        terminal_close(terminal);
        return NULL;
    }
    return terminal;
}

void terminal_close(struct terminal *terminal)
{
    release_terminal(terminal);
    if (terminal->painter != NULL) {
        terminal->profile.painter->close(terminal->painter);
    }
    decoder_close(terminal->decoder);
    frame_diff_free(&terminal->diff);
    buffer_free(&terminal->unsent);
    free(terminal);
}

static uint32_t take_signals(struct terminal *terminal)
{
    uint32_t signals = signals_take();
    if ((signals & SIGNAL_ANY_STOP) != 0) {
        return TERMINAL_ENDED;
    }
    if ((signals & SIGNAL_CONTINUE) != 0) {
        /* After a SIGSTOP, the shell will have put back its own modes. */
        terminal->closed |= !take_terminal(terminal);
    }
    if ((signals & SIGNAL_RESIZE) != 0) {
        read_size(terminal);
    }
    return ((signals & (SIGNAL_RESIZE | SIGNAL_CONTINUE)) != 0 ? TERMINAL_STALE : 0U) |
           ((signals & SIGNAL_SUSPEND) != 0 ? TERMINAL_SUSPEND : 0U);
}

uint32_t terminal_wait(struct terminal *terminal, int wake_descriptor, int link_descriptor,
                       int64_t deadline_ms)
{
    enum {
        SIGNALS,
        INPUT,
        OUTPUT,
        WAKE,
        LINK
    };
    if (terminal->closed) {
        return TERMINAL_ENDED;
    }
    struct pollfd watched[] = {
        [SIGNALS] = {.fd = signals_descriptor(), .events = POLLIN},
        [INPUT] = {.fd = terminal->is_raw ? STDIN_FILENO : -1, .events = POLLIN},
        [OUTPUT] = {.fd = terminal->unsent.length > 0 ? STDOUT_FILENO : -1, .events = POLLOUT},
        [WAKE] = {.fd = wake_descriptor, .events = POLLIN},
        [LINK] = {.fd = link_descriptor, .events = POLLIN},
    };
    int64_t key_ms = decoder_deadline_ms(terminal->decoder);
    poll(watched, COUNT_OF(watched), clock_timeout_ms(key_ms < deadline_ms ? key_ms : deadline_ms));

    uint32_t events = watched[WAKE].revents != 0 ? TERMINAL_WOKEN : 0;
    events |= watched[LINK].revents != 0 ? TERMINAL_LINK : 0;
    if ((watched[INPUT].revents & (POLLHUP | POLLERR | POLLNVAL)) != 0) {
        terminal->closed = true;
    } else if (watched[INPUT].revents != 0) {
        receive(terminal);
    }
    if (watched[OUTPUT].revents != 0) {
        send_unsent(terminal);
    }
    if (watched[SIGNALS].revents != 0) {
        events |= take_signals(terminal);
    }
    return events | (terminal->closed ? TERMINAL_ENDED : 0U);
}

bool terminal_take_key(struct terminal *terminal, struct keystroke *stroke)
{
    return decoder_take(terminal->decoder, stroke, clock_now_ms());
}

static struct depth current_depth(const struct terminal *terminal)
{
    enum palette palette = terminal->settings->palette;
    return (struct depth){palette == PALETTE_MONOCHROME ? 0 : terminal->profile.colours,
                          palette == PALETTE_COLOUR_BLIND};
}

void terminal_prepare(const struct terminal *terminal, struct canvas *canvas)
{
    if (canvas->columns != terminal->size.x || canvas->rows != terminal->size.y) {
        canvas_resize(canvas, terminal->size.x, terminal->size.y);
    }
    canvas_clear(canvas);
    canvas->colours = current_depth(terminal).colours;
    canvas->utf8 = terminal->settings->utf8 && terminal->profile.utf8;
    canvas->utf8_text = terminal->profile.utf8;
    canvas->bell = false;
}

bool terminal_is_too_small(const struct terminal *terminal)
{
    return terminal->size.x < CANVAS_MIN_COLUMNS || terminal->size.y < CANVAS_MIN_ROWS;
}

int64_t terminal_ready_ms(const struct terminal *terminal, bool answers_key)
{
    bool blocked = terminal->unsent.length > 0 || !terminal->is_raw;
    return blocked ? INT64_MAX : pacer_ready_ms(&terminal->pacer, answers_key);
}

int32_t terminal_show(struct terminal *terminal, const struct canvas *canvas, bool answers_key)
{
    struct buffer *out = &terminal->unsent;
    size_t before_bytes = out->length;
    enum mouse_reports mouse = !terminal->settings->mouse ? REPORTS_NONE
                               : terminal->wants_hover    ? REPORTS_ALL
                                                          : REPORTS_BUTTONS;
    if (terminal->mouse != mouse) {
        terminal->mouse = mouse;
        buffer_append_text(out, mouse_sequences[mouse]);
    }
    frame_diff_update(&terminal->diff, canvas, current_depth(terminal));
    if (terminal->diff.count > 0 || terminal->diff.cursor_moved) {
        terminal->profile.painter->paint(terminal->painter, &terminal->diff, out);
    }
    if (canvas->bell && terminal->settings->bell) {
        buffer_append_byte(out, '\a');
    }
    int32_t bytes = int_saturate((int64_t)(out->length - before_bytes));
    count_frame(terminal, bytes, answers_key);
    if (out->length > 0) {
        send_unsent(terminal);
    }
    return bytes;
}

void terminal_want_hover(struct terminal *terminal, bool wants_hover)
{
    terminal->wants_hover = wants_hover;
}

void terminal_invalidate(struct terminal *terminal)
{
    frame_diff_free(&terminal->diff);
}

bool terminal_is_congested(const struct terminal *terminal)
{
    return pacer_is_congested(&terminal->pacer, clock_now_ms());
}

int64_t terminal_silent_since_ms(const struct terminal *terminal)
{
    return terminal->silent_since_ms;
}

void terminal_suspend(struct terminal *terminal, bool whole_job)
{
    release_terminal(terminal);
    signals_suspend(whole_job);

    /* `kill %1` continues a job in the background, where taking the terminal would stop it. */
    signals_take();
    terminal->closed |= signals_stop_requested() || !take_terminal(terminal);
}

void terminal_lend(struct terminal *terminal, void (*work)(void *context), void *context)
{
    release_terminal(terminal);
    work(context);
    terminal->closed |= signals_stop_requested() || !take_terminal(terminal);
}
