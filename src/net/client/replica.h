/*
 * A client's copy of its own board or a friend's, kept by deterministic lockstep: it starts from a
 * snapshot and replays the host's stream of ticks and commands. The player's commands go to the
 * host, and take effect only when they come back in the stream, so the copy never runs ahead. If
 * its hash differs from the host's, it asks for a new snapshot.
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
    REPLICA_LOADING,     /* the snapshot is on its way, and the stream goes to `backlog` */
    REPLICA_IN_SYNC,
};

/* Zeroed, it is out of sync. */
struct replica {
    enum replica_state state;
    struct board *board; /* owned; NULL at first, and stale unless in sync */
    struct player bot;   /* plays the board; or nobody */
    bool bot_pipelines;  /* it may have many commands under way, and hears of each */
    struct frame *frame; /* borrowed; optional, and observes it */
    int32_t seat;        /* whose commands it gives; NONE if it only watches */
    bool is_followed;    /* its stream is that of MESSAGE_FOLLOW */
    struct frame_notes notes;
    struct buffer backlog;
    int32_t resyncs;

    /* Commands by serial number: answered <= sent <= asked. */
    struct command pending[REPLICA_MAX_PENDING];
    uint32_t asked;
    uint32_t sent;
    uint32_t answered;
    int32_t allowance;

    /* To ask for as soon as there is a board. The player did not give that command, and is not told
     * of it. */
    char commander[ID_BYTES];
    uint32_t commander_serial; /* while it is unanswered; otherwise 0 */
};

void replica_free(struct replica *replica);

/* Forgets the unanswered commands too: the next snapshot will show what became of them. A bot that
 * pipelines hears that they were refused as locked. */
void replica_drop_sync(struct replica *replica);

/*
 * For a message of the stream, and for a snapshot, whose board it takes over. Both may ask for a
 * new snapshot through `out`, and are false if the host breaks the protocol.
 */
bool replica_handle(struct replica *replica, const struct message *message, struct buffer *out);
bool replica_load(struct replica *replica, struct board *board, struct buffer *out);

/* The host allows a command for each tick, and during a pause for each TICK_MS. */
void replica_earn(struct replica *replica, int32_t commands);

/* Asks for `commander`, if it is set and the board is in sync. */
void replica_ask_commander(struct replica *replica);

/* Queues a command. One that cannot be queued counts as refused. */
void replica_ask(struct replica *replica, const struct command *command);

/*
 * Writes as many queued commands as the host would allow now. One of a kind that is newer than the
 * game's revision is withheld, and refused as locked in its turn.
 */
void replica_send(struct replica *replica, struct buffer *out);

#endif
