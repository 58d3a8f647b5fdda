/*
 * A client at work: its network thread, and a simulation thread that feeds it. The thread that
 * opened it borrows the client between client_thread_enter() and client_thread_leave(), briefly, to
 * give orders and to copy what it shows. Without threads the same is done within
 * client_thread_catch_up().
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

struct client_thread_options {
    struct address address;
    struct client_options client; /* but for its host's name and its token */
    const struct store *store;    /* keeps the seat's rejoin token; or NULL */
    struct path_thread *path;     /* or NULL */
    const struct waker *waker;    /* woken when the client may have changed */
    bool threaded;
};

struct client_thread;

struct client_thread *client_thread_open(const struct client_thread_options *options,
                                         struct error *error);

/* Hangs up and ends its threads. What the client has lent stays valid. */
void client_thread_stop(struct client_thread *thread);

/* Stops it if need be. The rejoin token is kept if the match may still be running. */
void client_thread_close(struct client_thread *thread);

/* What the opener waits for, to then call client_thread_catch_up() and look at the client. */
struct poll_target client_thread_poll_target(const struct client_thread *thread);
void client_thread_catch_up(struct client_thread *thread);

struct client *client_thread_enter(struct client_thread *thread);

/* `has_orders` if the client was given something to send. */
void client_thread_leave(struct client_thread *thread, bool has_orders);

/* Checks a name or a password against its limit. NULL passes. */
bool client_thread_check_name(const char *name, struct error *error);
bool client_thread_check_password(const char *password, struct error *error);

/* The name of a player who gave none: their login, if it makes one. */
void client_thread_default_name(char name[ROSTER_NAME_BYTES]);

#endif
