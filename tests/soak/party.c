#include "soak/party.h"

#include <signal.h>
#include <string.h>

#include "base/integer.h"
#include "base/text.h"
#include "soak/soak.h"
#include "sys/clock.h"

enum {
    POLL_GAP_MS = 20,
};

static pid_t running_host;

/* Its match would go on for a day. */
static void stop_host_of_failed_soak(void)
{
    if (running_host > 0) {
        kill(running_host, SIGKILL);
    }
}

void party_open(struct soak_party *party, const char *flags, const char *bot_name)
{
    struct error error;
    *party = (struct soak_party){.host = host_process_start(flags, 0), .bot_name = bot_name};
    running_host = party->host.pid;
    atexit(stop_host_of_failed_soak);
    soak_require(store_for_user(&party->store, &error) && waker_open(&party->waker, &error),
                 error.text);
}

void party_close(struct soak_party *party)
{
    kill(party->host.pid, SIGTERM);
    const char *result = host_process_await(&party->host, "\"event\":\"finished\"");
    soak_require(strstr(result, "\"resyncs\":0,") != NULL, result);
    running_host = 0;
    soak_require(host_process_stop(&party->host) == 0, "the host did not exit cleanly");
    for (int seat = 0; seat < MAX_SEATS; seat++) {
        party_leave(party, seat);
    }
    waker_close(&party->waker);
}

void party_join(struct soak_party *party, int seat, bool threaded)
{
    struct guest *guest = &party->guests[seat];
    struct error error;
    char name[ROSTER_NAME_BYTES];
    text_format(name, sizeof name, "Guest %d", seat);
    *guest = (struct guest){.threaded = threaded};
    guest->path = threaded ? path_thread_start(NULL, &error) : NULL;
    struct client_thread_options options = {
        .address = party->host.address,
        .client = {.name = name,
                   .bot_name = party->bot_name,
                   .watches = true,
                   .watched_seat = (seat + 1) % MAX_SEATS,
                   .frame = &guest->observer},
        .store = &party->store,
        .path = guest->path,
        .waker = &party->waker,
        .threaded = threaded,
    };
    guest->client_thread = client_thread_open(&options, &error);
    soak_require(guest->client_thread != NULL, error.text);
    while (guest->join_count == 0) {
        party_poll(party, NONE);
    }
    soak_require(guest->status.seat == seat, "a guest has another seat");
}

void party_leave(struct soak_party *party, int seat)
{
    struct guest *guest = &party->guests[seat];
    if (guest->client_thread == NULL) {
        return;
    }
    client_thread_stop(guest->client_thread);
    if (guest->path != NULL) {
        path_thread_stop(guest->path);
    }
    frame_free(&guest->observer);
    frame_free(&guest->frame);
    client_thread_close(guest->client_thread);
    *guest = (struct guest){0};
}

static void poll_guest(struct guest *guest)
{
    client_thread_catch_up(guest->client_thread);
    const struct client *client = client_thread_enter(guest->client_thread);
    guest->status = *client_status(client);
    guest->join_count = client_join_count(client);
    soak_require(guest->status.connection != CONNECTION_FAILED, client_failure(client)->text);
    soak_require(guest->status.connection != CONNECTION_FINISHED, "the match ended early");
    if (client_board(client) != NULL) {
        guest->frame.event_count = 0; /* they have been shown */
        frame_publish(&guest->frame, &guest->observer, client_board(client));
    }
    client_thread_leave(guest->client_thread, false);
}

void party_poll(struct soak_party *party, int ignored)
{
    clock_sleep_ms(POLL_GAP_MS);
    for (int seat = 0; seat < MAX_SEATS; seat++) {
        if (seat != ignored && party->guests[seat].client_thread != NULL) {
            poll_guest(&party->guests[seat]);
        }
    }
}

int party_tick(const struct soak_party *party)
{
    int tick = 0;
    for (int seat = 0; seat < MAX_SEATS; seat++) {
        tick = int_max(tick, party->guests[seat].status.tick);
    }
    return tick;
}

bool party_is_complete(const struct soak_party *party)
{
    bool is_whole = true;
    for (int seat = 0; seat < MAX_SEATS; seat++) {
        const struct guest *guest = &party->guests[seat];
        is_whole &= guest->status.connection == CONNECTION_JOINED && guest->frame.board != NULL;
        for (int other = 0; other < MAX_SEATS; other++) {
            is_whole &= guest->status.lobby.seats[other].controller == CONTROLLER_PLAYER;
        }
    }
    return is_whole;
}
