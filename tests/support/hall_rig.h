/* A hall and its clients, joined in memory, on a clock of their own. */
#ifndef REDOUBT_TESTS_HALL_RIG_H
#define REDOUBT_TESTS_HALL_RIG_H

#include "net/hall/client.h"
#include "net/hall/hall.h"
#include "net/hall/message.h"

enum {
    RIG_STEP_MS = 50,
};

/* Its place in the rig is the number of its connection. */
struct hall_user {
    struct person person; /* as the server identifies them at each call */
    struct hall_client *client;
    bool is_connected;
    bool is_frozen;        /* its client neither runs nor reads */
    size_t bytes_per_step; /* each way; 0 for no limit */
    size_t bytes_up;
    size_t bytes_down;
    size_t most_unsent_bytes; /* that the hall has held for it */
    struct hall_status status;
    struct feed feed;
    char left_cause[DISMISSAL_BYTES]; /* as the hall last reported it */
};

struct hall_rig {
    struct hall *hall; /* NULL while the server is down */
    int64_t now_ms;
    int32_t capacity;
    int32_t count;
    struct hall_user *users;
    int32_t wake_count; /* steps at which the hall's deadline had come */
    int32_t chat_count;

    /* Queries are answered at once with `answer`; unless they are held, for the test to answer. */
    bool holds_queries;
    struct buffer answer;
    int32_t query_count;
    struct hall_query query; /* the latest */
};

struct hall_rig *hall_rig_new(int32_t capacity);
void hall_rig_free(struct hall_rig *rig);

/* Any but a visitor has their name for an account. They connect at the next step. */
struct hall_user *hall_rig_add(struct hall_rig *rig, enum person_kind kind, const char *name);

/* The same, and runs until they are in. */
struct hall_user *hall_rig_enter(struct hall_rig *rig, enum person_kind kind, const char *name);

void hall_rig_run_ms(struct hall_rig *rig, int32_t duration_ms);

/* Breaks the user's connection, which both ends notice. */
void hall_rig_cut(struct hall_rig *rig, struct hall_user *user);

void hall_rig_stop_server(struct hall_rig *rig);
void hall_rig_start_server(struct hall_rig *rig);

/* Give one end a message, as if the other had sent it. */
void hall_rig_tell_server(struct hall_rig *rig, const struct hall_user *user,
                          const struct hall_message *message);
void hall_rig_tell_client(const struct hall_rig *rig, const struct hall_user *user,
                          const struct hall_message *message);

/* Each brings the user's copy up to date. */
const struct hall_status *hall_user_status(struct hall_user *user);
const struct feed *hall_user_feed(struct hall_user *user);

/* The text of the user's oldest notice, which must be of that kind; or empty if there is none. */
const char *hall_user_notice(const struct hall_user *user, enum hall_notice_kind kind);

/* Grows `text` to that length, with lines that each tell their place. */
void hall_rig_grow_text(struct buffer *text, size_t length);

#endif
