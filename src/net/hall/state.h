/*
 * What the files of the server's end share. A peer has no queue: it has cursors into what the hall
 * keeps once for all, and each `_send` function advances them while the peer's channel has room.
 */
#ifndef REDOUBT_NET_HALL_STATE_H
#define REDOUBT_NET_HALL_STATE_H

#include "net/hall/options.h"
#include "net/hall/shared_list.h"

enum {
    REFUSAL_TEXT_BYTES = 64,
};

/* A peer's solo game, as far as the hall has it. */
struct relayed_game {
    bool is_offered;
    int32_t watcher_count;
    int32_t told_watcher_count;
    uint32_t news; /* rises when the watchers are to get a FEED */

    uint32_t demand; /* numbers each time that it has had watchers; 0 while it has none */
    uint32_t last_demand;
    uint32_t sent_demand;

    uint32_t generation; /* 0 until the player has met the demand with a START */
    uint32_t last_generation;
    struct buffer recording;
    struct feed_position position;
    uint32_t position_count; /* in this generation */
    size_t position_bytes;   /* of the recording, when the latest came */

    struct chat *chat; /* NULL until the first line */
    int64_t chat_cursor;
};

/* How much of a game a watcher has been sent. */
struct relay_cursor {
    struct hall_peer *player; /* or NULL */
    uint32_t serial;          /* the client's */
    bool owes_end;            /* with no player: a FEED of `end` is to be sent */
    enum watch_state end;
    uint32_t news;
    uint32_t generation;
    size_t offset;
    uint32_t position_count;
    int64_t chat_cursor;
};

struct peer_query {
    uint32_t serial; /* the client's, of its latest */
    bool is_waiting; /* to be passed to the owner */
    struct buffer bytes;
    uint64_t asked; /* the hall's serial of one that the owner has; or 0 */
    int64_t due_ms;

    bool owes_answer;
    bool owes_busy;
    struct buffer answer;
    size_t offset;
};

struct hall_peer {
    int32_t connection;
    bool is_dismissed;
    struct person person; /* with a name that no other peer has */
    struct channel channel;
    int64_t heard_ms;
    int64_t message_due_ms;

    bool owes_ping;
    bool owes_motd;
    bool owes_self;
    struct buffer self; /* encoded; empty until the first round */

    char activity[ACTIVITY_BYTES];
    const struct occupant *presence; /* the room that they are in; or NULL */
    const struct occupant *seat;     /* likewise that in which they have a seat */

    bool is_looking;
    bool owes_listed;
    int32_t list_allowance_bytes;
    struct list_cursor people_cursor;
    struct list_cursor rooms_cursor;

    int64_t muted_until_ms;
    int64_t chat_due_ms;
    int64_t chat_cursor;
    int64_t announcement_cursor;
    char refusal[REFUSAL_TEXT_BYTES]; /* yet to be sent; or empty */

    struct peer_query query;
    struct relayed_game game;
    struct relay_cursor watch;
};

struct hall {
    struct hall_options options;
    int64_t now_ms;
    struct hall_peer **peers; /* by connection; NULL for one not in use */
    int32_t peer_count;
    struct name_index names; /* these two give connections */
    struct name_index accounts;

    bool has_changed; /* in a way that the lists, or a SELF, may show */
    bool has_backlog; /* someone waits for the allowance of the next round */
    int64_t round_due_ms;
    int64_t ping_due_ms;

    int32_t room_count;
    struct room_listing *rooms;
    int32_t occupant_count;
    struct occupant *occupants;
    struct shared_list people_list;
    struct shared_list room_list;
    char motd[MOTD_BYTES];
    struct hall_person described; /* for hall_activity() */

    struct chat chat;
    struct chat announcements;
    int64_t visitors_chat_due_ms;
    int64_t logins_chat_due_ms;

    uint64_t query_serial;
    int32_t asked_count; /* that the owner has yet to answer */
    size_t answer_bytes; /* of all large answers */
    size_t recording_bytes;
};

/* The peer of a connection, unless it is unused or dismissed. */
static inline struct hall_peer *hall_active_peer(const struct hall *hall, int32_t connection)
{
    struct hall_peer *peer = connection != NONE ? hall->peers[connection] : NULL;
    return peer != NULL && !peer->is_dismissed ? peer : NULL;
}

static inline struct hall_peer *hall_next_peer(const struct hall *hall, int32_t connection)
{
    struct hall_peer *peer = NULL;
    while (peer == NULL && connection < hall->options.connection_count) {
        peer = hall_active_peer(hall, connection++);
    }
    return peer;
}

#define HALL_FOR_EACH_PEER(peer, hall)                                          \
    for (struct hall_peer * (peer) = hall_next_peer((hall), 0); (peer) != NULL; \
         (peer) = hall_next_peer((hall), (peer)->connection + 1))

static inline void hall_report(const struct hall *hall, enum hall_event_kind kind,
                               const struct hall_peer *peer, const char *text)
{
    if (hall->options.report != NULL) {
        hall->options.report(hall->options.context,
                             &(struct hall_event){kind, &peer->person, text});
    }
}

/* lists.c: names, and who is where. */

/* Makes the peer's name unique, and enters it. A visitor who has that name gives it up. */
void hall_lists_name(struct hall *hall, struct hall_peer *peer);

void hall_lists_set_rooms(struct hall *hall, const struct room_listing rooms[], int32_t room_count,
                          const struct room_occupant occupants[], int32_t occupant_count);
const char *hall_lists_activity(struct hall *hall, const struct hall_peer *peer);

/* Brings the lists, and each peer's SELF, up to date. */
void hall_lists_update(struct hall *hall);
void hall_lists_send(const struct hall *hall, struct hall_peer *peer);

/* chat.c */

void hall_chat_post(struct hall *hall, const char *text, bool is_announcement);
void hall_chat_say(struct hall *hall, struct hall_peer *peer, enum audience audience,
                   const char *text);
void hall_chat_send(const struct hall *hall, struct hall_peer *peer);

/* queries.c */

void hall_query_take(struct hall *hall, struct hall_peer *peer, const struct hall_message *message);

/* Passes a waiting query to the owner, if the limits allow. */
void hall_query_ask(struct hall *hall, struct hall_peer *peer);
void hall_query_answer(struct hall *hall, const struct hall_query *query,
                       const struct buffer *answer);
void hall_query_send(struct hall *hall, struct hall_peer *peer);
void hall_query_drop(struct hall *hall, struct hall_peer *peer);

/* relay.c: solo games, from their players to their watchers. */

/* For the messages about games. False for what no correct client sends. */
bool relay_take(struct hall *hall, struct hall_peer *peer, const struct hall_message *message);
void relay_send(struct hall_peer *peer);
void relay_leave(struct hall *hall, struct hall_peer *peer);

#endif
