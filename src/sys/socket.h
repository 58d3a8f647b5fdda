/* TCP over IPv4 and IPv6. Every socket made here is non-blocking and closed on exec. */
#ifndef REDOUBT_SYS_SOCKET_H
#define REDOUBT_SYS_SOCKET_H

#include <stdbool.h>
#include <stdint.h>

#include "base/buffer.h"
#include "base/error.h"

#define ADDRESS_LOOPBACK "127.0.0.1"

enum {
    SOCKET_NONE = -1,
    SOCKET_PEER_BYTES = 64,
    ADDRESS_HOST_BYTES = 256,
    ADDRESS_TEXT_BYTES = ADDRESS_HOST_BYTES + 8,
};

struct address {
    char host[ADDRESS_HOST_BYTES]; /* a name or a number, with no brackets */
    int32_t port;
};

/*
 * "HOST:PORT", "[IPV6]:PORT", or either half alone. A missing host is 127.0.0.1. It looks nothing
 * up.
 */
bool address_parse(struct address *address, const char *text, int32_t default_port,
                   struct error *error);

void address_to_text(const struct address *address, char text[ADDRESS_TEXT_BYTES]);

/* Replaces the host by an IPv4 address at which others may reach this machine, if it has one. */
void address_make_public(struct address *address);

/* Returns the socket or SOCKET_NONE. A port of 0 is replaced by the one that the system chose. */
int socket_listen(struct address *address, struct error *error);

/* SOCKET_NONE if no client is waiting, or if descriptors ran out, which sets `*is_exhausted`. */
int socket_accept(int listener, bool *is_exhausted);

/* The other end's address as a number, without its port; or empty. */
void socket_name_peer(int socket, char text[SOCKET_PEER_BYTES]);

/* Lets the process have as many descriptors open as the system allows it. */
void socket_raise_limit(void);

/* Two local sockets that are connected. `theirs` is for another program, and so it blocks. */
bool socket_pair(int *ours, int *theirs);

/* The socket addresses that a name resolves to, tried in turn. Zeroed, it has none. */
struct connector {
    struct addrinfo *found;
    struct addrinfo *next;
    int last_errno;
};

/* Looks the address up, which may take seconds. */
bool connector_start(struct connector *connector, const struct address *address,
                     struct error *error);

/*
 * Starts connecting to the next of them, and returns SOCKET_NONE once all have failed. Poll the
 * socket for output, then call connector_succeeded().
 */
int connector_try(struct connector *connector);
bool connector_succeeded(struct connector *connector, int socket);

void connector_free(struct connector *connector);

/* Neither blocks. False if the connection is gone; errno has the cause, or 0 for end of file. */
bool socket_receive(int socket, struct buffer *in, size_t limit_bytes);
bool socket_send(int socket, struct buffer *out);

/* Tells the peer that nothing more will come. */
void socket_shut_down_output(int socket);

/* Sets it to SOCKET_NONE, which it may be already. */
void socket_close(int *socket);

#endif
