/* What keys do to a board, and what the screen says about it. */

#include "core/snapshot/snapshot.h"
#include "support/harness.h"
#include "support/scene.h"
#include "support/screen_fixture.h"
#include "view/game/input/keys.h"

static struct scene *scene;
static struct screen_fixture *fixture;

static void open_screen(enum game_screen_kind kind)
{
    scene = scene_sandbox(".........|S.......B|.........|......#..", NULL);
    fixture = screen_fixture_open(scene->board, kind);
}

static void close_screen(void)
{
    screen_fixture_close(fixture);
    scene_free(scene);
}

static const struct building *at(int x, int y)
{
    return board_building_at(scene->board, (struct point){x, y});
}

TEST(the_first_two_keys_build_a_tower_beside_the_route)
{
    open_screen(GAME_PLAYED);
    ck_assert_contains(screen_fixture_look(fixture), "Press 1 to take a tower, then Enter");
    screen_fixture_type(fixture, "1\n");
    ck_assert_int_eq(scene->board->towers.count, 1);
    ck_assert_int_eq(scene->board->routes[0].length_steps, 8);
    close_screen();
}

TEST(the_ghost_tells_the_new_route_before_anything_is_built)
{
    open_screen(GAME_PLAYED);
    screen_fixture_go_to(fixture, 4, 1);
    screen_fixture_type(fixture, "w");
    ck_assert_contains(screen_fixture_look(fixture), "Route 8 -> 10 steps (+2). Enter places it.");
    ck_assert_str_eq(screen_fixture_cells(fixture, 4, 0, 1), "->");
    ck_assert_ptr_null(at(4, 1));
    screen_fixture_type(fixture, "\n");
    ck_assert_int_eq(scene->board->routes[0].length_steps, 10);
    close_screen();
}

TEST(the_ghost_says_why_it_is_refused)
{
    open_screen(GAME_PLAYED);
    screen_fixture_go_to(fixture, 6, 0);
    screen_fixture_type(fixture, "w\nj\nj");
    ck_assert_contains(screen_fixture_look(fixture), "That blocks the path");
    ck_assert_str_eq(screen_fixture_cells(fixture, 6, 2, 1), "XX");
    screen_fixture_type(fixture, "\n");
    ck_assert_ptr_null(at(6, 2));
    screen_fixture_type(fixture, "j");
    ck_assert_contains(screen_fixture_look(fixture), "Rock in the way.");
    close_screen();
}

TEST(a_ghost_that_costs_too_much_still_shows_its_route)
{
    scene =
        scene_sandbox(".....|S...B", "{'buildings':{'wall':{'levels':[{'cost':{'stone':3}}]}}}");
    scene->board->state.purses[0].amounts[STONE] = 1;
    fixture = screen_fixture_open(scene->board, GAME_PLAYED);
    screen_fixture_go_to(fixture, 2, 1);
    screen_fixture_type(fixture, "w");
    ck_assert_contains(screen_fixture_look(fixture),
                       "Route 4 -> 6 steps (+2). You are 2 stone short.");
    close_screen();
}

TEST(a_line_of_walls_leaves_a_gap_and_is_undone_as_one)
{
    open_screen(GAME_PLAYED);
    screen_fixture_go_to(fixture, 1, 3);
    screen_fixture_type(fixture, "w\n");
    struct purse before = scene->board->state.purses[0];
    screen_fixture_go_to(fixture, 3, 0);
    screen_fixture_type(fixture, " jjj");
    ck_assert_contains(screen_fixture_look(fixture), "builds 3 of 4; a gap must stay open.");
    screen_fixture_type(fixture, "\n");
    ck_assert_int_eq(scene->board->building_pool.active, 4);
    screen_fixture_type(fixture, "z");
    ck_assert_int_eq(scene->board->building_pool.active, 1);
    ck_assert_mem_eq(&scene->board->state.purses[0], &before, sizeof before);
    ck_assert_contains(screen_fixture_look(fixture), "Undid building a line of 3 walls: ");

    /* Single walls that fill the line's place in the stack are undone singly. */
    screen_fixture_go_to(fixture, 2, 0);
    screen_fixture_type(fixture, "\nl\nl\nz");
    ck_assert_int_eq(scene->board->building_pool.active, 3);
    close_screen();
}

TEST(a_sale_is_undone_and_each_undo_says_what_it_undid)
{
    open_screen(GAME_PLAYED);
    screen_fixture_go_to(fixture, 1, 3);
    screen_fixture_type(fixture, "1\n\033uu");
    struct purse before = scene->board->state.purses[0];
    screen_fixture_type(fixture, "xz");
    ck_assert_contains(screen_fixture_look(fixture), "Undid the sale of Arrow level 3: ");
    ck_assert_contains(screen_fixture_look(fixture), " paid back.");
    ck_assert_mem_eq(&scene->board->state.purses[0], &before, sizeof before);
    screen_fixture_type(fixture, "z");
    ck_assert_contains(screen_fixture_look(fixture), "Undid the upgrade to Arrow level 3: ");
    screen_fixture_type(fixture, "zz");
    ck_assert_contains(screen_fixture_look(fixture), "Undid building Arrow: ");
    ck_assert_contains(screen_fixture_look(fixture), " returned.");
    close_screen();
}

TEST(keys_typed_ahead_of_the_frames_mean_the_same)
{
    static const char keys[] = "1\nuuu2tt\033hh jj\nzl2\nuxb\033\tt";
    uint64_t hashes[2];
    for (int lags = 0; lags < 2; lags++) {
        open_screen(GAME_PLAYED);
        fixture->lags = lags;
        screen_fixture_type(fixture, keys);
        ck_assert_int_eq(scene->board->towers.count, lags ? 0 : 1);
        screen_fixture_catch_up(fixture);
        const struct building *tower = &scene->board->buildings[scene->board->towers.items[0].slot];
        ck_assert_int_eq(tower->tier, 4);
        ck_assert_int_eq(tower->tower.priority, PRIORITY_WEAK);
        ck_assert_uint_eq(fixture->observer.notes.commands_refused, 0);
        hashes[lags] = snapshot_hash(scene->board);
        close_screen();
    }
    ck_assert_uint_eq(hashes[0], hashes[1]);
}

TEST(a_command_that_the_board_refuses_after_all_is_taken_back)
{
    open_screen(GAME_VERSUS);
    screen_fixture_go_to(fixture, 2, 0);
    fixture->lags = true;
    screen_fixture_type(fixture, "1\n\033l");
    ck_assert_str_eq(screen_fixture_cells(fixture, 2, 0, 1), "A.");
    ck_assert(screen_fixture_glyphs(fixture, 2, 0)->pen.style & PEN_UNDERLINE);
    scene->board->state.purses[0].amounts[GOLD] = 0;
    screen_fixture_catch_up(fixture);
    ck_assert_str_eq(screen_fixture_cells(fixture, 2, 0, 1), "  ");
    ck_assert_contains(screen_fixture_look(fixture), "Too late: you cannot afford it.");
    close_screen();
}

TEST(speed_runs_from_half_to_eight_times_and_a_step_pauses)
{
    open_screen(GAME_PLAYED);
    screen_fixture_type(fixture, "+++++");
    ck_assert_int_eq(fixture->pace.speed_pct, 800);
    screen_fixture_type(fixture, "------");
    ck_assert_int_eq(fixture->pace.speed_pct, 50);
    screen_fixture_type(fixture, "..");
    ck_assert(fixture->pace.paused);
    ck_assert_int_eq(scene->board->state.tick, 2);
    ck_assert_contains(screen_fixture_look(fixture), "PAUSED 0.5x");
    close_screen();
}

TEST(a_window_pauses_the_game_and_restores_the_pace)
{
    open_screen(GAME_PLAYED);
    screen_fixture_type(fixture, "?");
    ck_assert(fixture->pace.paused);
    screen_fixture_type(fixture, "\033");
    ck_assert(!fixture->pace.paused);
    screen_fixture_type(fixture, "p?\033");
    ck_assert(fixture->pace.paused);
    close_screen();
}

TEST(leaving_takes_two_keys)
{
    open_screen(GAME_PLAYED);
    screen_fixture_type(fixture, "yq");
    ck_assert_contains(screen_fixture_look(fixture), "Save and leave?");
    screen_fixture_type(fixture, "qy");
    ck_assert(!fixture->has_left);
    screen_fixture_type(fixture, "qy");
    ck_assert(fixture->has_left);
    close_screen();
}

TEST(no_key_that_is_held_down_sells_more_than_one_building_or_leaves)
{
    for (int action = 0; action < game_keymap.count; action++) {
        open_screen(GAME_PLAYED);
        screen_fixture_go_to(fixture, 1, 0);
        screen_fixture_type(fixture, "1\nl\nl\nl lll\nhhhh\033n");
        screen_fixture_run(fixture, 1);
        int built = scene->board->building_pool.active;
        ck_assert_int_eq(built, 7);
        for (int i = 0; i < 10; i++) {
            screen_fixture_press(fixture,
                                 (struct key){.code = game_keymap.bindings[action].keys[0]});
        }
        ck_assert_int_eq(scene->board->building_pool.active, built - (action == GAME_SELL));
        ck_assert(!fixture->has_left);
        close_screen();
    }
}

TEST(a_watcher_changes_nothing_and_a_match_never_pauses)
{
    open_screen(GAME_WATCHED);
    screen_fixture_type(fixture, "1\nw\n n\nb\ns\n");
    ck_assert_uint_eq(fixture->observer.notes.commands_done, 0);
    close_screen();

    open_screen(GAME_VERSUS);
    screen_fixture_type(fixture, "1\nzp.+n?");
    ck_assert_uint_eq(fixture->observer.notes.commands_done, 1);
    ck_assert(!fixture->pace.paused);
    ck_assert_int_eq(fixture->pace.speed_pct, 100);
    screen_fixture_type(fixture, "\033");
    ck_assert(!game_screen_press(fixture->screen, (struct key){.code = 's'}));
    close_screen();
}

TEST(a_rebound_key_works_and_is_named_in_the_help)
{
    open_screen(GAME_PLAYED);
    keymap_rebind(&game_keymap, &fixture->settings, GAME_UPGRADE, (uint32_t[]){'U'}, 1);
    screen_fixture_go_to(fixture, 2, 0);
    screen_fixture_type(fixture, "1\nuU");
    ck_assert_int_eq(at(2, 0)->tier, 1);
    ck_assert_contains(screen_fixture_look(fixture), "U upgrade");
    screen_fixture_type(fixture, "\033j?");
    ck_assert_contains(screen_fixture_look(fixture), "U     upgrade");
    close_screen();
}

TEST(the_last_row_offers_only_what_a_building_can_do)
{
    open_screen(GAME_PLAYED);
    screen_fixture_go_to(fixture, 2, 0);
    screen_fixture_type(fixture, "w\n\033");
    ck_assert_contains(screen_fixture_look(fixture), "\n x sell  z undo");
    screen_fixture_type(fixture, "1\n");
    ck_assert_contains(screen_fixture_look(fixture), "\n u upgrade  x sell  t target");
    close_screen();
}

TEST(the_sandbox_sends_any_enemy)
{
    open_screen(GAME_PLAYED);
    screen_fixture_type(fixture, "sj\n");
    screen_fixture_run(fixture, 2);
    ck_assert_str_eq(screen_fixture_cells(fixture, 0, 1, 1), "r ");
    close_screen();
}

TEST(an_unlocked_tower_takes_the_next_digit_and_keeps_it)
{
    struct setup setup = setup_default();
    setup.start = (struct purse){{500, 50, 50, 50, 0, 20}};
    scene = scene_start(setup, "{'towers':{'tesla':{'draft_weight':0,'unlock':{'wood':1}},"
                               "'sniper':{'draft_weight':0,'unlock':{'wood':1}}}}");
    fixture = screen_fixture_open(scene->board, GAME_PLAYED);
    screen_fixture_type(fixture, "5");
    ck_assert_contains(screen_fixture_look(fixture), "locked");
    screen_fixture_type(fixture, "5jjjjjjj\nbjjjjjjj\n\033");
    ck_assert_contains(screen_fixture_look(fixture), "5 S Sniper");
    ck_assert_contains(screen_fixture_look(fixture), "6 T Tesla");

    /* As when the game is resumed. */
    game_screen_free(fixture->screen);
    fixture->screen = game_screen_new(GAME_PLAYED, &fixture->settings);
    screen_fixture_catch_up(fixture);
    ck_assert_contains(screen_fixture_look(fixture), "5 S Sniper");
    close_screen();
}

TEST(the_scout_and_the_log_warn_of_the_last_boss)
{
    struct setup setup = setup_default();
    setup.map = scene_map("S.......B|.........");
    scene = scene_start(setup, "{'rules':{'waves':{'count':1,'boss_every':1}},"
                               "'bosses':{'warden':{'from_wave':1}}}");
    fixture = screen_fixture_open(scene->board, GAME_PLAYED);
    screen_fixture_type(fixture, "W");
    ck_assert_contains(screen_fixture_look(fixture), "The last boss: it must die.");
    screen_fixture_type(fixture, "\033n");
    ck_assert_contains(screen_fixture_look(fixture), "If it gets through, you lose.");
    close_screen();
}

static void share_a_board_as_seat_1(int gold_of_seat_0, int gold_of_seat_1)
{
    struct setup setup = setup_default();
    setup.seats = seats_coop(2);
    setup.map = scene_map("S.......B|.........|.........");
    scene = scene_start(setup, "{'towers':{'arrow':{'levels':{'0':{'cost':{'gold':60}}}}},"
                               "'rules':{'economy':{'refund_pct':50}}}");
    struct command marshal = {.kind = COMMAND_COMMANDER, .seat = 1, .what = "marshal"};
    ck_assert_int_eq(command_apply(scene->board, &marshal), REFUSAL_NONE);
    scene->board->state.purses[0].amounts[GOLD] = gold_of_seat_0;
    scene->board->state.purses[1].amounts[GOLD] = gold_of_seat_1;
    fixture = screen_fixture_open(scene->board, GAME_PLAYED);
    game_screen_set_seat(fixture->screen, 1);
    screen_fixture_go_to(fixture, 2, 2);
}

static int gold_of(int seat)
{
    return board_purse(scene->board, seat)->amounts[GOLD];
}

TEST(the_screen_of_seat_1_shows_and_spends_the_gold_of_seat_1)
{
    share_a_board_as_seat_1(7, 100);
    ck_assert_contains(screen_fixture_look(fixture), "Gold 100 ");
    screen_fixture_type(fixture, "1");
    ck_assert_contains(screen_fixture_look(fixture), "Enter places it.");

    fixture->lags = true;
    screen_fixture_type(fixture, "\n");
    ck_assert_contains(screen_fixture_look(fixture), "Gold 40 ");
    screen_fixture_catch_up(fixture);
    ck_assert_ptr_nonnull(at(2, 2));
    ck_assert_int_eq(gold_of(0), 7);
    ck_assert_int_eq(gold_of(1), 40);

    screen_fixture_type(fixture, "x");
    screen_fixture_catch_up(fixture);
    ck_assert_int_eq(gold_of(0), 7);
    ck_assert_int_eq(gold_of(1), 70);
    close_screen();
}

TEST(a_seat_cannot_spend_the_gold_of_its_partner)
{
    share_a_board_as_seat_1(1000, 45);
    screen_fixture_type(fixture, "1");
    ck_assert_contains(screen_fixture_look(fixture), "You are $15 short.");
    screen_fixture_type(fixture, "\n");
    ck_assert_uint_eq(fixture->observer.notes.commands_done, 0);

    screen_fixture_type(fixture, "y");
    game_screen_set_seat(fixture->screen, 0);
    screen_fixture_catch_up(fixture);
    ck_assert_contains(screen_fixture_look(fixture), "Gold 1000 ");
    ck_assert_contains(screen_fixture_look(fixture), "Enter places it.");
    close_screen();
}
