/* What everyone in a match may know about the others: who sits where, scores and chat. */
#ifndef REDOUBT_MODEL_LOBBY_H
#define REDOUBT_MODEL_LOBBY_H

#include <stdbool.h>

#include "core/content/rules.h"
#include "core/seats.h"
#include "core/state/board.h"
#include "model/roster.h"

enum {
    MAX_SPECTATORS = 64,
    MAX_NAME_CHARACTERS = 16,
    MAX_CHAT_CHARACTERS = 200,
    CHAT_TEXT_BYTES = MAX_CHAT_CHARACTERS * 4 + 1,
    CHAT_KEPT_LINES = 24,
    STAND_IN_TEXT_BYTES = 256,
};

enum phase {
    PHASE_LOBBY,
    PHASE_PLAYING,
    PHASE_FINISHED,
    PHASE_COUNT,
};

/* Who plays a seat. */
enum controller {
    CONTROLLER_NONE,
    CONTROLLER_PLAYER,
    CONTROLLER_STAND_IN, /* the player is away; a bot steps in after a while */
    CONTROLLER_BOT,
    CONTROLLER_COUNT,
};

struct lobby_seat {
    enum controller controller;
    bool ready; /* after the end: asks for a rematch */
    char name[ROSTER_NAME_BYTES];
};

struct lobby {
    enum phase phase;
    int32_t seat_count; /* 0 until the host has sent it */
    int32_t leader;     /* the seat that may add bots and remove anyone, or NONE */
    int32_t spectator_count;
    struct lobby_seat seats[MAX_SEATS];
};

/* Only what anyone could count by watching the board. */
struct seat_score {
    int32_t lives;
    int32_t enemies;
    int32_t towers;
    int32_t route_steps; /* the shortest */
    int32_t kills;
    int32_t place;     /* from 1, and shared in a tie; 0 while it plays */
    int32_t fell_tick; /* 0 until it loses */
};

struct scoreboard {
    int32_t seat_count;
    struct seat_score seats[MAX_SEATS];

    /* For the seat that receives this. A spectator has none. */
    int32_t target;   /* or NONE */
    int32_t attacker; /* or NONE */
    int32_t held_sends[MAX_SENDS];
};

struct chat_line {
    char name[ROSTER_NAME_BYTES]; /* empty in a notice from the host */
    int32_t seat;                 /* NONE for a spectator or the host */
    char text[CHAT_TEXT_BYTES];
    bool is_for_team;
};

/* The latest lines. Zeroed, it is empty. */
struct chat {
    int64_t total; /* ever added */
    struct chat_line lines[CHAT_KEPT_LINES];
};

/* What happens when a countdown runs out. */
enum countdown {
    COUNTDOWN_NONE,
    COUNTDOWN_START,    /* the match starts, though some are not ready */
    COUNTDOWN_GIVE_WAY, /* those who are not ready give their seats to those who wait */
    COUNTDOWN_LEAD,     /* a player who is ready leads in place of one who is not */
    COUNTDOWN_RESUME,   /* a resumed match goes on without those who have not returned */
    COUNTDOWN_ABANDON,  /* a co-op game that all have left ends */
    COUNTDOWN_REMATCH,  /* the next lobby opens */
    COUNTDOWN_CLOSE,    /* the host leaves the result page */
    COUNTDOWN_FILL,     /* in quick play, bots take the empty seats */
    COUNTDOWN_COUNT,
};

/* Whom and what a match is waiting for. Sets have a bit for each seat. Zeroed by a 1.0 host. */
struct waits {
    enum countdown countdown;
    int32_t seconds_left;
    int32_t queue_length; /* spectators who wait for a seat */
    int32_t queue_place;  /* of this client, from 1; or 0 */

    uint32_t stalled; /* still connected, but silent for most of a second */

    /* Players with no connection, but for those in whose seats a stand-in is playing. */
    uint32_t away;
    int32_t stand_in_ticks[MAX_SEATS]; /* when a stand-in is due in each of those seats, or 0 */

    bool is_paused;       /* by a vote, or during COUNTDOWN_RESUME and COUNTDOWN_ABANDON */
    uint32_t pause_votes; /* for a pause, or during one for going on */
    int32_t votes_needed; /* 0 where there is no voting */
};

struct absences {
    int32_t count;
    int32_t ticks; /* of them all */
};

/* What a stand-in did during the latest absence of this client's player in which one played. */
struct stand_in_report {
    int32_t number; /* rises with each report; 0 before the first */
    int32_t away_ticks;
    int32_t built;
    int32_t upgraded;
    int32_t drafts; /* prizes that it chose */
    int32_t spent_gold;
    char text[STAND_IN_TEXT_BYTES]; /* such as "built 2 Arrow, upgraded 1, for 140 gold" */
};

struct final_seat {
    int32_t team;
    int32_t place;        /* from 1; 0 if the match was stopped while it stood */
    enum outcome outcome; /* OUTCOME_PLAYING if the match was stopped while it stood */
    bool has_quit;        /* a stand-in held it at the end */
    struct absences absences;
};

struct match_result {
    int32_t seat_count; /* 0 until the end, and from a 1.0 host */
    struct final_seat seats[MAX_SEATS];
};

/* Where a player of a co-op game is looking. */
struct seat_cursor {
    bool is_shown; /* never for this client's own seat, a bot or an absent player */
    struct point at;
    int32_t point_count;     /* rises each time that they point, this client too... */
    struct point pointed_at; /* ...at this cell */
};

/* What a client can do on the result page. */
enum rematch {
    REMATCH_NONE,    /* nothing: the match is not over, or the connection has ended */
    REMATCH_OFFERED, /* chat, and ask for a rematch */
    REMATCH_ASKED,
    REMATCH_OPEN, /* the next lobby is open, and waits for client_enter_rematch() */
};

enum connection_state {
    CONNECTION_CONNECTING,
    CONNECTION_LOADING, /* the game is on its way */
    CONNECTION_JOINED,
    CONNECTION_RECONNECTING, /* the link broke, and is being made again */
    CONNECTION_FINISHED,
    CONNECTION_FAILED,
};

/* The room of a server that a client has entered. */
struct entered_room {
    char name[ROSTER_NAME_BYTES]; /* or its code; empty at a host */
    bool is_private;
    bool is_quick;
};

/* All that a client knows of its match, but for boards. It is copied by assignment. */
struct client_status {
    enum connection_state connection;
    int32_t seat; /* NONE for a spectator */
    int32_t tick;
    int32_t round_trip_ms; /* NONE until measured */
    int32_t resyncs;
    int32_t loaded_pct;      /* of the game, while CONNECTION_LOADING; NONE from a 1.0 host */
    int32_t retry_seconds;   /* left, while CONNECTION_RECONNECTING */
    bool is_host_stalled;    /* still connected, but silent for most of a second */
    bool is_host_suspended;  /* it has said that it stops and may be resumed, and is not back */
    bool is_host_old;        /* release 1.0: nobody can change seats */
    struct seat_table table; /* teams and boards; its count is 0 until the game is loaded */
    struct entered_room room;
    struct lobby lobby;
    struct waits waits;
    struct scoreboard scores;
    struct seat_cursor cursors[MAX_SEATS];
    struct stand_in_report stand_in_report;
    struct match_result result;
    enum rematch rematch;
    struct chat chat;
};

static inline bool client_status_has_ended(const struct client_status *status)
{
    return status->connection == CONNECTION_FINISHED || status->connection == CONNECTION_FAILED;
}

void chat_add(struct chat *chat, const struct chat_line *line);

/* 0 is the latest. NULL past the oldest that is kept. */
const struct chat_line *chat_line_back(const struct chat *chat, int32_t age);

#endif
