#include "support/network.h"

#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "core/game.h"
#include "support/require.h"

enum {
    /* What the kernels and the network thread would hold between them. */
    DUCT_BYTES = 64 * 1024,
    TICK_MS = 1000 / TICKS_PER_SECOND,
    HOUR_MS = 60 * 60 * 1000,
};

const char network_short_match[] =
    "{'rules':{'versus':{'pulse_ticks':70,'shuffle_pulses':2,'siege_from_pulse':8,"
    "'siege_lives':500,'income_gold':40}}}";

static struct random secrets;

static void fill_secret(void *bytes, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        ((uint8_t *)bytes)[i] = (uint8_t)random_next(&secrets);
    }
}

struct network_plan network_plan(const struct content_loader *loader, int seats, int bot_count)
{
    struct network_plan plan = {loader, setup_default(), "simple", .bot_count = bot_count};
    plan.setup.seats = seats_ring(seats);
    return plan;
}

struct network *network_new(struct network_plan plan)
{
    struct error error;
    struct network *network = memory_new(1, sizeof *network);
    network->setup = plan.setup;
    network->faults = plan.faults;
    network->random = random_stream(plan.seed, 0);
    secrets = random_stream(plan.seed, 1);
    REQUIRE(game_prepare(&network->setup, &plan.loader->content, &error), "%s", error.text);
    struct host_options options = {
        .setup = &network->setup,
        .loader = plan.loader,
        .bot_name = plan.bot_name,
        .bot_count = plan.bot_count,
        .password = plan.password,
        .speed_pct = 100,
        .max_ticks = plan.max_ticks,
        .fill_secret = fill_secret,
    };
    network->host = host_new(&options, &error);
    REQUIRE(network->host != NULL, "%s", error.text);
    return network;
}

static void clear_duct(struct duct *duct)
{
    buffer_free(&duct->bytes);
    free(duct->parcels);
    *duct = (struct duct){0};
}

void network_free(struct network *network)
{
    for (int i = 0; i < network->station_count; i++) {
        if (network->stations[i].client != NULL) {
            client_free(network->stations[i].client);
        }
        buffer_free(&network->stations[i].out);
        buffer_free(&network->stations[i].heard);
    }
    for (int link = 0; link < network->wiring_span; link++) {
        clear_duct(&network->wirings[link].up);
        clear_duct(&network->wirings[link].down);
    }
    host_free(network->host);
    setup_free(&network->setup);
    free(network);
}

static void let_go(struct station *station)
{
    if (station->wiring != NULL) {
        station->wiring->station = NULL;
        station->wiring = NULL;
    }
}

static void connect_station(struct network *network, struct station *station)
{
    let_go(station);
    int link = 0;
    while (network->wirings[link].station != NULL || network->wirings[link].is_held_by_host) {
        REQUIRE(++link < HOST_MAX_LINKS, "no link is free");
    }
    network->wiring_span = link < network->wiring_span ? network->wiring_span : link + 1;
    station->wiring = &network->wirings[link];
    clear_duct(&station->wiring->up);
    clear_duct(&station->wiring->down);
    *station->wiring = (struct wiring){.station = station, .is_held_by_host = true};
    host_open_link(network->host, link, network->now_ms);
}

static struct station *add_station(struct network *network)
{
    REQUIRE(network->station_count < NETWORK_MAX_STATIONS, "too many stations");
    return &network->stations[network->station_count++];
}

struct station *network_add_client(struct network *network, struct client_options options)
{
    struct station *station = add_station(network);
    options.host_name = "there:1";
    options.name = options.name != NULL ? options.name : "Player";
    station->client = client_new(&options, network->now_ms);
    return station;
}

struct station *network_add_puppet(struct network *network)
{
    struct station *station = add_station(network);
    connect_station(network, station);
    return station;
}

static bool happens(struct network *network, int every_ms)
{
    return every_ms > 0 && random_below(&network->random, every_ms) < NETWORK_STEP_MS;
}

/* Takes what fits from the front of `out`, and says whether that was anything. */
static bool post(struct network *network, struct duct *duct, struct buffer *out, int bytes_per_s)
{
    size_t room = DUCT_BYTES - duct->bytes.length;
    size_t count = out->length < room ? out->length : room;
    if (count == 0) {
        return false;
    }
    int64_t now_us = network->now_ms * 1000;
    duct->busy_until_us = duct->busy_until_us > now_us ? duct->busy_until_us : now_us;
    duct->busy_until_us += bytes_per_s > 0 ? (int64_t)count * 1000000 / bytes_per_s : 0;
    int jitter_ms = random_below(&network->random, network->faults.jitter_ms + 1);
    MEMORY_RESERVE(duct->parcels, duct->parcel_capacity, duct->parcel_count + 1);
    duct->parcels[duct->parcel_count++] =
        (struct parcel){duct->busy_until_us / 1000 + network->faults.delay_ms + jitter_ms, count};
    buffer_append(&duct->bytes, out->bytes, count);
    buffer_consume(out, count);
    return true;
}

/* Moves one read's worth to `in`. False if nothing is due. */
static bool collect(struct network *network, struct duct *duct, struct buffer *in)
{
    if (duct->parcel_count == 0 || duct->parcels[0].due_ms > network->now_ms ||
        duct->stalled_until_ms > network->now_ms) {
        return false;
    }
    size_t count = duct->parcels[0].bytes;
    if (network->faults.splits_reads) {
        count = 1 + (size_t)random_below(&network->random, (int32_t)count);
    }
    buffer_truncate(in, 0);
    buffer_append(in, duct->bytes.bytes, count);
    buffer_consume(&duct->bytes, count);
    duct->parcels[0].bytes -= count;
    if (duct->parcels[0].bytes == 0) {
        memmove(duct->parcels, duct->parcels + 1, --duct->parcel_count * sizeof *duct->parcels);
    }
    return true;
}

static void close_at_host(struct network *network, struct wiring *wiring)
{
    if (wiring->is_held_by_host) {
        wiring->is_held_by_host = false;
        host_close_link(network->host, (int32_t)(wiring - network->wirings), "closed");
    }
}

static void close_at_station(struct network *network, struct station *station)
{
    let_go(station);
    if (station->client != NULL) {
        client_lose_link(station->client, "closed", false, network->now_ms);
    }
}

static void cut(struct network *network, struct wiring *wiring, bool tells_host, bool tells_station)
{
    network->cut_count++;
    wiring->is_cut = true;
    if (tells_host) {
        close_at_host(network, wiring);
    }
    if (tells_station && wiring->station != NULL) {
        close_at_station(network, wiring->station);
    }
}

void network_cut(struct network *network, struct station *station, bool is_noticed)
{
    cut(network, station->wiring, is_noticed, is_noticed);
}

/* A client gives up if its first link fails, so that one is spared until it has been welcomed. */
static void hit(struct network *network, struct wiring *wiring)
{
    struct duct *ducts[] = {&wiring->up, &wiring->down};
    struct client *client = wiring->station->client;
    if (client == NULL || client_status(client)->connection == CONNECTION_CALLING) {
        return;
    }
    for (int i = 0; i < COUNT_OF(ducts); i++) {
        if (happens(network, network->faults.stall_every_ms)) {
            ducts[i]->stalled_until_ms =
                network->now_ms + random_below(&network->random, network->faults.stall_ms);
        }
    }
    if (happens(network, network->faults.cut_every_ms)) {
        bool tells_host = random_chance(&network->random, 50);
        bool tells_station = random_chance(&network->random, 85);
        cut(network, wiring, tells_host, tells_station);
    }
}

static void serve_host(struct network *network, struct buffer *in)
{
    for (int link = 0; link < network->wiring_span; link++) {
        struct wiring *wiring = &network->wirings[link];
        while (wiring->is_held_by_host && !wiring->is_cut && collect(network, &wiring->up, in)) {
            host_receive(network->host, link, in->bytes, in->length, network->now_ms);
        }
        if (wiring->station == NULL && !wiring->is_cut && wiring->up.parcel_count == 0) {
            close_at_host(network, wiring);
        }
    }
    if (network->now_ms % TICK_MS != 0) {
        return;
    }
    host_advance(network->host, network->now_ms);
    for (int link = 0; link < network->wiring_span; link++) {
        struct wiring *wiring = &network->wirings[link];
        if (!wiring->is_held_by_host) {
            continue;
        }
        if (post(network, &wiring->down, host_output(network->host, link),
                 network->faults.down_bytes_per_s) &&
            wiring->station != NULL) {
            wiring->station->write_count++;
        }
        if (host_is_done_with(network->host, link)) {
            close_at_host(network, wiring);
        }
    }
}

static void read_at_station(struct network *network, struct station *station, struct buffer *in)
{
    struct wiring *wiring = station->wiring;
    while (collect(network, &wiring->down, in)) {
        buffer_append(&station->heard, in->bytes, in->length);
        if (station->client != NULL) {
            client_receive(station->client, in->bytes, in->length, network->now_ms);
        }
    }
    if (!wiring->is_held_by_host && wiring->down.parcel_count == 0) {
        close_at_station(network, station);
    }
}

static void serve_station(struct network *network, struct station *station, struct buffer *in)
{
    if (station->wiring != NULL && !station->wiring->is_cut) {
        hit(network, station->wiring);
    }
    if (station->wiring != NULL && !station->wiring->is_cut && !station->is_deaf) {
        read_at_station(network, station, in);
    }
    if (station->is_mute) {
        return;
    }
    struct client *client = station->client;
    enum client_need need =
        client != NULL ? client_advance(client, network->now_ms) : CLIENT_NEEDS_NOTHING;
    if (need == CLIENT_NEEDS_LINK) {
        connect_station(network, station);
    }
    if (station->wiring != NULL) {
        post(network, &station->wiring->up, client != NULL ? client_output(client) : &station->out,
             0);
    }
    if (need == CLIENT_NEEDS_HANG_UP) {
        let_go(station);
    }
}

void network_step(struct network *network)
{
    struct buffer in = {0};
    network->now_ms += NETWORK_STEP_MS;
    serve_host(network, &in);
    for (int i = 0; i < network->station_count; i++) {
        serve_station(network, &network->stations[i], &in);
    }
    buffer_free(&in);
}

void network_run_ms(struct network *network, int duration_ms)
{
    for (int64_t end_ms = network->now_ms + duration_ms; network->now_ms < end_ms;) {
        network_step(network);
    }
}

void network_persist(struct network *network, const char *file, int line)
{
    REQUIRE(network->now_ms <= HOUR_MS, "%s:%d: still waiting after an hour", file, line);
    network_step(network);
}

void network_finish(struct network *network)
{
    NETWORK_AWAIT(network, host_lobby(network->host)->phase == PHASE_FINISHED);
    for (int i = 0; i < network->station_count; i++) {
        const struct client *client = network->stations[i].client;
        NETWORK_AWAIT(network, client == NULL || client_is_done(client));
    }
    NETWORK_AWAIT(network, host_is_over(network->host));
}

bool station_find(const struct station *station, enum message_kind kind, struct message *message)
{
    bool is_found = false;
    struct message read;
    for (size_t offset = 0; message_read(&station->heard, &offset, &read) == READING_WHOLE;) {
        if (read.kind == kind) {
            *message = read;
            is_found = true;
        }
    }
    return is_found;
}

void network_seat_players(struct network *network, int count)
{
    for (int i = 0; i < count; i++) {
        struct client *client = network_add_client(network, (struct client_options){0})->client;
        client_set_ready(client, true);
        NETWORK_AWAIT(network, client_status(client)->seat != NONE);
    }
}

void network_await_boards(struct network *network)
{
    NETWORK_AWAIT(network, host_match(network->host) != NULL);
    for (int i = 0; i < network->station_count; i++) {
        const struct client *client = network->stations[i].client;
        NETWORK_AWAIT(network, client == NULL || client_status(client)->seat == NONE ||
                                   client_board(client) != NULL);
    }
}

void station_make_puppet(struct station *station)
{
    client_free(station->client);
    station->client = NULL;
}

void station_send(struct station *station, const struct message *message)
{
    message_write(station->client != NULL ? client_output(station->client) : &station->out,
                  message);
}
