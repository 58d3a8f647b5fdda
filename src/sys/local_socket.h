/*
 * Unix stream sockets between the processes of one user. They are non-blocking and closed on exec,
 * and are read, written and closed as sys/socket.h says. A path may have any length.
 */
#ifndef REDOUBT_SYS_LOCAL_SOCKET_H
#define REDOUBT_SYS_LOCAL_SOCKET_H

#include "sys/socket.h"

/*
 * Returns the socket or SOCKET_NONE. It replaces whatever is at `path`, such as the socket of a
 * process that was killed, so the caller must hold a lock that keeps other listeners away.
 */
int local_socket_listen(const char *path, struct error *error);

/* As socket_accept(), but it hangs up on any other user, root included. */
int local_socket_accept(int listener, bool *is_exhausted);

/* `*socket` is SOCKET_NONE if nobody listens, which is no failure. */
bool local_socket_connect(const char *path, int *socket, struct error *error);

#endif
