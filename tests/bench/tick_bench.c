/*
 * A tick of the full rules under a horde: against the plain oracle, as the horde grows, and in
 * whole processes against release 1.0.
 */
#include <stdio.h>

#include "core/fingerprint.h"
#include "core/state/slot_order.h"
#include "support/bench_command.h"
#include "support/bench_timer.h"
#include "support/rule_oracle.h"
#include "support/scene.h"
#include "support/scratch.h"

enum {
    SIDE = 64,
    TOWERS = 200,
    /* Whole rounds of the targeting passes, of the statuses' pulses and of sorting the slots. */
    TICKS_A_RUN = 2 * SLOT_ORDER_TICKS,
    WARM_UP_TICKS = TICKS_A_RUN,
    TURNS = 9,
    PROCESS_TURNS = 3,
    TARGET_GROWTH = 11,
    TARGET_OVER_ORACLE = 6,
};

/* Every run plays the same ticks, from a copy whose cost is measured too and taken off. */
struct player {
    const struct board *start;
    struct board *board;
    struct board_hooks hooks;
    int ticks;
};

static void play(void *context)
{
    struct player *player = context;
    player->board = board_copy(player->board, player->start);
    player->board->hooks = player->hooks;
    for (int tick = 0; tick < player->ticks; tick++) {
        game_step(player->board);
    }
}

static struct scene *warmed_up(int enemies)
{
    struct scene *scene = scene_siege(SIDE, TOWERS, enemies);
    scene_run(scene, WARM_UP_TICKS);
    return scene;
}

/* Times each player, and its copying alone, and gives the difference for one tick. */
static void time_ticks(struct player players[], int count, double tick_ns[])
{
    struct player copiers[3];
    struct contender contenders[2 * COUNT_OF(copiers)];
    for (int i = 0; i < count; i++) {
        copiers[i] = (struct player){.start = players[i].start};
        contenders[2 * i] = (struct contender){.name = "play", .run = play, .context = &players[i]};
        contenders[2 * i + 1] =
            (struct contender){.name = "copy", .run = play, .context = &copiers[i]};
    }
    bench_hold(contenders, 2 * count, TURNS);
    for (int i = 0; i < count; i++) {
        tick_ns[i] = (contenders[2 * i].ns - contenders[2 * i + 1].ns) / TICKS_A_RUN;
        board_free(copiers[i].board);
    }
}

static void against_the_oracle(void)
{
    struct scene *scene = warmed_up(20000);
    struct player players[] = {
        {.start = scene->board, .ticks = TICKS_A_RUN},
        {.start = scene->board, .ticks = TICKS_A_RUN, .hooks = oracle_hooks()},
    };
    double tick_ns[COUNT_OF(players)];
    time_ticks(players, COUNT_OF(players), tick_ns);
    bench_require(board_fingerprint(players[0].board) == board_fingerprint(players[1].board),
                  "the oracle");
    printf("A tick with 20,000 enemies and 200 towers: %.0f us; the oracle's: %.0f us\n",
           tick_ns[0] / 1000, tick_ns[1] / 1000);
    bench_report("A tick, 20,000 enemies", "the oracle", tick_ns[1] / tick_ns[0],
                 TARGET_OVER_ORACLE);
    board_free(players[0].board);
    board_free(players[1].board);
    scene_free(scene);
}

static void as_the_horde_grows(void)
{
    static const int sizes[] = {2000, 20000, 200000};
    struct scene *scenes[COUNT_OF(sizes)];
    struct player players[COUNT_OF(sizes)];
    for (int i = 0; i < COUNT_OF(sizes); i++) {
        scenes[i] = warmed_up(sizes[i]);
        players[i] = (struct player){.start = scenes[i]->board, .ticks = TICKS_A_RUN};
    }
    double tick_ns[COUNT_OF(sizes)];
    time_ticks(players, COUNT_OF(sizes), tick_ns);
    for (int i = 0; i < COUNT_OF(sizes); i++) {
        printf("%6d enemies: %7.1f us a tick\n", sizes[i], tick_ns[i] / 1000);
    }
    bench_at_most("A tick, 20,000 enemies / 2,000", tick_ns[1] / tick_ns[0], "x", TARGET_GROWTH);
    bench_at_most("A tick, 200,000 enemies / 20,000", tick_ns[2] / tick_ns[1], "x", TARGET_GROWTH);
    bench_at_most("An enemy, brains apart", enemies_bytes_each(scenes[0]->content), " B", 96);
    for (int i = 0; i < COUNT_OF(sizes); i++) {
        board_free(players[i].board);
        scene_free(scenes[i]);
    }
}

/* Four minutes of game, with a bot that costs nothing, so that no fixed cost hides the growth. */
#define SIM_HORDE(program, enemies, ...)                                                    \
    BENCH_WORDS(program, "sim", "--bot", "idle", "--max-ticks", "4800", "--horde", enemies, \
                __VA_ARGS__)

static double ratio(const struct bench_command *over, const struct bench_command *under)
{
    return over->cost.processor_ns / under->cost.processor_ns;
}

/* A line of results has the game's last fingerprint, so equal lines mean equal games. */
static void against_release_1_0(void)
{
    const char *release = bench_release_1_0("sim --horde, 1.0's rules");
    if (release == NULL) {
        return;
    }
    struct bench_command runs[] = {
        {SIM_HORDE(bench_program, "20000", "--json", "--rules", "1"), .output = "small"},
        {SIM_HORDE(bench_program, "200000", "--json", "--rules", "1"), .output = "large"},
        {SIM_HORDE(release, "20000", "--json"), .output = "old-small"},
        {SIM_HORDE(release, "200000", "--json"), .output = "old-large"},
    };
    bench_hold_commands(runs, COUNT_OF(runs), PROCESS_TURNS);
    bench_require(bench_files_are_equal("small", "old-small") &&
                      bench_files_are_equal("large", "old-large"),
                  "1.0");
    bench_report("sim --horde 20000", "1.0", ratio(&runs[2], &runs[0]), 1);
    bench_report("sim --horde 200000", "1.0", ratio(&runs[3], &runs[1]), 1);
    bench_at_most("sim --horde 200000 / 20000, 1.0's rules", ratio(&runs[1], &runs[0]), "x",
                  TARGET_GROWTH);
    bench_figure("sim --horde 200000 / 20000, in 1.0", ratio(&runs[3], &runs[2]), "x");
}

static void under_the_latest_rules(void)
{
    struct bench_command runs[] = {
        {SIM_HORDE(bench_program, "20000", "--json"), .output = "small"},
        {SIM_HORDE(bench_program, "200000", "--json"), .output = "large"},
    };
    bench_hold_commands(runs, COUNT_OF(runs), PROCESS_TURNS);
    bench_at_most("sim --horde 200000 / 20000", ratio(&runs[1], &runs[0]), "x", TARGET_GROWTH);
}

int main(void)
{
    against_the_oracle();
    as_the_horde_grows();
    scratch_enter();
    against_release_1_0();
    under_the_latest_rules();
    return 0;
}
