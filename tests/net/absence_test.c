/* Stalls, absences and stand-ins. */
#include "base/text.h"
#include "support/harness.h"
#include "support/network.h"
#include "support/shipped_content.h"

static struct network *start_match(int players, int bot_count)
{
    struct network_plan plan = network_plan(shipped_loader(), players + bot_count, bot_count);
    plan.setup.start.amounts[LIVES] = 100000;
    struct network *network = network_new(plan);
    network_seat_players(network, players);
    network_await_boards(network);
    return network;
}

TEST_EACH(a_stall_shows_within_a_second_at_both_ends_even_in_a_lobby, 4)
{
    struct network_plan plan = network_plan(shipped_loader(), row % 2 == 0 ? 2 : 3, 0);
    plan.faults = (struct network_faults){.delay_ms = 75, .jitter_ms = 40};
    struct network *network = network_new(plan);
    network_seat_players(network, 2);
    struct endpoint *endpoint = &network->endpoints[0];
    const struct client_status *own = client_status(endpoint->client);
    const struct client_status *other = client_status(network->endpoints[1].client);
    for (int elapsed_ms = 0; elapsed_ms < 3000 + 70 * row; elapsed_ms += NETWORK_STEP_MS) {
        REQUIRE(!own->is_host_stalled && other->waits.stalled == 0, "a false alarm");
        network_step(network);
    }
    struct fake_connection *link = endpoint->connection;
    link->up.stalled_until_ms = link->down.stalled_until_ms = network->now_ms + 2000;
    network_run_ms(network, 1000);
    ck_assert(own->is_host_stalled);
    ck_assert_uint_eq(other->waits.stalled, 1 << 0);
    network_run_ms(network, 1400);
    ck_assert(!own->is_host_stalled);
    ck_assert_uint_eq(other->waits.stalled, 0);
    network_free(network);
}

TEST_EACH(a_stand_in_waits_15_s_and_the_returning_player_is_told_what_it_did, 2)
{
    struct network *network = start_match(2, 0);
    struct endpoint *endpoint = &network->endpoints[0];
    const struct client_status *own = client_status(endpoint->client);
    const struct waits *seen = &client_status(network->endpoints[1].client)->waits;
    const struct lobby_seat *seat = &host_lobby(network->host)->seats[0];
    const struct board *board = host_match(network->host)->boards[0];

    endpoint->is_mute = true;
    network_cut(network, endpoint, row == 0);
    int64_t cut_ms = network->now_ms;
    NETWORK_AWAIT(network, seat->controller == CONTROLLER_STAND_IN);
    ck_assert_int_le(network->now_ms - cut_ms, row == 0 ? 0 : SILENCE_LIMIT_MS + 50);
    int left_tick = board->state.tick;
    NETWORK_AWAIT(network, seen->away == 1 << 0);
    ck_assert_int_le(seen->stand_in_ticks[0] - left_tick, HOST_STAND_IN_TICKS);
    NETWORK_AWAIT(network, board->towers.count > 0);
    ck_assert_int_gt(board->state.tick, seen->stand_in_ticks[0]);
    ck_assert_int_ge(board->state.tick - left_tick, HOST_STAND_IN_TICKS);

    endpoint->is_mute = false;
    NETWORK_AWAIT(network, client_board(endpoint->client)->towers.count > 0);
    ck_assert_int_eq(seat->controller, CONTROLLER_PLAYER);
    ck_assert_int_eq(own->resyncs, 0);
    const struct stand_in_report *report = &own->stand_in_report;
    ck_assert_int_eq(report->number, 1);
    ck_assert_int_ge(report->built, board->towers.count);
    ck_assert_int_gt(report->spent_gold, 0);
    char price[32];
    text_format(price, sizeof price, ", for %d gold", report->spent_gold);
    ck_assert(text_has_prefix(report->text, "built "));
    ck_assert_contains(report->text, price);

    host_stop(network->host);
    network_finish(network);
    const struct final_seat *told = &own->result.seats[0];
    ck_assert_int_eq(told->absences.count, 1);
    ck_assert_int_eq(told->absences.ticks, report->away_ticks);
    ck_assert(!told->has_quit);
    network_free(network);
}

TEST(a_short_break_leaves_the_board_alone)
{
    struct network *network = start_match(1, 1);
    struct endpoint *endpoint = &network->endpoints[0];
    network_drop(network, endpoint);
    network_run_ms(network, 14000);
    endpoint->is_mute = false;
    network_run_ms(network, 5000);
    ck_assert_int_eq(client_board(endpoint->client)->towers.count, 0);
    ck_assert_int_eq(client_status(endpoint->client)->stand_in_report.number, 0);
    struct host_result result;
    host_result(network->host, &result);
    ck_assert_int_eq(result.seats[0].absences.count, 1);
    ck_assert_int_eq(result.seats[0].absences.ticks / TICKS_PER_SECOND, 14);
    network_free(network);
}

/* One who waits for a seat does not stop them, and a spectator does. */
TEST_EACH(bots_hurry_to_the_end_once_every_player_has_fallen_and_gone, 3)
{
    struct network *network = start_match(1, 2);
    if (row > 0) {
        network_join(network,
                     (struct client_options){.role = row == 1 ? JOIN_AS_ANY : JOIN_AS_SPECTATE});
    }
    const struct match *match = host_match(network->host);
    struct command resign = {.kind = COMMAND_RESIGN};
    client_command(network->endpoints[0].client, &resign);
    NETWORK_AWAIT(network, match->fall_ticks[0] != NONE && network->now_ms % TICK_MS == 0);
    int tick = match->tick;
    network_run_ms(network, 500);
    ck_assert_int_eq(match->tick, tick + TICKS_PER_SECOND / 2);

    network_drop(network, &network->endpoints[0]);
    network_run_ms(network, 100);
    ck_assert_int_eq(match->tick > tick + 10 * TICKS_PER_SECOND, row != 2);
    struct host_result result;
    host_result(network->host, &result);
    ck_assert_int_eq(result.seats[0].absences.count, 0);
    network_free(network);
}

TEST(one_who_has_been_away_for_two_minutes_does_not_keep_the_queue_waiting)
{
    struct network *network = start_match(1, 1);
    const struct match *match = host_match(network->host);
    network_drop(network, &network->endpoints[0]);
    int tick = match->tick;
    network_join(network, (struct client_options){.role = JOIN_AS_ANY});
    int64_t joined_ms = network->now_ms;
    NETWORK_AWAIT(network, match->tick > tick + 130 * TICKS_PER_SECOND);
    ck_assert_int_eq((network->now_ms - joined_ms + 500) / 1000, 120);
    network_free(network);
}

TEST_EACH(a_claim_wins_against_a_stand_in_and_is_refused_once_the_rival_is_back, 2)
{
    struct network_plan plan = network_plan(shipped_loader(), 2, 0);
    plan.setup.start.amounts[LIVES] = 1000;
    struct network *network = network_new(plan);
    network_seat_players(network, 2);
    network_await_boards(network);
    struct client *claimer = network->endpoints[0].client;
    const struct match *match = host_match(network->host);
    network_drop(network, &network->endpoints[1]);
    NETWORK_AWAIT(network, match_has_quit(match, 1));
    if (row == 1) {
        network->endpoints[1].is_mute = false;
        NETWORK_AWAIT(network, !match_has_quit(match, 1));
    }
    client_command(claimer, &(struct command){.kind = COMMAND_RESIGN, .what = CLAIM_OF_WIN});
    network_run_ms(network, 500);
    ck_assert_int_eq(host_lobby(network->host)->phase, row == 0 ? PHASE_FINISHED : PHASE_PLAYING);
    ck_assert_uint_eq(match_winners(match), row == 0);
    ck_assert_contains(chat_line_back(&client_status(claimer)->chat, 0)->text,
                       row == 0 ? "has claimed the win." : "is back.");
    ck_assert_ptr_null(strstr(strchr(match->recording.bytes, '\n'), CLAIM_OF_WIN));
    network_free(network);
}

TEST(a_line_that_is_said_with_no_connection_is_not_dropped_in_silence)
{
    struct network *network = start_match(2, 0);
    struct client *client = network->endpoints[0].client;
    network_drop(network, &network->endpoints[0]);
    network_run_ms(network, 100);
    client_say(client, "anyone?");
    ck_assert_contains(chat_line_back(&client_status(client)->chat, 0)->text, "Not sent");
    network_free(network);
}
