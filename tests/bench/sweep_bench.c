/*
 * The core's vector loops against the same source built with vectorising off, and for AVX2.
 * scripts/bench links the two other builds in.
 */
#include <stdio.h>
#include <string.h>

#include "base/macros.h"
#include "base/random.h"
#include "core/combat/sweep.h"
#include "core/state/enemies.h"
#include "support/bench_timer.h"

#define DECLARE_BUILD(prefix)                                               \
    __attribute__((weak)) __typeof__(sweep_advance) prefix##_advance;       \
    __attribute__((weak)) __typeof__(sweep_count_down) prefix##_count_down; \
    __attribute__((weak)) __typeof__(sweep_interpolate) prefix##_interpolate

DECLARE_BUILD(scalar);
DECLARE_BUILD(avx2);

enum {
    /* So that a run outlasts the resetting of its columns. */
    TICKS = 64,
    SLOTS = 2048,
};

struct columns {
    int16_t progress[SLOTS];
    int16_t speeds[SLOTS];
    int32_t positions[SLOTS];
    int32_t aims[SLOTS];
    int32_t shares[SLOTS];
    uint16_t ticks_left[SLOTS];
};

struct build {
    __typeof__(sweep_advance) *advance;
    __typeof__(sweep_count_down) *count_down;
    __typeof__(sweep_interpolate) *interpolate;
    struct columns columns;
    int32_t crossed[SLOTS];
    int32_t crossed_count;
};

static struct columns start;

static void move(void *context)
{
    struct build *build = context;
    build->columns = start;
    for (int tick = 0; tick < TICKS; tick++) {
        build->crossed_count =
            build->advance(build->columns.progress, start.speeds, SLOTS, build->crossed);
    }
}

static void run_timers(void *context)
{
    struct build *build = context;
    build->columns = start;
    for (int tick = 0; tick < TICKS; tick++) {
        for (int first = 0; first < SLOTS; first += ENEMY_GROUP_SLOTS) {
            build->count_down(build->columns.ticks_left + first);
        }
    }
}

static void fly(void *context)
{
    struct build *build = context;
    build->columns = start;
    for (int tick = 0; tick < TICKS; tick++) {
        build->interpolate(build->columns.positions, start.aims, start.shares, SLOTS);
    }
}

static bool has_avx2(void)
{
#ifdef __x86_64__
    return avx2_advance != NULL && __builtin_cpu_supports("avx2");
#else
    return false;
#endif
}

static void compare(const char *work, void (*run)(void *context))
{
    static struct build builds[] = {
        {.advance = sweep_advance,
         .count_down = sweep_count_down,
         .interpolate = sweep_interpolate},
        {.advance = scalar_advance,
         .count_down = scalar_count_down,
         .interpolate = scalar_interpolate},
        {.advance = avx2_advance, .count_down = avx2_count_down, .interpolate = avx2_interpolate},
    };
    struct contender contenders[COUNT_OF(builds)];
    int count = has_avx2() ? 3 : 2;
    for (int i = 0; i < count; i++) {
        contenders[i] = (struct contender){.name = work, .run = run, .context = &builds[i]};
    }
    bench_hold(contenders, count, 21);
    for (int i = 1; i < count; i++) {
        bench_require(memcmp(&builds[0].columns, &builds[i].columns, sizeof start) == 0 &&
                          builds[0].crossed_count == builds[i].crossed_count,
                      work);
    }
    printf("%-20s %.2f ns each", work, contenders[0].ns / TICKS / SLOTS);
    if (count > 2) {
        printf("; with AVX2, %.2f ns", contenders[2].ns / TICKS / SLOTS);
    }
    putchar('\n');
    char row[64];
    snprintf(row, sizeof row, "%s / no vector code", work);
    bench_figure(row, contenders[1].ns / contenders[0].ns, "x");
}

int main(void)
{
    if (scalar_advance == NULL) {
        puts("Skipped: only scripts/bench links in the builds to compare with.");
        return 0;
    }
    struct random random = {1};
    for (int i = 0; i < SLOTS; i++) {
        start.positions[i] = random_below(&random, CELL_UNITS);
        start.aims[i] = random_below(&random, CELL_UNITS);
        start.progress[i] = (int16_t)random_below(&random, CELL_UNITS);
        start.speeds[i] = (int16_t)(random_between(&random, 150, 360) * UNITS_PER_TICK_PER_SPEED);
        start.shares[i] = random_below(&random, SWEEP_WHOLE_SHARE);
        start.ticks_left[i] =
            (uint16_t)(random_chance(&random, 10) ? random_below(&random, 100) : 0);
    }
    compare("Movement", move);
    compare("Status timers", run_timers);
    compare("Shot interpolation", fly);
    return 0;
}
