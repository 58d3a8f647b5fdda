/* The parts of the soak. Each prints what it measured, and is false if anything grew. */
#ifndef REDOUBT_TESTS_SOAK_H
#define REDOUBT_TESTS_SOAK_H

#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>

#include "core/units.h"

enum {
    TICKS_PER_HOUR = 60 * 60 * TICKS_PER_SECOND,
};

/* The overlay, in the working folder, under which waves stop growing and no base falls. */
#define SOAK_CONTENT "lasting"

static inline void soak_require(bool holds, const char *trouble)
{
    if (!holds) {
        fprintf(stderr, "soak: %s\n", trouble);
        exit(EXIT_FAILURE);
    }
}

bool soak_endless(int hours);
bool soak_match(int hours);
bool soak_frozen(void);

#endif
