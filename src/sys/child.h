/*
 * A shell command that runs in a process group of its own, with a pipe on each standard stream.
 * Nothing here waits longer than it is told to. The group ends when this process does, even by
 * SIGKILL. SIGPIPE must be ignored, as signals_catch() leaves it. Any thread may start one.
 */
#ifndef REDOUBT_SYS_CHILD_H
#define REDOUBT_SYS_CHILD_H

#include <sys/types.h>

#include "base/buffer.h"
#include "base/error.h"

/* In the order of their descriptors. */
enum child_stream {
    CHILD_INPUT,
    CHILD_OUTPUT,
    CHILD_ERRORS,
    CHILD_STREAM_COUNT,
};

struct child {
    pid_t process;
    pid_t group;
    int watchdog_pipe;
    int pipes[CHILD_STREAM_COUNT]; /* -1 once closed */

    /* The owner adds to the input, which is taken as it is written, and takes from the others. */
    struct buffer text[CHILD_STREAM_COUNT];
};

struct child_exit {
    int32_t status; /* unless there is a signal */
    int32_t signal; /* that killed it, or 0 */
};

/* With a `memory_mib` above 0, each of its processes can allocate at most that much. */
bool child_start(struct child *child, const char *command, int32_t memory_mib, struct error *error);

/* Writes as much of the input as the pipe takes. */
void child_write(struct child *child);

/* Does that, waits up to `limit_ms` for any pipe to be ready, and reads once. */
void child_pump(struct child *child, int32_t limit_ms);

static inline bool child_is_open(const struct child *child, enum child_stream stream)
{
    return child->pipes[stream] >= 0;
}

void child_close(struct child *child, enum child_stream stream);

/* Whether the command has ended. What it started may live on. */
bool child_has_exited(const struct child *child, struct child_exit *how);

/* Kills the group, and frees all. */
void child_end(struct child *child);

/* As strcspn(), but it passes over what quotes or a backslash hide from a shell. */
size_t shell_span(const char *command, const char *stops);

#endif
