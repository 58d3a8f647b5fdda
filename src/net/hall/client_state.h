/* What the files of the client's end share. */
#ifndef REDOUBT_NET_HALL_CLIENT_STATE_H
#define REDOUBT_NET_HALL_CLIENT_STATE_H

#include "net/hall/follower.h"
#include "net/hall/list_copy.h"
#include "net/hall/publisher.h"

enum {
    KEPT_NOTICES = 8,
};

struct client_query {
    enum query_state state;
    uint32_t serial;
    bool is_sent;
    struct buffer bytes;
    struct buffer answer;
    int32_t answer_bytes; /* of the whole */
};

struct hall_client {
    struct service_request request;
    int32_t max_retry_ms;
    int32_t retry_ms;
    bool is_connected;
    bool must_hang_up;
    int64_t connect_ms; /* when it last began to connect, or is next to */
    int64_t heard_ms;
    int64_t reported_ms;
    struct channel channel;

    bool has_changed;
    struct hall_status status; /* without its lists */
    struct list_copy people;
    struct list_copy rooms;
    int32_t notice_count;
    struct hall_notice notices[KEPT_NOTICES];

    bool is_looking;
    bool is_look_sent;
    char activity[ACTIVITY_BYTES];
    bool is_activity_sent;
    struct buffer lines; /* SAY messages that are yet to be sent */
    struct client_query query;
    struct publisher publisher;
    struct follower follower;
};

/* requests.c */

/* The oldest is lost if there is no room. `name` may be empty. */
void hall_client_notify(struct hall_client *client, enum hall_notice_kind kind, const char *name,
                        const char *text);

/* When hall_requests_send() next has work, if there is room; or INT64_MAX. */
int64_t hall_requests_deadline_ms(const struct hall_client *client);
void hall_requests_send(struct hall_client *client, int64_t now_ms);

/* After the end of a connection: what lasts is to be sent again, and the rest fails. */
void hall_requests_reset(struct hall_client *client);

/* For ANSWER and BUSY. False for what no correct server sends. */
bool hall_requests_take_answer(struct hall_client *client, const struct hall_message *message);

#endif
