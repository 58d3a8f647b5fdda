/*
 * A server's end of `redoubt admin`. A thread named admin reads each request from a Unix socket in
 * the root and writes its answer, so that the simulation thread, which carries it out, never waits
 * for a caller.
 */
#ifndef REDOUBT_RUNTIME_SERVER_ADMIN_H
#define REDOUBT_RUNTIME_SERVER_ADMIN_H

#include "runtime/server/server_loop.h"

struct admin;

/* The caller holds the root's lock, since this replaces the socket that a killed server left. */
struct admin *admin_open(const char *root, struct server_loop *loop, int32_t room_limit,
                         struct error *error);

/*
 * Carries out and logs a request, if one is waiting. Call it at each update of the loop. False once
 * the time limit of a drain has passed: the owner then suspends the rooms, as for SIGTERM.
 */
bool admin_serve(struct admin *admin, int64_t now_ms);

/*
 * Call it once all is saved, with the lock still held. Those who wait for a drain are told, and
 * their sockets are left for the end of the process to close, which is what they wait for. NULL is
 * allowed.
 */
void admin_close(struct admin *admin);

#endif
