#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/random.h"
#include "store/game_list.h"
#include "store/save.h"
#include "support/harness.h"
#include "support/sample_replays.h"
#include "support/scratch.h"
#include "sys/clock.h"
#include "sys/folder.h"
#include "unit/disk_faults.h"

static struct error error;
static struct store store;
static struct save save;
static struct buffer recording;
static struct game_list games;

#define MUST(call) REQUIRE((call), "%s", error.text)

static const struct buffer *filled(char letter, size_t length)
{
    buffer_truncate(&recording, 0);
    memset(buffer_extend(&recording, length), letter, length);
    return &recording;
}

static void enter_store(int64_t quota_bytes)
{
    MUST(store_for_player(&store, scratch_enter(), "ada", quota_bytes, &error));
}

static int count_in(enum store_list which)
{
    MUST(game_list_read(&store, which, &games, &error));
    return games.count;
}

static bool finish_a_game(int32_t score, size_t length)
{
    struct summary summary = {.score = score, .seed = UINT64_MAX};
    bool done = save_create(&save, &store, STORE_SAVES, "maze", &error) &&
                save_write(&save, summary, filled('s', 10), &error) &&
                save_finish(&save, summary, filled('r', length), &error);
    save_close(&save);
    return done;
}

TEST_EACH(a_full_disk_at_any_step_leaves_the_old_save, DISK_FAULT_RENAME)
{
    enter_store(0);
    MUST(save_create(&save, &store, STORE_SAVES, "maze", &error));
    MUST(save_write(&save, (struct summary){.wave = 1}, filled('o', 3), &error));
    disk_fault_set((enum disk_fault)(row + 1));
    ck_assert(!save_write(&save, (struct summary){.wave = 2}, filled('n', 3), &error));
    ck_assert_contains(error.text, ".replay: cannot write: No space left");
    ck_assert(!save_finish(&save, (struct summary){.wave = 2}, filled('n', 3), &error));

    ck_assert_str_eq(scratch_read(save.write_lock.path), "ooo");
    ck_assert_int_eq(count_in(STORE_SAVES), 1);
    ck_assert_int_eq(games.entries[0].summary.wave, 1);
    struct file_list litter = {0};
    MUST(folder_list("players/ada/saves", FILE_TEMPORARY_SUFFIX, &litter, &error));
    ck_assert_int_eq(litter.count, 0);
}

TEST(a_kill_at_any_moment_leaves_the_old_save_or_the_new)
{
    enum {
        LENGTH = 200000
    };
    enter_store(0);
    MUST(save_create(&save, &store, STORE_SAVES, "maze", &error));
    MUST(save_write(&save, (struct summary){0}, filled('a', LENGTH), &error));
    struct random random = random_stream(1, 0);
    for (int round = 0; round < 25; round++) {
        pid_t writer = fork();
        if (writer == 0) {
            for (int i = 0;; i++) {
                save_write(&save, (struct summary){0}, filled((char)('a' + i % 26), LENGTH),
                           &error);
            }
        }
        ck_assert_int_gt(writer, 0);
        clock_sleep_ms(random_below(&random, 12));
        kill(writer, SIGKILL);
        waitpid(writer, NULL, 0);
        const char *text = scratch_read(save.write_lock.path);
        ck_assert_uint_eq(strspn(text, (char[]){text[0], '\0'}), LENGTH);
        ck_assert_int_eq(count_in(STORE_SAVES), 1);
    }
}

TEST(two_copies_cannot_hold_one_save)
{
    enter_store(0);
    MUST(save_create(&save, &store, STORE_SAVES, "maze", &error));
    MUST(save_write(&save, (struct summary){0}, filled('a', 1), &error));
    static struct save other;
    ck_assert(!save_open(&other, &store, save.game, &error));
    ck_assert_contains(error.text, "another copy of the game");
    ck_assert(!save_delete(&store, save.game, &error));
    ck_assert_int_eq(symlink(save.write_lock.path, "alias"), 0);
    ck_assert_int_eq(write_lock_take(&other.write_lock, "alias", &error), LOCK_BUSY);

    save_close(&save);
    MUST(save_delete(&store, save.game, &error));
    ck_assert_int_eq(count_in(STORE_SAVES), 0);
}

TEST(a_save_that_another_copy_removes_leaves_its_name_writable)
{
    scratch_enter();
    scratch_write("spare", "");
    pid_t other = fork();
    if (other == 0) {
        for (int i = 0; i < 20000 && link("spare", "save") == 0; i++) {
            unlink("save");
        }
        _exit(0);
    }
    while (waitpid(other, NULL, WNOHANG) == 0) {
        MUST(file_check_writable("save", &error));
    }
}

TEST(the_quota_evicts_old_replays_and_never_a_save)
{
    NEED_SQLITE(); /* to tell which replays are bests */
    enter_store(1000);
    static struct save kept;
    MUST(save_create(&kept, &store, STORE_SAVES, "tiles", &error));
    MUST(save_write(&kept, (struct summary){0}, filled('k', 300), &error));
    for (int i = 1; i <= 4; i++) {
        MUST(finish_a_game(i, 300));
    }
    ck_assert_int_eq(count_in(STORE_REPLAYS), 2);
    ck_assert_int_eq(games.entries[0].summary.score, 4);
    ck_assert_int_eq(games.entries[1].summary.score, 3);

    MUST(save_write(&kept, (struct summary){0}, filled('k', 5000), &error));
    ck_assert_uint_eq(strlen(scratch_read(kept.write_lock.path)), 5000);
    ck_assert(!save_create(&save, &store, STORE_SAVES, "maze", &error));
    ck_assert_contains(error.text, "quota");
}

TEST(no_name_leaves_its_folder)
{
    const char *const pairs[][2] = {{"..", "r/players/%2E%2E"},
                                    {"a/b", "r/players/a%2Fb"},
                                    {"a%2Fb", "r/players/a%252Fb"},
                                    {"-rf-", "r/players/%2Drf-"}};
    for (int i = 0; i < COUNT_OF(pairs); i++) {
        MUST(store_for_player(&store, "r", pairs[i][0], 0, &error));
        ck_assert_str_eq(store.folder, pairs[i][1]);
    }
    ck_assert(!store_for_player(&store, "r", "", 0, &error));
    ck_assert(!store_for_player(&store, "r", "a\033[2J", 0, &error));
}

TEST_EACH(a_match_without_a_summary_is_described_from_its_replay, 3)
{
    static const char *const outcomes[] = {"ended", "unfinished", ""};
    char path[FILE_PATH_BYTES];
    enter_store(0);
    sample_replay_record(SAMPLE_REPLAY_VERSUS, 1, &recording);
    if (row == 1) {
        buffer_truncate(&recording, strcspn(buffer_text(&recording), "\n") + 1);
    }
    MUST(store_game_path(&store, STORE_REPLAYS, "left", path, &error) &&
         store_write(path, row == 2 ? filled('x', 10) : &recording, &error));
    ck_assert_int_eq(count_in(STORE_REPLAYS), 1);
    game_list_describe_matches(&store, &games);
    ck_assert_str_eq(games.entries[0].summary.outcome, outcomes[row]);
    ck_assert_int_eq(strstr(games.entries[0].summary.mode, " match") != NULL, row < 2);
}
