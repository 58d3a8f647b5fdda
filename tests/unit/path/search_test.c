/* Every search against an oracle, and the tuned ones against the teaching ones. */
#include "path/finder.h"

#include <math.h>
#include <stdlib.h>

#include "base/macros.h"
#include "base/memory.h"
#include "support/cost_map_oracle.h"
#include "support/harness.h"

/* One finder and one map serve every trial, as they do in the program. */
struct trial {
    struct random random;
    struct cost_map map;
    struct search_problem problem;
    struct finder finder;
};

static void trial_free(struct trial *trial)
{
    finder_free(&trial->finder);
    cost_map_free(&trial->map);
}

static void choose_ends(struct trial *trial)
{
    trial->problem.map = &trial->map;
    trial->problem.start = cost_map_random_point(&trial->map, &trial->random);
    trial->problem.goal = cost_map_random_point(&trial->map, &trial->random);
}

static double oracle_length(const struct search_problem *problem)
{
    return cost_map_oracle_length(problem->map, problem->start, problem->goal,
                                  problem->method.diagonals);
}

/* By separating axes, in half cells: does the line touch the square of a cell? */
static bool line_touches(struct point from, struct point to, struct point cell)
{
    int sides = 0;
    for (int corner = 0; corner < 4; corner++) {
        int x = 2 * (cell.x - from.x) + (corner & 1 ? 1 : -1);
        int y = 2 * (cell.y - from.y) + (corner & 2 ? 1 : -1);
        sides += int_compare(x * (to.y - from.y), y * (to.x - from.x));
    }
    return abs(sides) < 4;
}

static double walk_line(const struct cost_map *map, struct point from, struct point to)
{
    for (struct point at = {0, int_min(from.y, to.y)}; at.y <= int_max(from.y, to.y); at.y++) {
        for (at.x = int_min(from.x, to.x); at.x <= int_max(from.x, to.x); at.x++) {
            if (cost_map_at(map, at) == COST_BLOCKED && line_touches(from, to, at)) {
                return 0;
            }
        }
    }
    return hypot(to.x - from.x, to.y - from.y);
}

static double walk_route(const struct search_problem *problem, const struct search_route *route)
{
    REQUIRE(point_equal(route->cells[0], problem->start), "the route starts elsewhere");
    REQUIRE(point_equal(route->cells[route->count - 1], problem->goal), "it ends elsewhere");
    double length = 0;
    for (int index = 1; index < route->count; index++) {
        struct point from = route->cells[index - 1];
        struct point to = route->cells[index];
        double cost = route->is_any_angle
                          ? walk_line(problem->map, from, to)
                          : cost_map_oracle_move(problem->map, from, to, problem->method.diagonals);
        REQUIRE(cost > 0, "move %d is not legal", index);
        length += cost;
    }
    double reported = (double)route->length / SEARCH_STRAIGHT;
    REQUIRE(fabs(reported - length) < (route->is_any_angle ? 3e-4 * route->count : 1e-4),
            "%f for %f", reported, length);
    return length;
}

/* Returns whether there is a route. */
static bool check_outcome(const struct search_problem *problem,
                          const struct search_outcome *outcome, int count)
{
    double best = oracle_length(problem);
    REQUIRE(outcome->status == (best >= 0 ? SEARCH_FOUND : SEARCH_EXHAUSTED), "trial %d", count);
    if (best >= 0) {
        double length = walk_route(problem, &outcome->route);
        bool has_caveat = search_method_caveat(&problem->method, problem->map) != NULL;
        REQUIRE(has_caveat || length < best + 1e-6, "trial %d: %f, not %f", count, length, best);
    }
    return best >= 0;
}

TEST_EACH(a_route_is_legal_and_is_shortest_unless_there_is_a_caveat, SEARCH_ALGORITHM_COUNT)
{
    struct trial trial = {.random = random_stream(1, (uint64_t)row)};
    int found = 0;
    for (int count = 0; count < 3000; count++) {
        if (count % 3 == 0) {
            trial.problem.method = search_randomize(&trial.map, &trial.random, row, 18);
        } else if (count % 3 == 1) {
            cost_map_set(&trial.map, cost_map_random_point(&trial.map, &trial.random),
                         (uint8_t)(count % 2));
        }
        choose_ends(&trial);
        finder_run(&trial.finder, &trial.problem, NULL);
        found += check_outcome(&trial.problem, &trial.finder.outcome, count);
    }
    ck_assert_int_gt(found, 1000);
    trial_free(&trial);
}

TEST_EACH(a_tuned_search_takes_the_same_cells_as_its_teaching_one, SEARCH_JPS + 1)
{
    struct trial trial = {.random = random_stream(2, (uint64_t)row)};
    struct search *tuned = &trial.finder.tuned;
    struct stepper *stepper = &trial.finder.stepper;
    struct search_route routes[2] = {0};
    for (int count = 0; count < 400;) {
        trial.problem.method = search_randomize(&trial.map, &trial.random, row, 18);
        count += search_method_is_tuned(&trial.problem.method);
        if (!search_method_is_tuned(&trial.problem.method)) {
            continue;
        }
        choose_ends(&trial);
        search_start(tuned, &trial.problem);
        stepper_start(stepper, &trial.problem);
        while (stepper_step(stepper) && step_has_take(&stepper->state.this_step)) {
            const struct search_event *take = &stepper->state.this_step.take;
            struct frontier *side = &tuned->sides[take->side];
            const int32_t key =
                frontier_key(side, row == SEARCH_BFS ? FRONTIER_FIRST + tuned->expanded
                                                     : rank_queue_first(&side->queue)->item);
            REQUIRE(point_equal(search_point(tuned, key), take->at) &&
                        frontier_g(side, key) == take->g,
                    "trial %d, step %d", count, stepper->state.step);
            search_run(tuned, stepper->state.step);
        }
        search_run(tuned, INT32_MAX);
        search_read_route(tuned, &routes[0]);
        stepper_read_route(stepper, &routes[1]);
        REQUIRE(tuned->expanded == stepper->state.expanded && routes[0].count == routes[1].count,
                "trial %d", count);
        for (int index = 0; index < routes[0].count; index++) {
            REQUIRE(point_equal(routes[0].cells[index], routes[1].cells[index]), "trial %d", count);
        }
    }
    search_route_free(&routes[0]);
    search_route_free(&routes[1]);
    trial_free(&trial);
}

static void edit_at_random(struct trial *trial)
{
    for (int edits = random_between(&trial->random, 1, 4); edits > 0; edits--) {
        struct point at = cost_map_random_point(&trial->map, &trial->random);
        if (random_chance(&trial->random, 20)) {
            trial->problem.start =
                cost_map_at(&trial->map, at) != COST_BLOCKED ? at : trial->problem.start;
        } else if (!point_equal(at, trial->problem.start) &&
                   !point_equal(at, trial->problem.goal)) {
            int cost = random_chance(&trial->random, 80)
                           ? random_below(&trial->random, 2)
                           : random_between(&trial->random, 2, COST_HIGHEST);
            cost_map_set(&trial->map, at, (uint8_t)cost);
        }
    }
}

TEST(dstar_lite_is_shortest_after_each_of_many_edits)
{
    struct trial trial = {.random = random_stream(3, 0)};
    struct stepper stepper = {.rewindable = true};
    int repairs = 0;
    for (int count = 0; count < 6000; count++) {
        if (count % 30 == 0) {
            trial.problem.method =
                search_randomize(&trial.map, &trial.random, SEARCH_DSTAR_LITE, 14);
            choose_ends(&trial);
            stepper_start(&stepper, &trial.problem);
        }
        stepper_seek(&stepper, random_below(&trial.random, 30),
                     random_between(&trial.random, 1, 9));
        edit_at_random(&trial);
        if (stepper_repair(&stepper, &trial.problem)) {
            repairs++;
        } else {
            stepper_start(&stepper, &trial.problem);
        }
        stepper_seek(&stepper, INT32_MAX, STEPPER_ALL_EVENTS);
        search_outcome_read(&trial.finder.outcome, &stepper);
        ck_assert_ptr_null(search_method_caveat(&trial.problem.method, &trial.map));
        check_outcome(&trial.problem, &trial.finder.outcome, count);
    }
    ck_assert_int_gt(repairs, 2000);
    stepper_free(&stepper);
    trial_free(&trial);
}

static void load_open(struct cost_map *map, int side, uint8_t cost)
{
    uint8_t *costs = memory_new((size_t)side * (size_t)side, 1);
    memset(costs, cost, (size_t)side * (size_t)side);
    cost_map_load(map, side, side, costs);
    free(costs);
}

static const struct search_outcome *run(struct trial *trial, struct search_method method,
                                        struct point start, struct point goal)
{
    trial->problem.map = &trial->map;
    trial->problem.method = method;
    trial->problem.start = start;
    trial->problem.goal = goal;
    finder_run(&trial->finder, &trial->problem, NULL);
    return &trial->finder.outcome;
}

TEST(a_repair_near_the_start_takes_few_of_the_cells_that_a_fresh_search_does)
{
    struct trial trial = {0};
    const struct new_wall wall = {{2, 15}, 1};
    const struct point ends[] = {{1, 15}, {29, 15}};
    load_open(&trial.map, 31, 1);
    for (int y = 3; y < 28; y++) {
        cost_map_set(&trial.map, (struct point){15, y}, COST_BLOCKED);
    }
    cost_map_set(&trial.map, wall.at, COST_BLOCKED);
    struct search_method method = search_method_plain(SEARCH_DSTAR_LITE);
    int fresh = run(&trial, method, ends[0], ends[1])->expanded;
    trial.problem.new_walls = &wall;
    trial.problem.new_wall_count = 1;
    ck_assert_int_lt(run(&trial, method, ends[0], ends[1])->expanded, fresh / 20);
    ck_assert(check_outcome(&trial.problem, &trial.finder.outcome, 0));
    trial_free(&trial);
}

TEST(theta_crosses_open_ground_in_one_line_and_is_never_longer_than_moves)
{
    struct trial trial = {.random = random_stream(4, 0)};
    struct search_method method = search_method_plain(SEARCH_THETA);
    load_open(&trial.map, 20, 1);
    ck_assert_int_eq(run(&trial, method, (struct point){1, 2}, (struct point){18, 9})->route.count,
                     2);
    int shorter = 0;
    for (int count = 0; count < 1000; count++) {
        cost_map_randomize(&trial.map, &trial.random, 18, false);
        choose_ends(&trial);
        method.diagonals = count % 2;
        if (run(&trial, method, trial.problem.start, trial.problem.goal)->status == SEARCH_FOUND) {
            double saved = oracle_length(&trial.problem) -
                           walk_route(&trial.problem, &trial.finder.outcome.route);
            REQUIRE(saved > -1e-3, "trial %d is longer by %f", count, -saved);
            shorter += saved > 0.01;
        }
    }
    ck_assert_int_gt(shorter, 100);
    trial_free(&trial);
}

TEST(a_heuristic_that_is_not_consistent_needs_reopening)
{
    struct trial trial = {.random = random_stream(5, 0)};
    struct search_method method = search_method_plain(SEARCH_ASTAR);
    method.heuristic = HEURISTIC_STRIPED;
    int misled = 0;
    for (int count = 0; count < 500; count++) {
        cost_map_randomize(&trial.map, &trial.random, 18, true);
        choose_ends(&trial);
        method.reopening = REOPEN_NEVER;
        int64_t closed = run(&trial, method, trial.problem.start, trial.problem.goal)->route.length;
        method.reopening = REOPEN_CHEAPER;
        misled +=
            run(&trial, method, trial.problem.start, trial.problem.goal)->route.length < closed;
        ck_assert_ptr_null(search_method_caveat(&method, &trial.map));
        check_outcome(&trial.problem, &trial.finder.outcome, count);
    }
    ck_assert_int_gt(misled, 10);
    trial_free(&trial);
}

TEST_EACH(a_tree_search_is_shortest_too_and_stops_at_its_limit, 2)
{
    struct trial trial = {.random = random_stream(6, 0)};
    struct search_method method = search_method_plain(row == 0 ? SEARCH_IDDFS : SEARCH_IDASTAR);
    method.reopening = REOPEN_ALWAYS;
    for (int count = 0; count < 300; count++) {
        cost_map_randomize(&trial.map, &trial.random, 4, row == 1);
        choose_ends(&trial);
        check_outcome(&trial.problem, run(&trial, method, trial.problem.start, trial.problem.goal),
                      count);
    }
    load_open(&trial.map, 30, 2);
    method.limit = 5000;
    const struct search_outcome *outcome =
        run(&trial, method, (struct point){0, 0}, (struct point){29, 29});
    ck_assert_int_eq(outcome->status, SEARCH_STOPPED);
    ck_assert_int_eq(outcome->expanded, 5000);
    ck_assert_int_eq(outcome->route.count, 0);
    trial_free(&trial);
}

TEST_EACH(a_search_that_needs_just_its_limit_is_not_stopped, SEARCH_ALGORITHM_COUNT)
{
    struct trial trial = {.random = random_stream(9, (uint64_t)row)};
    for (int count = 0; count < 50; count++) {
        struct search_method method = search_randomize(&trial.map, &trial.random, row, 8);
        choose_ends(&trial);
        struct search_outcome whole = *run(&trial, method, trial.problem.start, trial.problem.goal);
        for (method.limit = whole.expanded; method.limit >= int_max(whole.expanded - 1, 1);
             method.limit--) {
            ck_assert_int_eq(run(&trial, method, trial.problem.start, trial.problem.goal)->status,
                             method.limit == whole.expanded ? whole.status : SEARCH_STOPPED);
        }
    }
    trial_free(&trial);
}

static bool stop_at_once(void *reports, const char *unit, int64_t done, int64_t total)
{
    ck_assert_str_eq(unit, "steps");
    ck_assert_int_le(done, total);
    ++*(int *)reports;
    return false;
}

TEST(the_search_before_a_repair_can_be_stopped)
{
    int reports = 0;
    struct trial trial = {0};
    const struct new_wall wall = {{1, 0}, 1};
    struct stepper *stepper = &trial.finder.stepper;
    load_open(&trial.map, 100, 1);
    cost_map_set(&trial.map, wall.at, COST_BLOCKED);
    trial.problem = (struct search_problem){
        &trial.map, search_method_plain(SEARCH_DSTAR_LITE), {0, 0}, {99, 99}, &wall, 1};
    stepper->progress = &(struct progress){stop_at_once, &reports};
    stepper_start(stepper, &trial.problem);
    ck_assert_int_eq(reports, 1);
    ck_assert_int_eq(stepper->state.pass, 0);
    ck_assert_int_eq(cost_map_at(stepper->problem.map, wall.at), COST_BLOCKED);
    trial_free(&trial);
}

TEST(the_tie_break_decides_how_much_of_open_ground_astar_takes)
{
    static const int expanded[TIES_COUNT] = {
        [TIES_LOW_H] = 19, [TIES_OLDEST] = 100, [TIES_NEWEST] = 19, [TIES_HIGH_H] = 100};
    struct trial trial = {0};
    struct search_method method = search_method_plain(SEARCH_ASTAR);
    load_open(&trial.map, 10, 1);
    for (int ties = 0; ties < TIES_COUNT; ties++) {
        method.ties = (enum tie_break)ties;
        const struct search_outcome *outcome =
            run(&trial, method, (struct point){0, 0}, (struct point){9, 9});
        ck_assert_int_eq(outcome->expanded, expanded[ties]);
        ck_assert_int_eq(outcome->route.cells[1].y, ties == TIES_NEWEST);
    }
    trial_free(&trial);
}

TEST(a_length_may_pass_32_bits)
{
    struct trial trial = {0};
    load_open(&trial.map, 701, 9);
    for (int y = 1; y < 701; y += 2) {
        for (int x = 0; x < 700; x++) {
            cost_map_set(&trial.map, (struct point){x + (y % 4 == 3), y}, COST_BLOCKED);
        }
    }
    struct search_method method = search_method_plain(SEARCH_ASTAR);
    run(&trial, method, (struct point){0, 0}, (struct point){700, 700});
    const struct frontier *side = &trial.finder.tuned.sides[SIDE_START];
    int64_t g = frontier_g(side, trial.finder.tuned.meeting_key);
    ck_assert_int_eq(g, (351 * 700 + 700) * 9LL * SEARCH_STRAIGHT);
    ck_assert_int_gt(g, UINT32_MAX);
    method.ties = TIES_OLDEST;
    ck_assert_int_eq(
        run(&trial, method, (struct point){0, 0}, (struct point){700, 700})->route.length, g);
    ck_assert_int_eq(trial.finder.stepper.state.meeting_g, g);
    trial_free(&trial);
}

TEST(jump_points_on_weights_are_refused_with_a_reason)
{
    struct cost_map map = {0};
    struct search_method method = search_method_plain(SEARCH_JPS);
    load_open(&map, 3, 1);
    cost_map_set(&map, (struct point){1, 1}, 5);
    ck_assert_contains(search_method_refusal(&method, &map), "weights");
    cost_map_set(&map, (struct point){1, 1}, COST_BLOCKED);
    ck_assert_ptr_null(search_method_refusal(&method, &map));
    cost_map_free(&map);
}

TEST(the_plain_exact_searches_carry_no_caveat)
{
    struct cost_map map = {0};
    load_open(&map, 3, 1);
    for (int algorithm = 0; algorithm < SEARCH_ALGORITHM_COUNT; algorithm++) {
        struct search_method method = search_method_plain((enum search_algorithm)algorithm);
        bool is_inexact =
            algorithm == SEARCH_GREEDY || algorithm == SEARCH_DFS || algorithm == SEARCH_THETA;
        ck_assert((search_method_caveat(&method, &map) != NULL) == is_inexact);
        method.diagonals = true;
        ck_assert((search_method_caveat(&method, &map) != NULL) ==
                  (is_inexact || algorithm == SEARCH_BFS || algorithm == SEARCH_IDDFS));
    }
    cost_map_free(&map);
}
