#include <signal.h>
#include <string.h>
#include <sys/stat.h>

#include "base/text.h"
#include "model/server/account.h"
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

TEST(a_stopped_login_is_woken_to_save_and_make_way)
{
    scratch_enter();
    struct pty *first = KIOSK("--player", "ada");
    visitor_start_game(first);
    kill(first->pid, SIGSTOP);
    PTY_AWAIT(first, first->stopped);
    struct pty *second = KIOSK("--player", "ada");
    pty_await(second, "wave 1");
    pty_free(second);
    pty_free(first);
    ck_assert_contains(scratch_read("root/logins.log"), "you have logged in somewhere else");
}

TEST(an_error_names_no_folder_of_the_server)
{
    char root[FILE_PATH_BYTES];
    file_join(root, scratch_enter(), "the root");
    struct pty *pty = PTY("kiosk", "--root", root, "--player", "ada");
    visitor_start_game(pty);
    pty_free(pty);
    char save[FILE_PATH_BYTES];
    visitor_find_game("the root", save);
    scratch_write(save, "damaged\n");
    pty = PTY("kiosk", "--root", root, "--player", "ada");
    visitor_choose(pty, "Continue");
    pty_await(pty, ".replay:1");
    ck_assert(!pty_shows(pty, "saves/") && !pty_shows(pty, "root"));
    pty_free(pty);
}

/* As sshd starts it for a key, or with NULL for a login that used none. */
static struct pty *log_in(const char *key, const char *accounts_per_hour)
{
    char method[FILE_PATH_BYTES] = "keyboard-interactive/pam\n";
    if (key != NULL) {
        text_format(method, sizeof method, "publickey ssh-ed25519 %s\n", key);
    }
    scratch_write("login", method);
    return pty_start(&(struct pty_setup){
        .arguments = {"kiosk", "--root", "root", "--new-accounts", accounts_per_hour},
        .environment = {"SSH_USER_AUTH=login", "SSH_CONNECTION=2001:db8::1\033 50000 ::1 22"}});
}

static struct pty *enrol(const char *key, const char *name)
{
    struct pty *pty = log_in(key, "9");
    pty_await(pty, "Your name");
    pty_type(pty, name);
    pty_type(pty, ENTER);
    pty_await(pty, MENU_SIGN);
    return pty;
}

static void expect_entries(const char *folder, int count)
{
    struct file_list entries = {0};
    struct error error;
    ck_assert(folder_list(folder, "", &entries, &error));
    ck_assert_int_eq(entries.count, count);
    file_list_free(&entries);
}

TEST(a_new_key_is_greeted_once_and_its_name_is_never_a_path)
{
    scratch_enter();
    struct pty *pty = log_in("AAAA", "9");
    pty_await(pty, "misty-gecko-12");
    pty_type(pty, "x/../../quit" ENTER);
    pty_await(pty, "only Latin letters");
    pty_type(pty, "\025quentin" ENTER);
    pty_await(pty, MENU_SIGN);
    pty_await(pty, "quentin");
    pty_free(pty);
    pty = log_in("AAAA", "9");
    pty_await(pty, MENU_SIGN);
    pty_await(pty, "quentin");
    pty_free(pty);
    expect_entries(".", 2);
    expect_entries("root/players", 1);
    ck_assert_contains(scratch_read("root/players/misty-gecko-12/key.pub"), "AAAA");
    ck_assert_contains(scratch_read("root/logins.log"),
                       "Z\tlogin\tmisty-gecko-12\tquentin\tSHA256:");
    ck_assert_contains(scratch_read("root/logins.log"), "\t[2001:db8::1?]:50000\t-\n");

    struct error error;
    ck_assert(people_ban("root", "misty-gecko-12", "spam", &error));
    pty = log_in("AAAA", "9");
    ck_assert_int_eq(pty_await_exit(pty), 2);
    ck_assert_contains(pty_text(pty), "you are banned from this server: spam");
    pty_free(pty);
}

static void open_account(struct pty *pty)
{
    visitor_choose(pty, "Multiplayer");
    visitor_choose(pty, "Your account");
    pty_await(pty, "in use");
}

TEST(a_player_changes_their_name_and_links_and_unlinks_a_key)
{
    scratch_enter();
    struct pty *ada = enrol("AAAA", "ada");
    open_account(ada);
    visitor_choose(ada, "Change my name");
    pty_await(ada, "Enter accepts");
    pty_type(ada, "/etc/passwd" ENTER);
    pty_await(ada, "A name begins with");
    pty_type(ada, "alma" ENTER);
    pty_await(ada, "Your name is changed");
    visitor_choose(ada, "Link another key");
    pty_await(ada, "Enter closes");
    char code[ACCOUNT_CODE_BYTES];
    const char *dash = strchr(strstr(pty_text(ada), "code:"), '-');
    text_copy(code, sizeof code, dash - strlen("ABCD"));

    struct pty *other = enrol("BBBB", "bob");
    open_account(other);
    visitor_choose(other, "Join my other account");
    pty_await(other, "not lost");
    pty_type(other, "../../people.db" ENTER);
    pty_await(other, "That code is wrong");
    pty_type(other, code);
    pty_type(other, ENTER);
    pty_await(other, MENU_SIGN);
    pty_await(other, "alma");
    ck_assert_int_eq(pty_await_exit(ada), 0);

    open_account(other);
    pty_type(other, END ENTER);
    pty_await(other, "of bob.");
    visitor_choose(other, "Unlink it");
    pty_await(other, MENU_SIGN);
    pty_await(other, "bob");
    pty_free(other);
    pty_free(ada);
    expect_entries(".", 2);
    expect_entries("root/players", 2);
}

TEST_EACH(one_with_no_key_or_over_the_limit_may_be_a_guest, 2)
{
    scratch_enter();
    pty_free(enrol("AAAA", ""));
    struct pty *pty = log_in(row == 0 ? NULL : "BBBB", "1");
    pty_await(pty, row == 0 ? "ssh-keygen" : "try again in 60 minutes");
    visitor_choose(pty, "Play as a guest");
    pty_await(pty, "guest-");
    visitor_start_game(pty);
    expect_entries("root/guests", 1);
    pty_free(pty);
    expect_entries("root/guests", 0);
    expect_entries("root/players", 1);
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

    ada = KIOSK("--player", "ada", "--host", address);
    pty_await(ada, "> Return to match");
    pty_type(ada, ENTER);
    pty_await(ada, "to   bob");
    struct pty *eve = enter_multiplayer("eve", address, "Watch");
    pty_await(eve, "WATCHING");
    pty_free(eve);
    pty_free(ada);
    pty_free(bob);
    visitor_stop_host(host);
}

TEST(a_silent_terminal_gives_up_its_seat_until_it_answers)
{
    scratch_enter();
    char address[VISITOR_ADDRESS_BYTES];
    struct pty *host = visitor_start_host("2", "0", address);
    struct pty *other = enter_multiplayer("amber-badger-42", address, "Play");
    struct pty *ada = KIOSK("--player", "ada", "--host", address, "--stall", "1");
    visitor_choose(ada, "Multiplayer");
    visitor_choose(ada, "Play");
    pty_await(ada, "[ ]  ada");
    pty_type(ada, ENTER);
    pty_await(other, "[x]  ada");
    pty_type(other, ENTER);
    pty_await(ada, ">amber-badger-42 20"); /* the longest name that is drawn for a key, whole */

    pty_await(other, "ada is away");
    pty_await(ada, "stopped answering");
    visitor_choose(ada, "Return");
    pty_await(ada, ">amber-badger-42 20");
    pty_free(ada);
    pty_free(other);
    visitor_stop_host(host);
}

TEST(a_silent_terminal_pauses_a_solo_game)
{
    scratch_enter();
    struct pty *ada = KIOSK("--player", "ada", "--stall", "1");
    visitor_start_game(ada);
    ck_assert(!pty_shows(ada, "PAUSED"));
    struct pty *idler = KIOSK("--player", "bob", "--idle", "2"); /* only it is being read */
    pty_await_exit(idler);
    pty_await(ada, "PAUSED");
    pty_free(idler);
    pty_free(ada);
}

TEST(one_who_waits_for_a_match_is_not_idle)
{
    scratch_enter();
    char address[VISITOR_ADDRESS_BYTES];
    struct pty *host = visitor_start_host("2", "0", address);
    struct pty *ada = KIOSK("--player", "ada", "--host", address, "--idle", "2");
    visitor_choose(ada, "Multiplayer");
    visitor_choose(ada, "Play");
    pty_await(ada, "[ ]  ada");
    struct pty *idler = KIOSK("--player", "bob", "--idle", "2");
    ck_assert_int_eq(pty_await_exit(idler), 0);
    pty_type(ada, ENTER);
    pty_await(ada, "[x]  ada");
    pty_free(idler);
    pty_free(ada);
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
