/* Commanders, ranks, tower drafts, relic families, squares and the market, through the keys. */
#include <string.h>

#include "core/drafts/relics.h"
#include "support/harness.h"
#include "support/scene.h"
#include "support/screen_fixture.h"
#include "view/guide/describe.h"

static struct scene *scene;
static struct screen_fixture *fixture;

static struct setup rich_setup(enum mode mode)
{
    struct setup setup = setup_default();
    setup.mode = mode;
    setup.start = (struct purse){{2000, 50, 50, 50, 10, 20}};
    if (mode == MODE_MAZE) {
        setup.map = scene_map("S........B|..........|..........|..........");
    }
    return setup;
}

static void open_screen(struct setup setup, const char *overlay)
{
    scene = scene_start(setup, overlay);
    fixture = screen_fixture_open(scene->board, GAME_PLAYED);
}

static void close_screen(void)
{
    screen_fixture_close(fixture);
    scene_free(scene);
}

static const char *look(void)
{
    return screen_fixture_look(fixture);
}

static int32_t find(enum section section, const char *id)
{
    return content_find(scene->content, section, id);
}

/* Opens a draft of one choice three times over, so that the cards are as narrow as ever. */
static void offer(enum section section, int32_t index)
{
    struct drafts *drafts = &scene->board->state.drafts;
    drafts->open = true;
    drafts->opened_count++;
    drafts->offer = (struct offer){section, 3, {index, index, index}};
    screen_fixture_catch_up(fixture);
}

TEST(a_drafted_tower_takes_the_digit_after_the_commanders)
{
    open_screen(rich_setup(MODE_MAZE), "{'commanders':{'marshal':{'towers':['frost','arrow']}}}");
    screen_fixture_type(fixture, "b");
    ck_assert_ptr_null(strstr(look(), "Tesla"));
    ck_assert_ptr_null(strstr(look(), "Shrine"));
    screen_fixture_type(fixture, "\033");
    offer(SECTION_BUILDINGS, find(SECTION_BUILDINGS, "tesla"));
    ck_assert_contains(look(), "Press d to choose a tower");
    screen_fixture_type(fixture, "d");
    ck_assert_contains(look(), "CHOOSE A TOWER");
    ck_assert_contains(look(), "Costs ");
    screen_fixture_type(fixture, "1");
    const char *const parts[] = {"Press 3 to build", "Tesla is unlocked.", "1 F Frost", "2 A Arrow",
                                 "3 T Tesla"};
    for (int i = 0; i < COUNT_OF(parts); i++) {
        ck_assert_contains(look(), parts[i]);
    }
    close_screen();
}

TEST(the_run_is_named_and_its_handicaps_show)
{
    struct setup setup = rich_setup(MODE_MAZE);
    setup.rank = 1;
    open_screen(setup,
                "{'ranks':{'short-notice':{'effects':[{'effect':'preview','amount':-2},"
                "{'effect':'tower-limit','amount':1},{'effect':'build-time','amount':60}]}}}");
    ck_assert_contains(look(), "Marshal, rank 1. o shows the rules");
    screen_fixture_type(fixture, "o");
    ck_assert_contains(look(), "Rank 1: Short Notice");
    ck_assert_contains(look(), "- You may have only 1 tower");
    screen_fixture_type(fixture, "oW");
    ck_assert_contains(look(), "WAVE 1 ");
    ck_assert_ptr_null(strstr(look(), "WAVE 2 "));
    screen_fixture_type(fixture, "Wn");
    screen_fixture_run(fixture, 20);
    screen_fixture_go_to(fixture, 4, 2);
    screen_fixture_type(fixture, "1");
    ck_assert_contains(look(), "Fires after 3s");
    screen_fixture_type(fixture, "\n");
    ck_assert_contains(look(), "wait 3s");
    screen_fixture_type(fixture, "l");
    ck_assert_contains(look(), "Towers: 1 of 1");
    ck_assert_contains(look(), "You have 1 of 1 towers.");
    close_screen();
}

TEST_EACH(the_market_trades_and_says_why_not, 2)
{
    scene = scene_start(rich_setup(MODE_MAZE),
                        "{'market':{'buy-wood':{'cost':{'gold':100},'gain':{'wood':7},'stock':2,"
                        "'rise_pct':50},'buy-stone':{'from_wave':9}}}");
    fixture = screen_fixture_open(scene->board, row == 0 ? GAME_PLAYED : GAME_VERSUS);
    screen_fixture_type(fixture, "M\n");
    ck_assert_contains(look(), "Buy wood: +7 wood.");
    ck_assert_contains(look(), "$150      +7 wood");
    screen_fixture_type(fixture, "\n\n");
    ck_assert_contains(look(), " sold out");
    ck_assert_contains(look(), "Bought 2.");
    ck_assert_int_eq(board_purse(scene->board, 0)->amounts[WOOD], 64);
    screen_fixture_type(fixture, "2");
    ck_assert_contains(look(), "Buy stone is not on sale: from wave 9.");
    close_screen();
}

TEST(the_market_is_pointed_out_by_the_panel_and_by_a_hint)
{
    open_screen(rich_setup(MODE_MAZE), NULL);
    ck_assert_ptr_null(strstr(look(), "M market"));
    scene->board->state.purses[0].amounts[WOOD] = 900;
    screen_fixture_catch_up(fixture);
    ck_assert_contains(look(), "M market: wood");
    struct command trade = command_make(COMMAND_TRADE, "sell-wood", (struct point){0, 0});
    game_screen_hint(fixture->screen, &trade, "Sell some.");
    ck_assert_contains(look(), "[Enter] Sell some.");
    screen_fixture_type(fixture, "\n");
    ck_assert_int_eq(scene->board->state.trades_made[find(SECTION_MARKET, "sell-wood")], 1);
    ck_assert_ptr_null(strstr(look(), "Buy wood"));
    close_screen();
}

TEST(a_relics_card_tells_of_its_family_and_of_a_boss)
{
    open_screen(rich_setup(MODE_MAZE),
                "{'families':{'command':{'bonus':[{'effect':'toll','amount':7}]}}}");
    relic_gain(scene->board, find(SECTION_RELICS, "militia-drum"));
    offer(SECTION_RELICS, find(SECTION_RELICS, "lichs-crown"));
    screen_fixture_type(fixture, "d");
    ck_assert_contains(look(), "CHOOSE A RARE RELIC for killing a boss");
    ck_assert_contains(look(), "Command family: you");
    ck_assert_contains(look(), "Gain $7 a wave");
    screen_fixture_type(fixture, "1o");
    ck_assert_contains(look(), "Command family: 2 held");
    close_screen();
}

TEST(a_square_is_on_the_card_the_ghost_and_the_board_and_is_not_for_sale)
{
    struct setup setup = rich_setup(MODE_TILES);
    setup.map = scene_map(
        "~~~~~~~~~~~~~~~~~~~~|~~~~~~~~~~~~~~~~~~~~|~~~~~~~~~~~~~~~~~~~~|~~~~~~~~~~~~~~~~~~~~|"
        "~~~~~~~~~~~~~~~~~~~~|.....~~~~~~~~~~~~~~~|.....~~~~~~~~~~~~~~~|B===S~~~~~~~~~~~~~~~|"
        ".....~~~~~~~~~~~~~~~|.....~~~~~~~~~~~~~~~");
    open_screen(setup, "{'rules':{'roads':{'fork_gold':9,'fork_relic':false,'max_forks':1}},"
                       "'tiles':{'test':{'name':'Tester','tier':1,"
                       "'rows':['..=..','..=..','=%===','.....','.....']}}}");
    offer(SECTION_TILES, find(SECTION_TILES, "test"));
    screen_fixture_type(fixture, "d");
    ck_assert_contains(look(), "::,,::::::");
    ck_assert_contains(look(), ",, Mud");
    ck_assert_contains(look(), "Fork: +$9 a wave.");
    screen_fixture_type(fixture, "1");
    ck_assert_str_eq(screen_fixture_cells(fixture, 6, 7, 1), ",,");
    screen_fixture_type(fixture, "\n");
    ck_assert_str_eq(screen_fixture_cells(fixture, 6, 7, 1), ",,");
    ck_assert_int_eq(screen_fixture_glyphs(fixture, 6, 7)->pen.paper, COLOUR_ROUTE);
    screen_fixture_go_to(fixture, 6, 7);
    ck_assert_ptr_null(strstr(look(), "sell"));
    screen_fixture_type(fixture, "x");
    ck_assert_contains(look(), "It is part of the land");
    close_screen();
}

TEST(a_blocks_ghost_crosses_out_only_what_it_cannot_cover)
{
    open_screen(rich_setup(MODE_MAZE),
                "{'blocks':{'test':{'name':'Tester','rows':['###'],'building':'masonry'}}}");
    scene_must(scene, COMMAND_BUILD, "wall", 3, 2);
    scene_must(scene, COMMAND_BUILD, "arrow", 4, 2);
    scene_must(scene, COMMAND_BUILD, "camp", 5, 2);
    offer(SECTION_BLOCKS, find(SECTION_BLOCKS, "test"));
    screen_fixture_type(fixture, "d1");
    screen_fixture_go_to(fixture, 4, 2);
    screen_fixture_turn_to(fixture, 0);
    ck_assert_str_eq(screen_fixture_cells(fixture, 3, 2, 3), "[]A.XX");
    screen_fixture_type(fixture, "h\n");
    ck_assert(screen_fixture_glyphs(fixture, 4, 2)->pen.style & PEN_UNDERLINE);
    close_screen();
}

TEST(a_site_says_which_conditional_effects_hold_there)
{
    open_screen(rich_setup(MODE_MAZE),
                "{'commanders':{'marshal':{'towers':['arrow'],"
                "'rule':[{'effect':'damage','amount':30,'when':'alone'}],"
                "'weakness':[{'effect':'rate','amount':-20,'unless':'alone'}]}}}");
    screen_fixture_go_to(fixture, 3, 2);
    screen_fixture_type(fixture, "1");
    ck_assert_contains(look(), "Stronger: alone.");
    screen_fixture_type(fixture, "\n");
    screen_fixture_go_to(fixture, 4, 2);
    ck_assert_contains(look(), "Weaker: not alone.");
    screen_fixture_type(fixture, "?");
    ck_assert_contains(look(), "Not here  Towers deal 30% more damage if standing alone");
    ck_assert_contains(look(), "Applies   Towers fire 20% slower unless standing alone");
    ck_assert_contains(look(), "Here      8 damage every 0.8s, range 3, in place of 8, 0.6s and 3");
    close_screen();
}
