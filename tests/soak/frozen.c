/* What it costs the host when one player of sixteen stops reading, but goes on sending pings. */
#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <sys/socket.h>

#include "soak/party.h"
#include "soak/soak.h"
#include "support/usage.h"
#include "sys/clock.h"

enum {
    FROZEN = MAX_SEATS - 1,
    ROUNDS = 3,
    LOG_LINE_BYTES = 4096,
    CHAT_GAP_MS = 1000,
    RECEIVE_BUFFER_BYTES = 32 * 1024,
    NORMAL_TICKS = 120 * TICKS_PER_SECOND,

    /* The limit on what is unsent, in a buffer that doubles; and the network thread's share. */
    SLACK_KIBIBYTES = 1024,
};

struct cost {
    double processor_ns;
    double ticks;
    int drop_count;                /* for having too much unsent */
    int64_t most_growth_kibibytes; /* within one period */
};

static void ping(const struct guest *guest)
{
    struct buffer bytes = {0};
    message_write(&bytes, &(struct message){.kind = MESSAGE_PING});
    socket_send(client_thread_poll_target(guest->client_thread).descriptor, &bytes);
    buffer_free(&bytes);
}

/* Game traffic alone would take an hour to reach the limit, so all chat as much as they may. */
static void send_chat(struct soak_party *party)
{
    static int64_t due_ms;
    if (clock_now_ms() < due_ms) {
        return;
    }
    due_ms = clock_now_ms() + CHAT_GAP_MS;
    struct buffer line = {0};
    for (int i = 0; i < MAX_CHAT_CHARACTERS; i++) {
        buffer_append_text(&line, "\xf0\x9f\x8f\xb0");
    }
    for (int seat = 0; seat < FROZEN; seat++) {
        client_say(client_thread_enter(party->guests[seat].client_thread), line.bytes);
        client_thread_leave(party->guests[seat].client_thread, true);
    }
    buffer_free(&line);
}

/* The log is read as it comes, or the chat would crowd out the rest. */
static void count_drops(struct soak_party *party, struct cost *cost)
{
    char line[LOG_LINE_BYTES];
    while (fgets(line, sizeof line, party->host.output) != NULL) {
        bool is_drop = strstr(line, "\"event\":\"left\"") != NULL;
        soak_require(!is_drop || strstr(line, "KiB unsent") != NULL, line);
        cost->drop_count += is_drop;
    }
    clearerr(party->host.output);
}

/* A frozen period lasts until the host has dropped the player. */
static void measure_period(struct soak_party *party, bool is_frozen, struct cost *cost)
{
    int earlier_drops = cost->drop_count;
    int first_tick = party_tick(party);
    struct usage first = usage_of(party->host.pid);
    struct usage last = first;
    while (is_frozen ? cost->drop_count == earlier_drops
                     : party_tick(party) < first_tick + NORMAL_TICKS) {
        soak_require(party_tick(party) < first_tick + TICKS_PER_HOUR, "the host never gave up");
        if (is_frozen) {
            ping(&party->guests[FROZEN]);
        }
        send_chat(party);
        party_poll(party, is_frozen ? FROZEN : NONE);
        count_drops(party, cost);
        last = usage_of(party->host.pid);
        if (last.own_kibibytes - first.own_kibibytes > cost->most_growth_kibibytes) {
            cost->most_growth_kibibytes = last.own_kibibytes - first.own_kibibytes;
        }
    }
    cost->processor_ns += (double)(last.processor_ns - first.processor_ns);
    cost->ticks += party_tick(party) - first_tick;
}

bool soak_frozen(void)
{
    static struct soak_party party;
    party_open(&party,
               "--players 16 --bot idle --seed 1 --speed 10 --horde 50 --content " SOAK_CONTENT,
               "idle");
    for (int seat = 0; seat < FROZEN; seat++) {
        party_join(&party, seat, true);
    }
    int log = fileno(party.host.output);
    fcntl(log, F_SETFL, O_NONBLOCK);
    struct cost normal = {0};
    struct cost frozen = {0};
    for (int round = 0; round < ROUNDS; round++) {
        /* With no threads, it reads nothing unless it is polled. */
        party_join(&party, FROZEN, false);
        /* Left alone, the kernel would take in megabytes for it. */
        setsockopt(client_thread_poll_target(party.guests[FROZEN].client_thread).descriptor,
                   SOL_SOCKET, SO_RCVBUF, &(int){RECEIVE_BUFFER_BYTES}, sizeof(int));
        while (!party_is_complete(&party)) {
            party_poll(&party, NONE);
        }
        measure_period(&party, false, &normal);
        measure_period(&party, true, &frozen);
        party_leave(&party, FROZEN);
    }
    fcntl(log, F_SETFL, 0);
    party_close(&party);

    double normal_ns = normal.processor_ns / normal.ticks;
    double frozen_ns = frozen.processor_ns / frozen.ticks;
    int64_t growth = frozen.most_growth_kibibytes;
    printf("One of 16 froze %d times, and was dropped after %.0f game minutes on average\n", ROUNDS,
           frozen.ticks / ROUNDS / TICKS_PER_SECOND / 60);
    printf("  a tick of the host: %.0f us, against %.0f us between times: %.2fx\n",
           frozen_ns / 1000, normal_ns / 1000, frozen_ns / normal_ns);
    printf("  %s: its memory grew in a freeze by at most %lld KiB of %d allowed\n",
           growth <= SLACK_KIBIBYTES ? "flat" : "GROWING", (long long)growth, SLACK_KIBIBYTES);
    return growth <= SLACK_KIBIBYTES;
}
