#include "base/sha256.h"

#include <string.h>

enum {
    BLOCK_BYTES = 64,
    BLOCK_WORDS = 16,
    STATE_WORDS = 8,
    ROUNDS = 64,
    LENGTH_BYTES = 8,
    END_MARK = 0x80,
};

/* The first 32 bits of the fractions of the square roots, and the cube roots, of the primes. */
static const uint32_t first_state[STATE_WORDS] = {
    0x6A09E667, 0xBB67AE85, 0x3C6EF372, 0xA54FF53A, 0x510E527F, 0x9B05688C, 0x1F83D9AB, 0x5BE0CD19,
};
static const uint32_t round_constants[ROUNDS] = {
    0x428A2F98, 0x71374491, 0xB5C0FBCF, 0xE9B5DBA5, 0x3956C25B, 0x59F111F1, 0x923F82A4, 0xAB1C5ED5,
    0xD807AA98, 0x12835B01, 0x243185BE, 0x550C7DC3, 0x72BE5D74, 0x80DEB1FE, 0x9BDC06A7, 0xC19BF174,
    0xE49B69C1, 0xEFBE4786, 0x0FC19DC6, 0x240CA1CC, 0x2DE92C6F, 0x4A7484AA, 0x5CB0A9DC, 0x76F988DA,
    0x983E5152, 0xA831C66D, 0xB00327C8, 0xBF597FC7, 0xC6E00BF3, 0xD5A79147, 0x06CA6351, 0x14292967,
    0x27B70A85, 0x2E1B2138, 0x4D2C6DFC, 0x53380D13, 0x650A7354, 0x766A0ABB, 0x81C2C92E, 0x92722C85,
    0xA2BFE8A1, 0xA81A664B, 0xC24B8B70, 0xC76C51A3, 0xD192E819, 0xD6990624, 0xF40E3585, 0x106AA070,
    0x19A4C116, 0x1E376C08, 0x2748774C, 0x34B0BCB5, 0x391C0CB3, 0x4ED8AA4A, 0x5B9CCA4F, 0x682E6FF3,
    0x748F82EE, 0x78A5636F, 0x84C87814, 0x8CC70208, 0x90BEFFFA, 0xA4506CEB, 0xBEF9A3F7, 0xC67178F2,
};

static uint32_t rotate(uint32_t word, uint32_t bits)
{
    return word >> bits | word << (32 - bits);
}

static void expand(const uint8_t block[BLOCK_BYTES], uint32_t schedule[ROUNDS])
{
    for (int32_t i = 0; i < BLOCK_WORDS; i++, block += 4) {
        schedule[i] = (uint32_t)block[0] << 24 | (uint32_t)block[1] << 16 |
                      (uint32_t)block[2] << 8 | block[3];
    }
    for (int32_t i = BLOCK_WORDS; i < ROUNDS; i++) {
        uint32_t early = schedule[i - 15];
        uint32_t late = schedule[i - 2];
        schedule[i] = schedule[i - 16] + (rotate(early, 7) ^ rotate(early, 18) ^ early >> 3) +
                      schedule[i - 7] + (rotate(late, 17) ^ rotate(late, 19) ^ late >> 10);
    }
}

static void compress(uint32_t state[STATE_WORDS], const uint8_t block[BLOCK_BYTES])
{
    enum {
        A,
        B,
        C,
        D,
        E,
        F,
        G,
        H
    }; /* the standard's names for the working variables */
    uint32_t schedule[ROUNDS];
    uint32_t v[STATE_WORDS];
    expand(block, schedule);
    memcpy(v, state, sizeof v);
    for (int32_t i = 0; i < ROUNDS; i++) {
        uint32_t choice = (v[E] & v[F]) ^ (~v[E] & v[G]);
        uint32_t majority = (v[A] & v[B]) ^ (v[A] & v[C]) ^ (v[B] & v[C]);
        uint32_t first = v[H] + (rotate(v[E], 6) ^ rotate(v[E], 11) ^ rotate(v[E], 25)) + choice +
                         round_constants[i] + schedule[i];
        uint32_t second = (rotate(v[A], 2) ^ rotate(v[A], 13) ^ rotate(v[A], 22)) + majority;
        memmove(&v[B], &v[A], sizeof v - sizeof v[A]);
        v[E] += first;
        v[A] = first + second;
    }
    for (int32_t i = 0; i < STATE_WORDS; i++) {
        state[i] += v[i];
    }
}

void sha256(const void *bytes, size_t count, uint8_t digest[SHA256_BYTES])
{
    uint32_t state[STATE_WORDS];
    memcpy(state, first_state, sizeof state);
    const uint8_t *rest = bytes;
    size_t left = count;
    for (; left >= BLOCK_BYTES; rest += BLOCK_BYTES, left -= BLOCK_BYTES) {
        compress(state, rest);
    }
    uint8_t tail[2 * BLOCK_BYTES] = {0};
    size_t tail_bytes = left + 1 + LENGTH_BYTES > BLOCK_BYTES ? sizeof tail : BLOCK_BYTES;
    memcpy(tail, rest, left);
    tail[left] = END_MARK;
    for (size_t i = 0; i < LENGTH_BYTES; i++) {
        tail[tail_bytes - 1 - i] = (uint8_t)((uint64_t)count * 8 >> 8 * i);
    }
    for (size_t i = 0; i < tail_bytes; i += BLOCK_BYTES) {
        compress(state, tail + i);
    }
    for (int32_t i = 0; i < SHA256_BYTES; i++) {
        digest[i] = (uint8_t)(state[i / 4] >> (24 - 8 * (i % 4)));
    }
}
