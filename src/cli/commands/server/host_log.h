/* What a host prints: as text, or as the JSON events of redoubt-protocol(7). */
#ifndef REDOUBT_CLI_COMMANDS_SERVER_HOST_LOG_H
#define REDOUBT_CLI_COMMANDS_SERVER_HOST_LOG_H

#include "runtime/server/hosted_room.h"

/* `open_seats` is NONE for a match that is resumed. */
void host_log_listening(bool as_json, const struct address *address, int32_t open_seats);
void host_log_event(bool as_json, const struct host_event *event);

/* `replay_path` is where the match was to be recorded, if anywhere. */
void host_log_result(bool as_json, const struct host_ending *ending, const char *replay_path);

/* For a server's log, which adds the time and the room: an event's name, words and members. */
const char *host_event_name(const struct host_event *event);
void host_event_describe(struct buffer *out, const struct host_event *event);
void host_event_write_json(struct buffer *out, const struct host_event *event);
void host_ending_write_json(struct buffer *out, const struct host_ending *ending,
                            const char *replay_path);

/* Warns that a new match is about to take the name of an unfinished one. */
void host_log_unfinished(const char *replay_path);

#endif
