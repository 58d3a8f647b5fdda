/*
 * What a match costs: bytes read from real sockets, the real host's processor time and memory, the
 * wait for a command over a delayed link, and how far a watched enemy is from where it is shown.
 */
#include <fcntl.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#include "base/text.h"
#include "core/combat/enemy.h"
#include "core/game.h"
#include "net/board_view.h"
#include "net/client/client.h"
#include "support/bench_command.h"
#include "support/bench_timer.h"
#include "support/host_process.h"
#include "support/shipped_content.h"
#include "sys/clock.h"

enum {
    WARM_TICKS = 5 * TICKS_PER_SECOND,
    MEASURED_TICKS = 30 * TICKS_PER_SECOND,
    BASELINE_BYTES_AN_ENEMY = 120,
    DELAY_MS = 75,
    COMMANDS = 60,
    WALKED_ENEMIES = 100,
    WALKED_TICKS = 300 * TICKS_PER_SECOND,
};

/* Bytes come out when they have waited `delay_ms`: a ring with a place for each millisecond. */
struct delay {
    struct buffer places[DELAY_MS + 1];
    int64_t now_ms;
};

struct bench_client {
    struct client *client;
    const struct host_process *host;
    int socket;
    int64_t read_bytes;
    struct delay *up; /* both NULL for no delay */
    struct delay *down;
};

static void pass_through(struct delay *delay, struct buffer *bytes, int64_t now_ms)
{
    if (delay == NULL) {
        return;
    }
    struct buffer due = {0};
    for (delay->now_ms = delay->now_ms == 0 ? now_ms : delay->now_ms; delay->now_ms < now_ms;) {
        struct buffer *place = &delay->places[++delay->now_ms % COUNT_OF(delay->places)];
        buffer_append(&due, buffer_text(place), place->length);
        buffer_free(place);
    }
    buffer_append(&delay->places[(now_ms + DELAY_MS) % COUNT_OF(delay->places)], buffer_text(bytes),
                  bytes->length);
    buffer_free(bytes);
    *bytes = due;
}

static void dial(struct bench_client *peer)
{
    peer->socket = host_process_connect(peer->host);
    fcntl(peer->socket, F_SETFL, O_NONBLOCK);
}

static struct bench_client connect_peer(const struct host_process *host,
                                        struct client_options options)
{
    options.host_name = options.name = "bench";
    struct bench_client peer = {.client = client_new(&options, clock_now_ms()), .host = host};
    dial(&peer);
    client_advance(peer.client, clock_now_ms());
    return peer;
}

static void pump(struct bench_client *peer)
{
    struct buffer in = {0};
    int64_t now_ms = clock_now_ms();
    bool is_open = socket_receive(peer->socket, &in, 1 << 16);
    peer->read_bytes += (int64_t)in.length;
    pass_through(peer->down, &in, now_ms);
    client_receive(peer->client, buffer_text(&in), in.length, now_ms);
    buffer_free(&in);
    if (client_advance(peer->client, now_ms) == CLIENT_NEEDS_CONNECTION) {
        /* 1.0's host has refused today's rules, and is offered the older ones. */
        bench_require(client_join_count(peer->client) == 0, "the link");
        socket_close(&peer->socket);
        dial(peer);
    } else {
        bench_require(is_open, "the link");
    }
    struct buffer *out = client_output(peer->client);
    pass_through(peer->up, out, now_ms);
    bench_require(out->length == 0 || socket_send(peer->socket, out), "the link");
    const struct client_status *status = client_status(peer->client);
    bench_require(!client_status_has_ended(status) && status->resyncs == 0, "the client's board");
}

static void disconnect_peer(struct bench_client *peer)
{
    socket_close(&peer->socket);
    client_free(peer->client);
}

static void pump_until(struct bench_client peers[], int count, int tick)
{
    while (client_status(peers[0].client)->tick < tick) {
        clock_sleep_ms(10);
        for (int i = 0; i < count; i++) {
            pump(&peers[i]);
        }
    }
}

static double cpu_seconds(pid_t pid)
{
    clockid_t clock;
    struct timespec used = {0};
    bench_require(clock_getcpuclockid(pid, &clock) == 0 && clock_gettime(clock, &used) == 0,
                  "the host's clock");
    return (double)used.tv_sec + (double)used.tv_nsec / 1e9;
}

static double peak_mebibytes(pid_t pid)
{
    char line[256];
    double kibibytes = 0;
    text_format(line, sizeof line, "/proc/%d/status", (int)pid);
    FILE *status = fopen(line, "r");
    bench_require(status != NULL, line);
    while (fgets(line, sizeof line, status) != NULL) {
        kibibytes = strncmp(line, "VmHWM:", 6) == 0 ? strtod(line + 6, NULL) : kibibytes;
    }
    fclose(status);
    return kibibytes / 1024;
}

/* Each client plays its seat, and watches all of another's board. */
static void measure_load(int horde, int client_count, double limit_bytes_per_s)
{
    char flags[100];
    text_format(flags, sizeof flags, "--players 16 --bots %d --horde %d --seed 1",
                MAX_SEATS - client_count, horde);
    struct host_process host = host_process_start(flags, 0);
    struct bench_client peers[MAX_SEATS];
    for (int i = 0; i < client_count; i++) {
        peers[i] = connect_peer(
            &host, (struct client_options){
                       .bot_name = "simple", .watches = true, .watched_seat = (i + 1) % MAX_SEATS});
    }
    pump_until(peers, client_count, WARM_TICKS);
    for (int i = 0; i < client_count; i++) {
        peers[i].read_bytes = 0;
    }
    double start_cpu_s = cpu_seconds(host.pid);
    int64_t start_ms = clock_now_ms();
    pump_until(peers, client_count, WARM_TICKS + MEASURED_TICKS);
    double seconds = (double)(clock_now_ms() - start_ms) / 1000;
    double core_pct = 100 * (cpu_seconds(host.pid) - start_cpu_s) / seconds;

    double most = 0;
    for (int i = 0; i < client_count; i++) {
        const struct public_board *rival = client_rival(peers[i].client);
        bench_require(rival != NULL && rival->tick > MEASURED_TICKS, "the rival's view");
        most = fmax(most, (double)peers[i].read_bytes * TICKS_PER_SECOND / MEASURED_TICKS);
        disconnect_peer(&peers[i]);
    }
    double baseline = 2.0 * BASELINE_BYTES_AN_ENEMY * horde;
    char work[64];
    text_format(work, sizeof work, "network, 16 x %d enemies, %d bots", horde,
                MAX_SEATS - client_count);
    bench_at_most(work, most, " B/s", limit_bytes_per_s);
    bench_figure("  under the baseline for one board", baseline / most, "x");
    bench_figure("  under the baseline for all", MAX_SEATS * baseline / most, "x");
    bench_at_most("  the host's share of a core", core_pct, "%", 10);
    bench_at_most("  the host's memory", peak_mebibytes(host.pid), " MiB", 64);
    host_process_stop(&host);
}

/*
 * The three hosts run at once, so that a busy machine slows all alike. Each has one client, whose
 * replica must match every hash that its host sends.
 */
static void measure_against_1_0(void)
{
    enum {
        OLD,
        SAME_RULES,
        NEW_RULES,
        HOST_COUNT
    };
    static const char work[] = "host, 16 x 2000, 15 planners / 1.0's time";
    const char *release = bench_release_1_0(work);
    if (release == NULL) {
        return;
    }
    struct host_process hosts[HOST_COUNT];
    struct bench_client peers[HOST_COUNT];
    for (int i = 0; i < HOST_COUNT; i++) {
        char flags[100];
        text_format(flags, sizeof flags, "--players 16 --bots 15 --horde 2000 --seed 1%s",
                    i == SAME_RULES ? " --rules 1" : "");
        hosts[i] = host_process_start_program(i == OLD ? release : bench_program, flags);
    }
    for (int i = 0; i < HOST_COUNT; i++) {
        peers[i] = connect_peer(
            &hosts[i],
            (struct client_options){.bot_name = "simple", .watches = true, .watched_seat = 1});
    }
    pump_until(peers, HOST_COUNT, WARM_TICKS);
    double seconds[HOST_COUNT];
    int32_t ticks[HOST_COUNT];
    for (int i = 0; i < HOST_COUNT; i++) {
        seconds[i] = cpu_seconds(hosts[i].pid);
        ticks[i] = client_status(peers[i].client)->tick;
    }
    pump_until(peers, HOST_COUNT, WARM_TICKS + MEASURED_TICKS);
    double core_pcts[HOST_COUNT];
    for (int i = 0; i < HOST_COUNT; i++) {
        core_pcts[i] = 100 * (cpu_seconds(hosts[i].pid) - seconds[i]) * TICKS_PER_SECOND /
                       (client_status(peers[i].client)->tick - ticks[i]);
        bench_require(client_rival(peers[i].client) != NULL, "the rival's view");
    }
    for (int i = 0; i < HOST_COUNT; i++) {
        disconnect_peer(&peers[i]);
        host_process_stop(&hosts[i]);
    }
    printf("Of a core: %.1f%% for 1.0's host, %.1f%% under --rules 1, %.1f%% under today's rules\n",
           core_pcts[OLD], core_pcts[SAME_RULES], core_pcts[NEW_RULES]);
    bench_at_most(work, 100 * core_pcts[SAME_RULES] / core_pcts[OLD], "%", 66.7);
    bench_at_most("  under today's rules", 100 * core_pcts[NEW_RULES] / core_pcts[OLD], "%", 66.7);
}

/*
 * A busy player of co-op: the cursor moves at every call, and twice a second the captain is sent
 * somewhere, which is to a friend if one is down. Each second the player points, and gives gold.
 */
static void act_busily(struct client *client, struct random *random, int step)
{
    const struct board *board = client_board(client);
    int seat = client_status(client)->seat;
    struct point at = {random_below(random, board->grid.width), 0};
    at.y = random_below(random, board->grid.height);
    client_move_cursor(client, at);
    if (step % (TICKS_PER_SECOND / 2) == seat) {
        for (int other = 0; other < MAX_PARTY; other++) {
            const struct captain *captain = &board_member(board, other)->captain;
            at = captain->is_down ? captain->at : at;
        }
        client_command(client, &(struct command){COMMAND_WALK, .at = at});
    }
    if (step % TICKS_PER_SECOND == seat) {
        client_point(client, at);
        client_command(client,
                       &(struct command){COMMAND_GIVE, .to = (seat + 1) % MAX_PARTY, .gold = 1});
    }
}

struct party_load {
    int64_t enemies; /* each summed over the ticks */
    int64_t walking_captains;
    int64_t cursors;
};

static void sample_party(struct party_load *load, const struct client *client)
{
    const struct board *board = client_board(client);
    load->enemies += board->enemies.pool.active;
    for (int seat = 0; seat < MAX_PARTY; seat++) {
        const struct captain *captain = &board_member(board, seat)->captain;
        load->walking_captains += !captain->is_down && !point_equal(captain->at, captain->goal);
        load->cursors += client_status(client)->cursors[seat].is_shown;
    }
}

static void measure_coop(void)
{
    struct host_process host = host_process_start("--coop --players 8 --horde 2000 --seed 1", 0);
    struct bench_client peers[MAX_PARTY];
    for (int i = 0; i < MAX_PARTY; i++) {
        peers[i] = connect_peer(&host, (struct client_options){.bot_name = "simple"});
    }
    pump_until(peers, MAX_PARTY, WARM_TICKS);
    double commands = 0;
    for (int i = 0; i < MAX_PARTY; i++) {
        struct frame_notes notes = client_notes(peers[i].client);
        commands -= notes.commands_done - notes.commands_refused;
        peers[i].read_bytes = 0;
    }
    struct random random = {1};
    struct party_load load = {0};
    for (int step = 0; step < MEASURED_TICKS; step++) {
        for (int i = 0; i < MAX_PARTY; i++) {
            act_busily(peers[i].client, &random, step);
        }
        pump_until(peers, MAX_PARTY, WARM_TICKS + step + 1);
        sample_party(&load, peers[0].client);
    }
    double most = 0;
    for (int i = 0; i < MAX_PARTY; i++) {
        struct frame_notes notes = client_notes(peers[i].client);
        commands += notes.commands_done - notes.commands_refused;
        most = fmax(most, (double)peers[i].read_bytes * TICKS_PER_SECOND / MEASURED_TICKS);
        disconnect_peer(&peers[i]);
    }
    printf("Co-op had on average %.0f enemies, %.1f captains walking, %.1f cursors of others\n"
           "    and %.1f commands carried out a second\n",
           (double)load.enemies / MEASURED_TICKS, (double)load.walking_captains / MEASURED_TICKS,
           (double)load.cursors / MEASURED_TICKS, commands * TICKS_PER_SECOND / MEASURED_TICKS);
    bench_require(load.enemies >= 1900 * MEASURED_TICKS && load.walking_captains > 0, "the load");
    bench_at_most("network, co-op of 8 with 2000 enemies", most, " B/s", 4000);
    host_process_stop(&host);
}

/* Each command goes at another point of the host's tick. */
static void measure_latency(const char *work, const char *flags, bool is_coop)
{
    struct delay up = {0};
    struct delay down = {0};
    struct host_process host = host_process_start(flags, 0);
    struct bench_client peer =
        connect_peer(&host, (struct client_options){.watches = !is_coop, .watched_seat = 1});
    peer.up = &up;
    peer.down = &down;
    client_set_ready(peer.client, true);
    pump_until(&peer, 1, WARM_TICKS);
    const struct board *board = client_board(peer.client);
    struct point at = board->buildings[board->towers.items[0].slot].at;
    double total_ms = 0;
    double most_ms = 0;
    for (uint32_t i = 0; i < COMMANDS; i++) {
        struct command command =
            is_coop ? (struct command){COMMAND_GIVE, .to = 1, .gold = 1}
                    : command_make(COMMAND_TARGET, priority_names[i % PRIORITY_COUNT], at);
        for (int64_t due_ms = clock_now_ms() + i * 7 % 50; clock_now_ms() < due_ms;
             clock_sleep_ms(1)) {
            pump(&peer);
        }
        int64_t asked_ns = clock_now_ns();
        client_command(peer.client, &command);
        for (pump(&peer); client_notes(peer.client).commands_done == i; pump(&peer)) {
            clock_sleep_ms(1);
        }
        double waited_ms = (double)(clock_now_ns() - asked_ns) / 1e6;
        total_ms += waited_ms;
        most_ms = fmax(most_ms, waited_ms);
    }
    bench_require(client_notes(peer.client).commands_refused == 0, "the commands");
    printf("%d commands over a round trip of %d ms waited %.0f ms on average\n", COMMANDS,
           2 * DELAY_MS, total_ms / COMMANDS);
    bench_at_most(work, most_ms, " ms", 250);
    for (int i = 0; i < COUNT_OF(up.places); i++) {
        buffer_free(&up.places[i]);
        buffer_free(&down.places[i]);
    }
    disconnect_peer(&peer);
    host_process_stop(&host);
}

enum guess {
    GUESS_TRUE_SPEED,
    GUESS_NOMINAL_SPEED,
    GUESS_STILL,
    GUESS_COUNT,
};

struct errors {
    double cells[GUESS_COUNT];
    double samples;
    double slowed;
    double stunned;
};

static void compare(struct errors *errors, const struct board *board, int32_t slot,
                    const struct public_board *known, struct public_enemy enemy)
{
    int32_t nominal = board->content->enemies[enemy.kind].speed * UNITS_PER_TICK_PER_SPEED;
    if (enemy.is_flying) {
        nominal = nominal * CELL_UNITS / flight_step_units(enemy.origin, known->base);
    }
    const int32_t speeds[GUESS_COUNT] = {enemy.speed, nominal, 0};
    struct point truth = enemy_position_units(board, slot);
    for (int guess = 0; guess < GUESS_COUNT; guess++) {
        struct public_enemy walked = enemy;
        walked.speed = speeds[guess];
        public_enemy_walk(known, &walked, board->state.tick - known->tick);
        struct point shown = public_enemy_position_units(known, &walked);
        errors->cells[guess] += sqrt((double)point_distance_squared(truth, shown)) / CELL_UNITS;
    }
    errors->samples++;
    errors->slowed += enemy_status_power(board, slot, STATUS_SLOW) != NONE;
    errors->stunned += enemy_status_power(board, slot, STATUS_HALT) != NONE;
}

/* Ids are not on the wire, but a view keeps the order in which its enemies were observed. */
static void compare_all(struct errors *errors, const struct board *board,
                        const struct public_board *seen, const struct public_board *known)
{
    POOL_FOR_EACH (slot, &board->enemies.pool) {
        for (int32_t i = 0; i < known->enemy_count; i++) {
            if (seen->enemies[i].id == board->enemies.pool.ids[slot]) {
                compare(errors, board, slot, known, known->enemies[i]);
            }
        }
    }
}

/* Every shot splashes two cells round; half of the kinds of tower slow, and the rest stun. */
static void arm_with_statuses(struct content *content)
{
    const struct infliction doses[] = {{content_find(content, SECTION_STATUSES, "slow"), 50, 20},
                                       {content_find(content, SECTION_STATUSES, "stun"), 1, 15}};
    for (int kind = 0; kind < content->counts[SECTION_BUILDINGS]; kind++) {
        for (int tier = 0; tier < COUNT_OF(content->buildings[kind].tiers); tier++) {
            struct weapon *weapon = &content->buildings[kind].tiers[tier].weapon;
            weapon->splash_tenths = 20;
            weapon->inflict_count = 1;
            weapon->inflicts[0] = doses[kind % 2];
        }
    }
}

static void measure_extrapolation(const char *work, const struct content *content)
{
    struct error error;
    struct setup setup = setup_default();
    setup.seats = seats_ring(2);
    setup.seed = 1;
    setup.horde = WALKED_ENEMIES;
    bench_require(game_prepare(&setup, content, &error), error.text);
    struct board *board = game_start(&setup, content);
    struct public_board seen = {0};
    struct public_board sent = {0};
    struct public_board known = {0};
    struct errors errors = {0};
    for (; board->state.tick < WALKED_TICKS; game_step(board)) {
        if (board->state.tick % REPORT_TICKS == 0) {
            struct buffer bytes = {0};
            public_board_observe(&seen, 0, board,
                                 (struct area){0, 0, MAX_BOARD_SIDE, MAX_BOARD_SIDE});
            board_view_write(&bytes, &seen, &sent);
            bench_require(board_view_read(&bytes, &known, &setup, content) &&
                              known.enemy_count == board->enemies.pool.active,
                          "the unmerged view");
            buffer_free(&bytes);
        }
        compare_all(&errors, board, &seen, &known);
    }
    bench_require(errors.slowed > 0 && errors.stunned > 0, "slows and stuns");
    printf("Mean error at each tick for %d enemies, %.0f%% of them slowed and %.1f%% stunned\n",
           WALKED_ENEMIES, 100 * errors.slowed / errors.samples,
           100 * errors.stunned / errors.samples);
    printf("    %.3f cells at true speed, %.3f at nominal speed, %.3f held still\n",
           errors.cells[GUESS_TRUE_SPEED] / errors.samples,
           errors.cells[GUESS_NOMINAL_SPEED] / errors.samples,
           errors.cells[GUESS_STILL] / errors.samples);
    bench_at_most(work, 100 * errors.cells[GUESS_TRUE_SPEED] / errors.samples, "% cell", 10);
    public_board_free(&seen);
    public_board_free(&sent);
    public_board_free(&known);
    board_free(board);
    setup_free(&setup);
}

int main(void)
{
    struct content_loader loader = shipped_content_with("{}");
    measure_extrapolation("network, error in a watched enemy's place", &loader.content);
    arm_with_statuses(&loader.content);
    measure_extrapolation("  when every shot slows or stuns", &loader.content);
    content_loader_free(&loader);
    measure_latency("network, longest wait for a command",
                    "--players 16 --bots 15 --horde 100 --seed 1", false);
    measure_latency("  in co-op of 8 with 2000 enemies",
                    "--coop --players 8 --bots 7 --horde 2000 --seed 1", true);
    measure_coop();
    measure_load(100, MAX_SEATS, 4000);
    measure_load(2000, MAX_SEATS, 10000);
    measure_load(2000, 1, 10000);
    measure_against_1_0();
    return 0;
}
