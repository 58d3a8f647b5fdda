/* Figures on the game screen that must agree with each other, and with what then happens. */
#include <string.h>

#include "base/text.h"
#include "core/drafts/relics.h"
#include "core/waves/wave_source.h"
#include "support/harness.h"
#include "support/scene.h"
#include "support/screen_fixture.h"
#include "view/game/state.h"

static struct scene *scene;
static struct screen_fixture *fixture;

static void open_screen(enum mode mode, int lives, const char *overlay)
{
    struct setup setup = setup_default();
    setup.mode = mode;
    setup.start = (struct purse){{9000, 900, 900, 900, 90, lives}};
    if (mode != MODE_TILES) {
        setup.map = scene_map("S.....B|.......");
    }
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

static void open_draft(enum section section, const char *id)
{
    struct drafts *drafts = &scene->board->state.drafts;
    drafts->open = true;
    drafts->opened_count++;
    drafts->offer = (struct offer){section, 1, {content_find(scene->content, section, id)}};
    screen_fixture_catch_up(fixture);
    screen_fixture_type(fixture, "d");
}

static void run_until_leak(void)
{
    for (int i = 0; i < 1000 && scene->board->state.leaks == 0; i++) {
        screen_fixture_run(fixture, 1);
    }
    ck_assert_int_eq(scene->board->state.leaks, 1);
}

static struct pen pen_of_lives(void)
{
    const char *text = look();
    return canvas_at(&fixture->canvas, (int32_t)(strstr(text, "Lives") - text), 0)->pen;
}

TEST_EACH(the_lives_stand_out_for_a_moment_after_a_leak, 2)
{
    open_screen(MODE_SANDBOX, 20, NULL);
    fixture->canvas.colours = row * 256;
    struct pen usual = pen_of_lives();
    scene_spawn(scene, "grunt", 1, 0);
    run_until_leak();
    ck_assert(!pen_equal(pen_of_lives(), usual));
    screen_fixture_run(fixture, 5 * TICKS_PER_SECOND);
    ck_assert(pen_equal(pen_of_lives(), usual));
    close_screen();
}

TEST(no_more_lives_are_lost_than_there_were)
{
    open_screen(MODE_MAZE, 3, "{'enemies':{'grunt':{'lives':5}}}");
    screen_fixture_type(fixture, "n");
    run_until_leak();
    ck_assert_contains(look(), "cost you 3 of the 3 lives lost.");
    ck_assert_contains(look(), ": 3 lives lost.");
    close_screen();
}

TEST(the_stake_counts_what_relics_add_to_a_leak)
{
    open_screen(MODE_MAZE, 20, "{'relics':{'rust':{'effects':[{'effect':'leak','amount':2}]}}}");
    relic_gain(scene->board, content_find(scene->content, SECTION_RELICS, "rust"));
    screen_fixture_catch_up(fixture);
    struct wave_plan plan = wave_plan(scene->board, 1);
    char stake[32];
    text_format(stake, sizeof stake, "|%d lives at stake", 3 * plan.groups[0].count);
    ck_assert_int_eq(plan.group_count, 1);
    ck_assert_contains(look(), stake);
    screen_fixture_type(fixture, "W");
    ck_assert_contains(look(), " HP  3 lives");
    close_screen();
}

TEST(a_tile_counts_its_own_curse_in_the_health_of_enemies)
{
    open_screen(MODE_TILES, 20, NULL);
    open_draft(SECTION_TILES, "barrow-walk");
    ck_assert_contains(look(), "Enemies have 5% more health");
    screen_fixture_type(fixture, "1");
    ck_assert_contains(look(), "health +5%.");
    close_screen();
}

TEST_EACH(a_block_of_mines_gives_the_income_of_all_its_cells, 2)
{
    open_screen(MODE_MAZE, 20, "{'buildings':{'mine':{'levels':[{'income':{'gold':7}}]}}}");
    open_draft(SECTION_BLOCKS, row == 0 ? "shaft" : "gold-seam");
    ck_assert_contains(look(), row == 0 ? "$21" : "$28");
    close_screen();
}

TEST(a_tower_reaches_no_more_of_a_route_than_it_has_steps)
{
    open_screen(MODE_MAZE, 20,
                "{'towers':{'arrow':{'levels':{'0':{'weapon':{'range_tenths':90}}}}}}");
    screen_fixture_go_to(fixture, 3, 1);
    screen_fixture_type(fixture, "1");
    ck_assert_contains(look(), "Route stays 6 steps. 6 route cells in range.");
    close_screen();
}

TEST(every_trade_has_a_key_that_acts_once)
{
    static const char keys[] = "123456789abcdefg";
    open_screen(MODE_MAZE, 20, NULL);
    scene->board->state.waves.number = 10;
    screen_fixture_catch_up(fixture);
    screen_fixture_type(fixture, "M");
    ck_assert_int_eq(scene->content->counts[SECTION_MARKET], strlen(keys));
    for (int trade = 0; keys[trade] != '\0'; trade++) {
        struct key key = {.code = (uint32_t)keys[trade]};
        struct focus focus = game_screen_focus(fixture->screen);
        char text[128];
        ck_assert(!focus_repeats(&focus, &fixture->settings, key));
        ck_assert(!focus_explain_unbound(&focus, &fixture->settings, key.code, text, sizeof text));
        screen_fixture_press(fixture, key);
        ck_assert_int_eq(scene->board->state.trades_made[trade], 1);
        text_format(text, sizeof text, "> %c %s", keys[trade],
                    scene->content->trades[trade].label.name);
        ck_assert_contains(look(), scene->content->trades[trade].drafts_relic ? "RELIC" : text);
    }
    close_screen();
}

TEST(the_top_bar_keeps_every_figure_beside_its_marks)
{
    open_screen(MODE_MAZE, 20, NULL);
    game_screen_overrides(fixture->screen)->save_failure = "The disk is full";
    screen_fixture_type(fixture, "p-");
    ck_assert_contains(look(), "Lives 20 $9000 Wd 900 St 900 Cr 900 Pts 90 ");
    ck_assert_contains(look(), "PAUSED 0.5x");
    close_screen();
}

TEST(a_long_message_ends_at_a_word_and_says_where_it_goes_on)
{
    open_screen(MODE_MAZE, 20, NULL);
    game_screen_log(fixture->screen, COLOUR_DEFAULT,
                    "This message has far too many words for one row of a terminal of eighty "
                    "columns, and so it goes on.");
    ck_assert_contains(look(), "of a terminal of ... o reads on\n");
    screen_fixture_type(fixture, "o");
    ck_assert_contains(look(), "and so it goes on.");
    close_screen();
}

TEST(an_overlay_keeps_its_caption_with_a_tool_in_hand)
{
    open_screen(MODE_MAZE, 20, NULL);
    screen_fixture_type(fixture, "wvv");
    ck_assert_contains(look(), "Enter places it.\n Distance field: steps to the base");
    close_screen();
}

TEST(undo_is_offered_only_while_it_can_act_and_never_takes_back_a_tile)
{
    open_screen(MODE_TILES, 20, NULL);
    screen_fixture_type(fixture, "1");
    ck_assert_ptr_null(strstr(look(), "z undo"));
    screen_fixture_type(fixture, "\n");
    ck_assert_contains(look(), "z undo");
    open_draft(SECTION_TILES, "barrow-walk");
    screen_fixture_type(fixture, "1\n1z");
    ck_assert_contains(look(), "A Block or tile cannot be taken back.");
    ck_assert_ptr_null(strstr(look(), "z undo"));
    close_screen();
}

TEST(a_card_of_traps_says_how_much_of_the_route_they_can_cover)
{
    open_screen(MODE_MAZE, 20, "{'blocks':{'pit':{'name':'Pit','rows':['###'],'building':'tar'}}}");
    open_draft(SECTION_BLOCKS, "pit");
    ck_assert_contains(look(), "Route: covers 3 cells");
    screen_fixture_type(fixture, "1");
    ck_assert_contains(look(), "on 3 cells of the route");
    close_screen();
}

TEST(the_report_counts_the_leaks_that_it_does_not_list)
{
    open_screen(MODE_MAZE, 900, NULL);
    screen_fixture_type(fixture, "n");
    for (int i = 0; i < 100 && fixture->frame.history.report.wave == 0; i++) {
        screen_fixture_run(fixture, 10);
    }
    screen_fixture_type(fixture, "e");
    char more[32];
    text_format(more, sizeof more, "and %d more",
                fixture->frame.history.report.result.leak_count - HISTORY_MAX_LEAKS);
    ck_assert_contains(look(), more);
    close_screen();
}

TEST(the_cursor_starts_by_the_route_and_clear_of_water)
{
    struct setup setup = setup_default();
    setup.mode = MODE_MAZE;
    setup.map = scene_map("...~...|.......|S.....B|.......|.......");
    scene = scene_start(setup, NULL);
    fixture = screen_fixture_open(scene->board, GAME_PLAYED);
    screen_fixture_type(fixture, "1\n");
    ck_assert_ptr_nonnull(board_building_at(scene->board, (struct point){3, 3}));
    close_screen();
}
