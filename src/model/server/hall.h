/* What a client knows of a server's hall, and of a solo game that it watches or lets others watch.
 */
#ifndef REDOUBT_MODEL_SERVER_HALL_H
#define REDOUBT_MODEL_SERVER_HALL_H

#include "base/buffer.h"
#include "model/server/person.h"
#include "model/server/room.h"

enum {
    MAX_HALL_PEOPLE = 4096, /* that are listed */
    ACTIVITY_BYTES = 96,
    MOTD_BYTES = 1024,
    HALL_CAUSE_BYTES = 400,
    MAX_QUERY_BYTES = 1024,
    MAX_ANSWER_BYTES = 64 << 20,
    MAX_FEED_BYTES = 8 << 20, /* a game with a longer recording cannot be watched */
};

enum whereabouts {
    WHERE_HALL,     /* looks at the lists and the chat */
    WHERE_AWAY,     /* on another screen, such as a solo game's */
    WHERE_WATCHING, /* somebody's solo game */
    WHERE_SEATED,   /* in a room */
    WHERE_SPECTATING,
    WHERE_COUNT,
};

struct hall_person {
    char name[ROSTER_NAME_BYTES]; /* unique in the list, ignoring case */
    enum person_kind kind;
    enum whereabouts where;
    char activity[ACTIVITY_BYTES]; /* as in "Maze, wave 12", "watching NAME" or "in the hall" */
    char room[ROOM_NAME_BYTES];    /* empty unless they are in one that is listed */
    bool can_be_watched;
    int32_t watcher_count;
};

enum hall_state {
    HALL_CONNECTING,
    HALL_OPEN,
    HALL_RECONNECTING, /* the last try failed, or the link broke; it tries for as long as it lives
                        */
    HALL_UNAVAILABLE,  /* final: what answers is a host, and has no hall */
    HALL_DISMISSED,    /* final: kicked, banned or of another version */
};

/* Zeroed, it is empty. It owns its lists. */
struct hall_status {
    enum hall_state state;
    char cause[HALL_CAUSE_BYTES]; /* of the last three states */

    char name[ROSTER_NAME_BYTES]; /* this client's, as others see it; empty until first open */
    enum person_kind kind;
    bool is_muted;
    int32_t watcher_count; /* of this client's own game */
    bool has_match;        /* it has a seat in a room, which may be private, and is not there... */
    bool is_in_match;      /* ...unless this is set too */
    struct room_listing match;

    char motd[MOTD_BYTES]; /* the message of the day: safe text, with '\n' between its lines */
    int32_t online_count;  /* known without looking, and up to ten seconds old */

    /* These change only while the client looks. The lists are in order of name. */
    bool has_lists; /* they have arrived whole */
    int32_t person_count;
    struct hall_person *people; /* this client too */
    int32_t room_count;
    struct room_listing *rooms;
    struct chat chat; /* a line with no name is the server's */

    struct chat game_chat; /* of the game that it watches, or else of its own */
};

void hall_status_free(struct hall_status *status);

/* What is worth showing on any screen. */
enum hall_notice_kind {
    HALL_NOTICE_ANNOUNCEMENT, /* the admin's; it is in `chat` too */
    HALL_NOTICE_WATCHER,      /* a watcher's line to this player; it is in `game_chat` too */
    HALL_NOTICE_REFUSAL,      /* why a line was not passed on, as in "You are muted for 5 min." */
    HALL_NOTICE_DISMISSAL,    /* with HALL_DISMISSED */
    HALL_NOTICE_KIND_COUNT,
};

struct hall_notice {
    enum hall_notice_kind kind;
    struct chat_line line; /* only a watcher's has a name */
};

enum query_state {
    QUERY_NONE,
    QUERY_WAITING,
    QUERY_ANSWERED,
    QUERY_FAILED, /* the link is down, or the server is too busy */
};

/* How far a solo game has come. */
struct feed_position {
    int32_t generation; /* changes whenever the recording starts afresh: a new game, or a rewind */
    int32_t tick;       /* the recording holds every command before it */
    int32_t speed_pct;  /* 0 in a pause */
};

enum feed_state {
    FEED_NONE,    /* nobody is being watched */
    FEED_LOADING, /* no position has come for this generation, or the link is being made again */
    FEED_LIVE,
    FEED_ENDED, /* all has arrived and the player has left the game; their next one will follow */
    FEED_GONE,  /* final: no such player is on, or their game cannot be watched */
    FEED_STATE_COUNT,
};

/* A game as its watcher has it. Zeroed, it is empty; free `recording`. */
struct feed {
    enum feed_state state;
    char name[ROSTER_NAME_BYTES]; /* the player's */
    int32_t watcher_count;
    struct feed_position position; /* never ahead of `recording` */

    /* Another program's bytes, so not to be trusted. They may end within a line. */
    struct buffer recording;
};

#endif
