/* What everyone in a PvP match may know about the others: who sits where, scores and chat. */
#ifndef REDOUBT_MODEL_LOBBY_H
#define REDOUBT_MODEL_LOBBY_H

#include <stdbool.h>

#include "core/content/rules.h"
#include "model/roster.h"

enum {
    MAX_SPECTATORS = 64,
    MAX_NAME_CHARACTERS = 16,
    MAX_CHAT_CHARACTERS = 200,
    CHAT_TEXT_BYTES = MAX_CHAT_CHARACTERS * 4 + 1,
    CHAT_KEPT_LINES = 24,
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
    CONTROLLER_STAND_IN, /* a bot, until the player returns */
    CONTROLLER_BOT,
    CONTROLLER_COUNT,
};

struct lobby_seat {
    enum controller controller;
    bool ready;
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
};

/* The latest lines. Zeroed, it is empty. */
struct chat {
    int64_t total; /* ever added */
    struct chat_line lines[CHAT_KEPT_LINES];
};

enum connection_state {
    CONNECTION_CONNECTING,
    CONNECTION_LOADING, /* the game is on its way */
    CONNECTION_JOINED,
    CONNECTION_RECONNECTING, /* the link broke, and is being made again */
    CONNECTION_FINISHED,
    CONNECTION_FAILED,
};

/* All that a client knows of its match, but for boards. It is copied by assignment. */
struct client_status {
    enum connection_state connection;
    int32_t seat; /* NONE for a spectator */
    int32_t tick;
    int32_t round_trip_ms; /* NONE until measured */
    int32_t resyncs;
    struct lobby lobby;
    struct scoreboard scores;
    struct chat chat;
};

static inline bool client_status_has_ended(const struct client_status *status)
{
    return status->connection == CONNECTION_FINISHED || status->connection == CONNECTION_FAILED;
}

void chat_add(struct chat *chat, const struct chat_line *line);

/* 0 is the latest. NULL past the oldest that is kept. */
const struct chat_line *chat_line_back(const struct chat *chat, int32_t age);

/*
 * Fills `order` with the seats, best first: those still playing by lives, then the rest by place.
 */
void scoreboard_rank(const struct scoreboard *scores, int32_t order[MAX_SEATS]);

#endif
