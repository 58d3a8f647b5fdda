/* Terminal types, locales and links, with the options screen as the subject. */
#include <signal.h>
#include <string.h>

#include "support/harness.h"
#include "support/scratch.h"
#include "sys/file.h"
#include "terminal/session.h"

#define SETTINGS "config/redoubt/settings.json"

enum {
    SELECTED_X = 3, /* a letter of the chosen item, which is drawn on gold */
    SELECTED_Y = 4,
};

static struct session *open_options(struct session_setup setup, const char *painter)
{
    setup.arguments[0] = "options";
    setup.arguments[1] = painter != NULL ? "--painter" : NULL;
    setup.arguments[2] = painter;
    struct session *session = session_start(&setup);
    SESSION_AWAIT(session,
                  session_shows(session, "> Palette") && session_shows(session, "Esc back"));
    return session;
}

static void leave(struct session *session)
{
    session_type(session, "q");
    ck_assert_int_eq(session_await_exit(session), 0);
    ck_assert_msg(session_is_restored(session), "%s", session_text(session));
    session_free(session);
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
    {{"TERM=xterm-kitty"}, NULL, 220},
    {{"TERM=xterm-ghostty"}, "curses", 220},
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
    struct session_setup setup = {
        .environment = {workable[row].environment[0], workable[row].environment[1]}};
    struct session *session = open_options(setup, workable[row].painter);
    struct shade shade = emulator_cell(&session->emulator, SELECTED_X, SELECTED_Y).shade;
    ck_assert_int_eq(shade.paper, workable[row].gold);
    ck_assert_int_eq(shade.style, shade.paper == SHADE_NO_COLOUR ? PEN_REVERSE : 0);
    session_type(session, DOWN);
    session_await(session, "> Effects");
    leave(session);
}

TEST_EACH(a_terminal_that_cannot_show_a_game_is_refused_in_one_line, 2)
{
    scratch_enter();
    struct session *session = session_start(&(struct session_setup){
        .arguments = {"options"}, .environment = {row == 0 ? "TERM=dumb" : "TERM=vt52"}});
    ck_assert_int_eq(session_await_exit(session), 2);
    const char *said = buffer_text(&session->output);
    ck_assert_contains(said, row == 0 ? "\"dumb\" terminal cannot move its cursor" : "\"vt52\"");
    ck_assert_ptr_eq(strchr(said, '\n'), said + session->output.length - 1);
    ck_assert_ptr_null(strchr(said, '\033'));
    ck_assert(session_is_restored(session));
    session_free(session);
}

TEST_EACH(utf8_needs_both_the_setting_and_the_locale, 8)
{
    static const char *const locales[] = {"LANG=C.UTF-8", "LANG=C", "LANG=xx_XX.UTF-8",
                                          "LANG=C.UTF-8"};
    scratch_enter();
    scratch_write(SETTINGS, row / 2 < 3 ? "{\"utf8\": true}" : "{}");
    struct session *session =
        open_options((struct session_setup){.environment = {locales[row / 2]}},
                     row % 2 == 0 ? "curses" : "tickit");
    bool ascii = true;
    for (size_t i = 0; i < session->output.length; i++) {
        ascii &= (session->output.bytes[i] & 0x80) == 0;
    }
    ck_assert_int_eq(ascii, row / 2 > 0);
    ck_assert_contains(session_text(session), ascii ? "+- Settings -" : "\u250C\u2500 Settings");
    leave(session);
}

TEST(a_terminal_that_never_answers_is_asked_once)
{
    scratch_enter();
    struct session *session = open_options((struct session_setup){.mute = true}, NULL);
    for (int i = 0; i < 4; i++) {
        session_type(session, DOWN);
        session_await(session, "> Effects");
        session_type(session, UP);
        session_await(session, "> Palette");
    }
    const char *request = strstr(buffer_text(&session->output), "\033[5n");
    ck_assert(request != NULL && strstr(request + 1, "\033[5n") == NULL);
    leave(session);
}

TEST(a_frozen_connection_cannot_keep_the_program_from_ending)
{
    scratch_enter();
    struct session *session = open_options((struct session_setup){0}, NULL);
    session->stalled = true;
    session_resize(session, 500, 200); /* one frame is now more than the device will hold */
    session_type(session, ENTER);
    SESSION_AWAIT(session, file_describe(SETTINGS).kind == FILE_REGULAR);
    kill(session->pid, SIGTERM);
    ck_assert_int_eq(session_await_exit(session), 0);
    session_free(session);
}

TEST(control_l_repairs_a_screen_that_something_else_wrote_on)
{
    scratch_enter();
    struct session *session = open_options((struct session_setup){0}, NULL);
    const char *noise = "\033[5;1H\033[7mBroadcast message";
    emulator_feed(&session->emulator, noise, strlen(noise));
    ck_assert(!session_shows(session, "> Palette"));
    session_type(session, CONTROL_L);
    session_await(session, "> Palette");
    ck_assert(!session_shows(session, "Broadcast"));
    leave(session);
}
