#include "support/harness.h"
#include "support/scratch.h"
#include "terminal/session.h"

#define SETTINGS "config/redoubt/settings.json"

static struct session *open_options(void)
{
    struct session *session = SESSION("options");
    session_await(session, "> Palette");
    return session;
}

TEST(choices_take_effect_at_once_and_last)
{
    scratch_enter();
    struct session *session = open_options();
    session_type(session, LEFT DOWN ENTER DOWN LEFT DOWN ENTER);
    session_await(session, "15 a second");
    session_await(session, "> Bell");
    SESSION_AWAIT(session,
                  emulator_cell(&session->emulator, 79, 23).shade.paper == SHADE_NO_COLOUR);
    session_free(session);
    ck_assert_contains(scratch_read(SETTINGS), "\"bell\": true");

    session = open_options();
    session_await(session, "monochrome");
    session_await(session, "light");
    session_await(session, "15 a second");
    session_free(session);
}

TEST(the_mouse_is_reported_only_while_it_is_switched_on)
{
    scratch_enter();
    struct session *session = open_options();
    ck_assert(!session->emulator.mouse);
    session_type(session, DOWN DOWN DOWN DOWN ENTER);
    SESSION_AWAIT(session, session->emulator.mouse);
    session_type(session, "\033[<0;10;6M\033[<0;10;6m");
    session_await(session, "> Effects");
    session_await(session, "light");
    session_type(session, "\033[<0;10;9M");
    SESSION_AWAIT(session, !session->emulator.mouse);
    session_free(session);
}

TEST(a_changed_key_works_and_the_hints_name_it)
{
    scratch_enter();
    struct session *session = open_options();
    session_type(session, END ENTER END ENTER "x");
    session_await(session, "x back");
    session_type(session, "qx" HOME);
    session_await(session, "> Palette");
    session_type(session, "x");
    ck_assert_int_eq(session_await_exit(session), 0);
    ck_assert_contains(scratch_read(SETTINGS), "\"menu.back\":[\"x\"]");
    session_free(session);
}

static const struct {
    const char *text;
    const char *complaint;
} broken[] = {
    {"{\n\"bell\": true,\n\"palette\": \"colour-blnd\"\n}", "settings.json:3: palette"},
    {"{\n\"bell\": tru", "settings.json:2:"},
    {"{\"keys\": {\n\n\"menu.bak\": \"x\"}}",
     "settings.json:3: unknown action \"menu.bak\"; did you mean \"menu.back\"?"},
    {"{\"keys\": {\n\"menu.back\": \"Escap\"}}", "settings.json:2: menu.back: \"Escap\" is no key"},
};

TEST_EACH(a_broken_file_is_reported_with_its_line_and_left_alone, COUNT_OF(broken))
{
    scratch_enter();
    scratch_write(SETTINGS, broken[row].text);
    struct session *session = SESSION("options");
    ck_assert_int_eq(session_await_exit(session), 2);
    ck_assert_contains(buffer_text(&session->output), broken[row].complaint);
    ck_assert_str_eq(scratch_read(SETTINGS), broken[row].text);
    ck_assert(session_is_restored(session));
    session_free(session);
}

TEST(a_file_that_breaks_while_the_screen_is_open_is_left_alone_too)
{
    scratch_enter();
    struct session *session = open_options();
    scratch_write(SETTINGS, "{\"bell\": ");
    session_type(session, ENTER);
    session_await(session, "Not saved");
    session_await(session, "colour-blind");
    ck_assert_str_eq(scratch_read(SETTINGS), "{\"bell\": ");
    session_free(session);
}
