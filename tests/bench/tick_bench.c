/* A tick of the full rules under a horde: against the plain oracle, and as the horde grows. */
#include <stdio.h>

#include "core/fingerprint.h"
#include "support/bench_timer.h"
#include "support/rule_oracle.h"
#include "support/scene.h"

enum {
    SIDE = 64,
    TOWERS = 200,
    WARM_UP_TICKS = 200,
    /* Whole rounds of the targeting passes and of the statuses' pulses. */
    TICKS_A_RUN = 80,
    TURNS = 15,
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
    bench_report("A tick, 20,000 enemies", "the oracle", tick_ns[1] / tick_ns[0], 15);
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
    bench_at_most("A tick, 20,000 enemies / 2,000", tick_ns[1] / tick_ns[0], "x", 11);
    bench_at_most("A tick, 200,000 enemies / 20,000", tick_ns[2] / tick_ns[1], "x", 11);
    bench_at_most("An enemy, brains apart", enemies_bytes_each(scenes[0]->content), " B", 96);
    for (int i = 0; i < COUNT_OF(sizes); i++) {
        board_free(players[i].board);
        scene_free(scenes[i]);
    }
}

int main(void)
{
    against_the_oracle();
    as_the_horde_grows();
    return 0;
}
