/* What has to hold on every screen. A new screen gets a row in the table. */
#include <fcntl.h>
#include <signal.h>
#include <string.h>

#include "base/random.h"
#include "base/text.h"
#include "support/harness.h"
#include "support/scratch.h"
#include "support/usage.h"
#include "sys/clock.h"
#include "term/decoder.h"
#include "terminal/visitor.h"

#define SCENARIO                                         \
    "{\"redoubt\":2,\"mode\":\"maze\",\"seed\":\"1\"}\n" \
    "{\"tick\":0,\"do\":\"wave\"}\n"                     \
    "{\"tick\":9000,\"end\":\"quit\"}\n"

#define LESSON_FILE                                                                            \
    "{\"lesson\":1,\"title\":\"Mine\",\"pages\":["                                             \
    "{\"text\":\"Read this\",\"map\":{\"rows\":[\"S.B\"]}},{\"text\":\"Think.\",\"question\":" \
    "{\"ask\":\"Which "                                                                        \
    "way?\",\"choices\":[\"Left\",\"Right\"],\"answer\":\"Right\",\"why\":\"B.\"}}]}"

enum {
    QUIET_MS = 110, /* over two ticks */
};

/* ThreadSanitizer adds a thread of its own, which wakes ten times a second. */
#ifdef __SANITIZE_THREAD__
static const bool wake_ups_are_ours = false;
#else
static const bool wake_ups_are_ours = true;
#endif

enum nature {
    STILL,
    SAVED,  /* a game, which leaving has to save */
    ONLINE, /* joined to a host, so never at rest */
};

struct screen {
    const char *command[4];
    const char *entry; /* to choose from the menu first, or NULL */
    const char *keys;
    const char *sign; /* shown once it is open */
    enum nature nature;
};

#define GAME(keys, sign)                                                                    \
    {                                                                                       \
        {"play", "--seed=1", "--map=meadow"}, NULL, "1" ENTER ESCAPE "np" keys, sign, SAVED \
    }

static const struct screen screens[] = {
    GAME("", "PAUSED"),
    GAME("?", "Help"),
    GAME("q", "Save and leave?"),
    GAME("a", "distance field"),
    GAME("M", "BOUGHT"),
    GAME("o", "Rules, relics"),
    {{"menu"}, NULL, "", MENU_SIGN, STILL},
    {{"tutorial"}, NULL, "p", "PAUSED", STILL},
    {{"menu"}, "New game", "", "Difficulty", STILL},
    {{"menu"}, "Multiplayer", "", "Join a match", STILL},
    {{"menu"}, "Replays", "", "REPLAYS", STILL},
    {{"menu"}, "Progress", "", "PROGRESS", STILL},
    {{"guide"}, NULL, "", "Bestiary", STILL},
    {{"menu"}, "Options", "", "Frame rate", STILL},
    {{"lab"}, NULL, "", "PATHFINDING LAB", STILL},
    {{"lab"}, NULL, ENTER, "expanded", STILL},
    {{"lab"}, NULL, DOWN ENTER, "How BFS spreads", STILL},
    {{"watch", "game.replay"}, NULL, "p", "PAUSED", STILL},
    {{"join"}, NULL, "", "LOBBY", ONLINE},
    {{"join"}, "LOBBY", "", "Lives", ONLINE},
};

static struct pty *host;

static struct pty *open_screen(const struct screen *screen, const char *painter)
{
    scratch_enter();
    scratch_write("game.replay", SCENARIO);
    scratch_write("lesson.json", LESSON_FILE);
    scratch_write("config/redoubt/settings.json", "{\"mouse\": true}");
    struct pty_setup setup = {.arguments = {screen->command[0], "--painter", painter}};
    memcpy(&setup.arguments[3], &screen->command[1], sizeof screen->command - sizeof(char *));
    char address[VISITOR_ADDRESS_BYTES];
    if (screen->nature == ONLINE) {
        host = visitor_start_host("2", "1", address);
        setup.arguments[3] = address;
    }
    struct pty *pty = pty_start(&setup);
    PTY_AWAIT(pty, pty->emulator.mouse);
    if (screen->entry != NULL && screen->nature == ONLINE) {
        pty_await(pty, "[ ]");
        pty_type(pty, ENTER);
    } else if (screen->entry != NULL) {
        visitor_choose(pty, screen->entry);
    }
    pty_type(pty, screen->keys);
    pty_await(pty, screen->sign);
    ck_assert(!pty_is_restored(pty));
    return pty;
}

static void expect_clean_end(struct pty *pty, const struct screen *screen)
{
    ck_assert_msg(pty_await_exit(pty) == 0, "status %d:\n%.3000s", pty->status, pty_text(pty));
    ck_assert(pty->master < 0 || pty_is_restored(pty));

    /* This would redefine a colour, or set a title that outlived the program. */
    ck_assert_ptr_null(strstr(buffer_text(&pty->output), "\033]"));
    pty_free(pty);
    if (screen->nature == SAVED) {
        char save[FILE_PATH_BYTES];
        visitor_find_game("data/redoubt/saves", save);
        ck_assert_contains(scratch_read(save), "\"do\":\"wave\"");
    } else if (screen->nature == ONLINE) {
        visitor_stop_host(host);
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
    return pty->output.length == bytes &&
           (after.switches == before.switches || !wake_ups_are_ours) &&
           (after.threads > 0 || !USAGE_IS_KNOWN) && after.running == 0;
}

static void suspend_and_resume(struct pty *pty, const struct screen *screen, bool by_key)
{
    if (by_key) {
        pty_type(pty, CONTROL_Z);
    } else {
        kill(pty->pid, SIGTSTP);
    }
    PTY_AWAIT(pty, pty->stopped);
    ck_assert(pty_is_restored(pty) && !pty_shows(pty, screen->sign));
    kill(pty->pid, SIGCONT);
    PTY_AWAIT(pty, !pty->stopped && pty_shows(pty, screen->sign));
    ck_assert(pty->emulator.mouse && !pty->emulator.cursor_visible);
}

static void resize_wildly(struct pty *pty, const struct screen *screen, struct random random)
{
    pty_resize(pty, 1, 1);
    PTY_AWAIT(pty, emulator_cell(&pty->emulator, 0, 0).character == 'T');
    pty_resize(pty, 500, 200);
    PTY_AWAIT(pty, emulator_cell(&pty->emulator, 499, 199).shade.paper != SHADE_NO_COLOUR);
    pty_await(pty, screen->sign);
    for (int i = 0; i < 12; i++) {
        int columns = random_between(&random, 40, 200);
        pty_resize(pty, columns, random_between(&random, 12, 60));
        pty_pump(pty, 3);
    }
    pty_resize(pty, 79, 24);
    pty_await(pty, "Too small: needs 80x24, has 79x24");
    pty_resize(pty, 80, 24);
    pty_await(pty, screen->sign);
}

TEST_EACH(every_screen_rests_suspends_resizes_and_hangs_up, COUNT_OF(screens))
{
    const struct screen *screen = &screens[row];
    struct pty *pty = open_screen(screen, row % 2 == 0 ? "curses" : "tickit");
    PTY_AWAIT(pty, screen->nature == ONLINE || is_quiet_for_a_while(pty));
    suspend_and_resume(pty, screen, row % 4 < 2);
    resize_wildly(pty, screen, random_stream(3, row));
    pty_hang_up(pty);
    expect_clean_end(pty, screen);
}

#define LESSON(keys, sign)                                          \
    {                                                               \
        {"lab", "--lesson", "lesson.json"}, NULL, keys, sign, STILL \
    }

static const struct {
    struct screen screen;
    const char *at_cursor;
} selections[] = {
    {GAME("kk", "PAUSED"), "[]"},
    {GAME("b" DOWN, "Build"), "> "},
    {GAME("M" DOWN, "BOUGHT"), "> 2 "},
    {GAME("?", "Help"), "Help"},
    {GAME("q", "Save and leave?"), "Save and leave?"},
    {{{"menu"}, NULL, END, MENU_SIGN, STILL}, "> Quit"},
    {{{"menu"}, "New game", DOWN, "Difficulty", STILL}, "> Mode"},
    {{{"menu"}, "Multiplayer", DOWN DOWN DOWN ENTER "abc", "abc_", STILL}, "_ "},
    {{{"menu"}, "Replays", "", "REPLAYS", STILL}, "Every game"},
    {{{"options"}, NULL, DOWN, "Frame rate", STILL}, "> Effects"},
    {{{"guide"}, NULL, DOWN, "Bestiary", STILL}, "> "},
    {{{"lab"}, NULL, DOWN, "PATHFINDING LAB", STILL}, "> 1 "},
    {{{"lab"}, NULL, ENTER "?", "Keys", STILL}, "Keys"},
    {{{"lab"}, NULL, ENTER "X", "choose", STILL}, "> "},
    {{{"lab"}, NULL, ENTER "Sabc", "abc_", STILL}, "_ "},
    {LESSON("", "Read this"), "Read this"},
    {LESSON("ll", "Read this"), "B  "},
    {LESSON(ENTER, "[2]"), "Which way?"},
    {{{"watch", "game.replay"}, NULL, "p", "PAUSED", STILL}, "[]"},
    {{{"watch", "game.replay"}, NULL, "g12", "Go to tick: 12", STILL}, "_ "},
    {{{"watch", "game.replay"}, NULL, "t", "Play on", STILL}, "Play on from here"},
    {{{"join"}, NULL, "", "you, leader", ONLINE}, ">"},
    {{{"join"}, "LOBBY", "", "Lives", ONLINE}, "[]"},
};

static bool cursor_is_at(struct pty *pty, const char *text)
{
    return text_has_suffix(buffer_text(&pty->output), DECODER_STATUS_REQUEST) &&
           text_has_prefix(emulator_text_from_cursor(&pty->emulator), text);
}

/* Screen readers and braille displays follow the cursor, even while it is hidden. */
TEST_EACH(the_hidden_cursor_rests_on_the_selection, COUNT_OF(selections))
{
    struct pty *pty = open_screen(&selections[row].screen, row % 2 == 0 ? "curses" : "tickit");
    PTY_AWAIT(pty, cursor_is_at(pty, selections[row].at_cursor));
    ck_assert(!pty->emulator.cursor_visible);
    pty_hang_up(pty);
    expect_clean_end(pty, &selections[row].screen);
}

TEST_EACH(every_way_out_restores_the_terminal_and_saves, 5)
{
    static const int signals[] = {SIGINT, SIGTERM, SIGHUP};
    struct pty *pty = open_screen(&screens[0], row % 2 == 0 ? "tickit" : "curses");
    if (row < COUNT_OF(signals)) {
        kill(pty->pid, signals[row]);
    } else {
        pty_type(pty, row == COUNT_OF(signals) ? CONTROL_C : "qy");
    }
    expect_clean_end(pty, &screens[0]);
}

TEST_EACH(a_crash_restores_the_terminal, 2)
{
    int number = row == 0 ? SIGSEGV : SIGABRT;
    struct pty *pty = open_screen(&screens[0], row == 0 ? "curses" : "tickit");
    PTY_AWAIT(pty, is_quiet_for_a_while(pty));
    /* As if the crash came in the middle of a write, which is made with this flag set. */
    ck_assert_int_eq(fcntl(pty->slave, F_SETFL, fcntl(pty->slave, F_GETFL) | O_NONBLOCK), 0);
    kill(pty->pid, number);
    ck_assert_int_eq(pty_await_exit(pty), PTY_SIGNALLED + number);
    ck_assert(pty_is_restored(pty));
    pty_free(pty);
}

TEST(a_suspended_job_that_is_killed_leaves_the_terminal_alone)
{
    struct pty *pty = open_screen(&screens[0], "curses");
    pty_type(pty, CONTROL_Z);
    PTY_AWAIT(pty, pty->stopped);
    size_t bytes = pty->output.length;
    kill(pty->pid, SIGTERM);
    kill(pty->pid, SIGCONT);
    pty_await_exit(pty);
    ck_assert_ptr_null(strchr(pty->output.bytes + bytes, '\033'));
    expect_clean_end(pty, &screens[0]);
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
