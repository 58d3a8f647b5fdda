/* Two logins and a visitor in the hall of a real server. */
#include "support/harness.h"
#include "support/host_process.h"
#include "support/scratch.h"
#include "terminal/visitor.h"

#define CLEAR_FIELD "\025"

static char address[ADDRESS_TEXT_BYTES];

static struct pty *log_in(const char *name)
{
    return PTY("kiosk", "--root", "root", "--host", address, "--player", name);
}

TEST(people_meet_in_the_hall_and_the_admin_reaches_them_on_any_screen)
{
    scratch_enter();
    struct host_process server = host_process_start_server("--root root");
    address_to_text(&server.address, address);
    struct pty *ash = log_in("ash");
    struct pty *elm = log_in("elm");
    pty_await(elm, "Hall");
    visitor_choose(elm, "Lab");
    pty_await(ash, "Hall");
    visitor_choose(ash, "Hall");
    pty_await(ash, "in the lab");

    struct pty *visitor = PTY("menu");
    visitor_choose(visitor, "Multiplayer");
    visitor_choose(visitor, "Join a match");
    pty_type(visitor, CLEAR_FIELD);
    pty_type(visitor, address);
    pty_type(visitor, DOWN CLEAR_FIELD "oak" ENTER);
    pty_await(visitor, "in the lab");
    pty_type(visitor, "/good evening" ENTER);
    pty_await(ash, "oak: good evening");
    pty_free(visitor);
    visitor = PTY("menu");
    visitor_choose(visitor, "Multiplayer");
    pty_await(visitor, address);
    visitor_choose(visitor, "Hall");
    pty_await(visitor, "oak, a visitor");

    pty_type(ash, "d");
    pty_await(visitor, "1 waiting");
    pty_free(visitor);

    pty_type(elm, "q");
    visitor_start_game(elm);
    REDOUBT_SAYS("admin", "--root", "root", "announce", "Back soon.");
    pty_await(elm, "ANNOUNCEMENT  Back soon.");
    REDOUBT_SAYS("admin", "--root", "root", "kick", "elm", "time for bed");
    ck_assert_int_eq(pty_await_exit(elm), 0);
    ck_assert_contains(pty_text(elm), "time for bed");
    char save[FILE_PATH_BYTES];
    visitor_find_game("root/players/elm/saves", save);
    pty_free(elm);
    pty_free(ash);
    host_process_stop(&server);
}

static struct pty *enter_hall(const char *name)
{
    struct pty *pty = log_in(name);
    pty_await(pty, "h hall");
    pty_type(pty, "h");
    pty_await(pty, "WHO IS ON");
    return pty;
}

TEST(a_result_shows_the_new_rating_and_one_that_was_missed_is_told_once)
{
    scratch_enter();
    struct host_process server = host_process_start_server("--root root --speed 8");
    address_to_text(&server.address, address);
    struct pty *ash = enter_hall("ash");
    struct pty *elm = enter_hall("elm");
    pty_type(ash, "d");
    pty_type(elm, "d");
    pty_await(ash, "to   elm");
    pty_await(elm, "to   ash");
    pty_type(elm, "qy");
    pty_await(elm, "Press m to return");
    pty_free(elm);
    pty_await(ash, "To claim the win");
    pty_type(ash, "qc");
    pty_await(ash, "Rated. Your rating is now 1662 (+162).");

    elm = log_in("elm");
    pty_await(elm, "Your last match: ash beat elm in a duel (you: 1338, -162)");
    pty_type(elm, "q");
    pty_await(elm, "Log out?");
    pty_type(elm, "q");
    pty_await_gone(elm, "Log out?");
    pty_type(elm, "q" DOWN ENTER);
    visitor_expect_exit(elm, 0);
    elm = log_in("elm");
    pty_await(elm, "h hall");

    /* The title has asked by now, so its answer comes before one to a later query. */
    pty_type(ash, "q");
    pty_await(ash, "WHO IS ON");
    pty_type(ash, "r");
    pty_await(ash, "1338");
    visitor_select(elm, "Hall");
    ck_assert(!pty_shows(elm, "Your last match"));
    pty_free(elm);
    pty_free(ash);
    host_process_stop(&server);
}
