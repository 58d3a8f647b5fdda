#include "terminal/pty.h"

#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>
#ifdef HAVE_SYS_PRCTL_H
#include <sys/prctl.h>
#endif

#include "base/integer.h"
#include "base/memory.h"
#include "base/text.h"
#include "support/harness.h"
#include "sys/clock.h"
#include "sys/file.h"
#include "term/decoder.h"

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
        const char *equals = strchr(settings[i], '=');
        if (equals != NULL) {
            char name[64];
            text_copy(name, (size_t)(equals - settings[i]) + 1, settings[i]);
            setenv(name, equals + 1, 1);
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

/* So that a test that fails leaves nothing behind. Either way holds across exec. */
static void die_with_parent(void)
{
#ifdef HAVE_SYS_PRCTL_H
    prctl(PR_SET_PDEATHSIG, SIGKILL);
#else
    alarm(HARNESS_TIMEOUT_SECONDS);
#endif
}

static _Noreturn void become_program(const struct pty_setup *setup, int slave)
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
                                        "SSH_CONNECTION",
                                        "SSH_CLIENT",
                                        "SSH_TTY",
                                        NULL};
    static const int inherited[] = {SIGHUP, SIGINT, SIGQUIT, SIGTSTP, SIGTTIN, SIGTTOU, SIGPIPE};
    setpgid(0, 0);
    tcsetpgrp(slave, getpid());
    for (int i = 0; i < COUNT_OF(inherited); i++) {
        signal(inherited[i], SIG_DFL);
    }
    die_with_parent();
    setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
    for (int descriptor = 0; descriptor <= STDERR_FILENO; descriptor++) {
        dup2(slave, descriptor);
    }
    set_folder_variable("HOME", "home");
    set_folder_variable("XDG_DATA_HOME", "data");
    set_folder_variable("XDG_CONFIG_HOME", "config");
    set_folder_variable("XDG_CACHE_HOME", "cache");
    set_folder_variable("TMPDIR", ".");
    set_variables(usual);
    set_variables(setup->environment);

    char *words[PTY_MAX_WORDS + 2] = {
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
static _Noreturn void become_shell(const struct pty_setup *setup, int slave, int reports)
{
    setsid();
    ioctl(slave, TIOCSCTTY, 0);
    signal(SIGHUP, SIG_IGN);
    signal(SIGTTOU, SIG_IGN);
    die_with_parent();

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

static void set_size(const struct pty *pty)
{
    struct winsize size = {.ws_col = pty->emulator.columns, .ws_row = pty->emulator.rows};
    must(ioctl(pty->master, TIOCSWINSZ, &size) == 0, "TIOCSWINSZ");
}

static void open_terminal(struct pty *pty)
{
    pty->master = posix_openpt(O_RDWR | O_NOCTTY);
    must(pty->master >= 0 && grantpt(pty->master) == 0 && unlockpt(pty->master) == 0,
         "posix_openpt");
    pty->slave = open(ptsname(pty->master), O_RDWR | O_NOCTTY | O_CLOEXEC);
    must(pty->slave >= 0 && tcgetattr(pty->slave, &pty->modes) == 0, "ptsname");
    fcntl(pty->master, F_SETFD, FD_CLOEXEC);
    fcntl(pty->master, F_SETFL, O_NONBLOCK);
    set_size(pty);
}

/* Another terminal would stay open for as long as this shell held it. */
static void close_all_but(int first, int second)
{
    for (int descriptor = STDERR_FILENO + 1; descriptor < FD_SETSIZE; descriptor++) {
        if (descriptor != first && descriptor != second) {
            close(descriptor);
        }
    }
}

struct pty *pty_start(const struct pty_setup *setup)
{
    struct pty *pty;
    MEMORY_NEW(pty, 1);
    pty->mute = setup->mute;
    pty->up.delay_ms = setup->round_trip_ms / 2;
    pty->down.delay_ms = setup->round_trip_ms / 2;
    pty->down.bytes_per_s = setup->bytes_per_s;
    emulator_open(&pty->emulator, setup->columns > 0 ? setup->columns : CANVAS_MIN_COLUMNS,
                  setup->rows > 0 ? setup->rows : CANVAS_MIN_ROWS);
    open_terminal(pty);

    int reports[2];
    must(pipe(reports) == 0, "pipe");
    for (int i = 0; i < COUNT_OF(reports); i++) {
        fcntl(reports[i], F_SETFD, FD_CLOEXEC);
    }
    pty->shell = fork();
    must(pty->shell >= 0, "fork");
    if (pty->shell == 0) {
        close_all_but(pty->slave, reports[1]);
        become_shell(setup, pty->slave, reports[1]);
    }
    close(reports[1]);
    pty->reports = reports[0];
    must(read(pty->reports, &pty->pid, sizeof pty->pid) > 0 && pty->pid > 0, "fork");
    return pty;
}

void pty_free(struct pty *pty)
{
    pty_hang_up(pty);
    pty_await_exit(pty);
    kill(pty->shell, SIGKILL);
    waitpid(pty->shell, NULL, 0);
    close(pty->reports);
    emulator_close(&pty->emulator);
    wire_free(&pty->down);
    wire_free(&pty->up);
    buffer_free(&pty->output);
    buffer_free(&pty->unwritten);
    free(pty);
}

void pty_type(struct pty *pty, const char *keys)
{
    wire_send(&pty->up, keys, strlen(keys));
    pty_pump(pty, 0);
}

void pty_resize(struct pty *pty, int columns, int rows)
{
    emulator_resize(&pty->emulator, columns, rows);
    set_size(pty);
}

void pty_hang_up(struct pty *pty)
{
    if (pty->master >= 0) {
        close(pty->slave);
        close(pty->master);
        pty->master = -1;
    }
}

static void take_report(struct pty *pty)
{
    int status;
    must(read(pty->reports, &status, sizeof status) > 0, "the shell has gone");
    pty->stopped = WIFSTOPPED(status);
    pty->exited = WIFEXITED(status) || WIFSIGNALED(status);
    pty->status = WIFSIGNALED(status) ? PTY_SIGNALLED + WTERMSIG(status) : WEXITSTATUS(status);
}

static void carry_output(struct pty *pty)
{
    char bytes[4096];
    ssize_t count;
    while (!pty->stalled && (count = read(pty->master, bytes, sizeof bytes)) > 0) {
        buffer_append(&pty->output, bytes, (size_t)count);
        wire_send(&pty->down, bytes, (size_t)count);
    }
    struct buffer arrived = {0};
    wire_receive(&pty->down, &arrived);
    emulator_feed(&pty->emulator, buffer_text(&arrived), arrived.length);
    buffer_free(&arrived);
}

static void carry_input(struct pty *pty)
{
    struct buffer *replies = &pty->emulator.replies;
    wire_send(&pty->up, replies->bytes, pty->mute ? 0 : replies->length);
    buffer_truncate(replies, 0);
    wire_receive(&pty->up, &pty->unwritten);
    if (pty->unwritten.length > 0) {
        ssize_t count = write(pty->master, pty->unwritten.bytes, pty->unwritten.length);
        buffer_consume(&pty->unwritten, count > 0 ? (size_t)count : 0);
    }
}

void pty_pump(struct pty *pty, int wait_ms)
{
    struct pollfd watched[] = {
        {.fd = pty->reports, .events = POLLIN},
        {.fd = pty->master,
         .events = (pty->stalled ? 0 : POLLIN) | (pty->unwritten.length > 0 ? POLLOUT : 0)},
    };
    if (pty->master >= 0) {
        wait_ms = int_min(wait_ms, int_saturate(wire_due_ms(&pty->down) - clock_now_ms()));
        wait_ms = int_min(wait_ms, int_saturate(wire_due_ms(&pty->up) - clock_now_ms()));
    }
    poll(watched, COUNT_OF(watched), int_max(0, wait_ms));
    if (watched[0].revents != 0) {
        take_report(pty);
    }
    if (pty->master >= 0) {
        carry_output(pty);
        carry_input(pty);
    }
}

const char *pty_text(struct pty *pty)
{
    return emulator_text(&pty->emulator);
}

bool pty_shows(struct pty *pty, const char *text)
{
    return strstr(pty_text(pty), text) != NULL;
}

static bool is_drained(const struct pty *pty)
{
    return pty->master < 0 ||
           (wire_due_ms(&pty->down) == INT64_MAX && wire_due_ms(&pty->up) == INT64_MAX);
}

void pty_settle(struct pty *pty)
{
    PTY_AWAIT(pty, text_has_suffix(buffer_text(&pty->output), DECODER_STATUS_REQUEST) &&
                       wire_due_ms(&pty->down) == INT64_MAX);
}

void pty_open_entry(struct pty *pty, const char *label)
{
    char selected[32];
    text_format(selected, sizeof selected, "> %s", label);
    pty_await(pty, "choose");
    pty_settle(pty);
    while (!pty_shows(pty, selected)) {
        size_t length = pty->output.length;
        pty_type(pty, DOWN);
        PTY_AWAIT(pty, pty->output.length > length);
        pty_settle(pty);
    }
    pty_type(pty, ENTER);
}

int pty_await_exit(struct pty *pty)
{
    PTY_AWAIT(pty, pty->exited && is_drained(pty));
    return pty->status;
}

bool pty_is_restored(struct pty *pty)
{
    struct emulator *emulator = &pty->emulator;
    const struct termios *before = &pty->modes;
    struct termios now = {0}; /* musl does not set all of c_cc */
    must(tcgetattr(pty->slave, &now) == 0, "tcgetattr");
    bool same_modes = now.c_iflag == before->c_iflag && now.c_oflag == before->c_oflag &&
                      now.c_lflag == before->c_lflag && memcmp(now.c_cc, before->c_cc, NCCS) == 0;

    /* Input that came too late for the program is echoed, with its Escape spelled out. */
    return same_modes && (fcntl(pty->slave, F_GETFL) & O_NONBLOCK) == 0 &&
           emulator->cursor_visible && !emulator->alternate_screen && !emulator->mouse &&
           !emulator_brackets_pastes(emulator) && !pty_shows(pty, "^[");
}

int64_t pty_limit(void)
{
    return clock_now_ms() + HANG_LIMIT_MS;
}

void pty_persist(struct pty *pty, int64_t limit_ms, const char *file, int line,
                 const char *condition)
{
    if (clock_now_ms() > limit_ms || (pty->exited && is_drained(pty))) {
        fprintf(stderr, "%s:%d: never came true: %s\n", file, line, condition);
        if (pty->exited) {
            fprintf(stderr, "The program has ended, with status %d.\n", pty->status);
        } else {
            kill(pty->pid, SIGKILL);
        }
        fprintf(stderr, "%s", pty_text(pty));
        exit(EXIT_FAILURE);
    }
    pty_pump(pty, PUMP_MS);
}
