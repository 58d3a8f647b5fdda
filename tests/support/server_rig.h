/* A server and its clients in one thread, with perfect links, a clock of their own and no disk. */
#ifndef REDOUBT_TESTS_SERVER_RIG_H
#define REDOUBT_TESTS_SERVER_RIG_H

#include "net/client/client.h"
#include "net/server/moderation.h"
#include "net/server/rooms.h"
#include "net/server/server.h"

enum {
    RIG_CONNECTIONS = 256,

    /* The first byte of a pass says who it is: 1 and up are members "m1" and so on, but for these.
     */
    RIG_BANNED = 200,
    RIG_MUTED,
    RIG_NEVER_IDENTIFIED,
};

/* Its connection's number is its index. */
struct rig_caller {
    struct client *client; /* NULL for one whose bytes the test writes to `out` */
    const char *peer;
    bool is_connected;
    bool is_frozen; /* it neither reads nor calls */
    struct buffer out;
    struct buffer heard;
};

struct server_rig {
    struct server *server;
    int64_t now_ms;
    int caller_count;
    struct rig_caller callers[RIG_CONNECTIONS];
    int event_counts[SERVER_EVENT_KIND_COUNT];
    int max_ticks;       /* of the rooms that are made from now on */
    int work_ms;         /* that each piece of work that the server measures seems to take */
    struct person asked; /* in the latest query of an identity */
};

/* With a `room_limit` of 0 it has the one room of a host, called "main". */
struct server_rig *rig_new(int room_limit);
void rig_free(struct server_rig *rig);

void rig_step(struct server_rig *rig);
void rig_run_ms(struct server_rig *rig, int duration_ms);

/* Adds a client, and runs until it has the game or has failed. */
struct rig_caller *rig_join(struct server_rig *rig, struct client_options options);

/* It connects at once, and never again. */
struct rig_caller *rig_add_raw(struct server_rig *rig, const char *peer);

/* Breaks its link, and keeps it from calling until `is_frozen` is cleared. */
void rig_drop(struct server_rig *rig, struct rig_caller *caller);

/* The last message of a kind that it has heard. */
bool rig_find(const struct rig_caller *caller, enum message_kind kind, struct message *message);

#endif
