#include "core/state/timers.h"

#include <stdlib.h>

#include "base/cache.h"
#include "base/memory.h"

enum {
    KEYS_A_LINE = CACHE_LINE_BYTES / sizeof(struct timer_key),
};

void timers_reserve(struct timers *timers, int32_t count)
{
    if (count > timers->capacity) {
        int32_t had = timers->capacity;
        MEMORY_RESERVE(timers->heap, timers->capacity, count);
        CACHE_RESIZE_ALIGNED(timers->items, had, timers->capacity);
    }
}

void timers_free(struct timers *timers)
{
    free(timers->heap);
    free(timers->items);
    *timers = (struct timers){0};
}

void timers_copy(struct timers *to, const struct timers *from)
{
    timers_reserve(to, from->count);
    for (int32_t at = 0; at < from->count; at++) {
        to->heap[at] = from->heap[at];
        to->heap[at].item = at;
        to->items[at] = *timers_at(from, at);
    }
    to->count = to->span = from->count;
    to->next_sequence = from->next_sequence;
}

void timers_append_blank(struct timers *timers)
{
    timers_reserve(timers, timers->span + 1);
    timers->heap[timers->span] = (struct timer_key){.item = timers->span};
    timers->items[timers->span++] = (struct timer){0};
}

void timers_make_key(struct timers *timers, int32_t position)
{
    timers->heap[position].tick = timers_at(timers, position)->tick;
    timers->heap[position].sequence = timers_at(timers, position)->sequence;
}

/* Has no branch, since which of two children comes first cannot be predicted. */
static bool comes_before(struct timer_key a, struct timer_key b)
{
    return a.tick < b.tick + (a.sequence < b.sequence);
}

/* Puts a key in the hole at `at`, or as far above it as it belongs. */
static void sift_up(struct timer_key heap[], uint32_t at, struct timer_key key)
{
    for (; at > 0 && comes_before(key, heap[(at - 1) / 2]); at = (at - 1) / 2) {
        heap[at] = heap[(at - 1) / 2];
    }
    heap[at] = key;
}

struct timer *timers_add(struct timers *timers, int32_t tick, enum timer_kind kind)
{
    if (timers->count == timers->span) {
        timers_append_blank(timers);
    }
    struct timer_key key = {tick, timers->heap[timers->count].item, timers->next_sequence++};
    timers->items[key.item] = (struct timer){.tick = tick, .kind = kind, .sequence = key.sequence};
    sift_up(timers->heap, (uint32_t)timers->count++, key);
    return &timers->items[key.item];
}

void timers_cancel(struct timers *timers, enum timer_kind kind, int32_t id)
{
    for (int32_t at = 0; at < timers->count; at++) {
        struct timer *timer = timers_at(timers, at);
        if (timer->kind == kind && timer->subject.id == id) {
            timer->subject = HANDLE_GONE;
        }
    }
}

/* The keys three levels below a pair of children, which lie side by side. */
static void prefetch_below(const struct timer_key heap[], uint32_t child, uint32_t count)
{
    uint32_t first = 8 * child + 7;
    uint32_t end = first + 2 * 8;
    for (uint32_t at = first; end <= count && at < end; at += KEYS_A_LINE) {
        cache_prefetch(&heap[at]);
    }
}

/*
 * Floyd's bottom-up deletion: the hole at the top sinks to a leaf, at one comparison a level, and
 * the last key rises from there, which it seldom does far. The heap ends as sifting down leaves it.
 */
bool timers_take(struct timers *timers, int32_t tick, struct timer *timer)
{
    struct timer_key *heap = timers->heap;
    if (timers->count == 0 || heap[0].tick > tick) {
        return false;
    }
    int32_t taken = heap[0].item;
    *timer = timers->items[taken];
    uint32_t last = (uint32_t)--timers->count;
    uint32_t hole = 0;
    for (uint32_t child = 1; child < last; child = 2 * hole + 1) {
        if (last > CACHED_TIMERS) {
            prefetch_below(heap, child, last);
        }
        child += comes_before(heap[child + 1], heap[child]) & (child + 1 < last);
        heap[hole] = heap[child];
        hole = child;
    }
    sift_up(heap, hole, heap[last]);
    heap[last].item = taken;
    if (last > CACHED_TIMERS) {
        /* The next to be taken is at the top, and the one after that is one of its children. */
        cache_prefetch(&timers->items[heap[1].item]);
        cache_prefetch(&timers->items[heap[2].item]);
    }
    return true;
}
