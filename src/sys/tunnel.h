/*
 * A connection through the user's own ssh(1), which `ssh -W` makes to an address on the far side.
 * No shell is involved. It runs one ssh at a time, and belongs to one thread at a time.
 */
#ifndef REDOUBT_SYS_TUNNEL_H
#define REDOUBT_SYS_TUNNEL_H

#include "sys/socket.h"

/* "ssh://[USER@]HOST[:PORT][/TARGET]" */
struct tunnel_url {
    char user[ADDRESS_HOST_BYTES]; /* or empty, which leaves it to ssh */
    struct address server;         /* likewise with a port of 0 */
    struct address target;         /* as the server sees it */
    char text[ADDRESS_TEXT_BYTES]; /* the same for all ways of writing one URL */
};

/* Whether it begins with "ssh://". */
bool tunnel_is_url(const char *text);

/* TARGET is as for address_parse(). No part of a URL that passes can be taken for an option. */
bool tunnel_url_parse(struct tunnel_url *url, const char *text, int32_t default_port,
                      struct error *error);

/* For an address that is no URL: false, with a hint, if it names a user as ssh's do. */
bool tunnel_check_no_user(const char *text, struct error *error);

struct tunnel;

/* Where to copy what ssh prints while it logs in. */
struct tunnel_echo {
    int descriptor;
    bool stays_visible; /* so an error need not repeat it */
};

/*
 * Runs ssh on the terminal, where it may ask questions, until it has taken `greeting` to send on:
 * it reads nothing before it has logged in and reached the target. NULL if it fails, or on one of
 * SIGNAL_ANY_STOP, which the caller must be catching. Only on the main thread.
 */
struct tunnel *tunnel_open(const struct tunnel_url *url, const struct buffer *greeting,
                           struct tunnel_echo echo, struct error *error);

/* Ends its ssh. NULL is allowed. */
void tunnel_close(struct tunnel *tunnel);

const char *tunnel_name(const struct tunnel *tunnel);

/*
 * A socket to the target, for the caller to close; or SOCKET_NONE. The first is the one that has
 * had the greeting. Each later one replaces the ssh by one that has no terminal and asks nothing.
 */
int tunnel_connect(struct tunnel *tunnel, struct error *error);

/* Call it when bytes have come: what ssh has printed until then was no failure. */
void tunnel_forget_messages(struct tunnel *tunnel);

enum tunnel_end {
    TUNNEL_CLOSED,     /* by the target */
    TUNNEL_REFUSED,    /* nothing listens at the target */
    TUNNEL_SSH_FAILED, /* for any other cause that it printed */
};

/* Once the socket has ended: why. `cause` is in ssh's words. */
enum tunnel_end tunnel_explain_end(struct tunnel *tunnel, struct error *cause);

#endif
