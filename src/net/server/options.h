/* What a server is given, what it tells its owner, and what the two share of a room. */
#ifndef REDOUBT_NET_SERVER_OPTIONS_H
#define REDOUBT_NET_SERVER_OPTIONS_H

#include "net/hall/hall.h"
#include "net/host/host.h"

enum {
    SERVER_MAX_CONNECTIONS = 2048,
    SERVER_GREETING_LIMIT_MS = 5000,

    /* These do not bind the loopback address, from which all of a kiosk's players call. */
    SERVER_ADDRESS_CONNECTIONS = 100,
    SERVER_ROOMS_A_MAKER = 32,
    SERVER_TIME_A_MAKER_PCT = 25, /* of the server's thread, at normal speed */

    /* Requests for a room, other than a return to one's own. */
    SERVER_ENTRY_GAP_MS = 2000,
    SERVER_ENTRY_BURST = 128,

    /* How long a room with nobody in it is kept. Its clock stands still meanwhile. */
    SERVER_EMPTY_LOBBY_LIMIT_MS = 60000,
    SERVER_EMPTY_MATCH_LIMIT_MS = 600000,
};

enum server_event_kind {
    SERVER_MATCH,   /* `match` is what happened in a room */
    SERVER_ENTERED, /* a room; or the hall, if no room is named */
    SERVER_LEFT,    /* the hall; text: why */
    SERVER_REFUSED, /* text: why */
    SERVER_CHAT,    /* in the hall */
    SERVER_OPENED,  /* a room; text: its game */
    SERVER_CLOSED,
    SERVER_RESUMED,  /* a room, when the server starts */
    SERVER_FINISHED, /* a match; text: its replay */
    SERVER_NEWS,     /* text: a result that has been entered */
    SERVER_ADMIN,
    SERVER_WARNING,
    SERVER_STOPPED,
    SERVER_EVENT_KIND_COUNT,
};

/* For the log. What does not apply is zeroed, and all text is safe to show. */
struct server_event {
    enum server_event_kind kind;
    char room[ROOM_NAME_BYTES];
    struct person person;
    char text[ERROR_BYTES];
    struct host_event match;
};

struct room {
    struct room_request request;     /* with the name that the room has */
    struct host *host;               /* the owner's, as is... */
    void *context;                   /* ...this */
    struct person seated[MAX_SEATS]; /* when the latest match started; zeroed for a bot */

    /* The rest is the server's. */
    char maker[SUMMARY_NAME_BYTES]; /* an account or an address; empty if it has no limit */
    int32_t connections[HOST_MAX_CONNECTIONS]; /* by the host's number for each; or NONE */
    int32_t connection_count;
    int64_t emptied_ms; /* when the last connection closed */
    int64_t stood_ms;   /* how far its clock is behind, for having been empty or too costly */
    bool has_lost_name; /* to a new room; its players can still return */
    bool is_closing;
};

/* Who is this? `person` has the caller's address, and the name that they ask for. */
struct identity_query {
    int32_t connection;
    uint64_t serial;
    struct pass pass;
    struct person person;
};

struct server_options {
    int32_t connection_count;
    int32_t speed_pct;
    void (*report)(void *context, const struct server_event *event);
    void *context;

    /* 0 for one room, which the owner adds; the rest is then unused. */
    int32_t room_limit;
    void (*fill_secret)(void *bytes, size_t count);
    int64_t (*read_clock_ns)(void); /* only to measure how long work takes */

    /* Gives a new room its host, in a lobby; or says why its game cannot be played. */
    bool (*open_room)(void *context, struct room *room, struct error *error);

    /* The owner answers these, at once or later, by server_identified() and hall_answer(). */
    void (*identify)(void *context, const struct identity_query *query);
    void (*ask)(void *context, const struct hall_query *query);
};

struct server;

#endif
