#include "path/search.h"

#include <stdlib.h>

#include "base/hash.h"
#include "base/macros.h"
#include "base/memory.h"
#include "path/search_route.h"
#include "support/cost_map_oracle.h"
#include "support/harness.h"

/* One search and one map serve every trial, as they do in the program. */
struct trial {
    struct random random;
    struct cost_map map;
    struct search search;
    struct search_route route;
    struct search_method method;
};

static void trial_free(struct trial *trial)
{
    search_free(&trial->search);
    search_route_free(&trial->route);
    cost_map_free(&trial->map);
}

static void start_anywhere(struct trial *trial)
{
    struct point start = cost_map_random_point(&trial->map, &trial->random);
    struct point goal = cost_map_random_point(&trial->map, &trial->random);
    search_start(&trial->search, &trial->map, &trial->method, start, goal);
}

static void randomize(struct trial *trial, int algorithm, int max_side)
{
    bool weighted = algorithm != SEARCH_JPS && random_chance(&trial->random, 60);
    cost_map_randomize(&trial->map, &trial->random, max_side, weighted);
    trial->method = search_method_plain((enum search_algorithm)algorithm);
    trial->method.diagonals = random_chance(&trial->random, 50);
    trial->method.heuristic = (enum heuristic)random_below(&trial->random, HEURISTIC_COUNT);
    if (random_chance(&trial->random, 30)) {
        trial->method.weight = random_below(&trial->random, 3 * SEARCH_WEIGHT_ONE);
    }
}

static double walk_route(const struct trial *trial)
{
    const struct search_route *route = &trial->route;
    REQUIRE(point_equal(route->cells[0], trial->search.start), "the route starts elsewhere");
    REQUIRE(point_equal(route->cells[route->count - 1], trial->search.goal), "it ends elsewhere");
    double length = 0;
    for (int index = 1; index < route->count; index++) {
        double cost = cost_map_oracle_move(&trial->map, route->cells[index - 1],
                                           route->cells[index], trial->method.diagonals);
        REQUIRE(cost > 0, "move %d is not legal", index);
        length += cost;
    }
    double reported = (double)search_route_length(route) / SEARCH_STRAIGHT;
    REQUIRE(reported > length - 1e-4 && reported < length + 1e-4, "%f for %f", reported, length);
    return length;
}

TEST_EACH(a_route_is_legal_and_is_shortest_unless_there_is_a_caveat, SEARCH_ALGORITHM_COUNT)
{
    struct trial trial = {.random = random_stream(1, (uint64_t)row)};
    int found = 0;
    for (int count = 0; count < 3000; count++) {
        if (count % 3 == 0) {
            randomize(&trial, row, 18);
        } else if (count % 3 == 1) {
            cost_map_set(&trial.map, cost_map_random_point(&trial.map, &trial.random),
                         (uint8_t)(count % 2));
        }
        start_anywhere(&trial);
        search_run(&trial.search);
        search_route_read(&trial.route, &trial.search);
        double best = cost_map_oracle_length(&trial.map, trial.search.start, trial.search.goal,
                                             trial.method.diagonals);
        REQUIRE((best >= 0) == (trial.search.status == SEARCH_FOUND), "trial %d", count);
        if (best >= 0) {
            double length = walk_route(&trial);
            bool has_caveat = search_method_caveat(&trial.method, &trial.map) != NULL;
            REQUIRE(has_caveat || length < best + 1e-6, "trial %d: %f, not %f", count, length,
                    best);
            found++;
        }
    }
    ck_assert_int_gt(found, 1000);
    trial_free(&trial);
}

/* Everything that a screen or a trace can see. */
static uint64_t digest(const struct search *search)
{
    const struct search_step *last = &search->last;
    int32_t head[] = {(int32_t)search->status, search->round,      search->looks,
                      search->expanded,        search->side,       search->current,
                      (int32_t)last->kind,     last->at.x,         last->at.y,
                      (int32_t)last->g,        search->meeting_key};
    uint64_t hash = hash_words(head, COUNT_OF(head), 0);
    for (int side = 0; side <= (search->method.algorithm == SEARCH_BIDIRECTIONAL); side++) {
        const struct frontier *frontier = &search->sides[side];
        for (int index = 1; index < frontier->node_count; index++) {
            const struct search_node *node = &frontier->nodes[index];
            int32_t words[] = {(int32_t)node->g, node->key, node->parent, node->is_taken,
                               frontier->node_of[node->key]};
            hash = hash_words(words, COUNT_OF(words), hash);
        }
        int32_t queue[HASH_MAX_WORDS];
        hash = hash_words(queue, frontier_list(frontier, queue, HASH_MAX_WORDS), hash);
    }
    return hash;
}

TEST_EACH(every_way_to_a_step_gives_the_same_state, SEARCH_ALGORITHM_COUNT)
{
    struct trial trial = {.random = random_stream(2, (uint64_t)row), .search.rewindable = true};
    struct search *search = &trial.search;
    static struct {
        uint64_t digest;
        int round, looks;
    } seen[2000];
    for (int count = 0; count < 150; count++) {
        randomize(&trial, row, 10);
        start_anywhere(&trial);
        int steps = 0;
        do {
            seen[steps].digest = digest(search);
            seen[steps].round = search->round;
            seen[steps++].looks = search->looks;
        } while (search_step(search));
        for (int step = steps - 2; step >= 0; step--) {
            REQUIRE(search_step_back(search), "stuck at step %d", step);
            REQUIRE(digest(search) == seen[step].digest, "trial %d, back to %d", count, step);
        }
        REQUIRE(!search_step_back(search), "went back past the start");
        for (int seek = 0; seek < 20; seek++) {
            int step = random_below(&trial.random, steps);
            search_seek(search, seen[step].round, seen[step].looks);
            REQUIRE(digest(search) == seen[step].digest, "trial %d, leap to %d", count, step);
        }
        search_run(search);
        REQUIRE(digest(search) == seen[steps - 1].digest, "trial %d, run", count);
    }
    trial_free(&trial);
}

TEST_EACH(the_queue_is_listed_in_the_order_in_which_it_leaves, SEARCH_ALGORITHM_COUNT)
{
    struct trial trial = {.random = random_stream(3, (uint64_t)row)};
    int listed = 0;
    for (int count = 0; count < 200; count++) {
        randomize(&trial, row, 20);
        start_anywhere(&trial);
        search_seek(&trial.search, 12, SEARCH_ALL_LOOKS);
        struct frontier *frontier = &trial.search.sides[SIDE_START];
        int32_t queue[5];
        int length = frontier_list(frontier, queue, COUNT_OF(queue));
        for (int index = 0; index < length; index++) {
            REQUIRE(frontier_count_ahead(frontier, queue[length - 1]) == length - 1 - index,
                    "trial %d miscounts", count);
            REQUIRE(frontier_take(frontier) == queue[index], "trial %d, place %d", count, index);
        }
        listed += length;
    }
    ck_assert_int_gt(listed, 100);
    trial_free(&trial);
}

static void load_open(struct cost_map *map, int side, uint8_t cost)
{
    uint8_t *costs = memory_new((size_t)side * (size_t)side, 1);
    memset(costs, cost, (size_t)side * (size_t)side);
    cost_map_load(map, side, side, costs);
    free(costs);
}

TEST(neighbours_are_tried_north_east_south_west)
{
    struct trial trial = {.method = search_method_plain(SEARCH_BFS)};
    load_open(&trial.map, 3, 1);
    search_start(&trial.search, &trial.map, &trial.method, (struct point){1, 1}, SEARCH_EVERYWHERE);
    static const struct point order[] = {{1, 1}, {1, 0}, {2, 1}, {1, 2}, {0, 1}, {2, 0}};
    for (int index = 0; index < COUNT_OF(order); index++) {
        search_seek(&trial.search, index + 1, 0);
        ck_assert(point_equal(trial.search.last.at, order[index]));
    }
    search_run(&trial.search);
    ck_assert_int_eq(trial.search.expanded, 9);
    trial_free(&trial);
}

TEST(a_length_may_pass_32_bits)
{
    struct trial trial = {.method = search_method_plain(SEARCH_ASTAR)};
    load_open(&trial.map, 701, 9);
    for (int y = 1; y < 701; y += 2) {
        for (int x = 0; x < 700; x++) {
            cost_map_set(&trial.map, (struct point){x + (y % 4 == 3), y}, COST_BLOCKED);
        }
    }
    search_start(&trial.search, &trial.map, &trial.method, (struct point){0, 0},
                 (struct point){700, 700});
    search_run(&trial.search);
    ck_assert_int_eq(trial.search.last.g, (351 * 700 + 700) * 9LL * SEARCH_STRAIGHT);
    ck_assert_int_gt(trial.search.last.g, UINT32_MAX);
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
        ck_assert((search_method_caveat(&method, &map) != NULL) == (algorithm == SEARCH_GREEDY));
        method.diagonals = true;
        ck_assert((search_method_caveat(&method, &map) != NULL) ==
                  (algorithm == SEARCH_GREEDY || algorithm == SEARCH_BFS));
    }
    cost_map_free(&map);
}
