/* The daily's one attempt, and what the last page of a game leads to, as a player meets them. */
#include <stdio.h>
#include <string.h>

#include "support/harness.h"
#include "support/scratch.h"
#include "terminal/visitor.h"

#define SAVES "data/redoubt/saves"
#define REPLAYS "data/redoubt/replays"
#define CALL_TOO_MANY "+++nnnnnnnnnn"

static struct pty *open_daily_page(const char *first_row)
{
    struct pty *pty = PTY(NULL);
    pty_await(pty, MENU_SIGN);
    visitor_choose(pty, "Daily");
    pty_await(pty, first_row);
    return pty;
}

static void end(struct pty *pty)
{
    pty_type(pty, CONTROL_C);
    pty_await_exit(pty);
    pty_free(pty);
}

static void begin_and_leave_the_daily(void)
{
    struct pty *pty = PTY("play", "--daily");
    pty_await(pty, "Your scored attempt: ");
    pty_type(pty, "np.qy"); /* past tick 0, so that it resumes paused */
    pty_await(pty, "redoubt play --resume");
    visitor_expect_exit(pty, 0);
}

TEST(the_scored_attempt_is_resumed_and_shared_and_the_next_is_practice)
{
    scratch_enter();
    begin_and_leave_the_daily();
    struct pty *pty = PTY("play", "--daily");
    pty_await(pty, "Wave 1/");
    pty_type(pty, "p" CALL_TOO_MANY);
    pty_await(pty, "A streak of 1 day");
    pty_type(pty, "C");
    pty_await(pty, "streak 1");
    pty_type(pty, "x");
    pty_await(pty, "Try again, as practice");
    pty_type(pty, "R");
    pty_await(pty, "Practice, not scored");
    end(pty);

    pty = open_daily_page("Play it as practice");
    ck_assert(pty_shows(pty, "Streak 1") && pty_shows(pty, "1. You"));
    visitor_choose(pty, "Share");
    pty_await(pty, "redoubt play --daily 2");
    ck_assert(pty_shows(pty, "streak 1") && pty_shows(pty, "..........  lost at wave"));
    end(pty);
}

TEST(deleting_the_save_gives_no_second_attempt)
{
    scratch_enter();
    begin_and_leave_the_daily();
    char save[FILE_PATH_BYTES];
    visitor_find_game(SAVES, save);
    ck_assert_int_eq(remove(save), 0);
    struct pty *pty = open_daily_page("its save is gone");
    pty_type(pty, ENTER);
    pty_await(pty, "Practice, not scored");
    end(pty);
}

TEST(another_day_is_practice_and_its_result_is_printed_on_leaving)
{
    scratch_enter();
    struct pty *pty = PTY("play", "--daily", "2020-02-29");
    pty_await(pty, "Practice, not scored");
    pty_type(pty, CALL_TOO_MANY);
    pty_await(pty, "only your first attempt");
    pty_type(pty, "q");
    pty_await(pty, "redoubt play --daily 2020-02-29 --rules 2");
    ck_assert(pty_shows(pty, "(practice)"));
    visitor_expect_exit(pty, 0);
    ck_assert_int_eq(file_describe("data/redoubt/results.jsonl").kind, FILE_MISSING);
}

/* One wave, which the player outlasts with no tower. */
static struct pty *win_a_short_game(void)
{
    scratch_enter();
    scratch_write("short.txt", "S.B\n...\n");
    scratch_write("mod/rules.json", "{\"rules\": {\"waves\": {\"count\": 1, \"budget\": 10}}}");
    struct pty *pty = PTY("play", "--map", "short.txt", "--content", "mod", "--commander", "mason",
                          "--seed", "18000000000");
    pty_await(pty, GAME_SIGN);
    pty_type(pty, "+++n");
    pty_await(pty, "Replay: ");
    return pty;
}

TEST(the_next_game_has_the_same_choices_a_new_seed_and_the_next_rank)
{
    struct pty *pty = win_a_short_game();
    ck_assert(pty_shows(pty, "a new seed, at rank 1"));
    pty_type(pty, "N");
    pty_await(pty, "Mason, rank 1");
    pty_type(pty, "nqy");
    visitor_expect_exit(pty, 0);
    char save[FILE_PATH_BYTES];
    visitor_find_game(SAVES, save);
    ck_assert_contains(scratch_read(save), "\"rows\":[\"S.B\",\"...\"]");
    ck_assert(strstr(scratch_read(save), "18000000000") == NULL);
}

TEST(going_on_endlessly_leaves_the_win_as_it_was_and_makes_a_save_that_resumes)
{
    struct pty *pty = win_a_short_game();
    char won[FILE_PATH_BYTES];
    char save[FILE_PATH_BYTES];
    pty_type(pty, "E");
    pty_await(pty, "Your win is kept");
    pty_type(pty, "n");
    pty_await(pty, "Wave 2 ");
    pty_type(pty, "qy");
    visitor_expect_exit(pty, 0);

    visitor_find_game(REPLAYS, won);
    visitor_find_game(SAVES, save);
    ck_assert_contains(scratch_read(won), "\"end\":\"won\"");
    ck_assert_int_eq(visitor_count_commands(won, "endless"), 0);
    ck_assert_int_eq(visitor_count_commands(save, "endless"), 1);
    REDOUBT_SAYS("verify", won, save);
    pty = PTY("play", "--resume", save);
    pty_await(pty, "Wave 2 ");
    end(pty);
}

TEST_EACH(a_level_that_is_continued_leads_to_the_next_or_counts_when_tried_again, 2)
{
    scratch_enter();
    scratch_write("data/redoubt/saves/a.replay",
                  "{\"redoubt\":2,\"level\":\"first-steps\"}\n"
                  "{\"tick\":0,\"do\":\"build\",\"what\":\"wall\",\"at\":[5,2]}\n"
                  "{\"tick\":0,\"do\":\"build\",\"what\":\"wall\",\"at\":[2,2]}\n");
    scratch_write("data/redoubt/saves/a.json",
                  "{\"game\":\"a\",\"score\":0,\"counts\":true,\"level\":\"first-steps\"}\n");
    struct pty *pty = PTY(NULL);
    pty_await(pty, MENU_SIGN);
    visitor_choose(pty, "Continue");
    pty_await(pty, GAME_SIGN);
    pty_type(pty, "n");
    pty_await(pty, "NEW MEDAL");
    pty_type(pty, row == 0 ? "N" : "R");
    pty_await(pty, "Wave 0/1");
    pty_type(pty, "+++n");
    pty_await(pty, "Replay: ");
    ck_assert(pty_shows(pty, "earned before") == (row == 1));
    end(pty);
}
