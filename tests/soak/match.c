/* A match of sixteen on the loopback, whose players drop and return all the while. */
#include <netinet/in.h>
#include <stdio.h>
#include <sys/socket.h>
#include <unistd.h>
#ifdef __GLIBC__
#include <malloc.h>
#endif

#include "base/random.h"
#include "soak/gauge.h"
#include "soak/party.h"
#include "soak/soak.h"

#define RECORDING "match.replay"

enum {
    FAULT_GAP_TICKS = 30 * TICKS_PER_SECOND,
    DESCRIPTOR_BOUND = 256,
    HOST_SLACK_KIBIBYTES = 2048,
    GUEST_SLACK_KIBIBYTES = 256,
};

struct faults {
    struct random random;
    int due_tick;
    int cut_count;
    int departure_count;
};

static bool leads_to_host(int descriptor, const struct soak_party *party)
{
    struct sockaddr_in peer = {0};
    socklen_t length = sizeof peer;
    return getpeername(descriptor, (struct sockaddr *)&peer, &length) == 0 &&
           peer.sin_family == AF_INET && ntohs(peer.sin_port) == party->host.address.port;
}

/* Shuts a random guest's socket without telling it, so that it must notice and reconnect. */
static void cut_a_link(const struct soak_party *party, struct faults *faults)
{
    int links[DESCRIPTOR_BOUND];
    int count = 0;
    for (int descriptor = STDERR_FILENO + 1; descriptor < DESCRIPTOR_BOUND; descriptor++) {
        if (leads_to_host(descriptor, party)) {
            links[count++] = descriptor;
        }
    }
    if (count > 0 && shutdown(links[random_below(&faults->random, count)], SHUT_RDWR) == 0) {
        faults->cut_count++;
    }
}

/* A guest who has left stays away, with a bot in the seat, until that seat is drawn again. */
static void inject_fault(struct soak_party *party, struct faults *faults)
{
    int seat = random_below(&faults->random, MAX_SEATS);
    if (party->guests[seat].client_thread == NULL) {
        party_join(party, seat, true);
    } else if (random_chance(&faults->random, 50)) {
        cut_a_link(party, faults);
    } else {
        party_leave(party, seat);
        faults->departure_count++;
    }
}

static void await_everyone(struct soak_party *party)
{
    for (int seat = 0; seat < MAX_SEATS; seat++) {
        if (party->guests[seat].client_thread == NULL) {
            party_join(party, seat, true);
        }
    }
    while (!party_is_complete(party)) {
        party_poll(party, NONE);
    }
}

/* A real player who leaves ends a process. Here their heap would stay, free but resident. */
static void release_free_pages(void)
{
#ifdef __GLIBC__
    malloc_trim(0);
#endif
}

bool soak_match(int hours)
{
    static struct soak_party party;
    party_open(&party,
               "--players 16 --bot simple --seed 1 --speed 100 --map islet --content " SOAK_CONTENT
               " --record " RECORDING,
               "random");
    await_everyone(&party);

    /* The host's recording, and what it has offered for writing in a crash. */
    struct gauge gauges[] = {
        {"The host", party.host.pid, 2, .slack_kibibytes = HOST_SLACK_KIBIBYTES},
        {"The sixteen players", getpid(), 0, .slack_kibibytes = MAX_SEATS * GUEST_SLACK_KIBIBYTES},
    };
    struct faults faults = {.random = random_stream(1, 0)};
    while (gauges[0].count < GAUGE_READINGS) {
        party_poll(&party, NONE);
        if (party_tick(&party) >= gauge_due_tick(&gauges[0], hours)) {
            await_everyone(&party);
            release_free_pages();
            for (int i = 0; i < COUNT_OF(gauges); i++) {
                party_poll(&party, NONE);
                gauge_read(&gauges[i], party_tick(&party));
            }
        } else if (party_tick(&party) >= faults.due_tick) {
            faults.due_tick = party_tick(&party) + FAULT_GAP_TICKS;
            inject_fault(&party, &faults);
        }
    }
    for (int seat = 0; seat < MAX_SEATS; seat++) {
        soak_require(party.guests[0].status.scores.seats[seat].place == 0, "a base has fallen");
    }
    party_close(&party);
    printf("A match of %d hours: %d links cut, %d players left and returned, and no resync\n",
           hours, faults.cut_count, faults.departure_count);
    soak_require(faults.cut_count > 0 && faults.departure_count > 0, "nobody dropped");
    return gauge_judge(gauges, COUNT_OF(gauges), RECORDING);
}
