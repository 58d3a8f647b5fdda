/*
 * The real `redoubt server`, with rooms of four real clients that planners play: its processor time
 * and memory, and how many ticks reach the clients on time. Each size is measured in the first
 * minute, and again in the ninth, which the rooms reach at speed and by a restart of the server.
 */
#include <fcntl.h>
#include <math.h>
#include <poll.h>
#include <stdlib.h>

#include "base/integer.h"
#include "base/memory.h"
#include "base/text.h"
#include "net/client/client.h"
#include "support/bench_timer.h"
#include "support/host_process.h"
#include "support/require.h"
#include "support/scratch.h"
#include "support/usage.h"
#include "sys/clock.h"
#include "sys/file.h"

enum {
    SEATS = 4,
    FEW_ROOMS = 10,
    MANY_ROOMS = 100,
    WARM_TICKS = 5 * TICKS_PER_SECOND,
    MEASURED_TICKS = 30 * TICKS_PER_SECOND,
    LATE_TICK = 8 * 60 * TICKS_PER_SECOND,
    STAGE_LIMIT_MS = 600000,
};

struct bench_seat {
    struct client *client;
    int socket;
    struct buffer in;
    int first_tick; /* that is measured, or 0 */
    int count;
    int64_t offsets_ms[MEASURED_TICKS]; /* when each tick came, less its number of tick lengths */
};

struct crowd {
    struct host_process server;
    char root[FILE_PATH_BYTES];
    int count;
    struct bench_seat *seats;
    struct pollfd *polls;
};

struct figures {
    double core_pct;
    double mebibytes;
    double on_time_pct;
    int64_t latest_ms;
    int enemies;
};

static void start_server(struct crowd *crowd, int speed)
{
    char flags[2 * FILE_PATH_BYTES];
    text_format(flags, sizeof flags, "--root %s --speed %d --listen 127.0.0.1:%d", crowd->root,
                speed, crowd->server.address.port);
    crowd->server = host_process_start_server(flags);
}

static void pump(struct crowd *crowd, struct bench_seat *seat, bool is_open, int64_t now_ms)
{
    client_receive(seat->client, seat->in.bytes, seat->in.length, now_ms);
    buffer_truncate(&seat->in, 0);
    const struct client_status *status = client_status(seat->client);
    REQUIRE(!client_status_has_ended(status), "a client ended: %s",
            client_failure(seat->client)->text);
    for (; seat->first_tick > 0 && seat->count < MEASURED_TICKS &&
           seat->first_tick + seat->count <= status->tick;
         seat->count++) {
        seat->offsets_ms[seat->count] = now_ms - (int64_t)seat->count * TICK_MS;
    }
    if (!is_open) {
        socket_close(&seat->socket);
        client_lose_connection(seat->client, "closed", false, now_ms);
    }
    if (client_advance(seat->client, now_ms) == CLIENT_NEEDS_CONNECTION) {
        socket_close(&seat->socket);
        seat->socket = host_process_connect(&crowd->server);
        fcntl(seat->socket, F_SETFL, O_NONBLOCK);
    }
    if (seat->socket != SOCKET_NONE && client_output(seat->client)->length > 0) {
        socket_send(seat->socket, client_output(seat->client));
    }
}

/* All sockets are read before any client works, so that one's work is not another's delay. */
static void run_round(struct crowd *crowd)
{
    for (int i = 0; i < crowd->count; i++) {
        crowd->polls[i] = (struct pollfd){crowd->seats[i].socket, POLLIN, 0};
    }
    poll(crowd->polls, (nfds_t)crowd->count, TICK_MS);
    for (int i = 0; i < crowd->count; i++) {
        struct bench_seat *seat = &crowd->seats[i];
        crowd->polls[i].events = (short)(crowd->polls[i].revents == 0 ||
                                         socket_receive(seat->socket, &seat->in, 1 << 16));
    }
    int64_t now_ms = clock_now_ms();
    for (int i = 0; i < crowd->count; i++) {
        pump(crowd, &crowd->seats[i], crowd->polls[i].events != 0, now_ms);
    }
}

/* Until every client is in step with a running match, at that tick or later. */
static void run_until(struct crowd *crowd, int tick)
{
    int64_t limit_ms = clock_now_ms() + STAGE_LIMIT_MS;
    for (int i = 0; i < crowd->count;) {
        const struct client_status *status = client_status(crowd->seats[i].client);
        if (status->connection == CONNECTION_JOINED && status->tick >= tick &&
            !status->is_host_suspended && !status->waits.is_paused) {
            i++;
        } else {
            REQUIRE(clock_now_ms() < limit_ms, "client %d is stuck at tick %d", i, status->tick);
            run_round(crowd);
        }
    }
}

static int latest_tick(const struct crowd *crowd)
{
    int tick = 0;
    for (int i = 0; i < crowd->count; i++) {
        tick = int_max(tick, client_status(crowd->seats[i].client)->tick);
    }
    return tick;
}

/* A tick is on time if it comes before the next is due, by the schedule of the most prompt. */
static void judge(const struct bench_seat *seat, int *on_time_count, struct figures *figures)
{
    int64_t least_ms = INT64_MAX;
    for (int i = 0; i < MEASURED_TICKS; i++) {
        least_ms = seat->offsets_ms[i] < least_ms ? seat->offsets_ms[i] : least_ms;
    }
    for (int i = 0; i < MEASURED_TICKS; i++) {
        int64_t late_ms = seat->offsets_ms[i] - least_ms;
        *on_time_count += late_ms < TICK_MS;
        figures->latest_ms = late_ms > figures->latest_ms ? late_ms : figures->latest_ms;
    }
    const struct client_status *status = client_status(seat->client);
    figures->enemies += status->scores.seats[status->seat].enemies;
    bench_require(status->resyncs == 0, "a client and the server");
}

static struct figures measure(struct crowd *crowd)
{
    for (int64_t warm_ms = clock_now_ms() + (int64_t)WARM_TICKS * TICK_MS;
         clock_now_ms() < warm_ms;) {
        run_round(crowd);
    }
    for (int i = 0; i < crowd->count; i++) {
        crowd->seats[i].first_tick = client_status(crowd->seats[i].client)->tick + 1;
        crowd->seats[i].count = 0;
    }
    int64_t start_ns = clock_now_ns();
    struct usage before = usage_of(crowd->server.pid);
    for (int i = 0; i < crowd->count; i++) {
        while (crowd->seats[i].count < MEASURED_TICKS) {
            run_round(crowd);
        }
    }
    struct usage after = usage_of(crowd->server.pid);
    struct figures figures = {.core_pct = 100.0 *
                                          (double)(after.processor_ns - before.processor_ns) /
                                          (double)(clock_now_ns() - start_ns),
                              .mebibytes = (double)after.peak_kibibytes / 1024};
    int on_time_count = 0;
    for (int i = 0; i < crowd->count; i++) {
        judge(&crowd->seats[i], &on_time_count, &figures);
        crowd->seats[i].first_tick = 0;
    }
    figures.on_time_pct = 100.0 * on_time_count / (crowd->count * MEASURED_TICKS);
    printf("%3d rooms at tick %5d: %5.1f%% of a core, %5.1f MiB, %6.2f%% on time, the latest by %d "
           "ms; %d enemies\n",
           crowd->count / SEATS, latest_tick(crowd), figures.core_pct, figures.mebibytes,
           figures.on_time_pct, (int)figures.latest_ms, figures.enemies);
    fflush(stdout);
    return figures;
}

/* Returns the seconds from the start of the new server until every room plays again. */
static double restart(struct crowd *crowd, int speed)
{
    host_process_stop(&crowd->server);
    int64_t start_ms = clock_now_ms();
    start_server(crowd, speed);
    run_round(crowd);
    run_until(crowd, 0);
    return (double)(clock_now_ms() - start_ms) / 1000;
}

/* The seeds repeat, so that ten times the rooms is ten times the same work. */
static struct crowd gather(int room_count)
{
    struct crowd crowd = {.count = room_count * SEATS};
    text_format(crowd.root, sizeof crowd.root, "root-%d", room_count);
    start_server(&crowd, 1);
    MEMORY_NEW(crowd.seats, crowd.count);
    MEMORY_NEW(crowd.polls, crowd.count);
    for (int i = 0; i < crowd.count; i++) {
        struct room_request room = {ROOM_NAMED, .game = room_game_default()};
        room.game.seat_count = SEATS;
        room.game.has_seed = true;
        room.game.seed = 1 + (uint64_t)(i / SEATS % FEW_ROOMS);
        text_format(room.name, sizeof room.name, "room %d", i / SEATS);
        crowd.seats[i].socket = SOCKET_NONE;
        crowd.seats[i].client = client_new(
            &(struct client_options){
                .host_name = "the server", .name = "Planner", .bot_name = "planner", .room = &room},
            clock_now_ms());
    }
    run_until(&crowd, 1);
    return crowd;
}

static double run_size(int room_count, struct figures *early, struct figures *late)
{
    struct crowd crowd = gather(room_count);
    *early = measure(&crowd);
    restart(&crowd, 5);
    run_until(&crowd, LATE_TICK);
    double restart_s = restart(&crowd, 1);
    *late = measure(&crowd);
    host_process_stop(&crowd.server);
    for (int i = 0; i < crowd.count; i++) {
        socket_close(&crowd.seats[i].socket);
        buffer_free(&crowd.seats[i].in);
        client_free(crowd.seats[i].client);
    }
    free(crowd.seats);
    free(crowd.polls);
    return restart_s;
}

int main(void)
{
    scratch_enter();
    socket_raise_limit();
    struct figures few[2];
    struct figures many[2];
    run_size(FEW_ROOMS, &few[0], &few[1]);
    double restart_s = run_size(MANY_ROOMS, &many[0], &many[1]);
    bench_at_most("Server, 100 rooms of 4: of a core", fmax(many[0].core_pct, many[1].core_pct),
                  "%", 100);
    bench_at_most("Server, 100 rooms of 4: memory", fmax(many[0].mebibytes, many[1].mebibytes),
                  " MiB", 256);
    bench_at_least("Server, 100 rooms of 4: ticks on time",
                   fmin(many[0].on_time_pct, many[1].on_time_pct), "%", 99);
    bench_at_most("Server, 100 rooms against 10: processor",
                  fmax(many[0].core_pct / few[0].core_pct, many[1].core_pct / few[1].core_pct), "x",
                  11);
    bench_at_most("Server, 100 rooms against 10: memory",
                  fmax(many[0].mebibytes / few[0].mebibytes, many[1].mebibytes / few[1].mebibytes),
                  "x", 11);
    bench_figure("Server, 100 rooms: resuming the ninth minute", restart_s, " s");
    return 0;
}
