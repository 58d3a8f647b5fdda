#include "base/hash.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

#include <xxhash.h>

uint64_t hash_bytes(const void *bytes, size_t count, uint64_t seed)
{
    return XXH3_64bits_withSeed(bytes, count, seed);
}

uint64_t hash_words(const int32_t words[], int32_t count, uint64_t seed)
{
    assert(count <= HASH_MAX_WORDS);
    if (__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__) {
        return hash_bytes(words, (size_t)count * sizeof *words, seed);
    }
    uint8_t bytes[4 * HASH_MAX_WORDS];
    uint8_t *out = bytes;
    for (int32_t i = 0; i < count; i++) {
        uint32_t word = (uint32_t)words[i];
        *out++ = (uint8_t)word;
        *out++ = (uint8_t)(word >> 8);
        *out++ = (uint8_t)(word >> 16);
        *out++ = (uint8_t)(word >> 24);
    }
    return hash_bytes(count > 0 ? bytes : NULL, (size_t)(out - bytes), seed);
}

void hash_to_text(uint64_t hash, char text[HASH_TEXT_BYTES])
{
    text[HASH_TEXT_BYTES - 1] = '\0';
    for (int32_t i = HASH_TEXT_BYTES - 2; i >= 0; i--, hash >>= 4) {
        text[i] = "0123456789abcdef"[hash & 0xf];
    }
}

bool hash_from_text(const char *text, uint64_t *hash)
{
    size_t digits = strspn(text, "0123456789abcdefABCDEF");
    if (digits != HASH_TEXT_BYTES - 1 || text[digits] != '\0') {
        return false;
    }
    *hash = strtoull(text, NULL, 16);
    return true;
}
