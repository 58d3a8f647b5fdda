#include "base/random.h"
#include "core/state/timers.h"
#include "support/harness.h"

/* The textbook's binary heap. A snapshot holds the heap as it lies, so even its shape must match.
 */
struct plain_heap {
    int64_t keys[4096];
    int32_t count;
};

static int64_t key_of(const struct timer *timer)
{
    return timer->tick * (INT64_C(1) << 32) + (int64_t)timer->sequence;
}

static void swap(struct plain_heap *heap, int32_t a, int32_t b)
{
    int64_t held = heap->keys[a];
    heap->keys[a] = heap->keys[b];
    heap->keys[b] = held;
}

static void plain_add(struct plain_heap *heap, int64_t key)
{
    int32_t at = heap->count++;
    for (heap->keys[at] = key; at > 0 && key < heap->keys[(at - 1) / 2]; at = (at - 1) / 2) {
        swap(heap, at, (at - 1) / 2);
    }
}

static int64_t plain_take(struct plain_heap *heap)
{
    swap(heap, 0, --heap->count);
    for (int32_t at = 0, child = 1; child < heap->count; at = child, child = 2 * at + 1) {
        child += child + 1 < heap->count && heap->keys[child + 1] < heap->keys[child];
        if (heap->keys[at] < heap->keys[child]) {
            break;
        }
        swap(heap, at, child);
    }
    return heap->keys[heap->count];
}

TEST(the_timers_lie_and_come_due_as_in_a_textbook_heap)
{
    struct plain_heap plain = {0};
    struct timers both[2] = {{0}, {0}};
    struct random random = {1};
    for (int32_t tick = 0; tick < 600; tick++) {
        struct timers *timers = &both[tick / 50 % 2];
        if (tick % 50 == 0) {
            timers_copy(timers, &both[1 - tick / 50 % 2]);
        }
        for (int32_t left = tick % 200 < 100 ? random_below(&random, 12) : 0; left > 0; left--) {
            struct timer timer = {.tick = tick + random_below(&random, 60),
                                  .sequence = timers->next_sequence};
            plain_add(&plain, key_of(&timer));
            timers_add(timers, timer.tick, TIMER_SPAWN);
        }
        for (struct timer timer; timers_take(timers, tick, &timer);) {
            REQUIRE(timer.tick == tick && key_of(&timer) == plain_take(&plain), "tick %d", tick);
        }
        REQUIRE(timers->count == plain.count, "the count at tick %d", tick);
        for (int32_t at = 0; at < plain.count; at++) {
            REQUIRE(key_of(timers_at(timers, at)) == plain.keys[at], "%d at tick %d", at, tick);
        }
    }
    ck_assert_uint_gt(both[1].next_sequence, 1000);
    timers_free(&both[0]);
    timers_free(&both[1]);
}
