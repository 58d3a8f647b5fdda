#include "core/combat/enemy.h"
#include "core/state/slot_order.h"
#include "support/board_audit.h"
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
    int lives = board->state.purses[0].amounts[LIVES];
    for (int tick = 0; tick < 1000; tick++) {
        REQUIRE(board->enemies.pool.active == 300, "%d enemies at tick %d",
                board->enemies.pool.active, tick);
        game_step(scene->board);
    }
    struct error error;
    ck_assert_msg(board_audit(board, &error), "%s", error.text);
    ck_assert_int_gt(board->towers.count, 0);
    ck_assert_int_gt(board->state.leaks, 0);
    ck_assert_int_eq(board->state.purses[0].amounts[LIVES], lives);
    scene_free(scene);
}

TEST(sorting_the_slots_changes_nothing_in_the_game)
{
    struct scene *scene = scene_siege(24, 30, 400);
    struct board *sorted = board_copy(NULL, scene->board);
    struct error error;
    for (int tick = 0; tick < 400; tick++) {
        if (tick == 200) { /* so that there are free slots to close up */
            scene->board->ruleset.horde = sorted->ruleset.horde = 0;
        }
        game_step(scene->board);
        game_step(sorted);
        if (tick % 23 == 0) {
            slot_order_restore(sorted);
            REQUIRE(boards_equal(scene->board, sorted, &error), "%s", error.text);
            REQUIRE(board_audit(sorted, &error), "%s", error.text);
        }
    }
    ck_assert_int_gt(sorted->enemies.pool.active, 0);
    ck_assert_int_lt(sorted->enemies.pool.span, scene->board->enemies.pool.span);
    board_free(sorted);
    scene_free(scene);
}

TEST(a_large_horde_is_sorted_by_kind_from_its_first_tick)
{
    struct scene *scene = horde(MODE_MAZE, SLOT_ORDER_LEAST_ENEMIES);
    scene_run(scene, 1);
    const struct enemy *records = scene->board->enemies.records;
    for (int slot = 1; slot < SLOT_ORDER_LEAST_ENEMIES; slot++) {
        REQUIRE(records[slot - 1].kind <= records[slot].kind, "slot %d is out of order", slot);
    }
    scene_free(scene);
}

TEST(a_step_of_any_flight_is_its_length_over_its_steps)
{
    for (struct point at = {1, 0}; at.x < MAX_BOARD_SIDE; at.x++) {
        for (at.y = 0; at.y <= at.x; at.y++) {
            uint64_t squared = (uint64_t)(at.x * at.x + at.y * at.y) * CELL_UNITS * CELL_UNITS;
            REQUIRE(flight_step_units(at, (struct point){0, 0}) ==
                        (int32_t)int_sqrt(squared) / at.x,
                    "from %d,%d", at.x, at.y);
        }
    }
}

/* A list may double at a new peak, but once the peaks are known nothing at all is allocated. */
TEST(a_steady_tick_allocates_nothing)
{
    long at_first = allocations_so_far();
    struct scene *scene = horde(MODE_MAZE, 2000);
    ck_assert_int_gt(allocations_so_far(), at_first);
    scene_run(scene, 1000);
    struct board *start = board_copy(NULL, scene->board);
    long counts[2];
    for (int pass = 0; pass < COUNT_OF(counts); pass++) {
        scene->board = board_copy(scene->board, start);
        long before = allocations_so_far();
        scene_run(scene, 2000);
        counts[pass] = allocations_so_far() - before;
    }
    ck_assert_int_lt(counts[0], 8);
    ck_assert_int_eq(counts[1], 0);
    ck_assert_int_gt(scene->board->state.kills, start->state.kills);
    board_free(start);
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
    ck_assert_int_eq(scene->board->state.leaks, 10);
    scene_free(scene);
}
