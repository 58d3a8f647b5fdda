#include "net/server/server.h"

#include <assert.h>
#include <stdlib.h>

#include "base/integer.h"
#include "base/memory.h"
#include "base/text.h"
#include "net/server/state.h"

enum {
    LISTING_GAP_MS = 500,
};

static void report_hall_event(void *context, const struct hall_event *event)
{
    static const enum server_event_kind kinds[HALL_EVENT_KIND_COUNT] = {
        [HALL_ENTERED] = SERVER_ENTERED, [HALL_LEFT] = SERVER_LEFT, [HALL_CHAT] = SERVER_CHAT};
    server_report(context, kinds[event->kind], NULL, event->person, event->text);
}

static void pass_on_query(void *context, const struct hall_query *query)
{
    const struct server *server = context;
    server->options.ask(server->options.context, query);
}

struct server *server_new(const struct server_options *options)
{
    struct server *server = memory_new(1, sizeof *server);
    server->options = *options;
    MEMORY_NEW(server->callers, options->connection_count);
    if (!server_has_one_room(server)) {
        options->fill_secret(&server->allowance_seed, sizeof server->allowance_seed);
        server->hall =
            hall_new(&(struct hall_options){.connection_count = options->connection_count,
                                            .report = report_hall_event,
                                            .ask = pass_on_query,
                                            .context = server});
    }
    return server;
}

static void free_caller(struct server_caller *caller)
{
    buffer_free(&caller->in);
    buffer_free(&caller->out);
    *caller = (struct server_caller){0};
}

void server_free(struct server *server)
{
    assert(server->room_count == 0);
    SERVER_FOR_EACH_CALLER (caller, server) {
        free_caller(caller);
    }
    if (server->hall != NULL) {
        hall_free(server->hall);
    }
    free(server->callers);
    free(server->rooms);
    free(server);
}

struct hall *server_hall(struct server *server)
{
    return server->hall;
}

void server_open_connection(struct server *server, int32_t connection, const char *peer,
                            int64_t now_ms)
{
    struct server_caller *caller = &server->callers[connection];
    assert(caller->state == CALLER_FREE);
    *caller =
        (struct server_caller){.state = server->is_stopped ? CALLER_DISMISSED : CALLER_GREETING,
                               .serial = ++server->last_serial,
                               .opened_ms = now_ms};
    text_copy(caller->person.peer, sizeof caller->person.peer, peer);
    server->caller_span = int_max(server->caller_span, connection + 1);
    server->now_ms = now_ms;
}

void server_receive(struct server *server, int32_t connection, const void *bytes, size_t count,
                    int64_t now_ms)
{
    struct server_caller *caller = &server->callers[connection];
    server->now_ms = now_ms;
    if (caller->state == CALLER_IN_ROOM) {
        host_receive(caller->room->host, caller->number, bytes, count,
                     room_now_ms(server, caller->room));
    } else if (caller->state == CALLER_IN_HALL) {
        hall_receive(server->hall, connection, bytes, count, now_ms);
    } else if (caller->state != CALLER_DISMISSED) {
        greeting_receive(server, caller, bytes, count);
    }
}

void server_identified(struct server *server, const struct identity_query *answer)
{
    struct server_caller *caller = &server->callers[answer->connection];
    if (caller->state == CALLER_IDENTIFYING && caller->serial == answer->serial) {
        caller->person = answer->person;
        greeting_admit(server, caller);
    }
}

void server_close_connection(struct server *server, int32_t connection, const char *cause)
{
    struct server_caller *caller = &server->callers[connection];
    if (caller->state == CALLER_IN_ROOM) {
        room_remove_caller(server, caller, cause);
    } else if (caller->state == CALLER_IN_HALL) {
        hall_close_connection(server->hall, connection,
                              server->is_stopped ? "the server has stopped" : cause);
    }
    free_caller(caller);
    while (server->caller_span > 0 &&
           server->callers[server->caller_span - 1].state == CALLER_FREE) {
        server->caller_span--;
    }
}

/* All rooms tick together, so that the number of wake-ups does not grow with them. */
void server_advance(struct server *server, int64_t now_ms)
{
    server->now_ms = now_ms;
    if (now_ms < server->update_due_ms) {
        return;
    }
    int32_t update_ms = host_update_ms(server->options.speed_pct);
    server->update_due_ms = now_ms - now_ms % update_ms + update_ms;
    greeting_check_callers(server);
    rooms_advance(server);
    if (server->hall == NULL) {
        return;
    }
    if (now_ms >= server->listing_due_ms) {
        server->listing_due_ms = now_ms + LISTING_GAP_MS;
        rooms_tell_hall(server);
    }
    hall_advance(server->hall, now_ms);
}

int64_t server_deadline_ms(const struct server *server)
{
    bool runs_alone = server_has_one_room(server) && server->room_count > 0 &&
                      host_deadline_ms(server->rooms[0]->host) != INT64_MAX;
    return server->caller_span > 0 || runs_alone ? server->update_due_ms : INT64_MAX;
}

struct buffer *server_output(struct server *server, int32_t connection)
{
    struct server_caller *caller = &server->callers[connection];
    switch (caller->state) {
    case CALLER_FREE:
        return NULL;
    case CALLER_IN_ROOM:
        return host_output(caller->room->host, caller->number);
    case CALLER_IN_HALL:
        return hall_output(server->hall, connection);
    default:
        return &caller->out;
    }
}

bool server_is_done_with(const struct server *server, int32_t connection)
{
    const struct server_caller *caller = &server->callers[connection];
    switch (caller->state) {
    case CALLER_IN_ROOM:
        return host_is_done_with(caller->room->host, caller->number);
    case CALLER_IN_HALL:
        return server->is_stopped || hall_is_done_with(server->hall, connection);
    default:
        return caller->state == CALLER_DISMISSED;
    }
}

/* They are told nothing, and so call again in case it comes back. */
void server_stop(struct server *server)
{
    server->is_stopped = true;
    SERVER_FOR_EACH_CALLER (caller, server) {
        if (caller->state == CALLER_GREETING || caller_awaits_admission(caller)) {
            caller->state = CALLER_DISMISSED;
        }
    }
}
