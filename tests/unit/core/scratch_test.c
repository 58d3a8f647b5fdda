/* The caches in a board's scratch space, each against the plain rule that it stands for. */
#include "core/state/scratch.h"

#include "core/build/layout.h"
#include "core/combat/coverage.h"
#include "core/combat/weapon.h"
#include "support/harness.h"
#include "support/scene.h"

enum {
    /* Several regions each way, and the last of them partly off the board. */
    WIDTH = 45,
    HEIGHT = 43,
    ROUNDS = 12,
};

TEST(an_item_of_the_wheel_comes_up_in_order_and_never_late)
{
    enum {
        ITEMS = 2 * WHEEL_WORD_BITS + 1
    };
    struct wheel wheel = {0};
    struct random random = {1};
    int32_t due_ticks[ITEMS] = {0};
    int32_t early_turns = 0;
    int32_t turns = 0;
    for (int32_t tick = 1; tick < 2000; tick += tick % 500 == 0 ? 7 : 1) {
        int32_t previous = NONE;
        wheel_turn(&wheel, tick, ITEMS);
        wheel_turn(&wheel, tick, ITEMS);
        WHEEL_FOR_EACH_DUE (item, &wheel) {
            REQUIRE(item > previous && item < ITEMS, "item %d came after %d", item, previous);
            previous = item;
            turns++;
            if (due_ticks[item] > tick) {
                early_turns++;
            } else {
                due_ticks[item] = tick + random_between(&random, 1, WHEEL_TICKS + 8);
            }
            wheel_schedule(&wheel, item, due_ticks[item]);
        }
        for (int32_t item = 0; item < ITEMS; item++) {
            REQUIRE(due_ticks[item] > tick, "item %d was missed at tick %d", item, tick);
        }
    }
    ck_assert_int_lt(early_turns, turns / 4);
    wheel_free(&wheel);
}

/* The route is the top row. Below it, one cell in five is drawn from `letters`. */
static struct scene *scattered(const char *letters, const char *overlay, struct random *random)
{
    char rows[HEIGHT][WIDTH + 1];
    for (int32_t y = 0; y < HEIGHT; y++) {
        for (int32_t x = 0; x < WIDTH; x++) {
            bool is_ground = y == 0 || random_between(random, 0, 4) > 0;
            int32_t letter = random_between(random, 0, (int32_t)strlen(letters) - 1);
            rows[y][x] = (char)(is_ground ? MAP_GROUND : letters[letter]);
        }
        rows[y][WIDTH] = y < HEIGHT - 1 ? '|' : '\0';
    }
    rows[0][0] = MAP_SPAWN;
    rows[0][WIDTH - 1] = MAP_BASE;
    return scene_sandbox((const char *)rows, overlay);
}

static struct point cell_off_the_route(struct random *random)
{
    int32_t x = random_between(random, 0, WIDTH - 1);
    return (struct point){x, random_between(random, 1, HEIGHT - 1)};
}

static void build_somewhere(struct scene *scene, const char *what, struct random *random)
{
    struct point at = cell_off_the_route(random);
    while (board_cell(scene->board, at)->terrain != TERRAIN_GROUND ||
           board_cell(scene->board, at)->building != NONE) {
        at = cell_off_the_route(random);
    }
    scene_must(scene, COMMAND_BUILD, what, at.x, at.y);
}

static bool covers(const struct board *board, const struct tower *tower, struct point at)
{
    const struct coverage *coverage = coverage_of(board, tower);
    for (int32_t i = 0; i < coverage->count; i++) {
        if (&board->regions[coverage->regions[i].region] == board_region(board, at)) {
            return coverage->regions[i].cells >> region_bit(at) & 1;
        }
    }
    return false;
}

static void require_plain_coverage(const struct board *board, struct point at)
{
    bool is_watched = false;
    for (int32_t i = 0; i < board->towers.count; i++) {
        const struct building *building = &board->buildings[board->towers.items[i].slot];
        const struct weapon *weapon = &building->tower.weapon;
        bool reaches = weapon_reaches(board, weapon, building->at, at);
        REQUIRE(covers(board, &building->tower, at) == reaches, "tower %d, cell %d,%d", i, at.x,
                at.y);
        is_watched |= (reaches && weapon->reveals) ||
                      (within_tenths(building->at, at, board->content->rules.combat.sight_tenths) &&
                       weapon_sees(board, building->at, at));
    }
    uint64_t watched = coverage_watched(board)[board_region(board, at) - board->regions];
    REQUIRE((watched >> region_bit(at) & 1) == is_watched, "watching %d,%d", at.x, at.y);
}

TEST(coverage_follows_building_selling_and_new_rock)
{
    struct random random = {2};
    struct scene *scene = scattered(
        "#~~~",
        "{'towers':{'arrow':{'levels':{'0':{'weapon':{'range_tenths':200,'reveals':true}}}}}}",
        &random);
    struct board *board = scene->board;
    for (int32_t round = 0; round < ROUNDS; round++) {
        struct point first = board->buildings[round > 0 ? board->towers.items[0].slot : 0].at;
        if (round % 4 < 2) {
            build_somewhere(scene, round % 4 == 0 ? "mortar" : "arrow", &random);
        } else if (round % 4 == 2) {
            scene_must(scene, COMMAND_SELL, NULL, first.x, first.y);
        } else {
            first.x += first.x > 0 ? -1 : 1;
            layout_cell(board, first)->terrain = TERRAIN_ROCK;
            layout_commit(board);
        }
        for (int32_t cell = 0; cell < WIDTH * HEIGHT; cell++) {
            require_plain_coverage(board, (struct point){cell % WIDTH, cell / WIDTH});
        }
    }
    scene_free(scene);
}

/* Returns how many nodes the camp's worker can walk to. */
static int32_t require_plain_nodes(const struct board *board, const struct building *camp)
{
    struct scratch *scratch = board->scratch;
    struct camp_nodes nodes = scratch->camps[camp->camp.index];
    int32_t listed_steps[(WIDTH + 2) * (HEIGHT + 2)] = {0};
    for (int32_t i = nodes.first; i < nodes.first + nodes.count; i++) {
        REQUIRE(i == nodes.first || scratch->nodes[i - 1].steps <= scratch->nodes[i].steps,
                "node %d is out of order", i);
        listed_steps[scratch->nodes[i].cell] = scratch->nodes[i].steps;
    }
    int32_t limit = board_tier_of(board, camp)->gathering.reach_steps + 1;
    int32_t count = 0;
    for (int32_t cell = 0; cell < board->grid.cell_count; cell++) {
        int32_t steps = terrain_is_node(board->cells[cell].terrain)
                            ? walk_find(&scratch->walk, board_foot_grid(board), camp->at,
                                        grid_point(&board->grid, cell), limit, scratch->directions)
                            : WALK_NONE;
        REQUIRE(listed_steps[cell] == int_max(steps, 0), "cell %d is %d steps away, not %d", cell,
                steps, listed_steps[cell]);
        count += steps > 0;
    }
    ck_assert_int_eq(nodes.count, count);
    return count;
}

TEST(a_camp_lists_the_nodes_that_a_search_for_each_would_reach)
{
    struct random random = {3};
    struct scene *scene = scattered("#~TQC", NULL, &random);
    const struct board *board = scene->board;
    int32_t count = 0;
    for (int32_t round = 0; round < ROUNDS; round++) {
        build_somewhere(scene, "camp", &random);
        for (int32_t i = 0; i < board->camps.count; i++) {
            count += require_plain_nodes(board, &board->buildings[board->camps.items[i].slot]);
        }
    }
    ck_assert_int_gt(count, 100);
    scene_free(scene);
}
