/*
 * An assertion that does not report through Check: for code that benchmarks and fuzzers share with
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

#endif
