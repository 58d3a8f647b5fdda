/* Terminal types, locales and links, with the options screen as the subject. */
#include <locale.h>
#include <signal.h>
#include <string.h>

#include "support/harness.h"
#include "support/scratch.h"
#include "sys/file.h"
#include "terminal/visitor.h"

#define SETTINGS "config/redoubt/settings.json"

enum {
    SELECTED_X = 3, /* a letter of the chosen item, which is drawn on gold */
    SELECTED_Y = 4,
};

static struct pty *open_options(struct pty_setup setup, const char *painter)
{
    setup.arguments[0] = "options";
    setup.arguments[1] = painter != NULL ? "--painter" : NULL;
    setup.arguments[2] = painter;
    struct pty *pty = pty_start(&setup);
    PTY_AWAIT(pty, pty_shows(pty, "> Palette") && pty_shows(pty, "Esc back"));
    return pty;
}

static void leave(struct pty *pty)
{
    pty_type(pty, "q");
    ck_assert_int_eq(pty_await_exit(pty), 0);
    ck_assert_msg(pty_is_restored(pty), "%s", pty_text(pty));
    pty_free(pty);
}

static const struct {
    const char *environment[2];
    const char *painter;
    int gold;
} workable[] = {
    {{"TERM=xterm-256color"}, NULL, 220},
    {{"TERM=tmux-256color", "COLORTERM=truecolor"}, NULL, 220},
    {{"TERM=xterm-256color", "COLORTERM=truecolor"}, "tickit", 0xFFD21F},
    {{"TERM=xterm"}, NULL, ANSI_YELLOW},
    {{"TERM=screen"}, "tickit", ANSI_YELLOW},
    {{"TERM=linux"}, NULL, ANSI_YELLOW},
    {{"TERM=vt100"}, NULL, SHADE_NO_COLOUR},
    {{"TERM=vt100", "COLORTERM=truecolor"}, "tickit", SHADE_NO_COLOUR},
    {{"TERM=no-such-terminal"}, NULL, 220},
    {{"TERM=no-such-terminal"}, "curses", 220},
    {{"TERM=no-such-terminal", "COLORTERM=24bit"}, NULL, 0xFFD21F},
    {{"TERM"}, NULL, 220},
    {{"TERM="}, "curses", 220},
    {{"NO_COLOR=1"}, NULL, SHADE_NO_COLOUR},
    {{"NO_COLOR=1", "COLORTERM=truecolor"}, "tickit", SHADE_NO_COLOUR},
    {{"NO_COLOR="}, NULL, 220},
};

TEST_EACH(each_terminal_gets_the_colours_that_it_has, COUNT_OF(workable))
{
    scratch_enter();
    struct pty_setup setup = {
        .environment = {workable[row].environment[0], workable[row].environment[1]}};
    struct pty *pty = open_options(setup, workable[row].painter);
    struct shade shade = emulator_cell(&pty->emulator, SELECTED_X, SELECTED_Y).shade;
    ck_assert_int_eq(shade.paper, workable[row].gold);
    ck_assert_int_eq(shade.style, shade.paper == SHADE_NO_COLOUR ? PEN_REVERSE : 0);
    pty_type(pty, DOWN);
    pty_await(pty, "> Effects");
    leave(pty);
}

#define DIRECT(between)                               \
    "colors#0x1000000, initc@, ccc@, setb@, setf@, "  \
    "setaf=\\E[%?%p1%{8}%<%t3%p1%d%e38" between "m, " \
    "setab=\\E[%?%p1%{8}%<%t4%p1%d%e48" between "m"
#define RGB_PARTS(gap) "%p1%{65536}%/%d" gap "%p1%{256}%/%{255}%&%d" gap "%p1%{255}%&%d%;"

/* The ways in which terminfo entries claim true colour. Few machines have such entries. */
static const char *const true_colour_entries[] = {
    "RGB, " DIRECT(":2::" RGB_PARTS(":")),
    "RGB, " DIRECT(";2;" RGB_PARTS(";")),
    "RGB#8",
    "Tc",
};

TEST_EACH(an_entry_with_true_colour_gets_it_from_either_painter, 2 * COUNT_OF(true_colour_entries))
{
    scratch_enter();
    struct buffer source = {0};
    buffer_printf(&source, "mine|a test,\n\t%s, use=xterm-256color,\n",
                  true_colour_entries[row / 2]);
    scratch_write("mine.src", buffer_text(&source));
    buffer_free(&source);
    struct pty *tic = pty_start(
        &(struct pty_setup){.program = "tic", .arguments = {"-x", "-o", "entries", "mine.src"}});
    ck_assert_msg(pty_await_exit(tic) == 0, "%s", pty_text(tic));
    pty_free(tic);

    struct pty_setup setup = {.environment = {"TERM=mine", "TERMINFO=entries"}};
    struct pty *pty = open_options(setup, row % 2 == 0 ? "curses" : "tickit");
    pty_settle(pty);
    struct shade shade = emulator_cell(&pty->emulator, SELECTED_X, SELECTED_Y).shade;
    ck_assert_int_eq(shade.paper, 0xFFD21F);
    ck_assert_int_eq(shade.ink, 0x101114);
    leave(pty);
}

TEST_EACH(a_terminal_that_cannot_show_a_game_is_refused_in_one_line, 2)
{
    scratch_enter();
    struct pty *pty = pty_start(&(struct pty_setup){
        .arguments = {"options"}, .environment = {row == 0 ? "TERM=dumb" : "TERM=vt52"}});
    ck_assert_int_eq(pty_await_exit(pty), 2);
    const char *said = buffer_text(&pty->output);
    ck_assert_contains(said, row == 0 ? "\"dumb\" terminal cannot move its cursor" : "\"vt52\"");
    ck_assert_ptr_eq(strchr(said, '\n'), said + pty->output.length - 1);
    ck_assert_ptr_null(strchr(said, '\033'));
    ck_assert(pty_is_restored(pty));
    pty_free(pty);
}

TEST_EACH(utf8_needs_both_the_setting_and_the_locale, 8)
{
    static const char *const locales[] = {"LANG=C.UTF-8", "LANG=C", "LANG=xx_XX.UTF-8",
                                          "LANG=C.UTF-8"};
    if (row / 2 == 2 && setlocale(LC_CTYPE, "xx_XX.UTF-8") != NULL) {
        SKIP_WITHOUT("a C library that refuses an unknown locale");
    }
    scratch_enter();
    scratch_write(SETTINGS, row / 2 < 3 ? "{\"utf8\": true}" : "{}");
    struct pty *pty = open_options((struct pty_setup){.environment = {locales[row / 2]}},
                                   row % 2 == 0 ? "curses" : "tickit");
    bool ascii = true;
    for (size_t i = 0; i < pty->output.length; i++) {
        ascii &= (pty->output.bytes[i] & 0x80) == 0;
    }
    ck_assert_int_eq(ascii, row / 2 > 0);
    ck_assert_contains(pty_text(pty), ascii ? "+- Settings -" : "\u250C\u2500 Settings");
    leave(pty);
}

TEST_EACH(a_name_needs_only_the_locale, 2)
{
    scratch_enter();
    struct pty *pty = pty_start(
        &(struct pty_setup){.arguments = {"kiosk", "--root", "root", "--player", "Zo\u00EB"},
                            .environment = {row == 0 ? "LANG=C.UTF-8" : "LANG=C"}});
    pty_await(pty, row == 0 ? "Zo\u00EB" : "Zo?");
    pty_type(pty, "q" DOWN ENTER);
    visitor_expect_exit(pty, 0);
}

TEST(a_terminal_that_never_answers_is_not_asked_again)
{
    scratch_enter();
    struct pty *pty = open_options((struct pty_setup){.mute = true}, NULL);
    for (int i = 0; i < 4; i++) {
        pty_type(pty, DOWN);
        pty_await(pty, "> Effects");
        pty_type(pty, UP);
        pty_await(pty, "> Palette");
    }
    const char *request = strstr(buffer_text(&pty->output), "\033[5n");
    ck_assert_ptr_nonnull(request);
    request = strstr(request + 1, "\033[5n");
    ck_assert(request != NULL && strstr(request + 1, "\033[5n") == NULL);
    leave(pty);
}

TEST(a_frozen_connection_cannot_keep_the_program_from_ending)
{
    scratch_enter();
    struct pty *pty = open_options((struct pty_setup){0}, NULL);
    pty->stalled = true;
    pty_resize(pty, 500, 200); /* one frame is now more than the device will hold */
    pty_type(pty, ENTER);
    PTY_AWAIT(pty, file_describe(SETTINGS).kind == FILE_REGULAR);
    kill(pty->pid, SIGTERM);
    ck_assert_int_eq(pty_await_exit(pty), 0);
    pty_free(pty);
}

TEST(control_l_repairs_a_screen_that_something_else_wrote_on)
{
    scratch_enter();
    struct pty *pty = open_options((struct pty_setup){0}, NULL);
    const char *noise = "\033[5;1H\033[7mBroadcast message";
    emulator_feed(&pty->emulator, noise, strlen(noise));
    ck_assert(!pty_shows(pty, "> Palette"));
    pty_type(pty, CONTROL_L);
    pty_await(pty, "> Palette");
    ck_assert(!pty_shows(pty, "Broadcast"));
    leave(pty);
}
