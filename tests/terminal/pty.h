/*
 * The real program on a pseudo-terminal, as a job of a small shell, with an emulator at the other
 * end. Call scratch_enter() first: the program's files go to ./data/redoubt and ./config/redoubt.
 *
 *     struct pty *pty = PTY("options", "--painter", "tickit");
 *     pty_await(pty, "Palette");
 *     pty_type(pty, DOWN ENTER "q");
 *     ck_assert_int_eq(pty_await_exit(pty), 0);
 *     pty_free(pty);
 *
 * A wait that never ends prints the screen and fails the test.
 */
#ifndef REDOUBT_TESTS_PTY_H
#define REDOUBT_TESTS_PTY_H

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
    PTY_MAX_WORDS = 24,
    PTY_SIGNALLED = 128, /* added to the signal, as a shell does */
};

/* Zeroed but for the arguments: 80 x 24, xterm-256color, a UTF-8 locale and a perfect link. */
struct pty_setup {
    const char *program; /* searched for in PATH; NULL for the redoubt that was built */
    const char *arguments[PTY_MAX_WORDS];
    const char *environment[PTY_MAX_WORDS]; /* "NAME=value", or "NAME" to unset it */
    int columns;
    int rows;
    int round_trip_ms;
    int bytes_per_s;
    bool mute; /* the terminal answers no request */
};

struct pty {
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

#define PTY(...) pty_start(&(struct pty_setup){.arguments = {__VA_ARGS__}})

struct pty *pty_start(const struct pty_setup *setup);

/* Hangs up and waits, if the program is still running. */
void pty_free(struct pty *pty);

void pty_type(struct pty *pty, const char *keys);
void pty_resize(struct pty *pty, int columns, int rows);

/* Closes the terminal. No SIGHUP follows, so the program has to notice for itself. */
void pty_hang_up(struct pty *pty);

/* Moves bytes both ways once, waiting no longer than this for any. */
void pty_pump(struct pty *pty, int wait_ms);

const char *pty_text(struct pty *pty);
bool pty_shows(struct pty *pty, const char *text);

/* Pumps until the condition holds. */
#define PTY_AWAIT(pty, condition)                                         \
    for (int64_t pty_limit_ms = pty_limit(); !(condition);) {             \
        pty_persist((pty), pty_limit_ms, __FILE__, __LINE__, #condition); \
    }

#define pty_await(pty, text) PTY_AWAIT(pty, pty_shows(pty, text))
#define pty_await_gone(pty, text) PTY_AWAIT(pty, !pty_shows(pty, text))

/* Waits until the frame that is arriving is whole, which its status request marks. */
void pty_settle(struct pty *pty);

/* Goes down the title screen's list to an entry, and opens it. */
void pty_open_entry(struct pty *pty, const char *label);

/* The exit status. All that the program wrote is then on the screen. */
int pty_await_exit(struct pty *pty);

/* Whether the modes of the device and of the terminal are as they were, with no input left over. */
bool pty_is_restored(struct pty *pty);

/* For PTY_AWAIT. */
int64_t pty_limit(void);
void pty_persist(struct pty *pty, int64_t limit_ms, const char *file, int line,
                 const char *condition);

#endif
