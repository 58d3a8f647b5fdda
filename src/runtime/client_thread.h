/*
 * Runs a PvP client: a network thread, and a simulation thread that passes bytes between that and
 * the client. The thread that opened it may use the client, briefly, between client_thread_enter()
 * and client_thread_leave(). Without threads, client_thread_catch_up() does the work of both.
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
    struct tunnel *tunnel;        /* borrowed, and used in place of the address; or NULL */
    struct client_options client; /* `host_name` and `token` are filled in here */
    const struct store *store;    /* keeps the seat's rejoin token; or NULL */
    struct path_thread *path;     /* or NULL */
    const struct waker *waker;    /* woken when the client may have changed */
    bool threaded;
};

/*
 * For an ssh:// address: logs in as tunnel_open() does, and sets the options' `tunnel`, which the
 * caller closes. Its greeting is the client's first message, so `client` and `store` must be final.
 */
bool client_thread_log_in(struct client_thread_options *options, const struct tunnel_url *url,
                          struct tunnel_echo echo, struct error *error);

/* The address or the tunnel's URL, as a player would type it. */
void client_thread_name_host(const struct client_thread_options *options,
                             char text[ADDRESS_TEXT_BYTES]);

struct client_thread;

struct client_thread *client_thread_open(const struct client_thread_options *options,
                                         struct error *error);

/* Hangs up and ends its threads. Pointers into the client stay valid. */
void client_thread_stop(struct client_thread *thread);

/* Stops it if need be. The rejoin token is kept if the match may still be running. */
void client_thread_close(struct client_thread *thread);

/* Poll this, then call client_thread_catch_up() and read the client. */
struct poll_target client_thread_poll_target(const struct client_thread *thread);
void client_thread_catch_up(struct client_thread *thread);

struct client *client_thread_enter(struct client_thread *thread);

/* While entered: ssh's error, if the latest connection ended because ssh failed; or empty. */
const char *client_thread_ssh_failure(const struct client_thread *thread);

/* `has_output` if the client was given something to send. */
void client_thread_leave(struct client_thread *thread, bool has_output);

/* Checks a name or a password against its limit. NULL passes. */
bool client_thread_check_name(const char *name, struct error *error);
bool client_thread_check_password(const char *password, struct error *error);

/* The name of a player who gave none: their login, if that is short enough. */
void client_thread_default_name(char name[ROSTER_NAME_BYTES]);

#endif
