#include "base/macros.h"
#include "base/random.h"
#include "core/combat/sweep.h"
#include "core/units.h"
#include "support/harness.h"

/* Around the widths of a vector and of a word of marks. */
static const int counts[] = {0, 1, 15, 63, 64, 65, SWEEP_SLOTS - 1, SWEEP_SLOTS};

TEST_EACH(advancing_lists_those_who_cross_and_keeps_their_remainder, COUNT_OF(counts))
{
    int16_t before[SWEEP_SLOTS];
    int16_t progress[SWEEP_SLOTS];
    int16_t speed[SWEEP_SLOTS];
    struct random random = {1};
    for (int i = 0; i < SWEEP_SLOTS; i++) {
        before[i] = progress[i] = (int16_t)random_below(&random, CELL_UNITS);
        int speeds[] = {0, CELL_UNITS, CELL_UNITS - before[i], CELL_UNITS - 1 - before[i]};
        speed[i] = (int16_t)speeds[random_below(&random, COUNT_OF(speeds))];
    }
    struct sweep crossed;
    sweep_advance(progress, speed, counts[row], &crossed);
    int listed = 0;
    for (int i = 0; i < SWEEP_SLOTS; i++) {
        int units = before[i] + (i < counts[row] ? speed[i] : 0);
        REQUIRE(progress[i] == units % CELL_UNITS, "the progress of %d", i);
        REQUIRE(units < CELL_UNITS || crossed.offsets[listed++] == i, "%d is not listed", i);
    }
    ck_assert_int_eq(crossed.count, listed);
}

TEST_EACH(counting_down_lists_the_timers_that_end_and_stops_at_zero, COUNT_OF(counts))
{
    static const uint16_t samples[] = {0, 1, 2, 257, UINT16_MAX};
    uint16_t before[SWEEP_SLOTS];
    uint16_t ticks_left[SWEEP_SLOTS];
    struct random random = {1};
    for (int i = 0; i < SWEEP_SLOTS; i++) {
        before[i] = ticks_left[i] = samples[random_below(&random, COUNT_OF(samples))];
    }
    struct sweep expired;
    sweep_count_down(ticks_left, counts[row], &expired);
    int listed = 0;
    for (int i = 0; i < SWEEP_SLOTS; i++) {
        bool runs = i < counts[row] && before[i] > 0;
        REQUIRE(ticks_left[i] == before[i] - runs, "the timer of %d", i);
        REQUIRE(!runs || before[i] > 1 || expired.offsets[listed++] == i, "%d is not listed", i);
    }
    ck_assert_int_eq(expired.count, listed);
}
