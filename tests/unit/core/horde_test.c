#include "core/audit.h"
#include "support/harness.h"
#include "support/scene.h"
#include "unit/allocations.h"

static struct scene *horde(enum mode mode, int count)
{
    struct setup setup = setup_default();
    setup.mode = mode;
    setup.horde = count;
    return scene_start(setup, NULL);
}

TEST_EACH(a_horde_stays_whole_and_costs_no_life, MODE_COUNT)
{
    struct scene *scene = horde((enum mode)row, 300);
    const struct board *board = scene->board;
    int lives = board->now.purse.amounts[LIVES];
    for (int tick = 0; tick < 1000; tick++) {
        REQUIRE(board->enemies.pool.active == 300, "%d enemies at tick %d",
                board->enemies.pool.active, tick);
        game_step(scene->board);
    }
    struct error error;
    ck_assert_msg(board_audit(board, &error), "%s", error.text);
    ck_assert_int_gt(board->towers.count, 0);
    ck_assert_int_gt(board->now.leaks, 0);
    ck_assert_int_eq(board->now.purse.amounts[LIVES], lives);
    scene_free(scene);
}

TEST(a_steady_tick_allocates_nothing)
{
    long before_start = allocations_so_far();
    struct scene *scene = horde(MODE_MAZE, 2000);
    scene_run(scene, 2000);
    long before = allocations_so_far();
    int kills = scene->board->now.kills;
    scene_run(scene, 2000);
    long during = allocations_so_far() - before;
    ck_assert_int_gt(before, before_start);
    ck_assert_int_eq(during, 0);
    ck_assert_int_gt(scene->board->now.kills, kills);
    scene_free(scene);
}

TEST(past_the_limit_enemies_wait_their_turn)
{
    struct scene *scene = scene_sandbox("S..B", "{'rules':{'combat':{'max_enemies':3}}}");
    scene_spawn(scene, "grunt", 10, 0);
    for (int tick = 0; tick < 400; tick++) {
        game_step(scene->board);
        REQUIRE(scene->board->enemies.pool.active <= 3, "too many at tick %d", tick);
    }
    ck_assert_int_eq(scene->board->now.leaks, 10);
    scene_free(scene);
}
