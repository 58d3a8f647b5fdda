/* The hall's lists, its chat and its queries, between the real server and real clients. */
#include "base/memory.h"
#include "base/text.h"
#include "support/hall_rig.h"
#include "support/harness.h"

enum {
    SETTLE_MS = 500,
};

static struct hall_user *enter_looking(struct hall_rig *rig, enum person_kind kind,
                                       const char *name)
{
    struct hall_user *user = hall_rig_enter(rig, kind, name);
    hall_client_look(user->client, true);
    hall_rig_run_ms(rig, SETTLE_MS);
    ck_assert(hall_user_status(user)->has_lists);
    return user;
}

static void assert_people(struct hall_rig *rig, struct hall_user *user, const char *expected)
{
    hall_rig_run_ms(rig, SETTLE_MS);
    const struct hall_status *status = hall_user_status(user);
    struct buffer text = {0};
    for (int32_t i = 0; i < status->person_count; i++) {
        buffer_printf(&text, "%s: %s. ", status->people[i].name, status->people[i].activity);
    }
    ck_assert_str_eq(buffer_text(&text), expected);
    buffer_free(&text);
}

static const char *say(struct hall_rig *rig, struct hall_user *user, const char *text)
{
    hall_client_say(user->client, false, text);
    hall_rig_run_ms(rig, RIG_STEP_MS);
    return hall_user_notice(user, HALL_NOTICE_REFUSAL);
}

TEST(the_list_follows_those_who_come_change_and_go)
{
    struct hall_rig *rig = hall_rig_new(4);
    hall_set_message_of_the_day(rig->hall, "\xEF\xBB\xBFOne\r\n\r\n\ttwo\033[2J\r\n");
    struct hall_user *one = enter_looking(rig, PERSON_MEMBER, "one");
    struct hall_user *two = hall_rig_enter(rig, PERSON_GUEST, "Two");
    ck_assert_str_eq(hall_user_status(two)->motd, "One\n\n two?[2J");
    ck_assert_int_eq(two->status.online_count, 2);
    ck_assert_int_eq(two->status.kind, PERSON_GUEST);
    ck_assert_int_eq(two->status.person_count, 0);
    assert_people(rig, one, "one: in the hall. Two: in the menus. ");

    hall_client_set_activity(two->client, "Maze, wave 12");
    text_copy(one->person.name, sizeof one->person.name, "zero");
    hall_update_person(rig->hall, 0, &one->person, rig->now_ms);
    assert_people(rig, one, "Two: Maze, wave 12. zero: in the hall. ");
    ck_assert_str_eq(one->status.name, "zero");
    ck_assert_str_eq(hall_activity(rig->hall, 1), "Maze, wave 12");

    hall_client_look(one->client, false);
    hall_rig_run_ms(rig, SETTLE_MS);
    size_t bytes_before = one->bytes_down;
    hall_dismiss(rig->hall, 1, "kicked");
    hall_post_news(rig->hall, "news");
    hall_rig_run_ms(rig, SETTLE_MS);
    ck_assert_uint_eq(one->bytes_down, bytes_before);
    hall_client_look(one->client, true);
    assert_people(rig, one, "zero: in the hall. ");
    ck_assert_int_eq(hall_user_status(two)->state, HALL_DISMISSED);
    ck_assert_str_eq(hall_user_notice(two, HALL_NOTICE_DISMISSAL), "kicked");
    ck_assert_int_eq(hall_client_deadline_ms(two->client), INT64_MAX);
    hall_rig_free(rig);
}

TEST(names_are_unique_and_a_visitor_gives_way_to_a_member)
{
    struct hall_rig *rig = hall_rig_new(6);
    struct hall_user *first = enter_looking(rig, PERSON_VISITOR, "abcdefghijklmnop");
    hall_client_set_activity(first->client, "an advertisement");
    hall_rig_enter(rig, PERSON_VISITOR, "ABCDEFGHIJKLMNOPQRS");
    hall_rig_enter(rig, PERSON_VISITOR, "");
    struct hall_user *member = hall_rig_enter(rig, PERSON_MEMBER, "abcdefghijklmnop");
    assert_people(rig, first,
                  "ABCDEFGHIJKLMN 2: in the menus. abcdefghijklmn 3: in the hall. "
                  "abcdefghijklmnop: in the menus. Visitor: in the menus. ");
    ck_assert_str_eq(first->status.name, "abcdefghijklmn 3");

    struct hall_user *again = hall_rig_enter(rig, PERSON_MEMBER, "abcdefghijklmnop");
    ck_assert_str_eq(hall_user_status(again)->name, "abcdefghijklmnop");
    ck_assert_contains(hall_user_notice(member, HALL_NOTICE_DISMISSAL), "logged in again");
    hall_rig_free(rig);
}

TEST(those_in_rooms_are_listed_once_and_a_code_is_told_only_to_its_members)
{
    struct hall_rig *rig = hall_rig_new(4);
    struct hall_user *away = enter_looking(rig, PERSON_MEMBER, "away");
    struct hall_user *seated = hall_rig_enter(rig, PERSON_MEMBER, "seated");
    struct hall_user *visitor = hall_rig_enter(rig, PERSON_VISITOR, "visitor");
    const struct person other = {.name = "other"};
    const struct person absent = {.name = "absent"};
    const struct room_listing rooms[] = {
        {"CODE42", .is_private = true, .phase = PHASE_PLAYING, .seat_count = 4, .wave = 3},
        {"open", .seat_count = 2}};
    const struct room_occupant occupants[] = {
        {&away->person, 0, true, true}, {&visitor->person, 0, true, false},
        {&absent, 0, true, true},       {&seated->person, 1, true, false},
        {&other, 1, true, false},       {&other, 1, false, false}};
    hall_set_rooms(rig->hall, rooms, COUNT_OF(rooms), occupants, COUNT_OF(occupants));
    assert_people(rig, away,
                  "away: in the hall. other: waiting in open. other 2: watching in open. "
                  "seated: waiting in open. visitor: playing in a private room, wave 3. ");
    ck_assert_str_eq(away->status.people[3].room, "open");
    ck_assert_str_eq(away->status.people[4].room, "");
    ck_assert_int_eq(away->status.room_count, 1);
    ck_assert_str_eq(away->status.rooms[0].name, "open");
    ck_assert(away->status.has_match && !away->status.is_in_match);
    ck_assert_str_eq(away->status.match.name, "CODE42");
    ck_assert(hall_user_status(seated)->is_in_match);
    ck_assert(!hall_user_status(visitor)->has_match);

    hall_set_rooms(rig->hall, rooms, COUNT_OF(rooms), occupants, COUNT_OF(occupants));
    ck_assert_int_gt(hall_deadline_ms(rig->hall), rig->now_ms + 1000);
    hall_set_rooms(rig->hall, NULL, 0, NULL, 0);
    assert_people(rig, away, "away: in the hall. seated: in the menus. visitor: in the menus. ");
    ck_assert(away->status.room_count == 0 && !away->status.has_match);
    hall_rig_free(rig);
}

TEST(a_newcomer_gets_the_recent_chat_and_everybody_an_announcement)
{
    struct hall_rig *rig = hall_rig_new(3);
    struct hall_user *one = hall_rig_enter(rig, PERSON_MEMBER, "one");
    for (int32_t i = 0; i < 2 * CHAT_KEPT_LINES; i++) {
        hall_post_news(rig->hall, "news");
    }
    hall_announce(rig->hall, "Closing soon");
    ck_assert_int_eq(rig->chat_count, 0);
    hall_rig_run_ms(rig, RIG_STEP_MS);
    ck_assert_str_eq(hall_user_notice(one, HALL_NOTICE_ANNOUNCEMENT), "Closing soon");
    ck_assert_str_eq(say(rig, one, "hello\a"), "");
    ck_assert_int_eq(rig->chat_count, 1);

    struct hall_user *two = enter_looking(rig, PERSON_VISITOR, "two");
    const struct chat *chat = &two->status.chat;
    ck_assert_int_eq(chat->total, CHAT_KEPT_LINES);
    ck_assert_str_eq(chat_line_back(chat, 0)->name, "one");
    ck_assert_str_eq(chat_line_back(chat, 0)->text, "hello?");
    ck_assert_str_eq(chat_line_back(chat, 1)->text, "Closing soon");
    ck_assert_str_eq(hall_user_notice(two, HALL_NOTICE_ANNOUNCEMENT), "");
    hall_rig_free(rig);
}

TEST(chat_has_limits_and_visitors_cannot_use_up_the_members_share)
{
    struct hall_rig *rig = hall_rig_new(5);
    struct hall_user *member = hall_rig_enter(rig, PERSON_MEMBER, "member");
    char line[MAX_CHAT_CHARACTERS + 2] = "";
    memset(line, 'x', MAX_CHAT_CHARACTERS + 1);
    ck_assert_contains(say(rig, member, line), "at most 200");
    for (int32_t i = 1; i < 5; i++) {
        hall_rig_enter(rig, PERSON_VISITOR, "visitor");
    }
    for (int32_t i = 0; i < 4 * 4; i++) {
        hall_client_say(rig->users[1 + i % 4].client, false, "noise");
    }
    hall_rig_run_ms(rig, RIG_STEP_MS);
    ck_assert_int_eq(rig->chat_count, 12);
    ck_assert_contains(hall_user_notice(&rig->users[4], HALL_NOTICE_REFUSAL), "too many");
    for (int32_t i = 0; i < 7; i++) {
        hall_client_say(member->client, false, line + 1);
    }
    ck_assert_contains(say(rig, member, "   "), "one line a second");
    ck_assert_int_eq(rig->chat_count, 12 + 5);
    hall_rig_free(rig);
}

TEST(a_muted_person_is_told_so_until_it_ends)
{
    static const struct {
        int32_t seconds;
        const char *told;
    } cases[] = {{INT32_MAX, "24856 more days"}, {3 * 3600, "3 more hours"}, {5, "1 more minute."}};
    struct hall_rig *rig = hall_rig_new(1);
    struct hall_user *user = hall_rig_enter(rig, PERSON_MEMBER, "member");
    for (int32_t i = 0; i < COUNT_OF(cases); i++) {
        user->person.muted_seconds = cases[i].seconds;
        hall_update_person(rig->hall, 0, &user->person, rig->now_ms);
        ck_assert_contains(say(rig, user, "hello"), cases[i].told);
    }
    ck_assert_int_eq(rig->chat_count, 0);
    hall_rig_run_ms(rig, SETTLE_MS);
    ck_assert(hall_user_status(user)->is_muted);
    hall_rig_run_ms(rig, HALL_PING_GAP_MS);
    ck_assert(!hall_user_status(user)->is_muted);
    ck_assert_str_eq(say(rig, user, "hello"), "");
    hall_rig_free(rig);
}

TEST(a_long_answer_arrives_whole_over_a_slow_link)
{
    struct hall_rig *rig = hall_rig_new(1);
    struct hall_user *user = hall_rig_add(rig, PERSON_MEMBER, "member");
    user->bytes_per_step = 101;
    hall_rig_grow_text(&rig->answer, 100000);
    hall_client_query(user->client, "a\0b", 3);
    hall_rig_run_ms(rig, 25000);
    ck_assert(rig->query.length == 3 && memcmp(rig->query.bytes, "a\0b", 3) == 0);
    ck_assert_str_eq(rig->query.asker.account, "member");
    struct buffer answer = {0};
    int32_t received_pct;
    ck_assert_int_eq(hall_client_take_answer(user->client, &answer, &received_pct), QUERY_WAITING);
    ck_assert_int_eq(received_pct, 48);
    hall_rig_run_ms(rig, 27000);
    ck_assert_int_eq(hall_client_take_answer(user->client, &answer, NULL), QUERY_ANSWERED);
    ck_assert(strcmp(answer.bytes, rig->answer.bytes) == 0);
    ck_assert_int_eq(hall_client_take_answer(user->client, &answer, NULL), QUERY_NONE);
    ck_assert_uint_lt(user->most_unsent_bytes, 40000);
    buffer_free(&answer);
    hall_rig_free(rig);
}

TEST(a_query_replaces_the_last_and_fails_with_its_link)
{
    struct hall_rig *rig = hall_rig_new(1);
    struct hall_user *user = hall_rig_enter(rig, PERSON_MEMBER, "member");
    struct buffer answer = {0};
    rig->holds_queries = true;
    for (const char *query = "abc"; *query != '\0'; query++) {
        hall_client_query(user->client, query, 1);
        hall_rig_run_ms(rig, SETTLE_MS);
    }
    ck_assert_int_eq(rig->query_count, 1);
    hall_answer(rig->hall, &rig->query, &rig->answer);
    hall_rig_run_ms(rig, SETTLE_MS);
    ck_assert_int_eq(hall_client_take_answer(user->client, &answer, NULL), QUERY_WAITING);
    ck_assert(rig->query_count == 2 && rig->query.bytes[0] == 'c');

    hall_rig_cut(rig, user);
    ck_assert_int_eq(hall_client_take_answer(user->client, &answer, NULL), QUERY_FAILED);
    ck_assert_contains(say(rig, user, "hello"), "does not answer");
    hall_rig_run_ms(rig, SETTLE_MS);
    struct hall_query stale = rig->query;
    hall_client_query(user->client, "d", 1);
    hall_rig_run_ms(rig, SETTLE_MS);
    hall_answer(rig->hall, &stale, &rig->answer);
    hall_answer(rig->hall, &rig->query, NULL);
    hall_rig_run_ms(rig, SETTLE_MS);
    ck_assert_int_eq(hall_client_take_answer(user->client, &answer, NULL), QUERY_FAILED);
    hall_rig_free(rig);
}

TEST(queries_beyond_the_rate_wait_their_turn)
{
    struct hall_rig *rig = hall_rig_new(1);
    struct hall_user *user = hall_rig_enter(rig, PERSON_VISITOR, "visitor");
    for (int32_t i = 0; i < 100; i++) {
        hall_client_query(user->client, "", 0);
        hall_rig_run_ms(rig, RIG_STEP_MS);
    }
    ck_assert_int_le(rig->query_count, 20 + 5 * 5);
    hall_rig_run_ms(rig, SETTLE_MS);
    struct buffer answer = {0};
    ck_assert_int_eq(hall_client_take_answer(user->client, &answer, NULL), QUERY_ANSWERED);
    buffer_free(&answer);
    hall_rig_free(rig);
}

static enum query_state ask_for_bytes(struct hall_rig *rig, struct hall_user *user, size_t length)
{
    buffer_truncate(&rig->answer, 0);
    memset(buffer_extend(&rig->answer, length), 'x', length);
    hall_client_query(user->client, "", 0);
    hall_rig_run_ms(rig, SETTLE_MS);
    struct buffer answer = {0};
    enum query_state state = hall_client_take_answer(user->client, &answer, NULL);
    buffer_free(&answer);
    return state;
}

TEST(long_answers_share_a_limit_that_short_ones_are_outside)
{
    struct hall_rig *rig = hall_rig_new(2);
    struct hall_user *greedy = hall_rig_enter(rig, PERSON_VISITOR, "greedy");
    struct hall_user *other = hall_rig_enter(rig, PERSON_VISITOR, "other");
    ck_assert_int_eq(ask_for_bytes(rig, greedy, MAX_ANSWER_BYTES), QUERY_WAITING);
    ck_assert_int_eq(ask_for_bytes(rig, other, 20000), QUERY_FAILED);
    ck_assert_int_eq(ask_for_bytes(rig, other, 16000), QUERY_ANSWERED);
    hall_rig_cut(rig, greedy);
    ck_assert_int_eq(ask_for_bytes(rig, other, 20000), QUERY_ANSWERED);
    hall_rig_free(rig);
}

TEST(the_owner_has_at_most_256_queries_even_of_those_who_have_left)
{
    struct hall_rig *rig = hall_rig_new(1);
    struct hall_user *user = hall_rig_enter(rig, PERSON_VISITOR, "visitor");
    rig->holds_queries = true;
    for (int32_t i = 0; i < 260; i++) {
        hall_close_connection(rig->hall, 0, "");
        hall_open_connection(rig->hall, 0, &user->person, rig->now_ms);
        hall_rig_tell_server(rig, user,
                             &(struct hall_message){HALL_MESSAGE_QUERY, .piece = {"", 0}});
    }
    user->is_frozen = true;
    hall_rig_run_ms(rig, SETTLE_MS);
    ck_assert_int_eq(rig->query_count, 256);
    hall_answer(rig->hall, &rig->query, NULL);
    hall_rig_run_ms(rig, SETTLE_MS);
    ck_assert_int_eq(rig->query_count, 257);
    hall_rig_free(rig);
}

TEST(a_full_hall_is_listed_whole_and_then_costs_a_row_a_change)
{
    enum {
        COUNT = 2048
    };
    struct hall_rig *rig = hall_rig_new(COUNT);
    struct hall_user *looker = enter_looking(rig, PERSON_MEMBER, "looker");
    const struct person person = {.name = "Player"};
    for (int32_t i = 1; i < COUNT; i++) {
        hall_open_connection(rig->hall, i, &person, rig->now_ms);
    }
    hall_rig_run_ms(rig, 200);
    ck_assert_uint_lt(looker->bytes_down, 17 * 1024);
    hall_rig_run_ms(rig, 1000);
    const struct hall_status *status = hall_user_status(looker);
    ck_assert_int_eq(status->person_count, COUNT);
    for (int32_t i = 1; i < COUNT; i++) {
        REQUIRE(strcmp(status->people[i - 1].name + 1, status->people[i].name + 1) != 0, "twice");
    }
    size_t bytes_before = looker->bytes_down;
    hall_close_connection(rig->hall, 1000, "");
    hall_rig_run_ms(rig, SETTLE_MS);
    ck_assert_int_eq(hall_user_status(looker)->person_count, COUNT - 1);
    ck_assert_uint_eq(looker->bytes_down - bytes_before, 6);
    hall_rig_free(rig);
}
