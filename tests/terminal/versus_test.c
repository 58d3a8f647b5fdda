/* Matches on a terminal: the real client, against real hosts on the loopback. */
#include <signal.h>
#include <string.h>

#include "base/text.h"
#include "runtime/resume_file.h"
#include "store/game_list.h"
#include "support/harness.h"
#include "support/host_process.h"
#include "support/scratch.h"
#include "support/usage.h"
#include "sys/clock.h"
#include "sys/folder.h"
#include "terminal/visitor.h"

TEST(a_vanished_host_leaves_a_clear_message_and_a_clean_terminal)
{
    scratch_enter();
    struct host_process host = host_process_start("--players 2 --bot idle", 0);
    char address[ADDRESS_TEXT_BYTES];
    address_to_text(&host.address, address);
    struct pty *pty = PTY("join", address, "--name", "Ada");
    pty_await(pty, "open seat");
    pty_type(pty, "/hello" ENTER);
    pty_await(pty, "Ada: hello");
    pty_type(pty, "b" ENTER);
    pty_await(pty, "Lives");

    kill(host.pid, SIGKILL);
    ck_assert_int_eq(pty_await_exit(pty), 2);
    host_process_stop(&host);
    ck_assert_msg(pty_is_restored(pty), "%s", pty_text(pty));
    ck_assert_contains(pty_text(pty), "redoubt: lost the host at 127.0.0.1:");
    pty_free(pty);
}

TEST_EACH(a_player_who_stays_to_the_end_has_the_replay_shelved, 2)
{
    scratch_enter();
    struct host_process host = host_process_start(
        "--bots 1 --bot idle --speed 10 --max-ticks 100 --record host.replay", 0);
    char address[ADDRESS_TEXT_BYTES];
    address_to_text(&host.address, address);
    struct pty *pty = PTY("join", address, row == 0 ? NULL : "--no-threads");
    pty_await(pty, "you, leader");
    if (USAGE_IS_KNOWN) {
        ck_assert_int_eq(usage_of(pty->pid).threads <= 2, row == 1); /* a sanitizer may add one */
    }
    pty_type(pty, ENTER);
    pty_await(pty, "under Replays");
    pty_type(pty, "q");
    ck_assert_int_eq(pty_await_exit(pty), 0);
    ck_assert_int_eq(host_process_stop(&host), 0);

    struct store store = {.folder = "data/redoubt"};
    struct game_list replays = {0};
    struct error error;
    ck_assert(game_list_read(&store, STORE_REPLAYS, &replays, &error));
    ck_assert_int_eq(replays.count, 1);
    ck_assert_str_eq(replays.entries[0].summary.mode, "maze match");
    ck_assert_int_eq(replays.entries[0].size_bytes, file_describe("host.replay").size_bytes);
    game_list_free(&replays);
    pty_free(pty);
}

static struct pty *open_multiplayer(void)
{
    struct pty *pty = PTY("menu");
    pty_open_entry(pty, "Multiplayer");
    pty_await(pty, "Join a match");
    return pty;
}

/* The host is nobody's child, but it is the one other process that works in this test's folder. */
static pid_t find_detached_host(const char *folder)
{
    struct file_list processes = {0};
    struct error error;
    pid_t found = 0;
    ck_assert(folder_list("/proc", "", &processes, &error));
    for (int i = 0; i < processes.count; i++) {
        char path[FILE_PATH_BYTES];
        struct buffer words = {0};
        file_join(path, processes.paths[i], "cwd");
        bool is_here = file_is_same(path, folder);
        file_join(path, processes.paths[i], "cmdline");
        if (is_here && file_read(path, 1 << 16, &words, &error) &&
            words.length > strlen(buffer_text(&words)) &&
            strcmp(strchr(words.bytes, '\0') + 1, "host") == 0) {
            ck_assert(text_to_i32(file_base_name(processes.paths[i]), &found));
        }
        buffer_free(&words);
    }
    file_list_free(&processes);
    ck_assert_int_gt(found, 0);
    return found;
}

TEST(a_match_hosted_from_the_menu_outlives_the_terminal_and_its_host)
{
    if (file_describe("/proc/self/cwd").kind != FILE_FOLDER) {
        SKIP_WITHOUT("/proc");
    }
    const char *folder = scratch_enter();
    struct pty *pty = open_multiplayer();
    pty_type(pty, ENTER DOWN DOWN DOWN DOWN DOWN DOWN DOWN "l" DOWN "l" DOWN "l" END UP "\025"
                                                           "0");
    pty_await(pty, "0_");
    pty_type(pty, ENTER);
    pty_await(pty, "open seat");
    pty_await(pty, "Admiral, rank 1, Meadowland");
    pty_type(pty, "B" ENTER);
    pty_await(pty, "Lives");
    pid_t host = find_detached_host(folder);
    kill(-pty->pid, SIGHUP);
    pty_free(pty);

    pty = PTY("menu");
    pty_open_entry(pty, "Replays");
    pty_await(pty, "-match");
    pty_type(pty, ENTER);
    pty_await(pty, "still being played");
    pty_free(pty);

    pty = open_multiplayer();
    pty_await(pty, "> Return to your match");
    pty_type(pty, ENTER);
    pty_await(pty, "Lives");
    pty_free(pty);

    /* It outlives its host too. */
    kill(host, SIGTERM);
    struct store store = {.folder = "data/redoubt"};
    char game[SUMMARY_NAME_BYTES];
    while (!saved_match_find(&store, game)) {
        clock_sleep_ms(1);
    }
    pty = open_multiplayer();
    pty_await(pty, "> Resume your match");
    pty_type(pty, ENTER);
    pty_await(pty, "Lives");
    ck_assert(!saved_match_find(&store, game));
    kill(find_detached_host(folder), SIGTERM);
    PTY_AWAIT(pty, saved_match_find(&store, game));
    pty_free(pty);

    char path[FILE_PATH_BYTES];
    visitor_find_game("data", path);
    REDOUBT_SAYS("verify", "--complete", path);
}

TEST(a_co_op_game_and_its_rematch_are_both_kept)
{
    scratch_enter();
    struct host_process host =
        host_process_start("--coop --players 2 --bots 1 --bot idle --speed 10 --max-ticks 60", 0);
    char address[ADDRESS_TEXT_BYTES];
    address_to_text(&host.address, address);
    struct pty *pty = PTY("join", address, "--name", "Ada");
    for (int match = 0; match < 2; match++) {
        pty_await(pty, "A PARTY OF 2");
        pty_type(pty, ENTER);

        pty_await(pty, "under Replays");
        pty_type(pty, match == 0 ? "R" : "q");
    }
    ck_assert_int_eq(pty_await_exit(pty), 0);
    host_process_stop(&host);

    struct game_list replays = {0};
    struct error error;
    ck_assert(
        game_list_read(&(struct store){.folder = "data/redoubt"}, STORE_REPLAYS, &replays, &error));
    ck_assert_int_eq(replays.count, 2);
    game_list_free(&replays);
    pty_free(pty);
}
