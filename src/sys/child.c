#include "sys/child.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <poll.h>
#include <signal.h>
#include <spawn.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/text.h"
#include "sys/process.h"
#include "sys/thread.h"

extern char **environ; /* NOLINT(readability-redundant-declaration) */

enum {
    READ_BYTES = 1 << 16,
    KIB_PER_MIB = 1024,
    READ_END = 0,
    WRITE_END = 1,
};

/*
 * The first process of each group runs this. Nothing is ever written to its input, which ends when
 * this process does. Until it is reaped, it also keeps the group's number from being used again.
 */
static const char watchdog_script[] = "read -r _; kill -s KILL 0";

/* A pipe is marked close-on-exec after it is made, and no other child may start in between. */
static struct monitor starting = MONITOR_INITIALIZER;

size_t shell_span(const char *command, const char *stops)
{
    const char *at = command;
    char quote = '\0';
    for (; *at != '\0' && (quote != '\0' || strchr(stops, *at) == NULL); at++) {
        if (*at == '\\' && quote != '\'' && at[1] != '\0') {
            at++;
        } else if (*at == quote) {
            quote = '\0';
        } else if (quote == '\0' && (*at == '"' || *at == '\'')) {
            quote = *at;
        }
    }
    return (size_t)(at - command);
}

static bool is_one_program(const char *command)
{
    char name[FILE_PATH_BYTES];
    char path[FILE_PATH_BYTES];
    text_format(name, sizeof name, "%.*s", (int)strcspn(command, " \t"), command);
    return command[shell_span(command, ";&|()\n")] == '\0' && process_find_named(path, name);
}

/* A shell that stayed as the program's parent would hide a pipe that it closes, and its signal. */
static void write_script(struct buffer *script, const char *command, int32_t memory_mib)
{
    if (memory_mib > 0) {
        buffer_printf(script, "ulimit -d %" PRId64 " || exit; ", (int64_t)memory_mib * KIB_PER_MIB);
    }
    buffer_printf(script, "%s%s", is_one_program(command) ? "exec " : "", command);
}

/* Runs a script with `streams` as its first descriptors. A `group` of 0 is a new one. */
static bool spawn(pid_t *process, const char *script, pid_t group, const int streams[],
                  int32_t stream_count)
{
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    for (int32_t i = 0; i < CHILD_STREAM_COUNT; i++) {
        if (i < stream_count) {
            posix_spawn_file_actions_adddup2(&actions, streams[i], i);
        } else {
            posix_spawn_file_actions_addopen(&actions, i, "/dev/null", O_WRONLY, 0);
        }
    }
    sigset_t signals;
    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setpgroup(&attributes, group);
    sigemptyset(&signals);
    posix_spawnattr_setsigmask(&attributes, &signals);
    sigaddset(&signals, SIGPIPE);
    sigaddset(&signals, SIGXFSZ);
    posix_spawnattr_setsigdefault(&attributes, &signals);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP | POSIX_SPAWN_SETSIGMASK |
                                              POSIX_SPAWN_SETSIGDEF);

    const char *const words[] = {"sh", "-c", script, NULL};
    pid_t started;
    int cause =
        posix_spawn(&started, "/bin/sh", &actions, &attributes, (char *const *)words, environ);
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&actions);
    *process = cause == 0 ? started : 0;
    errno = cause;
    return cause == 0;
}

/* Our end never blocks. */
static bool open_pipe(int *ours, int *theirs, bool is_for_input)
{
    int ends[2];
    if (pipe(ends) != 0) {
        return false;
    }
    *ours = ends[is_for_input ? WRITE_END : READ_END];
    *theirs = ends[is_for_input ? READ_END : WRITE_END];
    fcntl(*ours, F_SETFL, O_NONBLOCK);
    fcntl(*ours, F_SETFD, FD_CLOEXEC);
    fcntl(*theirs, F_SETFD, FD_CLOEXEC);
    return true;
}

static void close_pipe(int *descriptor)
{
    if (*descriptor >= 0) {
        close(*descriptor);
        *descriptor = -1;
    }
}

bool child_start(struct child *child, const char *command, int32_t memory_mib, struct error *error)
{
    *child = (struct child){.watchdog_pipe = -1, .pipes = {-1, -1, -1}};
    int streams[CHILD_STREAM_COUNT] = {-1, -1, -1};
    int watched = -1;
    struct buffer script = {0};
    write_script(&script, command, memory_mib);

    monitor_enter(&starting);
    signal(SIGCHLD, SIG_DFL); /* if it was inherited as ignored, no exit could be seen */
    bool has_started = open_pipe(&child->watchdog_pipe, &watched, true);
    for (int32_t i = 0; has_started && i < CHILD_STREAM_COUNT; i++) {
        has_started = open_pipe(&child->pipes[i], &streams[i], i == CHILD_INPUT);
    }
    has_started = has_started && spawn(&child->group, watchdog_script, 0, &watched, 1) &&
                  spawn(&child->process, script.bytes, child->group, streams, CHILD_STREAM_COUNT);
    int cause = errno;
    monitor_leave(&starting);

    buffer_free(&script);
    close_pipe(&watched);
    for (int32_t i = 0; i < CHILD_STREAM_COUNT; i++) {
        close_pipe(&streams[i]);
    }
    if (!has_started) {
        child_end(child);
    }
    return has_started || error_set(error, "cannot start \"%s\": %s", command, strerror(cause));
}

void child_close(struct child *child, enum child_stream stream)
{
    close_pipe(&child->pipes[stream]);
}

static bool can_try_again(void)
{
    return errno == EAGAIN || errno == EINTR;
}

void child_write(struct child *child)
{
    struct buffer *text = &child->text[CHILD_INPUT];
    if (text->length == 0 || !child_is_open(child, CHILD_INPUT)) {
        return;
    }
    ssize_t count = write(child->pipes[CHILD_INPUT], text->bytes, text->length);
    if (count >= 0) {
        buffer_consume(text, (size_t)count);
    } else if (!can_try_again()) {
        child_close(child, CHILD_INPUT);
    }
}

static void read_stream(struct child *child, enum child_stream stream)
{
    struct buffer *text = &child->text[stream];
    size_t length = text->length;
    ssize_t count = read(child->pipes[stream], buffer_extend(text, READ_BYTES), READ_BYTES);
    if (count == 0 || (count < 0 && !can_try_again())) {
        child_close(child, stream);
    }
    buffer_truncate(text, count > 0 ? length + (size_t)count : length);
}

void child_pump(struct child *child, int32_t limit_ms)
{
    child_write(child);
    struct pollfd polls[CHILD_STREAM_COUNT] = {
        {child->pipes[CHILD_INPUT], child->text[CHILD_INPUT].length > 0 ? POLLOUT : 0, 0},
        {child->pipes[CHILD_OUTPUT], POLLIN, 0},
        {child->pipes[CHILD_ERRORS], POLLIN, 0},
    };
    poll(polls, CHILD_STREAM_COUNT, limit_ms);
    if (polls[CHILD_INPUT].revents & (POLLERR | POLLHUP)) {
        child_close(child, CHILD_INPUT);
    }
    for (int32_t stream = CHILD_OUTPUT; stream < CHILD_STREAM_COUNT; stream++) {
        if (polls[stream].revents != 0) {
            read_stream(child, (enum child_stream)stream);
        }
    }
}

bool child_has_exited(const struct child *child, struct child_exit *how)
{
    siginfo_t info = {0};
    waitid(P_PID, (id_t)child->process, &info, WEXITED | WNOHANG | WNOWAIT);
    *how = info.si_code == CLD_EXITED ? (struct child_exit){.status = info.si_status}
                                      : (struct child_exit){.signal = info.si_status};
    return info.si_pid != 0;
}

void child_end(struct child *child)
{
    if (child->group > 0) {
        kill(-child->group, SIGKILL);
        waitpid(child->group, NULL, 0);
    }
    if (child->process > 0) {
        kill(child->process, SIGKILL); /* it may have left the group */
        waitpid(child->process, NULL, 0);
    }
    child->group = child->process = 0;
    close_pipe(&child->watchdog_pipe);
    for (int32_t i = 0; i < CHILD_STREAM_COUNT; i++) {
        close_pipe(&child->pipes[i]);
        buffer_free(&child->text[i]);
    }
}
