/*
 * The effects that are in force on a board. They come from its commander, ranks and island, from
 * its relics and their families, and from the market, in that order. In co-op, some of a
 * commander's hold only for those who chose it; see effect_is_personal().
 */
#ifndef REDOUBT_CORE_ECONOMY_EFFECTS_H
#define REDOUBT_CORE_ECONOMY_EFFECTS_H

#include "core/state/board.h"

/* Brings the board's `effects` and `effect_totals` up to date. */
void effects_refresh(struct board *board);

/* Carries out those for all seats that act only once, as they are gained: grants and unlocks. */
void effects_grant(struct board *board, const struct effect effects[], int32_t count);

/*
 * The sum of an effect on one building kind, status or resource, whichever the effect is about: of
 * those that are for all seats, or with those of one seat as well.
 */
int32_t effects_on(const struct board *board, enum effect_kind effect, int32_t subject);
int32_t effects_for_seat(const struct board *board, int32_t seat, enum effect_kind effect,
                         int32_t subject);

/* Whether an effect unlocks this kind of building for the seat. */
bool effects_unlock_for_seat(const struct board *board, int32_t seat, int32_t kind);

/* The most towers that a seat may have, or NONE. */
int32_t effects_tower_limit(const struct board *board, int32_t seat);

/* The trait that waves give to an enemy of this kind that has none; or NONE. */
int32_t effects_trait_for(const struct board *board, int32_t kind);

/* How many of the relics held are of this family. */
int32_t effects_family_size(const struct board *board, int32_t family);

/* `value` changed by a sum of percentages, but never to less than a tenth. */
static inline int32_t effects_scale(int32_t value, int32_t change_pct)
{
    enum {
        LEAST_PCT = 10
    };
    return change_pct == 0 ? value : int_percent(value, int_max(LEAST_PCT, 100 + change_pct));
}

#endif
