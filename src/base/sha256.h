/* SHA-256 (FIPS 180-4), for what others must not be able to forge or undo. See also hash.h. */
#ifndef REDOUBT_BASE_SHA256_H
#define REDOUBT_BASE_SHA256_H

#include <stddef.h>
#include <stdint.h>

enum {
    SHA256_BYTES = 32,
};

void sha256(const void *bytes, size_t count, uint8_t digest[SHA256_BYTES]);

#endif
