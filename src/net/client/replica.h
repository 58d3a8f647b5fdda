/*
 * A client's own board, simulated again from the stream that the host stamps, and the commands that
 * it has asked for and the host has yet to answer. The board never runs ahead of the host.
 */
#ifndef REDOUBT_NET_CLIENT_REPLICA_H
#define REDOUBT_NET_CLIENT_REPLICA_H

#include "bot/bot.h"
#include "model/frame.h"
#include "net/message.h"

enum {
    REPLICA_MAX_PENDING = 128,
};

enum replica_state {
    REPLICA_OUT_OF_SYNC, /* until the next MESSAGE_SYNC */
    REPLICA_LOADING,     /* which is on its way; the stream is kept for it */
    REPLICA_IN_SYNC,
};

/* Zeroed, it follows nothing. */
struct replica {
    enum replica_state state;
    struct board *board; /* owned; stale unless it follows the stream, and NULL at first */
    struct player bot;   /* plays the board; or nobody */
    struct frame *frame; /* borrowed; optional, and observes it */
    int32_t seat;
    struct frame_notes notes;
    struct buffer backlog;
    int32_t resyncs;

    /* Commands by serial number: answered <= sent <= asked. */
    struct command pending[REPLICA_MAX_PENDING];
    uint32_t asked;
    uint32_t sent;
    uint32_t answered;
    int32_t allowance;
};

void replica_free(struct replica *replica);

/* Stops following, and gives up the unanswered commands: the next snapshot shows their fate. */
void replica_drop_sync(struct replica *replica);

/* Both may ask for a new snapshot through `out`, and are false if the host makes no sense. */
bool replica_handle(struct replica *replica, const struct message *message, struct buffer *out);
bool replica_load(struct replica *replica, struct board *board, struct buffer *out);

/* Queues a command. One that cannot be queued counts as refused. */
void replica_ask(struct replica *replica, const struct command *command);

/* Writes as many queued commands as the host would allow now. */
void replica_send(struct replica *replica, struct buffer *out);

#endif
