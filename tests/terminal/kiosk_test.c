#include <signal.h>
#include <string.h>
#include <sys/stat.h>

#include "base/text.h"
#include "store/people/people.h"
#include "support/harness.h"
#include "support/scratch.h"
#include "terminal/visitor.h"

#define KIOSK(...) PTY("kiosk", "--root", "root", __VA_ARGS__)

TEST(a_kiosk_cannot_be_suspended_and_keeps_to_its_root)
{
    scratch_enter();
    struct pty *pty = KIOSK("--player", "../ada");
    pty_await(pty, MENU_SIGN);
    pty_type(pty, CONTROL_Z);
    kill(pty->pid, SIGTSTP);
    visitor_choose(pty, "Options");
    visitor_choose(pty, "Palette");
    pty_await(pty, "colour-blind");
    pty_type(pty, "q");
    visitor_start_game(pty);
    pty_free(pty);

    ck_assert_contains(scratch_read("root/players/%2E%2E%2Fada/settings.json"), "colour-blind");
    char save[FILE_PATH_BYTES];
    visitor_find_game("root/players/%2E%2E%2Fada/saves", save);
    struct stat status;
    ck_assert(stat("root", &status) == 0 && (status.st_mode & (S_IRWXG | S_IRWXO)) == 0);
    struct file_list outside = {0};
    struct error error;
    ck_assert(folder_list(".", "", &outside, &error) && outside.count == 1);
    file_list_free(&outside);
}

TEST(a_second_login_ends_the_first_and_no_other_players)
{
    scratch_enter();
    struct pty *first = KIOSK("--player", "ada");
    struct pty *other = KIOSK("--player", "bob");
    pty_await(other, MENU_SIGN);
    visitor_start_game(first);
    struct pty *second = KIOSK("--player", "ada");
    ck_assert_int_eq(pty_await_exit(first), 0);
    ck_assert_contains(pty_text(first), "you have logged in somewhere else");
    pty_await(second, "wave 1");
    visitor_choose(other, "Options");
    pty_await(other, "Palette");
    pty_free(first);
    pty_free(second);
    pty_free(other);
}

TEST(an_idle_player_is_saved_and_dropped)
{
    scratch_enter();
    struct pty *pty = KIOSK("--player", "ada");
    visitor_start_game(pty);
    pty_free(pty);
    char save[FILE_PATH_BYTES];
    visitor_find_game("root", save);

    pty = KIOSK("--player", "ada", "--idle", "1");
    pty_type(pty, ENTER "w" ENTER);
    ck_assert_int_eq(pty_await_exit(pty), 0);
    ck_assert_contains(pty_text(pty), "no key was pressed for 1 s");
    ck_assert(pty_is_restored(pty));
    pty_free(pty);
    ck_assert_contains(scratch_read(save), "\"what\":\"wall\"");
}

static const struct {
    struct pty_setup setup;
    const char *complaint;
} turned_away[] = {
    {{.arguments = {"kiosk", "--player", "ada"}}, "needs --root"},
    {{.arguments = {"kiosk", "--root", "root"}}, "ExposeAuthInfo"},
    {{.arguments = {"kiosk", "--root", "root", "--guests", "0"},
      .environment = {"SSH_USER_AUTH=login"}},
     "this login used none"},
    {{.arguments = {"kiosk", "--root", "root", "--player", "a\033[2J"}}, "control character"},
    {{.arguments = {"kiosk", "--root", "root", "--player", "ada", "--host", "127.0.0.1:99999"}},
     "99999"},
    {{.arguments = {"kiosk", "--root", "login", "--player", "ada"}}, "login"},
};

TEST_EACH(a_visitor_who_cannot_be_served_is_told_why, COUNT_OF(turned_away))
{
    scratch_enter();
    scratch_write("login", "password\n");
    struct pty *pty = pty_start(&turned_away[row].setup);
    ck_assert_int_eq(pty_await_exit(pty), 2);
    ck_assert_contains(buffer_text(&pty->output), turned_away[row].complaint);
    ck_assert_ptr_null(strchr(buffer_text(&pty->output), '\033'));
    ck_assert_int_eq(file_describe("root").kind, FILE_MISSING);
    pty_free(pty);
}

static struct pty *enter_multiplayer(const char *name, const char *address, const char *choice)
{
    struct pty *pty = KIOSK("--player", name, "--host", address);
    visitor_choose(pty, "Multiplayer");
    pty_await(pty, "MULTIPLAYER");
    ck_assert(!pty_shows(pty, "Host co-op") && !pty_shows(pty, "Join a match"));
    visitor_choose(pty, choice);
    return pty;
}

TEST(players_meet_on_the_fixed_host_and_come_back_to_their_seats)
{
    scratch_enter();
    char address[VISITOR_ADDRESS_BYTES];
    struct pty *host = visitor_start_host("2", "0", address);
    struct pty *ada = enter_multiplayer("ada", address, "Play");
    pty_await(ada, "[ ]  ada");
    struct pty *bob = enter_multiplayer("bob", address, "Play");
    pty_await(bob, "[ ]  bob");
    pty_type(ada, ENTER);
    pty_type(bob, ENTER);
    pty_await(ada, "to   bob");
    pty_free(ada);

    ada = enter_multiplayer("ada", address, "Return");
    pty_await(ada, "to   bob");
    struct pty *eve = enter_multiplayer("eve", address, "Watch");
    pty_await(eve, "WATCHING");
    pty_free(eve);
    pty_free(ada);
    pty_free(bob);
    visitor_stop_host(host);
}

/* In a kiosk with no host, where nothing that is typed can name a file or an address. */
TEST_EACH(random_keys_on_any_screen_break_nothing_and_stay_in_the_folder, 6)
{
    static const char *const entries[] = {"Tutorial", "New game", "Lab", "Lab", "Guide", "Options"};
    scratch_enter();
    struct pty *pty = KIOSK("--player", "ada");
    visitor_choose(pty, entries[row]);
    struct random random = random_stream(5, row);
    visitor_type_randomly(pty, &random, 600, "");
    if (!pty->exited) {
        pty_type(pty, CONTROL_C);
    }
    ck_assert_msg(pty_await_exit(pty) == 0, "status %d:\n%.3000s", pty->status, pty_text(pty));
    pty_free(pty);

    struct file_list files = {0};
    struct error error;
    ck_assert(folder_walk(".", "", &files, &error));
    for (int i = 0; i < files.count; i++) {
        const char *path = files.paths[i];
        bool is_shared = strstr(path, "scores") != NULL || text_has_suffix(path, "/people.db") ||
                         text_has_suffix(path, "/logins.log");
        ck_assert_contains(path, is_shared ? "root/" : "root/players/ada/");
    }
    file_list_free(&files);
    pty = KIOSK("--player", "ada"); /* whatever keys and saves that left, it opens again */
    pty_await(pty, MENU_SIGN);
    pty_free(pty);
}
