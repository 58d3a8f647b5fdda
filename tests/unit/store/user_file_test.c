#include "store/user_file.h"

#include <stdlib.h>

#include "support/harness.h"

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
