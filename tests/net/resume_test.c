/* A host that is killed or stopped in mid-match, and the one that takes its place. */
#include "core/snapshot/snapshot.h"
#include "support/harness.h"
#include "support/network.h"
#include "support/shipped_content.h"

static struct network *start_match(bool is_resumable)
{
    struct network_plan plan = network_plan(shipped_loader(), 3, 1);
    plan.is_resumable = is_resumable;
    plan.password = "secret";
    struct network *network = network_new(plan);
    for (int i = 0; i < 2; i++) {
        network_join(network, (struct client_options){.bot_name = "simple", .password = "secret"});
    }
    network_await_boards(network);
    NETWORK_AWAIT(network, client_status(network->endpoints[0].client)->tick == 58);
    return network;
}

TEST(clients_that_are_ahead_return_by_themselves_minutes_later_to_a_match_that_waits)
{
    struct network *network = start_match(true);
    const struct client *client = network->endpoints[0].client;
    const struct client_status *status = client_status(client);
    network_kill_host(network);
    network_run_ms(network, 200000);
    ck_assert_int_eq(status->connection, CONNECTION_RECONNECTING);
    ck_assert_int_eq(status->retry_seconds, 100);

    network->endpoints[1].is_mute = true;
    network_resume_host(network);
    const struct match *match = host_match(network->host);
    int tick = match->tick;
    ck_assert_int_lt(tick, client_board(client)->state.tick);
    ck_assert_int_le(client_board(client)->state.tick - tick, TICKS_PER_SECOND);
    network_run_ms(network, 30000);
    ck_assert_int_eq(match->tick, tick);
    ck_assert_int_eq(client_board(client)->state.tick, tick);
    ck_assert_int_eq(status->waits.countdown, COUNTDOWN_RESUME);
    ck_assert_uint_eq(status->waits.away, 1 << 1);

    network->endpoints[1].is_mute = false;
    NETWORK_AWAIT(network, status->tick == tick + 40);
    ck_assert(snapshot_hash(client_board(client)) == snapshot_hash(match->boards[0]));
    struct host_result result;
    host_result(network->host, &result);
    ck_assert_int_eq(result.resyncs + status->resyncs, 0);
    ck_assert_int_eq(result.seats[0].absences.count + result.seats[1].absences.count, 0);
    ck_assert(result.seats[2].is_bot);
    ck_assert_str_eq(result.seats[1].name, "Player 2");
    network_free(network);
}

/* In row 1 the player had left before, and is not waited for. */
TEST_EACH(a_resumed_match_goes_on_without_one_who_does_not_return, 2)
{
    struct network *network = start_match(true);
    uint32_t serial = host_save_serial(network->host);
    if (row == 1) {
        network_drop(network, &network->endpoints[1]);
    }
    ck_assert_int_eq(host_save_serial(network->host) != serial, row == 1);
    network_kill_host(network);
    network->endpoints[1].is_mute = true;
    network_resume_host(network);
    const struct match *match = host_match(network->host);
    int tick = match->tick;
    int64_t resumed_ms = network->now_ms;
    NETWORK_AWAIT(network, match->tick > tick);
    ck_assert_int_eq((network->now_ms - resumed_ms) / 1000,
                     row == 0 ? HOST_RESUME_LIMIT_MS / 1000 : 0);
    NETWORK_AWAIT(network, match_has_quit(match, 1));
    ck_assert_int_eq(match->tick, tick + HOST_STAND_IN_TICKS + 1);
    ck_assert_int_eq(board_member(match->boards[1], 1)->absence_count, 1);
    network_free(network);
}

TEST(a_suspended_host_loses_no_tick_and_its_clients_know)
{
    struct network *network = start_match(true);
    const struct client_status *status = client_status(network->endpoints[0].client);
    host_suspend(network->host);
    ck_assert(host_is_over(network->host) && !host_match(network->host)->has_ended);
    NETWORK_AWAIT(network, status->connection == CONNECTION_RECONNECTING);
    ck_assert(status->is_host_suspended);
    network_kill_host(network);
    ck_assert_int_eq(network->kept_save.seats[0].absences.count, 0);
    network_resume_host(network);
    int tick = status->tick;
    ck_assert_int_eq(host_match(network->host)->tick, tick);
    NETWORK_AWAIT(network, status->tick > tick);
    ck_assert(!status->is_host_suspended);
    network_free(network);
}

TEST_EACH(a_client_gives_up_a_closed_port_in_the_end_but_keeps_a_token_that_may_count, 2)
{
    struct network *network = start_match(row == 1);
    const struct client *client = network->endpoints[0].client;
    network_kill_host(network);
    int64_t killed_ms = network->now_ms;
    NETWORK_AWAIT(network, client_is_done(client));
    int limit_ms = row == 1 ? RESUMABLE_RETRY_LIMIT_MS : REFUSED_RETRY_LIMIT_MS;
    ck_assert_int_ge(network->now_ms - killed_ms, limit_ms - TICK_MS);
    ck_assert_int_le(network->now_ms - killed_ms, limit_ms + 2000);
    ck_assert_int_eq(client_is_seat_gone(client), row == 0);
    network_free(network);
}

/* A new process of the player whose client that was. */
static struct client *join_again(struct network *network, const struct client *old,
                                 enum join_role role, const char *password)
{
    return network_join(network, (struct client_options){.role = role,
                                                         .password = password,
                                                         .token = client_token(old),
                                                         .kept = client_kept_tokens(old)});
}

/* With the other match's token, the resumed host has her watch, is full, or wants its password. */
TEST_EACH(a_seat_is_regained_after_another_match_has_answered_on_the_port, 3)
{
    struct network *network = start_match(true);
    const struct client *first = network->endpoints[1].client;
    struct error error;
    network_kill_host(network);
    struct host *other = network->host = host_new(&network->options, &error);
    NETWORK_AWAIT(network, client_is_done(first));
    ck_assert_contains(client_failure(first)->text, "not running your match");
    ck_assert(!client_is_seat_gone(first));

    const struct client *second = join_again(network, first, JOIN_AS_ANY, "secret");
    ck_assert_int_eq(client_status(second)->seat, 0);
    ck_assert_mem_ne(client_token(second).bytes, client_token(first).bytes, TOKEN_BYTES);
    host_stop(other);
    network_finish(network);
    host_free(other);
    for (int number = 0; number < network->connection_span; number++) {
        network->connections[number].is_held_by_host = false;
    }

    network_resume_host(network);
    const struct client *third = join_again(network, second, row == 1 ? JOIN_AS_SEAT : JOIN_AS_ANY,
                                            row == 2 ? NULL : "secret");
    ck_assert_int_eq(client_status(third)->seat, 1);
    ck_assert_uint_ne(client_kept_tokens(third).items[0].match_id, 0);
    host_stop(network->host);
    network_finish(network);
    ck_assert_uint_eq(client_kept_tokens(third).items[0].match_id, 0);
    network_free(network);
}

TEST(a_save_of_another_match_is_refused)
{
    struct network *network = start_match(true);
    struct match *match = match_new(&network->setup, shipped_content());
    struct error error;
    struct host_save save = {.seat_count = 2};
    ck_assert_ptr_null(host_resume(&network->options, match, &save, &error));
    ck_assert_contains(error.text, "has 3 seats");
    network_free(network);
}
