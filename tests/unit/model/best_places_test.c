/* The best places of Blocks and tiles, against placing them everywhere. */
#include "model/best_places.h"

#include "core/drafts/blocks.h"
#include "core/drafts/tiles.h"
#include "model/preview.h"
#include "support/harness.h"
#include "support/scene.h"

#define ISLAND "~~~~~~~~~~|S...~...B~|....~....~|..#......~|~~~~~~~~~~"

static int gain_of_placing(const struct board *board, int block, struct point at, int turn)
{
    struct board *trial = board_copy(NULL, board);
    block_place(trial, block, turn, at);
    int gain = route_figures_of(trial).shortest_steps - route_figures_of(board).shortest_steps;
    board_free(trial);
    return gain;
}

static int greatest_gain(const struct board *board, int block)
{
    int best = INT32_MIN;
    for (int i = 0; i < board->grid.width * board->grid.height * 4; i++) {
        struct point at = {i / 4 % board->grid.width, i / 4 / board->grid.width};
        if (block_check(board, block, i % 4, at) == REFUSAL_NONE) {
            best = int_max(best, gain_of_placing(board, block, at, i % 4));
        }
    }
    return best;
}

TEST(every_shipped_block_has_legal_places_with_true_gains_and_the_best_first)
{
    struct scene *scene = scene_sandbox(ISLAND, NULL);
    const struct board *board = scene->board;
    for (int block = 0; block < scene->content->counts[SECTION_BLOCKS]; block++) {
        struct best_places places = best_places_of_block(board, block);
        int greatest = greatest_gain(board, block);
        ck_assert_int_eq(places.count > 0 ? places.items[0].gain_steps : INT32_MIN, greatest);
        if (places.merit == MERIT_ROUTE_NEARBY) {
            ck_assert_int_eq(block_best_gain(board, block), int_max(greatest, 0));
        }
        for (int i = 0; i < places.count; i++) {
            const struct piece_place *place = &places.items[i];
            ck_assert_int_eq(block_check(board, block, place->turn, place->at), REFUSAL_NONE);
            ck_assert_int_eq(gain_of_placing(board, block, place->at, place->turn),
                             place->gain_steps);
            ck_assert(i == 0 || place->gain_steps <= place[-1].gain_steps);
        }
    }
    scene_free(scene);
}

static struct best_places places_of(const char *map, const char *overlay)
{
    struct scene *scene = scene_sandbox(map, overlay);
    struct best_places places =
        best_places_of_block(scene->board, content_find(scene->content, SECTION_BLOCKS, "test"));
    scene_free(scene);
    return places;
}

TEST(a_symmetrical_block_is_not_listed_once_for_each_turn)
{
    struct best_places places =
        places_of("S..B|#..#|#..#|#..#",
                  "{'blocks':{'test':{'name':'T','rows':['##','##'],'building':'wall'}}}");
    ck_assert_int_eq(places.count, 2);
    ck_assert_int_eq(places.items[0].at.y, 1);
    ck_assert_int_eq(places.items[1].at.y, 2);
}

TEST(a_trap_goes_on_the_route_and_land_makes_no_short_cut)
{
    struct best_places trap =
        places_of(ISLAND, "{'blocks':{'test':{'name':'T','rows':['###'],'building':'tar'}}}");
    ck_assert_int_eq(trap.merit, MERIT_ROUTE_COVERED);
    ck_assert_int_eq(trap.items[0].merit, 3);
    struct best_places land = places_of(ISLAND, "{'blocks':{'test':{'name':'T','rows':['##']}}}");
    ck_assert_int_eq(land.merit, MERIT_NEW_LAND);
    ck_assert_int_eq(land.items[0].merit, 2);
    ck_assert_int_eq(land.items[0].gain_steps, 0);
}

TEST(a_block_that_fits_nowhere_has_no_place)
{
    ck_assert_int_eq(
        places_of("S..B", "{'blocks':{'test':{'name':'T','rows':['##'],'building':'wall'}}}").count,
        0);
}

TEST(a_board_too_large_to_search_whole_still_has_places)
{
    struct scene *scene = scene_siege(128, 4, 1);
    int block = content_find(scene->content, SECTION_BLOCKS, "elbow");
    ck_assert_int_eq(block_best_gain(scene->board, block), NONE);
    ck_assert_int_gt(best_places_of_block(scene->board, block).count, 0);
    scene_free(scene);
}

TEST(a_tile_that_looks_the_same_turned_has_one_place_at_one_end)
{
    struct setup setup = setup_default();
    setup.mode = MODE_TILES;
    struct scene *scene = scene_start(setup, NULL);
    int tile = content_find(scene->content, SECTION_TILES, "open-road");
    struct best_places places = best_places_of_tile(scene->board, tile);
    ck_assert_int_eq(places.count, 1);
    ck_assert_int_eq(places.items[0].gain_steps, TILE_SIDE);
    ck_assert_int_eq(tile_check(scene->board, tile, places.items[0].turn, places.items[0].at),
                     REFUSAL_NONE);
    scene_free(scene);
}
