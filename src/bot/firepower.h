/* Estimates of what a weapon does to a passing wave, from its numbers alone. */
#ifndef REDOUBT_BOT_FIREPOWER_H
#define REDOUBT_BOT_FIREPOWER_H

#include "bot/enemy_paths.h"
#include "bot/threat.h"

/* Ways to make other towers' fire count for more. They add up; of one sort, the best counts. */
enum support {
    SUPPORT_SLOW,
    SUPPORT_HOLD, /* stuns and pulls */
    SUPPORT_EXPOSE,
    SUPPORT_COUNT,
};

/* The damage that it deals to one wave of a foe, down one lane. */
int64_t firepower_damage(const struct content *content, const struct weapon *weapon,
                         const struct coverage *coverage, enum threat_type type,
                         const struct threat *threat);

/* How much more all fire is worth in the cells that it covers. False if it gives no aid. */
bool firepower_support(const struct content *content, const struct weapon *weapon,
                       const struct coverage *coverage, int32_t support_pct[SUPPORT_COUNT]);

#endif
