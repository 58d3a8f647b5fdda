/* Writes integers in decimal, for the loops in which printf() would take most of the time. */
#ifndef REDOUBT_BASE_DECIMAL_H
#define REDOUBT_BASE_DECIMAL_H

#include <stdint.h>

enum {
    DECIMAL_MAX_BYTES = 20,
};

/* Returns the end of the text, to which it adds no NUL. */
static inline char *decimal_put(char *at, int64_t number)
{
    *at = '-';
    at += number < 0;
    uint64_t rest = number < 0 ? -(uint64_t)number : (uint64_t)number;
    char *end = at + 1;
    for (uint64_t power = 10; power <= rest; power *= 10) {
        end++;
    }
    for (char *digit = end; digit > at; rest /= 10) {
        *--digit = (char)('0' + rest % 10);
    }
    return end;
}

#endif
