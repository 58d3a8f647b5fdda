/*
 * A client of the hall, as a state machine that does no I/O. It keeps what its user has asked for,
 * and tells each new connection all of it.
 */
#ifndef REDOUBT_NET_HALL_CLIENT_H
#define REDOUBT_NET_HALL_CLIENT_H

#include "net/hall/requests.h"

struct hall_client_options {
    struct pass pass;
    const char *name;     /* copied; or NULL */
    int32_t max_retry_ms; /* the pause between tries doubles up to this */
};

enum hall_need {
    HALL_NEEDS_NOTHING,
    HALL_NEEDS_CONNECTION, /* in place of any that it has; the output is for the new one */
    HALL_NEEDS_HANG_UP,
};

struct hall_client *hall_client_new(const struct hall_client_options *options);
void hall_client_free(struct hall_client *client);

/*
 * At each deadline, and when bytes come, the owner passes in what has happened, advances the
 * client, meets its need, and removes from the front of its output whatever it sends.
 */
void hall_client_receive(struct hall_client *client, const void *bytes, size_t count,
                         int64_t now_ms);
void hall_client_lose_connection(struct hall_client *client, const char *cause, int64_t now_ms);
enum hall_need hall_client_advance(struct hall_client *client, int64_t now_ms);
struct buffer *hall_client_output(struct hall_client *client);

/* Any request may bring it forward. */
int64_t hall_client_deadline_ms(const struct hall_client *client);

/* Whether anything that its user can read has changed since the last call. */
bool hall_client_take_change(struct hall_client *client);

enum hall_state hall_client_state(const struct hall_client *client);
void hall_client_copy_status(const struct hall_client *client, struct hall_status *status);

/* As hall_link_reconnect(). */
void hall_client_reconnect(struct hall_client *client, int64_t now_ms);

#endif
