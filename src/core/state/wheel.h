/*
 * A timing wheel: for each of the next few ticks, a bit set of the items that are then due. An item
 * may come up before its time, even when it was never scheduled, but never late.
 */
#ifndef REDOUBT_CORE_STATE_WHEEL_H
#define REDOUBT_CORE_STATE_WHEEL_H

#include <stdbool.h>
#include <stdint.h>

enum {
    WHEEL_TICKS = 64,
    WHEEL_WORD_BITS = 64,
};

/* It starts zeroed. */
struct wheel {
    uint64_t *words; /* WHEEL_TICKS rows of `width` */
    int32_t width;
    int32_t capacity;
    int32_t tick; /* the latest that it was turned to, or 0 if the schedule is lost */
};

void wheel_free(struct wheel *wheel);

/* Forgets the schedule, and makes each of `count` items due at `tick`. */
void wheel_restart(struct wheel *wheel, int32_t tick, int32_t count);

/* Starts a tick, at least once before any other call in it. After a gap, every item is due. */
static inline void wheel_turn(struct wheel *wheel, int32_t tick, int32_t count)
{
    if (wheel->tick == 0 || (tick != wheel->tick + 1 && tick != wheel->tick)) {
        wheel_restart(wheel, tick, count);
    }
    wheel->tick = tick;
}

/* The `width` words of a tick. */
static inline uint64_t *wheel_row(const struct wheel *wheel, int32_t tick)
{
    return &wheel->words[(tick & (WHEEL_TICKS - 1)) * wheel->width];
}

static inline void wheel_schedule(struct wheel *wheel, int32_t item, int32_t tick)
{
    wheel_row(wheel, tick)[(uint32_t)item / WHEEL_WORD_BITS] |= UINT64_C(1)
                                                                << (uint32_t)item % WHEEL_WORD_BITS;
}

/* Takes the items of one word of the present tick. */
static inline uint64_t wheel_take(struct wheel *wheel, int32_t word)
{
    uint64_t due = wheel_row(wheel, wheel->tick)[word];
    wheel_row(wheel, wheel->tick)[word] = 0;
    return due;
}

/* Declares `item`, and takes each that is due in the present tick, in rising order. */
#define WHEEL_FOR_EACH_DUE(item, wheel)                                                     \
    for (int32_t(item), word_ = 0; word_ < (wheel)->width; word_++)                         \
        for (uint64_t due_ = wheel_take((wheel), word_);                                    \
             due_ != 0 && ((item) = word_ * WHEEL_WORD_BITS + __builtin_ctzll(due_), true); \
             due_ &= due_ - 1)

#endif
