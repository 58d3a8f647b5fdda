#include "store/user_file.h"

#include <signal.h>
#include <stdlib.h>
#include <sys/resource.h>

#include "support/harness.h"
#include "support/scratch.h"

TEST_EACH(only_the_whole_home_folder_is_abbreviated, 4)
{
    static const struct {
        const char *home;
        const char *shown;
    } cases[] = {{"/home/me", "~/a.replay"},
                 {"/home/m", "/home/me/a.replay"},
                 {"/", "/home/me/a.replay"},
                 {"", "/home/me/a.replay"}};
    char shown[FILE_PATH_BYTES];
    ck_assert_int_eq(setenv("HOME", cases[row].home, 1), 0);
    user_file_abbreviate(shown, "/home/me/a.replay");
    ck_assert_str_eq(shown, cases[row].shown);
}

static struct user_file file;
static struct buffer text;
static struct error error;

static bool grow(const char *more)
{
    buffer_append_text(&text, more);
    return user_file_grow(&file, &text, &error);
}

static void begin_match(void)
{
    scratch_enter();
    ck_assert_int_eq(user_file_open(&file, "match", USER_FILE_RECORDING, &error), LOCK_TAKEN);
    ck_assert(grow("one\n"));
}

TEST(an_append_that_finds_the_disk_full_is_undone_and_made_good_later)
{
    enum {
        LIMIT_BYTES = 1 << 16 /* it holds for the files in which Check keeps its results too */
    };
    begin_match();
    uint64_t inode = file_describe("match").inode;
    struct rlimit before;
    getrlimit(RLIMIT_FSIZE, &before);
    signal(SIGXFSZ, SIG_IGN);
    setrlimit(RLIMIT_FSIZE, &(struct rlimit){LIMIT_BYTES, before.rlim_max});
    memset(buffer_extend(&text, LIMIT_BYTES), 'x', LIMIT_BYTES);
    bool has_grown = grow("\n");
    setrlimit(RLIMIT_FSIZE, &before);
    ck_assert(!has_grown);
    ck_assert_contains(error.text, "match: cannot write");
    ck_assert_str_eq(scratch_read("match"), "one\n");

    ck_assert(grow("three\n"));
    ck_assert_int_eq(strcmp(scratch_read("match"), text.bytes), 0);
    ck_assert_uint_eq(file_describe("match").inode, inode);
}

TEST_EACH(a_growing_file_that_another_has_written_is_kept_unless_it_is_the_same, 2)
{
    begin_match();
    scratch_write("match", row == 0 ? "one\ntwo\n" : "something else\n");
    ck_assert(grow("two\n"));
    ck_assert_str_eq(scratch_read("match"), "one\ntwo\n");
    ck_assert_int_eq(file_describe("match.~1~").kind, row == 0 ? FILE_MISSING : FILE_REGULAR);
}

TEST(a_resume_file_whose_recording_has_moved_away_is_not_lost_to_a_new_match)
{
    scratch_enter();
    scratch_write("match.resume", "tokens");
    ck_assert_int_eq(user_file_open(&file, "match", USER_FILE_RECORDING, &error), LOCK_TAKEN);
    ck_assert(grow("one\n") && user_file_write_resume_file(&file, &text, &error) &&
              user_file_finish(&file, &error));
    ck_assert_str_eq(scratch_read("match.resume.~1~"), "tokens");
    ck_assert(!user_file_has_resume_file("match"));
}
