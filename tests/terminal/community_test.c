/* A public server as its players meet it: the real sshd, ssh clients, kiosks and server. */
#include <signal.h>
#include <string.h>
#include <unistd.h>

#include "base/text.h"
#include "net/message.h"
#include "support/harness.h"
#include "support/host_process.h"
#include "support/scratch.h"
#include "terminal/sshd.h"

#define ADA_KEY "first_key"
#define BOB_KEY "second_key"
#define HALL_SIGN "WHO IS ON"
#define CLEAR_FIELD "\025"
#define ADMIN(...) REDOUBT_SAYS("admin", "--root", "root", __VA_ARGS__)

enum {
    FLAGS_BYTES = 128,
    WIDE_COLUMNS = 132,
    WIDE_ROWS = 40,
    LIFE_SPEED = 1,
    HASTY_SPEED = 200,
};

static struct host_process server;

/* The first server picks a port, and every later one takes the same. */
static void start_server(int speed)
{
    char flags[FLAGS_BYTES];
    text_format(flags, sizeof flags, "--root root --listen 127.0.0.1:%d --bot idle --speed %d",
                server.address.port, speed);
    server = host_process_start_server(flags);
}

static void crash_server(void)
{
    kill(server.pid, SIGKILL);
    ck_assert_int_ne(host_process_stop(&server), 0);
}

/* The test reads one terminal at a time, so the other must not count as stalled. */
static void open_doors(void)
{
    static char flags[FLAGS_BYTES];
    const char *folder = scratch_enter();
    start_server(LIFE_SPEED);
    text_format(flags, sizeof flags, " --host 127.0.0.1:%d --stall 0", server.address.port);
    sshd.kiosk_flags = flags;
    sshd_prepare(folder, server.address.port);
}

static struct ssh_login enrol(const char *key, const char *name)
{
    struct ssh_login login = sshd_log_in(key, NULL, NULL);
    pty_await(login.pty, "Your name");
    pty_type(login.pty, name);
    pty_type(login.pty, ENTER);
    pty_await(login.pty, MENU_SIGN);
    pty_await(login.pty, name);
    return login;
}

static void log_out(struct ssh_login login)
{
    pty_type(login.pty, CONTROL_C);
    ck_assert_int_eq(pty_await_exit(login.pty), 0);
    sshd_cut_off(login);
}

static void enter_hall(struct pty *pty)
{
    visitor_choose(pty, "Hall");
    pty_await(pty, HALL_SIGN);
}

static void meet_in_the_hall(struct pty *ada, struct pty *bob)
{
    enter_hall(ada);
    enter_hall(bob);
    pty_await(ada, "bob              in the hall");
    pty_await(bob, "ada              in the hall");
    pty_type(ada, "/anyone for a game?" ENTER ENTER);
    pty_await(bob, "ada: anyone for a game?");
    pty_type(bob, "/show me one first" ENTER ENTER);
    pty_await(ada, "bob: show me one first");
}

/* Whether anything is drawn below and to the right of where the smallest terminal ends. */
static bool is_drawn_large(struct pty *pty)
{
    const char *line = pty_text(pty);
    for (int y = 0; *line != '\0'; y++) {
        size_t length = strcspn(line, "\n");
        if (y >= CANVAS_MIN_ROWS && length > CANVAS_MIN_COLUMNS) {
            return true;
        }
        line += length + (line[length] == '\n');
    }
    return false;
}

static void watch_a_solo_game(struct pty *player, struct pty *watcher)
{
    pty_type(player, "q");
    visitor_start_game(player);
    pty_await(watcher, "Maze, wave 1");
    pty_await(watcher, " live");
    pty_type(watcher, "w");
    pty_await(watcher, "LIVE  ada");
    pty_await(watcher, "Wave 1/");
    pty_await(watcher, "A.");
    PTY_AWAIT(watcher, is_drawn_large(watcher));
    pty_await(player, "1 watching");

    pty_type(player, "p");
    pty_await(watcher, "PAUSED");
    pty_type(watcher, "/fine tower" ENTER);
    pty_await(player, "bob: fine tower");
    pty_type(player, "qy");
    pty_await(watcher, "ada has left this game");
    pty_type(watcher, "q");
    pty_await(watcher, HALL_SIGN);
    pty_await(player, MENU_SIGN);
    enter_hall(player);
}

/* In a room of their own, since quick play would give a slow player's seat to a bot. */
static void start_a_duel(struct pty *ada, struct pty *bob)
{
    pty_type(ada, "n");
    visitor_select(ada, "Name");
    pty_type(ada, CLEAR_FIELD "pier" DOWN DOWN LEFT LEFT ENTER);
    pty_await(ada, "2 SEATS");
    pty_await(bob, "1 free");
    pty_type(bob, "\t\t");
    pty_await(bob, "> pier");
    pty_type(bob, ENTER);
    pty_await(bob, "[ ]  bob");
    pty_await(ada, "[ ]  bob");
    pty_type(ada, ENTER);
    pty_await(bob, "[x]  ada");
    pty_type(bob, ENTER);
    pty_await(ada, "to   bob");
    pty_await(bob, "to   ada");
}

static bool is_match_on_disk(const char *suffix, const char *text)
{
    struct file_list files = {0};
    struct buffer bytes = {0};
    struct error error;
    bool is_there = folder_list("root/matches", suffix, &files, &error) && files.count == 1 &&
                    file_read(files.paths[0], SIZE_MAX / 2, &bytes, &error) &&
                    strstr(buffer_text(&bytes), text) != NULL;
    buffer_free(&bytes);
    file_list_free(&files);
    return is_there;
}

/* Only that one is told of the other's return, and so is known to be connected again. */
static struct pty *first_to_return(struct pty *ada, struct pty *bob)
{
    pty_pump(bob, 0);
    return pty_shows(bob, "ada is back") ? bob : pty_shows(ada, "bob is back") ? ada : NULL;
}

static void play_through_a_crash(struct pty *ada, struct pty *bob)
{
    pty_await_gone(ada, "A.");
    pty_type(ada, "1" ENTER ESCAPE);
    pty_await(ada, "A.");
    PTY_AWAIT(ada, is_match_on_disk(".replay", "\"build\"") && is_match_on_disk(".resume", ""));
    crash_server();
    start_server(LIFE_SPEED);
    host_process_await(&server, "\"rejoined\"");
    host_process_await(&server, "\"rejoined\"");
    struct pty *first;
    PTY_AWAIT(ada, (first = first_to_return(ada, bob)) != NULL);
    pty_type(first, "/welcome back" ENTER);
    host_process_await(&server, "welcome back");
}

static struct ssh_login return_to_the_match(void)
{
    struct ssh_login ada = sshd_log_in(ADA_KEY, NULL, NULL);
    pty_await(ada.pty, "Your match is still running");
    pty_await(ada.pty, "> Return to match");
    pty_type(ada.pty, ENTER);
    pty_await(ada.pty, "to   bob");
    pty_await(ada.pty, "A."); /* the tower from before the crash */
    return ada;
}

/* Ada has the only tower, but is gone at the end, and so loses. */
static void finish_after_a_planned_restart(struct pty *bob)
{
    host_process_await(&server, "\"rejoined\"");
    host_process_await(&server, "\"seat\":0,\"name\":\"ada\",\"text\""); /* why she left again */
    ck_assert_int_eq(host_process_stop(&server), 0);
    start_server(HASTY_SPEED);
    pty_await(bob, "You win the match.");
    ck_assert_contains(host_process_await(&server, "\"finished\""), "\"resyncs\":0");
    host_process_await(&server, "bob beat ada");
    ck_assert_contains(REDOUBT_SAYS("verify", "--complete", "root/matches"), "ok ");
}

static void expect_ratings(struct pty *bob)
{
    pty_type(bob, "q");
    pty_await(bob, HALL_SIGN);
    pty_type(bob, "r");
    pty_await(bob, "PvP ratings");
    pty_await(bob, "1* bob");
    pty_await(bob, "2  ada");
    pty_await(bob, "1662");
    pty_await(bob, "1338");
    const char *table = REDOUBT_SAYS("scores", "--root", "root", "--ratings", "--csv");
    ck_assert_contains(table, ",bob,1662,");
    ck_assert_contains(table, ",ada,1338,");
}

static void expect_ban(struct ssh_login login)
{
    pty_await_exit(login.pty);
    ck_assert_contains(pty_text(login.pty), "a poor loser");
    sshd_cut_off(login);
}

static void ban_and_pardon(struct ssh_login ada)
{
    ADMIN("ban", "ada", "a poor loser");
    expect_ban(ada);
    expect_ban(sshd_log_in(ADA_KEY, NULL, NULL));
    crash_server();
    start_server(LIFE_SPEED);
    expect_ban(sshd_log_in(ADA_KEY, NULL, NULL));

    ADMIN("unban", "ada");
    ada = sshd_log_in(ADA_KEY, NULL, NULL);
    pty_await(ada.pty, "Hall");
    ck_assert(!pty_shows(ada.pty, "Your last match")); /* it has been told once */
    enter_hall(ada.pty);
    pty_await(ada.pty, "ada              in the hall");
    log_out(ada);
}

TEST_EACH(two_strangers_meet_watch_play_across_restarts_and_are_rated_and_one_is_banned,
          visitor_has(SSHD, "openssh-server") ? 1 : 0)
{
    open_doors();
    struct ssh_login ada = enrol(ADA_KEY, "ada");
    struct ssh_login bob = enrol(BOB_KEY, "bob");
    pty_resize(bob.pty, WIDE_COLUMNS, WIDE_ROWS);
    meet_in_the_hall(ada.pty, bob.pty);
    watch_a_solo_game(ada.pty, bob.pty);
    start_a_duel(ada.pty, bob.pty);
    play_through_a_crash(ada.pty, bob.pty);

    sshd_cut_off(ada);
    sshd_cut_off(return_to_the_match());
    finish_after_a_planned_restart(bob.pty);
    expect_ratings(bob.pty);
    log_out(bob);

    ada = sshd_log_in(ADA_KEY, NULL, NULL);
    pty_await(ada.pty, "Your last match: bob beat ada");
    ban_and_pardon(ada);
    ck_assert_int_eq(host_process_stop(&server), 0);
}

/* Says a plain hello, and returns the server's log of the seat that it is given. */
static const char *call_with_rules(int32_t rules, int *link)
{
    struct hello hello = {.protocol = 1, .rules = rules, .version = "1.0.0"};
    struct buffer bytes = {0};
    message_write(&bytes, &(struct message){.kind = MESSAGE_HELLO, .hello = hello});
    *link = host_process_connect(&server);
    ck_assert(file_write_all(*link, bytes.bytes, bytes.length));
    buffer_truncate(&bytes, 0);
    struct message answer;
    size_t offset = 0;
    while (message_read(&bytes, &offset, &answer) != READ_WHOLE || answer.kind != MESSAGE_WELCOME) {
        char byte;
        ck_assert_int_eq(read(*link, &byte, 1), 1);
        buffer_append(&bytes, &byte, 1);
    }
    ck_assert_int_ne(answer.welcome.seat, NONE);
    buffer_free(&bytes);
    return host_process_await(&server, "\"joined\"");
}

TEST(a_client_of_release_1_0_gets_quick_play_by_its_rules_though_a_newer_one_waits)
{
    scratch_enter();
    start_server(LIFE_SPEED);
    int newer;
    int older;
    ck_assert_contains(call_with_rules(RULES_REVISION, &newer), "\"room\":\"quick-1\"");
    const char *line = call_with_rules(REVISION_ORIGINAL, &older);
    ck_assert_contains(line, "\"room\":\"quick-2\"");
    ck_assert_contains(line, "\"rules\":1}");
    close(newer);
    close(older);
    ck_assert_int_eq(host_process_stop(&server), 0);
}
