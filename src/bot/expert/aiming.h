/* The priorities that the expert gives its towers. */
#ifndef REDOUBT_BOT_EXPERT_AIMING_H
#define REDOUBT_BOT_EXPERT_AIMING_H

#include "bot/move.h"

/* Start one as `{.seat = seat}`. */
struct aimer {
    int32_t seat;
    enum priority priority;   /* of every tower that is not made for the strong */
    int32_t round;            /* the waves called and cleared when that was chosen */
    uint32_t layout_revision; /* at which every tower last had its priority */
    struct board *copy;       /* working space */
};

void aimer_free(struct aimer *aimer);

/* Whether a wave has been called or cleared since it last chose. */
bool aiming_is_due(const struct aimer *aimer, const struct board *board);

/* If the waves under way load the defence heavily, it rehearses them with each of some priorities.
 */
void aiming_choose(struct aimer *aimer, const struct board *board, int32_t load_pct);

/* A legal move that sets the priority of one tower. */
bool aiming_move(struct aimer *aimer, const struct board *board, struct move *move);

#endif
