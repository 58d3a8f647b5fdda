#include "support/network.h"

#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "core/game.h"
#include "match/playback.h"
#include "support/require.h"

enum {
    /* What the kernels and the network thread would hold between them. */
    PIPE_BYTES = 64 * 1024,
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
    network->older_setup = setup_copy(&network->setup);
    network->older_setup.revision = REVISION_ORIGINAL;
    network->options = (struct host_options){
        .games = {{.setup = &network->setup, .loader = plan.loader},
                  {.setup = &network->older_setup, .loader = plan.older_loader}},
        .game_count = plan.older_loader != NULL ? 2 : 1,
        .bot_name = plan.bot_name,
        .bot_count = plan.bot_count,
        .keeps_bots = plan.keeps_bots,
        .password = plan.password,
        .speed_pct = 100,
        .max_ticks = plan.max_ticks,
        .offers_rematch = plan.offers_rematch,
        .is_resumable = plan.is_resumable,
        .fill_secret = fill_secret,
    };
    network->host = host_new(&network->options, &error);
    REQUIRE(network->host != NULL, "%s", error.text);
    return network;
}

static void clear_pipe(struct byte_pipe *pipe)
{
    buffer_free(&pipe->bytes);
    free(pipe->packets);
    *pipe = (struct byte_pipe){0};
}

static void free_host(struct network *network)
{
    if (network->host != NULL) {
        host_free(network->host);
    }
    if (network->has_resumed) {
        replay_free(&network->resumed);
    }
    network->host = NULL;
    network->has_resumed = false;
}

void network_free(struct network *network)
{
    for (int i = 0; i < network->endpoint_count; i++) {
        if (network->endpoints[i].client != NULL) {
            client_free(network->endpoints[i].client);
        }
        buffer_free(&network->endpoints[i].out);
        buffer_free(&network->endpoints[i].heard);
    }
    for (int number = 0; number < network->connection_span; number++) {
        clear_pipe(&network->connections[number].up);
        clear_pipe(&network->connections[number].down);
    }
    free_host(network);
    buffer_free(&network->kept_recording);
    setup_free(&network->setup);
    setup_free(&network->older_setup);
    free(network);
}

static void detach(struct endpoint *endpoint)
{
    if (endpoint->connection != NULL) {
        endpoint->connection->endpoint = NULL;
        endpoint->connection = NULL;
    }
}

static void connect_endpoint(struct network *network, struct endpoint *endpoint)
{
    detach(endpoint);
    int number = 0;
    while (network->connections[number].endpoint != NULL ||
           network->connections[number].is_held_by_host) {
        REQUIRE(++number < HOST_MAX_CONNECTIONS, "no connection is free");
    }
    network->connection_span =
        number < network->connection_span ? network->connection_span : number + 1;
    endpoint->connection = &network->connections[number];
    clear_pipe(&endpoint->connection->up);
    clear_pipe(&endpoint->connection->down);
    *endpoint->connection = (struct fake_connection){.endpoint = endpoint, .is_held_by_host = true};
    host_open_connection(network->host, number, network->now_ms);
}

static struct endpoint *add_endpoint(struct network *network)
{
    REQUIRE(network->endpoint_count < NETWORK_MAX_ENDPOINTS, "too many endpoints");
    return &network->endpoints[network->endpoint_count++];
}

struct endpoint *network_add_client(struct network *network, struct client_options options)
{
    struct endpoint *endpoint = add_endpoint(network);
    options.host_name = "there:1";
    options.name = options.name != NULL ? options.name : "Player";
    endpoint->client = client_new(&options, network->now_ms);
    return endpoint;
}

struct endpoint *network_add_raw_endpoint(struct network *network)
{
    struct endpoint *endpoint = add_endpoint(network);
    connect_endpoint(network, endpoint);
    return endpoint;
}

static bool happens(struct network *network, int every_ms)
{
    return every_ms > 0 && random_below(&network->random, every_ms) < NETWORK_STEP_MS;
}

/* Takes what fits from the front of `out`, and says whether that was anything. */
static bool transmit(struct network *network, struct byte_pipe *pipe, struct buffer *out,
                     int bytes_per_s)
{
    size_t room = PIPE_BYTES - pipe->bytes.length;
    size_t count = out->length < room ? out->length : room;
    if (count == 0) {
        return false;
    }
    int64_t now_us = network->now_ms * 1000;
    pipe->busy_until_us = pipe->busy_until_us > now_us ? pipe->busy_until_us : now_us;
    pipe->busy_until_us += bytes_per_s > 0 ? (int64_t)count * 1000000 / bytes_per_s : 0;
    int jitter_ms = random_below(&network->random, network->faults.jitter_ms + 1);
    MEMORY_RESERVE(pipe->packets, pipe->packet_capacity, pipe->packet_count + 1);
    pipe->packets[pipe->packet_count++] =
        (struct packet){pipe->busy_until_us / 1000 + network->faults.delay_ms + jitter_ms, count};
    buffer_append(&pipe->bytes, out->bytes, count);
    buffer_consume(out, count);
    return true;
}

/* Moves one read's worth to `in`. False if nothing is due. */
static bool deliver(struct network *network, struct byte_pipe *pipe, struct buffer *in)
{
    if (pipe->packet_count == 0 || pipe->packets[0].due_ms > network->now_ms ||
        pipe->stalled_until_ms > network->now_ms) {
        return false;
    }
    size_t count = pipe->packets[0].bytes;
    if (network->faults.splits_reads) {
        count = 1 + (size_t)random_below(&network->random, (int32_t)count);
    }
    buffer_truncate(in, 0);
    buffer_append(in, pipe->bytes.bytes, count);
    buffer_consume(&pipe->bytes, count);
    pipe->packets[0].bytes -= count;
    if (pipe->packets[0].bytes == 0) {
        memmove(pipe->packets, pipe->packets + 1, --pipe->packet_count * sizeof *pipe->packets);
    }
    return true;
}

static void close_at_host(struct network *network, struct fake_connection *connection)
{
    if (connection->is_held_by_host) {
        connection->is_held_by_host = false;
        host_close_connection(network->host, (int32_t)(connection - network->connections),
                              "closed");
    }
}

static void close_at_endpoint(struct network *network, struct endpoint *endpoint)
{
    detach(endpoint);
    if (endpoint->client != NULL) {
        client_lose_connection(endpoint->client, "closed", false, network->now_ms);
    }
}

static void cut(struct network *network, struct fake_connection *connection, bool tells_host,
                bool tells_endpoint)
{
    network->cut_count++;
    connection->is_cut = true;
    if (tells_host) {
        close_at_host(network, connection);
    }
    if (tells_endpoint && connection->endpoint != NULL) {
        close_at_endpoint(network, connection->endpoint);
    }
}

void network_cut(struct network *network, struct endpoint *endpoint, bool is_noticed)
{
    cut(network, endpoint->connection, is_noticed, is_noticed);
}

/*
 * A client gives up if its first connection fails, so that is spared until the welcome. It also
 * gives up after a long silence, so a client that is reconnecting always learns of a cut.
 */
static void inject_faults(struct network *network, struct fake_connection *connection)
{
    struct byte_pipe *pipes[] = {&connection->up, &connection->down};
    struct client *client = connection->endpoint->client;
    if (client == NULL || client_status(client)->connection == CONNECTION_CONNECTING) {
        return;
    }
    for (int i = 0; i < COUNT_OF(pipes); i++) {
        if (happens(network, network->faults.stall_every_ms)) {
            pipes[i]->stalled_until_ms =
                network->now_ms + random_below(&network->random, network->faults.stall_ms);
        }
    }
    if (happens(network, network->faults.cut_every_ms)) {
        bool tells_host = random_chance(&network->random, 50);
        bool tells_endpoint = random_chance(&network->random, 85) ||
                              client_status(client)->connection == CONNECTION_RECONNECTING;
        cut(network, connection, tells_host, tells_endpoint);
    }
}

static void open_rematch(struct network *network)
{
    struct error error;
    struct setup setup = setup_default();
    setup.seats = network->setup.seats;
    setup.seed = network->setup.seed + 1;
    REQUIRE(game_prepare(&setup, &network->options.games[0].loader->content, &error), "%s",
            error.text);
    setup_free(&network->setup);
    network->setup = setup;
    host_rematch(network->host, network->options.games, 1, network->options.is_resumable);
    network->rematch_count++;
}

static void serve_host(struct network *network, struct buffer *in)
{
    for (int number = 0; number < network->connection_span; number++) {
        struct fake_connection *connection = &network->connections[number];
        while (connection->is_held_by_host && !connection->is_cut &&
               deliver(network, &connection->up, in)) {
            host_receive(network->host, number, in->bytes, in->length, network->now_ms);
        }
        if (connection->endpoint == NULL && !connection->is_cut &&
            connection->up.packet_count == 0) {
            close_at_host(network, connection);
        }
    }
    if (network->now_ms % TICK_MS != 0) {
        return;
    }
    host_advance(network->host, network->now_ms);
    if (host_wants_rematch(network->host)) {
        open_rematch(network);
    }
    for (int number = 0; number < network->connection_span; number++) {
        struct fake_connection *connection = &network->connections[number];
        if (!connection->is_held_by_host) {
            continue;
        }
        if (transmit(network, &connection->down, host_output(network->host, number),
                     network->faults.down_bytes_per_s) &&
            connection->endpoint != NULL) {
            connection->endpoint->write_count++;
        }
        if (host_is_done_with(network->host, number)) {
            close_at_host(network, connection);
        }
    }
}

static void read_at_endpoint(struct network *network, struct endpoint *endpoint, struct buffer *in)
{
    struct fake_connection *connection = endpoint->connection;
    while (deliver(network, &connection->down, in)) {
        buffer_append(&endpoint->heard, in->bytes, in->length);
        if (endpoint->client != NULL) {
            client_receive(endpoint->client, in->bytes, in->length, network->now_ms);
        }
    }
    if (!connection->is_held_by_host && connection->down.packet_count == 0) {
        close_at_endpoint(network, endpoint);
    }
}

static void serve_endpoint(struct network *network, struct endpoint *endpoint, struct buffer *in)
{
    if (endpoint->connection != NULL && !endpoint->connection->is_cut) {
        inject_faults(network, endpoint->connection);
    }
    if (endpoint->connection != NULL && !endpoint->connection->is_cut && !endpoint->is_deaf) {
        read_at_endpoint(network, endpoint, in);
    }
    if (endpoint->is_mute) {
        return;
    }
    struct client *client = endpoint->client;
    enum client_need need =
        client != NULL ? client_advance(client, network->now_ms) : CLIENT_NEEDS_NOTHING;
    if (need == CLIENT_NEEDS_CONNECTION && network->host == NULL) {
        detach(endpoint);
        client_lose_connection(client, "refused", true, network->now_ms);
    } else if (need == CLIENT_NEEDS_CONNECTION) {
        connect_endpoint(network, endpoint);
    }
    if (endpoint->connection != NULL) {
        transmit(network, &endpoint->connection->up,
                 client != NULL ? client_output(client) : &endpoint->out, 0);
    }
    if (need == CLIENT_NEEDS_HANG_UP) {
        detach(endpoint);
    }
}

void network_step(struct network *network)
{
    struct buffer in = {0};
    network->now_ms += NETWORK_STEP_MS;
    if (network->host != NULL) {
        serve_host(network, &in);
    }
    for (int i = 0; i < network->endpoint_count; i++) {
        serve_endpoint(network, &network->endpoints[i], &in);
    }
    buffer_free(&in);
}

void network_run_ms(struct network *network, int duration_ms)
{
    for (int64_t end_ms = network->now_ms + duration_ms; network->now_ms < end_ms;) {
        network_step(network);
    }
}

void network_await_step(struct network *network, const char *file, int line)
{
    REQUIRE(network->now_ms <= HOUR_MS, "%s:%d: still waiting after an hour", file, line);
    network_step(network);
}

void network_finish(struct network *network)
{
    NETWORK_AWAIT(network, host_lobby(network->host)->phase == PHASE_FINISHED);
    for (int i = 0; i < network->endpoint_count; i++) {
        const struct client *client = network->endpoints[i].client;
        NETWORK_AWAIT(network, client == NULL || client_is_done(client));
    }
    NETWORK_AWAIT(network, host_is_over(network->host));
}

bool endpoint_find(const struct endpoint *endpoint, enum message_kind kind, struct message *message)
{
    bool is_found = false;
    struct message read;
    for (size_t offset = 0; message_read(&endpoint->heard, &offset, &read) == READ_WHOLE;) {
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
    for (int i = 0; i < network->endpoint_count; i++) {
        const struct client *client = network->endpoints[i].client;
        NETWORK_AWAIT(network, client == NULL || client_status(client)->seat == NONE ||
                                   client_board(client) != NULL);
    }
}

struct client *network_join(struct network *network, struct client_options options)
{
    struct client *client = network_add_client(network, options)->client;
    const struct client_status *status = client_status(client);
    NETWORK_AWAIT(network,
                  status->connection == CONNECTION_JOINED || client_status_has_ended(status));
    return client;
}

void network_drop(struct network *network, struct endpoint *endpoint)
{
    endpoint->is_mute = true;
    network_cut(network, endpoint, true);
}

void network_kill_host(struct network *network)
{
    const struct match *match = host_match(network->host);
    struct buffer kept = {0};
    buffer_append(&kept, match->recording.bytes, match->checkpoint_bytes);
    host_save(network->host, &network->kept_save);
    free_host(network);
    buffer_free(&network->kept_recording);
    network->kept_recording = kept;
    for (int number = 0; number < network->connection_span; number++) {
        network->connections[number].is_held_by_host = false;
    }
}

void network_resume_host(struct network *network)
{
    struct error error;
    struct source source = {"kept", network->kept_recording.bytes, network->kept_recording.length};
    REQUIRE(replay_read(&network->resumed, source, NULL, &error), "%s", error.text);
    network->has_resumed = true;
    struct match *match = match_resume_live(&network->resumed, &error);
    REQUIRE(match != NULL, "%s", error.text);
    struct host_options options = network->options;
    options.games[0] =
        (struct host_game){.setup = &network->resumed.setup, .loader = &network->resumed.loader};
    options.game_count = 1;
    network->host = host_resume(&options, match, &network->kept_save, &error);
    REQUIRE(network->host != NULL, "%s", error.text);
}

void endpoint_make_raw(struct endpoint *endpoint)
{
    client_free(endpoint->client);
    endpoint->client = NULL;
}

void endpoint_send(struct endpoint *endpoint, const struct message *message)
{
    message_write(endpoint->client != NULL ? client_output(endpoint->client) : &endpoint->out,
                  message);
}
