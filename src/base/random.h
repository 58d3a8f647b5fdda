/*
 * SplitMix64. Stored games depend on every bit of it, so it never changes. C leaves the order of
 * two draws in one expression to the compiler: draw once a statement.
 */
#ifndef REDOUBT_BASE_RANDOM_H
#define REDOUBT_BASE_RANDOM_H

#include <stdbool.h>
#include <stdint.h>

struct random {
    uint64_t state;
};

/* One of many unrelated streams from one seed, so that draws for one purpose shift no other. */
struct random random_stream(uint64_t seed, uint64_t purpose);

uint64_t random_next(struct random *random);

/* 0 to bound - 1, from one draw. */
int32_t random_below(struct random *random, int32_t bound);

/* `low` to `high`, both included. */
int32_t random_between(struct random *random, int32_t low, int32_t high);

bool random_chance(struct random *random, int32_t pct);

/* An index, as likely as its weight; -1, with no draw, if all are 0. The sum must fit 31 bits. */
int32_t random_weighted(struct random *random, const int32_t weights[], int32_t count);

#endif
