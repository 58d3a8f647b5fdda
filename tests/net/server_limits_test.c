/* A server's limits: on rooms, connections, time and greetings. */
#include "base/text.h"
#include "support/harness.h"
#include "support/server_callers.h"
#include "support/versus.h"

TEST(a_full_server_closes_an_empty_lobby_before_an_empty_match)
{
    struct server_rig *rig = rig_new(2);
    struct rig_caller *playing = enter(rig, request_for(ROOM_NAMED, "match", 1), "A", 0);
    struct rig_caller *waiting = enter(rig, request_for(ROOM_NAMED, "lobby", 0), "B", 0);
    expect_failure(enter(rig, request_for(ROOM_NAMED, "third", 0), "C", 0), "it takes 2 rooms");
    rig_drop(rig, playing);
    rig_step(rig);
    rig_drop(rig, waiting);
    enter(rig, request_for(ROOM_NAMED, "third", 0), "C", 0);
    ck_assert_int_eq(server_room_count(rig->server), 2);
    ck_assert_str_eq(server_room(rig->server, 0)->request.name, "match");
    ck_assert_str_eq(server_room(rig->server, 1)->request.name, "third");
    rig_free(rig);
}

TEST(a_stranger_closes_no_match_that_was_just_left_and_none_for_nothing)
{
    struct server_rig *rig = rig_new(1);
    struct rig_caller *playing = enter(rig, request_for(ROOM_NAMED, "match", 1), "A", 0);
    rig_run_ms(rig, 500);
    rig_drop(rig, playing);
    expect_failure(enter(rig, request_for(ROOM_NAMED, "new", 0), "B", 0), "the server is full");
    rig_run_ms(rig, HOST_RESUME_LIMIT_MS);

    struct room_request unplayable = request_for(ROOM_NAMED, "match", 0);
    unplayable.game.mode = MODE_SANDBOX;
    expect_failure(enter(rig, unplayable, "B", 0), "not sandbox");
    struct room_listing last = {0};
    ck_assert_int_eq(list_rooms(rig, &last), 1);

    ck_assert_int_eq(status_of(enter(rig, request_for(ROOM_NAMED, "new", 0), "B", 0))->seat, 0);
    ck_assert(list_rooms(rig, &last) == 1 && text_same(last.name, "new"));
    rig_free(rig);
}

/* An update of a room takes 10 ms, so that eight of them cannot be run in a tick's 50. */
TEST(the_costly_rooms_of_one_maker_take_turns_and_slow_no_other)
{
    enum {
        COSTLY = 8,
        TICKS = 80,
        WORK_MS = 10
    };
    struct server_rig *rig = rig_new(COSTLY + 1);
    for (int i = 0; i <= COSTLY; i++) {
        enter(rig, request_for(ROOM_PRIVATE, "", 1), "", i < COSTLY ? 7 : 8);
    }
    rig_run_ms(rig, 500);
    int before[COSTLY + 1];
    for (int i = 0; i <= COSTLY; i++) {
        before[i] = tick_of(rig, i);
    }
    rig->work_ms = WORK_MS;
    rig_run_ms(rig, TICKS * TICK_MS);
    int share = TICKS * TICK_MS * SERVER_TIME_A_MAKER_PCT / 100 / WORK_MS / COSTLY;
    for (int i = 0; i < COSTLY; i++) {
        ck_assert_int_ge(tick_of(rig, i) - before[i], share);
        ck_assert_int_le(tick_of(rig, i) - before[i], share + 1);
    }
    ck_assert_int_eq(tick_of(rig, COSTLY) - before[COSTLY], TICKS);
    rig_free(rig);
}

static struct rig_caller *greet(struct server_rig *rig, const char *peer,
                                struct room_request request)
{
    struct rig_caller *caller = rig_add_raw(rig, peer);
    struct message hello = versus_hello(JOIN_AS_SPECTATE);
    message_write(&caller->out, &(struct message){MESSAGE_SERVICE, .service.room = request});
    message_write(&caller->out, &hello);
    rig_step(rig);
    return caller;
}

TEST(one_address_has_a_limit_on_rooms_and_on_connections)
{
    struct server_rig *rig = rig_new(100);
    for (int i = 0; i < SERVER_ROOMS_A_MAKER; i++) {
        ck_assert(greet(rig, "192.0.2.1", request_for(ROOM_PRIVATE, "", 0))->is_connected);
    }
    expect_dismissal(greet(rig, "192.0.2.1", request_for(ROOM_PRIVATE, "", 0)), "32 rooms open");
    ck_assert(greet(rig, "192.0.2.2", request_for(ROOM_NAMED, "a", 0))->is_connected);
    ck_assert(greet(rig, "::1", request_for(ROOM_NAMED, "b", 0))->is_connected);
    for (int i = SERVER_ROOMS_A_MAKER; i < SERVER_ADDRESS_CONNECTIONS; i++) {
        ck_assert(greet(rig, "192.0.2.1", request_for(ROOM_EXISTING, i % 2 ? "a" : "b", 0))
                      ->is_connected);
    }
    expect_dismissal(greet(rig, "192.0.2.1", request_for(ROOM_EXISTING, "a", 0)),
                     "100 connections");
    rig_free(rig);
}

TEST(those_who_make_rooms_faster_than_their_share_of_time_wait)
{
    struct server_rig *rig = rig_new(8);
    rig->work_ms = 200;
    greet(rig, "192.0.2.1", request_for(ROOM_PRIVATE, "", 0));
    rig->work_ms = 0;
    greet(rig, "192.0.2.1", request_for(ROOM_PRIVATE, "", 0));
    greet(rig, "192.0.2.2", request_for(ROOM_PRIVATE, "", 0));
    ck_assert_int_eq(server_room_count(rig->server), 2);
    rig_run_ms(rig, 1000);
    ck_assert_int_eq(server_room_count(rig->server), 3);
    rig_free(rig);
}

TEST(one_who_guesses_codes_is_refused_even_the_right_one_but_may_return_to_a_seat)
{
    struct server_rig *rig = rig_new(8);
    const char *code = status_of(enter(rig, request_for(ROOM_PRIVATE, "", 0), "A", 0))->room.name;
    enter(rig, request_for(ROOM_NAMED, "own", 1), "", 7);
    const struct rig_caller *guesser;
    int count = 0;
    do {
        guesser = enter(rig, request_for(ROOM_EXISTING, "BCDFGH", 0), "", 7);
        ck_assert_int_le(++count, SERVER_ENTRY_BURST + 5);
    } while (strstr(client_failure(guesser->client)->text, "no room has") != NULL);
    ck_assert_int_ge(count, SERVER_ENTRY_BURST);
    expect_failure(enter(rig, request_for(ROOM_EXISTING, code, 0), "", 7), "too many rooms");
    ck_assert_int_eq(status_of(enter(rig, request_for(ROOM_EXISTING, "own", 0), "", 7))->seat, 0);
    rig_run_ms(rig, SERVER_ENTRY_GAP_MS);
    ck_assert_int_eq(status_of(enter(rig, request_for(ROOM_EXISTING, code, 0), "", 7))->seat, 1);
    rig_free(rig);
}

TEST(a_game_that_cannot_be_played_makes_no_room)
{
    struct server_rig *rig = rig_new(8);
    struct room_request request = request_for(ROOM_NAMED, "den", 0);
    request.game.mode = MODE_SANDBOX;
    expect_dismissal(greet(rig, "::1", request), "not sandbox");
    request.game = room_game_default();
    request.game.team_count = 2;
    expect_dismissal(greet(rig, "::1", request), "2 seats do not make 2 equal teams");
    request.game = room_game_default();
    text_copy(request.game.commander, ID_BYTES, "../../etc/passwd");
    expect_dismissal(greet(rig, "::1", request), "commander");
    request.game = (struct room_game){
        .seat_count = 2, .map_width = 5, .map_height = 1, .map_letters = "S.#.B"};
    ck_assert(!greet(rig, "::1", request)->is_connected);
    expect_dismissal(greet(rig, "::1", request_for(ROOM_NAMED, "seventeen letters", 0)), "1 to 16");
    ck_assert_int_eq(server_room_count(rig->server), 0);
    ck_assert_int_eq(rig->event_counts[SERVER_REFUSED], 5);
    rig_free(rig);
}

/* It says nothing, half a hello, or a byte each second; to a host, or to a server. */
TEST_EACH(a_slow_greeting_delays_no_match, 6)
{
    struct server_rig *rig = rig_new(row / 3);
    rig_join(rig, (struct client_options){.awaits_player = true});
    struct rig_caller *player = rig_join(rig, (struct client_options){.awaits_player = true});
    rig_run_ms(rig, 500);
    int tick = status_of(player)->tick;
    struct rig_caller *slow = rig_add_raw(rig, "::1");
    struct buffer words = {0};
    struct message hello = versus_hello(JOIN_AS_SPECTATE);
    message_write(&words, &hello);
    buffer_append(&slow->out, words.bytes, row % 3 == 1 ? 10 : 0);
    for (int second = 0; second < SERVER_GREETING_LIMIT_MS / 1000; second++) {
        ck_assert(slow->is_connected);
        buffer_append(&slow->out, words.bytes + second, row % 3 == 2);
        rig_run_ms(rig, 1000);
    }
    rig_run_ms(rig, 100);
    expect_dismissal(slow, "no hello within the limit of 5 s");
    ck_assert_int_eq(status_of(player)->tick, tick + (SERVER_GREETING_LIMIT_MS + 100) / TICK_MS);
    buffer_free(&words);
    rig_free(rig);
}

TEST(a_silent_crowd_makes_way_for_a_newcomer)
{
    struct server_rig *rig = rig_new(0);
    for (int i = 0; i < RIG_CONNECTIONS - 1; i++) {
        rig_add_raw(rig, "::1");
    }
    rig_run_ms(rig, 100);
    expect_dismissal(&rig->callers[0], "yet to say hello");
    ck_assert_int_eq(rig->event_counts[SERVER_REFUSED], RIG_CONNECTIONS - 1 - RIG_CONNECTIONS / 4);
    ck_assert_int_eq(status_of(rig_join(rig, (struct client_options){0}))->seat, 0);
    rig_free(rig);
}

TEST(a_caller_who_is_never_identified_is_let_go)
{
    struct server_rig *rig = rig_new(8);
    struct rig_caller *caller = rig_add_raw(rig, "::1");
    message_write(&caller->out,
                  &(struct message){MESSAGE_SERVICE,
                                    .service = {SERVICE_HALL, .pass = {{RIG_NEVER_IDENTIFIED}}}});
    rig_run_ms(rig, SILENCE_LIMIT_MS + 100);
    expect_dismissal(caller, "too busy");
    rig_free(rig);
}
