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
