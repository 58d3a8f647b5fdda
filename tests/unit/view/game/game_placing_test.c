/* Finding a place for a Block or a tile, and which buildings are offered. */
#include <stdio.h>
#include <string.h>

#include "support/harness.h"
#include "support/scene.h"
#include "support/screen_fixture.h"
#include "view/game/state.h"

#define ELBOW "{'blocks':{'test':{'name':'Tester','rows':['###','#..'],'building':'wall'}}}"

static struct scene *scene;
static struct screen_fixture *fixture;

static void close_screen(void)
{
    screen_fixture_close(fixture);
    scene_free(scene);
}

static void open_with_draft(struct setup setup, const char *overlay, enum section section,
                            const char *first, const char *second)
{
    scene = scene_start(setup, overlay);
    scene_offer(scene, section, first, second);
    fixture = screen_fixture_open(scene->board, GAME_PLAYED);
}

static void open_with_block(const char *map)
{
    struct setup setup = setup_default();
    setup.map = scene_map(map);
    open_with_draft(setup, ELBOW, SECTION_BLOCKS, "test", "tar-slick");
}

static void open_roads(const char *commander)
{
    struct setup setup = setup_default();
    setup.mode = MODE_TILES;
    snprintf(setup.commander, sizeof setup.commander, "%s", commander);
    scene = scene_start(setup, NULL);
    fixture = screen_fixture_open(scene->board, GAME_PLAYED);
}

TEST(a_block_starts_where_its_card_promised_and_tab_goes_round_its_places)
{
    open_with_block("S........B|..........|..........|..........");
    screen_fixture_type(fixture, "d");
    ck_assert_contains(screen_fixture_look(fixture), "at best +6");
    screen_fixture_type(fixture, "1");
    ck_assert_contains(screen_fixture_look(fixture), "Place 1 of 8: route +6.");
    ck_assert_contains(screen_fixture_look(fixture), "Tab best places");
    struct cursor first = fixture->screen->cursor;
    screen_fixture_type(fixture, "\t");
    ck_assert_contains(screen_fixture_look(fixture), "Place 2 of 8: ");
    ck_assert(!point_equal(fixture->screen->cursor.at, first.at) ||
              fixture->screen->cursor.turn != first.turn);
    screen_fixture_press(fixture, (struct key){.code = INPUT_BACK_TAB});
    screen_fixture_press(fixture, (struct key){.code = INPUT_BACK_TAB});
    ck_assert_contains(screen_fixture_look(fixture), "Place 8 of 8: ");

    /* From a place of the player's own, it starts again at the best. */
    screen_fixture_type(fixture, "jjj\t\n");
    ck_assert_int_eq(scene->board->routes[0].length_steps, 15);
    close_screen();
}

TEST(the_line_key_swaps_a_piece_for_the_next_on_offer)
{
    open_with_block("S........B|..........|..........|..........");
    screen_fixture_type(fixture, "d1 ");
    ck_assert_contains(screen_fixture_look(fixture), "cells of the route.");
    screen_fixture_type(fixture, " ");
    ck_assert_contains(screen_fixture_look(fixture), "route +6.");
    close_screen();
}

TEST(a_block_names_what_is_in_its_way)
{
    open_with_block("S........B|..........|..........|........#.|T.........");
    screen_fixture_type(fixture, "d1");
    screen_fixture_turn_to(fixture, 0);
    screen_fixture_go_to(fixture, 7, 3);
    ck_assert_contains(screen_fixture_look(fixture), "Rock in the way.");
    screen_fixture_go_to(fixture, 1, 3);
    ck_assert_contains(screen_fixture_look(fixture), "Trees in the way.");
    close_screen();
}

TEST(a_block_that_fits_nowhere_says_so)
{
    open_with_block("S........B");
    screen_fixture_type(fixture, "d1");
    ck_assert_contains(screen_fixture_look(fixture), "It fits nowhere now.");
    close_screen();
}

TEST(every_place_of_a_tile_is_legal)
{
    struct setup setup = setup_default();
    setup.mode = MODE_TILES;
    open_with_draft(setup, NULL, SECTION_TILES, "village-green", "avenue");
    screen_fixture_type(fixture, "d1");
    for (int place = 1; place <= 3; place++) {
        char words[32];
        snprintf(words, sizeof words, "Place %d of 3: route +", place);
        ck_assert_contains(screen_fixture_look(fixture), words);
        ck_assert_int_eq(screen_preview(fixture->screen)->accepted, 1);
        screen_fixture_type(fixture, "\t");
    }
    close_screen();
}

TEST(no_draft_opens_once_the_game_is_over)
{
    open_with_block("S........B|..........");
    scene->board->state.outcome = OUTCOME_LOST;
    screen_fixture_catch_up(fixture);
    screen_fixture_type(fixture, "\033d");
    ck_assert(!game_screen_has_window(fixture->screen));
    screen_fixture_type(fixture, "\n");
    ck_assert(!game_screen_has_window(fixture->screen));
    ck_assert_contains(screen_fixture_look(fixture), "The game is over.");
    close_screen();
}

TEST(walls_are_not_offered_beside_a_road)
{
    open_roads("");
    ck_assert_ptr_null(strstr(screen_fixture_look(fixture), "Wall"));
    screen_fixture_type(fixture, "w");
    ck_assert_contains(screen_fixture_look(fixture), "A wall would do nothing");
    screen_fixture_type(fixture, "1 ");
    ck_assert(!fixture->screen->cursor.anchored);
    ck_assert_ptr_null(strstr(screen_fixture_look(fixture), "wall line"));
    screen_fixture_type(fixture, "b");
    ck_assert_ptr_null(strstr(screen_fixture_look(fixture), "# Wall"));
    close_screen();
}

TEST(walls_are_offered_beside_a_road_to_a_commander_who_gains_by_them)
{
    open_roads("mason");
    screen_fixture_type(fixture, "w\n");
    ck_assert_int_eq(scene->board->building_pool.active, 1);
    close_screen();
}
