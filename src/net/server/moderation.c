#include "net/server/moderation.h"

#include <string.h>

#include "base/text.h"
#include "net/server/state.h"

/* A room and the hall each number a name that is in use. */
static const char *shown_name(const struct server *server, const struct server_caller *caller)
{
    if (caller->state == CALLER_IN_ROOM) {
        return host_name_of(caller->room->host, caller->number);
    }
    const struct person *person = hall_person_of(server->hall, caller_connection(server, caller));
    return person != NULL ? person->name : caller->person.name;
}

static bool is_person(const struct server *server, const struct server_caller *caller,
                      const struct person *who)
{
    return (caller->state == CALLER_IN_ROOM || caller->state == CALLER_IN_HALL) &&
           strcmp(caller->person.account, who->account) == 0 &&
           (who->account[0] != '\0' || text_same(shown_name(server, caller), who->name));
}

int32_t server_kick(struct server *server, const struct person *who, const char *reason)
{
    int32_t count = 0;
    SERVER_FOR_EACH_CALLER (caller, server) {
        if (!is_person(server, caller, who)) {
            continue;
        }
        count++;
        if (caller->state == CALLER_IN_ROOM) {
            host_remove(caller->room->host, caller->number, reason);
        } else {
            hall_dismiss(server->hall, caller_connection(server, caller), reason);
        }
    }
    return count;
}

int32_t server_update_person(struct server *server, const struct person *who)
{
    int32_t count = 0;
    SERVER_FOR_EACH_CALLER (caller, server) {
        if (!is_person(server, caller, who)) {
            continue;
        }
        count++;
        if (who->account[0] != '\0') {
            text_copy(caller->person.name, sizeof caller->person.name, who->name);
        }
        caller->person.muted_seconds = who->muted_seconds;
        if (caller->state == CALLER_IN_ROOM) {
            host_mute(caller->room->host, caller->number, who->muted_seconds);
        } else {
            hall_update_person(server->hall, caller_connection(server, caller), &caller->person,
                               server->now_ms);
        }
    }
    return count;
}

void server_announce(struct server *server, const char *text)
{
    hall_announce(server->hall, text);
    for (int32_t i = 0; i < server->room_count; i++) {
        host_tell_all(server->rooms[i]->host, text);
    }
}

/* The owner offers no rematch from now on, so no room gets another lobby. */
void server_drain(struct server *server)
{
    server->is_draining = true;
    for (int32_t i = 0; i < server->room_count; i++) {
        if (room_phase(server->rooms[i]) == PHASE_LOBBY) {
            room_close(server->rooms[i]);
        }
    }
}

bool server_is_draining(const struct server *server)
{
    return server->is_draining;
}

bool server_is_drained(const struct server *server)
{
    for (int32_t i = 0; i < server->room_count; i++) {
        if (server->rooms[i]->connection_count > 0) {
            return false;
        }
    }
    return server->is_draining;
}

bool server_describe(struct server *server, int32_t connection, struct connection_status *status)
{
    const struct server_caller *caller = &server->callers[connection];
    bool is_in_room = caller->state == CALLER_IN_ROOM;
    if (!is_in_room && caller->state != CALLER_IN_HALL) {
        return false;
    }
    *status = (struct connection_status){
        .person = &caller->person,
        .name = shown_name(server, caller),
        .room = caller->room,
        .seat = is_in_room ? host_seat_of(caller->room->host, caller->number) : NONE,
        .activity = is_in_room ? "" : hall_activity(server->hall, connection),
        .connected_seconds = (int32_t)((server->now_ms - caller->opened_ms) / 1000),
    };
    return true;
}
