/* What passes between a hall and its owner. */
#ifndef REDOUBT_NET_HALL_OPTIONS_H
#define REDOUBT_NET_HALL_OPTIONS_H

#include "net/message.h"

enum hall_event_kind {
    HALL_ENTERED,
    HALL_LEFT, /* text: why */
    HALL_CHAT,
    HALL_EVENT_KIND_COUNT,
};

/* For the log. All is borrowed for the call. */
struct hall_event {
    enum hall_event_kind kind;
    const struct person *person;
    const char *text;
};

/* A client's request for something on disk, such as a table. The hall does not read its bytes. */
struct hall_query {
    int32_t connection;
    uint64_t serial;
    struct person asker;
    int32_t length;
    char bytes[CHUNK_BYTES];
};

struct hall_options {
    int32_t connection_count;
    void (*report)(void *context, const struct hall_event *event);

    /* The owner calls hall_answer(), at once or later. A connection has one query at a time. */
    void (*ask)(void *context, const struct hall_query *query);
    void *context;
};

/* Someone in a room, who may be in the hall too. */
struct room_occupant {
    const struct person *person;
    int32_t room; /* an index of the listings */
    bool has_seat;
    bool is_away; /* not connected, though their seat in a running match is kept */
};

#endif
