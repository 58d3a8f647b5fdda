/* Integer arithmetic that gives the same answer on every machine. */
#ifndef REDOUBT_BASE_INTEGER_H
#define REDOUBT_BASE_INTEGER_H

#include <stdint.h>

static inline int32_t int_min(int32_t a, int32_t b)
{
    return a < b ? a : b;
}

static inline int32_t int_max(int32_t a, int32_t b)
{
    return a > b ? a : b;
}

static inline int32_t int_clamp(int32_t value, int32_t low, int32_t high)
{
    return int_max(low, int_min(value, high));
}

static inline int32_t int_abs(int32_t value)
{
    return value < 0 ? -value : value;
}

/* -1, 0 or 1, as qsort wants. */
static inline int32_t int_compare(int64_t a, int64_t b)
{
    return (a > b) - (a < b);
}

/* The nearest value that 32 bits hold, so that an endless game saturates instead of wrapping. */
static inline int32_t int_saturate(int64_t value)
{
    return value > INT32_MAX ? INT32_MAX : value < -INT32_MAX ? -INT32_MAX : (int32_t)value;
}

static inline int32_t int_add(int32_t a, int32_t b)
{
    return int_saturate((int64_t)a + b);
}

/* `pct` hundredths of `value`, rounded towards zero and saturated. */
static inline int32_t int_percent(int32_t value, int32_t pct)
{
    return int_saturate((int64_t)value * pct / 100);
}

/* Halves go away from zero, so that a line and its mirror image match. `divisor` is positive. */
static inline int32_t int_divide_nearest(int32_t value, int32_t divisor)
{
    return (2 * value + (value < 0 ? -divisor : divisor)) / (2 * divisor);
}

/* The square root, rounded down, by the binary digit-by-digit method. */
static inline uint32_t int_sqrt(uint64_t value)
{
    uint64_t root = 0;
    uint64_t bit = UINT64_C(1) << ((63 - __builtin_clzll(value | 1)) & ~1);
    for (; bit != 0; bit >>= 2) {
        if (value >= root + bit) {
            value -= root + bit;
            root = (root >> 1) + bit;
        } else {
            root >>= 1;
        }
    }
    return (uint32_t)root;
}

#endif
