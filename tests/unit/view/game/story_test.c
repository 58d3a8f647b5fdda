/* A level on the game screen: its story, its medals, and a puzzle's figures. */
#include <string.h>

#include "core/game.h"
#include "support/harness.h"
#include "support/levels.h"
#include "support/screen_fixture.h"

#define GROUND "{'level':1,'title':'Ford','map':{'rows':['S......B','........','........']},"
#define TALE                                                                                   \
    GROUND "'towers':['arrow'],'countdown':false,'forbid':['sell'],"                           \
           "'waves':[[{'what':'grunt','hp':1}],[{'what':'grunt','hp':1}],[{'what':'grunt'}]]," \
           "'medals':[{'about':'Be thrifty','spent':{'max':50}}],"                             \
           "'story':[{'say':'First, press {wave}.'},{'from':'won','say':'Well done.'},"        \
           "{'from':{'cleared':1},'say':'Second.','until':{'towers':3},'at':[1,2]},"           \
           "{'from':{'called':2},'say':'Third.'},{'from':{'called':3},'say':'Fourth.'}]}"

static struct level_sample sample;
static struct story story;
static struct screen_fixture *fixture;

static void open_screen(struct board *board)
{
    fixture = screen_fixture_open(board, GAME_PLAYED);
    story = (struct story){.level = sample.setup.level};
    fixture->story = &story;
    screen_fixture_catch_up(fixture);
}

static struct board *close_screen(void)
{
    struct board *board = fixture->board;
    screen_fixture_close(fixture);
    story_free(&story);
    return board;
}

static void begin(const char *text)
{
    level_sample_read(&sample, text);
    open_screen(game_start(&sample.setup, &sample.loader.content));
}

static void end(void)
{
    board_free(close_screen());
    level_sample_free(&sample);
}

static const char *told(void)
{
    const char *text = game_screen_overrides(fixture->screen)->instructions;
    return text != NULL ? text : "";
}

TEST(a_line_stays_until_it_is_read_and_the_game_has_moved_on)
{
    begin(TALE);
    screen_fixture_run(fixture, 200);
    ck_assert_str_eq(told(), "First, press [n].");
    screen_fixture_type(fixture, "1\n");
    ck_assert_str_eq(told(), "");
    screen_fixture_type(fixture, "n");
    screen_fixture_run(fixture, 200);
    ck_assert_str_eq(told(), "Second.");
    ck_assert_str_eq(screen_fixture_cells(fixture, 1, 2, 1), "><");
    screen_fixture_type(fixture, "n");
    ck_assert_str_eq(told(), "Third.");
    screen_fixture_run(fixture, 150);
    ck_assert_int_eq(fixture->board->state.waves.cleared, 2);
    ck_assert_str_eq(told(), "Third.");
    screen_fixture_press(fixture, (struct key){.code = INPUT_PAGE_DOWN});
    ck_assert_str_eq(told(), "");
    screen_fixture_type(fixture, "o");
    ck_assert_contains(screen_fixture_look(fixture), "First, press [n].");
    ck_assert_contains(screen_fixture_look(fixture), "No selling.");
    end();
}

TEST(a_resumed_game_does_not_repeat_what_has_been_said)
{
    begin(TALE);
    screen_fixture_type(fixture, "nn");
    open_screen(close_screen());
    ck_assert_str_eq(told(), "");
    screen_fixture_type(fixture, "n");
    ck_assert_str_eq(told(), "Fourth.");
    end();
}

TEST(the_panel_has_the_medals_and_a_refusal_blames_the_level)
{
    begin(TALE);
    ck_assert_contains(screen_fixture_look(fixture), "- Be thrifty");
    screen_fixture_type(fixture, "1\n\033x");
    ck_assert_contains(screen_fixture_look(fixture), "This level does not allow that.");
    ck_assert_contains(screen_fixture_look(fixture), "Spent           $30");
    end();
}

TEST(a_route_puzzle_starts_with_a_wall_in_hand_and_counts_down)
{
    begin(GROUND "'kind':'puzzle','towers':[],'buildings':['wall'],'start':{'stone':2},"
                 "'goal':{'route':9},'best':{'route':11},'waves':[[{'what':'runner'}]]}");
    screen_fixture_go_to(fixture, 3, 0);
    screen_fixture_type(fixture, "\n");
    const char *screen = screen_fixture_look(fixture);
    ck_assert_contains(screen, "Walls left        1");
    ck_assert_contains(screen, "Route             9");
    ck_assert_contains(screen, "Best known       11");
    ck_assert(game_screen_layout(fixture->screen)->has_large_cells);
    end();
}

TEST(tab_takes_a_tower_to_the_bare_platforms_and_what_is_forbidden_is_not_offered)
{
    begin(GROUND "'towers':['arrow'],'forbid':['upgrade'],'waves':[[{'what':'grunt'}]],"
                 "'built':[{'what':'hill','at':[6,2]},{'what':'hill','at':[1,2]}]}");
    screen_fixture_type(fixture, "1\t\n\t\n\033");
    ck_assert_int_ne(board_building_at(fixture->board, (struct point){1, 2})->platform, NONE);
    ck_assert_int_ne(board_building_at(fixture->board, (struct point){6, 2})->platform, NONE);
    ck_assert_contains(screen_fixture_look(fixture), "x sell");
    ck_assert_ptr_null(strstr(screen_fixture_look(fixture), "u upgrade"));
    end();
}

TEST(like_groups_are_previewed_as_one)
{
    begin(GROUND
          "'waves':[[{'what':'grunt','count':2},{'what':'runner'},{'what':'grunt','count':3}]]}");
    ck_assert_contains(screen_fixture_look(fixture), "5 Grunt");
    screen_fixture_type(fixture, "n");
    ck_assert_contains(screen_fixture_look(fixture), "Wave 1: 5 Grunt, 1 Runner.");
    end();
}

TEST(a_listed_draft_opens_on_a_tile_that_fits)
{
    begin("{'level':1,'mode':'tiles','tiles':[{'what':'home','at':[0,0]}],'waves':'seeded',"
          "'drafts':[{'after':0,'offer':['cross','open-road']}],'tune':{'tiles':{"
          "'home':{'tier':0,'rows':['##.##','#....','..B==','....#','##.##']},"
          "'cross':{'rows':['##=##','#.=..','=====','..=.#','##=##']}}}}");
    screen_fixture_type(fixture, "d");
    ck_assert_contains(screen_fixture_look(fixture), "Fits nowhere");
    screen_fixture_type(fixture, "\n");
    ck_assert_int_eq(fixture->board->state.drafts.picked,
                     fixture->board->state.drafts.offer.choices[1]);
    end();
}

TEST(only_the_lane_that_listed_flyers_take_is_marked)
{
    begin("{'level':1,'map':{'rows':['S........','.###B###.','S........']},'towers':[],"
          "'waves':[[{'what':'flyer','route':1}]]}");
    screen_fixture_go_to(fixture, 8, 1);
    ck_assert_ptr_null(strchr(screen_fixture_cells(fixture, 0, 0, 9), '"'));
    ck_assert_ptr_nonnull(strchr(screen_fixture_cells(fixture, 0, 2, 9), '"'));
    end();
}

TEST(a_text_that_would_be_spoilt_is_found)
{
    char text[STORY_TEXT_BYTES] = "";
    memset(text, 'x', 157);
    ck_assert_contains(story_text_fault(text), "two rows");
    ck_assert_contains(story_text_fault("Press {waves}."), "braces");
    ck_assert_ptr_null(story_text_fault("Press {wave}."));
}
