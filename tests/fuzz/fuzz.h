/* What libFuzzer calls, once for each input. A target aborts to report a fault. */
#ifndef REDOUBT_TESTS_FUZZ_H
#define REDOUBT_TESTS_FUZZ_H

#include <stddef.h>
#include <stdint.h>

#include "base/lines.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length);

static inline struct source fuzz_source(const uint8_t *bytes, size_t length)
{
    return (struct source){"fuzz", (const char *)bytes, length};
}

#endif
