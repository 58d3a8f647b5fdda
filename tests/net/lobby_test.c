/* The handshake, the seats and chat. */
#include <string.h>

#include "base/text.h"
#include "support/harness.h"
#include "support/network.h"
#include "support/shipped_content.h"
#include "support/versus.h"

static struct network *open_lobby(int seats, int bot_count)
{
    return network_new(network_plan(shipped_loader(), seats, bot_count));
}

static const char *last_chat(const struct client *client)
{
    return chat_line_back(&client_status(client)->chat, 0)->text;
}

TEST_EACH(another_version_is_refused_naming_both, 2)
{
    struct network *network = open_lobby(2, 0);
    struct endpoint *raw = network_add_raw_endpoint(network);
    struct hello hello = {PROTOCOL_VERSION + 6 * (row == 0), RULES_REVISION + 8 * (row == 1),
                          .version = "9.9"};
    endpoint_send(raw, &(struct message){.kind = MESSAGE_HELLO, .hello = hello});
    NETWORK_AWAIT(network, raw->connection == NULL);
    struct message message;
    ck_assert(endpoint_find(raw, MESSAGE_DISMISS, &message));
    ck_assert_int_eq(message.dismiss.cause, DISMISSAL_VERSION);
    const char format[] = "redoubt %s (protocol %d, rules %d)";
    char side[100];
    text_format(side, sizeof side, format, PACKAGE_VERSION, PROTOCOL_VERSION, RULES_REVISION);
    ck_assert_contains(message.dismiss.text, side);
    text_format(side, sizeof side, format, "9.9", hello.protocol, hello.rules);
    ck_assert_contains(message.dismiss.text, side);
    network_free(network);
}

TEST(a_password_keeps_out_players_and_spectators_but_not_a_token)
{
    struct network_plan plan = network_plan(shipped_loader(), 2, 1);
    plan.password = "open sesame";
    struct network *network = network_new(plan);
    struct client *none = network_join(network, (struct client_options){.role = JOIN_AS_SPECTATE});
    ck_assert_contains(client_failure(none)->text, "asks for a password");
    struct client *near = network_join(network, (struct client_options){.password = "open sesam"});
    ck_assert_contains(client_failure(near)->text, "not this host's password");
    ck_assert_uint_lt(network->endpoints[1].heard.length, 100);

    struct client *right =
        network_join(network, (struct client_options){.password = "open sesame"});
    client_set_ready(right, true);
    network_await_boards(network);
    struct client *again =
        network_join(network, (struct client_options){.token = client_token(right)});
    ck_assert_int_eq(client_status(again)->seat, 0);
    network_run_ms(network, 5000);
    ck_assert_int_eq(client_dismissal(right), DISMISSAL_REPLACED);
    ck_assert_ptr_nonnull(client_board(again));
    network_free(network);
}

TEST(a_client_plays_by_the_hosts_content)
{
    struct content_loader loader = shipped_content_with("{'rules':{'versus':{'income_gold':777}}}");
    struct network *network = network_new(network_plan(&loader, 2, 1));
    network_seat_players(network, 1);
    network_await_boards(network);
    ck_assert_int_eq(client_content(network->endpoints[0].client)->rules.versus.income_gold, 777);
    network_free(network);
    content_loader_free(&loader);
}

TEST(seats_go_in_order_and_the_match_waits_for_all_to_be_ready)
{
    struct network *network = open_lobby(3, 1);
    const struct lobby *lobby = host_lobby(network->host);
    struct client *first = network_join(network, (struct client_options){.name = "Ada"});
    struct client *second = network_join(network, (struct client_options){.name = " ada "});
    client_set_ready(first, true);
    network_run_ms(network, 30000);
    ck_assert_int_eq(lobby->phase, PHASE_LOBBY);
    const struct lobby *told = &client_status(second)->lobby;
    ck_assert_str_eq(told->seats[0].name, "Ada");
    ck_assert_str_eq(told->seats[1].name, "ada 2");
    ck_assert(told->seats[0].ready && !told->seats[1].ready && told->seats[2].ready);
    ck_assert_int_eq(told->seats[2].controller, CONTROLLER_BOT);

    ck_assert_contains(client_failure(network_join(network, (struct client_options){0}))->text,
                       "all 3 seats are taken");
    ck_assert_int_eq(
        client_status(network_join(network, (struct client_options){.role = JOIN_AS_ANY}))->seat,
        NONE);
    client_set_ready(second, true);
    network_run_ms(network, 200);
    ck_assert_int_eq(lobby->phase, PHASE_PLAYING);
    network_free(network);
}

TEST(the_first_to_come_alone_adds_and_removes_bots)
{
    struct network *network = open_lobby(3, 0);
    const struct lobby *lobby = host_lobby(network->host);
    struct client *first = network_join(network, (struct client_options){0});
    struct client *second = network_join(network, (struct client_options){0});
    client_fill_seat(second, 2, true);
    client_fill_seat(first, 1, true);
    client_fill_seat(first, 1, false);
    network_run_ms(network, 200);
    ck_assert_int_eq(lobby->seats[1].controller, CONTROLLER_PLAYER);
    ck_assert_int_eq(lobby->seats[2].controller, CONTROLLER_NONE);
    client_fill_seat(first, 2, true);
    network_run_ms(network, 200);
    ck_assert_int_eq(lobby->seats[2].controller, CONTROLLER_BOT);

    network->endpoints[0].is_mute = true;
    network_cut(network, &network->endpoints[0], true);
    ck_assert_int_eq(lobby->seats[0].controller, CONTROLLER_NONE);
    client_fill_seat(second, 2, false);
    network_run_ms(network, 200);
    ck_assert_int_eq(lobby->seats[2].controller, CONTROLLER_NONE);
    network_free(network);
}

TEST(the_leader_alone_removes_a_player_and_only_from_the_lobby)
{
    struct network *network = open_lobby(3, 0);
    const struct lobby *lobby = host_lobby(network->host);
    struct client *ada = network_join(network, (struct client_options){.name = "Ada"});
    struct client *bo = network_join(network, (struct client_options){.name = "Bo"});
    struct client *cy = network_join(network, (struct client_options){.name = "Cy"});
    client_remove(bo, "Cy");
    client_remove(bo, "Ada");
    client_remove(ada, "Ada");
    client_remove(ada, "Bo");
    network_run_ms(network, 5000);
    ck_assert_int_eq(client_dismissal(bo), DISMISSAL_REMOVED);
    ck_assert_contains(client_failure(bo)->text, "removed from the lobby by Ada");
    ck_assert_int_eq(lobby->seats[0].controller, CONTROLLER_PLAYER);
    ck_assert_int_eq(lobby->seats[1].controller, CONTROLLER_NONE);
    ck_assert_int_eq(lobby->seats[2].controller, CONTROLLER_PLAYER);

    client_fill_seat(ada, 1, true);
    client_set_ready(ada, true);
    client_set_ready(cy, true);
    NETWORK_AWAIT(network, client_board(cy) != NULL);
    client_remove(ada, "Cy");
    network_run_ms(network, 500);
    ck_assert_int_eq(client_status(cy)->connection, CONNECTION_JOINED);
    network_free(network);
}

TEST(a_caller_that_is_slow_to_say_hello_does_not_take_the_lead)
{
    struct network *network = open_lobby(2, 0);
    struct endpoint *slow = network_add_raw_endpoint(network);
    network_join(network, (struct client_options){0});
    struct message hello = versus_hello(JOIN_AS_SEAT);
    endpoint_send(slow, &hello);
    NETWORK_AWAIT(network, host_lobby(network->host)->seats[1].controller == CONTROLLER_PLAYER);
    ck_assert_int_eq(host_lobby(network->host)->leader, 0);
    network_free(network);
}

TEST(a_token_is_worth_keeping_from_the_moment_that_the_match_could_start)
{
    struct network *network = open_lobby(2, 1);
    struct client *client = network_join(network, (struct client_options){0});
    ck_assert(client_is_seat_gone(client));
    client_set_ready(client, true);
    network->endpoints[0].is_deaf = true;
    NETWORK_AWAIT(network, host_lobby(network->host)->phase == PHASE_PLAYING);
    ck_assert_int_eq(client_status(client)->lobby.phase, PHASE_LOBBY);
    ck_assert(!client_is_seat_gone(client));
    network->endpoints[0].is_deaf = false;
    host_stop(network->host);
    network_finish(network);
    ck_assert(client_is_seat_gone(client));
    network_free(network);
}

TEST(chat_reaches_all_under_the_speakers_own_name_within_its_limits)
{
    struct network *network = open_lobby(2, 0);
    struct client *speaker = network_join(network, (struct client_options){.name = "Ada\033[2J"});
    struct client *listener =
        network_join(network, (struct client_options){.role = JOIN_AS_SPECTATE});
    char text[CHAT_TEXT_BYTES] = {0};
    memset(text, 'x', MAX_CHAT_CHARACTERS);
    client_say(speaker, text);
    network_run_ms(network, 200);
    ck_assert_str_eq(last_chat(listener), text);
    ck_assert_str_eq(chat_line_back(&client_status(listener)->chat, 0)->name, "Ada?[2J");

    text[MAX_CHAT_CHARACTERS] = 'x';
    client_say(speaker, text);
    network_run_ms(network, 2000);
    ck_assert_contains(last_chat(speaker), "at most 200 characters");
    for (int i = 0; i < 50; i++) {
        client_say(speaker, "again");
    }
    network_run_ms(network, 200);
    ck_assert_contains(last_chat(speaker), "one line a second");
    ck_assert_int_eq(client_status(listener)->chat.total, 1 + 5);
    network_free(network);
}

TEST(a_name_has_sixteen_characters_of_any_size)
{
    struct network *network = open_lobby(3, 0);
    const char wide[] = "ééééééééééééééé\xf0\x9f\x8f\xb0";
    network_join(network, (struct client_options){.name = wide});
    network_join(network, (struct client_options){.name = wide});
    ck_assert_str_eq(host_lobby(network->host)->seats[0].name, wide);
    ck_assert_str_eq(host_lobby(network->host)->seats[1].name, "ééééééééééééé 2");
    struct client *over =
        network_join(network, (struct client_options){.name = "abcdefghijklmnopq"});
    ck_assert_contains(client_failure(over)->text, "at most 16 characters");
    network_free(network);
}

TEST(sixty_four_may_watch)
{
    struct network *network = open_lobby(2, 2);
    struct message hello = versus_hello(JOIN_AS_SPECTATE);
    for (int i = 0; i < MAX_SPECTATORS; i++) {
        endpoint_send(network_add_raw_endpoint(network), &hello);
        network_run_ms(network, 10);
    }
    struct client *extra = network_join(network, (struct client_options){.role = JOIN_AS_SPECTATE});
    ck_assert_int_eq(host_lobby(network->host)->spectator_count, MAX_SPECTATORS);
    ck_assert_contains(client_failure(extra)->text, "64 spectators");
    network_free(network);
}

TEST(a_stopped_host_tells_its_lobby)
{
    struct network *network = open_lobby(2, 0);
    struct client *client = network_join(network, (struct client_options){0});
    host_stop(network->host);
    network_finish(network);
    ck_assert_int_eq(client_status(client)->connection, CONNECTION_FINISHED);
    ck_assert_str_eq(last_chat(client), "The host was stopped.");
    ck_assert_int_lt(network->now_ms, 2000);
    network_free(network);
}

TEST(a_newcomer_between_two_matches_keeps_calling)
{
    struct network *network = open_lobby(2, 2);
    network_run_ms(network, 100);
    host_stop(network->host);
    const struct client *late = network_add_client(network, (struct client_options){0})->client;
    const struct client *back =
        network_join(network, (struct client_options){.role = JOIN_AS_RETURN});
    network_run_ms(network, 5000);
    ck_assert_int_eq(client_status(late)->connection, CONNECTION_RECONNECTING);
    ck_assert_int_eq(client_dismissal(back), DISMISSAL_OVER);
    network_free(network);
}

TEST(a_leader_adds_bots_to_those_that_a_host_keeps_and_removes_only_as_many)
{
    struct network_plan plan = network_plan(shipped_loader(), 4, 1);
    plan.keeps_bots = true;
    struct network *network = network_new(plan);
    struct client *leader = network_join(network, (struct client_options){0});
    const struct lobby_seat *seats = host_lobby(network->host)->seats;
    client_fill_seat(leader, 3, false);
    client_fill_seat(leader, 1, true);
    client_fill_seat(leader, 2, true);
    client_fill_seat(leader, 2, false);
    network_run_ms(network, 200);
    ck_assert_int_eq(seats[1].controller, CONTROLLER_BOT);
    ck_assert_int_eq(seats[2].controller, CONTROLLER_NONE);
    ck_assert_int_eq(seats[3].controller, CONTROLLER_BOT);
    ck_assert_contains(chat_line_back(&client_status(leader)->chat, 0)->text, "began with stay");
    network_free(network);
}
