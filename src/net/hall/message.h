/*
 * The messages of the hall in redoubt-protocol(7), to and from bytes. As with those of a match,
 * reading checks every count and range, and makes all text safe to show.
 */
#ifndef REDOUBT_NET_HALL_MESSAGE_H
#define REDOUBT_NET_HALL_MESSAGE_H

#include "model/server/hall.h"
#include "net/message.h"

enum {
    PIECE_BYTES = 4000, /* of a recording or an answer, in one message */
    HALL_PING_GAP_MS = 10000,
    HALL_SILENCE_LIMIT_MS = 30000,
};

/* The numbers are on the wire. */
enum hall_message_kind {
    HALL_MESSAGE_RECEIVED,                  /* from either end */
    HALL_MESSAGE_DISMISS = MESSAGE_DISMISS, /* also comes before the hall is reached */

    /* From either end: a game passes from its player to the server, and on to each watcher. */
    HALL_MESSAGE_START,
    HALL_MESSAGE_RECORDING,
    HALL_MESSAGE_POSITION,

    /* From a client. */
    HALL_MESSAGE_LOOK,
    HALL_MESSAGE_ACTIVITY,
    HALL_MESSAGE_SAY,
    HALL_MESSAGE_QUERY,
    HALL_MESSAGE_OFFER,
    HALL_MESSAGE_WITHDRAW,
    HALL_MESSAGE_WATCH,

    /* From the server. */
    HALL_MESSAGE_SELF,
    HALL_MESSAGE_PING,
    HALL_MESSAGE_MOTD,
    HALL_MESSAGE_PERSON,
    HALL_MESSAGE_ROOM,
    HALL_MESSAGE_LISTED,
    HALL_MESSAGE_CHAT,
    HALL_MESSAGE_ANSWER,
    HALL_MESSAGE_BUSY,
    HALL_MESSAGE_DEMAND,
    HALL_MESSAGE_FEED,

    HALL_MESSAGE_UNKNOWN, /* any of a later release, which is ignored */
};

enum audience {
    AUDIENCE_HALL,
    AUDIENCE_OWN_GAME,
    AUDIENCE_WATCHED_GAME,
    AUDIENCE_EVERYONE, /* an announcement */
    AUDIENCE_SPEAKER,  /* why their line was refused */
    AUDIENCE_COUNT,
};

/* What became of a request to watch. */
enum watch_state {
    WATCH_LIVE,
    WATCH_ENDED,
    WATCH_MISSING, /* not there, but may be on the way back after a broken link */
    WATCH_GONE,
    WATCH_STATE_COUNT,
};

struct hall_self {
    char name[ROSTER_NAME_BYTES];
    enum person_kind kind;
    bool is_muted;
    int32_t watcher_count;
    bool has_match;
    bool is_in_match;
    struct room_listing match;
};

/* Borrowed: when read, from the input. */
struct hall_piece {
    const char *bytes;
    int32_t length;
};

/* Each member is named for the kinds that use it. */
struct hall_message {
    enum hall_message_kind kind;
    uint32_t serial;         /* START, QUERY, WATCH, ANSWER, BUSY, DEMAND and FEED */
    struct hall_piece piece; /* RECORDING, QUERY and ANSWER */
    union {
        uint64_t received_bytes;
        struct {
            enum dismissal cause;
            char text[DISMISSAL_BYTES];
        } dismiss;
        struct feed_position position; /* without its generation */
        bool flag;                     /* LOOK and OFFER */
        char activity[ACTIVITY_BYTES];
        struct {
            enum audience audience;
            struct chat_line line; /* SAY has the text alone */
        } chat;
        struct hall_self self;
        int32_t online_count; /* PING */
        char motd[MOTD_BYTES];
        struct {
            int32_t number;
            bool is_present;
            union {
                struct hall_person person;
                struct room_listing room;
            };
        } row;
        int32_t answer_bytes; /* of all its pieces */
        struct {
            char name[ROSTER_NAME_BYTES]; /* WATCH has this alone; empty to stop */
            enum watch_state state;
            int32_t watcher_count;
        } feed;
    };
};

void hall_message_write(struct buffer *out, const struct hall_message *message);
enum read_result hall_message_read(const struct buffer *in, size_t *offset,
                                   struct hall_message *message);

/* Makes `*kept` the bytes of the message, and returns whether it held others. */
bool hall_message_keep(struct buffer *kept, const struct hall_message *message);

/* The next piece of `whole`, from `*offset`, which it advances. */
struct hall_piece hall_piece_take(const struct buffer *whole, size_t *offset);

/* As text_sanitize(), for text of several lines, from a file of any system. */
void motd_sanitize(char out[MOTD_BYTES], const char *text);

#endif
