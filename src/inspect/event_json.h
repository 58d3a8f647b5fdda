/* Events as JSON, and a log of them for expectations to look through. */
#ifndef REDOUBT_INSPECT_EVENT_JSON_H
#define REDOUBT_INSPECT_EVENT_JSON_H

#include "inspect/state_json.h"

struct dated_event {
    int32_t tick;
    struct event event;
};

struct event_list {
    struct dated_event *items;
    int32_t count;
    int32_t capacity;
};

/* Zeroed, it is empty. */
struct event_log {
    struct event_list by_kind[EVENT_KIND_COUNT];
};

/* Appends one object. The board is the one that it happened on. */
void event_write(struct buffer *out, const struct board *board, const struct dated_event *event);

/* The keys that event_write() gives a kind. */
void event_keys_list(struct state_keys *keys, enum event_kind kind);

/* Whether all that an event from a file names is in the board's content. Its kind must be one. */
bool event_is_sound(const struct board *board, const struct event *event);

/* Adds those of the board's latest events whose kind has a bit in `wanted`. */
void event_log_add(struct event_log *log, const struct board *board, uint64_t wanted);
void event_log_free(struct event_log *log);

#endif
