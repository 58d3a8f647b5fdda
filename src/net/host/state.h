/*
 * The state of a host, shared by the files that implement it, and private to them. Each file calls
 * only those that are listed before it here; host.c calls them all. peers.c, which has the part of
 * host.h that a server needs for its callers, is called by none.
 */
#ifndef REDOUBT_NET_HOST_STATE_H
#define REDOUBT_NET_HOST_STATE_H

#include "bot/bot.h"
#include "match/match.h"
#include "net/host/options.h"

enum {
    TICK_TIME = TICK_MS * 100, /* in the unit of `owed_time` */
};

enum peer_state {
    PEER_FREE,
    PEER_HANDSHAKE,
    PEER_JOINED,
    PEER_DISMISSED,
};

struct traffic {
    int64_t bytes_out;
    int64_t bytes_in;
};

/* Something big on its way, a chunk at a time. */
struct transfer {
    const struct buffer *bytes; /* NULL between transfers */
    enum transfer_kind kind;
    size_t sent_bytes;
    struct buffer own; /* holds a board or a view; every peer shares the game and the replay */

    /* Summed over all its transfers. The difference is in flight. */
    uint64_t total_bytes;
    uint64_t received_bytes;
};

/* How far a peer is with its replica of a board. */
enum stream_state {
    STREAM_NONE,
    STREAM_NEEDS_BOARD,
    STREAM_LIVE, /* it has been sent a snapshot, which the stream keeps current */
};

/* What a peer has been sent of one match, and has asked of it. A welcome starts it afresh. */
struct peer_match {
    int64_t welcomed_ms;
    bool needs_game;
    bool has_game;           /* and has acknowledged it... */
    uint64_t game_end_bytes; /* ...by this total of chunks */

    enum stream_state stream;        /* of its own board, which in co-op is everyone's */
    enum stream_state friend_stream; /* of the board of... */
    int32_t followed_seat;           /* ...this friend */

    int32_t sent_tick;
    uint32_t sent_lobby_revision;
    uint64_t sent_scores_hash;
    uint64_t sent_waits_hash;
    uint64_t sent_cursors_hash;
    bool needs_scores;

    int32_t watched_seat; /* or NONE */
    struct area watched_area;
    bool needs_view;

    bool was_sent_end;
    bool may_fetch_replay; /* once */
    bool needs_replay;
    bool stays; /* on the result page */
    bool wants_rematch;
};

/* A client, as the host sees it: one for each connection. */
struct peer {
    enum peer_state state;
    bool is_extended; /* it can read the messages of EXTENDED_RULES */
    int32_t seat;     /* NONE for a spectator */
    char name[ROSTER_NAME_BYTES];
    struct buffer in;
    struct buffer out;
    struct traffic traffic;

    int64_t join_order;  /* lower for one who was welcomed, or seated, earlier */
    int64_t queue_order; /* likewise for those who wait for a seat; 0 for the rest */
    bool waits_for_seat; /* as do those in the queue, and older clients, which cannot be in it */
    bool is_idle;        /* it has let the ready timer run out, and has not been ready since */

    int64_t last_message_ms;
    int64_t counted_ms;    /* the start of the second in which it has sent... */
    int32_t message_count; /* ...this many */
    int64_t muted_until_ms;
    int64_t chat_due_ms;  /* for rate_allows() */
    int64_t point_due_ms; /* likewise */
    int64_t board_due_ms; /* no snapshot before this */
    bool owes_pong;
    uint64_t ping;

    bool is_between_matches; /* it has been told of the next lobby, and has not entered it */
    struct peer_match match;
    struct transfer transfer;
    struct public_board known; /* the cells of the watched board that it has been sent */
};

/* Whether a bot plays for a player who is away, and what it has done. */
struct stand_in_tally {
    bool is_playing;
    struct stand_in_report report;
    int32_t built[MAX_BUILDING_KINDS];
};

struct host_seat {
    struct peer *peer;      /* or NULL */
    struct token token;     /* an empty seat has one only in a restored lobby */
    bool was_leader;        /* there, until it is taken */
    struct player bot;      /* the seat's own, or a stand-in; or nobody */
    int32_t allowance;      /* commands that it may give now */
    struct traffic traffic; /* of its earlier connections */

    struct absences absences; /* its ticks leave out an absence that has not ended */
    int32_t away_tick;        /* when that began, or NONE */
    struct stand_in_tally stand_in;
    bool has_resigned;
    bool has_claimed; /* the win, by resigning */
    bool has_quit;    /* set at the end */

    bool has_cursor;
    struct point cursor;
};

/* One of the options' games, as it is sent. */
struct served_game {
    const struct setup *setup;
    const struct content_loader *loader;
    struct buffer text; /* the header of a replay, with no roster */
    uint64_t match_id;
    uint64_t start_hash;
};

/* Sets of seats. */
struct pause {
    uint32_t pausers; /* who voted for the present pause; none while the game runs */
    uint32_t votes;   /* for a change */
};

struct host {
    struct host_options options;
    char password[PASSWORD_BYTES]; /* padded with zeros, for secret_equal() */
    struct served_game games[RULES_REVISION];
    const struct served_game *game; /* which changes only while the lobby is empty */

    struct lobby lobby;
    uint32_t lobby_revision;
    int64_t last_order; /* of the peers' join_order and queue_order */
    struct host_seat seats[MAX_SEATS];
    struct peer peers[HOST_MAX_CONNECTIONS];
    int32_t peer_span; /* all from here on have always been free */

    struct match *match; /* NULL in the lobby */
    struct pause pause;
    bool awaits_returns; /* it was resumed, and has not run a tick since */
    bool is_suspended;
    bool is_rematch;
    bool has_turned_away; /* a newcomer, since the end of the match */

    enum countdown countdown;
    int64_t countdown_due_ms;

    struct public_board seen; /* working space */
    int32_t resyncs;
    int32_t rejoins;
    uint32_t save_serial;

    int64_t now_ms;
    int64_t update_due_ms;
    int64_t lobby_due_ms;
    int64_t cursors_due_ms;
    int64_t checkpoint_due_ms;
    int64_t owed_time; /* milliseconds times percent of speed, not yet run as ticks */
    int64_t finished_ms;
    int64_t occupied_ms; /* when the lobby last had anyone in it */
};

/* Declares `name` and visits each peer that is in the match, playing or watching. */
#define HOST_FOR_EACH_PEER(name, host)                                                     \
    for (struct peer * (name) = (host)->peers; (name) < (host)->peers + (host)->peer_span; \
         (name)++)                                                                         \
        if ((name)->state == PEER_JOINED)

#define HOST_FOR_EACH_SEAT(name, host) \
    for (int32_t(name) = 0; (name) < (host)->lobby.seat_count; (name)++)

static inline const struct seat_table *host_table(const struct host *host)
{
    return &host->game->setup->seats;
}

static inline bool host_is_coop(const struct host *host)
{
    return seats_are_coop(host_table(host));
}

static inline bool host_is_person(const struct host *host, int32_t seat)
{
    enum controller controller = host->lobby.seats[seat].controller;
    return controller == CONTROLLER_PLAYER || controller == CONTROLLER_STAND_IN;
}

/* False for a spectator, whose seat is NONE. */
static inline bool host_are_friends(const struct host *host, int32_t seat, int32_t other)
{
    const struct seat *seats = host_table(host)->items;
    return seat != NONE && other != NONE && seats[seat].team == seats[other].team;
}

/* Whether a seat's board is still playing. */
static inline bool host_is_standing(const struct host *host, int32_t seat)
{
    return match_board(host->match, seat)->state.outcome == OUTCOME_PLAYING;
}

/* The board of a peer's own stream. A spectator has one only in co-op. */
static inline const struct board *host_board_of(const struct host *host, const struct peer *peer)
{
    return match_board(host->match, peer->seat != NONE ? peer->seat : 0);
}

/* send.c: messages that go out at once, the log, and timers. */

void peer_send(struct peer *peer, const struct message *message);

/* Sends a message of the stream, preceded by a TICK if one is due. NULL sends only that. */
void peer_stream(const struct host *host, struct peer *peer, const struct message *message);

/* Streams a command that was carried out to all who have a replica of its board, but `asker`. */
void host_stream_command(struct host *host, const struct command *command,
                         const struct peer *asker);

/* A line of chat from the host itself, to one peer or to all. */
void peer_notify(struct peer *peer, const char *text);
PRINTF_LIKE(2, 3) void host_announce(struct host *host, const char *format, ...);

void host_report(const struct host *host, enum host_event_kind kind, int32_t seat, const char *name,
                 const char *text);

/*
 * Starts a countdown unless that one is running, and says whether it has run out. COUNTDOWN_NONE
 * stops any.
 */
bool host_count_down(struct host *host, enum countdown countdown, int32_t limit_ms);

/* absence.c: players who are away from a running match, and their stand-ins. */

/* Records a seat's presence on its board, and streams that. */
void absence_set_presence(struct host *host, int32_t seat, enum presence presence);

/* A player has lost the connection; and has been sent the board again. */
void absence_begin(struct host *host, int32_t number);
void absence_end(struct host *host, int32_t number);

/* Before each tick: lets stand-ins step in, and stops counting for boards that have fallen. */
void absence_tick(struct host *host);
void absence_start_stand_in(struct host *host, int32_t number);

/* For each command of a stand-in that was carried out. */
void absence_tally(struct host *host, const struct command *command, struct purse price);

/* With an absence that has not ended. */
struct absences absence_total(const struct host *host, int32_t seat);

/* coop.c: what the players of a co-op game share besides the board. */

/* Both are false for a cell that the board lacks. */
bool coop_move_cursor(struct host *host, const struct peer *peer, struct point at);
bool coop_point(struct host *host, struct peer *peer, struct point at);

void coop_vote_pause(struct host *host, const struct peer *peer, bool wants_pause);

/* At each update, since a majority also changes when a voter leaves. */
void coop_count_pause_votes(struct host *host);

/* 0 unless a co-op game is being played. */
int32_t coop_pause_votes_needed(const struct host *host);

/* seating.c: who sits where, who leads and who waits. */

/* Recounts the spectators, finds the leader, and marks the lobby as due to be sent again. */
void seating_update(struct host *host);

/* Numbers a name that is in use, so that nobody can speak as another. */
void seating_choose_name(struct host *host, const char *wanted, char name[ROSTER_NAME_BYTES]);

/* Puts a bot in an empty seat, or takes one out. Any other seat stays as it is. */
void seating_fill(struct host *host, int32_t seat, bool with_bot);

/* The first empty seat of a lobby, if possible one that has no token; or NONE. */
int32_t seating_free_seat(const struct host *host);

/* Gives an empty seat, and a new token, to a peer that has none. The peer is not told. */
void seating_take(struct host *host, struct peer *peer, int32_t seat);

void seating_move(struct host *host, struct peer *peer, int32_t seat);
void seating_enqueue(struct host *host, struct peer *peer);

/* Gives the empty seats of a lobby to those who have waited longest. */
void seating_serve_queue(struct host *host);

/* At each update in the lobby. */
void seating_run_ready_timer(struct host *host);
bool seating_are_all_ready(const struct host *host);

/* Takes a peer out of the match. In the lobby that frees its seat; in play it is then away. */
void host_release(struct host *host, struct peer *peer, const char *cause);

/* Sends the peer the reason why it is being disconnected, and releases it. */
PRINTF_LIKE(4, 5)
void host_dismiss(struct host *host, struct peer *peer, enum dismissal cause, const char *format,
                  ...);

/* admit.c: the handshake. */

void admit_hello(struct host *host, struct peer *peer, const struct hello *hello);

/* Whether a client could play the game that it would be given. */
bool admit_has_game_for(const struct host *host, const struct hello *hello);

/* NONE if no seat has that token. */
int32_t admit_seat_of_token(const struct host *host, const struct token *token);

/* Welcomes a peer to the present match. `held_match_id` names the game that it has, or is 0. */
void admit_welcome(struct host *host, struct peer *peer, uint64_t held_match_id);

/* play.c: a match from its start to its end. */

void host_play_start(struct host *host);

/* Gives the bots of a new or a resumed match their seats, and opens play. */
void host_play_open(struct host *host);

/* Runs the ticks that are due, unless the match is paused or waits for its players. */
void host_play_advance(struct host *host, int64_t elapsed_ms);
bool host_play_is_paused(const struct host *host);

/* Issues a command, and streams it to all but `asker`, who may be NULL. */
enum refusal host_play_issue(struct host *host, const struct command *command,
                             const struct peer *asker);

/* Ends the match, or closes the lobby. */
void host_play_finish(struct host *host);
void host_play_result(const struct host *host, struct match_result *result);

/* rematch.c: the result page. */

void rematch_ask(struct host *host, struct peer *peer, bool wants_rematch);

/* At each update after the end. */
void rematch_advance(struct host *host);

/* As of the latest update. */
bool rematch_is_agreed(const struct host *host);

/* Frees the match, and takes those who stayed to a new lobby. */
void rematch_open_lobby(struct host *host);

/* output.c */

/*
 * Completes each peer's output for this update. Commands and chat are there already. State that a
 * newer copy would replace, and the chunks of transfers, are added only here, and only if there is
 * room.
 */
void host_fill_outputs(struct host *host);

/* receive.c */

void host_handle_message(struct host *host, struct peer *peer, const struct message *message);

#endif
