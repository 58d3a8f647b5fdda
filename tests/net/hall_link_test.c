/* Links, with their threads, against a hall on the loopback that the test's own thread serves. */
#include <poll.h>
#include <string.h>

#include "base/text.h"
#include "net/hall/hall.h"
#include "runtime/hall_link.h"
#include "support/harness.h"
#include "sys/clock.h"
#include "sys/network_thread.h"

enum {
    CONNECTION_COUNT = 4,
};

struct small_server {
    struct address address;
    struct network_thread *network;
    struct hall *hall;
    struct buffer in[CONNECTION_COUNT];
};

static void echo_query(void *context, const struct hall_query *query)
{
    const struct small_server *server = context;
    hall_answer(server->hall, query,
                &(struct buffer){(char *)query->bytes, .length = (size_t)query->length});
}

static void start_server(struct small_server *server)
{
    struct error error;
    int listener = socket_listen(&server->address, &error);
    ck_assert_msg(listener != SOCKET_NONE, "%s", error.text);
    server->network = network_thread_listen(listener, CONNECTION_COUNT, false, &error);
    ck_assert_ptr_nonnull(server->network);
    server->hall =
        hall_new(&(struct hall_options){CONNECTION_COUNT, .ask = echo_query, .context = server});
}

static void stop_server(struct small_server *server)
{
    network_thread_close(server->network);
    hall_free(server->hall);
    for (int32_t i = 0; i < CONNECTION_COUNT; i++) {
        buffer_free(&server->in[i]);
    }
}

/* Whoever has a pass is a member. */
static void take_input(struct small_server *server, int32_t number)
{
    struct buffer *in = &server->in[number];
    struct connection_events events;
    network_thread_receive(server->network, number, in, &events);
    struct message greeting;
    size_t offset = 0;
    if (hall_output(server->hall, number) != NULL) {
        hall_receive(server->hall, number, in->bytes, in->length, clock_now_ms());
        offset = in->length;
    } else if (message_read(in, &offset, &greeting) == READ_WHOLE) {
        struct person person = {.kind = greeting.service.pass.bytes[0] != 0 ? PERSON_MEMBER
                                                                            : PERSON_VISITOR};
        text_copy(person.name, sizeof person.name, greeting.service.name);
        hall_open_connection(server->hall, number, &person, clock_now_ms());
    }
    buffer_consume(in, offset);
    if (events.has_ended && hall_output(server->hall, number) != NULL) {
        hall_close_connection(server->hall, number, events.cause);
    }
}

/* Serves until the link's descriptor says that it has news. */
static void await_news(struct small_server *server, struct hall_link *link)
{
    while (poll(&(struct pollfd){hall_link_descriptor(link), POLLIN, 0}, 1, 0) == 0) {
        network_thread_wait(server->network, clock_now_ms() + 5);
        for (int32_t i = 0; i < CONNECTION_COUNT; i++) {
            take_input(server, i);
        }
        hall_advance(server->hall, clock_now_ms());
        for (int32_t i = 0; i < CONNECTION_COUNT; i++) {
            if (hall_output(server->hall, i) != NULL) {
                network_thread_send(server->network, i, hall_output(server->hall, i));
            }
        }
        network_thread_flush(server->network);
    }
    hall_link_catch_up(link);
}

static void await_tick(struct small_server *server, struct hall_link *link, struct feed *feed,
                       int32_t tick)
{
    while (feed->position.tick != tick) {
        ck_assert_int_ne(feed->state, FEED_GONE);
        await_news(server, link);
        hall_link_take_feed(link, feed);
    }
}

static struct hall_link *open_link(const struct small_server *server, const char *name,
                                   uint8_t pass)
{
    struct error error;
    struct hall_link *link = hall_link_open(
        &(struct hall_link_options){server->address, .pass.bytes = {pass}, .name = name}, &error);
    ck_assert_ptr_nonnull(link);
    return link;
}

TEST(one_link_watches_another_across_a_restart)
{
    static char recording[200000];
    memset(recording, 'x', sizeof recording);
    struct small_server server = {.address.host = ADDRESS_LOOPBACK};
    start_server(&server);
    struct hall_link *player = open_link(&server, "player", 1);
    struct hall_link *watcher = open_link(&server, "watcher", 0);
    ck_assert_int_eq(hall_link_await(watcher, 1), HALL_CONNECTING);
    hall_link_publish(player, (struct feed_position){1, 10, 100}, recording, 150000);
    hall_link_look(watcher, true);
    hall_link_query(watcher, "echo", 4);
    struct hall_status status = {0};
    while (status.person_count < 2 || !status.people[0].can_be_watched) {
        await_news(&server, watcher);
        hall_link_copy_status(watcher, &status);
    }
    struct feed feed = {0};
    hall_link_watch(watcher, status.people[0].name);
    await_tick(&server, watcher, &feed, 10);
    struct buffer answer = {0};
    ck_assert_int_eq(hall_link_take_answer(watcher, &answer, NULL), QUERY_ANSWERED);
    ck_assert_str_eq(answer.bytes, "echo");

    stop_server(&server);
    hall_link_publish(player, (struct feed_position){1, 20, 100}, recording, sizeof recording);
    start_server(&server);
    await_tick(&server, watcher, &feed, 20);
    ck_assert_uint_eq(feed.recording.length, sizeof recording);
    hall_link_say_in_game(watcher, "good luck");
    struct hall_notice notice;
    while (!hall_link_take_notice(player, &notice)) {
        await_news(&server, player);
    }
    ck_assert_str_eq(notice.line.text, "good luck");

    stop_server(&server);
    hall_link_close(player);
    hall_link_close(watcher);
    hall_status_free(&status);
    buffer_free(&feed.recording);
    buffer_free(&answer);
}
