#include "support/server_rig.h"

#include <stdlib.h>

#include "base/memory.h"
#include "base/random.h"
#include "base/text.h"
#include "core/game.h"
#include "format/room_setup.h"
#include "support/require.h"
#include "support/shipped_content.h"

enum {
    STEP_MS = 25,
    JOIN_LIMIT_MS = 20000,
};

static struct random secrets;
static int64_t work_ns;
static const struct server_rig *timed_rig;

static int64_t read_clock_ns(void)
{
    return work_ns += (int64_t)timed_rig->work_ms * 1000 * 1000;
}

static void fill_secret(void *bytes, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        ((uint8_t *)bytes)[i] = (uint8_t)random_below(&secrets, 256);
    }
}

static void count_event(void *context, const struct server_event *event)
{
    struct server_rig *rig = context;
    REQUIRE(text_is_safe(event->text) && text_is_safe(event->room) &&
                text_is_safe(event->person.name),
            "unsafe text in the log");
    rig->event_counts[event->kind]++;
}

static bool open_room(void *context, struct room *room, struct error *error)
{
    const struct server_rig *rig = context;
    const struct content_loader *loader = shipped_loader();
    struct setup setup;
    if (!room_game_to_setup(&room->request.game, RULES_REVISION, &setup, error)) {
        return false;
    }
    if (!game_prepare(&setup, &loader->content, error)) {
        setup_free(&setup);
        return false;
    }
    room->context = memory_duplicate(&setup, 1, sizeof setup);
    room->host =
        host_new(&(struct host_options){.games = {{.setup = room->context, .loader = loader}},
                                        .game_count = 1,
                                        .bot_name = "idle",
                                        .bot_count = room->request.game.bot_count,
                                        .is_quick = room->request.choice == ROOM_QUICK,
                                        .is_one_of_many = true,
                                        .speed_pct = 100,
                                        .max_ticks = rig->max_ticks,
                                        .offers_rematch = true,
                                        .is_resumable = true,
                                        .fill_secret = fill_secret},
                 error);
    return true;
}

static void identify(void *context, const struct identity_query *query)
{
    struct server_rig *rig = context;
    struct identity_query answer = *query;
    rig->asked = query->person;
    int who = query->pass.bytes[0];
    if (who != 0) {
        answer.person.kind = PERSON_MEMBER;
        answer.person.is_banned = who == RIG_BANNED;
        answer.person.muted_seconds = who == RIG_MUTED ? 60 : 0;
        text_format(answer.person.account, SUMMARY_NAME_BYTES, "m%d", who);
        text_format(answer.person.name, ROSTER_NAME_BYTES, "Member %d", who);
    }
    if (who != RIG_NEVER_IDENTIFIED) {
        server_identified(rig->server, &answer);
    }
}

static void ask(void *context, const struct hall_query *query)
{
    struct server_rig *rig = context;
    hall_answer(server_hall(rig->server), query, &(struct buffer){0});
}

struct server_rig *rig_new(int room_limit)
{
    struct server_rig *rig = memory_new(1, sizeof *rig);
    secrets = random_stream(1, 0);
    timed_rig = rig;
    rig->server = server_new(&(struct server_options){.connection_count = RIG_CONNECTIONS,
                                                      .speed_pct = 100,
                                                      .report = count_event,
                                                      .context = rig,
                                                      .room_limit = room_limit,
                                                      .fill_secret = fill_secret,
                                                      .read_clock_ns = read_clock_ns,
                                                      .open_room = open_room,
                                                      .identify = identify,
                                                      .ask = ask});
    if (room_limit == 0) {
        struct error error;
        struct room_request request = {ROOM_NAMED, "main", room_game_default()};
        REQUIRE(open_room(rig, server_add_room(rig->server, &request, 0), &error), "%s",
                error.text);
    }
    return rig;
}

static void remove_room(struct server_rig *rig, struct room *room)
{
    struct host *host = room->host;
    struct setup *setup = room->context;
    server_remove_room(rig->server, room);
    host_free(host);
    setup_free(setup);
    free(setup);
}

void rig_free(struct server_rig *rig)
{
    while (server_room_count(rig->server) > 0) {
        remove_room(rig, server_room(rig->server, 0));
    }
    server_free(rig->server);
    for (struct rig_caller *caller = rig->callers; caller < rig->callers + rig->caller_count;
         caller++) {
        if (caller->client != NULL) {
            client_free(caller->client);
        }
        buffer_free(&caller->out);
        buffer_free(&caller->heard);
    }
    free(rig);
}

static void disconnect(struct server_rig *rig, struct rig_caller *caller)
{
    if (caller->is_connected) {
        server_close_connection(rig->server, (int32_t)(caller - rig->callers), "hung up");
    }
    caller->is_connected = false;
}

static void connect_caller(struct server_rig *rig, struct rig_caller *caller)
{
    disconnect(rig, caller);
    server_open_connection(rig->server, (int32_t)(caller - rig->callers), caller->peer,
                           rig->now_ms);
    caller->is_connected = true;
}

static void send_up(struct server_rig *rig, struct rig_caller *caller)
{
    struct client *client = caller->client;
    enum client_need need =
        client != NULL ? client_advance(client, rig->now_ms) : CLIENT_NEEDS_NOTHING;
    if (need == CLIENT_NEEDS_CONNECTION) {
        connect_caller(rig, caller);
    }
    struct buffer *out = client != NULL ? client_output(client) : &caller->out;
    if (caller->is_connected && out->length > 0) {
        server_receive(rig->server, (int32_t)(caller - rig->callers), out->bytes, out->length,
                       rig->now_ms);
        buffer_truncate(out, 0);
    }
    if (need == CLIENT_NEEDS_HANG_UP) {
        disconnect(rig, caller);
    }
}

static void lose_link(struct server_rig *rig, struct rig_caller *caller)
{
    disconnect(rig, caller);
    if (caller->client != NULL) {
        client_lose_connection(caller->client, "closed", false, rig->now_ms);
    }
}

static void send_down(struct server_rig *rig, struct rig_caller *caller)
{
    int32_t connection = (int32_t)(caller - rig->callers);
    struct buffer *out = server_output(rig->server, connection);
    buffer_append(&caller->heard, out->bytes, out->length);
    if (caller->client != NULL) {
        client_receive(caller->client, out->bytes, out->length, rig->now_ms);
    }
    buffer_truncate(out, 0);
    if (server_is_done_with(rig->server, connection)) {
        lose_link(rig, caller);
    }
}

void rig_step(struct server_rig *rig)
{
    rig->now_ms += STEP_MS;
    for (int i = 0; i < rig->caller_count; i++) {
        if (!rig->callers[i].is_frozen) {
            send_up(rig, &rig->callers[i]);
        }
    }
    server_advance(rig->server, rig->now_ms);
    for (int i = 0; i < rig->caller_count; i++) {
        if (rig->callers[i].is_connected && !rig->callers[i].is_frozen) {
            send_down(rig, &rig->callers[i]);
        }
    }
    for (int i = server_room_count(rig->server) - 1; i >= 0; i--) {
        if (server_hall(rig->server) != NULL && host_is_over(server_room(rig->server, i)->host)) {
            remove_room(rig, server_room(rig->server, i));
        }
    }
}

void rig_run_ms(struct server_rig *rig, int duration_ms)
{
    for (int64_t end_ms = rig->now_ms + duration_ms; rig->now_ms < end_ms;) {
        rig_step(rig);
    }
}

static struct rig_caller *add_caller(struct server_rig *rig, const char *peer)
{
    REQUIRE(rig->caller_count < RIG_CONNECTIONS, "too many callers");
    rig->callers[rig->caller_count].peer = peer;
    return &rig->callers[rig->caller_count++];
}

struct rig_caller *rig_join(struct server_rig *rig, struct client_options options)
{
    struct rig_caller *caller = add_caller(rig, "127.0.0.1");
    options.host_name = "there:1";
    options.name = options.name != NULL ? options.name : "Player";
    caller->client = client_new(&options, rig->now_ms);
    const struct client_status *status = client_status(caller->client);
    for (int64_t limit_ms = rig->now_ms + JOIN_LIMIT_MS;
         status->connection != CONNECTION_JOINED && !client_status_has_ended(status);) {
        REQUIRE(rig->now_ms < limit_ms, "a client neither joined nor failed");
        rig_step(rig);
    }
    return caller;
}

struct rig_caller *rig_add_raw(struct server_rig *rig, const char *peer)
{
    struct rig_caller *caller = add_caller(rig, peer);
    connect_caller(rig, caller);
    return caller;
}

void rig_drop(struct server_rig *rig, struct rig_caller *caller)
{
    lose_link(rig, caller);
    caller->is_frozen = true;
}

bool rig_find(const struct rig_caller *caller, enum message_kind kind, struct message *message)
{
    bool is_found = false;
    struct message read;
    for (size_t offset = 0; message_read(&caller->heard, &offset, &read) == READ_WHOLE;) {
        if (read.kind == kind) {
            *message = read;
            is_found = true;
        }
    }
    return is_found;
}
