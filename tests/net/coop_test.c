/* Several players on one board: the shared stream, cursors, the pause and commanders. */
#include "core/snapshot/snapshot.h"
#include "support/harness.h"
#include "support/network.h"
#include "support/shipped_content.h"
#include "support/versus.h"

static struct network *open_lobby(int players, int bot_count)
{
    struct network_plan plan = network_plan(shipped_loader(), players + bot_count, bot_count);
    plan.setup.seats = seats_coop(players + bot_count);
    plan.bot_name = "random";
    plan.faults.delay_ms = 20;
    return network_new(plan);
}

static struct network *start_game(int players, int bot_count)
{
    struct network *network = open_lobby(players, bot_count);
    network_seat_players(network, players);
    network_await_boards(network);
    return network;
}

static struct client *client_of(const struct network *network, int endpoint)
{
    return network->endpoints[endpoint].client;
}

static const struct waits *waits_of(const struct network *network, int endpoint)
{
    return &client_status(client_of(network, endpoint))->waits;
}

/* Votes, and says whether the game then runs. */
static bool runs_after_vote(struct network *network, int voter, bool wants_pause)
{
    client_vote_pause(client_of(network, voter), wants_pause);
    network_run_ms(network, 200);
    int tick = host_match(network->host)->tick;
    network_run_ms(network, 200);
    bool runs = host_match(network->host)->tick > tick;
    ck_assert_int_eq(waits_of(network, voter)->is_paused, !runs);
    return runs;
}

TEST(of_two_who_build_on_one_cell_in_one_tick_one_is_refused_and_all_boards_agree)
{
    struct network *network = start_game(2, 1);
    struct client *spectator =
        network_join(network, (struct client_options){.role = JOIN_AS_SPECTATE});
    NETWORK_AWAIT(network, client_board(spectator) != NULL);
    struct command build = versus_legal_build(client_board(spectator), "wall");
    for (int i = 0; i < 3; i++) {
        client_command(client_of(network, i), &build);
    }
    NETWORK_AWAIT(network, client_status(spectator)->tick == 200);
    ck_assert_int_eq(client_notes(client_of(network, 0)).commands_refused, 0);
    ck_assert_int_eq(client_notes(client_of(network, 1)).last_refusal, REFUSAL_OCCUPIED);
    ck_assert_int_eq(client_notes(spectator).last_refusal, REFUSAL_LOCKED);
    ck_assert_contains(host_match(network->host)->recording.bytes, "\"seat\":2,\"do\":\"build\"");

    host_stop(network->host);
    network_finish(network);
    for (int i = 0; i < 3; i++) {
        ck_assert_int_eq(client_status(client_of(network, i))->resyncs, 0);
        ck_assert(snapshot_hash(client_board(client_of(network, i))) ==
                  snapshot_hash(host_match(network->host)->boards[0]));
    }
    network_free(network);
}

TEST(cursors_are_coalesced_and_pointing_is_limited)
{
    struct network *network = start_game(2, 0);
    struct client *mover = client_of(network, 0);
    const struct seat_cursor *seen = &client_status(client_of(network, 1))->cursors[0];
    ck_assert(!client_move_cursor(mover, (struct point){-1, 0}));
    size_t heard_bytes = network->endpoints[1].heard.length;
    for (int step = 0; step < 200; step++) {
        ck_assert(client_move_cursor(mover, (struct point){step % 10, 3}));
        client_point(mover, (struct point){4, 5});
        network_step(network);
    }
    network_run_ms(network, 400);
    ck_assert(seen->is_shown && point_equal(seen->at, (struct point){9, 3}));
    ck_assert(!client_status(mover)->cursors[0].is_shown);
    ck_assert(point_equal(seen->pointed_at, (struct point){4, 5}));
    ck_assert_int_eq(seen->point_count, 3 + 2);
    ck_assert_uint_lt(network->endpoints[1].heard.length - heard_bytes, 400);

    network_drop(network, &network->endpoints[0]);
    NETWORK_AWAIT(network, !seen->is_shown);
    network->endpoints[0].is_mute = false;
    NETWORK_AWAIT(network, seen->is_shown);
    network_free(network);
}

TEST(a_majority_of_the_people_pauses_and_goes_on)
{
    struct network *network = start_game(3, 2);
    ck_assert(runs_after_vote(network, 0, true));
    ck_assert_uint_eq(waits_of(network, 2)->pause_votes, 1 << 0);
    ck_assert_int_eq(waits_of(network, 2)->votes_needed, 2);
    ck_assert(runs_after_vote(network, 0, false));
    ck_assert(runs_after_vote(network, 1, true));
    ck_assert(!runs_after_vote(network, 2, true));
    ck_assert(!runs_after_vote(network, 0, false));
    ck_assert(runs_after_vote(network, 1, false));
    ck_assert_uint_eq(waits_of(network, 2)->pause_votes, 0);
    network_free(network);
}

TEST(either_of_two_can_end_a_pause)
{
    struct network *network = start_game(2, 0);
    ck_assert(runs_after_vote(network, 0, true));
    ck_assert(!runs_after_vote(network, 1, true));
    ck_assert(runs_after_vote(network, 0, false));
    network_free(network);
}

TEST(commands_go_on_during_a_pause_which_ends_when_its_voters_leave)
{
    struct network *network = start_game(3, 0);
    runs_after_vote(network, 0, true);
    ck_assert(!runs_after_vote(network, 1, true));
    struct client *builder = client_of(network, 2);
    struct command build = versus_legal_build(client_board(builder), "wall");
    for (int i = 0; i < 2 * COMMAND_BURST; i++) {
        client_command(builder, &(struct command){COMMAND_BUILD, .what = "nonsense"});
    }
    client_command(builder, &build);
    NETWORK_AWAIT(network, board_building_at(client_board(client_of(network, 0)), build.at));
    ck_assert_int_eq(client_notes(builder).last_refusal, REFUSAL_UNKNOWN);

    network_drop(network, &network->endpoints[0]);
    ck_assert(!runs_after_vote(network, 2, true));
    network_drop(network, &network->endpoints[1]);
    ck_assert(runs_after_vote(network, 2, false));
    network_run_ms(network, 1000);
    ck_assert_int_eq(client_status(builder)->resyncs, 0);
    network_free(network);
}

TEST(a_commander_is_chosen_before_a_bots_first_command_and_a_wrong_name_is_told)
{
    struct network *network = open_lobby(2, 0);
    const struct content *content = shipped_content();
    struct client *wrong = network_join(network, (struct client_options){.commander = "nobody"});
    ck_assert_contains(client_failure(wrong)->text, "has no commander \"nobody\"");
    network_run_ms(network, 200);
    int last = content->counts[SECTION_COMMANDERS] - 1;
    struct client_options options = {.commander = content->commanders[last].label.id};
    struct client *person = network_join(network, options);
    client_set_ready(person, true);
    options.bot_name = "simple";
    network_join(network, options);
    NETWORK_AWAIT(network, client_board(person) != NULL && client_board(person)->towers.count > 0);
    ck_assert_int_eq(board_member(client_board(person), 0)->commander, last);
    ck_assert_int_eq(board_member(client_board(person), 1)->commander, last);
    ck_assert_int_eq(client_notes(person).commands_done, 0);
    network_free(network);
}

TEST_EACH(a_game_that_all_have_left_waits_two_minutes_and_then_ends, 2)
{
    struct network *network = start_game(1, 1);
    const struct match *match = host_match(network->host);
    network_drop(network, &network->endpoints[0]);
    int tick = match->tick;
    network_run_ms(network, HOST_ABANDON_LIMIT_MS - 1000);
    ck_assert_int_eq(match->tick, tick);
    if (row == 0) {
        network_join(network,
                     (struct client_options){.token = client_token(client_of(network, 0))});
    }
    network_run_ms(network, 2000);
    struct host_result result;
    host_result(network->host, &result);
    ck_assert_int_eq(host_is_over(network->host), row == 1);
    ck_assert_int_eq(match->tick > tick, row == 0);
    ck_assert_int_eq(result.seats[0].has_quit, row == 1);
    ck_assert_int_eq(result.seats[0].outcome, OUTCOME_PLAYING);
    network_free(network);
}

TEST(a_game_that_all_have_left_is_not_ended_if_it_can_be_resumed)
{
    struct network_plan plan = network_plan(shipped_loader(), 2, 1);
    plan.setup.seats = seats_coop(2);
    plan.is_resumable = true;
    struct network *network = network_new(plan);
    network_seat_players(network, 1);
    network_await_boards(network);
    network_drop(network, &network->endpoints[0]);
    network_run_ms(network, HOST_ABANDON_LIMIT_MS + 1000);
    ck_assert(host_is_over(network->host));
    ck_assert(!host_match(network->host)->has_ended);
    network_free(network);
}
