/* What a host is given, and what it tells its owner. */
#ifndef REDOUBT_NET_HOST_OPTIONS_H
#define REDOUBT_NET_HOST_OPTIONS_H

#include "format/content/loader.h"
#include "match/match.h"
#include "net/message.h"

enum {
    HOST_MAX_CONNECTIONS = 128,
    HOST_MAX_SPEED = 10000,
    HOST_LOADING_LIMIT_MS = 60000,
    HOST_LINGER_LIMIT_MS = 20000,  /* after the end, for clients to download the replay */
    HOST_RESULT_LIMIT_MS = 180000, /* after the end, for those who stay on the result page */
    HOST_REMATCH_LIMIT_MS = 20000, /* from the first wish for a rematch to the next lobby */
    HOST_READY_LIMIT_MS = 60000,
    HOST_QUICK_LIMIT_MS = 10000,    /* in its place in quick play, and before bots fill the seats */
    HOST_RESUME_LIMIT_MS = 60000,   /* for players to return to a resumed match */
    HOST_ABANDON_LIMIT_MS = 120000, /* for anyone to return to a co-op game */
    HOST_CHECKPOINT_GAP_MS = 500,   /* and twice that in a server's room */
    HOST_STAND_IN_TICKS = 15 * TICKS_PER_SECOND,
    HOST_UNSENT_LIMIT_BYTES = 256 * 1024,
};

enum host_event_kind {
    HOST_JOINED,
    HOST_REJOINED,
    HOST_LEFT,    /* text: why */
    HOST_REFUSED, /* text: why */
    HOST_CHAT,
    HOST_STARTED,
    HOST_FELL,
    HOST_RESYNCED,
    HOST_STAND_IN, /* has begun to play for a player who left */
    HOST_PAUSED,   /* by a vote */
    HOST_UNPAUSED,
    HOST_RESUMED, /* a resumed match goes on, having waited for its players */
    HOST_EVENT_KIND_COUNT,
};

/* For the log. Its text is safe to show. */
struct host_event {
    enum host_event_kind kind;
    int32_t tick;
    int32_t revision;      /* of the game that is being served */
    struct chat_line line; /* whom it is about, and the text */
};

struct host_game {
    const struct setup *setup; /* prepared, with its seats */
    const struct content_loader *loader;
    uint64_t match_id; /* by which its clients know it: an odd number, or 0 to have one drawn */
};

/* All that it points to is borrowed for the host's life; the games, until host_rematch(). */
struct host_options {
    /*
     * The game, and then the same under any older revisions, newest first and with the same seats.
     * Whoever enters an empty lobby gets the first of them that it can play.
     */
    struct host_game games[RULES_REVISION];
    int32_t game_count;

    const char *bot_name; /* fills seats */
    int32_t bot_count;    /* the last seats */
    bool keeps_bots;      /* a leader cannot leave it with fewer than that */
    bool is_quick;        /* bots soon fill the empty seats, and nobody may remove a player */

    /* In a server's room: bots left alone do not play flat out, and no game suspends itself. */
    bool is_one_of_many;

    const char *password; /* or NULL */
    int32_t speed_pct;
    int32_t max_ticks; /* 0 for no limit */

    bool offers_rematch; /* the owner answers host_wants_rematch() */

    /*
     * The owner keeps the recording and host_save() as they change. So the recording gets a
     * checkpoint every HOST_CHECKPOINT_GAP_MS, and clients wait minutes for a host that has gone.
     */
    bool is_resumable;

    /* Tokens and the ring's seed come from here, so only a test may make it guessable. */
    void (*fill_secret)(void *bytes, size_t count);

    void (*report)(void *context, const struct host_event *event); /* optional */
    void *context;
};

struct saved_seat {
    char name[ROSTER_NAME_BYTES];
    bool is_bot;
    struct token token;
    struct absences absences; /* its ticks leave out an absence that has not ended */
    int32_t away_tick;        /* when that began, or NONE */
};

/* What a host needs, besides the recording, to resume a match. The tokens make it a secret. */
struct host_save {
    uint64_t match_id;
    int32_t resyncs;
    int32_t rejoins;
    int32_t seat_count;
    struct saved_seat seats[MAX_SEATS];
};

/* How a lobby was seated, for its players to find it so at the next host. It is a secret too. */
struct lobby_save {
    int32_t leader; /* or NONE */
    struct {
        bool has_bot;
        struct token token; /* zeroed unless it is a person's */
    } seats[MAX_SEATS];
};

struct seat_result {
    char name[ROSTER_NAME_BYTES];
    bool is_bot;
    int32_t team;
    int32_t place;        /* 0 if the match was stopped while it stood */
    enum outcome outcome; /* OUTCOME_PLAYING likewise */
    bool has_quit;
    struct absences absences;
    int32_t lives;
    int64_t bytes_out;
    int64_t bytes_in;
};

struct host_result {
    bool has_started;
    int32_t ticks;
    int32_t resyncs;
    int32_t rejoins;
    int32_t seat_count;
    struct seat_result seats[MAX_SEATS];
};

#endif
