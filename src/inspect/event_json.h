/* Events as JSON, and a log of them for expectations to look through. */
#ifndef REDOUBT_INSPECT_EVENT_JSON_H
#define REDOUBT_INSPECT_EVENT_JSON_H

#include "base/buffer.h"
#include "base/suggest.h"
#include "core/state/board.h"

enum {
    EVENT_MAX_KEYS = 16,
};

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

/* Appends one object. */
void event_write(struct buffer *out, const struct content *content, int32_t tick,
                 const struct event *event);

/* The keys that event_write() gives a kind, in order. Returns how many. */
int32_t event_keys(enum event_kind kind, const char *keys[EVENT_MAX_KEYS]);

/* Offers each name that event_write() can put under `key`. */
void event_offer_names(enum event_kind kind, const char *key, const struct content *content,
                       struct suggestion *suggestion);

/* What a draft from this section offers: "block", "tile" or "relic". */
const char *event_prize_name(enum section section);

/* Adds those of the board's latest events whose kind has a bit in `kinds`. */
void event_log_add(struct event_log *log, const struct board *board, uint64_t kinds);
void event_log_free(struct event_log *log);

#endif
