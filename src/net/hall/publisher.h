/* A client's own solo game, which it offers to the hall and sends on demand. */
#ifndef REDOUBT_NET_HALL_PUBLISHER_H
#define REDOUBT_NET_HALL_PUBLISHER_H

#include "net/hall/channel.h"

/* Zeroed, it has no game. */
struct publisher {
    bool is_publishing;
    struct feed_position position;
    struct buffer recording; /* kept whole, since a watcher may come while the game is paused */

    /* What the present connection has been told. */
    struct upload {
        bool is_offered;
        bool must_withdraw;
        uint32_t demand; /* the server's; 0 while nobody watches */
        bool is_started;
        size_t offset;
        bool has_position;
        int64_t position_due_ms;
    } upload;
};

void publisher_free(struct publisher *publisher);

void publisher_set(struct publisher *publisher, struct feed_position position,
                   const char *recording, size_t length);
void publisher_take_demand(struct publisher *publisher, uint32_t demand);

/* When publisher_send() next has work, if there is room; or INT64_MAX. */
int64_t publisher_deadline_ms(const struct publisher *publisher);
void publisher_send(struct publisher *publisher, struct channel *channel, int64_t now_ms);

#endif
