/*
 * The loops over whole columns of enemies or shots. They have no branch and no aliasing, so the
 * compiler turns them into vector code; CI reads its report to see that it does. They are built for
 * the baseline instruction set alone, since AVX2 would save only about 1% of a tick.
 */
#ifndef REDOUBT_CORE_COMBAT_SWEEP_H
#define REDOUBT_CORE_COMBAT_SWEEP_H

#include <stdbool.h>
#include <stdint.h>

enum {
    SWEEP_LANES = 8, /* of 16 bits, in a vector */
    SWEEP_WHOLE_SHARE = 256,
};

/*
 * Adds speed to progress, lists the slots that thereby cross into the next cell, in no useful
 * order, and returns how many. `count` is rounded up to a multiple of SWEEP_LANES, and the arrays
 * must be that long.
 */
int32_t sweep_advance(int16_t progress[], const int16_t speed[], int32_t count, int32_t crossed[]);

/* Takes a tick off each running timer of ENEMY_GROUP_SLOTS, and returns whether any thereby ends.
 */
bool sweep_count_down(uint16_t ticks_left[]);

/* Moves each position on a board its share, of SWEEP_WHOLE_SHARE, of the way to its aim. */
void sweep_interpolate(int32_t positions[], const int32_t aims[], const int32_t shares[],
                       int32_t count);

#endif
