/* A server's rooms: who comes to which, what an empty one costs, its limits, and its admin. */
#include "base/text.h"
#include "support/harness.h"
#include "support/server_rig.h"
#include "support/versus.h"

static struct room_request request_for(enum room_choice choice, const char *name, int bots)
{
    struct room_request request = {.choice = choice, .game = room_game_default()};
    request.game.bot_count = bots;
    text_copy(request.name, sizeof request.name, name);
    return request;
}

/* `member` is the first byte of a pass, or 0. The client is always ready. */
static struct rig_caller *enter(struct server_rig *rig, struct room_request request,
                                const char *name, int member)
{
    return rig_join(rig, (struct client_options){.name = name,
                                                 .role = JOIN_AS_ANY,
                                                 .awaits_player = true,
                                                 .room = &request,
                                                 .pass = {{(uint8_t)member}}});
}

static const struct client_status *status_of(const struct rig_caller *caller)
{
    return client_status(caller->client);
}

static void expect_failure(const struct rig_caller *caller, const char *text)
{
    ck_assert_int_eq(status_of(caller)->connection, CONNECTION_FAILED);
    ck_assert_contains(client_failure(caller->client)->text, text);
}

static void expect_dismissal(const struct rig_caller *caller, const char *text)
{
    struct message message;
    ck_assert(!caller->is_connected && rig_find(caller, MESSAGE_DISMISS, &message));
    ck_assert_contains(message.dismiss.text, text);
}

static const char *last_chat(const struct rig_caller *caller)
{
    return chat_line_back(&status_of(caller)->chat, 0)->text;
}

static int list_rooms(struct server_rig *rig, struct room_listing *last)
{
    struct rig_caller *asker = rig_add_raw(rig, "192.0.2.1");
    message_write(&asker->out, &(struct message){MESSAGE_SERVICE, .service.service = SERVICE_LIST});
    rig_step(rig);
    ck_assert(!asker->is_connected);
    int count = 0;
    struct message message;
    for (size_t offset = 0; message_read(&asker->heard, &offset, &message) == READ_WHOLE &&
                            message.kind == MESSAGE_ROOM;
         count++) {
        *last = message.room;
    }
    return count;
}

static int tick_of(const struct server_rig *rig, int room)
{
    return host_match(server_room(rig->server, room)->host)->tick;
}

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
    struct room_listing last;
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
    struct room_listing last;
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

    struct rig_caller *again = enter(rig, request_for(ROOM_QUICK, "", 0), "", 7);
    ck_assert(status_of(again)->seat == 0 && text_same(status_of(again)->room.name, "den"));
    expect_failure(old, "taken back");
    ck_assert_str_eq(status_of(enter(rig, request_for(ROOM_NAMED, "new", 0), "", 7))->room.name,
                     "new");
    expect_failure(enter(rig, request_for(ROOM_QUICK, "", 0), "", RIG_BANNED), "banned");
    rig_free(rig);
}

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
    struct room_listing last;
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
    struct room_listing last;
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
