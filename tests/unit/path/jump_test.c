#include "path/jump.h"

#include <stdlib.h>

#include "base/memory.h"
#include "base/random.h"
#include "path/finder.h"
#include "support/cost_map_oracle.h"
#include "support/harness.h"

static void scatter_rocks(struct cost_map *map, struct random *random, int side, int rocks)
{
    uint8_t *costs;
    MEMORY_NEW(costs, side * side);
    memset(costs, 1, (size_t)side * (size_t)side);
    for (int rock = 0; rock < rocks; rock++) {
        costs[random_below(random, side * side)] = COST_BLOCKED;
    }
    cost_map_load(map, side, side, costs);
    free(costs);
}

static struct search_problem problem_of(const struct cost_map *map, enum search_algorithm algorithm,
                                        bool diagonals, const struct point ends[2])
{
    struct search_problem problem = {
        .map = map, .method = search_method_plain(algorithm), .start = ends[0], .goal = ends[1]};
    problem.method.diagonals = diagonals;
    return problem;
}

static struct search_outcome run(struct finder *finder, struct search_problem problem)
{
    finder_run(finder, &problem, NULL);
    return finder->outcome;
}

/* Few rocks make long sweeps, each with many turns. */
TEST_EACH(what_is_remembered_changes_neither_the_length_nor_the_work, 2)
{
    struct random random = {(uint64_t)row};
    struct cost_map map = {0};
    struct finder old = {0};
    struct finder plain = {0};
    for (int trial = 0; trial < 600; trial++) {
        if (trial % 30 == 0) {
            scatter_rocks(&map, &random, 48, 10 + trial);
        }
        struct point ends[2];
        ends[0] = cost_map_random_point(&map, &random);
        ends[1] = cost_map_random_point(&map, &random);
        struct finder new = {0};
        struct search_outcome fresh = run(&new, problem_of(&map, SEARCH_JPS, row, ends));
        struct search_outcome reused = run(&old, problem_of(&map, SEARCH_JPS, row, ends));
        struct search_outcome astar = run(&plain, problem_of(&map, SEARCH_ASTAR, row, ends));
        REQUIRE(reused.status == astar.status && reused.route.length == astar.route.length,
                "trial %d", trial);
        REQUIRE(reused.expanded == fresh.expanded && reused.route.length == fresh.route.length,
                "trial %d", trial);
        finder_free(&new);
    }
    finder_free(&old);
    finder_free(&plain);
    cost_map_free(&map);
}

TEST(only_the_ends_and_the_cells_at_a_corner_of_a_wall_are_queued)
{
    static const uint8_t costs[] = {
        1, 1, 1, 1, 1, 1, 1, /**/
        1, 1, 1, 1, 1, 1, 1, /**/
        1, 1, 1, 1, 1, 1, 1, /**/
        1, 1, 1, 1, 0, 1, 1, /**/
        1, 1, 1, 1, 0, 1, 1,
    };
    struct cost_map map = {0};
    struct stepper stepper = {0};
    cost_map_load(&map, 7, 5, costs);
    struct search_problem problem =
        problem_of(&map, SEARCH_JPS, true, (struct point[]){{0, 4}, {6, 4}});
    stepper_start(&stepper, &problem);
    stepper_seek(&stepper, INT32_MAX, STEPPER_ALL_EVENTS);
    ck_assert_int_eq(stepper.state.meeting_g, 4 * SEARCH_STRAIGHT + 3 * SEARCH_DIAGONAL);
    ck_assert_int_eq(stepper.state.expanded, 3);
    ck_assert_int_eq(search_state_cell(&stepper.state, SIDE_START, (struct point){2, 2}).status,
                     CELL_STATUS_UNREACHED);
    struct search_cell turn = search_state_cell(&stepper.state, SIDE_START, (struct point){5, 2});
    ck_assert_int_eq(jump_last_move(true, search_cell_parent(&turn), (struct point){5, 2}), EAST);
    stepper_free(&stepper);
    cost_map_free(&map);
}

/* The sides pass a word of stops, and the reach of a link. The teaching search has no cache. */
TEST_EACH(cached_jumps_and_an_outline_agree_with_the_teaching_search, 2)
{
    struct random random = random_stream(3, (uint64_t)row);
    struct cost_map map = {0};
    struct finder finder = {.outcome.route.is_outline = true};
    struct search_outcome taught = {0};
    for (int trial = 0; trial < 60; trial++) {
        if (trial % 20 == 0) {
            scatter_rocks(&map, &random, 128 + trial / 20, 40 + trial * trial * 2);
        }
        struct point ends[2];
        ends[0] = cost_map_random_point(&map, &random);
        ends[1] = cost_map_random_point(&map, &random);
        const struct search_problem problem = problem_of(&map, SEARCH_JPS, row, ends);
        const struct search_outcome tuned = run(&finder, problem);
        stepper_start(&finder.stepper, &problem);
        stepper_finish(&finder.stepper);
        search_outcome_read(&taught, &finder.stepper);
        REQUIRE(tuned.expanded == taught.expanded &&
                    tuned.route.straight == taught.route.straight &&
                    tuned.route.diagonal == taught.route.diagonal,
                "trial %d", trial);
    }
    search_route_free(&taught.route);
    finder_free(&finder);
    cost_map_free(&map);
}

TEST(a_full_cache_takes_no_more_and_is_emptied_for_the_next_query)
{
    struct random random = {1};
    struct cost_map map = {0};
    struct search search = {0};
    scatter_rocks(&map, &random, 100, 1000);
    const struct point ends[] = {{1, 1}, {98, 98}};
    const struct search_problem problem = problem_of(&map, SEARCH_JPS, true, ends);
    search_start(&search, &problem);
    search_run(&search, INT32_MAX);
    const int32_t expanded = search.expanded;
    ck_assert_int_gt(expanded, 100);

    search_start(&search, &problem);
    search_run(&search, 20);
    search.cache.known_count = JUMP_CACHE_LIMIT - 1;
    search_run(&search, INT32_MAX);
    ck_assert_int_eq(search.expanded, expanded);
    ck_assert_int_eq(search.cache.known_count, JUMP_CACHE_LIMIT - 1);

    search_start(&search, &problem);
    search_run(&search, INT32_MAX);
    ck_assert_int_eq(search.expanded, expanded);
    ck_assert_int_lt(search.cache.known_count, JUMP_CACHE_LIMIT / 2);
    search_free(&search);
    cost_map_free(&map);
}
