#include "terminal/session.h"

#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/integer.h"
#include "base/memory.h"
#include "sys/clock.h"
#include "sys/file.h"

enum {
    HANG_LIMIT_MS = 60000, /* only a guard: generous enough for sanitizers on a busy machine */

    PUMP_MS = 20,
};

static void must(bool worked, const char *what)
{
    if (!worked) {
        perror(what);
        exit(EXIT_FAILURE);
    }
}

static void set_variables(const char *const settings[])
{
    for (int i = 0; settings[i] != NULL; i++) {
        if (strchr(settings[i], '=') != NULL) {
            putenv(strdup(settings[i]));
        } else {
            unsetenv(settings[i]);
        }
    }
}

static void set_folder_variable(const char *name, const char *folder)
{
    char here[FILE_PATH_BYTES];
    char path[FILE_PATH_BYTES];
    must(getcwd(here, sizeof here) != NULL, "getcwd");
    file_join(path, here, folder);
    setenv(name, path, 1);
}

static _Noreturn void become_program(const struct session_setup *setup, int slave)
{
    static const char *const usual[] = {"TERM=xterm-256color",
                                        "LANG=C.UTF-8",
                                        "LC_ALL",
                                        "LC_CTYPE",
                                        "COLORTERM",
                                        "NO_COLOR",
                                        "TMUX",
                                        "REDOUBT_DATA",
                                        "SSH_USER_AUTH",
                                        NULL};
    static const int inherited[] = {SIGHUP, SIGINT, SIGQUIT, SIGTSTP, SIGTTIN, SIGTTOU, SIGPIPE};
    setpgid(0, 0);
    tcsetpgrp(slave, getpid());
    for (int i = 0; i < COUNT_OF(inherited); i++) {
        signal(inherited[i], SIG_DFL);
    }
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
    for (int descriptor = 0; descriptor <= STDERR_FILENO; descriptor++) {
        dup2(slave, descriptor);
    }
    set_folder_variable("HOME", "home");
    set_folder_variable("XDG_DATA_HOME", "data");
    set_folder_variable("XDG_CONFIG_HOME", "config");
    set_variables(usual);
    set_variables(setup->environment);

    char *words[SESSION_MAX_WORDS + 2] = {
        strdup(setup->program != NULL ? setup->program : BUILD_ROOT "/redoubt")};
    for (int i = 0; setup->arguments[i] != NULL; i++) {
        words[i + 1] = strdup(setup->arguments[i]);
    }
    execvp(words[0], words);
    perror(words[0]);
    _exit(EXIT_FAILURE);
}

/*
 * A job with no parent in its session cannot be suspended, so one stands in for the shell. It
 * reports the program's id, and then each of its wait statuses.
 */
static _Noreturn void become_shell(const struct session_setup *setup, int slave, int reports)
{
    setsid();
    ioctl(slave, TIOCSCTTY, 0);
    signal(SIGHUP, SIG_IGN);
    signal(SIGTTOU, SIG_IGN);
    prctl(PR_SET_PDEATHSIG, SIGKILL); /* a test that fails leaves nothing behind */

    int pid = fork();
    if (pid == 0) {
        become_program(setup, slave);
    }

    file_write_all(reports, &pid, sizeof pid);
    int status;
    while (waitpid(pid, &status, WUNTRACED | WCONTINUED) == pid) {
        file_write_all(reports, &status, sizeof status);
    }
    pause(); /* leaving would hang up the terminal before the test has looked at it */
    _exit(EXIT_SUCCESS);
}

static void set_size(const struct session *session)
{
    struct winsize size = {.ws_col = session->emulator.columns, .ws_row = session->emulator.rows};
    must(ioctl(session->master, TIOCSWINSZ, &size) == 0, "TIOCSWINSZ");
}

static void open_terminal(struct session *session)
{
    session->master = posix_openpt(O_RDWR | O_NOCTTY | O_CLOEXEC | O_NONBLOCK);
    must(session->master >= 0 && grantpt(session->master) == 0 && unlockpt(session->master) == 0,
         "posix_openpt");
    session->slave = open(ptsname(session->master), O_RDWR | O_NOCTTY | O_CLOEXEC);
    must(session->slave >= 0 && tcgetattr(session->slave, &session->modes) == 0, "ptsname");
    set_size(session);
}

/* Another session's terminal would stay open for as long as this shell held it. */
static void close_all_but(int first, int second)
{
    for (int descriptor = STDERR_FILENO + 1; descriptor < FD_SETSIZE; descriptor++) {
        if (descriptor != first && descriptor != second) {
            close(descriptor);
        }
    }
}

struct session *session_start(const struct session_setup *setup)
{
    struct session *session;
    MEMORY_NEW(session, 1);
    session->mute = setup->mute;
    session->up.delay_ms = setup->round_trip_ms / 2;
    session->down.delay_ms = setup->round_trip_ms / 2;
    session->down.bytes_per_s = setup->bytes_per_s;
    emulator_open(&session->emulator, setup->columns > 0 ? setup->columns : CANVAS_MIN_COLUMNS,
                  setup->rows > 0 ? setup->rows : CANVAS_MIN_ROWS);
    open_terminal(session);

    int reports[2];
    must(pipe2(reports, O_CLOEXEC) == 0, "pipe");
    session->shell = fork();
    must(session->shell >= 0, "fork");
    if (session->shell == 0) {
        close_all_but(session->slave, reports[1]);
        become_shell(setup, session->slave, reports[1]);
    }
    close(reports[1]);
    session->reports = reports[0];
    must(read(session->reports, &session->pid, sizeof session->pid) > 0 && session->pid > 0,
         "fork");
    return session;
}

void session_free(struct session *session)
{
    session_hang_up(session);
    session_await_exit(session);
    kill(session->shell, SIGKILL);
    waitpid(session->shell, NULL, 0);
    close(session->reports);
    emulator_close(&session->emulator);
    wire_free(&session->down);
    wire_free(&session->up);
    buffer_free(&session->output);
    buffer_free(&session->unwritten);
    free(session);
}

void session_type(struct session *session, const char *keys)
{
    wire_send(&session->up, keys, strlen(keys));
    session_pump(session, 0);
}

void session_resize(struct session *session, int columns, int rows)
{
    emulator_resize(&session->emulator, columns, rows);
    set_size(session);
}

void session_hang_up(struct session *session)
{
    if (session->master >= 0) {
        close(session->slave);
        close(session->master);
        session->master = -1;
    }
}

static void take_report(struct session *session)
{
    int status;
    must(read(session->reports, &status, sizeof status) > 0, "the shell has gone");
    session->stopped = WIFSTOPPED(status);
    session->exited = WIFEXITED(status) || WIFSIGNALED(status);
    session->status =
        WIFSIGNALED(status) ? SESSION_SIGNALLED + WTERMSIG(status) : WEXITSTATUS(status);
}

static void carry_output(struct session *session)
{
    char bytes[4096];
    ssize_t count;
    while (!session->stalled && (count = read(session->master, bytes, sizeof bytes)) > 0) {
        buffer_append(&session->output, bytes, (size_t)count);
        wire_send(&session->down, bytes, (size_t)count);
    }
    struct buffer arrived = {0};
    wire_receive(&session->down, &arrived);
    emulator_feed(&session->emulator, buffer_text(&arrived), arrived.length);
    buffer_free(&arrived);
}

static void carry_input(struct session *session)
{
    struct buffer *replies = &session->emulator.replies;
    wire_send(&session->up, replies->bytes, session->mute ? 0 : replies->length);
    buffer_truncate(replies, 0);
    wire_receive(&session->up, &session->unwritten);
    if (session->unwritten.length > 0) {
        ssize_t count = write(session->master, session->unwritten.bytes, session->unwritten.length);
        buffer_consume(&session->unwritten, count > 0 ? (size_t)count : 0);
    }
}

void session_pump(struct session *session, int wait_ms)
{
    struct pollfd watched[] = {
        {.fd = session->reports, .events = POLLIN},
        {.fd = session->master,
         .events = (session->stalled ? 0 : POLLIN) | (session->unwritten.length > 0 ? POLLOUT : 0)},
    };
    if (session->master >= 0) {
        wait_ms = int_min(wait_ms, int_saturate(wire_due_ms(&session->down) - clock_now_ms()));
        wait_ms = int_min(wait_ms, int_saturate(wire_due_ms(&session->up) - clock_now_ms()));
    }
    poll(watched, COUNT_OF(watched), int_max(0, wait_ms));
    if (watched[0].revents != 0) {
        take_report(session);
    }
    if (session->master >= 0) {
        carry_output(session);
        carry_input(session);
    }
}

const char *session_text(struct session *session)
{
    return emulator_text(&session->emulator);
}

bool session_shows(struct session *session, const char *text)
{
    return strstr(session_text(session), text) != NULL;
}

static bool is_drained(const struct session *session)
{
    return session->master < 0 ||
           (wire_due_ms(&session->down) == INT64_MAX && wire_due_ms(&session->up) == INT64_MAX);
}

int session_await_exit(struct session *session)
{
    SESSION_AWAIT(session, session->exited && is_drained(session));
    return session->status;
}

bool session_is_restored(struct session *session)
{
    const struct emulator *emulator = &session->emulator;
    const struct termios *before = &session->modes;
    struct termios now;
    must(tcgetattr(session->slave, &now) == 0, "tcgetattr");
    bool same_modes = now.c_iflag == before->c_iflag && now.c_oflag == before->c_oflag &&
                      now.c_lflag == before->c_lflag && memcmp(now.c_cc, before->c_cc, NCCS) == 0;

    /* Input that came too late for the program is echoed, with its Escape spelled out. */
    return same_modes && (fcntl(session->slave, F_GETFL) & O_NONBLOCK) == 0 &&
           emulator->cursor_visible && !emulator->alternate_screen && !emulator->mouse &&
           !session_shows(session, "^[");
}

int64_t session_limit(void)
{
    return clock_now_ms() + HANG_LIMIT_MS;
}

void session_persist(struct session *session, int64_t limit_ms, const char *file, int line,
                     const char *condition)
{
    if (clock_now_ms() > limit_ms || (session->exited && is_drained(session))) {
        fprintf(stderr, "%s:%d: never came true: %s\n", file, line, condition);
        if (session->exited) {
            fprintf(stderr, "The program has ended, with status %d.\n", session->status);
        } else {
            kill(session->pid, SIGKILL);
        }
        fprintf(stderr, "%s", session_text(session));
        exit(EXIT_FAILURE);
    }
    session_pump(session, PUMP_MS);
}
