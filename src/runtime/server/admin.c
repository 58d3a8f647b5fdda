#include "runtime/server/admin.h"

#include <inttypes.h>
#include <poll.h>
#include <stdlib.h>

#include "base/integer.h"
#include "base/memory.h"
#include "base/text.h"
#include "net/server/moderation.h"
#include "net/server/rooms.h"
#include "runtime/server/admin_request.h"
#include "sys/clock.h"
#include "sys/file.h"
#include "sys/local_socket.h"
#include "sys/queue.h"
#include "json/write.h"

enum {
    CALLER_LIMIT_MS = 2000, /* to send a request, and again to take the answer */
    EXHAUSTED_PAUSE_MS = 200,
    MAX_DRAIN_WAITERS = 16,
    SECONDS_PER_MINUTE = 60,
};

struct admin {
    struct server_loop *loop;
    int32_t room_limit;
    char path[FILE_PATH_BYTES];
    struct thread thread;
    struct waker stopper;
    struct queue requests; /* of `struct admin_request` */
    struct queue answers;  /* of `struct buffer`, which the taker frees */

    /* The admin thread's. */
    int listener;
    int drain_waiters[MAX_DRAIN_WAITERS];

    /* The simulation thread's. */
    int64_t opened_ms;
    int64_t drain_deadline_ms;
};

static const char *const kind_names[PERSON_KIND_COUNT] = {
    [PERSON_VISITOR] = "visitor",
    [PERSON_GUEST] = "guest",
    [PERSON_MEMBER] = "member",
};

static void write_room(struct buffer *out, const struct room *room)
{
    struct room_listing listing;
    char game[ROOM_KIND_BYTES];
    room_fill_listing(room, &listing);
    room_describe(&listing, game);
    json_begin_object(out, NULL);
    json_write_text(out, "room", listing.name);
    json_write_text(out, "state", room_state_names[listing.phase]);
    json_write_text(out, "game", game);
    json_write_bool(out, "private", listing.is_private);
    json_write_int(out, "seats", listing.seat_count);
    json_write_int(out, "players", listing.player_count);
    json_write_int(out, "bots", listing.bot_count);
    json_write_int(out, "spectators", listing.spectator_count);
    json_write_int(out, "wave", listing.wave);
    json_end_object(out);
}

static void write_connection(struct buffer *out, const struct connection_status *status)
{
    const char *in_room = status->seat != NONE ? "has a seat" : "watching";
    json_begin_object(out, NULL);
    json_write_text(out, "name", status->name);
    json_write_text(out, "account", status->person->account);
    json_write_text(out, "kind", kind_names[status->person->kind]);
    json_write_text(out, "peer", status->person->peer);
    json_write_text(out, "room", status->room != NULL ? status->room->request.name : NULL);
    json_write_text(out, "activity", status->room != NULL ? in_room : status->activity);
    json_write_int(out, "connected_seconds", status->connected_seconds);
    json_end_object(out);
}

static void write_status(struct buffer *out, const struct admin *admin, int64_t now_ms)
{
    struct server *server = admin->loop->server;
    json_write_text(out, "version", PACKAGE_VERSION);
    json_write_bool(out, "draining", server_is_draining(server));
    json_write_int(out, "up_seconds", (now_ms - admin->opened_ms) / CLOCK_MS_PER_SECOND);
    json_write_int(out, "cpu_seconds", clock_cpu_ns() / CLOCK_NS_PER_SECOND);
    json_write_int(out, "room_limit", admin->room_limit);
    json_begin_array(out, "rooms");
    for (int32_t i = 0; i < server_room_count(server); i++) {
        write_room(out, server_room(server, i));
    }
    json_end_array(out);
    json_begin_array(out, "connections");
    for (int32_t i = 0; i < SERVER_MAX_CONNECTIONS; i++) {
        struct connection_status status;
        if (server_describe(server, i, &status)) {
            write_connection(out, &status);
        }
    }
    json_end_array(out);
}

/* A later drain replaces the limit of an earlier one. Returns how many matches it waits for. */
static int32_t drain(struct admin *admin, struct server *server, int32_t limit_seconds,
                     int64_t now_ms)
{
    char text[ADMIN_TEXT_BYTES] = "The server restarts when its matches end. No new one can start.";
    admin->drain_deadline_ms = INT64_MAX;
    if (limit_seconds != NONE) {
        admin->drain_deadline_ms = now_ms + (int64_t)limit_seconds * CLOCK_MS_PER_SECOND;
        text_format(text, sizeof text,
                    "The server restarts within %" PRId32 " min. Matches go on afterwards.",
                    int_max(1, (limit_seconds + SECONDS_PER_MINUTE - 1) / SECONDS_PER_MINUTE));
    }
    server_announce(server, text);
    server_drain(server);
    int32_t count = 0;
    for (int32_t i = 0; i < server_room_count(server); i++) {
        struct room_listing listing;
        room_fill_listing(server_room(server, i), &listing);
        count += listing.phase == PHASE_PLAYING && listing.player_count > 0;
    }
    return count;
}

static int32_t dismiss(struct server *server, const struct admin_request *request)
{
    char reason[ERROR_BYTES];
    text_format(reason, sizeof reason, "%s by the administrator%s%s",
                request->action == ADMIN_BAN ? "banned" : "kicked",
                request->text[0] != '\0' ? ": " : "", request->text);
    return server_kick(server, &request->who, reason);
}

/* Returns how many connections, or for a drain how many matches, it concerned. */
static int32_t carry_out(struct admin *admin, const struct admin_request *request, int64_t now_ms)
{
    struct server *server = admin->loop->server;
    switch (request->action) {
    case ADMIN_KICK:
    case ADMIN_BAN:
        return dismiss(server, request);
    case ADMIN_MUTE:
    case ADMIN_UNMUTE:
    case ADMIN_RENAME:
        return server_update_person(server, &request->who);
    case ADMIN_ANNOUNCE:
        server_announce(server, request->text);
        return 0;
    case ADMIN_DRAIN:
        return drain(admin, server, request->limit_seconds, now_ms);
    default:
        return 0;
    }
}

static int32_t carry_out_and_log(struct admin *admin, const struct admin_request *request,
                                 int64_t now_ms)
{
    char action[ERROR_BYTES];
    admin_request_describe(request, action);
    server_loop_note(admin->loop, SERVER_ADMIN, "", "%s", action);
    int32_t count = carry_out(admin, request, now_ms);
    if (count == 0 && request->who.name[0] != '\0' && request->action != ADMIN_UNBAN) {
        server_loop_note(admin->loop, SERVER_ADMIN, "", "%s is not on", request->who.name);
    }
    return count;
}

bool admin_serve(struct admin *admin, int64_t now_ms)
{
    struct admin_request request;
    if (queue_pop(&admin->requests, &request, QUEUE_NOW)) {
        struct buffer answer = {0};
        json_begin_object(&answer, NULL);
        if (request.action == ADMIN_STATUS) {
            write_status(&answer, admin, now_ms);
        } else {
            json_write_int(&answer, "count", carry_out_and_log(admin, &request, now_ms));
        }
        json_end_object(&answer);
        if (!queue_push(&admin->answers, &answer, QUEUE_NOW)) {
            buffer_free(&answer);
        }
    }
    return now_ms < admin->drain_deadline_ms;
}

/* A free place in the list, once those who have stopped waiting are dropped; or NULL. */
static int *find_waiter_place(struct admin *admin)
{
    struct buffer ignored = {0};
    int *place = NULL;
    for (int32_t i = 0; i < MAX_DRAIN_WAITERS; i++) {
        int *waiter = &admin->drain_waiters[i];
        if (*waiter == SOCKET_NONE || !socket_receive(*waiter, &ignored, 1)) {
            socket_close(waiter);
            place = waiter;
        }
    }
    buffer_free(&ignored);
    return place;
}

static bool ask_simulation(struct admin *admin, const struct admin_request *request,
                           struct buffer *answer, struct error *error)
{
    bool is_asked = queue_push(&admin->requests, request, QUEUE_NOW);
    if (is_asked) {
        network_thread_interrupt(admin->loop->network);
    }
    return (is_asked && queue_pop(&admin->answers, answer, THREAD_FOREVER)) ||
           error_set(error, "it is stopping");
}

/* Takes the socket. */
static void answer_caller(struct admin *admin, int socket)
{
    struct buffer in = {0};
    struct buffer answer = {0};
    struct admin_request request;
    struct error error;
    int *place = NULL;
    bool is_done =
        (admin_line_receive(socket, &in, ADMIN_REQUEST_BYTES, clock_now_ms() + CALLER_LIMIT_MS) ||
         error_set(&error, "no whole request came")) &&
        admin_request_read(&in, &request, &error) &&
        (request.action != ADMIN_DRAIN || (place = find_waiter_place(admin)) != NULL ||
         error_set(&error, "%d others are waiting for a drain", MAX_DRAIN_WAITERS)) &&
        ask_simulation(admin, &request, &answer, &error);
    if (!is_done) {
        json_begin_object(&answer, NULL);
        json_write_text(&answer, "error", error.text);
        json_end_object(&answer);
    }
    buffer_append_byte(&answer, '\n');
    if (admin_line_send(socket, &answer, clock_now_ms() + CALLER_LIMIT_MS) && is_done &&
        place != NULL) {
        *place = socket;
    } else {
        socket_close(&socket);
    }
    buffer_free(&answer);
    buffer_free(&in);
}

static void run(void *context)
{
    struct admin *admin = context;
    struct pollfd watched[] = {{admin->stopper.read_descriptor, POLLIN, 0},
                               {admin->listener, POLLIN, 0}};
    while (poll(watched, COUNT_OF(watched), -1) < 0 || watched[0].revents == 0) {
        bool is_exhausted;
        int socket = local_socket_accept(admin->listener, &is_exhausted);
        if (socket != SOCKET_NONE) {
            answer_caller(admin, socket);
        } else if (is_exhausted) {
            clock_sleep_ms(EXHAUSTED_PAUSE_MS);
        }
    }
}

struct admin *admin_open(const char *root, struct server_loop *loop, int32_t room_limit,
                         struct error *error)
{
    struct admin *admin = memory_new(1, sizeof *admin);
    *admin = (struct admin){.loop = loop,
                            .room_limit = room_limit,
                            .opened_ms = clock_now_ms(),
                            .drain_deadline_ms = INT64_MAX};
    if (!waker_open(&admin->stopper, error)) {
        free(admin);
        return NULL;
    }
    for (int32_t i = 0; i < MAX_DRAIN_WAITERS; i++) {
        admin->drain_waiters[i] = SOCKET_NONE;
    }
    queue_init(&admin->requests, 1, sizeof(struct admin_request));
    queue_init(&admin->answers, 1, sizeof(struct buffer));
    file_join(admin->path, root, ADMIN_SOCKET_NAME);
    admin->listener = local_socket_listen(admin->path, error);
    if (admin->listener == SOCKET_NONE ||
        !thread_start(&admin->thread, "admin", run, admin, error)) {
        admin_close(admin);
        return NULL;
    }
    return admin;
}

void admin_close(struct admin *admin)
{
    if (admin == NULL) {
        return;
    }
    queue_close(&admin->requests);
    queue_close(&admin->answers);
    waker_wake(&admin->stopper);
    thread_join(&admin->thread);

    struct error ignored;
    file_remove(admin->path, &ignored);
    socket_close(&admin->listener);
    struct buffer line = {0};
    for (int32_t i = 0; i < MAX_DRAIN_WAITERS; i++) {
        if (admin->drain_waiters[i] != SOCKET_NONE) {
            buffer_append_text(&line, "{\"stopped\":true}\n");
            admin_line_send(admin->drain_waiters[i], &line, clock_now_ms());
        }
    }
    buffer_free(&line);
    queue_free(&admin->requests);
    queue_free(&admin->answers);
    waker_close(&admin->stopper);
    free(admin);
}
