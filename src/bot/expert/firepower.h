/*
 * What one weapon does to one column of enemies, by a queueing model: the tower is a server, and
 * the enemies in its range share its shots. A tower that is always busy gains nothing from more
 * road in range, unless each shot hits several; against a lone boss, road is all that counts.
 */
#ifndef REDOUBT_BOT_EXPERT_FIREPOWER_H
#define REDOUBT_BOT_EXPERT_FIREPOWER_H

#include "bot/expert/forecast.h"

/* What a weapon does for the other towers, in the cells that it covers. */
enum aid {
    AID_SLOW,   /* percent more time in a cell; the best counts */
    AID_HOLD,   /* the same, from stuns and pulls */
    AID_EXPOSE, /* percent more damage; the best counts */
    AID_SHRED,  /* percent of armour cancelled; they add up */
    AID_REVEAL, /* percent of the time that the cloaked are seen; the best counts */
    AID_DOSE,   /* percent of the damage that statuses can do at most; they add up */
    AID_COUNT,
};

/* How a weapon meets one formation. Cells are in hundredths, and means are over the routes. */
struct engagement {
    int32_t cells_pct;          /* the mean road in range */
    int32_t longest_pct;        /* on the route where it covers most */
    int32_t gaps_pct;           /* the road between its passes on that route */
    int32_t area_pct;           /* the road that a shot's splash, chain or line takes in */
    int32_t aid_pct[AID_COUNT]; /* the mean in its cells, its own included */
};

/*
 * For each column of one formation, sets the damage to each of its enemies, in hundredths, for each
 * cell in range.
 */
void firepower_damage(const struct board *board, const struct weapon *weapon,
                      const struct engagement *engagement, const struct forecast *forecast,
                      enum formation formation, int32_t damage[MAX_COLUMNS]);

/* Fills in the aid that it gives, and returns how many cells beyond its range that lasts. */
int32_t firepower_aid(const struct board *board, const struct weapon *weapon,
                      const struct engagement *engagement, const struct column *column,
                      int32_t aid_pct[AID_COUNT]);

#endif
