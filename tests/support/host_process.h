/* The real `redoubt host` on a free port of the loopback. A failure ends the process. */
#ifndef REDOUBT_TESTS_HOST_PROCESS_H
#define REDOUBT_TESTS_HOST_PROCESS_H

#include <stdio.h>
#include <sys/types.h>

#include "sys/socket.h"

struct host_process {
    pid_t pid;
    FILE *output;
    struct address address;
};

/* `flags` are parted by spaces. A `descriptor_limit` of 0 leaves it as it is. */
struct host_process host_process_start(const char *flags, int descriptor_limit);

/* The host of another build, such as release 1.0. */
struct host_process host_process_start_program(const char *program, const char *flags);

/* `redoubt server`, whose `flags` name its root. */
struct host_process host_process_start_server(const char *flags);

/* A socket that is connected to it, and blocks. */
int host_process_connect(const struct host_process *host);

/* Reads its JSON Lines up to one that holds `text`, and returns that until the next call. */
const char *host_process_await(struct host_process *host, const char *text);

/* Ends it with SIGTERM, and returns its wait status. */
int host_process_stop(struct host_process *host);

#endif
