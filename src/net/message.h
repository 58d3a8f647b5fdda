/*
 * The messages of redoubt-protocol(7), to and from bytes. Reading checks every count and range and
 * makes all text safe to show, so the receiver need only check that a message is allowed now.
 */
#ifndef REDOUBT_NET_MESSAGE_H
#define REDOUBT_NET_MESSAGE_H

#include "base/buffer.h"
#include "core/command.h"
#include "format/replay/replay.h"
#include "model/lobby.h"
#include "model/public_board.h"
#include "model/server/person.h"
#include "net/wire.h"

enum {
    /* What only the games of a newer revision send, such as a field of a snapshot, leaves it. */
    PROTOCOL_VERSION = 1,

    /* Only a client and a host that both know this revision exchange the extensions. */
    EXTENDED_RULES = 2,

    TICK_MS = 1000 / TICKS_PER_SECOND,

    CHUNK_BYTES = 1024,
    MAX_TRANSFER_BYTES = 64 << 20,
    TOKEN_BYTES = 16,
    VERSION_BYTES = 32,
    PASSWORD_BYTES = 129,
    DISMISSAL_BYTES = 256,

    /* Hashes, scores and views go out this often. */
    REPORT_TICKS = TICKS_PER_SECOND / 2,

    /* A seat earns one command a tick, and may save up this many. */
    COMMAND_BURST = 40,

    CURSOR_GAP_MS = 100,

    /* A peer has stalled once a ping, or the answer to one, is overdue by the margin. */
    PING_GAP_MS = 300,
    ORIGINAL_PING_GAP_MS = 1000, /* without the extensions */
    STALL_MARGIN_MS = 500,
    SILENCE_LIMIT_MS = 10000,

    /* How long a client retries a host that does not answer, and one whose port is closed. */
    SILENT_RETRY_LIMIT_MS = 30000,
    REFUSED_RETRY_LIMIT_MS = 3000,
    RESUMABLE_RETRY_LIMIT_MS = 300000, /* either, if the host may be resumed */
};

/* The `what` of a resignation that is meant to end a match in which all rivals have quit. */
#define CLAIM_OF_WIN "claim"

/* The numbers are on the wire. The first two, and how they begin, never change. */
enum message_kind {
    MESSAGE_HELLO,
    MESSAGE_DISMISS,

    /* From a client. */
    MESSAGE_READY,
    MESSAGE_FILL,
    MESSAGE_SAY,
    MESSAGE_ASK,
    MESSAGE_WATCH,
    MESSAGE_RESYNC,
    MESSAGE_RECEIVED,
    MESSAGE_PING,
    MESSAGE_REMOVE,
    MESSAGE_FETCH,

    /* From the host. */
    MESSAGE_WELCOME,
    MESSAGE_LOBBY,
    MESSAGE_SCORES,
    MESSAGE_CHAT,
    MESSAGE_CHUNK,
    MESSAGE_PONG,

    /* From the host. These are the "stream", which keeps a client's board in step with it. */
    MESSAGE_SYNC,
    MESSAGE_TICK,
    MESSAGE_COMMAND,
    MESSAGE_REFUSED,
    MESSAGE_HASH,
    MESSAGE_FINISHED,

    /* The extensions, from a client. */
    MESSAGE_TEAM_SAY,
    MESSAGE_MOVE,
    MESSAGE_CURSOR,
    MESSAGE_POINT,
    MESSAGE_PAUSE,
    MESSAGE_FOLLOW,
    MESSAGE_FRIEND_RESYNC,
    MESSAGE_REMATCH,
    MESSAGE_ENTER,

    /* The extensions, from the host. */
    MESSAGE_TERMS,
    MESSAGE_SEAT,
    MESSAGE_WAITS,
    MESSAGE_TEAM_CHAT,
    MESSAGE_CURSORS,
    MESSAGE_POINTED,
    MESSAGE_STAND_IN,
    MESSAGE_RESULT,
    MESSAGE_NEXT_LOBBY,
    MESSAGE_SUSPENDED,

    /* The extensions of the stream. */
    MESSAGE_SEAT_COMMAND,
    MESSAGE_FRIEND_SYNC,
    MESSAGE_FRIEND_HASH,

    /* Between a client and a server, before the hello. */
    MESSAGE_SERVICE,
    MESSAGE_ROOM,

    MESSAGE_KIND_COUNT,
};

enum join_role {
    JOIN_AS_SEAT,
    JOIN_AS_SPECTATE,
    JOIN_AS_ANY,    /* a seat if one is free */
    JOIN_AS_RETURN, /* only to the match that it was disconnected from */
    JOIN_AS_COUNT,
};

/* Why the host disconnects a client, or turns it away. MESSAGE_DISMISS carries it. */
enum dismissal {
    DISMISSAL_VERSION,
    DISMISSAL_PASSWORD,
    DISMISSAL_FULL,
    DISMISSAL_OVER,
    DISMISSAL_REPLACED,
    DISMISSAL_BROKE_RULES,
    DISMISSAL_TOO_SLOW,
    DISMISSAL_REMOVED,
    DISMISSAL_UNAVAILABLE, /* only after MESSAGE_SERVICE: no such room or service */
    DISMISSAL_COUNT,
};

/* What is too big for one message, and is sent in chunks. */
enum transfer_kind {
    TRANSFER_GAME,
    TRANSFER_BOARD,
    TRANSFER_VIEW,
    TRANSFER_REPLAY,
    TRANSFER_FRIEND, /* a board, for MESSAGE_FOLLOW */
    TRANSFER_KIND_COUNT,
};

/* How far a client is with downloading the replay, which it may do after the match. */
enum fetch_state {
    FETCH_NONE,
    FETCH_UNDER_WAY,
    FETCH_DONE,
    FETCH_FAILED,
};

/* A secret with which a player gets a seat back after a disconnection. All zero is no token. */
struct token {
    uint8_t bytes[TOKEN_BYTES];
};

struct hello {
    int32_t protocol;
    int32_t rules; /* the newest revision that the client offers to play */
    char version[VERSION_BYTES];

    /* Not read if `protocol` is another. */
    enum join_role role;
    char name[ROSTER_NAME_BYTES];
    char password[PASSWORD_BYTES];
    struct token token;
    uint64_t match_id; /* of the game that the client holds, or 0 */
};

struct welcome {
    int32_t seat; /* NONE for a spectator */
    struct token token;
    uint64_t match_id;
    uint64_t start_hash; /* of a board at tick 0: proves that both builds agree */
};

/* What a connection to a server is for. */
enum service {
    SERVICE_ROOM, /* a hello follows */
    SERVICE_LIST, /* the answer is a MESSAGE_ROOM for each listed room, and DISMISSAL_OVER */
    SERVICE_HALL, /* from here on, both ends send the messages of net/hall/message.h */
    SERVICE_COUNT,
};

/* A client's first message. Without one it is a visitor, who wants quick play. */
struct service_request {
    enum service service;
    struct pass pass;
    char name[ROSTER_NAME_BYTES]; /* for SERVICE_HALL: what a visitor wants to be called */
    struct room_request room;     /* for SERVICE_ROOM */
};

struct host_terms {
    int32_t game_bytes;
    bool is_resumable;
};

struct chunk {
    enum transfer_kind transfer;
    bool is_last;
    int32_t length;
    char bytes[CHUNK_BYTES];
};

/* Each member is named for the kinds that use it. */
struct message {
    enum message_kind kind;
    union {
        struct service_request service;
        struct room_listing room;
        struct hello hello;
        struct {
            enum dismissal cause;
            char text[DISMISSAL_BYTES];
        } dismiss;
        bool ready;
        struct {
            int32_t seat;
            bool with_bot;
        } fill;
        char name[ROSTER_NAME_BYTES]; /* REMOVE */
        struct chat_line chat;        /* SAY and TEAM_SAY have the text alone */
        struct {
            uint32_t serial; /* the client's, from 1; 0 in what it did not ask for */
            struct command command;
            enum refusal refusal;
        } request; /* ASK, COMMAND, REFUSED and SEAT_COMMAND */
        struct {
            int32_t seat; /* NONE to stop */
            struct area area;
        } watch;
        uint64_t number;        /* RECEIVED, PING, PONG, FINISHED and the hashes */
        struct welcome welcome; /* SEAT has its seat and token alone */
        struct lobby lobby;
        struct scoreboard scores;
        struct chunk chunk;
        int32_t tick; /* TICK */
        int32_t seat; /* MOVE, FOLLOW and FRIEND_SYNC */
        bool flag;    /* PAUSE and REMATCH */
        struct {
            int32_t seat; /* in POINTED alone */
            struct point at;
        } cell; /* CURSOR, POINT and POINTED */
        struct {
            uint32_t seats; /* a bit for each that has one */
            struct point cells[MAX_SEATS];
        } cursors;
        struct host_terms terms;
        struct waits waits;
        struct stand_in_report stand_in_report;
        struct {
            bool offers_rematch;
            struct match_result result;
        } end; /* RESULT */
    };
};

static inline bool message_is_extension(enum message_kind kind)
{
    return kind > MESSAGE_FINISHED;
}

/* Apart from its hello. */
static inline bool message_is_from_client(enum message_kind kind)
{
    return (kind >= MESSAGE_READY && kind <= MESSAGE_FETCH) ||
           (kind >= MESSAGE_TEAM_SAY && kind <= MESSAGE_ENTER);
}

static inline int32_t ping_gap_ms(bool is_extended)
{
    return is_extended ? PING_GAP_MS : ORIGINAL_PING_GAP_MS;
}

static inline int32_t stall_limit_ms(bool is_extended)
{
    return ping_gap_ms(is_extended) + STALL_MARGIN_MS;
}

/* For a countdown: rounded up, and never negative. */
static inline int32_t seconds_until(int64_t due_ms, int64_t now_ms)
{
    return due_ms > now_ms ? (int32_t)((due_ms - now_ms + 999) / 1000) : 0;
}

/* Appends one message. */
void message_write(struct buffer *out, const struct message *message);

/* Reads the message at `*offset`, and if it is whole moves the offset past it. */
enum read_result message_read(const struct buffer *in, size_t *offset, struct message *message);

/* Compares in constant time, so that timing reveals nothing of a token or a password. */
bool secret_equal(const void *a, const void *b, size_t count);

bool token_is_set(const struct token *token);

/* TRANSFER_GAME carries the game as text: the header of its replay, without the roster. */
void game_text_write(struct buffer *out, const struct setup *setup,
                     const struct content_loader *loader);

/* The deep hash of a board at tick 0. Builds that differ in it cannot share a snapshot. */
uint64_t game_text_start_hash(const struct setup *setup, const struct content *content);

/* `game` borrows the text, and is for replay_free() unless this fails. */
bool game_text_read(struct replay *game, const struct buffer *text, uint64_t start_hash,
                    struct error *error);

#endif
