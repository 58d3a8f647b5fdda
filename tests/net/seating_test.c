/* Changing seats, the queue for one, and the timer for those who are not ready. */
#include "support/harness.h"
#include "support/network.h"
#include "support/shipped_content.h"
#include "support/versus.h"

static struct network *open_lobby(int seats, int bot_count)
{
    return network_new(network_plan(shipped_loader(), seats, bot_count));
}

static struct client *join_as(struct network *network, const char *name, enum join_role role)
{
    return network_join(network, (struct client_options){.name = name, .role = role});
}

static const struct waits *waits_of(const struct client *client)
{
    return &client_status(client)->waits;
}

TEST(a_player_moves_to_a_free_seat_or_a_bots_but_not_to_another_players)
{
    struct network *network = open_lobby(4, 1);
    const struct lobby *lobby = host_lobby(network->host);
    struct client *mover =
        network_join(network, (struct client_options){.name = "Mover", .bot_name = "simple"});
    struct client *sitter = join_as(network, "Sitter", JOIN_AS_SEAT);
    struct token token = client_token(mover);
    const int wishes[][2] = {{1, 0}, {2, 2}, {3, 3}};
    for (int i = 0; i < COUNT_OF(wishes); i++) {
        client_move_to_seat(mover, wishes[i][0]);
        network_run_ms(network, 200);
        ck_assert_int_eq(client_status(mover)->seat, wishes[i][1]);
    }
    ck_assert_int_eq(lobby->seats[0].controller, CONTROLLER_NONE);
    ck_assert_int_eq(lobby->seats[2].controller, CONTROLLER_BOT);
    ck_assert_str_eq(lobby->seats[3].name, "Mover");
    ck_assert_int_eq(lobby->leader, 3);
    ck_assert_mem_eq(client_token(mover).bytes, token.bytes, TOKEN_BYTES);

    client_fill_seat(mover, 0, true);
    client_set_ready(sitter, true);
    network_await_boards(network);
    NETWORK_AWAIT(network, host_match(network->host)->boards[3]->towers.count > 0);
    client_move_to_seat(mover, 0);
    network_run_ms(network, 200);
    ck_assert_int_eq(client_status(mover)->seat, 3);
    network_free(network);
}

TEST(a_seat_that_frees_goes_to_whoever_has_waited_longest)
{
    struct network *network = open_lobby(2, 1);
    join_as(network, "Leaver", JOIN_AS_SEAT);
    struct client *watcher = join_as(network, "Watcher", JOIN_AS_SPECTATE);
    struct client *first = join_as(network, "First", JOIN_AS_ANY);
    struct client *second = join_as(network, "Second", JOIN_AS_ANY);
    client_move_to_seat(watcher, 0);
    network_run_ms(network, 200);
    ck_assert_int_eq(waits_of(first)->queue_place, 1);
    ck_assert_int_eq(waits_of(second)->queue_place, 2);
    ck_assert_int_eq(waits_of(watcher)->queue_place, 3);

    network_drop(network, &network->endpoints[0]);
    struct client *late = join_as(network, "Late", JOIN_AS_SEAT);
    network_run_ms(network, 200);
    ck_assert_int_eq(client_dismissal(late), DISMISSAL_FULL);
    ck_assert_int_eq(client_status(first)->seat, 0);
    ck_assert_int_eq(waits_of(first)->queue_place, 0);
    ck_assert_int_eq(waits_of(second)->queue_place, 1);
    ck_assert_int_eq(waits_of(second)->queue_length, 2);

    client_set_ready(first, true);
    NETWORK_AWAIT(network, client_board(first) != NULL);
    network_cut(network, &network->endpoints[2], true);
    network_cut(network, &network->endpoints[3], true);
    network_run_ms(network, 1000);
    ck_assert_int_eq(client_status(first)->seat, 0);
    ck_assert_int_eq(client_join_count(first), 2);
    ck_assert_int_eq(waits_of(second)->queue_place, 2);
    network_free(network);
}

TEST(a_match_starts_a_minute_after_a_player_is_ready_though_the_leader_is_not)
{
    struct network *network = open_lobby(2, 0);
    struct client *idle = join_as(network, "Idle", JOIN_AS_SEAT);
    struct client *keen = join_as(network, "Keen", JOIN_AS_SEAT);
    network_run_ms(network, 1000);
    ck_assert_int_eq(waits_of(idle)->countdown, COUNTDOWN_NONE);
    client_set_ready(keen, true);
    network_run_ms(network, HOST_READY_LIMIT_MS - 2500);
    ck_assert_int_eq(waits_of(idle)->countdown, COUNTDOWN_START);
    ck_assert_int_eq(waits_of(idle)->seconds_left, 3);
    ck_assert_int_eq(host_lobby(network->host)->phase, PHASE_LOBBY);
    network_run_ms(network, 3000);
    ck_assert_ptr_nonnull(client_board(idle));
    ck_assert_int_eq(waits_of(idle)->countdown, COUNTDOWN_NONE);
    network_free(network);
}

TEST(a_player_who_is_not_ready_gives_way_to_one_who_waits)
{
    struct network *network = open_lobby(2, 1);
    struct client *idle = join_as(network, "Idle", JOIN_AS_SEAT);
    struct client *waiter = join_as(network, "Waiter", JOIN_AS_ANY);
    client_set_ready(waiter, true);
    NETWORK_AWAIT(network, waits_of(idle)->countdown == COUNTDOWN_GIVE_WAY);
    network_run_ms(network, HOST_READY_LIMIT_MS + 500);
    ck_assert_int_eq(client_status(idle)->seat, NONE);
    ck_assert_int_eq(client_status(idle)->connection, CONNECTION_JOINED);
    ck_assert_int_eq(waits_of(idle)->queue_length, 0);
    ck_assert_int_eq(client_status(waiter)->seat, 0);
    ck_assert_ptr_nonnull(client_board(waiter));
    network_free(network);
}

TEST(an_idle_leader_loses_the_lead_until_ready_and_empty_seats_stay_empty)
{
    struct network *network = open_lobby(3, 0);
    const struct lobby *lobby = host_lobby(network->host);
    struct client *idle = join_as(network, "Idle", JOIN_AS_SEAT);
    struct client *keen = join_as(network, "Keen", JOIN_AS_SEAT);
    client_set_ready(keen, true);
    NETWORK_AWAIT(network, waits_of(idle)->countdown == COUNTDOWN_LEAD);
    network_run_ms(network, HOST_READY_LIMIT_MS + 500);
    ck_assert_int_eq(lobby->leader, 1);
    ck_assert_int_eq(lobby->seats[2].controller, CONTROLLER_NONE);
    ck_assert_int_eq(waits_of(idle)->countdown, COUNTDOWN_NONE);
    client_set_ready(idle, true);
    network_run_ms(network, 200);
    ck_assert_int_eq(lobby->leader, 0);
    network_free(network);
}

TEST(a_ready_leader_who_leaves_seats_empty_loses_the_lead_once)
{
    struct network *network = open_lobby(3, 0);
    struct client *first = join_as(network, "First", JOIN_AS_SEAT);
    client_set_ready(first, true);
    client_set_ready(join_as(network, "Second", JOIN_AS_SEAT), true);
    network_run_ms(network, HOST_READY_LIMIT_MS + 1000);
    ck_assert_int_eq(host_lobby(network->host)->leader, 1);
    ck_assert_int_eq(waits_of(first)->countdown, COUNTDOWN_NONE);
    network_free(network);
}

TEST(a_change_of_teams_asks_the_others_to_be_ready_again)
{
    struct network_plan plan = network_plan(shipped_loader(), 4, 0);
    plan.setup.seats = seats_teams(4, 2);
    struct network *network = network_new(plan);
    struct client *sitter = join_as(network, "Sitter", JOIN_AS_SEAT);
    network_join(network, (struct client_options){.bot_name = "idle"});
    struct client *mover = join_as(network, "Mover", JOIN_AS_SEAT);
    client_set_ready(sitter, true);
    NETWORK_AWAIT(network, host_lobby(network->host)->seats[0].ready);
    client_move_to_seat(mover, 3);
    network_run_ms(network, 500);
    ck_assert(!host_lobby(network->host)->seats[0].ready);
    ck_assert(host_lobby(network->host)->seats[1].ready);
    network_free(network);
}

TEST(the_download_of_the_game_shows_its_progress)
{
    struct network_plan plan = network_plan(shipped_loader(), 2, 0);
    plan.faults.down_bytes_per_s = 50000;
    plan.faults.splits_reads = true;
    struct network *network = network_new(plan);
    const struct client_status *status =
        client_status(network_add_client(network, (struct client_options){0})->client);
    bool was_under_way = false;
    for (int last_pct = NONE; status->connection != CONNECTION_JOINED; network_step(network)) {
        ck_assert_int_ge(status->loaded_pct, last_pct);
        last_pct = status->loaded_pct;
        was_under_way |= last_pct > 0 && last_pct < 100;
    }
    ck_assert(was_under_way);
    ck_assert_int_eq(status->loaded_pct, 100);
    network_free(network);
}
