#include "base/random.h"

#include <assert.h>

struct random random_stream(uint64_t seed, uint64_t purpose)
{
    struct random scrambler = {seed};
    scrambler.state = random_next(&scrambler) ^ purpose;
    return (struct random){random_next(&scrambler)};
}

uint64_t random_next(struct random *random)
{
    random->state += UINT64_C(0x9E3779B97F4A7C15);
    uint64_t bits = random->state;
    bits = (bits ^ (bits >> 30)) * UINT64_C(0xBF58476D1CE4E5B9);
    bits = (bits ^ (bits >> 27)) * UINT64_C(0x94D049BB133111EB);
    return bits ^ (bits >> 31);
}

int32_t random_below(struct random *random, int32_t bound)
{
    assert(bound > 0);
    /* The bias of taking a remainder is under one part in 2^33. */
    return (int32_t)(random_next(random) % (uint64_t)bound);
}

int32_t random_between(struct random *random, int32_t low, int32_t high)
{
    return low + random_below(random, high - low + 1);
}

bool random_chance(struct random *random, int32_t pct)
{
    return random_below(random, 100) < pct;
}

int32_t random_weighted(struct random *random, const int32_t weights[], int32_t count)
{
    int32_t sum = 0;
    for (int32_t i = 0; i < count; i++) {
        sum += weights[i];
    }
    if (sum == 0) {
        return -1;
    }
    int32_t rest = random_below(random, sum);
    int32_t chosen = 0;
    while (rest >= weights[chosen]) {
        rest -= weights[chosen];
        chosen++;
    }
    return chosen;
}
