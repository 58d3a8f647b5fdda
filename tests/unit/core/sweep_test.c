#include "base/macros.h"
#include "base/random.h"
#include "core/combat/sweep.h"
#include "core/state/enemies.h"
#include "core/units.h"
#include "support/harness.h"

enum {
    SLOTS = 4096,
};

/* Around the widths of a vector and of a block of marks. */
static const int counts[] = {0, 1, 8, 9, 127, 128, 129, SLOTS - 1, SLOTS};

TEST_EACH(advancing_lists_those_who_cross_and_keeps_their_remainder, COUNT_OF(counts))
{
    int16_t before[SLOTS];
    int16_t progress[SLOTS];
    int16_t speed[SLOTS];
    struct random random = {1};
    for (int i = 0; i < SLOTS; i++) {
        before[i] = progress[i] = (int16_t)random_below(&random, CELL_UNITS);
        int speeds[] = {0, CELL_UNITS, CELL_UNITS - before[i], CELL_UNITS - 1 - before[i]};
        speed[i] = (int16_t)speeds[random_below(&random, COUNT_OF(speeds))];
    }
    int32_t crossed[SLOTS];
    int32_t count = sweep_advance(progress, speed, counts[row], crossed);
    int listings[SLOTS] = {0};
    for (int i = 0; i < count; i++) {
        listings[crossed[i]]++;
    }
    for (int i = 0; i < SLOTS; i++) {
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
