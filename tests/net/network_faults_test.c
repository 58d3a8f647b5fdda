/* Whole matches over a network that misbehaves. */
#include <string.h>

#include "core/fingerprint.h"
#include "core/game.h"
#include "core/snapshot/snapshot.h"
#include "match/verdict.h"
#include "support/harness.h"
#include "support/network.h"
#include "support/scene.h"
#include "support/shipped_content.h"
#include "support/versus.h"

enum {
    BATCHES = 8,
    MATCHES_A_BATCH = 25,
    FRIENDS_BATCHES = 3,
    FRIENDS_A_BATCH = 6,
    FRIENDS_TICKS = 30 * TICKS_PER_SECOND,
};

static void check_replay(const struct match *match)
{
    struct replay replay;
    struct error error;
    struct source source = {"match", match->recording.bytes, match->recording.length};
    ck_assert_msg(replay_read(&replay, source, NULL, &error), "%s", error.text);
    struct playback playback = playback_start(&replay);
    struct verdict verdict = {0};
    verdict_check(&verdict, &playback);
    ck_assert_msg(verdict.level == VERDICT_PASSED, "%s", buffer_text(&verdict.faults));
    ck_assert(replay_is_complete(&replay));

    for (int seat = 0; seat < match->board_count; seat++) {
        struct board *alone = game_start(&replay.setup, &replay.loader.content);
        struct line_reader reader = replay.body;
        for (struct entry entry; replay_next(&replay, &reader, &entry);) {
            while (alone->state.tick < entry.tick) {
                game_step(alone);
            }
            if (entry.kind == ENTRY_COMMAND && replay.setup.seats.items[entry.seat].board == seat) {
                command_apply(alone, &entry.command);
            }
        }
        ck_assert(board_fingerprint(alone) == board_fingerprint(match->boards[seat]));
        board_free(alone);
    }
    verdict_free(&verdict);
    playback_free(&playback);
    replay_free(&replay);
}

/* Returns how many clients ended on the very board that the host has. */
static int check_clients(const struct network *network, uint64_t seed)
{
    const struct match *match = host_match(network->host);
    int matching_count = 0;
    for (int i = 0; i < network->endpoint_count; i++) {
        const struct client *client = network->endpoints[i].client;
        const struct client_status *status = client_status(client);
        bool came_too_late = client_dismissal(client) == DISMISSAL_OVER;
        ck_assert_msg(status->connection == CONNECTION_FINISHED || came_too_late, "seed %d: %s",
                      (int)seed, client_failure(client)->text);
        ck_assert_msg(status->resyncs == 0, "seed %d: a resync", (int)seed);
        if (!came_too_late && status->seat != NONE) {
            ck_assert_msg(snapshot_hash(client_board(client)) ==
                              snapshot_hash(match_board(match, status->seat)),
                          "seed %d: seat %d ends on another board", (int)seed, status->seat);
            matching_count++;
        }
    }
    return matching_count;
}

static struct network *brew(const struct content_loader *loader, uint64_t seed)
{
    struct random random = {seed};
    int players = random_between(&random, 1, 3);
    struct network_plan plan = network_plan(loader, players + 1, 1);
    plan.bot_name = "random";
    plan.seed = plan.setup.seed = seed;
    plan.setup.mode = seed % 3 == 0 ? MODE_TILES : MODE_MAZE;
    scene_vary_setup(&plan.setup, &loader->content, &random);
    plan.faults = (struct network_faults){
        .splits_reads = true, .stall_every_ms = 8000, .stall_ms = 3000, .cut_every_ms = 10000};
    plan.faults.delay_ms = random_below(&random, 150);
    plan.faults.jitter_ms = random_below(&random, 100);
    struct network *network = network_new(plan);
    for (int i = 0; i < players; i++) {
        network_add_client(network,
                           (struct client_options){.bot_name = i == 2 ? "simple" : "random",
                                                   .watches = i == 0,
                                                   .watched_seat = players});
    }
    NETWORK_AWAIT(network, host_match(network->host) != NULL);
    if (seed % 4 == 0) {
        network_run_ms(network, random_below(&random, 20000));
        network_add_client(network,
                           (struct client_options){.role = JOIN_AS_SPECTATE, .watches = true});
    }
    return network;
}

TEST_EACH(matches_over_a_faulty_network_need_no_resync,
          harness_setting("REDOUBT_FAULTY_BATCHES", BATCHES))
{
    struct content_loader loader = shipped_content_with(network_short_match);
    int rejoins = 0;
    int with_sends = 0;
    int matching_count = 0;
    for (int i = 0; i < MATCHES_A_BATCH; i++) {
        uint64_t seed = (uint64_t)row * MATCHES_A_BATCH + i;
        struct network *network = brew(&loader, seed);
        network_finish(network);
        struct host_result result;
        host_result(network->host, &result);
        ck_assert_msg(result.resyncs == 0, "seed %d: a resync", (int)seed);
        ck_assert_uint_ne(match_winners(host_match(network->host)), 0);
        rejoins += result.rejoins;
        with_sends += strstr(host_match(network->host)->recording.bytes, "\"do\":\"send\"") != NULL;
        matching_count += check_clients(network, seed);
        if (i % 8 == 0) {
            check_replay(host_match(network->host));
        }
        network_free(network);
    }
    ck_assert_int_ge(with_sends, MATCHES_A_BATCH / 2);
    ck_assert_int_ge(rejoins, MATCHES_A_BATCH);
    ck_assert_int_ge(matching_count, MATCHES_A_BATCH);
    content_loader_free(&loader);
}

/* Even seeds are co-op, and odd ones two against two, in which each client follows its friend. */
static struct network *brew_friends(const struct content_loader *loader, uint64_t seed)
{
    struct random random = {seed};
    struct network_plan plan = network_plan(loader, 4, 1);
    plan.setup.seats = seed % 2 == 0 ? seats_coop(4) : seats_teams(4, 2);
    plan.bot_name = "random";
    plan.seed = plan.setup.seed = seed;
    plan.setup.mode = seed % 3 == 0 ? MODE_TILES : MODE_MAZE;
    plan.max_ticks = FRIENDS_TICKS;
    plan.is_resumable = true;
    plan.faults = (struct network_faults){
        .splits_reads = true, .stall_every_ms = 8000, .stall_ms = 3000, .cut_every_ms = 10000};
    plan.faults.delay_ms = random_below(&random, 150);
    plan.faults.jitter_ms = random_below(&random, 100);
    struct network *network = network_new(plan);
    for (int i = 0; i < 3; i++) {
        network_add_client(network, (struct client_options){.bot_name = "random"});
    }
    NETWORK_AWAIT(network, host_match(network->host) != NULL);
    for (int i = 0; i < 3; i++) {
        struct client *client = network->endpoints[i].client;
        NETWORK_AWAIT(network, client_board(client) != NULL);
        client_follow(client, (client_status(client)->seat + 2) % 4);
    }
    network_add_client(network, (struct client_options){.role = JOIN_AS_SPECTATE});
    return network;
}

/* Two clients act on one cell at one moment, so their commands often reach the host in one tick. */
static void race_for_a_cell(struct network *network, struct random *random)
{
    const struct board *board = host_match(network->host)->boards[0];
    struct point at = {random_below(random, board->grid.width), 0};
    at.y = random_below(random, board->grid.height);
    for (int i = 0; i < 2; i++) {
        struct client *client = network->endpoints[i].client;
        struct command command =
            command_make(random_chance(random, 70) ? COMMAND_BUILD : COMMAND_SELL, "wall", at);
        client_command(client, &command);
        client_move_cursor(client, at);
    }
}

/* Returns how often the host was killed. */
static int play_with_friends(struct network *network, uint64_t seed)
{
    struct random random = random_stream(seed, 2);
    int kill_count = 0;
    while (host_lobby(network->host)->phase == PHASE_PLAYING) {
        race_for_a_cell(network, &random);
        if (random_chance(&random, 2) && client_board(network->endpoints[0].client) != NULL &&
            client_join_count(network->endpoints[3].client) > 0 && kill_count < 2) {
            network_kill_host(network);
            network_run_ms(network, random_below(&random, 5000));
            network_resume_host(network);
            kill_count++;
        }
        network_run_ms(network, 250);
    }
    network_finish(network);
    return kill_count;
}

TEST_EACH(coop_and_teams_survive_a_faulty_network_and_killed_hosts,
          harness_setting("REDOUBT_FAULTY_BATCHES", FRIENDS_BATCHES))
{
    struct content_loader loader = shipped_content_with(network_short_match);
    int kill_count = 0;
    int matching_count = 0;
    for (int i = 0; i < FRIENDS_A_BATCH; i++) {
        uint64_t seed = (uint64_t)row * FRIENDS_A_BATCH + i;
        struct network *network = brew_friends(&loader, seed);
        kill_count += play_with_friends(network, seed);
        struct host_result result;
        host_result(network->host, &result);
        ck_assert_msg(result.resyncs == 0, "seed %d: a resync", (int)seed);
        matching_count += check_clients(network, seed);
        check_replay(host_match(network->host));
        network_free(network);
    }
    ck_assert_int_gt(kill_count, 0);
    ck_assert_int_ge(matching_count, 2 * FRIENDS_A_BATCH);
    content_loader_free(&loader);
}

TEST(a_corrupted_board_is_noticed_within_half_a_second_and_replaced)
{
    struct content_loader loader = shipped_content_with(network_short_match);
    struct network_plan plan = network_plan(&loader, 2, 1);
    plan.faults = (struct network_faults){.delay_ms = 40, .splits_reads = true};
    struct network *network = network_new(plan);
    struct client *client =
        network_add_client(network, (struct client_options){.bot_name = "simple"})->client;
    NETWORK_AWAIT(network, client_status(client)->tick >= 203);
    client_board(client)->state.purses[0].amounts[WOOD]++;
    NETWORK_AWAIT(network, client_status(client)->tick > 210);
    ck_assert_int_eq(client_status(client)->resyncs, 1);
    network_finish(network);

    struct host_result result;
    host_result(network->host, &result);
    ck_assert_int_eq(result.resyncs, 1);
    ck_assert(snapshot_hash(client_board(client)) ==
              snapshot_hash(host_match(network->host)->boards[0]));
    network_free(network);
    content_loader_free(&loader);
}

TEST_EACH(a_command_is_confirmed_within_250_ms_at_a_round_trip_of_150, 10)
{
    struct network_plan plan = network_plan(shipped_loader(), 2, 1);
    plan.faults.delay_ms = 75;
    struct network *network = network_new(plan);
    network_seat_players(network, 1);
    network_await_boards(network);
    network_run_ms(network, row * NETWORK_STEP_MS);
    struct client *client = network->endpoints[0].client;
    struct command build = versus_legal_build(client_board(client), "arrow");
    int64_t asked_ms = network->now_ms;
    client_command(client, &build);
    network_run_ms(network, 145);
    ck_assert_ptr_null(board_building_at(client_board(client), build.at));
    NETWORK_AWAIT(network, client_notes(client).commands_done == 1);
    ck_assert_int_le(network->now_ms - asked_ms, 250);
    ck_assert_ptr_nonnull(board_building_at(client_board(client), build.at));
    network_free(network);
}

TEST(the_stream_overtakes_a_big_snapshot_on_a_thin_link)
{
    struct network_plan plan = network_plan(shipped_loader(), 2, 1);
    plan.setup.horde = 5000;
    struct network *network = network_new(plan);
    network_seat_players(network, 1);
    network_await_boards(network);
    network_run_ms(network, 2000);
    struct endpoint *endpoint = &network->endpoints[0];
    network->faults.down_bytes_per_s = 40000;
    endpoint_send(endpoint, &(struct message){.kind = MESSAGE_RESYNC});
    int64_t asked_ms = network->now_ms;
    NETWORK_AWAIT(network, client_board(endpoint->client)->state.tick + 20 <
                               client_status(endpoint->client)->tick);
    const struct match *match = host_match(network->host);
    while (client_board(endpoint->client)->state.tick < client_status(endpoint->client)->tick) {
        ck_assert_int_le(match->tick - client_status(endpoint->client)->tick, 30);
        network_run_ms(network, 50);
    }
    ck_assert_int_gt(network->now_ms - asked_ms, 3000);
    network_run_ms(network, 2000);
    ck_assert_int_eq(client_status(endpoint->client)->resyncs, 0);
    network_free(network);
}

TEST(a_watcher_gets_one_write_a_tick_and_two_views_a_second)
{
    struct network_plan plan = network_plan(shipped_loader(), 2, 1);
    plan.setup.horde = 100;
    struct network *network = network_new(plan);
    network_seat_players(network, 1);
    struct endpoint *endpoint = &network->endpoints[0];
    client_watch(endpoint->client, 1, (struct area){0, 0, 30, 20});
    NETWORK_AWAIT(network, client_status(endpoint->client)->tick == 25);
    endpoint->write_count = 0;
    for (int tick = 35; tick <= 225; tick += 10) {
        NETWORK_AWAIT(network, client_status(endpoint->client)->tick == tick);
        ck_assert_int_eq(client_rival(endpoint->client)->tick, tick - 5);
    }
    ck_assert_int_eq(endpoint->write_count, 200);
    network_free(network);
}

TEST(views_do_not_pile_up_for_a_link_that_cannot_carry_them)
{
    struct network_plan plan = network_plan(shipped_loader(), 2, 2);
    plan.setup.horde = 190;
    struct network *network = network_new(plan);
    struct client_options options = {.role = JOIN_AS_SPECTATE, .watches = true};
    const struct client *client = network_add_client(network, options)->client;
    NETWORK_AWAIT(network, client_rival(client) != NULL);
    network->faults.down_bytes_per_s = 1000;
    network_run_ms(network, 60000);
    ck_assert_int_eq(client_status(client)->connection, CONNECTION_JOINED);
    ck_assert_int_lt(host_match(network->host)->tick - client_rival(client)->tick,
                     6 * TICKS_PER_SECOND);
    network_free(network);
}
