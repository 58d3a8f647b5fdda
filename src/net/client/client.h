/*
 * One player or spectator of a match and its rematches, as a state machine that does no I/O: bytes
 * and time in, bytes out. It has at most one connection, and asks its owner for a new one when that
 * breaks. Nothing that a host sends is trusted.
 */
#ifndef REDOUBT_NET_CLIENT_CLIENT_H
#define REDOUBT_NET_CLIENT_CLIENT_H

#include "base/error.h"
#include "model/frame.h"
#include "model/kept_tokens.h"
#include "net/message.h"

/* Its strings are copied. */
struct client_options {
    const char *host_name; /* for messages */
    const char *name;
    const char *password; /* or NULL */
    const char *bot_name; /* or NULL; a bot is always ready, and plays the seat */
    bool awaits_player;   /* it is always ready, for client_seat_player() */
    enum join_role role;
    bool watches; /* all of one seat's board, from the start */
    int32_t watched_seat;
    bool wants_replay;
    bool stays;                      /* connected after the end, for chat and a rematch */
    const char *commander;           /* or NULL; see client_choose_commander() */
    struct token token;              /* of a seat held earlier, if any */
    const struct room_request *room; /* of a server; NULL for a host, or for quick play */
    struct pass pass;
    struct kept_tokens kept; /* tried if the host does not know `token` */

    /* Optional and borrowed. They observe client_board() and client_friend_board(). */
    struct frame *frame;
    struct frame *friend_frame;
};

struct fetch {
    enum fetch_state state;
    int32_t done_pct;
    const struct buffer *text; /* once done: a complete recording, which the client owns */
};

enum client_need {
    CLIENT_NEEDS_NOTHING,
    CLIENT_NEEDS_CONNECTION, /* close any old one first; the output is for the new one */
    CLIENT_NEEDS_HANG_UP,    /* after sending the output */
};

struct client;

struct client *client_new(const struct client_options *options, int64_t now_ms);
void client_free(struct client *client);

void client_receive(struct client *client, const void *bytes, size_t count, int64_t now_ms);

/* The connection could not be made, or has ended. `was_refused` if nothing listens there. */
void client_lose_connection(struct client *client, const char *cause, bool was_refused,
                            int64_t now_ms);

/*
 * Call it after any other call, and at the deadline; then send the output. It may change the
 * status's `is_host_stalled` and `retry_seconds` though nothing has arrived.
 */
enum client_need client_advance(struct client *client, int64_t now_ms);
int64_t client_deadline_ms(const struct client *client);

/* The owner removes from its front whatever it sends. */
struct buffer *client_output(struct client *client);

/* The first two are sent again after a reconnection. client_watch() is true for a change. */
void client_set_ready(struct client *client, bool ready);
bool client_watch(struct client *client, int32_t seat, struct area area);
void client_fill_seat(struct client *client, int32_t seat, bool with_bot);
void client_remove(struct client *client, const char *name);
void client_say(struct client *client, const char *text);
void client_say_to_team(struct client *client, const char *text);

/*
 * In a lobby, moves to a free seat or swaps with a bot. A spectator takes the seat if it is free,
 * and otherwise joins the queue. So the status's `seat` may change until the match starts.
 */
void client_move_to_seat(struct client *client, int32_t seat);

/* In co-op, asks for this commander when the game starts. It is not counted in client_notes(). */
void client_choose_commander(struct client *client, const char *name);

/* In co-op. The cursor may be set at every frame: it is true for a change, which is sent soon. */
bool client_move_cursor(struct client *client, struct point at);
void client_point(struct client *client, struct point at);

/* In co-op, votes for a pause or for play. To vote for the present state withdraws a vote. */
void client_vote_pause(struct client *client, bool wants_pause);

/*
 * In a team match, keeps a copy of a friend's whole board, or with NONE of nobody's. It is true for
 * a change, and lasts through a reconnection. A seat that is not a friend's counts as NONE.
 */
bool client_follow(struct client *client, int32_t seat);

/* While the status has REMATCH_OFFERED or REMATCH_ASKED. Who has asked is ready in the lobby. */
void client_ask_rematch(struct client *client, bool wants_rematch);

/*
 * Once the status has REMATCH_OPEN, leaves the finished match for the next lobby, within a minute.
 *
 * Only this call and client_free() free the setup, the content, the loader and the fetched replay,
 * so the owner first saves the replay and lets go of all that it has borrowed or made from them:
 * frames, previews, a path thread's copy of the board. The call itself frees the boards, a seated
 * player and the options' frames, which it leaves empty. The client is then as if it had just been
 * welcomed (CONNECTION_LOADING, no setup, no board, notes at 0), but keeps what people said.
 */
void client_enter_rematch(struct client *client);

/* Whether the host carries it out or refuses it is counted in client_notes(). */
void client_command(struct client *client, const struct command *command);

/*
 * Has a player of the owner's play the seat, in place of a built-in bot, once the client has a
 * board. It is asked for all its commands whenever ticks come, and must not wait. They go out as
 * fast as the host allows, and it hears of each in order: of one whose answer was lost, as locked.
 */
void client_seat_player(struct client *client, struct player player);

const struct client_status *client_status(const struct client *client);
struct frame_notes client_notes(const struct client *client);
struct token client_token(const struct client *client);
struct fetch client_fetch(const struct client *client);

/* How many times it has joined the match: more than once after a reconnection. */
int32_t client_join_count(const struct client *client);

/* It has ended, and has no replay on the way. One that stays may still be connected. */
bool client_is_done(const struct client *client);

/* Why the state is CONNECTION_FAILED; and the host's `enum dismissal`, or NONE if it sent none. */
const struct error *client_failure(const struct client *client);
int32_t client_dismissal(const struct client *client);

/* Whether it could not get its seat back if it disconnected now. False if in doubt. */
bool client_is_seat_gone(const struct client *client);

/* Those of the options, with this match's while it has a seat that would outlive the host. */
struct kept_tokens client_kept_tokens(const struct client *client);

/* NULL until the game is loaded. They neither move nor change until client_enter_rematch(). */
const struct setup *client_setup(const struct client *client);
const struct content *client_content(const struct client *client);
const struct content_loader *client_loader(const struct client *client);

/*
 * NULL until the first has come. In co-op a spectator has the board too. The owner may set a
 * board's hooks, but must not keep the pointer: client_receive() may replace the board.
 */
struct board *client_board(const struct client *client);
const struct public_board *client_rival(const struct client *client);

/* The board of the seat given to client_follow(); NULL until that has come. */
const struct board *client_friend_board(const struct client *client);

#endif
