/* The state of a client, shared by client.c and receive.c. Private to them. */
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
    TRANSPORT_CLOSING, /* the owner has yet to close the connection */
};

struct client {
    char host_name[HOST_NAME_BYTES];
    char bot_name[BOT_NAME_BYTES];
    struct hello hello; /* for the next connection */
    struct client_status status;
    struct error failure;
    int32_t dismissal;
    bool was_refused;

    bool was_answered; /* at some time, so the address is right */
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

    /* Of the current connection. */
    enum transport_state transport;
    struct buffer in;
    struct buffer out;
    struct buffer transfer;
    uint64_t received_bytes;
    uint64_t acknowledged_bytes;
    bool has_rival;
    bool has_sent_choices; /* `is_ready` and `watch` */
    int64_t last_message_ms;
    int64_t ping_due_ms;

    /* For reconnecting. */
    int64_t last_contact_ms; /* the last message from the host, on any connection */
    int64_t connect_due_ms;
    int32_t retry_ms;
};

/* Asks the owner to close the connection. CONNECTION_FINISHED is never replaced. */
void client_end_connection(struct client *client, enum connection_state state);

/* Ends the connection, and schedules the next with exponential backoff, or gives up. */
void client_retry_or_fail(struct client *client, const char *cause, bool was_refused,
                          int64_t now_ms);

/* False for a message that no correct host sends. */
bool client_handle_message(struct client *client, const struct message *message, int64_t now_ms);

#endif
