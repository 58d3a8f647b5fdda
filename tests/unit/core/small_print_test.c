/* Rules that close an exploit, and that nothing else would miss. */
#include "core/drafts/drafts.h"
#include "core/fingerprint.h"
#include "support/harness.h"
#include "support/scene.h"

static struct scene *game_for(int seats, const char *overlay)
{
    struct setup setup = setup_default();
    setup.seats = seats_ring(seats);
    setup.map = scene_map("S.........B|...........|...........|...........|...........");
    setup.start.amounts[GOLD] = setup.start.amounts[LIVES] = 100000;
    return scene_start(setup, overlay);
}

TEST(a_trap_does_not_open_rubble)
{
    struct scene *scene = scene_sandbox("S...B|.....", NULL);
    scene_must(scene, COMMAND_BUILD, "wall", 3, 0);
    scene_spawn(scene, "grunt", 1, 0);
    scene_run(scene, 1);
    scene_must(scene, COMMAND_SELL, NULL, 3, 0);
    scene_must(scene, COMMAND_BUILD, "tar", 3, 0);
    ck_assert_int_eq(scene->board->routes[0].length_steps, 6);
    ck_assert_ptr_nonnull(scene_await(scene, EVENT_LEAK, 1000));
    ck_assert_int_eq(scene->board->routes[0].length_steps, 4);
    scene_free(scene);
}

TEST(undo_outlasts_quiet_ticks_but_not_one_with_an_enemy)
{
    struct scene *scene = scene_sandbox("S...B|.....", NULL);
    scene_must(scene, COMMAND_BUILD, "wall", 3, 1);
    scene_run(scene, 100);
    scene_must(scene, COMMAND_UNDO, NULL, 0, 0);
    scene_spawn(scene, "grunt", 1, 0);
    scene_must(scene, COMMAND_BUILD, "wall", 3, 1);
    scene_run(scene, 1);
    ck_assert_int_eq(scene_do(scene, COMMAND_UNDO, NULL, 0, 0), REFUSAL_NOTHING_TO_UNDO);
    scene_free(scene);
}

TEST(a_draft_empties_the_undo_stack)
{
    struct scene *scene = game_for(1, "{'rules':{'modes':{'maze':{'block_every':1}}}}");
    scene_must(scene, COMMAND_BUILD, "arrow", 3, 1);
    drafts_after_wave(scene->board, 1);
    ck_assert_int_eq(scene_do(scene, COMMAND_UNDO, NULL, 0, 0), REFUSAL_NOTHING_TO_UNDO);
    scene_free(scene);
}

TEST(in_a_match_a_draft_lapses_after_two_pulses)
{
    struct scene *scene = game_for(
        2, "{'rules':{'modes':{'maze':{'block_every':1000,'relic_every':0,'tower_waves':[]}}}}");
    drafts_after_wave(scene->board, 1000);
    for (int pulse = 0; pulse < 2; pulse++) {
        ck_assert(scene->board->state.drafts.open);
        ck_assert_ptr_nonnull(scene_await(scene, EVENT_PULSE, 400));
    }
    ck_assert(!scene->board->state.drafts.open);
    scene_free(scene);
}

TEST(sends_run_out_and_come_back_with_the_pulse)
{
    struct scene *scene =
        game_for(2, "{'sends':{'grunts':{'stock':2,'restock_pulses':1,'from_pulse':0}}}");
    for (int stock = 2; stock > 0; stock--) {
        for (int sent = 0; sent < stock; sent++) {
            scene_must(scene, COMMAND_SEND, "grunts", 0, 0);
        }
        ck_assert_int_eq(scene_do(scene, COMMAND_SEND, "grunts", 0, 0), REFUSAL_OUT_OF_STOCK);
        ck_assert_ptr_nonnull(scene_await(scene, EVENT_PULSE, 400));
    }
    scene_free(scene);
}

TEST(the_siege_takes_lives_one_by_one)
{
    struct scene *scene = game_for(2, "{'rules':{'versus':{'siege_from_pulse':1,'siege_lives':8}},"
                                      "'enemies':{'grunt':{'lives':0}}}");
    const int32_t *lives = &scene->board->state.purses[0].amounts[LIVES];
    scene_run(scene, 399);
    for (int lost = 0; lost <= 7; lost++) {
        ck_assert_int_eq(*lives, 100000 - lost);
        scene_run(scene, 50);
    }
    scene_free(scene);
}

TEST(what_a_rival_sent_pays_no_bounty)
{
    struct scene *scene = game_for(2, "{'enemies':{'grunt':{'hp':1,'bounty_gold':5}}}");
    scene_must(scene, COMMAND_BUILD, "arrow", 2, 1);
    scene_must(scene, COMMAND_ARRIVE, "grunts", 0, 0);
    int deaths[2] = {0};
    while (scene->board->state.tick < 790) {
        const struct event *death = scene_await(scene, EVENT_DEATH, 1);
        if (death != NULL) {
            ck_assert_int_eq(death->amount, death->wave == 0 ? 0 : 5);
            deaths[death->wave]++;
        }
    }
    ck_assert(deaths[0] > 0 && deaths[1] > 0);
    scene_free(scene);
}

TEST(the_fingerprint_notices_each_kind_of_fact)
{
    struct scene *scene = scene_sandbox("S...B|.....", NULL);
    struct board *board = scene->board;
    scene_must(scene, COMMAND_BUILD, "arrow", 1, 1);
    scene_spawn(scene, "grunt", 1, 500);
    ck_assert_ptr_nonnull(scene_await(scene, EVENT_SHOT, 20));
    int32_t *const facts[] = {
        &board->state.tick,
        &board->state.purses[0].amounts[GOLD],
        &board->state.purses[0].amounts[LIVES],
        &board->state.waves.number,
        &board->buildings[0].tier,
        &board->buildings[0].tower.shot.landing_tick,
        &board->enemies.records[0].hp,
        &board->enemies.records[0].shield,
    };
    uint64_t before = board_fingerprint(board);
    for (int i = 0; i < COUNT_OF(facts); i++) {
        ++*facts[i];
        ck_assert_msg(board_fingerprint(board) != before, "fact %d", i);
        --*facts[i];
    }
    board->enemies.progress[0]++;
    ck_assert_uint_ne(board_fingerprint(board), before);
    board->enemies.progress[0]--;
    random_next(&board->state.behaviour_random);
    ck_assert_uint_ne(board_fingerprint(board), before);
    scene_free(scene);
}

TEST(the_fingerprint_is_blind_to_entries_that_take_no_part)
{
    static const char *const overlays[] = {
        NULL, "{'towers':{'new':{'levels':[{}]}},'enemies':{'imp':{'hp':1,'speed':1}}}"};
    uint64_t hashes[COUNT_OF(overlays)];
    for (int i = 0; i < COUNT_OF(overlays); i++) {
        struct scene *scene = scene_sandbox("S...B|.....", overlays[i]);
        scene_must(scene, COMMAND_BUILD, "wall", 3, 1);
        scene_spawn(scene, "warden", 2, 0);
        scene_run(scene, 1);
        hashes[i] = board_fingerprint(scene->board);
        scene_free(scene);
    }
    ck_assert_uint_eq(hashes[0], hashes[1]);
}

TEST(no_price_takes_the_last_life)
{
    struct scene *scene =
        scene_sandbox("S...B|.....", "{'towers':{'altar':{'levels':[{'cost':{'lives':3}}]}}}");
    scene->board->state.purses[0].amounts[LIVES] = 3;
    ck_assert_int_eq(scene_do(scene, COMMAND_BUILD, "altar", 3, 1), REFUSAL_TOO_POOR);
    scene->board->state.purses[0].amounts[LIVES] = 4;
    scene_must(scene, COMMAND_BUILD, "altar", 3, 1);
    ck_assert_int_eq(scene->board->state.purses[0].amounts[LIVES], 1);
    scene_free(scene);
}

TEST(a_relic_that_could_not_be_held_is_refused)
{
    struct scene *scene = scene_sandbox("S...B", "{'relics':{'r':{'effects':[{'effect':'lob'}]}}}");
    for (int i = 0; i < MAX_HELD_RELICS; i++) {
        scene_must(scene, COMMAND_PICK, "r", 0, 0);
    }
    ck_assert_int_eq(scene_do(scene, COMMAND_PICK, "r", 0, 0), REFUSAL_TOO_MANY);
    scene_free(scene);
}
