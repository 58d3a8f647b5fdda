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
    MISHAP_GAP_TICKS = 30 * TICKS_PER_SECOND,
    DESCRIPTOR_BOUND = 256,
    HOST_SLACK_KIBIBYTES = 2048,
    GUEST_SLACK_KIBIBYTES = 256,
};

struct mishaps {
    struct random random;
    int due_tick;
    int cut_count;
    int departure_count;
};

static bool leads_to_host(int descriptor, const struct party *party)
{
    struct sockaddr_in peer = {0};
    socklen_t length = sizeof peer;
    return getpeername(descriptor, (struct sockaddr *)&peer, &length) == 0 &&
           peer.sin_family == AF_INET && ntohs(peer.sin_port) == party->host.address.port;
}

/* Behind the back of whichever guest has it, who must notice and call again. */
static void cut_a_link(const struct party *party, struct mishaps *mishaps)
{
    int links[DESCRIPTOR_BOUND];
    int count = 0;
    for (int descriptor = STDERR_FILENO + 1; descriptor < DESCRIPTOR_BOUND; descriptor++) {
        if (leads_to_host(descriptor, party)) {
            links[count++] = descriptor;
        }
    }
    if (count > 0 && shutdown(links[random_below(&mishaps->random, count)], SHUT_RDWR) == 0) {
        mishaps->cut_count++;
    }
}

/* One who has left stays away, with a bot in the seat, until their turn comes again. */
static void befall(struct party *party, struct mishaps *mishaps)
{
    int seat = random_below(&mishaps->random, MAX_SEATS);
    if (party->guests[seat].client_thread == NULL) {
        party_admit(party, seat, true);
    } else if (random_chance(&mishaps->random, 50)) {
        cut_a_link(party, mishaps);
    } else {
        party_release(party, seat);
        mishaps->departure_count++;
    }
}

static void gather(struct party *party)
{
    for (int seat = 0; seat < MAX_SEATS; seat++) {
        if (party->guests[seat].client_thread == NULL) {
            party_admit(party, seat, true);
        }
    }
    while (!party_is_whole(party)) {
        party_look(party, NONE);
    }
}

/* A player who leaves gives back a whole process. Here their heap stays behind, free but resident.
 */
static void release_free_pages(void)
{
#ifdef __GLIBC__
    malloc_trim(0);
#endif
}

bool soak_match(int hours)
{
    static struct party party;
    party_open(&party,
               "--players 16 --bot simple --seed 1 --speed 100 --map islet --content " SOAK_CONTENT
               " --record " RECORDING,
               "random");
    gather(&party);

    /* The host's recording, and what it has offered for writing in a crash. */
    struct gauge gauges[] = {
        {"The host", party.host.pid, 2, .slack_kibibytes = HOST_SLACK_KIBIBYTES},
        {"The sixteen players", getpid(), 0, .slack_kibibytes = MAX_SEATS * GUEST_SLACK_KIBIBYTES},
    };
    struct mishaps mishaps = {.random = random_stream(1, 0)};
    while (gauges[0].count < GAUGE_READINGS) {
        party_look(&party, NONE);
        if (party_tick(&party) >= gauge_due_tick(&gauges[0], hours)) {
            gather(&party);
            release_free_pages();
            for (int i = 0; i < COUNT_OF(gauges); i++) {
                party_look(&party, NONE);
                gauge_read(&gauges[i], party_tick(&party));
            }
        } else if (party_tick(&party) >= mishaps.due_tick) {
            mishaps.due_tick = party_tick(&party) + MISHAP_GAP_TICKS;
            befall(&party, &mishaps);
        }
    }
    for (int seat = 0; seat < MAX_SEATS; seat++) {
        soak_require(party.guests[0].status.scores.seats[seat].place == 0, "a base has fallen");
    }
    party_close(&party);
    printf("A match of %d hours: %d links cut, %d players left and returned, and no resync\n",
           hours, mishaps.cut_count, mishaps.departure_count);
    soak_require(mishaps.cut_count > 0 && mishaps.departure_count > 0, "nobody dropped");
    return gauge_judge(gauges, COUNT_OF(gauges), RECORDING);
}
