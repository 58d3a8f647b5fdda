/*
 * A server's hall, as a state machine that does no I/O: who is on and what they do, the open rooms,
 * chat, and the relay of solo games to their watchers. Its owner numbers the connections, and
 * drives it as it does a host.
 */
#ifndef REDOUBT_NET_HALL_HALL_H
#define REDOUBT_NET_HALL_HALL_H

#include "net/hall/options.h"

struct hall;

struct hall *hall_new(const struct hall_options *options);
void hall_free(struct hall *hall);

/*
 * As those of net/host/host.h. The person is copied, and replaces any other of the same account.
 * hall_output() makes the output, at almost no cost if there is none: call it for every connection
 * after any other calls.
 */
void hall_open_connection(struct hall *hall, int32_t connection, const struct person *person,
                          int64_t now_ms);
void hall_receive(struct hall *hall, int32_t connection, const void *bytes, size_t count,
                  int64_t now_ms);
void hall_close_connection(struct hall *hall, int32_t connection, const char *cause);
void hall_advance(struct hall *hall, int64_t now_ms);
int64_t hall_deadline_ms(const struct hall *hall);
struct buffer *hall_output(struct hall *hall, int32_t connection);
bool hall_is_done_with(const struct hall *hall, int32_t connection);

/* Once for every query, even if the asker has left. NULL tells them that the server is busy. */
void hall_answer(struct hall *hall, const struct hall_query *query, const struct buffer *answer);

/*
 * All rooms, twice a second; it copies them. Of a private room, only those who have a seat in it
 * are told.
 */
void hall_set_rooms(struct hall *hall, const struct room_listing rooms[], int32_t room_count,
                    const struct room_occupant occupants[], int32_t occupant_count);

void hall_set_message_of_the_day(struct hall *hall, const char *text);

/* A line of chat from the server, such as who has won; an announcement shows on any screen too. */
void hall_post_news(struct hall *hall, const char *text);
void hall_announce(struct hall *hall, const char *text);

/* A new name, or a new time for which they are muted. */
void hall_update_person(struct hall *hall, int32_t connection, const struct person *person,
                        int64_t now_ms);

/* Removes someone, whose client does not call again, and whose kiosk ends with the reason. */
void hall_dismiss(struct hall *hall, int32_t connection, const char *reason);

/* With the name by which the hall knows them, which is unique; NULL once they are dismissed. */
const struct person *hall_person_of(const struct hall *hall, int32_t connection);

/* As in "Maze, wave 12" or "in the hall". It lasts until the next call of any function here. */
const char *hall_activity(struct hall *hall, int32_t connection);

#endif
