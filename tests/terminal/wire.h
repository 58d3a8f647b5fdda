/* One direction of a link. Like SSH it accepts any amount at once, and delivers it in time. */
#ifndef REDOUBT_TESTS_WIRE_H
#define REDOUBT_TESTS_WIRE_H

#include <stddef.h>
#include <stdint.h>

#include "base/buffer.h"

/* Zeroed, it has no delay and no limit. */
struct wire {
    int64_t delay_ms;
    int64_t bytes_per_s;
    int64_t worst_lag_ms; /* the longest that any byte has spent on it */

    int64_t free_ns;
    struct buffer bytes;
    struct buffer packets;
};

void wire_free(struct wire *wire);
void wire_send(struct wire *wire, const char *bytes, size_t length);

/* When more arrives, on clock_now_ms(); INT64_MAX if nothing is on its way. */
int64_t wire_due_ms(const struct wire *wire);

/* Appends what has arrived. */
void wire_receive(struct wire *wire, struct buffer *out);

#endif
