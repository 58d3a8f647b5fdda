/* The result page, and the matches that follow it on the same connections. */
#include "core/snapshot/snapshot.h"
#include "support/harness.h"
#include "support/network.h"
#include "support/shipped_content.h"

enum {
    MATCH_TICKS = 30,
};

static struct network *open_lobby(int seats, int bot_count)
{
    struct network_plan plan = network_plan(shipped_loader(), seats, bot_count);
    plan.offers_rematch = true;
    plan.max_ticks = MATCH_TICKS;
    plan.faults = (struct network_faults){.delay_ms = 20, .splits_reads = true};
    return network_new(plan);
}

static struct client *join(struct network *network, const char *name, struct client_options options)
{
    options.name = name;
    struct client *client = network_join(network, options);
    client_set_ready(client, client_status(client)->seat != NONE);
    return client;
}

static void await_rematch(struct network *network, struct client *client, enum rematch rematch)
{
    NETWORK_AWAIT(network, client_status(client)->rematch == rematch && client_is_done(client));
}

static void enter(struct network *network, struct client *client)
{
    await_rematch(network, client, REMATCH_OPEN);
    client_enter_rematch(client);
    ck_assert_ptr_null(client_setup(client));
    ck_assert_ptr_null(client_board(client));
    NETWORK_AWAIT(network, client_status(client)->connection == CONNECTION_JOINED);
}

TEST(a_rematch_that_is_not_recorded_is_not_waited_for)
{
    struct network_plan plan = network_plan(shipped_loader(), 2, 1);
    plan.offers_rematch = plan.is_resumable = true;
    plan.max_ticks = MATCH_TICKS;
    struct network *network = network_new(plan);
    struct client *client = join(network, "Ada", (struct client_options){.stays = true});
    await_rematch(network, client, REMATCH_OFFERED);
    network->options.is_resumable = false;
    client_ask_rematch(client, true);
    enter(network, client);
    network_await_boards(network);
    network_cut(network, &network->endpoints[0], true);
    NETWORK_AWAIT(network, client_status(client)->retry_seconds > 0);
    ck_assert_int_le(client_status(client)->retry_seconds, SILENT_RETRY_LIMIT_MS / 1000);
    network_free(network);
}

TEST(those_who_stay_chat_and_play_a_new_game_in_the_same_seats)
{
    struct network *network = open_lobby(3, 1);
    struct frame frame = {0};
    struct client *clients[] = {
        join(network, "First",
             (struct client_options){.stays = true, .wants_replay = true, .frame = &frame}),
        join(network, "Second", (struct client_options){.stays = true}),
    };
    uint64_t seed = client_setup(clients[0])->seed;
    for (int round = 1; round <= 2; round++) {
        await_rematch(network, clients[0], REMATCH_OFFERED);
        ck_assert_int_eq(client_fetch(clients[0]).state, FETCH_DONE);
        ck_assert_int_eq(client_status(clients[0])->result.seat_count, 3);
        ck_assert(snapshot_hash(client_board(clients[0])) ==
                  snapshot_hash(host_match(network->host)->boards[0]));
        client_say(clients[0], "again?");
        client_ask_rematch(clients[0], true);
        network_run_ms(network, 500);
        const struct client_status *other = client_status(clients[1]);
        ck_assert_str_eq(chat_line_back(&other->chat, 0)->text, "again?");
        ck_assert(other->lobby.seats[0].ready && !other->lobby.seats[1].ready);
        ck_assert_int_eq(other->waits.countdown, COUNTDOWN_REMATCH);

        int64_t agreed_ms = network->now_ms;
        client_ask_rematch(clients[1], true);
        enter(network, clients[0]);
        enter(network, clients[1]);
        network_await_boards(network);
        ck_assert_int_lt(network->now_ms - agreed_ms, 2000);
        ck_assert_uint_eq(client_setup(clients[1])->seed, seed + (uint64_t)round);
        ck_assert_str_eq(other->lobby.seats[other->seat].name, "Second");
        ck_assert_int_eq(other->seat, 1);
        ck_assert_int_eq(other->lobby.seats[2].controller, CONTROLLER_BOT);
        ck_assert_int_eq(other->resyncs, 0);
    }
    network_free(network);
    frame_free(&frame);
}

TEST(one_who_did_not_ask_is_not_ready_and_a_leavers_seat_goes_to_the_queue)
{
    struct network *network = open_lobby(2, 0);
    struct client *silent = join(network, "Silent", (struct client_options){.stays = true});
    struct client *headless = join(network, "Headless", (struct client_options){0});
    struct client *waiter =
        join(network, "Waiter", (struct client_options){.role = JOIN_AS_ANY, .stays = true});
    await_rematch(network, waiter, REMATCH_ASKED);
    int64_t ended_ms = network->now_ms;
    NETWORK_AWAIT(network, client_status(silent)->waits.away == 1 << 1);
    ck_assert_int_eq(client_status(headless)->rematch, REMATCH_NONE);
    enter(network, silent);
    ck_assert_int_ge(network->now_ms - ended_ms, HOST_REMATCH_LIMIT_MS);
    enter(network, waiter);
    network_run_ms(network, 500);
    const struct lobby *lobby = &client_status(silent)->lobby;
    ck_assert_int_eq(lobby->phase, PHASE_LOBBY);
    ck_assert(!lobby->seats[0].ready);
    ck_assert_str_eq(lobby->seats[1].name, "Waiter");
    ck_assert_int_eq(client_status(waiter)->seat, 1);

    network_drop(network, &network->endpoints[0]);
    network_drop(network, &network->endpoints[2]);
    network_run_ms(network, 5000);
    ck_assert(host_is_over(network->host));
    network_free(network);
}

TEST(a_newcomer_is_not_kept_out_by_a_result_page)
{
    struct network *network = open_lobby(2, 1);
    struct client *sitter = join(network, "Sitter", (struct client_options){.stays = true});
    await_rematch(network, sitter, REMATCH_OFFERED);
    struct client *newcomer = join(network, "New", (struct client_options){.role = JOIN_AS_ANY});
    ck_assert_int_eq(client_status(newcomer)->connection, CONNECTION_JOINED);
    ck_assert_int_eq(network->rematch_count, 1);
    network_free(network);
}

TEST_EACH(a_result_page_holds_a_host_for_three_minutes_or_until_it_is_stopped, 2)
{
    struct network *network = open_lobby(2, 1);
    struct client *client = join(network, "Sitter", (struct client_options){.stays = true});
    await_rematch(network, client, REMATCH_OFFERED);
    int64_t ended_ms = network->now_ms;
    NETWORK_AWAIT(network, client_status(client)->waits.countdown == COUNTDOWN_CLOSE);
    if (row == 1) {
        host_stop(network->host);
        await_rematch(network, client, REMATCH_NONE);
    }
    NETWORK_AWAIT(network, host_is_over(network->host));
    ck_assert_int_eq((network->now_ms - ended_ms + 500) / 1000,
                     row == 0 ? HOST_RESULT_LIMIT_MS / 1000 : 0);
    ck_assert_int_eq(client_status(client)->connection, CONNECTION_FINISHED);
    network_free(network);
}

TEST(a_replay_that_is_too_slow_for_the_next_lobby_fails_alone)
{
    struct network *network = open_lobby(3, 1);
    struct client *keen = join(network, "Keen", (struct client_options){.stays = true});
    struct client *slow =
        join(network, "Slow", (struct client_options){.stays = true, .wants_replay = true});
    await_rematch(network, keen, REMATCH_OFFERED);
    network->faults.down_bytes_per_s = 2000;
    client_ask_rematch(keen, true);
    NETWORK_AWAIT(network, network->rematch_count == 1 && client_is_done(slow));
    ck_assert_int_eq(client_fetch(slow).state, FETCH_FAILED);
    ck_assert_int_eq(client_status(slow)->connection, CONNECTION_FINISHED);
    network->faults.down_bytes_per_s = 0;
    enter(network, keen);
    network_free(network);
}
