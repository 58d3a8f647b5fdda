#include "support/harness.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/text.h"
#include "support/shipped_content.h"

enum {
    MAX_SUITES = 512,
    EXIT_SKIPPED = 77, /* as Automake counts it */
};

static struct {
    const char *path;
    char name[64];
    TCase *tests;
} suites[MAX_SUITES];
static int suite_count;
static bool has_skipped; /* a test of the file that was asked for has no rows */

static const char *after_last(const char *text, const char *marker)
{
    for (const char *found; (found = strstr(text, marker)) != NULL;) {
        text = found + strlen(marker);
    }
    return text;
}

/* The suite has the file's name. Its one case has the path, which no other file shares. */
static void add_suite(const char *path)
{
    if (!text_has_suffix(path, "_test.c")) {
        fprintf(stderr, "tests/%s: \"make check\" runs only files named *_test.c\n", path);
        exit(EXIT_FAILURE);
    }
    if (suite_count == MAX_SUITES) {
        abort();
    }
    const char *file = after_last(path, "/");
    snprintf(suites[suite_count].name, sizeof suites[0].name, "%.*s", (int)strcspn(file, "."),
             file);
    suites[suite_count].path = path;
    suites[suite_count].tests = tcase_create(path);
    tcase_set_timeout(suites[suite_count].tests, HARNESS_TIMEOUT_SECONDS);
    suite_count++;
}

void harness_enlist(const TTest *test, int rows)
{
    const char *path = after_last(test->file, "tests/");
    if (suite_count == 0 || strcmp(suites[suite_count - 1].path, path) != 0) {
        add_suite(path);
    }
    const char *chosen = getenv("CK_RUN_CASE");
    has_skipped = has_skipped || (rows == 0 && chosen != NULL && strcmp(chosen, path) == 0);
    tcase_add_loop_test(suites[suite_count - 1].tests, test, 0, rows);
}

int harness_setting(const char *name, int fallback)
{
    const char *text = getenv(name);
    int32_t value = fallback;
    if (text != NULL && !text_to_i32(text, &value)) {
        fprintf(stderr, "%s is not a number\n", name);
        exit(EXIT_FAILURE);
    }
    return value;
}

void harness_assert_contains(const char *text, const char *part, const char *file, int line)
{
    ck_assert_msg(strstr(text, part) != NULL, "%s:%d: no \"%s\" in:\n%.3000s", file, line, part,
                  text);
}

int main(void)
{
    SRunner *runner = srunner_create(NULL);
    for (int i = 0; i < suite_count; i++) {
        Suite *suite = suite_create(suites[i].name);
        suite_add_tcase(suite, suites[i].tests);
        srunner_add_suite(runner, suite);
    }
    /* Most tests use the shipped content, and each forked process can share one copy. */
    shipped_loader();
    srunner_run_all(runner, CK_ENV);
    /* A mistyped name, or a file with no tests, runs nothing, which must not pass. */
    int run = srunner_ntests_run(runner);
    int failed = srunner_ntests_failed(runner);
    srunner_free(runner);
    if (run == 0 && has_skipped) {
        return EXIT_SKIPPED;
    }
    return run > 0 && failed == 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}
