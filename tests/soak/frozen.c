/* What it costs the host when one player of sixteen stops reading, and yet does not fall silent. */
#include <stdio.h>

#include "soak/party.h"
#include "soak/soak.h"
#include "support/usage.h"

enum {
    FROZEN = MAX_SEATS - 1,
    ROUNDS = 3,
    EASE_TICKS = 300 * TICKS_PER_SECOND,

    /* The limit on what is unsent, in a buffer that doubles; and the network thread's share. */
    SLACK_KIBIBYTES = 1024,
};

struct cost {
    double processor_ns;
    double ticks;
    int64_t most_kibibytes;
};

static void ping(const struct guest *guest)
{
    struct buffer bytes = {0};
    message_write(&bytes, &(struct message){.kind = MESSAGE_PING});
    socket_send(remote_outlook(guest->remote).descriptor, &bytes);
    buffer_free(&bytes);
}

/* A frozen spell lasts until the host has given up on the player. */
static void spend_spell(struct party *party, bool is_frozen, struct cost *cost)
{
    const struct lobby_seat *seat = &party->guests[0].bulletin.lobby.seats[FROZEN];
    int first_tick = party_tick(party);
    struct usage first = usage_of(party->host.pid);
    struct usage last = first;
    while (is_frozen ? seat->holder == HOLDER_PLAYER
                     : party_tick(party) < first_tick + EASE_TICKS) {
        if (is_frozen) {
            ping(&party->guests[FROZEN]);
        }
        party_look(party, is_frozen ? FROZEN : NONE);
        last = usage_of(party->host.pid);
        if (last.own_kibibytes > cost->most_kibibytes) {
            cost->most_kibibytes = last.own_kibibytes;
        }
    }
    cost->processor_ns += (double)(last.processor_ns - first.processor_ns);
    cost->ticks += party_tick(party) - first_tick;
}

bool soak_frozen(void)
{
    static struct party party;
    party_open(&party, "--players 16 --bot idle --seed 1 --speed 50 --horde 50", "idle");
    for (int seat = 0; seat < FROZEN; seat++) {
        party_admit(&party, seat, true);
    }
    struct cost first_ease = {0};
    struct cost ease = {0};
    struct cost frost = {0};
    for (int round = 0; round < ROUNDS; round++) {
        /* With no threads, it stands still whenever it is not looked at. */
        party_admit(&party, FROZEN, false);
        while (!party_is_whole(&party)) {
            party_look(&party, NONE);
        }
        spend_spell(&party, false, &ease);
        first_ease = round == 0 ? ease : first_ease;
        spend_spell(&party, true, &frost);
        host_process_await(&party.host, "KiB unsent");
        party_release(&party, FROZEN);
    }
    party_close(&party);

    double ease_ns = ease.processor_ns / ease.ticks;
    double frost_ns = frost.processor_ns / frost.ticks;
    int64_t growth = frost.most_kibibytes - first_ease.most_kibibytes;
    printf("One of 16 froze %d times, and was dropped after %.0f game minutes on average\n", ROUNDS,
           frost.ticks / ROUNDS / TICKS_PER_SECOND / 60);
    printf("  a tick of the host: %.0f us, against %.0f us between times: %.2fx\n", frost_ns / 1000,
           ease_ns / 1000, frost_ns / ease_ns);
    printf("  %s: its memory of %lld KiB grew by at most %lld of %d allowed\n",
           growth <= SLACK_KIBIBYTES ? "flat" : "GROWING", (long long)first_ease.most_kibibytes,
           (long long)growth, SLACK_KIBIBYTES);
    return growth <= SLACK_KIBIBYTES;
}
