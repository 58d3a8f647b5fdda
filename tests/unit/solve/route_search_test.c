/* The searches for a long route, against brute force through the game's own commands. */
#include "core/build/routes.h"
#include "solve/route_exact.h"
#include "solve/route_local.h"
#include "support/harness.h"
#include "support/scene.h"
#include "support/shipped_content.h"

enum {
    BOARD_COUNT = 300,
    PLENTY_OF_TRIALS = 1000000,
};

/* Rocks, one to three spawns, and some tar, on which enemies walk and no wall stands. */
static struct scene *random_scene(struct random *random)
{
    for (;;) {
        struct setup setup = setup_sandbox();
        int width = random_between(random, 4, 6);
        setup.map = map_new(width, random_between(random, 3, 5), MAP_GROUND);
        int cell_count = width * setup.map.height;
        for (int rocks = random_below(random, 7); rocks > 0; rocks--) {
            setup.map.letters[random_below(random, cell_count)] = MAP_ROCK;
        }
        for (int spawns = random_between(random, 1, 3); spawns > 0; spawns--) {
            setup.map.letters[random_below(random, cell_count / 2)] = MAP_SPAWN;
        }
        setup.map.letters[cell_count - 1 - random_below(random, width)] = MAP_BASE;
        struct error error;
        if (game_prepare(&setup, shipped_content(), &error)) {
            struct scene *scene = scene_start(setup, NULL);
            for (int traps = random_below(random, 3); traps > 0; traps--) {
                int cell = random_below(random, cell_count);
                scene_do(scene, COMMAND_BUILD, "tar", cell % width, cell / width);
            }
            return scene;
        }
        setup_free(&setup);
    }
}

static int longest_by_brute_force(struct scene *scene, int first_cell, int walls)
{
    const struct grid *grid = &scene->board->grid;
    int longest = routes_shortest_steps(scene->board);
    for (int cell = first_cell; walls > 0 && cell < grid->width * grid->height; cell++) {
        if (scene_do(scene, COMMAND_BUILD, "wall", cell % grid->width, cell / grid->width) ==
            REFUSAL_NONE) {
            longest = int_max(longest, longest_by_brute_force(scene, cell + 1, walls - 1));
            scene_must(scene, COMMAND_UNDO, NULL, 0, 0);
        }
    }
    return longest;
}

static int build_best(struct scene *scene, const struct route_search *search)
{
    for (int i = 0; i < search->best_wall_count; i++) {
        struct point at = grid_point(&search->grid, search->best_walls[i]);
        scene_must(scene, COMMAND_BUILD, "wall", at.x, at.y);
    }
    return routes_shortest_steps(scene->board);
}

TEST(branch_and_bound_and_annealing_each_find_what_brute_force_does)
{
    struct random random = {1};
    int lengthened = 0;
    for (int trial = 0; trial < BOARD_COUNT; trial++) {
        struct scene *scene = random_scene(&random);
        int walls = 1 + trial % 4;
        int expected = longest_by_brute_force(scene, 0, walls);
        lengthened += expected > routes_shortest_steps(scene->board);

        struct route_search search;
        struct effort effort = effort_make(5000, NULL);
        route_search_init(&search, scene->board, walls);
        route_anneal(&search, random, &effort);
        REQUIRE(search.best_steps == expected, "board %d: annealing gives %d, not %d", trial,
                search.best_steps, expected);
        route_search_free(&search);

        effort = effort_make(PLENTY_OF_TRIALS, NULL);
        route_search_init(&search, scene->board, walls);
        ck_assert(route_branch_and_bound(&search, &effort));
        route_search_trim_best(&search);
        REQUIRE(search.best_steps == expected, "board %d: branch and bound gives %d, not %d", trial,
                search.best_steps, expected);
        ck_assert_int_le(search.best_wall_count, walls);
        ck_assert_int_eq(build_best(scene, &search), expected);
        route_search_free(&search);
        scene_free(scene);
    }
    ck_assert_int_gt(lengthened, BOARD_COUNT / 2);
}

TEST(the_greedy_method_misses_a_pair_of_walls_that_pay_only_together)
{
    struct scene *scene = scene_sandbox("~.....~|~.~~~.~|~.....~|S.###.B|~.....~", NULL);
    struct route_search search;
    struct effort effort = effort_make(PLENTY_OF_TRIALS, NULL);
    route_search_init(&search, scene->board, 2);
    ck_assert_int_eq(route_place_greedily(&search, &effort), 8);
    ck_assert(route_branch_and_bound(&search, &effort));
    ck_assert_int_eq(search.best_steps, 12);
    route_search_free(&search);
    scene_free(scene);
}

/* Long enough for the population to fill, so that most runs start from a cross of two members. */
TEST(annealing_reaches_the_proved_best_of_a_larger_board)
{
    struct scene *scene = scene_sandbox("S...#........|......~~..#..|..#...~~.....|S...........B|"
                                        "....~~...#...|.#..~~.......|S.......#....",
                                        NULL);
    struct route_search search;
    struct effort effort = effort_make(150000, NULL);
    route_search_init(&search, scene->board, 6);
    route_anneal(&search, (struct random){1}, &effort);
    int annealed = search.best_steps;
    ck_assert_int_eq(effort.trials, 150000);
    effort = effort_make(PLENTY_OF_TRIALS, NULL);
    ck_assert(route_branch_and_bound(&search, &effort));
    ck_assert_int_eq(build_best(scene, &search), annealed);
    route_search_free(&search);
    scene_free(scene);
}

TEST(walls_that_add_nothing_are_left_out)
{
    struct scene *scene = scene_sandbox("S.B..|.....", NULL);
    struct route_search search;
    route_search_init(&search, scene->board, 3);
    route_search_add_wall(&search, grid_index(&search.grid, (struct point){4, 0}));
    route_search_add_wall(&search, grid_index(&search.grid, (struct point){1, 0}));
    ck_assert_int_eq(route_search_measure(&search), 4);
    route_search_remove_wall(&search, 0);
    route_search_remove_wall(&search, 0);
    route_search_trim_best(&search);
    ck_assert_int_eq(search.best_wall_count, 1);
    ck_assert_int_eq(build_best(scene, &search), 4);
    route_search_free(&search);
    scene_free(scene);
}

static bool refuse_to_go_on(void *context, const char *unit, int64_t done, int64_t total)
{
    (void)context, (void)unit, (void)done, (void)total;
    return false;
}

TEST_EACH(a_search_that_runs_out_or_is_stopped_proves_nothing, 2)
{
    struct scene *scene = scene_sandbox(".........|.........|S.......B|.........|.........", NULL);
    struct route_search search;
    struct progress progress = {refuse_to_go_on, NULL};
    struct effort effort =
        row == 0 ? effort_make(TRIALS_PER_REPORT, NULL) : effort_make(PLENTY_OF_TRIALS, &progress);
    route_search_init(&search, scene->board, 7);
    ck_assert(!route_branch_and_bound(&search, &effort));
    ck_assert_int_eq(effort.trials, TRIALS_PER_REPORT);
    ck_assert_int_eq(build_best(scene, &search), search.best_steps);
    route_search_free(&search);
    scene_free(scene);
}
