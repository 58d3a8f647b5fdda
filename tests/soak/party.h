/* Sixteen players in one process, each with the threads, socket and rejoin token of `join`. */
#ifndef REDOUBT_TESTS_PARTY_H
#define REDOUBT_TESTS_PARTY_H

#include "runtime/client_thread.h"
#include "support/host_process.h"

struct guest {
    bool threaded;
    struct client_thread *client_thread; /* NULL while away */
    struct path_thread *path;
    struct frame observer;
    struct frame frame;
    struct client_status status;
    int join_count; /* of this client */
};

struct soak_party {
    struct host_process host;
    const char *bot_name;
    struct store store;
    struct waker waker;
    struct guest guests[MAX_SEATS];
};

/* Starts a host with these flags. The guests then come one by one, each to the next seat. */
void party_open(struct soak_party *party, const char *flags, const char *bot_name);

/* Stops the host, and demands that no board ever had to be sent again. */
void party_close(struct soak_party *party);

/* Waits until the guest is in the match. It watches the next seat's board. */
void party_join(struct soak_party *party, int seat, bool threaded);
void party_leave(struct soak_party *party, int seat);

/* Waits a moment, then takes a frame and the status from each guest but `ignored`. */
void party_poll(struct soak_party *party, int ignored);

/* The latest that any guest has heard of. */
int party_tick(const struct soak_party *party);

/* Whether every guest is in, and knows that all the others are. */
bool party_is_complete(const struct soak_party *party);

#endif
