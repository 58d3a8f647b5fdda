#include "runtime/hall_link.h"

#include <stdlib.h>

#include "base/memory.h"
#include "net/hall/client.h"
#include "sys/clock.h"
#include "sys/network_thread.h"
#include "sys/thread.h"

enum {
    MAX_RETRY_MS = 2000,
    MAX_TUNNEL_RETRY_MS = 30000, /* an sshd shuts out those who call too often */
};

struct hall_link {
    struct network_thread *network;
    struct thread thread;
    struct waker waker;
    struct buffer in; /* used only by pump() */
    bool has_greeted; /* likewise; the tunnel has sent the first message already */

    struct monitor monitor; /* guards the rest; nothing that can block is called within it */
    struct hall_client *client;
    int64_t deadline_ms; /* until which the thread sleeps */
    bool is_woken;       /* the waker is readable */
    bool is_closing;
};

static struct hall_client *new_client(const struct hall_link_options *options)
{
    return hall_client_new(&(struct hall_client_options){
        .pass = options->pass,
        .name = options->name,
        .max_retry_ms = options->tunnel != NULL ? MAX_TUNNEL_RETRY_MS : MAX_RETRY_MS});
}

bool hall_link_log_in(struct hall_link_options *options, const struct tunnel_url *url,
                      struct tunnel_echo echo, struct error *error)
{
    struct hall_client *client = new_client(options);
    hall_client_advance(client, clock_now_ms());
    options->tunnel = tunnel_open(url, hall_client_output(client), echo, error);
    hall_client_free(client);
    return options->tunnel != NULL ||
           error_set(error, "cannot reach %s: %s", url->text, error->text);
}

static void pump(struct hall_link *link)
{
    struct hall_client *client = link->client;
    struct connection_events events;
    buffer_truncate(&link->in, 0);
    network_thread_receive(link->network, 0, &link->in, &events);
    int64_t now_ms = clock_now_ms();
    hall_client_receive(client, link->in.bytes, link->in.length, now_ms);
    if (events.has_ended) {
        hall_client_lose_connection(client, events.cause, now_ms);
    }
    enum hall_need need = hall_client_advance(client, now_ms);
    if (need == HALL_NEEDS_HANG_UP) {
        network_thread_disconnect(link->network, 0);
    } else if (need == HALL_NEEDS_CONNECTION) {
        network_thread_connect(link->network);
        if (link->has_greeted) {
            link->has_greeted = false;
            buffer_truncate(hall_client_output(client), 0);
        }
    }
    network_thread_send(link->network, 0, hall_client_output(client));
    network_thread_flush(link->network);
    link->deadline_ms = hall_client_deadline_ms(client);
}

static struct hall_client *enter(struct hall_link *link)
{
    monitor_enter(&link->monitor);
    return link->client;
}

/* Wakes whichever of the reader and the link's thread has something new to do. */
static void leave(struct hall_link *link)
{
    if (hall_client_take_change(link->client)) {
        monitor_notify(&link->monitor);
        if (!link->is_woken) {
            link->is_woken = true;
            waker_wake(&link->waker);
        }
    }
    int64_t deadline_ms = hall_client_deadline_ms(link->client);
    bool is_sooner = deadline_ms < link->deadline_ms;
    link->deadline_ms = is_sooner ? deadline_ms : link->deadline_ms;
    monitor_leave(&link->monitor);
    if (is_sooner) {
        network_thread_interrupt(link->network);
    }
}

static void run(void *context)
{
    struct hall_link *link = context;
    for (bool is_closing = false; !is_closing;) {
        enter(link);
        pump(link);
        int64_t deadline_ms = link->deadline_ms;
        is_closing = link->is_closing;
        leave(link);
        network_thread_wait(link->network, is_closing ? 0 : deadline_ms);
    }
}

struct hall_link *hall_link_open(const struct hall_link_options *options, struct error *error)
{
    struct waker waker;
    if (!waker_open(&waker, error)) {
        return NULL;
    }
    struct hall_link *link = memory_new(1, sizeof *link);
    link->waker = waker;
    link->has_greeted = options->tunnel != NULL;
    link->client = new_client(options);
    monitor_init(&link->monitor);
    link->network = network_thread_new_client(&options->address, options->tunnel, true, error);
    if (link->network == NULL || !thread_start(&link->thread, "hall", run, link, error)) {
        hall_link_close(link);
        return NULL;
    }
    return link;
}

void hall_link_close(struct hall_link *link)
{
    if (link == NULL) {
        return;
    }
    if (link->network != NULL) {
        hall_client_stop_publishing(enter(link));
        link->is_closing = true;
        leave(link);
        network_thread_interrupt(link->network);
        thread_join(&link->thread);
        network_thread_disconnect(link->network, 0);
        network_thread_close(link->network);
    }
    hall_client_free(link->client);
    buffer_free(&link->in);
    waker_close(&link->waker);
    monitor_free(&link->monitor);
    free(link);
}

void hall_link_reconnect(struct hall_link *link)
{
    if (link != NULL) {
        hall_client_reconnect(enter(link), clock_now_ms());
        leave(link);
    }
}

enum hall_state hall_link_await(struct hall_link *link, int32_t limit_ms)
{
    if (link == NULL) {
        return HALL_UNAVAILABLE;
    }
    int64_t deadline_ns = clock_now_ns() + (int64_t)limit_ms * CLOCK_NS_PER_MS;
    const struct hall_client *client = enter(link);
    while (hall_client_state(client) == HALL_CONNECTING &&
           monitor_wait(&link->monitor, deadline_ns)) {
    }
    enum hall_state state = hall_client_state(client);
    leave(link);
    return state;
}

int hall_link_descriptor(const struct hall_link *link)
{
    return link != NULL ? link->waker.read_descriptor : SOCKET_NONE;
}

void hall_link_catch_up(struct hall_link *link)
{
    if (link != NULL) {
        enter(link);
        waker_clear(&link->waker);
        link->is_woken = false;
        leave(link);
    }
}

void hall_link_copy_status(struct hall_link *link, struct hall_status *status)
{
    if (link != NULL) {
        hall_client_copy_status(enter(link), status);
        leave(link);
    }
}

bool hall_link_take_notice(struct hall_link *link, struct hall_notice *notice)
{
    if (link == NULL) {
        return false;
    }
    bool is_taken = hall_client_take_notice(enter(link), notice);
    leave(link);
    return is_taken;
}

void hall_link_look(struct hall_link *link, bool is_looking)
{
    if (link != NULL) {
        hall_client_look(enter(link), is_looking);
        leave(link);
    }
}

void hall_link_set_activity(struct hall_link *link, const char *text)
{
    if (link != NULL) {
        hall_client_set_activity(enter(link), text);
        leave(link);
    }
}

void hall_link_say(struct hall_link *link, const char *text)
{
    if (link != NULL) {
        hall_client_say(enter(link), false, text);
        leave(link);
    }
}

void hall_link_say_in_game(struct hall_link *link, const char *text)
{
    if (link != NULL) {
        hall_client_say(enter(link), true, text);
        leave(link);
    }
}

void hall_link_query(struct hall_link *link, const void *bytes, size_t count)
{
    if (link != NULL) {
        hall_client_query(enter(link), bytes, count);
        leave(link);
    }
}

enum query_state hall_link_take_answer(struct hall_link *link, struct buffer *answer,
                                       int32_t *received_pct)
{
    if (link == NULL) {
        return QUERY_FAILED;
    }
    enum query_state state = hall_client_take_answer(enter(link), answer, received_pct);
    leave(link);
    return state;
}

void hall_link_publish(struct hall_link *link, struct feed_position position, const char *recording,
                       size_t length)
{
    if (link != NULL) {
        hall_client_publish(enter(link), position, recording, length);
        leave(link);
    }
}

void hall_link_stop_publishing(struct hall_link *link)
{
    if (link != NULL) {
        hall_client_stop_publishing(enter(link));
        leave(link);
    }
}

void hall_link_refuse_watchers(struct hall_link *link)
{
    if (link != NULL) {
        hall_client_refuse_watchers(enter(link));
        leave(link);
    }
}

void hall_link_watch(struct hall_link *link, const char *name)
{
    if (link != NULL) {
        hall_client_watch(enter(link), name);
        leave(link);
    }
}

void hall_link_take_feed(struct hall_link *link, struct feed *feed)
{
    if (link != NULL) {
        hall_client_take_feed(enter(link), feed);
        leave(link);
    }
}
