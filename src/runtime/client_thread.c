#include "runtime/client_thread.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "base/text.h"
#include "base/utf8.h"
#include "sys/clock.h"
#include "sys/thread.h"

static_assert((int32_t)REJOIN_TOKEN_BYTES == (int32_t)TOKEN_BYTES,
              "a stored token has the size of a sent one");

struct client_thread {
    struct network_thread *network;
    struct path_thread *path;
    const struct waker *waker;
    bool threaded;
    struct thread simulation;
    struct buffer in;          /* used only by pump() */
    bool has_greeted;          /* likewise; the tunnel has sent the first message already */
    struct rejoin_token token; /* used only by the opener, since saving it waits for the disk */

    struct monitor monitor; /* guards the rest */
    struct client *client;
    char ssh_failure[CONNECTION_CAUSE_BYTES];
    bool is_awaited; /* the opener has read the client since it was last woken */
    bool is_closing;
};

static void attach_path(struct path_thread *path, const struct client *client)
{
    if (client_board(client) != NULL) {
        path_thread_attach(path, client_board(client));
    }
}

/* Returns whether anything happened that the opener might show. */
static bool pump(struct client_thread *thread)
{
    struct client *client = thread->client;
    struct connection_events events;
    buffer_truncate(&thread->in, 0);
    network_thread_receive(thread->network, 0, &thread->in, &events);
    int64_t now_ms = clock_now_ms();
    attach_path(thread->path, client);
    client_receive(client, thread->in.bytes, thread->in.length, now_ms);
    attach_path(NULL, client);
    if (events.has_ended || thread->in.length > 0) {
        text_copy(thread->ssh_failure, sizeof thread->ssh_failure,
                  events.has_ssh_failed ? events.cause : "");
    }
    if (events.has_ended) {
        client_lose_connection(client, events.cause, events.was_refused, now_ms);
    }

    const struct client_status *status = client_status(client);
    bool was_stalled = status->is_host_stalled;
    int32_t retry_seconds = status->retry_seconds;
    enum client_need need = client_advance(client, now_ms);
    if (need == CLIENT_NEEDS_CONNECTION) {
        network_thread_connect(thread->network);
        if (thread->has_greeted) {
            thread->has_greeted = false;
            buffer_truncate(client_output(client), 0);
        }
    }
    network_thread_send(thread->network, 0, client_output(client));
    if (need == CLIENT_NEEDS_HANG_UP) {
        network_thread_disconnect(thread->network, 0);
    }
    network_thread_flush(thread->network);
    return thread->in.length > 0 || events.has_ended || need != CLIENT_NEEDS_NOTHING ||
           status->is_host_stalled != was_stalled || status->retry_seconds != retry_seconds;
}

static void simulation_main(void *context)
{
    struct client_thread *thread = context;
    for (bool is_closing = false; !is_closing;) {
        monitor_enter(&thread->monitor);
        if (pump(thread) && thread->is_awaited) {
            thread->is_awaited = false;
            waker_wake(thread->waker);
        }
        int64_t deadline_ms = client_deadline_ms(thread->client);
        is_closing = thread->is_closing;
        monitor_leave(&thread->monitor);
        network_thread_wait(thread->network, is_closing ? 0 : deadline_ms);
    }
}

struct poll_target client_thread_poll_target(const struct client_thread *thread)
{
    if (thread->threaded) {
        return (struct poll_target){thread->waker->read_descriptor, INT64_MAX};
    }
    struct poll_target target = network_thread_poll_target(thread->network);
    int64_t due_ms = client_deadline_ms(thread->client);
    target.deadline_ms = due_ms < target.deadline_ms ? due_ms : target.deadline_ms;
    return target;
}

void client_thread_catch_up(struct client_thread *thread)
{
    if (thread->threaded) {
        waker_clear(thread->waker);
    } else {
        network_thread_wait(thread->network, 0);
        pump(thread);
    }
}

/* It locks the token of any seat that the player held at that host. */
static struct client *new_client(const struct client_thread_options *options, const char *host_name,
                                 struct rejoin_token *token)
{
    struct client_options client = options->client;
    client.host_name = host_name;
    rejoin_token_take(token, client.role != JOIN_AS_SPECTATE ? options->store : NULL, host_name,
                      client.name);
    memcpy(client.token.bytes, token->bytes, TOKEN_BYTES);
    client.kept = token->kept;
    return client_new(&client, clock_now_ms());
}

bool client_thread_log_in(struct client_thread_options *options, const struct tunnel_url *url,
                          struct tunnel_echo echo, struct error *error)
{
    struct rejoin_token token;
    struct client *client = new_client(options, url->text, &token);
    client_advance(client, clock_now_ms());
    options->tunnel = tunnel_open(url, client_output(client), echo, error);
    client_free(client);
    rejoin_token_release(&token, false);
    return options->tunnel != NULL ||
           error_set(error, "cannot join %s: %s", url->text, error->text);
}

void client_thread_name_host(const struct client_thread_options *options,
                             char text[ADDRESS_TEXT_BYTES])
{
    if (options->tunnel != NULL) {
        text_copy(text, ADDRESS_TEXT_BYTES, tunnel_name(options->tunnel));
    } else {
        address_to_text(&options->address, text);
    }
}

struct client_thread *client_thread_open(const struct client_thread_options *options,
                                         struct error *error)
{
    struct client_thread *thread = memory_new(1, sizeof *thread);
    thread->path = options->path;
    thread->waker = options->waker;
    thread->threaded = options->threaded;
    thread->is_awaited = true;
    monitor_init(&thread->monitor);

    char address[ADDRESS_TEXT_BYTES];
    client_thread_name_host(options, address);
    thread->client = new_client(options, address, &thread->token);
    thread->has_greeted = options->tunnel != NULL;

    thread->network =
        network_thread_new_client(&options->address, options->tunnel, options->threaded, error);
    if (thread->network == NULL ||
        (options->threaded &&
         !thread_start(&thread->simulation, "sim", simulation_main, thread, error))) {
        client_thread_close(thread);
        return NULL;
    }
    return thread;
}

void client_thread_stop(struct client_thread *thread)
{
    if (thread->network == NULL) {
        return;
    }
    monitor_enter(&thread->monitor);
    thread->is_closing = true;
    monitor_leave(&thread->monitor);
    network_thread_interrupt(thread->network);
    thread_join(&thread->simulation);
    network_thread_disconnect(thread->network, 0);
    network_thread_close(thread->network);
    thread->network = NULL;
}

void client_thread_close(struct client_thread *thread)
{
    client_thread_stop(thread);
    struct kept_tokens kept = client_kept_tokens(thread->client);
    rejoin_token_save(&thread->token, client_token(thread->client).bytes, &kept);
    rejoin_token_release(&thread->token, client_is_seat_gone(thread->client));
    client_free(thread->client);
    buffer_free(&thread->in);
    monitor_free(&thread->monitor);
    free(thread);
}

struct client *client_thread_enter(struct client_thread *thread)
{
    monitor_enter(&thread->monitor);
    return thread->client;
}

const char *client_thread_ssh_failure(const struct client_thread *thread)
{
    return thread->ssh_failure;
}

void client_thread_leave(struct client_thread *thread, bool has_output)
{
    struct token token = client_token(thread->client);
    struct kept_tokens kept = client_kept_tokens(thread->client);
    thread->is_awaited = true;
    monitor_leave(&thread->monitor);
    if (has_output) {
        network_thread_interrupt(thread->network);
    }
    rejoin_token_save(&thread->token, token.bytes, &kept);
}

bool client_thread_check_name(const char *name, struct error *error)
{
    if (name != NULL && utf8_count(name) > MAX_NAME_CHARACTERS) {
        return error_set(error, "the name \"%s\" has %d characters; the limit is %d", name,
                         utf8_count(name), MAX_NAME_CHARACTERS);
    }
    return true;
}

bool client_thread_check_password(const char *password, struct error *error)
{
    if (password != NULL && strlen(password) >= PASSWORD_BYTES) {
        return error_set(error, "a password has at most %d bytes", PASSWORD_BYTES - 1);
    }
    return true;
}

void client_thread_default_name(char name[ROSTER_NAME_BYTES])
{
    const char *login = getenv("USER");
    bool fits = login != NULL && login[0] != '\0' && utf8_count(login) <= MAX_NAME_CHARACTERS;
    text_sanitize(name, ROSTER_NAME_BYTES, fits ? login : "Player");
}
