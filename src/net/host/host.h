/*
 * The host of a match and its rematches, as a state machine that does no I/O: bytes and time in,
 * bytes out. It simulates every board and never waits for a client. Its owner numbers the
 * connections. At each deadline the owner passes in what has arrived, calls host_advance(), and
 * sends each connection's output in one write.
 */
#ifndef REDOUBT_NET_HOST_HOST_H
#define REDOUBT_NET_HOST_HOST_H

#include "net/host/options.h"

struct host;

/* NULL if there is no such bot. */
struct host *host_new(const struct host_options *options, struct error *error);

/*
 * A host for a match that another was running: `match` is from match_resume_live(), and the options
 * have its game alone. It takes over the match, even if it fails because the save does not fit. It
 * waits for those who were playing, paused, for up to HOST_RESUME_LIMIT_MS.
 */
struct host *host_resume(const struct host_options *options, struct match *match,
                         const struct host_save *save, struct error *error);

void host_free(struct host *host);

/*
 * `connection` is any number under HOST_MAX_CONNECTIONS that is not in use. The owner opens it once
 * its hello has come, so the host has no time limit for that.
 */
void host_open_connection(struct host *host, int32_t connection, int64_t now_ms);
void host_receive(struct host *host, int32_t connection, const void *bytes, size_t count,
                  int64_t now_ms);

/* The connection is gone, or its owner has ended it. `cause` is for the log. */
void host_close_connection(struct host *host, int32_t connection, const char *cause);

/* One update: runs the ticks that are due and fills the outputs. Does nothing if it is early. */
void host_advance(struct host *host, int64_t now_ms);

/* When the next update is due; INT64_MAX while only a new connection could change anything. */
int64_t host_deadline_ms(const struct host *host);

/* How often a host of that speed updates: at each multiple of this. */
int32_t host_update_ms(int32_t speed_pct);

/* The owner removes from its front whatever it sends. NULL for an unused number. */
struct buffer *host_output(struct host *host, int32_t connection);

/* Whether the owner should send what it can of the output, and close the connection. */
bool host_is_done_with(const struct host *host, int32_t connection);

/* Ends the match undecided, or closes the lobby. */
void host_stop(struct host *host);

/*
 * Leaves a match that is being played for host_resume(): the recording ends at a checkpoint, with
 * no end line, and the clients are let go to wait for the next host. The host is over at once, and
 * its phase stays PHASE_PLAYING. In any other phase this is host_stop().
 */
void host_suspend(struct host *host);

/* A number that changes whenever host_save() would. It is 0 while no match has started. */
uint32_t host_save_serial(const struct host *host);
void host_save(const struct host *host, struct host_save *save);

/*
 * The second is for a new host. Whoever brings a seat's token gets that seat, and the lead if it
 * had that; but a seat is not reserved, only the last to be given to another.
 */
void host_save_lobby(const struct host *host, struct lobby_save *save);
void host_restore_lobby(struct host *host, const struct lobby_save *save);

/*
 * The match has finished, and those who stayed want another. The owner takes host_result() and the
 * recording, which are final from PHASE_FINISHED on, and calls host_rematch() or host_stop().
 */
bool host_wants_rematch(const struct host *host);

/*
 * Frees the match, and opens a lobby with the same players and bots in the same seats. `games` are
 * as in the options, with the same table of seats and a content that has the bot. They replace the
 * old ones, which the owner may then free. `is_resumable` replaces that of the options.
 */
void host_rematch(struct host *host, const struct host_game games[], int32_t game_count,
                  bool is_resumable);

bool host_is_rematch(const struct host *host);
const struct lobby *host_lobby(const struct host *host);

/* The game that is being served. */
const struct setup *host_setup(const struct host *host);

/* Whether one of its games has that id; and whether that client could play the one it would get. */
bool host_serves(const struct host *host, uint64_t match_id);
bool host_has_game_for(const struct host *host, const struct hello *hello);

/* Each is NONE if there is none. */
int32_t host_connection_in(const struct host *host, int32_t seat);
int32_t host_seat_of(const struct host *host, int32_t connection);
int32_t host_seat_with_token(const struct host *host, const struct token *token);

const char *host_name_of(const struct host *host, int32_t connection);
struct token host_token_of(const struct host *host, int32_t seat);

/* A line of chat from the host itself, to everybody. */
void host_tell_all(struct host *host, const char *text);

/* Dismisses a client for good. A player keeps their seat in a running match. */
void host_remove(struct host *host, int32_t connection, const char *reason);

/* Keeps a client from chatting for so long; 0 lets it again. */
void host_mute(struct host *host, int32_t connection, int32_t seconds);

/* The match has finished, and every client has left or has had its time to. */
bool host_is_over(const struct host *host);

/* NULL unless it has started. Its recording is whole once the phase is PHASE_FINISHED. */
const struct match *host_match(const struct host *host);

void host_result(const struct host *host, struct host_result *result);

#endif
