/*
 * The state of a client, shared by the files that implement it, and private to them. Each file
 * calls only those that are listed before it here; client.c calls them all. requests.c, which has
 * the player's side of client.h, calls none.
 */
#ifndef REDOUBT_NET_CLIENT_STATE_H
#define REDOUBT_NET_CLIENT_STATE_H

#include "model/kept_tokens.h"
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
    char commander[ID_BYTES];
    struct hello hello; /* for the next connection */
    bool asks_for_room; /* before each hello, by... */
    struct service_request request;
    bool wants_replay;
    bool stays;
    bool is_always_ready;
    struct client_status status;
    struct error failure;
    int32_t dismissal;
    bool was_refused;
    bool was_answered; /* at some time, so the address is right */
    int32_t join_count;
    struct kept_tokens kept; /* from before this match */
    int32_t tried_kept_count;

    /* Of the current match. */
    struct welcome welcome;
    struct host_terms terms; /* zeroed from a host without the extensions */
    struct buffer game_text;
    struct replay game;
    bool has_game;
    struct replica replica;
    struct replica friend;
    int32_t friend_seat; /* whose board that is, or NONE */
    struct public_board rival;
    bool offers_rematch;
    enum fetch_state fetch_state;
    uint64_t replay_bytes; /* as offered */
    struct buffer replay;

    /* The player's choices, which each connection is told. */
    bool is_ready;
    struct message watch;
    int32_t followed_seat; /* or NONE */
    bool has_cursor;
    struct point cursor;

    /* Of the current connection. */
    enum transport_state transport;
    bool awaits_welcome; /* to a rematch */
    struct buffer in;
    struct buffer out;
    struct buffer transfer;
    uint64_t received_bytes;
    uint64_t acknowledged_bytes;
    bool has_rival;
    bool has_sent_choices; /* `is_ready` and `watch` */
    bool has_sent_cursor;
    int32_t sent_followed_seat;
    int64_t last_message_ms;
    int64_t ping_due_ms;
    int64_t cursor_due_ms;
    int64_t earned_ms; /* up to when the replica has earned commands during a pause */

    /* For reconnecting. */
    int64_t last_contact_ms; /* the last message from the host, on any connection */
    int64_t advanced_ms;
    int64_t connect_due_ms;
    int32_t retry_ms;
};

static inline bool client_is_extended(const struct client *client)
{
    return client->hello.rules >= EXTENDED_RULES;
}

static inline bool client_is_in_room(const struct client *client)
{
    return client->status.room.name[0] != '\0';
}

static inline bool client_is_coop(const struct client *client)
{
    return seats_are_coop(&client->status.table);
}

/* Whether the loaded game has that cell. */
static inline bool client_has_cell(const struct client *client, struct point at)
{
    const struct map *map = &client->game.setup.map;
    return client->has_game && point_inside(at, map->width, map->height);
}

/* connection.c: how a connection ends, and whether another follows. */

/* Asks the owner to close the connection. CONNECTION_FINISHED is never replaced. */
void client_end_connection(struct client *client, enum connection_state state);

/* Ends the connection, and schedules the next with exponential backoff, or gives up. */
void client_retry_or_fail(struct client *client, const char *cause, bool was_refused,
                          int64_t now_ms);

/* Whether the match would outlive its host; and so when the client gives up on that. */
bool client_may_be_resumed(const struct client *client);
int64_t client_give_up_ms(const struct client *client);

/* Calls again with a kept token that it has not just used: this match's, or with 0 the next. */
bool client_try_kept_token(struct client *client, uint64_t match_id, int64_t now_ms);

void client_handle_dismissal(struct client *client, const struct message *message, int64_t now_ms);

/* receive.c */

/* False for a message that no correct host sends. */
bool client_handle_message(struct client *client, const struct message *message, int64_t now_ms);

#endif
