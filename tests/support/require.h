/* For what benchmarks and fuzzers share with the tests, and so cannot report through Check. */
#ifndef REDOUBT_TESTS_REQUIRE_H
#define REDOUBT_TESTS_REQUIRE_H

#include <stdio.h>
#include <stdlib.h>

/* Unless the condition holds, prints the message as a line and ends the process. */
#define INSIST(condition, ...) \
    ((condition) ? (void)0 : (fprintf(stderr, __VA_ARGS__), fputc('\n', stderr), abort()))

#endif
