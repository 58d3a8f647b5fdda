/* What a host prints: as text, or as the JSON events of redoubt-protocol(7). */
#ifndef REDOUBT_CLI_HOST_LOG_H
#define REDOUBT_CLI_HOST_LOG_H

#include "runtime/host_thread.h"

/* `open_seats` is NONE for a match that is resumed. */
void host_log_listening(bool as_json, const struct address *address, int32_t open_seats);
void host_log_event(bool as_json, const struct host_event *event);

/* `replay_path` is where the match was to be recorded, if anywhere. */
void host_log_result(bool as_json, const struct host_ending *ending, const char *replay_path);

/* Warns that a new match is about to take the name of an unfinished one. */
void host_log_unfinished(const char *replay_path);

#endif
