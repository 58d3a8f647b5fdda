#include "runtime/client_thread.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "base/text.h"
#include "base/utf8.h"
#include "sys/clock.h"
#include "sys/thread.h"

static_assert((int32_t)TICKET_TOKEN_BYTES == (int32_t)TOKEN_BYTES, "a ticket holds a token");

struct remote {
    struct switchboard *switchboard;
    struct path_thread *path;
    const struct waker *waker;
    bool threaded;
    struct thread thread;
    struct buffer in;     /* the simulation's own */
    struct ticket ticket; /* the opener's own, since keeping it waits for the disk */

    struct monitor monitor; /* guards the rest */
    struct client *client;
    bool is_awaited; /* the opener has looked since it was last woken */
    bool is_closing;
};

static void attach_path(struct path_thread *path, const struct client *client)
{
    if (client_board(client) != NULL) {
        path_thread_attach(path, client_board(client));
    }
}

/* Returns whether anything happened that the opener might show. */
static bool pump(struct remote *remote)
{
    struct client *client = remote->client;
    struct circuit_news news;
    buffer_truncate(&remote->in, 0);
    switchboard_receive(remote->switchboard, 0, &remote->in, &news);
    int64_t now_ms = clock_now_ms();
    attach_path(remote->path, client);
    client_receive(client, remote->in.bytes, remote->in.length, now_ms);
    attach_path(NULL, client);
    if (news.has_ended) {
        client_lose_link(client, news.cause, news.was_refused, now_ms);
    }

    enum client_need need = client_advance(client, now_ms);
    if (need == CLIENT_NEEDS_LINK) {
        switchboard_dial(remote->switchboard);
    }
    switchboard_send(remote->switchboard, 0, client_output(client));
    if (need == CLIENT_NEEDS_HANG_UP) {
        switchboard_hang_up(remote->switchboard, 0);
    }
    switchboard_flush(remote->switchboard);
    return remote->in.length > 0 || news.has_ended || need != CLIENT_NEEDS_NOTHING;
}

static void simulation_main(void *context)
{
    struct remote *remote = context;
    for (bool is_closing = false; !is_closing;) {
        monitor_enter(&remote->monitor);
        if (pump(remote) && remote->is_awaited) {
            remote->is_awaited = false;
            waker_wake(remote->waker);
        }
        int64_t deadline_ms = client_deadline_ms(remote->client);
        is_closing = remote->is_closing;
        monitor_leave(&remote->monitor);
        switchboard_wait(remote->switchboard, is_closing ? 0 : deadline_ms);
    }
}

struct switchboard_outlook remote_outlook(const struct remote *remote)
{
    if (remote->threaded) {
        return (struct switchboard_outlook){remote->waker->read_descriptor, INT64_MAX};
    }
    struct switchboard_outlook outlook = switchboard_outlook(remote->switchboard);
    int64_t due_ms = client_deadline_ms(remote->client);
    outlook.deadline_ms = due_ms < outlook.deadline_ms ? due_ms : outlook.deadline_ms;
    return outlook;
}

void remote_catch_up(struct remote *remote)
{
    if (remote->threaded) {
        waker_clear(remote->waker);
    } else {
        switchboard_wait(remote->switchboard, 0);
        pump(remote);
    }
}

struct remote *remote_open(const struct remote_options *options, struct error *error)
{
    struct remote *remote = memory_new(1, sizeof *remote);
    remote->path = options->path;
    remote->waker = options->waker;
    remote->threaded = options->threaded;
    remote->is_awaited = true;
    monitor_init(&remote->monitor);

    char address[ADDRESS_TEXT_BYTES];
    address_to_text(&options->address, address);
    struct client_options client = options->client;
    client.host_name = address;
    ticket_claim(&remote->ticket, client.wish != WISH_SPECTATE ? options->store : NULL, address,
                 client.name);
    memcpy(client.token.bytes, remote->ticket.token, TOKEN_BYTES);
    remote->client = client_new(&client, clock_now_ms());

    remote->switchboard = switchboard_call(&options->address, options->threaded, error);
    if (remote->switchboard == NULL ||
        (options->threaded &&
         !thread_start(&remote->thread, "sim", simulation_main, remote, error))) {
        remote_close(remote);
        return NULL;
    }
    return remote;
}

void remote_stop(struct remote *remote)
{
    if (remote->switchboard == NULL) {
        return;
    }
    monitor_enter(&remote->monitor);
    remote->is_closing = true;
    monitor_leave(&remote->monitor);
    switchboard_interrupt(remote->switchboard);
    thread_join(&remote->thread);
    switchboard_hang_up(remote->switchboard, 0);
    switchboard_close(remote->switchboard);
    remote->switchboard = NULL;
}

void remote_close(struct remote *remote)
{
    remote_stop(remote);
    ticket_release(&remote->ticket, client_is_seat_gone(remote->client));
    client_free(remote->client);
    buffer_free(&remote->in);
    monitor_free(&remote->monitor);
    free(remote);
}

struct client *remote_enter(struct remote *remote)
{
    monitor_enter(&remote->monitor);
    return remote->client;
}

void remote_leave(struct remote *remote, bool has_orders)
{
    struct token token = client_token(remote->client);
    remote->is_awaited = true;
    monitor_leave(&remote->monitor);
    if (has_orders) {
        switchboard_interrupt(remote->switchboard);
    }
    ticket_keep(&remote->ticket, token.bytes);
}

bool remote_check_name(const char *name, struct error *error)
{
    if (name != NULL && utf8_count(name) > MAX_NAME_CHARACTERS) {
        return error_set(error, "the name \"%s\" has %d characters; the limit is %d", name,
                         utf8_count(name), MAX_NAME_CHARACTERS);
    }
    return true;
}

bool remote_check_password(const char *password, struct error *error)
{
    if (password != NULL && strlen(password) >= PASSWORD_BYTES) {
        return error_set(error, "a password has at most %d bytes", PASSWORD_BYTES - 1);
    }
    return true;
}

void remote_default_name(char name[ROSTER_NAME_BYTES])
{
    const char *login = getenv("USER");
    bool fits = login != NULL && login[0] != '\0' && utf8_count(login) <= MAX_NAME_CHARACTERS;
    text_sanitize(name, ROSTER_NAME_BYTES, fits ? login : "Player");
}
