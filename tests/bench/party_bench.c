/* What eight planners on one board cost whoever hosts them, in a whole game of each mode. */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include "base/text.h"
#include "bot/bot.h"
#include "match/playback.h"
#include "support/bench_timer.h"
#include "support/replays.h"
#include "sys/clock.h"

enum {
    SEEDS = 2,
    WORD_BYTES = 96,
};

static const double tick_ms = 1000.0 / TICKS_PER_SECOND;

/* Processor times of a tick, with the bots' thinking. */
struct party_cost {
    double total_ms;
    double worst_ms;
    int64_t ticks;
    int32_t peak_enemies;
};

static void play(const char *mode, int seed, struct party_cost *cost)
{
    char text[WORD_BYTES];
    struct error error;
    struct sample header;
    struct player bots[MAX_PARTY];

    text_format(text, sizeof text,
                "{\"redoubt\":2,\"mode\":\"%s\",\"seed\":%d,\"seats\":%d,\"coop\":true}", mode,
                seed, MAX_PARTY);
    sample_read(&header, text);
    struct match *match = match_resume(&header.replay, 0, NULL, &error);
    for (int seat = 0; seat < MAX_PARTY; seat++) {
        bench_require(
            bot_take_seat(&bots[seat], seat, "planner", (uint64_t)seat, match->content, &error),
            mode);
    }
    while (!match_is_over(match)) {
        int64_t start_ns = clock_cpu_ns();
        for (int seat = 0; seat < MAX_PARTY; seat++) {
            match_poll(match, &bots[seat], INT32_MAX);
        }
        match_step(match);
        double spent_ms = 1e-6 * (double)(clock_cpu_ns() - start_ns);
        cost->total_ms += spent_ms;
        cost->worst_ms = fmax(cost->worst_ms, spent_ms);
        cost->peak_enemies = int_max(cost->peak_enemies, match->boards[0]->enemies.pool.active);
    }
    cost->ticks += match->tick;
    for (int seat = 0; seat < MAX_PARTY; seat++) {
        player_free(&bots[seat]);
    }
    match_free(match);
    sample_free(&header);
}

static void measure(const char *mode)
{
    struct party_cost cost = {0};
    char work[WORD_BYTES];

    for (int seed = 1; seed <= SEEDS; seed++) {
        play(mode, seed, &cost);
    }
    text_format(work, sizeof work, "Eight planners, %s, most enemies", mode);
    bench_figure(work, cost.peak_enemies, "");
    text_format(work, sizeof work, "Eight planners, %s, mean tick", mode);
    bench_at_most(work, cost.total_ms / (double)cost.ticks, " ms", tick_ms / 10);
    text_format(work, sizeof work, "Eight planners, %s, worst tick", mode);
    bench_at_most(work, cost.worst_ms, " ms", tick_ms);
}

int main(void)
{
    measure("maze");
    measure("tiles");
    return EXIT_SUCCESS;
}
