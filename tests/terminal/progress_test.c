#include <signal.h>

#include "support/harness.h"
#include "support/scratch.h"
#include "sys/folder.h"
#include "terminal/pty.h"

TEST(long_work_shows_a_bar_and_takes_it_away)
{
    scratch_enter();
    struct pty *pty = PTY("sim", "--seeds", "1..100000000", "--bot", "idle", "--jobs", "1");
    pty_await(pty, "/100000000 games, ");
    /* Not Ctrl-C, for which the terminal also discards unread output, such as the bar's erasure. */
    kill(pty->pid, SIGINT);
    ck_assert_int_eq(pty_await_exit(pty), PTY_SIGNALLED + SIGINT);
    ck_assert(!pty_shows(pty, "[......"));
    pty_free(pty);
}

/* It takes many seconds to play through. */
static void write_long_game(const char *path)
{
    scratch_write(path, "{\"redoubt\":2,\"mode\":\"sandbox\",\"seed\":7,\"horde\":2000}\n"
                        "{\"tick\":1700000,\"do\":\"wave\"}\n");
}

static void expect_exit(struct pty *pty, int status)
{
    ck_assert_int_eq(pty_await_exit(pty), status);
    pty_free(pty);
}

TEST_EACH(a_long_seek_shows_progress_and_stops_on_escape_or_a_signal, 2)
{
    scratch_enter();
    write_long_game("long.replay");
    struct pty *pty = PTY("watch", "long.replay", row ? "--no-threads" : NULL);
    pty_await(pty, "Horde");
    pty_type(pty, END);
    pty_await(pty, "Esc stops");
    pty_type(pty, ESCAPE);
    pty_await_gone(pty, "Esc stops");
    pty_type(pty, HOME);
    pty_await(pty, "tick 0");
    pty_type(pty, END);
    pty_await(pty, "Esc stops");
    kill(pty->pid, SIGTERM);
    expect_exit(pty, 0);
}

TEST_EACH(resuming_a_long_save_shows_progress_and_can_be_stopped, 2)
{
    scratch_enter();
    write_long_game("data/redoubt/saves/long.replay");
    struct pty *pty = row ? PTY("menu") : PTY("play", "--resume", "data/redoubt/saves/long.replay");
    if (row) {
        pty_await(pty, "Continue");
        pty_type(pty, ENTER);
    }
    pty_await(pty, "Esc stops");
    pty_type(pty, ESCAPE);
    pty_await(pty, row ? "New game" : "is as it was");
    pty_await_gone(pty, "Esc stops");
    pty_type(pty, row ? CONTROL_C : "");
    expect_exit(pty, 0);
    ck_assert_contains(scratch_read("data/redoubt/saves/long.replay"), "1700000");
}

TEST_EACH(every_tool_that_plays_a_long_game_shows_a_bar_and_leaves_no_lock, 6)
{
    static const char *const commands[][5] = {{"verify", "long.replay"},
                                              {"inspect", "long.replay"},
                                              {"rehash", "long.replay"},
                                              {"diff", "long.replay", "long.replay"},
                                              {"export", "long.replay", "--cast", "long.cast"},
                                              {"sim", "--horde", "2000", "--max-ticks", "1700000"}};
    const char *const *words = commands[row];
    scratch_enter();
    write_long_game("long.replay");
    struct pty *pty = PTY(words[0], words[1], words[2], words[3], words[4]);
    pty_await(pty, "/1700000 ticks, ");
    pty_type(pty, CONTROL_C);
    expect_exit(pty, PTY_SIGNALLED + SIGINT);
    struct file_list locks = {0};
    struct error error;
    ck_assert(folder_list(".", ".lock", &locks, &error));
    ck_assert_int_eq(locks.count, 0);
}
