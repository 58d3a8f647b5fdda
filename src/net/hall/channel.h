/*
 * One end of a connection to the hall, with flow control by a sliding window. Each end reports how
 * many bytes it has read, and the other holds back once a window of them is unreported. What is
 * held back is never queued: it stays in the state that it describes, until there is room.
 */
#ifndef REDOUBT_NET_HALL_CHANNEL_H
#define REDOUBT_NET_HALL_CHANNEL_H

#include "net/hall/message.h"

enum {
    CHANNEL_WINDOW_BYTES = 32 * 1024,
    CHANNEL_REPORT_BYTES = CHANNEL_WINDOW_BYTES / 4,
};

/* Zeroed, it is ready. */
struct channel {
    struct buffer in;
    size_t in_offset;
    struct buffer out; /* the owner removes from its front whatever it sends */
    uint64_t sent_bytes;
    uint64_t confirmed_bytes; /* of those, by the other end */
    uint64_t read_bytes;
    uint64_t reported_bytes; /* of those, to the other end */
};

/* Leaves it zeroed. */
void channel_free(struct channel *channel);

/*
 * The next message of `in`, whose piece lasts until the next call. Call it until it gives no whole
 * one. It acts on a RECEIVED itself, and finds it malformed if it claims bytes that were not sent.
 */
enum read_result channel_read(struct channel *channel, struct hall_message *message);

/* Sends a RECEIVED if enough has been read since the last, or with `is_urgent` anything at all. */
void channel_report(struct channel *channel, bool is_urgent);

/* Whether another message, of any size, may be sent. */
bool channel_has_room(const struct channel *channel);

/* Neither checks for room. `encoded` is from hall_message_keep(). */
void channel_send(struct channel *channel, const struct hall_message *message);
void channel_send_encoded(struct channel *channel, const struct buffer *encoded);

#endif
