/* `redoubt server` at work: its rooms, its hall and its people, all kept under one root. */
#ifndef REDOUBT_RUNTIME_SERVER_PUBLIC_SERVER_H
#define REDOUBT_RUNTIME_SERVER_PUBLIC_SERVER_H

#include "runtime/server/server_loop.h"

/* All is borrowed. */
#define SERVER_LOCK_FILE_NAME "server.lock"

struct public_server_options {
    const char *root;
    struct host_settings settings; /* but for the bots and the seed, which each room has */
    const struct content_choice *content;
    int32_t room_limit;

    /* Called once it listens, before anything is printed. */
    void (*announce)(void *context, const struct address *address);
    void (*print)(void *context, const struct log_entry *entry);
    void *context;
};

/*
 * Serves until it is drained, or until one of SIGNAL_ANY_STOP, which the caller must be catching.
 * Its rooms are then left for the next server on that root.
 */
bool public_server_run(const struct public_server_options *options, struct error *error);

#endif
