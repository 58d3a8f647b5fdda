/* Whole games through the real screen: what is drawn and typed never changes what is recorded. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/random.h"
#include "base/text.h"
#include "support/harness.h"
#include "support/scratch.h"
#include "terminal/visitor.h"

#define STATUS_MARKS "%!*^"
#define RECORD "--record", "game.replay"

static int count_of(const char *text, const char *part)
{
    int count = 0;
    for (const char *at = strstr(text, part); at != NULL; at = strstr(at + 1, part)) {
        count++;
    }
    return count;
}

static void interrupt_and_keep(struct pty *pty)
{
    pty_type(pty, CONTROL_C);
    ck_assert_msg(pty_await_exit(pty) == 0, "status %d:\n%.3000s", pty->status, pty_text(pty));
    ck_assert_msg(pty_is_restored(pty), "cursor %d, alternate %d, mouse %d:\n%.2000s",
                  pty->emulator.cursor_visible, pty->emulator.alternate_screen, pty->emulator.mouse,
                  pty_text(pty));
}

static void interrupt(struct pty *pty)
{
    interrupt_and_keep(pty);
    pty_free(pty);
}

/* Paused from the first key, so that each command falls on a known tick. The caller frees it. */
static char *record_steps(struct pty_setup setup, const char *flag)
{
    const char *arguments[] = {"play", "--seed", "9007199254740993", RECORD, flag};
    memcpy(setup.arguments, arguments, sizeof arguments);
    remove("game.replay");
    struct pty *pty = pty_start(&setup);
    pty_type(pty, "p");
    pty_await(pty, "PAUSED");
    pty_type(pty, "1" ENTER DOWN ENTER "w" DOWN ENTER DOWN ENTER "z" ESCAPE "n");
    for (int tick = 0; tick < 250; tick++) {
        pty_type(pty, ".");
    }
    interrupt(pty);
    return strdup(scratch_read("game.replay"));
}

static void make_locale(const char *name)
{
    char path[32];
    text_format(path, sizeof path, "./%s", name);
    visitor_ask(&(struct pty_setup){.program = "localedef",
                                    .arguments = {"-i", name, "-f", "ISO-8859-9", "-c", path}});
}

static void expect_same_game(struct pty_setup setup, const char *flag, const char *plain)
{
    char *other = record_steps(setup, flag);
    ck_assert_msg(strcmp(other, plain) == 0, "%s\ndiffers from\n%s", strchr(other, '\n'),
                  strchr(plain, '\n'));
    free(other);
}

TEST(threads_sizes_and_painters_all_record_the_same_game)
{
    scratch_enter();
    char *plain = record_steps((struct pty_setup){0}, NULL);
    ck_assert_contains(plain, "{\"tick\":250,\"hash\":");
    ck_assert_contains(plain, "\"what\":\"arrow\"");
    REDOUBT_SAYS("verify", "game.replay");
    expect_same_game((struct pty_setup){0}, "--no-threads", plain);
    expect_same_game((struct pty_setup){.columns = 200, .rows = 60}, "--painter=tickit", plain);
    free(plain);
}

/* One writes a comma for a decimal point, and in the other the capital of "i" is not "I". */
TEST_EACH(a_foreign_locale_records_the_same_game,
          visitor_has("/usr/share/i18n/locales/tr_TR", "locales") ? 2 : 0)
{
    scratch_enter();
    make_locale(row == 0 ? "de_DE" : "tr_TR");
    char *plain = record_steps((struct pty_setup){0}, NULL);
    struct pty_setup setup = {
        .environment = {"LOCPATH=.", row == 0 ? "LC_ALL=de_DE" : "LC_ALL=tr_TR"}};
    expect_same_game(setup, NULL, plain);
    setup.program = "locale";
    setup.arguments[0] = "charmap";
    ck_assert_contains(visitor_ask(&setup), "ISO-8859-9");
    free(plain);
}

TEST_EACH(random_keys_leave_a_recording_that_verifies, 4)
{
    static const char *const modes[] = {"maze", "tiles", "sandbox", "maze"};
    scratch_enter();
    struct pty *pty =
        pty_start(&(struct pty_setup){.arguments = {"play", "--seed", "5", "--mode", modes[row],
                                                    RECORD, row == 3 ? "--no-threads" : NULL},
                                      .columns = row % 2 == 0 ? 80 : 140,
                                      .rows = row % 2 == 0 ? 24 : 45});
    pty_await(pty, GAME_SIGN);
    struct random random = random_stream(4, row);
    /* X in the lab exports every frame of a search, which takes half a minute in a sanitizer. */
    visitor_type_randomly(pty, &random, 1000, "X");
    interrupt(pty);
    ck_assert_int_ge(count_of(scratch_read("game.replay"), "\"do\":"), 5);
    REDOUBT_SAYS("verify", "game.replay");
}

TEST(the_cursor_comes_back_at_the_margin_though_a_scroll_saved_it_hidden)
{
    static const char save_cursor[] = "\033[7;46H\0337";
    scratch_enter();
    struct pty *pty = PTY("play", "--seed", "5");
    pty_await(pty, GAME_SIGN);
    pty_type(pty, "n");
    pty_await(pty, "Wave 1/");
    emulator_feed(&pty->emulator, save_cursor, strlen(save_cursor));
    interrupt_and_keep(pty);
    ck_assert_contains(pty_text(pty), "\nredoubt: ");
    pty_free(pty);
}

TEST(too_small_a_window_pauses_the_game)
{
    scratch_enter();
    struct pty *pty = PTY("play", "--horde", "50");
    pty_await(pty, GAME_SIGN);
    ck_assert(!pty_shows(pty, "PAUSED"));
    pty_resize(pty, 40, 10);
    pty_await(pty, "Too small");
    pty_resize(pty, 80, 24);
    pty_await(pty, "PAUSED");
    interrupt(pty);
}

/* Notes those that follow an enemy's letter, and returns whether all have now been seen. */
static bool note_marks(const char *screen, bool seen[])
{
    bool all = true;
    for (size_t i = 0; i < strlen(STATUS_MARKS); i++) {
        for (const char *at = screen + 1; (at = strchr(at, STATUS_MARKS[i])) != NULL; at++) {
            seen[i] |= at[-1] >= 'a' && at[-1] <= 'z' && (at - screen) % (80 + 1) % 2 == 1;
        }
        all &= seen[i];
    }
    return all;
}

TEST(without_colour_each_status_has_a_mark_of_its_own)
{
    scratch_enter();
    struct pty *pty = pty_start(&(struct pty_setup){
        .arguments = {"play", "--seed", "1", "--horde", "60"}, .environment = {"NO_COLOR=1"}});
    pty_type(pty, "+++");
    bool seen[sizeof STATUS_MARKS - 1] = {false};
    PTY_AWAIT(pty, note_marks(pty_text(pty), seen));
    interrupt(pty);
}
