#include <string.h>

#include "match/playback.h"
#include "match/rewrite.h"
#include "support/harness.h"
#include "support/replays.h"
#include "support/sample_replays.h"

#define ALONE "{\"redoubt\":2,\"mode\":\"maze\",\"seed\":1}\n"
#define THREE_SEATS "{\"redoubt\":2,\"mode\":\"maze\",\"seed\":1,\"seats\":3}\n"

/* The game of a written replay, recording and with a referee. */
static struct match *resume(struct sample *sample, const char *text)
{
    struct error error;
    sample_read(sample, text);
    struct match *match = match_resume(&sample->replay, sample->replay.last_tick, NULL, &error);
    REQUIRE(match != NULL, "%s", error.text);
    match_start_referee(match, 1);
    return match;
}

static void assert_verifies(const struct match *match)
{
    struct verdict verdict = sample_judge(match->recording.bytes);
    ck_assert_msg(verdict.level == VERDICT_PASSED, "%s", buffer_text(&verdict.faults));
    verdict_free(&verdict);
}

static enum refusal resign(struct match *match, int32_t seat)
{
    return match_issue(match, &(struct command){.kind = COMMAND_RESIGN, .seat = seat});
}

TEST(a_note_is_recorded_and_survives_resuming_and_rehashing)
{
    struct sample sample;
    struct match *match = resume(&sample, THREE_SEATS);
    match_step(match);
    struct entry before = match_checkpoint_entry(match, 2);
    match_note(match, 2, "plan #2: \"a/b\"\033[2J");
    match_end(match);
    match_note(match, 2, "too late");
    ck_assert_str_eq(match_checkpoint_entry(match, 2).hash, before.hash);
    ck_assert(strstr(match->recording.bytes,
                     "\n{\"tick\":1,\"seat\":2,\"note\":\"plan #2: \\\"a/b\\\"?[2J\"}\n"));
    assert_verifies(match);

    struct sample again;
    struct match *resumed = resume(&again, match->recording.bytes);
    match_end(resumed);
    ck_assert(strcmp(resumed->recording.bytes, match->recording.bytes) == 0);
    ck_assert(!replay_has_comments(&again.replay));
    struct buffer rehashed = {0};
    struct rewrite rewrite = {.renews_hashes = true, .adds_hashes = true};
    ck_assert_int_eq(rewrite_replay(&again.replay, rewrite, &rehashed), 0);
    ck_assert(strcmp(rehashed.bytes, match->recording.bytes) == 0);
    buffer_free(&rehashed);
    match_free(resumed);
    sample_free(&again);
    match_free(match);
    sample_free(&sample);
}

TEST(a_long_note_is_cut_at_a_whole_character)
{
    struct sample sample;
    struct match *match = resume(&sample, ALONE);
    struct buffer text = {0};
    for (int32_t i = 0; i < MAX_NOTE_CHARACTERS; i++) {
        buffer_append_text(&text, "é");
    }
    buffer_append_text(&text, "cut off");
    match_note(match, 0, text.bytes);
    buffer_truncate(&text, text.length - strlen("cut off"));
    buffer_append_text(&text, "\"}\n");
    ck_assert(strstr(match->recording.bytes, text.bytes));
    assert_verifies(match);
    buffer_free(&text);
    match_free(match);
    sample_free(&sample);
}

TEST(revision_1_has_no_notes_and_no_resigning)
{
    struct sample sample;
    struct match *match =
        resume(&sample, "{\"redoubt\":1,\"mode\":\"maze\",\"seed\":1,\"seats\":2}\n");
    size_t length = match->recording.length;
    match_note(match, 0, "unreadable in release 1.0");
    ck_assert_int_eq(resign(match, 0), REFUSAL_LOCKED);
    ck_assert_uint_eq(match->recording.length, length);
    match_free(match);
    sample_free(&sample);
}

TEST(seats_that_resign_are_placed_in_the_order_of_their_falls)
{
    struct sample sample;
    struct match *match = resume(&sample, THREE_SEATS);
    ck_assert_int_eq(resign(match, 2), REFUSAL_NONE);
    ck_assert_int_eq(match->boards[2]->state.outcome, OUTCOME_LOST);
    ck_assert_int_eq(resign(match, 2), REFUSAL_GAME_OVER);
    match_step(match);
    ck_assert(!match_is_over(match));
    ck_assert_int_eq(resign(match, 0), REFUSAL_NONE);
    match_step(match);
    ck_assert_uint_eq(match_winners(match), 1U << 1);
    ck_assert_int_eq(match->referee.seats[0].place, 2);
    ck_assert_int_eq(match->referee.seats[2].place, 3);
    match_end(match);
    assert_verifies(match);
    match_free(match);
    sample_free(&sample);
}

TEST(nobody_resigns_a_game_without_rivals)
{
    struct sample sample;
    struct match *match = resume(&sample, ALONE);
    ck_assert_int_eq(resign(match, 0), REFUSAL_LOCKED);
    match_free(match);
    sample_free(&sample);
}
