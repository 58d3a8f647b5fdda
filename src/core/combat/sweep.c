#include "core/combat/sweep.h"

#include <assert.h>
#include <string.h>

#include "core/units.h"

static_assert(2 * CELL_UNITS <= INT16_MAX, "progress and speed are added in 16 bits");

enum {
    WORD_BITS = 64,
};

/* Packs eight marks, each 0 or 1, into as many bits: the product gathers them in its top byte. */
static uint64_t pack_marks(const uint8_t marks[8])
{
    uint64_t bytes = (uint64_t)marks[0] | (uint64_t)marks[1] << 8 | (uint64_t)marks[2] << 16 |
                     (uint64_t)marks[3] << 24 | (uint64_t)marks[4] << 32 |
                     (uint64_t)marks[5] << 40 | (uint64_t)marks[6] << 48 | (uint64_t)marks[7] << 56;
    return bytes * UINT64_C(0x0102040810204080) >> 56;
}

/* A branch on each mark would be mispredicted, so marks are packed and the set bits listed. */
static void list_marked(uint8_t marks[SWEEP_SLOTS], int32_t count, struct sweep *sweep)
{
    memset(marks + count, 0, (size_t)(-count & (WORD_BITS - 1)));
    int32_t listed = 0;
    for (int32_t first = 0; first < count; first += WORD_BITS) {
        uint64_t bits = 0;
        for (int32_t i = 0; i < WORD_BITS; i += 8) {
            bits |= pack_marks(marks + first + i) << i;
        }
        for (; bits != 0; bits &= bits - 1) {
            sweep->offsets[listed++] = first + __builtin_ctzll(bits);
        }
    }
    sweep->count = listed;
}

void sweep_advance(int16_t progress[restrict], const int16_t speed[restrict], int32_t count,
                   struct sweep *crossed)
{
    assert(count <= SWEEP_SLOTS);
    uint8_t marks[SWEEP_SLOTS];
    for (int32_t i = 0; i < count; i++) {
        int16_t units = (int16_t)(progress[i] + speed[i]);
        marks[i] = units >= CELL_UNITS;
        progress[i] = (int16_t)(units >= CELL_UNITS ? units - CELL_UNITS : units);
    }
    list_marked(marks, count, crossed);
}

void sweep_count_down(uint16_t ticks_left[], int32_t count, struct sweep *expired)
{
    assert(count <= SWEEP_SLOTS);
    uint8_t marks[SWEEP_SLOTS];
    uint8_t any = 0;
    for (int32_t i = 0; i < count; i++) {
        marks[i] = ticks_left[i] == 1;
        any |= marks[i];
        ticks_left[i] = (uint16_t)(ticks_left[i] - (ticks_left[i] != 0));
    }
    list_marked(marks, any ? count : 0, expired);
}

void sweep_interpolate(int32_t positions[restrict], const int32_t aims[restrict],
                       const int32_t shares[restrict], int32_t count)
{
    for (int32_t i = 0; i < count; i++) {
        positions[i] += (aims[i] - positions[i]) * shares[i] / SWEEP_WHOLE_SHARE;
    }
}
