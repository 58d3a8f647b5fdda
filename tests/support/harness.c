#include "support/harness.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    MAX_SUITES = 512,
    /* A guard against hangs, generous enough for sanitizers on a busy machine. */
    TIMEOUT_SECONDS = 300,
};

static struct {
    char name[64];
    TCase *tests;
} suites[MAX_SUITES];
static int suite_count;

/* The folder under tests/unit names the layer, which CK_EXCLUDE_TAGS can then leave out. */
static void tag_with_layer(TCase *tests, const char *path)
{
    static const char marker[] = "tests/unit/";
    const char *found = strstr(path, marker);
    if (found != NULL) {
        const char *folder = found + strlen(marker);
        char layer[32];
        snprintf(layer, sizeof layer, "%.*s", (int)strcspn(folder, "/"), folder);
        tcase_set_tags(tests, layer);
    }
}

void harness_enlist(const TTest *test, int rows)
{
    const char *slash = strrchr(test->file, '/');
    const char *file = slash != NULL ? slash + 1 : test->file;
    char name[sizeof suites[0].name];
    snprintf(name, sizeof name, "%.*s", (int)strcspn(file, "."), file);
    if (suite_count == 0 || strcmp(suites[suite_count - 1].name, name) != 0) {
        if (suite_count == MAX_SUITES) {
            abort();
        }
        memcpy(suites[suite_count].name, name, sizeof name);
        suites[suite_count].tests = tcase_create(suites[suite_count].name);
        tcase_set_timeout(suites[suite_count].tests, TIMEOUT_SECONDS);
        tag_with_layer(suites[suite_count].tests, test->file);
        suite_count++;
    }
    tcase_add_loop_test(suites[suite_count - 1].tests, test, 0, rows);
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
    srunner_run_all(runner, CK_ENV);
    /* A mistyped CK_RUN_SUITE runs nothing, which must not pass. */
    int passed = srunner_ntests_run(runner) > 0 && srunner_ntests_failed(runner) == 0;
    srunner_free(runner);
    return passed ? EXIT_SUCCESS : EXIT_FAILURE;
}
