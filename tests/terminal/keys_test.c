/*
 * Held keys, pasted text and other keyboards, on each screen of the real program. What depends on
 * the time between keys is in tests/unit/view/key_guard_test.c, which has a clock of its own.
 */
#include <signal.h>
#include <string.h>

#include "base/text.h"
#include "support/harness.h"
#include "support/scratch.h"
#include "terminal/visitor.h"

#define PASTE_START "\033[200~"
#define PASTE(text) PASTE_START text "\033[201~"

/* What a stalled link delivers of a key that was held for a second. */
#define FOUR(key) key key key key
#define HELD(key) FOUR(FOUR(key))

static struct pty *start_game(const char *painter, const char *terminal)
{
    scratch_enter();
    struct pty *pty = pty_start(&(struct pty_setup){
        .arguments = {"play", "--map", "meadow", "--record", "game", "--painter", painter},
        .environment = {terminal}});
    pty_await(pty, "Lives");
    return pty;
}

static const struct {
    const char *keys;
    const char *command;
    int count;
} presses[] = {
    {HELD("n"), "wave", 1},
    {"1" ENTER ESCAPE HELD("u"), "upgrade", 1},
    {"w" ENTER UP ENTER UP ENTER HELD("z"), "undo", 1},
    {"nnn", "wave", 3},
    {"1" ENTER HELD("t"), "target", 16},
};

TEST_EACH(one_press_is_one_command, COUNT_OF(presses))
{
    struct pty *pty = start_game("curses", NULL);
    pty_type(pty, presses[row].keys);
    pty_type(pty, "qy");
    visitor_expect_exit(pty, 0);
    ck_assert_int_eq(visitor_count_commands("game", presses[row].command), presses[row].count);
}

/* The steps run the countdown out, and no frame has shown that when the last key is read. */
TEST_EACH(a_call_that_the_countdown_overtakes_brings_no_second_wave, 2)
{
    scratch_enter();
    scratch_write("mod/rules.json", "{\"rules\": {\"waves\": {\"countdown_ticks\": 10}}}");
    struct pty *pty = PTY("play", "--map", "meadow", "--record", "game", "--content", "mod",
                          row ? "--no-threads" : NULL);
    pty_await(pty, "Lives");
    pty_type(pty, "pn" HELD(".") "nqy");
    visitor_expect_exit(pty, 0);
    ck_assert_int_eq(visitor_count_commands("game", "wave"), 1);
}

TEST(a_held_key_stops_at_the_page_that_it_opens)
{
    scratch_enter();
    struct pty *pty = PTY(NULL);
    pty_await(pty, "New game");
    pty_type(pty, DOWN DOWN HELD(ENTER));
    pty_await(pty, "Enter is held down");
    pty_await(pty, "NEW GAME");
    pty_type(pty, HELD("q"));
    pty_await(pty, "q is held down");
    pty_await(pty, "Tutorial");
    pty_free(pty);
}

TEST(a_held_key_does_not_type_in_the_field_that_it_opens)
{
    scratch_enter();
    struct pty *pty = PTY("lab", "meadow");
    pty_await(pty, "help");
    pty_type(pty, HELD("S") "a" HELD("b") ENTER);
    PTY_AWAIT(pty, file_describe("data/redoubt/maps/a" HELD("b") ".txt").kind == FILE_REGULAR);
    pty_free(pty);
}

TEST(a_held_key_is_not_captured_as_the_new_key)
{
    scratch_enter();
    struct pty *pty = PTY("options");
    pty_await(pty, "Palette");
    pty_type(pty, END ENTER HOME HELD(RIGHT));
    pty_await(pty, "Right is held down");
    ck_assert(pty_shows(pty, "press a key..."));
    pty_free(pty);
}

static const char *const painters[] = {"curses", "tickit"};

TEST_EACH(pasted_text_does_not_play, COUNT_OF(painters))
{
    struct pty *pty = start_game(painters[row], NULL);
    ck_assert(emulator_brackets_pastes(&pty->emulator));
    pty_type(pty, "1" ENTER PASTE("next run in ten minutes\r" CONTROL_C "qy"));
    pty_await(pty, "Pasted text is ignored");
    pty_type(pty, "nqy");
    visitor_expect_exit(pty, 0);
    ck_assert_int_eq(visitor_count_commands("game", "wave"), 1);
    ck_assert_int_eq(visitor_count_commands("game", "upgrade"), 0);
}

TEST(pasted_text_fills_a_field_and_does_not_submit_it)
{
    scratch_enter();
    struct pty *pty = PTY("lab", "meadow");
    pty_await(pty, "help");
    pty_type(pty, "S" PASTE("\nmy\r\n\a" UP "maze\n") "2" ENTER);
    PTY_AWAIT(pty, file_describe("data/redoubt/maps/my maze2.txt").kind == FILE_REGULAR);
    pty_free(pty);
}

TEST(a_number_takes_only_the_digits_of_a_paste)
{
    scratch_enter();
    struct pty *pty = PTY(NULL);
    pty_await(pty, "New game");
    pty_type(pty, PASTE("q\n") DOWN DOWN ENTER END PASTE("quick seed 4711\n"));
    pty_await(pty, "< 4711 >");
    pty_free(pty);
}

TEST(pastes_are_not_bracketed_while_suspended)
{
    struct pty *pty = start_game("curses", NULL);
    pty_type(pty, CONTROL_Z);
    PTY_AWAIT(pty, pty->stopped && pty_is_restored(pty));
    kill(pty->pid, SIGCONT);
    PTY_AWAIT(pty, emulator_brackets_pastes(&pty->emulator));
    pty_free(pty);
}

static const struct {
    const char *terminal;
    const char *bytes;
    const char *key;
} terminal_keys[] = {
    {"TERM=linux", "\033\t", "Shift-Tab"},
    {"TERM=rxvt", "\033[a", "Shift-Up"},
    {"TERM=rxvt", "\033[d", "Shift-Left"},
    {"TERM=cons25", "\033[I", "PgUp"},
};

TEST_EACH(keys_are_read_as_terminfo_says, COUNT_OF(terminal_keys))
{
    scratch_enter();
    struct pty *pty = pty_start(&(struct pty_setup){.arguments = {"options"},
                                                    .environment = {terminal_keys[row].terminal}});
    pty_await(pty, "Palette");
    pty_type(pty, END ENTER ENTER);
    pty_type(pty, terminal_keys[row].bytes);
    PTY_AWAIT(pty, file_describe("config/redoubt/settings.json").kind == FILE_REGULAR);
    ck_assert_contains(scratch_read("config/redoubt/settings.json"), terminal_keys[row].key);
    pty_free(pty);
}

static const struct {
    const char *command;
    const char *locale;
    const char *key;
    const char *hint;
} strangers[] = {
    {"play", NULL, "N", "Caps Lock"},         {"play", NULL, "\xC3\xA9", "Shift"},
    {"play", NULL, "\xD1\x82", "Latin"},      {"play", "LC_ALL=C", "\xD1\x82", "Latin"},
    {NULL, NULL, "Q", "Caps Lock"},           {"lab", NULL, "\xD0\xB9", "Latin"},
    {"options", NULL, "z", "z does nothing"}, {"guide", NULL, "\xD0\xB9", "Latin"},
};

TEST_EACH(an_unbound_letter_gets_a_hint, COUNT_OF(strangers))
{
    scratch_enter();
    struct pty *pty = pty_start(&(struct pty_setup){.arguments = {strangers[row].command},
                                                    .environment = {strangers[row].locale}});
    PTY_AWAIT(pty, pty->emulator.alternate_screen);
    pty_type(pty, strangers[row].key);
    pty_await(pty, strangers[row].hint);
    pty_free(pty);
}

TEST(a_capital_answers_a_question)
{
    struct pty *pty = start_game("curses", NULL);
    pty_type(pty, "nqY");
    visitor_expect_exit(pty, 0);
}
