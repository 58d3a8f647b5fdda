/*
 * A client's connection to a server's hall. It runs on a thread named "hall", even with
 * --no-threads, so it stays alive through every screen. When the connection breaks it connects
 * again, and restores all that was set here.
 *
 * Any thread may make the calls between opening and closing, and none of them waits for the
 * network. All but hall_link_open() and hall_link_log_in() take a NULL link, and then do nothing;
 * a query then fails.
 */
#ifndef REDOUBT_RUNTIME_HALL_LINK_H
#define REDOUBT_RUNTIME_HALL_LINK_H

#include "model/server/hall.h"
#include "sys/tunnel.h"

struct hall_link_options {
    struct address address;
    struct tunnel *tunnel; /* borrowed, and used in place of the address; or NULL */
    struct pass pass;
    const char *name; /* what a visitor wants to be called; or NULL */
};

struct hall_link;

/* For an ssh:// address: logs in as tunnel_open() does, and sets `tunnel`, which the caller closes.
 */
bool hall_link_log_in(struct hall_link_options *options, const struct tunnel_url *url,
                      struct tunnel_echo echo, struct error *error);

/* Returns at once, in HALL_CONNECTING. NULL only if it cannot have a thread or a pipe. */
struct hall_link *hall_link_open(const struct hall_link_options *options, struct error *error);
void hall_link_close(struct hall_link *link);

/* Goes back to HALL_CONNECTING and calls afresh, so that the server reads a new name by the pass.
 */
void hall_link_reconnect(struct hall_link *link);

/* Waits until the state is not HALL_CONNECTING, or for `limit_ms`. NULL is HALL_UNAVAILABLE. */
enum hall_state hall_link_await(struct hall_link *link, int32_t limit_ms);

/*
 * For one thread to poll; negative for NULL. It is readable once the status, the notices, the
 * answer or the feed may have changed, and until hall_link_catch_up(). Call that before reading.
 */
int hall_link_descriptor(const struct hall_link *link);
void hall_link_catch_up(struct hall_link *link);

/* Replaces `*status`, which is zeroed or an earlier copy, and is for hall_status_free(). */
void hall_link_copy_status(struct hall_link *link, struct hall_status *status);

/* Takes the oldest of the last few. False if there is none. */
bool hall_link_take_notice(struct hall_link *link, struct hall_notice *notice);

/* The lists and the chat are sent only while it looks. At first it does not. */
void hall_link_look(struct hall_link *link, bool is_looking);

/*
 * As in "Maze, wave 12", or empty for the menus. Repeating it costs nothing. The server words a
 * room and a watched game itself, and ignores this from a visitor.
 */
void hall_link_set_activity(struct hall_link *link, const char *text);

/* To the hall; or to the player and watchers of the game that it watches, or else of its own. */
void hall_link_say(struct hall_link *link, const char *text);
void hall_link_say_in_game(struct hall_link *link, const char *text);

/* At most MAX_QUERY_BYTES. It replaces any earlier query, whose answer is then never given. */
void hall_link_query(struct hall_link *link, const void *bytes, size_t count);

/*
 * QUERY_ANSWERED replaces `*answer`. That and QUERY_FAILED are returned once, and then QUERY_NONE.
 * `received_pct`, which may be NULL, is set while it waits.
 */
enum query_state hall_link_take_answer(struct hall_link *link, struct buffer *answer,
                                       int32_t *received_pct);

/*
 * Lets others watch a solo game; the server allows it only with a pass. Call it with the whole
 * recording after each tick or command, and when the speed changes. It copies only what is new,
 * and sends nothing of it while nobody watches. Within a generation the recording only grows.
 */
void hall_link_publish(struct hall_link *link, struct feed_position position, const char *recording,
                       size_t length);

/* Watchers still get the rest of what was published. The next call above starts a generation. */
void hall_link_stop_publishing(struct hall_link *link);

/* The same, but every watcher is sent away at once, even one who waits for the next game. */
void hall_link_refuse_watchers(struct hall_link *link);

/* Watches the person of that name, and so nobody else; or with NULL, nobody. */
void hall_link_watch(struct hall_link *link, const char *name);

/*
 * Brings `*feed` up to date: appends the new bytes to its recording, which it first empties if the
 * generation has changed. Use one `feed`, zeroed at first, for each hall_link_watch().
 */
void hall_link_take_feed(struct hall_link *link, struct feed *feed);

#endif
