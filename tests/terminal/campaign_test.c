/* The Campaign and Puzzles pages, on the real program. */
#include "support/harness.h"
#include "support/scratch.h"
#include "terminal/pty.h"

#define EASY_LEVEL(title)                                                              \
    "{\"level\":1,\"title\":\"" title "\",\"map\":{\"rows\":[\"S.B\"]},\"towers\":[]," \
    "\"waves\":[[{\"what\":\"runner\"}]],\"medals\":[{\"leaks\":1},{\"leaks\":0}]}"

static void leave(struct pty *pty)
{
    pty_type(pty, CONTROL_C);
    ck_assert_int_eq(pty_await_exit(pty), 0);
    pty_free(pty);
}

TEST(the_campaign_starts_with_one_level_open_and_resumes_its_save)
{
    scratch_enter();
    struct pty *pty = PTY("menu");
    pty_open_entry(pty, "Campaign");
    pty_await(pty, "0 of 72 medals");
    pty_await(pty, "Act I:");
    pty_type(pty, RIGHT ENTER);
    pty_await(pty, "Win level 1 first");
    pty_type(pty, LEFT LEFT);
    pty_await(pty, "Act III:");
    pty_type(pty, HOME ENTER);
    pty_await(pty, "Wave 0/");
    pty_type(pty, "nqy");
    pty_await(pty, "saved at wave 1");
    pty_type(pty, ENTER);
    pty_await(pty, "Go on with it");
    pty_type(pty, ENTER);
    pty_await(pty, "Wave 1/");
    leave(pty);
}

TEST(a_puzzle_that_is_solved_keeps_its_medals_and_leads_to_the_next)
{
    scratch_enter();
    struct pty *pty = PTY("menu");
    pty_open_entry(pty, "Puzzles");
    pty_await(pty, "0 of 90 medals");
    pty_type(pty, ENTER);
    pty_await(pty, "Walls left        2");
    pty_type(pty, "HHKKlljj" ENTER);
    pty_await(pty, "Walls left        1");
    pty_type(pty, "lll" ENTER);
    pty_await(pty, "Walls left        0");
    pty_type(pty, "n");
    pty_await(pty, "NEW MEDAL");
    pty_type(pty, "N");
    pty_await(pty, "Wave 0/1");
    leave(pty);

    pty = PTY("menu");
    pty_open_entry(pty, "Puzzles");
    pty_await(pty, "3 of 90 medals");
    pty_await(pty, ">  2 ");
    leave(pty);

    pty = PTY("menu");
    pty_open_entry(pty, "Replays");
    pty_await(pty, "First steps, normal");
    leave(pty);
}

TEST(a_win_opens_the_next_level_of_a_chart_and_a_broken_level_harms_no_other)
{
    scratch_enter();
    scratch_write("data/redoubt/levels/a.level", EASY_LEVEL("Alder"));
    scratch_write("data/redoubt/levels/b.level", "{\"level\":1,\n\"waves\":7}");
    scratch_write("data/redoubt/levels/chart", "= Prologue\n.1....2.\n");
    struct pty *pty = PTY("menu");
    pty_open_entry(pty, "Mods");
    pty_await(pty, "Your own levels");
    pty_type(pty, ENTER);
    pty_await(pty, "Prologue");
    pty_await(pty, "(2)");
    pty_type(pty, ENTER);
    pty_await(pty, "Wave 0/1");
    pty_type(pty, "n");
    pty_await(pty, "NEW MEDAL");
    pty_type(pty, "q");
    pty_await(pty, "[2]");
    pty_await(pty, "**-");
    pty_type(pty, RIGHT);
    pty_await(pty, "b.level:2: waves");
    leave(pty);
}
