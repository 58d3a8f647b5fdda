/* Calling a wave early, for its gold, when a rehearsal shows that no life would be lost. */
#ifndef REDOUBT_BOT_EXPERT_CALLING_H
#define REDOUBT_BOT_EXPERT_CALLING_H

#include "bot/expert/appraisal.h"
#include "bot/move.h"

/* Start one as `{.seat = seat}`. */
struct caller {
    int32_t seat;
    int32_t rehearsal_tick; /* of the latest */
    struct board *copy;     /* working space */
};

void caller_free(struct caller *caller);

/* Whether a call is worth thinking about on this tick. A vote is not: nobody knows when it will
 * count. */
bool calling_is_due(const struct caller *caller, const struct board *board);

/* The appraisal must be up to date. */
bool calling_move(struct caller *caller, const struct board *board,
                  const struct appraisal *appraisal, struct move *move);

#endif
