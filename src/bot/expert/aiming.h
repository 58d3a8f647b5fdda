/* The priorities that the expert gives its towers. */
#ifndef REDOUBT_BOT_EXPERT_AIMING_H
#define REDOUBT_BOT_EXPERT_AIMING_H

#include "bot/move.h"

/* Start one as `{.seat = seat}`. */
struct aimer {
    int32_t seat;
    int32_t round;            /* the waves called and cleared when `aims_at_boss` was decided */
    bool aims_at_boss;        /* every tower goes for the strongest */
    uint32_t layout_revision; /* at which every tower last had its priority */
    struct board *copy;       /* working space */
};

void aimer_free(struct aimer *aimer);

/* A legal move that sets the priority of one tower. A boss's wave is rehearsed both ways. */
bool aiming_move(struct aimer *aimer, const struct board *board, struct move *move);

#endif
