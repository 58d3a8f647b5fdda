/*
 * The real program on a pseudo-terminal, as a job of a small shell, with an emulator at the other
 * end. Call scratch_enter() first: the program's files go to ./data/redoubt and ./config/redoubt.
 *
 *     struct session *session = SESSION("options", "--painter", "tickit");
 *     session_await(session, "Palette");
 *     session_type(session, DOWN ENTER "q");
 *     ck_assert_int_eq(session_await_exit(session), 0);
 *     session_free(session);
 *
 * A wait that never ends prints the screen and fails the test.
 */
#ifndef REDOUBT_TESTS_SESSION_H
#define REDOUBT_TESTS_SESSION_H

#include <stdbool.h>
#include <stdint.h>
#include <sys/types.h>
#include <termios.h>

#include "base/buffer.h"
#include "terminal/emulator.h"
#include "terminal/wire.h"

#define UP "\033[A"
#define DOWN "\033[B"
#define RIGHT "\033[C"
#define LEFT "\033[D"
#define HOME "\033[H"
#define END "\033[F"
#define ENTER "\r"
#define ESCAPE "\033"
#define CONTROL_C "\003"
#define CONTROL_L "\014"
#define CONTROL_Z "\032"

enum {
    SESSION_MAX_WORDS = 24,
    SESSION_SIGNALLED = 128, /* added to the signal, as a shell does */
};

/* Zeroed but for the arguments: 80 x 24, xterm-256color, a UTF-8 locale and a perfect link. */
struct session_setup {
    const char *program; /* searched for in PATH; NULL for the redoubt that was built */
    const char *arguments[SESSION_MAX_WORDS];
    const char *environment[SESSION_MAX_WORDS]; /* "NAME=value", or "NAME" to unset it */
    int columns;
    int rows;
    int round_trip_ms;
    int bytes_per_s;
    bool mute; /* the terminal answers no request */
};

struct session {
    struct emulator emulator;
    struct buffer output; /* every byte that the program has written */
    struct wire down;
    struct wire up;
    pid_t pid;
    bool stopped;
    bool exited;
    int status;
    bool mute;
    bool stalled; /* set to stop reading, as a frozen connection does */

    pid_t shell;
    int master;
    int slave;
    int reports;
    struct termios modes; /* before the program started */
    struct buffer unwritten;
};

#define SESSION(...) session_start(&(struct session_setup){.arguments = {__VA_ARGS__}})

struct session *session_start(const struct session_setup *setup);

/* Hangs up and waits, if the program is still running. */
void session_free(struct session *session);

void session_type(struct session *session, const char *keys);
void session_resize(struct session *session, int columns, int rows);

/* Closes the terminal. No SIGHUP follows, so the program has to notice for itself. */
void session_hang_up(struct session *session);

/* Moves bytes both ways once, waiting no longer than this for any. */
void session_pump(struct session *session, int wait_ms);

const char *session_text(struct session *session);
bool session_shows(struct session *session, const char *text);

/* Pumps until the condition holds. */
#define SESSION_AWAIT(session, condition)                                             \
    for (int64_t session_limit_ms = session_limit(); !(condition);) {                 \
        session_persist((session), session_limit_ms, __FILE__, __LINE__, #condition); \
    }

#define session_await(session, text) SESSION_AWAIT(session, session_shows(session, text))
#define session_await_gone(session, text) SESSION_AWAIT(session, !session_shows(session, text))

/* The exit status. All that the program wrote is then on the screen. */
int session_await_exit(struct session *session);

/* Whether the modes of the device and of the terminal are as they were, with no input left over. */
bool session_is_restored(struct session *session);

/* For SESSION_AWAIT. */
int64_t session_limit(void);
void session_persist(struct session *session, int64_t limit_ms, const char *file, int line,
                     const char *condition);

#endif
