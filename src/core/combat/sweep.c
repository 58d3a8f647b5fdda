#include "core/combat/sweep.h"

#include <assert.h>

#include "base/cache.h"
#include "core/state/enemies.h"
#include "core/units.h"

static_assert(2 * CELL_UNITS <= INT16_MAX, "progress and speed are added in 16 bits");

static_assert(ENEMY_GROUP_SLOTS % SWEEP_LANES == 0, "the columns are whole vectors");

enum {
    LANE_BITS = 16,
    WORD_LANES = 4,
    BLOCK_SLOTS = SWEEP_LANES * LANE_BITS,
    PREFETCH_SLOTS = 2048,
};

/*
 * A branch on each slot would be mispredicted, so a sweep marks slots with bits, and the set bits
 * are listed. A vector cannot cheaply move bits between its lanes, so each lane keeps its own: a
 * block is swept in rows of SWEEP_LANES, and bit `n` of a lane is for its slot `n` rows from the
 * last.
 */
static int32_t *list_marked(const uint16_t marks[WORD_LANES], int32_t last_row, int32_t *list)
{
    uint64_t bits = marks[0] | (uint64_t)marks[1] << LANE_BITS |
                    (uint64_t)marks[2] << 2 * LANE_BITS | (uint64_t)marks[3] << 3 * LANE_BITS;
    for (; bits != 0; bits &= bits - 1) {
        int32_t bit = __builtin_ctzll(bits);
        *list++ = last_row - bit % LANE_BITS * SWEEP_LANES + bit / LANE_BITS;
    }
    return list;
}

static void advance_row(int16_t progress[restrict], const int16_t speed[restrict],
                        uint16_t marks[restrict])
{
    for (int32_t lane = 0; lane < SWEEP_LANES; lane++) {
        int16_t units = (int16_t)(progress[lane] + speed[lane]);
        int16_t crosses = (int16_t) - (units >= CELL_UNITS); /* all ones, or none */
        marks[lane] = (uint16_t)(2 * marks[lane] - crosses);
        progress[lane] = (int16_t)(units - (crosses & CELL_UNITS));
    }
}

static void prefetch_block(const int16_t column[])
{
    for (int32_t i = 0; i < BLOCK_SLOTS; i += CACHE_LINE_BYTES / (int32_t)sizeof *column) {
        cache_prefetch(column + i);
    }
}

int32_t sweep_advance(int16_t progress[restrict], const int16_t speed[restrict], int32_t count,
                      int32_t crossed[])
{
    int32_t *list = crossed;
    for (int32_t first = 0; first < count; first += BLOCK_SLOTS) {
        if (first + PREFETCH_SLOTS + BLOCK_SLOTS <= count) {
            prefetch_block(progress + first + PREFETCH_SLOTS);
            prefetch_block(speed + first + PREFETCH_SLOTS);
        }
        uint16_t marks[SWEEP_LANES] = {0};
        int32_t last_row = (int_min(count, first + BLOCK_SLOTS) - 1) & -SWEEP_LANES;
        for (int32_t row = first; row <= last_row; row += SWEEP_LANES) {
            advance_row(progress + row, speed + row, marks);
        }
        list = list_marked(marks, last_row, list);
        list = list_marked(marks + WORD_LANES, last_row + WORD_LANES, list);
    }
    return (int32_t)(list - crossed);
}

bool sweep_count_down(uint16_t ticks_left[])
{
    uint16_t ends = 0;
#pragma GCC unroll 8
    for (int32_t i = 0; i < ENEMY_GROUP_SLOTS; i++) {
        uint16_t less = (uint16_t)(ticks_left[i] - 1);
        ends |= (uint16_t) - (less == 0);
        ticks_left[i] = (uint16_t)(less + (ticks_left[i] == 0));
    }
    return ends != 0;
}

void sweep_interpolate(int32_t positions[restrict], const int32_t aims[restrict],
                       const int32_t shares[restrict], int32_t count)
{
    for (int32_t i = 0; i < count; i++) {
        positions[i] += (aims[i] - positions[i]) * shares[i] / SWEEP_WHOLE_SHARE;
    }
}
