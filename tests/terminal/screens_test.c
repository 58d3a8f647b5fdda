/* What has to hold on every screen. A new screen gets a row in the table. */
#include <signal.h>
#include <string.h>

#include "base/random.h"
#include "support/harness.h"
#include "support/scratch.h"
#include "sys/clock.h"
#include "terminal/usage.h"
#include "terminal/visitor.h"

#define SCENARIO                                         \
    "{\"redoubt\":1,\"mode\":\"maze\",\"seed\":\"1\"}\n" \
    "{\"tick\":0,\"do\":\"wave\"}\n"                     \
    "{\"tick\":9000,\"expect\":{}}\n"

enum {
    QUIET_MS = 120, /* over two ticks */
};

static const struct {
    const char *command[4];
    const char *entry; /* to choose from the menu first, or NULL */
    const char *keys;
    const char *sign; /* shown once it is open and at rest */
    bool saves;
} screens[] = {
    {{"menu"}, NULL, "", MENU_SIGN, false},
    {{"menu"}, "New game", "", "Difficulty", false},
    {{"menu"}, "Options", "", "Frame rate", false},
    {{"play", "--seed", "1"}, NULL, "1" ENTER "np", "PAUSED", true},
};

/* Rows alternate between the painters, and `turn` swaps them, so that each screen meets both. */
static struct pty *open_screen(int row, int turn)
{
    scratch_enter();
    scratch_write("game.replay", SCENARIO);
    scratch_write("config/redoubt/settings.json", "{\"mouse\": true}");
    struct pty_setup setup = {.arguments = {screens[row].command[0], "--painter",
                                            (row + turn) % 2 == 0 ? "curses" : "tickit"}};
    memcpy(&setup.arguments[3], &screens[row].command[1],
           sizeof screens[row].command - sizeof(char *));
    struct pty *pty = pty_start(&setup);
    if (screens[row].entry != NULL) {
        visitor_choose(pty, screens[row].entry);
    }
    pty_type(pty, screens[row].keys);
    pty_await(pty, screens[row].sign);
    ck_assert(pty->emulator.mouse && !pty_is_restored(pty));
    return pty;
}

static void expect_clean_end(struct pty *pty, int row)
{
    ck_assert_msg(pty_await_exit(pty) == 0, "status %d:\n%.3000s", pty->status, pty_text(pty));
    ck_assert(pty->master < 0 || pty_is_restored(pty));

    /* These would redefine a colour, or set a title that outlived the program. */
    ck_assert_ptr_null(strstr(buffer_text(&pty->output), "\033]"));
    pty_free(pty);
    if (screens[row].saves) {
        char save[FILE_PATH_BYTES];
        visitor_find_game("data/redoubt/saves", save);
        ck_assert_contains(scratch_read(save), "\"do\":\"wave\"");
    }
}

static bool is_quiet_for_a_while(struct pty *pty)
{
    struct usage before = usage_of(pty->pid);
    size_t bytes = pty->output.length;
    for (int64_t end_ms = clock_now_ms() + QUIET_MS; clock_now_ms() < end_ms;) {
        pty_pump(pty, QUIET_MS / 4);
    }
    struct usage after = usage_of(pty->pid);
    return pty->output.length == bytes && after.switches == before.switches && after.threads > 0 &&
           after.running == 0;
}

TEST_EACH(at_rest_it_sleeps_and_on_a_hang_up_it_saves_and_goes, COUNT_OF(screens))
{
    struct pty *pty = open_screen(row, 0);
    PTY_AWAIT(pty, is_quiet_for_a_while(pty));
    pty_hang_up(pty);
    expect_clean_end(pty, row);
}

TEST_EACH(suspending_and_ending_both_restore_the_terminal, COUNT_OF(screens))
{
    static const int endings[] = {SIGINT, SIGTERM, SIGHUP};
    struct pty *pty = open_screen(row, 1);
    for (int by_key = 0; by_key < 2; by_key++) {
        if (by_key) {
            pty_type(pty, CONTROL_Z);
        } else {
            kill(pty->pid, SIGTSTP);
        }
        PTY_AWAIT(pty, pty->stopped);
        ck_assert(pty_is_restored(pty) && !pty_shows(pty, screens[row].sign));
        kill(pty->pid, SIGCONT);
        PTY_AWAIT(pty, !pty->stopped && pty_shows(pty, screens[row].sign));
        ck_assert(pty->emulator.mouse && !pty->emulator.cursor_visible);
    }
    kill(pty->pid, endings[row % COUNT_OF(endings)]);
    expect_clean_end(pty, row);
}

static void resize_and_await_frame(struct pty *pty, int columns, int rows)
{
    size_t bytes = pty->output.length;
    pty_resize(pty, columns, rows);
    PTY_AWAIT(pty, pty->output.length > bytes);
    pty_settle(pty);
}

TEST_EACH(any_size_is_survived, COUNT_OF(screens))
{
    struct pty *pty = open_screen(row, 0);
    resize_and_await_frame(pty, 1, 1);
    resize_and_await_frame(pty, 500, 200);
    pty_await(pty, screens[row].sign);

    struct random random = random_stream(3, row);
    for (int i = 0; i < 20; i++) {
        int columns = random_between(&random, 1, 200);
        pty_resize(pty, columns, random_between(&random, 1, 60));
        pty_pump(pty, 2);
    }
    pty_resize(pty, 79, 24);
    pty_await(pty, "Too small: needs 80x24, has 79x24");
    pty_resize(pty, 80, 24);
    pty_await(pty, screens[row].sign);
    pty_type(pty, CONTROL_C);
    expect_clean_end(pty, row);
}

TEST_EACH(a_crash_restores_the_terminal, 2)
{
    int number = row == 0 ? SIGSEGV : SIGABRT;
    struct pty *pty = open_screen(COUNT_OF(screens) - 1, row);
    PTY_AWAIT(pty, is_quiet_for_a_while(pty));
    kill(pty->pid, number);
    ck_assert_int_eq(pty_await_exit(pty), PTY_SIGNALLED + number);
    ck_assert(pty_is_restored(pty));
    pty_free(pty);
}

TEST(leaving_over_a_slow_link_types_nothing_into_the_shell)
{
    scratch_enter();
    struct pty *pty = pty_start(&(struct pty_setup){.arguments = {"options"}, .round_trip_ms = 40});
    pty_await(pty, "> Palette");
    pty_type(pty, DOWN);
    size_t bytes = pty->output.length;
    PTY_AWAIT(pty, pty->output.length > bytes);
    kill(pty->pid, SIGTERM); /* the answer to that frame is still on its way */
    ck_assert_int_eq(pty_await_exit(pty), 0);
    pty_pump(pty, 10);
    ck_assert_msg(pty_is_restored(pty), "%s", pty_text(pty));
    pty_free(pty);
}
