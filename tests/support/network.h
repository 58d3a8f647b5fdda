/*
 * A host and its clients in one thread, joined by a simulated network with a clock of its own.
 * Driven by a seed, it delays, splits, stalls and cuts their connections.
 */
#ifndef REDOUBT_TESTS_NETWORK_H
#define REDOUBT_TESTS_NETWORK_H

#include "net/client/client.h"
#include "net/host/host.h"

enum {
    NETWORK_STEP_MS = 5,
    NETWORK_MAX_ENDPOINTS = 160,
};

/* Content that ends any match within 30 s of its clock, for shipped_content_with(). */
extern const char network_short_match[];

/* Zeroed, it is perfect. It may be changed at any time. */
struct network_faults {
    int delay_ms; /* each way */
    int jitter_ms;
    int down_bytes_per_s; /* 0 for no limit */
    bool splits_reads;
    int stall_every_ms; /* on average, for each direction of each connection; 0 for never */
    int stall_ms;       /* at most */
    int cut_every_ms;   /* either end may be left to find out by the silence */
};

struct packet {
    int64_t due_ms;
    size_t bytes;
};

/* One direction of a connection. */
struct byte_pipe {
    struct buffer bytes;
    struct packet *packets;
    int32_t packet_count;
    int32_t packet_capacity;
    int64_t stalled_until_ms;
    int64_t busy_until_us;
};

struct fake_connection {
    struct endpoint *endpoint; /* NULL once that end has closed */
    bool is_held_by_host;
    bool is_cut;
    struct byte_pipe up;
    struct byte_pipe down;
};

struct endpoint {
    struct client *client; /* NULL for a raw endpoint, whose bytes the test writes to `out` */
    struct fake_connection *connection; /* NULL while it has no connection */
    struct buffer out;
    struct buffer heard; /* every byte that has reached it */
    int write_count;     /* of the host, to it */
    bool is_deaf;        /* it reads nothing */
    bool is_mute;        /* it writes nothing */
};

struct network_plan {
    const struct content_loader *loader;
    struct setup setup; /* its seats at least; the network prepares it, and then owns it */
    const char *bot_name;
    int bot_count;
    bool keeps_bots;
    const char *password;
    int max_ticks;
    uint64_t seed; /* of the faults and of the host's secrets */
    struct network_faults faults;
    bool offers_rematch; /* each has the next seed */
    bool is_resumable;
    const struct content_loader *older_loader; /* if set, revision 1 is served too, with this */
};

struct network {
    struct setup setup;
    struct setup older_setup;
    struct host_options options;
    struct host *host;            /* NULL between network_kill_host() and network_resume_host() */
    struct buffer kept_recording; /* by a host that was killed */
    struct host_save kept_save;
    struct replay resumed; /* which a resumed host borrows */
    bool has_resumed;
    int rematch_count;
    struct network_faults faults;
    struct random random;
    int64_t now_ms;
    int cut_count;
    int endpoint_count;
    struct endpoint endpoints[NETWORK_MAX_ENDPOINTS];
    int connection_span;
    struct fake_connection connections[HOST_MAX_CONNECTIONS];
};

/* A plan for a maze match. */
struct network_plan network_plan(const struct content_loader *loader, int seats, int bot_count);

/* One at a time, since the host's secrets come from a generator that all would share. */
struct network *network_new(struct network_plan plan);
void network_free(struct network *network);

/* The host's name, and if it is NULL the player's, are filled in. */
struct endpoint *network_add_client(struct network *network, struct client_options options);

/* An endpoint with no client. It connects at once, and never reconnects. */
struct endpoint *network_add_raw_endpoint(struct network *network);

void network_step(struct network *network);
void network_run_ms(struct network *network, int duration_ms);

/* Ends the process after an hour of the network's clock. */
#define NETWORK_AWAIT(network, condition)                  \
    while (!(condition)) {                                 \
        network_await_step((network), __FILE__, __LINE__); \
    }
void network_await_step(struct network *network, const char *file, int line);

/* Until the host is over and every client has ended. */
void network_finish(struct network *network);

/* Cuts an endpoint's connection. Both ends find out at once, or neither does. */
void network_cut(struct network *network, struct endpoint *endpoint, bool is_noticed);

/* Adds clients that are ready and do nothing, one after another, so that each has the next seat. */
void network_seat_players(struct network *network, int count);

/* Until the match has started, and each client with a seat has its board. */
void network_await_boards(struct network *network);

/* Adds a client, and waits until it has the game or has been refused. */
struct client *network_join(struct network *network, struct client_options options);

/* The client's link breaks, and it does not call again until `is_mute` is cleared. */
void network_drop(struct network *network, struct endpoint *endpoint);

/*
 * As `kill -9` would: the recording is kept up to its latest checkpoint, the connections break, and
 * calls are refused until a host is resumed from what was kept.
 */
void network_kill_host(struct network *network);
void network_resume_host(struct network *network);

/* Frees its client but keeps the connection, for the test to write to. */
void endpoint_make_raw(struct endpoint *endpoint);

void endpoint_send(struct endpoint *endpoint, const struct message *message);

/* The last message of a kind that has reached an endpoint over its only connection. */
bool endpoint_find(const struct endpoint *endpoint, enum message_kind kind,
                   struct message *message);

#endif
