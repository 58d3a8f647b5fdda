/* What libFuzzer calls, once for each input. A target aborts to report a fault. */
#ifndef REDOUBT_TESTS_FUZZ_H
#define REDOUBT_TESTS_FUZZ_H

#include <stddef.h>
#include <stdint.h>

#include "base/buffer.h"
#include "base/hash.h"
#include "base/lines.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length);

static inline struct source fuzz_source(const uint8_t *bytes, size_t length)
{
    return (struct source){"fuzz", (const char *)bytes, length};
}

/* The bytes as the fields of a sealed file, under the hash that a fuzzer would never find. */
static inline struct buffer fuzz_seal(const char *first_line, const uint8_t *bytes, size_t length)
{
    struct buffer text = {0};
    char hash[HASH_TEXT_BYTES];
    buffer_append_text(&text, first_line);
    buffer_append(&text, bytes, length);
    hash_to_text(hash_bytes(text.bytes, text.length, 0), hash);
    buffer_append_text(&text, hash);
    return text;
}

#endif
