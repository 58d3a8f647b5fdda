/* How the two ends of the hall bear silence, refusals and each other's misconduct. */
#include "base/text.h"
#include "support/hall_rig.h"
#include "support/harness.h"

TEST(an_idle_hall_wakes_only_to_ping_and_wakes_no_screen)
{
    struct hall_rig *rig = hall_rig_new(3);
    ck_assert_int_eq(hall_deadline_ms(rig->hall), INT64_MAX);
    for (int32_t i = 0; i < 3; i++) {
        hall_client_look(hall_rig_enter(rig, PERSON_VISITOR, "visitor")->client, true);
    }
    hall_rig_run_ms(rig, HALL_PING_GAP_MS);
    rig->wake_count = 0;
    hall_client_take_change(rig->users[0].client);
    hall_rig_run_ms(rig, 12 * HALL_PING_GAP_MS);
    ck_assert_int_eq(rig->wake_count, 12);
    ck_assert(!hall_client_take_change(rig->users[0].client));
    ck_assert_str_eq(rig->users[0].left_cause, "");
    hall_rig_free(rig);
}

TEST(each_end_gives_up_on_a_silent_other)
{
    struct hall_rig *rig = hall_rig_new(1);
    struct hall_user *user = hall_rig_enter(rig, PERSON_MEMBER, "member");
    user->is_frozen = true;
    hall_rig_run_ms(rig, HALL_SILENCE_LIMIT_MS - 1000);
    ck_assert(user->is_connected);
    hall_rig_run_ms(rig, HALL_PING_GAP_MS + 1000);
    ck_assert_contains(user->left_cause, "silent");
    user->is_frozen = false;
    hall_rig_run_ms(rig, 1000);
    ck_assert_int_eq(hall_client_state(user->client), HALL_OPEN);

    ck_assert_int_eq(hall_client_advance(user->client, hall_client_deadline_ms(user->client)),
                     HALL_NEEDS_HANG_UP);
    ck_assert_str_eq(hall_user_status(user)->cause, "the server does not answer");
    hall_rig_free(rig);
}

TEST(calling_afresh_takes_a_new_name_and_keeps_a_query)
{
    struct hall_rig *rig = hall_rig_new(1);
    struct hall_user *user = hall_rig_enter(rig, PERSON_MEMBER, "old");
    text_copy(user->person.name, sizeof user->person.name, "new");
    hall_client_query(user->client, "", 0);
    hall_client_reconnect(user->client, rig->now_ms);
    ck_assert_int_eq(hall_client_state(user->client), HALL_CONNECTING);
    hall_rig_run_ms(rig, 500);
    ck_assert_str_eq(hall_user_status(user)->name, "new");
    ck_assert_int_eq(rig->query_count, 1);
    hall_rig_free(rig);
}

static const struct {
    enum dismissal cause;
    enum hall_state state;
} refusals[] = {
    {DISMISSAL_UNAVAILABLE, HALL_UNAVAILABLE}, {DISMISSAL_BROKE_RULES, HALL_UNAVAILABLE},
    {DISMISSAL_REMOVED, HALL_DISMISSED},       {DISMISSAL_VERSION, HALL_DISMISSED},
    {DISMISSAL_FULL, HALL_RECONNECTING},       {DISMISSAL_OVER, HALL_RECONNECTING},
};

TEST(a_refusal_in_the_words_of_a_match_says_whether_to_call_again)
{
    for (int32_t i = 0; i < COUNT_OF(refusals); i++) {
        struct hall_client *client =
            hall_client_new(&(struct hall_client_options){.max_retry_ms = 1000});
        ck_assert_int_eq(hall_client_advance(client, 0), HALL_NEEDS_CONNECTION);
        struct buffer bytes = {0};
        message_write(&bytes,
                      &(struct message){MESSAGE_DISMISS, .dismiss = {refusals[i].cause, "no"}});
        hall_client_receive(client, bytes.bytes, bytes.length, 0);
        ck_assert_int_eq(hall_client_state(client), refusals[i].state);
        ck_assert_int_eq(hall_client_advance(client, 0), HALL_NEEDS_HANG_UP);
        ck_assert((hall_client_advance(client, 1000) == HALL_NEEDS_CONNECTION) ==
                  (refusals[i].state == HALL_RECONNECTING));
        buffer_free(&bytes);
        hall_client_free(client);
    }
}

TEST(a_client_that_breaks_the_rules_is_dismissed_alone)
{
    static const struct {
        struct hall_message message;
        int32_t times;
        const char *cause;
    } cases[] = {
        {{HALL_MESSAGE_RECEIVED, .received_bytes = 100000}, 1, "malformed"},
        {{.kind = HALL_MESSAGE_LISTED}, 1, "no sense"},
        {{.kind = HALL_MESSAGE_POSITION}, 1, "no sense"},
        {{.kind = HALL_MESSAGE_LOOK}, 1001, "messages a second"},
        {{.kind = HALL_MESSAGE_UNKNOWN}, 1001, "messages a second"},
    };
    struct hall_rig *rig = hall_rig_new(1 + COUNT_OF(cases));
    struct hall_user *witness = hall_rig_enter(rig, PERSON_MEMBER, "witness");
    for (int32_t i = 0; i < COUNT_OF(cases); i++) {
        struct hall_user *user = hall_rig_enter(rig, PERSON_VISITOR, "visitor");
        for (int32_t sent = 0; sent < cases[i].times; sent++) {
            REQUIRE(!hall_is_done_with(rig->hall, i + 1), "case %d is dismissed early", i);
            hall_rig_tell_server(rig, user, &cases[i].message);
        }
        ck_assert_contains(user->left_cause, cases[i].cause);
    }
    ck_assert_str_eq(witness->left_cause, "");
    hall_receive(rig->hall, 0, "\xFF\xFF", 2, rig->now_ms);
    ck_assert_contains(witness->left_cause, "malformed");
    hall_rig_free(rig);
}

TEST(confirming_bytes_without_reading_them_does_not_grow_the_output)
{
    struct hall_rig *rig = hall_rig_new(1);
    struct hall_user *user = hall_rig_enter(rig, PERSON_VISITOR, "visitor");
    hall_rig_grow_text(&rig->answer, 200000);
    hall_rig_tell_server(rig, user, &(struct hall_message){.kind = HALL_MESSAGE_QUERY});
    for (int32_t i = 0; i < 5; i++) {
        size_t sent_bytes = user->bytes_down + hall_output(rig->hall, 0)->length;
        hall_rig_tell_server(
            rig, user, &(struct hall_message){HALL_MESSAGE_RECEIVED, .received_bytes = sent_bytes});
    }
    ck_assert(!hall_is_done_with(rig->hall, 0));
    ck_assert_uint_lt(hall_output(rig->hall, 0)->length, 40000);
    hall_rig_free(rig);
}

TEST(a_client_skips_what_is_new_and_hangs_up_on_nonsense)
{
    struct hall_rig *rig = hall_rig_new(1);
    struct hall_user *user = hall_rig_enter(rig, PERSON_MEMBER, "member");
    hall_client_receive(user->client, "\0\3\x7F\1\2", 5, rig->now_ms);
    ck_assert_int_eq(hall_client_state(user->client), HALL_OPEN);
    hall_client_query(user->client, "", 0);
    hall_rig_tell_client(
        rig, user, &(struct hall_message){HALL_MESSAGE_ANSWER, 1, {"long", 4}, .answer_bytes = 3});
    ck_assert_int_eq(hall_client_state(user->client), HALL_RECONNECTING);
    hall_rig_free(rig);
}
