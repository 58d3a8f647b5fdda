/* Limits on how often something may be done. */
#ifndef REDOUBT_BASE_RATE_H
#define REDOUBT_BASE_RATE_H

#include <stdbool.h>
#include <stdint.h>

/*
 * The generic cell rate algorithm: each use moves `*due_ms`, at first 0, a gap ahead, and a use is
 * refused once that is a whole burst ahead of now.
 */
static inline bool rate_allows(int64_t *due_ms, int64_t now_ms, int32_t gap_ms, int32_t burst)
{
    int64_t from_ms = *due_ms > now_ms ? *due_ms : now_ms;
    if (from_ms >= now_ms + (int64_t)burst * gap_ms) {
        return false;
    }
    *due_ms = from_ms + gap_ms;
    return true;
}

#endif
