/* The inside of a client, for the files that make one up, and the two ways that its link ends. */
#ifndef REDOUBT_NET_CLIENT_STATE_H
#define REDOUBT_NET_CLIENT_STATE_H

#include "net/client/replica.h"

enum {
    HOST_NAME_BYTES = 280,
};

enum transport_state {
    TRANSPORT_CLOSED,
    TRANSPORT_HANDSHAKE,
    TRANSPORT_OPEN,
    TRANSPORT_CLOSING, /* the owner has yet to hang up */
};

struct client {
    char host_name[HOST_NAME_BYTES];
    char bot_name[BOT_NAME_BYTES];
    struct hello hello; /* for the next link */
    struct client_status status;
    struct error failure;
    int32_t dismissal;
    bool was_refused;

    bool was_answered;
    int32_t join_count;
    struct welcome welcome;
    struct buffer game_text;
    struct replay game;
    bool has_game;
    struct replica replica;
    struct public_board rival;
    bool is_ready;
    struct message watch;

    bool wants_replay;
    enum fetch_state fetch_state;
    uint64_t replay_bytes; /* as offered */
    struct buffer replay;

    /* Of the present link. */
    enum transport_state transport;
    struct buffer in;
    struct buffer out;
    struct buffer transfer;
    uint64_t received_bytes;
    uint64_t acknowledged_bytes;
    bool has_rival;
    bool has_sent_choices;
    int64_t last_message_ms;
    int64_t ping_due_ms;

    /* Of the attempts to make one. */
    int64_t last_contact_ms; /* when a host that had welcomed it last spoke */
    int64_t connect_due_ms;
    int32_t retry_ms;
};

/* Has the owner hang up. A match that has finished stays so, whatever becomes of the link. */
void client_end_connection(struct client *client, enum connection_state connection);

/* Ends the link, and either plans the next call or gives up. */
void client_retry_or_fail(struct client *client, const char *cause, bool was_refused,
                          int64_t now_ms);

/* False for what no host would send. */
bool client_handle_message(struct client *client, const struct message *message, int64_t now_ms);

#endif
