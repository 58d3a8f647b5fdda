/*
 * The state of a server, shared by the files that implement it, and private to them. Each file
 * calls only those that are listed before it here; server.c and moderation.c call them all.
 */
#ifndef REDOUBT_NET_SERVER_STATE_H
#define REDOUBT_NET_SERVER_STATE_H

#include "net/server/options.h"

enum {
    ALLOWANCE_COUNT = 4096,
};

enum caller_state {
    CALLER_FREE,
    CALLER_GREETING,
    CALLER_IDENTIFYING,
    CALLER_WAITING, /* for their allowance of time, to enter a room */
    CALLER_IN_ROOM,
    CALLER_IN_HALL,
    CALLER_DISMISSED,
};

/* One for each connection. */
struct server_caller {
    enum caller_state state;
    uint64_t serial;
    int64_t opened_ms;
    struct person person;

    /* Until a room or the hall has it, and after. */
    struct buffer in;
    struct buffer out;

    struct room *room;
    int32_t number; /* by which that room's host knows it */
};

struct allowance {
    int64_t entry_due_ms;
    int64_t time_due_ns;
};

struct server {
    struct server_options options;
    struct hall *hall;
    struct server_caller *callers;
    int32_t caller_span; /* all from here on are free */
    uint64_t last_serial;

    struct room **rooms;
    int32_t room_count;
    int32_t room_capacity;
    int32_t last_quick_number;
    int32_t first_room; /* of the next update */
    struct allowance allowances[ALLOWANCE_COUNT];
    uint64_t allowance_seed; /* secret, so that nobody can choose whose entry to share */

    bool is_draining;
    bool is_stopped;
    int64_t now_ms;
    int64_t update_due_ms;
    int64_t listing_due_ms;
};

/* A caller's first messages. */
struct first_messages {
    bool has_request;
    struct service_request request;
    struct hello hello; /* for SERVICE_ROOM */
    size_t length;
};

#define SERVER_FOR_EACH_CALLER(name, server)                \
    for (struct server_caller * (name) = (server)->callers; \
         (name) < (server)->callers + (server)->caller_span; (name)++)

static inline bool server_has_one_room(const struct server *server)
{
    return server->options.room_limit == 0;
}

static inline int32_t caller_connection(const struct server *server,
                                        const struct server_caller *caller)
{
    return (int32_t)(caller - server->callers);
}

static inline bool caller_awaits_admission(const struct server_caller *caller)
{
    return caller->state == CALLER_IDENTIFYING || caller->state == CALLER_WAITING;
}

static inline enum phase room_phase(const struct room *room)
{
    return host_lobby(room->host)->phase;
}

static inline int64_t room_now_ms(const struct server *server, const struct room *room)
{
    return server->now_ms - room->stood_ms;
}

/* allowance.c: limits by a key, which is an account or an address. An empty key has none. */

bool peer_is_loopback(const char *peer);
const char *allowance_key(const struct person *person);

/* Counts a request for a room. False if there have been too many. */
bool allowance_take_entry(struct server *server, const char *key);

/* Whether work may be done for the key now. It is measured between the other two calls. */
bool allowance_has_time(struct server *server, const char *key);
int64_t allowance_start_work(const struct server *server, const char *key);
void allowance_end_work(struct server *server, const char *key, int64_t started_ns);

/* rooms.c: the table of rooms, who is in each, and what becomes of an empty one. */

/* `room` and `person` may be NULL. */
void server_report(const struct server *server, enum server_event_kind kind,
                   const struct room *room, const struct person *person, const char *text);

/* A room with its host, named as its choice asks. NULL if a limit or its game forbids it. */
struct room *room_make(struct server *server, const struct room_request *request,
                       const struct person *maker, enum dismissal *cause, struct error *error);

/* The room that has this name or code now, or NULL. */
struct room *room_find(const struct server *server, const char *name);

/* Ends its match or its lobby, so that the owner removes it. */
void room_close(struct room *room);

/* False if it has no room for another connection. */
bool room_add_caller(struct server *server, struct room *room, struct server_caller *caller);
void room_remove_caller(struct server *server, struct server_caller *caller, const char *cause);

void rooms_advance(struct server *server);
bool room_is_listed(const struct room *room);

/* Whether a seat is a person's, and they can still play in it. */
bool room_awaits_seat(const struct room *room, int32_t seat);

void rooms_tell_hall(struct server *server);

/* routing.c */

/*
 * The room that a caller is to enter, which is made if need be; or NULL, and why. It puts the token
 * of their account's seat in the hello.
 */
struct room *route_to_room(struct server *server, const struct person *person,
                           struct first_messages *greeting, enum dismissal *cause,
                           struct error *error);

/* greeting.c: a connection until a room or the hall has it. */

void greeting_receive(struct server *server, struct server_caller *caller, const void *bytes,
                      size_t count);

/* The caller has been identified, and goes on to their room or the hall, or waits. */
void greeting_admit(struct server *server, struct server_caller *caller);

/* At each update: admits those who wait, and drops those who are too slow, or too many. */
void greeting_check_callers(struct server *server);

void greeting_refuse(struct server *server, struct server_caller *caller, enum dismissal cause,
                     const char *reason);

#endif
