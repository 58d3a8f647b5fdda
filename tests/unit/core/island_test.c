#include "core/drafts/drafts.h"
#include "core/drafts/tiles.h"
#include "core/mapgen/island.h"
#include "support/harness.h"
#include "support/scene.h"
#include "support/shipped_content.h"

TEST_EACH(every_island_has_a_long_route_and_all_three_nodes, WORLD_COUNT)
{
    for (uint64_t seed = 0; seed < 200; seed++) {
        struct setup setup = setup_default();
        setup.seed = seed;
        setup.world = (enum world)row;
        struct scene *scene = scene_start(setup, NULL);
        const struct map *map = &scene->setup.map;
        struct point at;
        REQUIRE(map->width == 30 << row && map->height == 20 << row, "the size of island %d",
                (int)seed);
        REQUIRE(scene->board->routes[0].length_steps >= map->width - 2, "the route of island %d",
                (int)seed);
        REQUIRE(map_find(map, MAP_TREES, &at) && map_find(map, MAP_QUARRY, &at) &&
                    map_find(map, MAP_CRYSTAL, &at) && map_find(map, MAP_ROCK, &at),
                "island %d lacks something", (int)seed);
        scene_free(scene);
    }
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

/* Tiles are laid at random until the map is sealed, and each offer is held to a search of all. */
TEST(an_offer_holds_a_tile_that_keeps_the_map_open_whenever_one_exists)
{
    struct random random = {1};
    int sealed = 0;
    for (uint64_t seed = 0; seed < 25; seed++) {
        struct setup setup = setup_default();
        setup.mode = MODE_TILES;
        setup.seed = seed;
        struct scene *scene = scene_start(setup, "{'rules':{'economy':{'choices':1},'modes':{'"
                                                 "tiles':{'tile_every':1,'relic_every':0}}}}");
        struct board *board = scene->board;
        for (drafts_after_wave(board, 1); board->state.drafts.open; drafts_after_wave(board, 1)) {
            bool offered = keeps_the_map_open(board, board->state.drafts.offer.choices[0]);
            for (int tile = 0; !offered && tile < scene->content->counts[SECTION_TILES]; tile++) {
                REQUIRE(!tile_is_offered(board, tile) || !keeps_the_map_open(board, tile),
                        "seed %d", (int)seed);
            }
            while (board->state.drafts.open) {
                struct command command = scene_random_command(board, &random);
                if (command.kind == COMMAND_PICK || command.kind == COMMAND_PLACE) {
                    command_apply(board, &command);
                }
            }
        }
        sealed += board->state.sealed;
        scene_free(scene);
    }
    ck_assert_int_eq(sealed, 25);
}
