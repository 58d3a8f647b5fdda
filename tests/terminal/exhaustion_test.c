/* Work survives a full disk, a cap on memory or on a file's size, and being killed. */
#include <sched.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mount.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/text.h"
#include "support/harness.h"
#include "support/scratch.h"
#include "terminal/visitor.h"

#define DISK "data"
#define FILLER DISK "/filler"
#define GAME "data/game"
#define SAVES DISK "/redoubt/saves"
#define MAPS DISK "/redoubt/maps"

enum {
    KILL_ROUNDS = 12,
};

static struct error error;

static void expect_exit(struct pty *pty, int status, const char *last_words)
{
    ck_assert_int_eq(pty_await_exit(pty), status);
    ck_assert_contains(buffer_text(&pty->output), last_words);
    ck_assert(pty_is_restored(pty));
    pty_free(pty);
}

static int count_files(const char *folder, const char *suffix)
{
    struct file_list files = {0};
    folder_list(folder, suffix, &files, &error);
    int count = files.count;
    file_list_free(&files);
    return count;
}

#ifdef __linux__
static bool write_setting(const char *path, const char *text)
{
    FILE *stream = fopen(path, "w");
    if (stream == NULL) {
        return false;
    }
    fputs(text, stream);
    return fclose(stream) == 0;
}

static bool enter_own_mounts(void)
{
    char user[32];
    char group[32];
    text_format(user, sizeof user, "0 %u 1", getuid());
    text_format(group, sizeof group, "0 %u 1", getgid());
    return (unshare(CLONE_NEWNS) == 0 || (unshare(CLONE_NEWUSER | CLONE_NEWNS) == 0 &&
                                          write_setting("/proc/self/setgroups", "deny") &&
                                          write_setting("/proc/self/uid_map", user) &&
                                          write_setting("/proc/self/gid_map", group))) &&
           mount("none", "/", NULL, MS_REC | MS_PRIVATE, NULL) == 0;
}

static void unmount_disk(void)
{
    umount2(DISK, MNT_DETACH);
}
#endif

/* Puts the player's data on a file system of 512 KiB, which only this test's processes can see. */
static void enter_small_disk(void)
{
    scratch_enter();
    ck_assert_int_eq(mkdir(DISK, S_IRWXU), 0);
#ifdef __linux__
    if (enter_own_mounts() && mount("none", DISK, "tmpfs", 0, "size=512k") == 0) {
        atexit(unmount_disk);
        return;
    }
#endif
    SKIP_WITHOUT("leave to mount a tmpfs in a namespace of its own");
}

static void fill_disk(void)
{
    static const char block[4096];
    FILE *filler = fopen(FILLER, "a");
    ck_assert_ptr_nonnull(filler);
    while (fwrite(block, sizeof block, 1, filler) == 1 && fflush(filler) == 0) {
    }
    fclose(filler);
}

static void make_room(void)
{
    ck_assert(file_remove(FILLER, &error));
}

TEST_EACH(on_a_full_disk_the_player_is_told_and_may_stay_and_retry, 2)
{
    enter_small_disk();
    fill_disk();
    struct pty *pty = PTY("play", "--map", "meadow", row ? "--no-threads" : NULL);
    pty_await(pty, "NOT SAVED: No space left");
    pty_type(pty, "w" ENTER "qy");
    pty_await(pty, "The game could not be saved: No space left");
    pty_type(pty, DOWN ENTER UP ENTER "qy" ENTER);
    pty_await(pty, "It failed again");
    ck_assert(strstr(pty_text(pty), "NOT SAVED") < strchr(pty_text(pty), '\n'));
    make_room();
    pty_type(pty, ENTER);
    expect_exit(pty, 0, "saved; to go on");
    char save[FILE_PATH_BYTES];
    visitor_find_game(SAVES, save);
    ck_assert_int_eq(visitor_count_commands(save, "build"), 2);
}

TEST(a_game_that_ends_on_a_full_disk_is_scored_once_there_is_room)
{
    enter_small_disk();
    fill_disk();
    struct pty *pty = PTY("play", "--seed", "1");
    pty_await(pty, GAME_SIGN);
    pty_type(pty, "+++nnnnnnnn");
    pty_await(pty, "There is no replay or score yet");
    make_room();
    pty_type(pty, "q");
    expect_exit(pty, 0, "redoubt watch");
    fill_disk();
    const char *scores = REDOUBT_SAYS("scores");
    ck_assert_contains(scores, "lost");
    ck_assert_ptr_null(strstr(strstr(scores, "lost") + 1, "lost"));
}

TEST(a_game_that_is_left_unsaved_has_a_copy_elsewhere_and_names_no_replay)
{
    enter_small_disk();
    scratch_write("doomed.replay",
                  "{\"redoubt\":2,\"mode\":\"sandbox\",\"seed\":1,\"start\":{\"lives\":1},"
                  "\"map\":{\"rows\":[\"S.B\"]}}\n{\"tick\":0,\"do\":\"wave\"}\n");
    fill_disk();
    struct pty *pty = PTY("play", "--resume", "doomed.replay", "--bot", "idle");
    pty_await(pty, "There is no replay or score yet");
    ck_assert(!pty_shows(pty, "Replay:"));
    pty_type(pty, "q");
    pty_await(pty, "Leave without saving");
    pty_type(pty, DOWN DOWN ENTER);
    expect_exit(pty, 2,
                "No space left on device; there is a copy, which this opens: redoubt watch ");
    ck_assert_int_eq(remove("doomed.replay"), 0);
    char copy[FILE_PATH_BYTES];
    visitor_find_game(".", copy);
    REDOUBT_SAYS("verify", "--complete", copy);
}

/* Hiding the screen saves at once, and the program stops only when that is over. */
static void save_by_suspending(struct pty *pty)
{
    pty_type(pty, CONTROL_Z);
    PTY_AWAIT(pty, pty->stopped);
    kill(pty->pid, SIGCONT);
    PTY_AWAIT(pty, !pty->stopped && pty_shows(pty, GAME_SIGN));
}

/* Each round builds walls and saves, on a disk that is full or not, and dies during a further save.
 */
TEST(kills_on_a_disk_that_fills_lose_nothing_that_was_saved)
{
    enter_small_disk();
    struct random random = random_stream(15, 0);
    struct pty *pty = PTY("play", "--mode", "sandbox", "--map", "meadow", "--record", GAME);
    pty_await(pty, GAME_SIGN);
    pty_type(pty, "qy");
    expect_exit(pty, 0, "saved");
    for (int round = 0; round < KILL_ROUNDS; round++) {
        int kept = visitor_count_commands(GAME, "build");
        bool is_full = random_chance(&random, 40);
        pty = PTY("play", "--resume", GAME);
        pty_await(pty, GAME_SIGN);
        (is_full ? fill_disk : make_room)();
        for (int step = 0; step <= round; step++) {
            pty_type(pty, LEFT);
        }
        pty_type(pty, "w" ENTER);
        save_by_suspending(pty);
        ck_assert_int_ge(visitor_count_commands(GAME, "build"), kept + !is_full);
        kept = visitor_count_commands(GAME, "build");
        kill(pty->pid, random_chance(&random, 50) ? SIGTERM : SIGTSTP);
        usleep((useconds_t)random_below(&random, 1500));
        kill(pty->pid, SIGKILL);
        pty_await_exit(pty);
        pty_free(pty);
        ck_assert_int_ge(visitor_count_commands(GAME, "build"), kept);
        REDOUBT_SAYS("verify", GAME, SAVES);
        make_room();
    }
    pty = PTY("play", "--resume", GAME);
    pty_await(pty, GAME_SIGN);
    pty_type(pty, "qy");
    expect_exit(pty, 0, "saved");
    ck_assert_int_eq(count_files(DISK, FILE_TEMPORARY_SUFFIX), 0);
    ck_assert_int_eq(count_files(SAVES, FILE_TEMPORARY_SUFFIX), 0);
}

TEST(a_limit_on_file_size_is_a_full_disk_and_no_signal)
{
    scratch_enter();
    struct pty *pty = pty_start(&(struct pty_setup){
        "sh", {"-c", "ulimit -f 1 && exec \"$0\" play", BUILD_ROOT "/redoubt"}, .rows = 24});
    pty_await(pty, "NOT SAVED: File too large");
    pty_type(pty, CONTROL_C);
    expect_exit(pty, 2, "the game was not saved");
    ck_assert_int_eq(count_files(SAVES, FILE_TEMPORARY_SUFFIX), 0);
}

TEST(when_only_the_score_fails_the_game_is_not_called_lost)
{
    scratch_enter();
    scratch_write(DISK "/redoubt/scores.jsonl/in-the-way", "");
    struct pty *pty = PTY("play", "--seed", "1");
    pty_await(pty, GAME_SIGN);
    pty_type(pty, "+++nnnnnnnn");
    pty_await(pty, "Replay: ");
    ck_assert(!pty_shows(pty, "NOT SAVED"));
    pty_type(pty, "q");
    expect_exit(pty, 2, "the game is saved, but the score was not added");
    ck_assert_int_eq(count_files(DISK "/redoubt/replays", ".replay"), 1);
}

static struct pty *edit_small_map(const char *keys)
{
    scratch_write("small.txt", "S....B\n......\n");
    struct pty *pty = PTY("lab", "small.txt");
    pty_await(pty, "BFS, 4 moves");
    pty_type(pty, keys);
    return pty;
}

TEST(each_interrupted_map_is_kept_under_its_own_name)
{
    scratch_enter();
    expect_exit(edit_small_map("lw" CONTROL_C), 0, "to go on: redoubt lab unsaved\r");
    expect_exit(edit_small_map("llw" CONTROL_C), 0, "to go on: redoubt lab unsaved-2\r");
    ck_assert_contains(scratch_read(MAPS "/unsaved.txt"), "S#...B");
    ck_assert_contains(scratch_read(MAPS "/unsaved-2.txt"), "S.#..B");
}

TEST(an_interrupted_map_that_cannot_be_kept_is_a_failure)
{
    scratch_enter();
    scratch_write(MAPS, "a file in the way of the folder");
    expect_exit(edit_small_map("lw" CONTROL_C), 2, "your edited map was not saved");
    ck_assert_int_eq(count_files(".", ".txt"), 2);
}

TEST(the_lab_keeps_its_edits_when_memory_runs_out)
{
    enum {
        SIDE = 3000,
    };
    scratch_enter();
    struct buffer map = {0};
    for (int y = 0; y < SIDE; y++) {
        memset(buffer_extend(&map, SIDE), '.', SIDE);
        buffer_append_byte(&map, '\n');
    }
    map.bytes[0] = 'S';
    map.bytes[map.length - 2] = 'B';
    scratch_write("large.txt", map.bytes);
    buffer_free(&map);
    struct pty *pty = pty_start(&(struct pty_setup){
        "sh",
        {"-c", "ulimit -v 90000 && \"$0\" --version || exit 77; exec \"$0\" lab large.txt",
         BUILD_ROOT "/redoubt"},
        .rows = 24});
    PTY_AWAIT(pty, pty->exited || pty_shows(pty, "BFS, 4 moves"));
    if (pty->exited && pty_await_exit(pty) == 77) {
        pty_free(pty);
        SKIP_WITHOUT("a build that starts under a cap on memory, as a sanitizer's does not");
    }
    pty_type(pty, "jwG");
    expect_exit(pty, 2, "out of memory\r\nredoubt: your edited map is kept in ");
    ck_assert_ptr_nonnull(strchr(scratch_read(MAPS "/unsaved.txt"), '#'));
}
