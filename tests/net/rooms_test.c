/* A server's rooms: who comes to which, what an empty one costs, and its admin. */
#include "base/text.h"
#include "support/harness.h"
#include "support/server_callers.h"
#include "support/shipped_content.h"
#include "support/versus.h"

TEST(rooms_are_apart_and_a_name_is_found_in_any_case)
{
    struct server_rig *rig = rig_new(8);
    struct room_request coop = request_for(ROOM_NAMED, "Den", 1);
    coop.game.seat_count = 3;
    coop.game.is_coop = true;
    struct rig_caller *first = enter(rig, coop, "A", 0);
    struct rig_caller *apart = enter(rig, request_for(ROOM_NAMED, "other", 0), "B", 0);
    struct rig_caller *second = enter(rig, request_for(ROOM_NAMED, "dEN", 0), "C", 0);
    client_say(first->client, "only for the den");
    rig_run_ms(rig, 1000);
    ck_assert_str_eq(status_of(second)->room.name, "Den");
    ck_assert_int_eq(status_of(second)->lobby.phase, PHASE_PLAYING);
    ck_assert(seats_are_coop(&status_of(second)->table));
    ck_assert_str_eq(last_chat(second), "only for the den");
    ck_assert_int_eq(status_of(apart)->chat.total, 0);
    struct room_listing last = {0};
    ck_assert_int_eq(list_rooms(rig, &last), 2);
    ck_assert(last.phase == PHASE_LOBBY && last.player_count == 1 && last.seat_count == 2);
    rig_free(rig);
}

TEST(a_private_room_is_entered_by_its_code_alone)
{
    struct server_rig *rig = rig_new(8);
    struct rig_caller *maker = enter(rig, request_for(ROOM_PRIVATE, "", 0), "A", 0);
    char code[ROOM_NAME_BYTES];
    text_copy(code, sizeof code, status_of(maker)->room.name);
    ck_assert(status_of(maker)->room.is_private && strlen(code) == ROOM_CODE_CHARACTERS);
    struct room_listing last = {0};
    ck_assert_int_eq(list_rooms(rig, &last), 0);
    expect_failure(enter(rig, request_for(ROOM_EXISTING, "BCDFGH", 0), "B", 0),
                   "no room has the name or code");
    ck_assert_str_eq(status_of(enter(rig, request_for(ROOM_QUICK, "", 0), "C", 0))->room.name,
                     "quick-1");

    rig_drop(rig, maker);
    maker->is_frozen = false;
    code[0] = text_lower(code[0]);
    struct rig_caller *friend = enter(rig, request_for(ROOM_EXISTING, code, 0), "D", 0);
    rig_run_ms(rig, 1000);
    ck_assert_int_eq(status_of(friend)->lobby.phase, PHASE_PLAYING);
    ck_assert_int_eq(server_room_count(rig->server), 2);
    rig_free(rig);
}

TEST(quick_play_pairs_those_who_want_one_game_and_gives_the_rest_bots)
{
    struct server_rig *rig = rig_new(8);
    struct room_request hard = request_for(ROOM_QUICK, "", 0);
    hard.game.difficulty = DIFFICULTY_HARD;
    struct rig_caller *plain = rig_join(rig, (struct client_options){0});
    struct rig_caller *alone = enter(rig, hard, "B", 0);
    struct rig_caller *partner = enter(rig, request_for(ROOM_QUICK, "", 0), "C", 0);
    rig_run_ms(rig, 1000);
    ck_assert_str_eq(status_of(partner)->room.name, status_of(plain)->room.name);
    ck_assert_int_eq(status_of(plain)->lobby.phase, PHASE_PLAYING);
    ck_assert_int_eq(status_of(alone)->waits.countdown, COUNTDOWN_FILL);
    rig_run_ms(rig, HOST_QUICK_LIMIT_MS - 2000);
    ck_assert_int_eq(status_of(alone)->lobby.phase, PHASE_LOBBY);
    rig_run_ms(rig, 1500);
    ck_assert_int_eq(status_of(alone)->lobby.phase, PHASE_PLAYING);
    ck_assert_int_eq(status_of(alone)->lobby.seats[1].controller, CONTROLLER_BOT);

    struct rig_caller *watcher = rig_join(rig, (struct client_options){.role = JOIN_AS_SPECTATE});
    ck_assert_str_eq(status_of(watcher)->room.name, status_of(plain)->room.name);
    rig_free(rig);
}

TEST_EACH(a_leader_removes_a_player_but_not_in_quick_play, 2)
{
    struct server_rig *rig = rig_new(8);
    struct room_request request = request_for(row ? ROOM_QUICK : ROOM_NAMED, "den", 0);
    request.game.seat_count = 3;
    struct rig_caller *leader = enter(rig, request, "A", 0);
    struct rig_caller *other = enter(rig, request, "B", 0);
    client_remove(leader->client, "B");
    rig_run_ms(rig, 200);
    ck_assert_int_eq(status_of(other)->connection, row ? CONNECTION_JOINED : CONNECTION_FAILED);
    rig_free(rig);
}

TEST(an_empty_room_stands_still_until_its_player_returns)
{
    struct server_rig *rig = rig_new(8);
    struct rig_caller *player = enter(rig, request_for(ROOM_NAMED, "den", 1), "A", 0);
    rig_run_ms(rig, 1000);
    rig_drop(rig, player);
    int tick = tick_of(rig, 0);
    rig_run_ms(rig, 120000);
    ck_assert_int_eq(tick_of(rig, 0), tick);
    ck_assert_int_eq(server_deadline_ms(rig->server), INT64_MAX);

    struct rig_caller *stranger = enter(rig, request_for(ROOM_NAMED, "den", 0), "B", 0);
    ck_assert(status_of(stranger)->seat == 0 && status_of(stranger)->lobby.phase == PHASE_LOBBY);
    player->is_frozen = false;
    rig_run_ms(rig, 1000);
    ck_assert_int_eq(status_of(player)->connection, CONNECTION_JOINED);
    ck_assert_int_eq(status_of(player)->lobby.seats[0].controller, CONTROLLER_PLAYER);
    ck_assert(tick_of(rig, 0) > tick && tick_of(rig, 0) <= tick + 22);
    ck_assert_int_eq(status_of(player)->stand_in_report.number, 0);
    rig_free(rig);
}

TEST_EACH(an_empty_room_closes_at_its_limit, 3)
{
    static const int limits_ms[] = {SERVER_EMPTY_LOBBY_LIMIT_MS, SERVER_EMPTY_MATCH_LIMIT_MS, 0};
    struct server_rig *rig = rig_new(8);
    struct rig_caller *only = enter(rig, request_for(ROOM_NAMED, "den", row), "A", 0);
    rig_run_ms(rig, 500);
    rig_drop(rig, only);
    rig_run_ms(rig, limits_ms[row] - 100);
    ck_assert_int_eq(server_room_count(rig->server), 1);
    rig_run_ms(rig, 200);
    ck_assert_int_eq(server_room_count(rig->server), 0);
    only->is_frozen = false;
    rig_run_ms(rig, 1000);
    expect_failure(only, "that match is over");
    rig_free(rig);
}

TEST(a_member_gets_their_name_and_their_seat_with_no_token)
{
    struct server_rig *rig = rig_new(8);
    struct rig_caller *old = enter(rig, request_for(ROOM_NAMED, "den", 1), "Impostor", 7);
    rig_run_ms(rig, 500);
    ck_assert_str_eq(status_of(old)->lobby.seats[0].name, "Member 7");
    ck_assert_str_eq(server_room(rig->server, 0)->seated[0].account, "m7");
    ck_assert_int_eq(status_of(enter(rig, request_for(ROOM_NAMED, "den", 0), "Member 7", 8))->seat,
                     NONE);

    struct rig_caller *again = enter(rig, request_for(ROOM_EXISTING, "den", 0), "", 7);
    ck_assert(status_of(again)->seat == 0 && text_same(status_of(again)->room.name, "den"));
    expect_failure(old, "taken back");
    ck_assert_str_eq(status_of(enter(rig, request_for(ROOM_NAMED, "new", 0), "", 7))->room.name,
                     "new");
    expect_failure(enter(rig, request_for(ROOM_QUICK, "", 0), "", RIG_BANNED), "banned");
    rig_free(rig);
}

TEST(quick_play_leads_back_only_to_a_quick_match_of_that_game)
{
    struct server_rig *rig = rig_new(8);
    struct room_request quick = request_for(ROOM_QUICK, "", 1);
    enter(rig, request_for(ROOM_PRIVATE, "", 1), "", 7);
    rig_run_ms(rig, 500);
    ck_assert_str_eq(status_of(enter(rig, quick, "", 7))->room.name, "quick-1");
    rig_run_ms(rig, 500);
    ck_assert_str_eq(status_of(enter(rig, quick, "", 7))->room.name, "quick-1");
    quick.game.difficulty = DIFFICULTY_HARD;
    ck_assert_str_eq(status_of(enter(rig, quick, "", 7))->room.name, "quick-2");
    rig_free(rig);
}

TEST(quick_play_puts_no_stranger_in_the_lobby_of_a_rematch)
{
    struct server_rig *rig = rig_new(8);
    rig->max_ticks = 10;
    struct room_request quick = request_for(ROOM_QUICK, "", 0);
    struct rig_caller *stayer =
        rig_join(rig, (struct client_options){.stays = true, .room = &quick});
    enter(rig, quick, "Leaver", 0);
    rig_run_ms(rig, 2000);
    client_ask_rematch(stayer->client, true);
    rig_run_ms(rig, 500);
    struct room *room = server_room(rig->server, 0);
    ck_assert(host_wants_rematch(room->host));
    host_rematch(room->host, &(struct host_game){room->context, shipped_loader(), 0}, 1, true);
    ck_assert_str_eq(status_of(enter(rig, quick, "Stranger", 0))->room.name, "quick-2");
    rig_free(rig);
}

/* The lobby that they have all left stands for the new one of the next server. */
TEST(a_restored_lobby_has_its_bots_its_seats_and_its_leader)
{
    struct server_rig *rig = rig_new(8);
    struct room_request request = request_for(ROOM_NAMED, "den", 0);
    request.game.seat_count = 5;
    struct rig_caller *leader = enter(rig, request, "A", 0);
    struct rig_caller *other = enter(rig, request, "B", 0);
    client_move_to_seat(leader->client, 3);
    client_fill_seat(leader->client, 0, true);
    rig_run_ms(rig, 200);
    struct host *host = server_room(rig->server, 0)->host;
    struct lobby_save save;
    host_save_lobby(host, &save);
    client_fill_seat(leader->client, 0, false);
    rig_run_ms(rig, 200);
    rig_drop(rig, leader);
    rig_drop(rig, other);

    host_restore_lobby(host, &save);
    ck_assert_int_eq(status_of(enter(rig, request, "Newcomer", 0))->seat, 2);
    other->is_frozen = false;
    rig_run_ms(rig, 500);
    leader->is_frozen = false;
    rig_run_ms(rig, 500);
    const struct lobby *lobby = host_lobby(host);
    ck_assert(lobby->leader == 3 && lobby->seats[0].controller == CONTROLLER_BOT);
    ck_assert(text_same(lobby->seats[3].name, "A") && text_same(lobby->seats[1].name, "B"));
    rig_free(rig);
}

TEST(one_who_returns_to_a_match_that_is_a_lobby_again_gets_a_seat)
{
    struct server_rig *rig = rig_new(8);
    struct message welcome;
    ck_assert(
        rig_find(enter(rig, request_for(ROOM_NAMED, "den", 0), "A", 0), MESSAGE_WELCOME, &welcome));
    struct message hello = versus_hello(JOIN_AS_RETURN);
    hello.hello.match_id = welcome.welcome.match_id;
    hello.hello.token.bytes[0] = 1;
    struct rig_caller *caller = rig_add_raw(rig, "::1");
    message_write(&caller->out, &hello);
    rig_step(rig);
    ck_assert(rig_find(caller, MESSAGE_WELCOME, &welcome) && welcome.welcome.seat == 1);
    rig_free(rig);
}

TEST(a_player_who_is_back_is_not_told_so)
{
    struct server_rig *rig = rig_new(8);
    struct rig_caller *ada = enter(rig, request_for(ROOM_NAMED, "den", 0), "Ada", 0);
    struct rig_caller *bob = enter(rig, request_for(ROOM_NAMED, "den", 0), "Bob", 0);
    rig_run_ms(rig, 500);
    rig_drop(rig, ada);
    ada->is_frozen = false;
    rig_run_ms(rig, 1000);
    ck_assert_str_eq(last_chat(bob), "Ada is back.");
    ck_assert_str_ne(last_chat(ada), "Ada is back.");
    rig_free(rig);
}

static struct rig_caller *enter_hall(struct server_rig *rig, const char *name)
{
    struct rig_caller *caller = rig_add_raw(rig, "::1");
    struct message message = {MESSAGE_SERVICE, .service.service = SERVICE_HALL};
    text_copy(message.service.name, sizeof message.service.name, name);
    message_write(&caller->out, &message);
    rig_step(rig);
    return caller;
}

/* Or a member's name with one more letter would pass as free, and then be cut to theirs. */
TEST(a_visitor_is_identified_by_as_much_of_a_name_as_the_hall_shows)
{
    struct server_rig *rig = rig_new(8);
    enter_hall(rig, "sixteen_letters_x");
    ck_assert_str_eq(rig->asked.name, "sixteen_letters_");
    rig_free(rig);
}

TEST_EACH(an_admin_kicks_a_visitor_by_the_name_that_others_see, 2)
{
    struct server_rig *rig = rig_new(8);
    struct rig_caller *visitors[2];
    for (int i = 0; i < 2; i++) {
        visitors[i] =
            row ? enter_hall(rig, "Vi") : enter(rig, request_for(ROOM_NAMED, "den", 0), "Vi", 0);
    }
    struct connection_status status;
    ck_assert(server_describe(rig->server, 1, &status));
    ck_assert_str_eq(status.name, "Vi 2");
    ck_assert_int_eq(server_update_person(rig->server, &(struct person){.name = "vi"}), 1);
    ck_assert(server_describe(rig->server, 0, &status));
    ck_assert_str_eq(status.name, "Vi");
    ck_assert_int_eq(server_kick(rig->server, &(struct person){.name = "Vi 2"}, "no"), 1);
    rig_step(rig);
    ck_assert(visitors[0]->is_connected && !visitors[1]->is_connected);
    rig_free(rig);
}

TEST(an_admin_mutes_announces_and_kicks_in_a_room)
{
    struct server_rig *rig = rig_new(8);
    struct rig_caller *muted = enter(rig, request_for(ROOM_NAMED, "den", 0), "", RIG_MUTED);
    struct rig_caller *visitor = enter(rig, request_for(ROOM_NAMED, "den", 0), "Vi", 0);
    server_announce(rig->server, "100% of you: hello");
    client_say(muted->client, "unheard");
    rig_run_ms(rig, 200);
    ck_assert_contains(last_chat(muted), "muted");
    ck_assert_str_eq(last_chat(visitor), "100% of you: hello");
    ck_assert_int_eq(
        server_update_person(rig->server, &(struct person){PERSON_MEMBER, .account = "m201"}), 1);
    client_say(muted->client, "heard");
    rig_run_ms(rig, 200);
    ck_assert_str_eq(last_chat(visitor), "heard");
    ck_assert_int_eq(server_kick(rig->server, &(struct person){.name = "Member 201"}, "no"), 0);
    ck_assert_int_eq(server_kick(rig->server, &(struct person){.name = "vi"}, "go away"), 1);
    rig_run_ms(rig, 200);
    expect_failure(visitor, "go away");
    rig_free(rig);
}

TEST(a_drain_lets_matches_finish_and_starts_none)
{
    struct server_rig *rig = rig_new(8);
    rig->max_ticks = 100;
    struct rig_caller *playing = enter(rig, request_for(ROOM_NAMED, "match", 1), "A", 0);
    struct rig_caller *waiting = enter(rig, request_for(ROOM_NAMED, "lobby", 0), "B", 0);
    server_drain(rig->server);
    expect_failure(enter(rig, request_for(ROOM_QUICK, "", 0), "C", 0), "about to restart");
    rig_run_ms(rig, 500);
    ck_assert(client_status_has_ended(status_of(waiting)) && !server_is_drained(rig->server));
    rig_run_ms(rig, 5000);
    ck_assert(status_of(playing)->connection == CONNECTION_FINISHED &&
              status_of(playing)->tick == 100);
    ck_assert(server_is_drained(rig->server));
    rig_free(rig);
}

TEST(a_host_is_one_room_with_no_hall)
{
    struct server_rig *rig = rig_new(0);
    struct room_listing last = {0};
    ck_assert_int_eq(list_rooms(rig, &last), 1);
    ck_assert_str_eq(last.name, "main");
    ck_assert_int_eq(status_of(enter(rig, request_for(ROOM_NAMED, "main", 0), "A", 7))->seat, 0);
    expect_failure(enter(rig, request_for(ROOM_NAMED, "den", 0), "B", 0), "a host of one match");
    struct rig_caller *plain = rig_join(rig, (struct client_options){0});
    ck_assert_str_eq(status_of(plain)->lobby.seats[0].name, "A");
    ck_assert_str_eq(status_of(plain)->room.name, "");
    struct rig_caller *hall = rig_add_raw(rig, "::1");
    message_write(&hall->out, &(struct message){MESSAGE_SERVICE, .service.service = SERVICE_HALL});
    rig_step(rig);
    expect_dismissal(hall, "has no hall");
    rig_free(rig);
}
