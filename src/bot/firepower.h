/* Estimates of what a weapon does to a passing wave, from its numbers alone. */
#ifndef REDOUBT_BOT_FIREPOWER_H
#define REDOUBT_BOT_FIREPOWER_H

#include "bot/lanes.h"
#include "bot/threat.h"

/* Ways to make other towers' fire count for more. They add up; of one sort, the best counts. */
enum aid {
    AID_SLOW,
    AID_HOLD, /* stuns and pulls */
    AID_EXPOSE,
    AID_COUNT,
};

/* The damage that it deals to one wave of a foe, down one lane. */
int64_t firepower_damage(const struct content *content, const struct weapon *weapon,
                         const struct cover *cover, enum foe foe, const struct threat *threat);

/* How much more all fire is worth in the cells that it covers. False if it gives no aid. */
bool firepower_aid(const struct content *content, const struct weapon *weapon,
                   const struct cover *cover, int32_t aid_pct[AID_COUNT]);

#endif
