/* XXH3-64, over bytes or over integers in a fixed byte order. */
#ifndef REDOUBT_BASE_HASH_H
#define REDOUBT_BASE_HASH_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum {
    HASH_TEXT_BYTES = 17,
    HASH_MAX_WORDS = 64,
};

uint64_t hash_bytes(const void *bytes, size_t count, uint64_t seed);

/* Hashes up to HASH_MAX_WORDS integers as little-endian. Chain calls through `seed`. */
uint64_t hash_words(const int32_t words[], int32_t count, uint64_t seed);

/* A hash as files hold it: sixteen hexadecimal digits. */
void hash_to_text(uint64_t hash, char text[HASH_TEXT_BYTES]);
bool hash_from_text(const char *text, uint64_t *hash);

#endif
