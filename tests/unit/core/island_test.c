#include <string.h>

#include "base/text.h"
#include "core/drafts/drafts.h"
#include "core/drafts/tiles.h"
#include "core/mapgen/island.h"
#include "support/harness.h"
#include "support/scene.h"
#include "support/shipped_content.h"

static struct scene *start_on_island(const char *family, uint64_t seed, enum world world,
                                     const char *overlay)
{
    struct setup setup = setup_default();
    setup.seed = seed;
    setup.world = world;
    text_copy(setup.island, sizeof setup.island, family);
    return scene_start(setup, overlay);
}

static void require_size_and_nodes(const struct setup *setup)
{
    const struct map *map = &setup->map;
    struct point at;
    REQUIRE(map->width == 30 << setup->world && map->height == 20 << setup->world,
            "the size of %s %d", setup->island, (int)setup->seed);
    REQUIRE(map_find(map, MAP_TREES, &at) && map_find(map, MAP_QUARRY, &at) &&
                map_find(map, MAP_CRYSTAL, &at),
            "%s %d lacks a kind of node", setup->island, (int)setup->seed);
}

TEST_EACH(the_plain_island_has_a_long_route_rock_and_all_three_nodes, WORLD_COUNT)
{
    for (uint64_t seed = 0; seed < 200; seed++) {
        struct scene *scene = start_on_island("none", seed, (enum world)row, NULL);
        struct point at;
        require_size_and_nodes(&scene->setup);
        REQUIRE(scene->board->routes[0].length_steps >= scene->setup.map.width - 2,
                "the route of island %d", (int)seed);
        REQUIRE(map_find(&scene->setup.map, MAP_ROCK, &at), "island %d has no rock", (int)seed);
        scene_free(scene);
    }
}

static int count_sketched_spawns(const struct island *family)
{
    int count = 0;
    for (int mark = SKETCH_FIRST_SPAWN; mark <= SKETCH_LAST_SPAWN; mark++) {
        count += memchr(family->rows, mark, sizeof family->rows) != NULL;
    }
    return count;
}

/* Of the sketch's cells that are surely water, rock or land, the share that the map has as such. */
static int likeness_pct(const struct island *family, const struct map *map, bool flips_x,
                        bool flips_y)
{
    int sure = 0;
    int alike = 0;
    for (int cell = 0; cell < SKETCH_COLUMNS * SKETCH_ROWS; cell++) {
        struct point at = {cell % SKETCH_COLUMNS, cell / SKETCH_COLUMNS};
        char drawn = family->rows[flips_y ? SKETCH_ROWS - 1 - at.y : at.y]
                                 [flips_x ? SKETCH_COLUMNS - 1 - at.x : at.x];
        int scale = map->width / SKETCH_COLUMNS;
        bool is_found = false;
        for (int part = 0; part < scale * scale; part++) {
            is_found |= map_at(map, (struct point){at.x * scale + part % scale,
                                                   at.y * scale + part / scale}) == drawn;
        }
        sure += drawn == MAP_WATER || drawn == MAP_ROCK || drawn == MAP_GROUND;
        alike += is_found && drawn != MAP_BASE;
    }
    return 100 * alike / sure;
}

static void require_true_to_family(const struct board *board, const struct island *family)
{
    const struct setup *setup = board->setup;
    int best_pct = 0;
    for (int flips = 0; flips < 4; flips++) {
        best_pct = int_max(best_pct, likeness_pct(family, &setup->map, flips & 1, flips & 2));
    }
    REQUIRE(best_pct >= 85, "%s %d is %d%% like its sketch", setup->island, (int)setup->seed,
            best_pct);
    REQUIRE(board->route_count == count_sketched_spawns(family), "%s %d has %d spawns",
            setup->island, (int)setup->seed, (int)board->route_count);
    for (int route = 0; route < board->route_count; route++) {
        REQUIRE(board->routes[route].length_steps >= setup->map.width / 3,
                "%s %d has a route of %d steps", setup->island, (int)setup->seed,
                (int)board->routes[route].length_steps);
    }
}

TEST_EACH(every_island_is_playable_and_true_to_its_family, WORLD_COUNT)
{
    const struct content *content = shipped_content();
    for (int i = 0; i < content->counts[SECTION_ISLANDS]; i++) {
        for (uint64_t seed = 0; seed < 150; seed++) {
            struct scene *scene =
                start_on_island(content->islands[i].label.id, seed, (enum world)row, NULL);
            require_size_and_nodes(&scene->setup);
            require_true_to_family(scene->board, &content->islands[i]);
            scene_free(scene);
        }
    }
}

#define FOUR_FIELDS "'...............','...............','...............','...............',"

/* The border of water and the roughening of the coast can each take a mark in a corner. */
TEST_EACH(no_spawn_of_a_sketch_is_lost, WORLD_COUNT)
{
    for (uint64_t seed = 0; seed < 20; seed++) {
        struct scene *scene = start_on_island(
            "corners", seed, (enum world)row,
            "{'islands':{'corners':{'rows':['1......B......2'," FOUR_FIELDS FOUR_FIELDS
            "'3.............4']}}}");
        ck_assert_int_eq(scene->board->route_count, 4);
        scene_free(scene);
    }
}

TEST(the_seed_draws_every_family_that_has_a_weight_and_names_it)
{
    struct content_loader loader = shipped_content_with("{'islands':{'strait':{'weight':0}}}");
    const struct content *content = &loader.content;
    bool is_drawn[MAX_ISLANDS] = {false};
    for (uint64_t seed = 0; seed < 300; seed++) {
        struct setup setup = setup_default();
        setup.seed = seed;
        island_generate(&setup, content);
        int family = content_find(content, SECTION_ISLANDS, setup.island);
        REQUIRE(family != NONE, "seed %d names no family", (int)seed);
        is_drawn[family] = true;
        setup_free(&setup);
    }
    for (int i = 0; i < content->counts[SECTION_ISLANDS]; i++) {
        ck_assert_msg(is_drawn[i] == (content->islands[i].weight > 0), "%s",
                      content->islands[i].label.id);
    }
    content_loader_free(&loader);
}

static struct map island_of_seed(uint64_t seed)
{
    struct setup setup = setup_default();
    setup.seed = seed;
    island_generate(&setup, shipped_content());
    return setup.map;
}

TEST(all_sixty_four_bits_of_a_seed_shape_the_island)
{
    struct map first = island_of_seed(0);
    for (int bit = 0; bit < 64; bit++) {
        struct map other = island_of_seed(UINT64_C(1) << bit);
        ck_assert_mem_ne(first.letters, other.letters, (size_t)(first.width * first.height));
        map_free(&other);
    }
    map_free(&first);
}

static bool keeps_the_map_open(const struct board *board, int tile)
{
    for (int place = 0; place < 6 * 4 * DIRECTION_COUNT; place++) {
        struct point at = {place % 6 * TILE_SIDE, place / 6 % 4 * TILE_SIDE};
        int turn = place / (6 * 4);
        if (tile_check(board, tile, turn, at) == REFUSAL_NONE &&
            !tile_would_seal(board, tile, turn, at)) {
            return true;
        }
    }
    return false;
}

static struct scene *start_on_tile(uint64_t seed, enum world world, const char *overlay)
{
    struct setup setup = setup_default();
    setup.mode = MODE_TILES;
    setup.seed = seed;
    setup.world = world;
    return scene_start(setup, overlay);
}

static void answer_drafts_at_random(struct board *board, struct random *random)
{
    while (board->state.drafts.open) {
        struct command command = scene_random_command(board, random);
        if (command.kind == COMMAND_PICK || command.kind == COMMAND_PLACE) {
            command_apply(board, &command);
        }
    }
}

#define ONLY_TILES(choices)                                                      \
    "{'rules':{'economy':{'choices':" #choices "},'roads':{'fork_relic':false}," \
    "'difficulties':{'normal':{'tile_tier':3,'bane_every':0}},"                  \
    "'modes':{'tiles':{'tile_every':1,'relic_every':0,'tower_waves':[]}}}}"

/* Tiles are laid at random until the map is sealed, and each offer is held to a search of all. */
TEST(an_offer_holds_a_tile_that_keeps_the_map_open_whenever_one_exists)
{
    struct random random = {1};
    int sealed = 0;
    for (uint64_t seed = 0; seed < 25; seed++) {
        struct scene *scene = start_on_tile(seed, WORLD_STANDARD, ONLY_TILES(1));
        struct board *board = scene->board;
        for (drafts_after_wave(board, 1); board->state.drafts.open; drafts_after_wave(board, 1)) {
            bool offered = keeps_the_map_open(board, board->state.drafts.offer.choices[0]);
            for (int tile = 0; !offered && tile < scene->content->counts[SECTION_TILES]; tile++) {
                REQUIRE(!tile_is_offered(board, tile) || !keeps_the_map_open(board, tile),
                        "seed %d", (int)seed);
            }
            answer_drafts_at_random(board, &random);
        }
        sealed += board->state.sealed;
        scene_free(scene);
    }
    ck_assert_int_eq(sealed, 25);
}

static bool have_one_road(const struct tile *a, const struct tile *b, int turn)
{
    bool is_same = true;
    for (int cell = 0; cell < TILE_SIDE * TILE_SIDE; cell++) {
        struct point at = {cell % TILE_SIDE, cell / TILE_SIDE};
        is_same &= (tile_letter(a, turn, at) == MAP_ROAD) == (tile_letter(b, 0, at) == MAP_ROAD);
    }
    return is_same;
}

static void require_different_roads(const struct content *content, const struct offer *offer)
{
    for (int i = 0; i < offer->count; i++) {
        for (int trial = 0; trial < i * DIRECTION_COUNT; trial++) {
            const struct tile *a = &content->tiles[offer->choices[i]];
            const struct tile *b = &content->tiles[offer->choices[trial / DIRECTION_COUNT]];
            REQUIRE(!have_one_road(a, b, trial % DIRECTION_COUNT), "%s is offered with %s",
                    a->label.id, b->label.id);
        }
    }
}

TEST(an_offer_never_repeats_a_shape_of_road)
{
    struct random random = {2};
    int full_offers = 0;
    for (uint64_t seed = 0; seed < 20; seed++) {
        struct scene *scene = start_on_tile(seed, WORLD_STANDARD, ONLY_TILES(5));
        struct board *board = scene->board;
        for (drafts_after_wave(board, 1); board->state.drafts.open; drafts_after_wave(board, 1)) {
            require_different_roads(scene->content, &board->state.drafts.offer);
            full_offers += board->state.drafts.offer.count == MAX_CHOICES;
            answer_drafts_at_random(board, &random);
        }
        scene_free(scene);
    }
    ck_assert_int_gt(full_offers, 50);
}

/* Bit N is for the Nth cell from the left of the top edge, or else of the bottom edge. */
static uint32_t road_on_edge(const struct content *content, int y)
{
    uint32_t cells = 0;
    for (int tile = 0; tile < content->counts[SECTION_TILES]; tile++) {
        for (int trial = 0; trial < DIRECTION_COUNT * TILE_SIDE; trial++) {
            struct point at = {trial % TILE_SIDE, y};
            cells |= (uint32_t)map_letter_is_road(
                         tile_letter(&content->tiles[tile], trial / TILE_SIDE, at))
                     << at.x;
        }
    }
    return cells;
}

TEST(the_roads_of_neighbouring_tiles_can_touch_only_at_exits)
{
    uint32_t exit_cell = 1U << TILE_SIDE / 2;
    uint32_t top = road_on_edge(shipped_content(), 0);
    ck_assert_uint_ne(top, exit_cell);
    ck_assert_uint_eq(top & road_on_edge(shipped_content(), TILE_SIDE - 1), exit_cell);
}

TEST_EACH(a_run_of_tiles_starts_in_many_places_and_can_always_grow, WORLD_COUNT)
{
    bool is_used[MAX_BOARD_SIDE] = {false};
    int columns = 0;
    for (uint64_t seed = 0; seed < 100; seed++) {
        struct scene *scene = start_on_tile(seed, (enum world)row, NULL);
        struct board *board = scene->board;
        REQUIRE(board->route_count == 1 && tiles_find_fits(board).safe != 0, "seed %d", (int)seed);
        int column = grid_point(&board->grid, board->base).x / TILE_SIDE;
        columns += !is_used[column];
        is_used[column] = true;
        scene_free(scene);
    }
    ck_assert_int_ge(columns, 4);
}
