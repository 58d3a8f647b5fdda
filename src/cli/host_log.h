/* What a host prints: as text, or as the JSON events of redoubt-protocol(7). */
#ifndef REDOUBT_CLI_HOST_LOG_H
#define REDOUBT_CLI_HOST_LOG_H

#include "net/host/options.h"
#include "sys/socket.h"

void host_log_listening(bool as_json, const struct address *address, int32_t open_seats);
void host_log_event(bool as_json, const struct host_event *event);

/* `replay_path` is NULL if no replay was written. */
void host_log_result(bool as_json, const struct host_result *result, const char *replay_path);

#endif
