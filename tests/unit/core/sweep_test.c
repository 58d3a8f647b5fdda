#include "base/macros.h"
#include "base/random.h"
#include "core/combat/sweep.h"
#include "core/state/enemies.h"
#include "core/units.h"
#include "support/harness.h"

/* Around the widths of a vector and of a block of marks. */
static const int counts[] = {0, 1, 8, 9, 127, 128, 129, SWEEP_SLOTS - 1, SWEEP_SLOTS};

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
    int listings[SWEEP_SLOTS] = {0};
    for (int i = 0; i < crossed.count; i++) {
        listings[crossed.offsets[i]]++;
    }
    for (int i = 0; i < SWEEP_SLOTS; i++) {
        int units = before[i] + (i - i % SWEEP_LANES < counts[row] ? speed[i] : 0);
        REQUIRE(progress[i] == units % CELL_UNITS, "the progress of %d", i);
        REQUIRE(listings[i] == (units >= CELL_UNITS), "%d is listed %d times", i, listings[i]);
    }
}

TEST(counting_down_tells_when_a_timer_ends_and_stops_at_zero)
{
    static const uint16_t samples[] = {0, 2, 257, UINT16_MAX};
    struct random random = {1};
    for (int ending = NONE; ending < ENEMY_GROUP_SLOTS; ending++) {
        uint16_t before[ENEMY_GROUP_SLOTS];
        uint16_t ticks_left[ENEMY_GROUP_SLOTS];
        for (int i = 0; i < ENEMY_GROUP_SLOTS; i++) {
            before[i] = ticks_left[i] =
                i == ending ? 1 : samples[random_below(&random, COUNT_OF(samples))];
        }
        REQUIRE(sweep_count_down(ticks_left) == (ending != NONE), "%d ends", ending);
        for (int i = 0; i < ENEMY_GROUP_SLOTS; i++) {
            REQUIRE(ticks_left[i] == before[i] - (before[i] > 0), "the timer of %d", i);
        }
    }
}
