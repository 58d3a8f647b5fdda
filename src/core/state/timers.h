/* All that is due at a later tick, in one binary heap: by tick, then in the order added. */
#ifndef REDOUBT_CORE_STATE_TIMERS_H
#define REDOUBT_CORE_STATE_TIMERS_H

#include <stdbool.h>
#include <stdint.h>

#include "base/point.h"
#include "base/pool.h"

enum {
    CACHED_TIMERS = 4096, /* no more than this stay in the cache */
};

enum timer_kind {
    TIMER_SPAWN,
    TIMER_BEHAVIOUR, /* the enemy's brains that are due */
    TIMER_END_HASTE, /* haste ends */
    TIMER_UNCLOAK,
    TIMER_SURFACE,
    TIMER_DELIVERY, /* `subject` is a camp; for the others it is an enemy */
    TIMER_KIND_COUNT,
};

/* Enemies of one kind that come from one place, one after another. */
struct spawn_group {
    int32_t kind;
    int32_t trait;
    int32_t count;
    int32_t gap_ticks;
    int32_t hp;
    int32_t wave;
    int32_t sender;
    int32_t route;
    struct point at;
};

struct timer {
    int32_t tick;
    enum timer_kind kind;
    uint64_t sequence;
    struct handle subject;    /* may have gone by then */
    struct spawn_group group; /* for a spawn */
};

/* The heap holds only what its order needs, so that sifting touches little memory. */
struct timer_key {
    int32_t tick;
    int32_t item;
    uint64_t sequence;
};

/* Zeroed, it is empty. */
struct timers {
    struct timer_key *heap; /* from `count` to `span`, the keys name the items that are free */
    struct timer *items;
    int32_t count;
    int32_t span;
    int32_t capacity;
    uint64_t next_sequence;
};

void timers_reserve(struct timers *timers, int32_t count);
void timers_free(struct timers *timers);
void timers_copy(struct timers *to, const struct timers *from);

/* The timer at a position in the heap, below `count`. */
static inline struct timer *timers_at(const struct timers *timers, int32_t position)
{
    return &timers->items[timers->heap[position].item];
}

/*
 * To restore a saved heap, position by position: the first adds a zeroed timer for timers_at() to
 * find, and the second makes its key once that is filled in. The caller sets `count`.
 */
void timers_append_blank(struct timers *timers);
void timers_make_key(struct timers *timers, int32_t position);

/* Queues a timer, and returns it to be given its subject or group. It is valid until the next. */
struct timer *timers_add(struct timers *timers, int32_t tick, enum timer_kind kind);

/* Those of that kind for the subject of that id stay queued, as for one that has gone. */
void timers_cancel(struct timers *timers, enum timer_kind kind, int32_t id);

/* Takes the first timer, if it is due by `tick`. */
bool timers_take(struct timers *timers, int32_t tick, struct timer *timer);

#endif
