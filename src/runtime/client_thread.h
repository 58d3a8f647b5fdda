/*
 * A client at work: its network thread, and a simulation thread that feeds it. The thread that
 * opened it borrows the client between remote_enter() and remote_leave(), briefly, to give orders
 * and to copy what it shows. Without threads the same is done within remote_catch_up().
 */
#ifndef REDOUBT_RUNTIME_CLIENT_THREAD_H
#define REDOUBT_RUNTIME_CLIENT_THREAD_H

#include "net/client/client.h"
#include "runtime/path_thread.h"
#include "store/rejoin_token.h"
#include "sys/network_thread.h"

enum {
    DEFAULT_PORT = 7337,
};

#define PASSWORD_VARIABLE "REDOUBT_PASSWORD"

struct remote_options {
    struct address address;
    struct client_options client; /* but for its host's name and its token */
    const struct store *store;    /* keeps the seat's ticket; or NULL */
    struct path_thread *path;     /* or NULL */
    const struct waker *waker;    /* woken when the client may have changed */
    bool threaded;
};

struct remote;

struct remote *remote_open(const struct remote_options *options, struct error *error);

/* Hangs up and ends its threads. What the client has lent stays valid. */
void remote_stop(struct remote *remote);

/* Stops it if need be. The ticket is kept if the match may still be running. */
void remote_close(struct remote *remote);

/* What the opener waits for, to then call remote_catch_up() and look at the client. */
struct switchboard_outlook remote_outlook(const struct remote *remote);
void remote_catch_up(struct remote *remote);

struct client *remote_enter(struct remote *remote);

/* `has_orders` if the client was given something to send. */
void remote_leave(struct remote *remote, bool has_orders);

/* Checks a name or a password against its limit. NULL passes. */
bool remote_check_name(const char *name, struct error *error);
bool remote_check_password(const char *password, struct error *error);

/* The name of a player who gave none: their login, if it makes one. */
void remote_default_name(char name[ROSTER_NAME_BYTES]);

#endif
