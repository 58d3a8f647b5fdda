/*
 * Verdicts that do not go through Check. REQUIRE is for code that benchmarks and fuzzers share with
 * the tests, and for hot loops, where each passing ck_assert would write to a pipe.
 */
#ifndef REDOUBT_TESTS_REQUIRE_H
#define REDOUBT_TESTS_REQUIRE_H

#include <stdio.h>
#include <stdlib.h>

/* Unless the condition holds, prints the place and the message, and ends the process. */
#define REQUIRE(condition, ...)                                                                   \
    ((condition) ? (void)0                                                                        \
                 : (fprintf(stderr, "%s:%d: ", __FILE__, __LINE__), fprintf(stderr, __VA_ARGS__), \
                    fputc('\n', stderr), abort()))

/*
 * Ends a test that needs what this system lacks. Check has no such verdict and counts a pass, so
 * `make check` counts the lines that this prints.
 */
#define SKIP_WITHOUT(need) \
    (printf("SKIP: %s:%d: needs %s\n", __FILE__, __LINE__, (need)), exit(EXIT_SUCCESS))

#define NEED_SQLITE() (WITH_SQLITE ? (void)0 : SKIP_WITHOUT("SQLite"))

#endif
