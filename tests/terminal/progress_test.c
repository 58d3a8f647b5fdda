#include <signal.h>

#include "support/harness.h"
#include "support/scratch.h"
#include "terminal/pty.h"

TEST(long_work_shows_a_bar_and_takes_it_away)
{
    scratch_enter();
    struct pty *pty = PTY("sim", "--seeds", "1..100000000", "--bot", "idle", "--jobs", "1");
    pty_await(pty, "/100000000 games, ");
    pty_type(pty, CONTROL_C);
    ck_assert_int_eq(pty_await_exit(pty), PTY_SIGNALLED + SIGINT);
    ck_assert(!pty_shows(pty, "[......"));
    pty_free(pty);
}
