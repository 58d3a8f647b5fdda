/* A connection from its first byte until a room or the hall has it. */
#include <string.h>

#include "base/text.h"
#include "base/utf8.h"
#include "net/server/rooms.h"
#include "net/server/state.h"

enum {
    /* A greeting, and all that a client may send before it has an answer, is far shorter. */
    MAX_WAITING_BYTES = 4 * MAX_MESSAGE_BYTES,

    /* A quarter of the connections may be of callers who have not greeted yet. */
    GREETING_SHARE = 4,
};

/* Only a client that has asked for a service knows every cause. */
static void dismiss(struct server_caller *caller, enum dismissal cause, const char *reason)
{
    struct message message = {.kind = MESSAGE_DISMISS, .dismiss.cause = cause};
    struct message first;
    size_t offset = 0;
    if (cause == DISMISSAL_UNAVAILABLE &&
        (message_read(&caller->in, &offset, &first) != READ_WHOLE ||
         first.kind != MESSAGE_SERVICE)) {
        message.dismiss.cause = DISMISSAL_FULL;
    }
    text_sanitize(message.dismiss.text, sizeof message.dismiss.text, reason);
    message_write(&caller->out, &message);
    caller->state = CALLER_DISMISSED;
    buffer_free(&caller->in);
}

void greeting_refuse(struct server *server, struct server_caller *caller, enum dismissal cause,
                     const char *reason)
{
    server_report(server, SERVER_REFUSED, NULL, &caller->person, reason);
    dismiss(caller, cause, reason);
}

/* `error` says what is wrong unless it is whole or incomplete. */
static enum read_result read_greeting(const struct buffer *in, struct first_messages *greeting,
                                      struct error *error)
{
    *greeting = (struct first_messages){.request.room.game = room_game_default()};
    struct message message;
    enum read_result result = message_read(in, &greeting->length, &message);
    if (result == READ_WHOLE && message.kind == MESSAGE_SERVICE) {
        greeting->has_request = true;
        greeting->request = message.service;
        if (greeting->request.service != SERVICE_ROOM) {
            return READ_WHOLE;
        }
        result = message_read(in, &greeting->length, &message);
    }
    if (result == READ_WHOLE && message.kind == MESSAGE_HELLO) {
        greeting->hello = message.hello;
    } else if (result == READ_WHOLE) {
        error_format(error, "a message of kind %d that makes no sense here", (int32_t)message.kind);
        return READ_MALFORMED;
    } else {
        error_format(error, "%s", read_failure_text(result));
    }
    return result;
}

static void send_listing(struct buffer *out, const struct room *room)
{
    struct message message = {.kind = MESSAGE_ROOM};
    room_fill_listing(room, &message.room);
    message_write(out, &message);
}

static void list_rooms(const struct server *server, struct server_caller *caller)
{
    for (int32_t i = 0; i < server->room_count; i++) {
        if (server_has_one_room(server) || room_is_listed(server->rooms[i])) {
            send_listing(&caller->out, server->rooms[i]);
        }
    }
    dismiss(caller, DISMISSAL_OVER, "");
}

/* The host gets the hello as the server has changed it, and then all that has followed. */
static void enter_room(struct server *server, struct server_caller *caller,
                       struct first_messages *greeting)
{
    enum dismissal cause;
    struct error error;
    text_copy(greeting->hello.name, sizeof greeting->hello.name, caller->person.name);
    struct room *room = route_to_room(server, &caller->person, greeting, &cause, &error);
    if (room == NULL) {
        greeting_refuse(server, caller, cause, error.text);
        return;
    }
    if (!room_add_caller(server, room, caller)) {
        greeting_refuse(server, caller, DISMISSAL_FULL, "the match is full");
        return;
    }
    if (!server_has_one_room(server)) {
        server_report(server, SERVER_ENTERED, room, &caller->person, "");
        host_mute(room->host, caller->number, caller->person.muted_seconds);
        if (greeting->hello.protocol == PROTOCOL_VERSION &&
            greeting->hello.rules >= EXTENDED_RULES) {
            send_listing(host_output(room->host, caller->number), room);
        }
    }
    struct buffer bytes = {0};
    message_write(&bytes, &(struct message){.kind = MESSAGE_HELLO, .hello = greeting->hello});
    buffer_append(&bytes, caller->in.bytes + greeting->length,
                  caller->in.length - greeting->length);
    buffer_free(&caller->in);
    host_receive(room->host, caller->number, bytes.bytes, bytes.length, room_now_ms(server, room));
    buffer_free(&bytes);
}

static void enter_hall(struct server *server, struct server_caller *caller, size_t greeting_length)
{
    int32_t connection = caller_connection(server, caller);
    caller->state = CALLER_IN_HALL;
    hall_open_connection(server->hall, connection, &caller->person, server->now_ms);
    hall_receive(server->hall, connection, caller->in.bytes + greeting_length,
                 caller->in.length - greeting_length, server->now_ms);
    buffer_free(&caller->in);
}

void greeting_admit(struct server *server, struct server_caller *caller)
{
    struct first_messages greeting;
    struct error unused;
    read_greeting(&caller->in, &greeting, &unused);
    const char *key = allowance_key(&caller->person);
    if (caller->person.is_banned) {
        greeting_refuse(server, caller, DISMISSAL_REMOVED, "you are banned from this server");
    } else if (greeting.request.service == SERVICE_HALL) {
        enter_hall(server, caller, greeting.length);
    } else if (!allowance_has_time(server, key)) {
        caller->state = CALLER_WAITING;
    } else {
        int64_t started_ns = allowance_start_work(server, key);
        enter_room(server, caller, &greeting);
        allowance_end_work(server, key, started_ns);
    }
}

static bool has_too_many_from(const struct server *server, const char *peer)
{
    int32_t count = 0;
    SERVER_FOR_EACH_CALLER (other, server) {
        count += other->state != CALLER_FREE && strcmp(other->person.peer, peer) == 0;
    }
    return count > SERVER_ADDRESS_CONNECTIONS && !peer_is_loopback(peer);
}

static void handle_greeting(struct server *server, struct server_caller *caller,
                            struct first_messages *greeting)
{
    enum service service = greeting->request.service;
    /* The hall would cut a long name, perhaps to that of a member, so it is cut beforehand. */
    greeting->request.name[utf8_span(greeting->request.name, MAX_NAME_CHARACTERS)] = '\0';
    text_copy(caller->person.name, sizeof caller->person.name,
              service == SERVICE_HALL ? greeting->request.name : greeting->hello.name);
    if (service == SERVICE_LIST) {
        list_rooms(server, caller);
    } else if (server_has_one_room(server) && service == SERVICE_HALL) {
        dismiss(caller, DISMISSAL_UNAVAILABLE, "this is a host of one match, and has no hall");
    } else if (server_has_one_room(server)) {
        enter_room(server, caller, greeting);
    } else if (has_too_many_from(server, caller->person.peer)) {
        struct error error;
        error_format(&error, "one address may have %d connections", SERVER_ADDRESS_CONNECTIONS);
        greeting_refuse(server, caller, DISMISSAL_FULL, error.text);
    } else {
        caller->state = CALLER_IDENTIFYING;
        struct identity_query query = {caller_connection(server, caller), caller->serial,
                                       greeting->request.pass, caller->person};
        server->options.identify(server->options.context, &query);
    }
}

void greeting_receive(struct server *server, struct server_caller *caller, const void *bytes,
                      size_t count)
{
    buffer_append(&caller->in, bytes, count);
    if (caller_awaits_admission(caller)) {
        if (caller->in.length > MAX_WAITING_BYTES) {
            greeting_refuse(server, caller, DISMISSAL_BROKE_RULES, "too much before the welcome");
        }
        return;
    }
    struct first_messages greeting;
    struct error error;
    enum read_result result = read_greeting(&caller->in, &greeting, &error);
    if (result == READ_WHOLE) {
        handle_greeting(server, caller, &greeting);
    } else if (result != READ_INCOMPLETE) {
        greeting_refuse(server, caller, DISMISSAL_BROKE_RULES, error.text);
    }
}

/* Connections that never greet must not use up all the slots, so the oldest are dropped. */
static void drop_oldest(struct server *server, int32_t limit)
{
    struct server_caller *oldest = NULL;
    SERVER_FOR_EACH_CALLER (caller, server) {
        if (caller->state == CALLER_GREETING &&
            (oldest == NULL || caller->serial < oldest->serial)) {
            oldest = caller;
        }
    }
    struct error error;
    error_format(&error, "more than %d callers have yet to say hello", limit);
    if (oldest != NULL) {
        greeting_refuse(server, oldest, DISMISSAL_TOO_SLOW, error.text);
    }
}

void greeting_check_callers(struct server *server)
{
    int32_t greeting_count = 0;
    SERVER_FOR_EACH_CALLER (caller, server) {
        int64_t waited_ms = server->now_ms - caller->opened_ms;
        if (caller_awaits_admission(caller) && waited_ms >= SILENCE_LIMIT_MS) {
            greeting_refuse(server, caller, DISMISSAL_FULL, "the server is too busy");
        } else if (caller->state == CALLER_WAITING) {
            greeting_admit(server, caller);
        } else if (caller->state == CALLER_GREETING && waited_ms >= SERVER_GREETING_LIMIT_MS) {
            struct error error;
            error_format(&error, "no hello within the limit of %d s",
                         SERVER_GREETING_LIMIT_MS / 1000);
            greeting_refuse(server, caller, DISMISSAL_TOO_SLOW, error.text);
        }
        greeting_count += caller->state == CALLER_GREETING;
    }
    int32_t limit = server->options.connection_count / GREETING_SHARE;
    for (; greeting_count > limit; greeting_count--) {
        drop_oldest(server, limit);
    }
}
