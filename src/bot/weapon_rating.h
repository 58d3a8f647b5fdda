/* What one weapon does to the waves on one path, by its own fire and through that of others. */
#ifndef REDOUBT_BOT_WEAPON_RATING_H
#define REDOUBT_BOT_WEAPON_RATING_H

#include "bot/enemy_paths.h"
#include "bot/threat.h"

enum {
    /* Delayed enemies also bunch up, so only this much of a delay turns into more damage. */
    DELAY_USE_PCT = 75,
    MAX_SUPPORT_PCT = 150,
    MAX_SLOW_PCT = 90,
};

/* Ways to make other towers' fire count for more. They add up; of one sort, the best counts. */
enum support {
    SUPPORT_SLOW,
    SUPPORT_HOLD, /* stuns and pulls */
    SUPPORT_EXPOSE,
    SUPPORT_COUNT,
};

/* The part of a weapon's damage that is the same at every site and on every path. */
struct weapon_rating {
    struct weapon weapon;

    /*
     * By threat, in hundredths: the damage of a shot. That of a pulse or a line is to one enemy,
     * since how many they hit depends on the path.
     */
    int64_t shot_damage[THREAT_TYPE_COUNT];
};

/* `weapon` has an attack. */
void weapon_rating_make(struct weapon_rating *rating, const struct content *content,
                        const struct weapon *weapon,
                        const struct threat threats[THREAT_TYPE_COUNT]);

/* Sets the damage to a wave of each threat of one layer, on a path of which it covers some. */
void weapon_rating_damage(const struct weapon_rating *rating, const struct path_coverage *coverage,
                          enum layer layer, const struct threat threats[THREAT_TYPE_COUNT],
                          int64_t damage[THREAT_TYPE_COUNT]);

/* Whether any of its statuses, or a pull, could support other towers. */
bool weapon_rating_supports(const struct content *content, const struct weapon *weapon);

/* How much more all fire is worth in the cells that it covers, which are not none. */
void weapon_rating_support(const struct content *content, const struct weapon *weapon,
                           const struct path_coverage *coverage,
                           int32_t support_pct[SUPPORT_COUNT]);

#endif
