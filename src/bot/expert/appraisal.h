/* What a change would do for the strength of the defence, found by making it on a copy of the
 * board. */
#ifndef REDOUBT_BOT_EXPERT_APPRAISAL_H
#define REDOUBT_BOT_EXPERT_APPRAISAL_H

#include "bot/expert/strength.h"
#include "core/combat/condition.h"

enum {
    GAIN_ONE = 1000000,
};

/* Zeroed, it is empty. */
struct appraisal {
    struct battlefield field;
    struct estimate present;

    struct board *copy; /* working space, as is `trial` */
    struct estimate trial;
};

void appraisal_free(struct appraisal *appraisal);

/* Estimates the board as it stands. The functions below must be given the same board. */
void appraisal_update(struct appraisal *appraisal, const struct board *board);

/* The greatest load, in percent, of the waves from `first` to `last` ahead; 0 is the latest called.
 */
int32_t appraisal_load_pct(const struct appraisal *appraisal, int32_t first, int32_t last);

/* How many gains one search may ask for, so that it takes little time even among many towers. */
int32_t appraisal_allowance(const struct board *board);

/*
 * The strength that this tower would add, in millionths, in place of whatever stands on its cell. A
 * `kind` of NONE stands for a sale. The routes are taken to stay as they are.
 */
int32_t appraisal_gain(struct appraisal *appraisal, const struct board *board,
                       struct tower_site tower);

#endif
