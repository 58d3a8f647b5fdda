/* What waves hold, and when they come. */
#include "core/drafts/relics.h"
#include "core/waves/wave_source.h"
#include "core/waves/waves.h"
#include "support/harness.h"
#include "support/scene.h"
#include "support/shipped_content.h"

static struct setup setup_of(uint64_t seed, enum difficulty difficulty)
{
    struct setup setup = setup_default();
    setup.seed = seed;
    setup.difficulty = difficulty;
    setup.map = scene_map("S...B|.....|.....|.....|.....|.....");
    setup.start.amounts[LIVES] = 100000;
    return setup;
}

static struct scene *run_of(uint64_t seed, enum difficulty difficulty, const char *overlay)
{
    return scene_start(setup_of(seed, difficulty), overlay);
}

static void require_lawful(const struct content *content, int number, const struct wave_plan *plan)
{
    int elites = 0;
    int bosses = 0;
    for (int i = 0; i < plan->group_count; i++) {
        const struct enemy_kind *kind = &content->enemies[plan->groups[i].kind];
        REQUIRE(kind->from_wave <= number, "%s in wave %d", kind->label.id, number);
        REQUIRE(kind->boss || kind->themes >> plan->theme & 1, "%s is off the theme",
                kind->label.id);
        elites += plan->groups[i].trait != NONE;
        bosses += kind->boss ? plan->groups[i].count : 0;
    }
    REQUIRE(bosses == (number % 10 == 0), "%d bosses in wave %d", bosses, number);
    REQUIRE(elites == (number >= 6 && bosses == 0), "%d groups of elites in wave %d", elites,
            number);
}

TEST(waves_keep_to_their_theme_with_elites_from_six_and_a_boss_every_tenth)
{
    bool kinds[MAX_ENEMY_KINDS] = {false};
    bool traits[MAX_TRAITS] = {false};
    const struct content *content = NULL;
    for (uint64_t seed = 0; seed < 40; seed++) {
        struct scene *scene = run_of(seed, DIFFICULTY_NORMAL, NULL);
        content = scene->content;
        for (int number = 1; number <= 30; number++) {
            struct wave_plan plan = wave_plan(scene->board, number);
            require_lawful(content, number, &plan);
            for (int i = 0; i < plan.group_count; i++) {
                kinds[plan.groups[i].kind] = true;
                traits[int_max(0, plan.groups[i].trait)] |= plan.groups[i].trait != NONE;
            }
        }
        scene_free(scene);
    }
    for (int kind = 0; kind < content->counts[SECTION_ENEMIES]; kind++) {
        ck_assert_msg(kinds[kind], "no wave has %s", content->enemies[kind].label.id);
    }
    for (int trait = 0; trait < content->counts[SECTION_TRAITS]; trait++) {
        ck_assert_msg(traits[trait] == (content->traits[trait].weight > 0),
                      "the elites that are %s", content->traits[trait].label.id);
    }
}

TEST(a_wave_brings_exactly_what_its_preview_showed)
{
    struct scene *scene = run_of(4, DIFFICULTY_NORMAL, NULL);
    struct wave_plan plans[8];
    int64_t hp_due[COUNT_OF(plans)] = {0};
    for (int i = 0; i < COUNT_OF(plans); i++) {
        plans[i] = wave_plan(scene->board, i + 1);
        for (int group = 0; group < plans[i].group_count; group++) {
            hp_due[i] += (int64_t)plans[i].groups[group].count * plans[i].groups[group].hp;
        }
        scene_must(scene, COMMAND_WAVE, NULL, 0, 0);
    }
    while (scene->board->state.waves.cleared < COUNT_OF(plans)) {
        game_step(scene->board);
        for (int i = 0; i < scene->board->event_count; i++) {
            const struct event *event = &scene->board->events[i];
            if (event->kind == EVENT_SPAWN && event->wave <= COUNT_OF(plans)) {
                hp_due[event->wave - 1] -= event->max_hp;
            }
        }
    }
    for (int i = 0; i < COUNT_OF(plans); i++) {
        ck_assert_int_eq(hp_due[i], 0);
    }
    scene_free(scene);
}

TEST(health_follows_the_curve_the_difficulty_and_then_compounds)
{
    static const char overlay[] =
        "{'enemies':{'grunt':{'hp':1000}},'rules':{'waves':{'count':3,'growth_pct':50},"
        "'modes':{'maze':{'hp_curve':[100,200,400]}},"
        "'difficulties':{'easy':{'hp_pct':70},'normal':{'hp_pct':100},'hard':{'hp_pct':160}}}}";
    static const int expected[DIFFICULTY_COUNT][5] = {{900, 1600, 2800, 4200, 6300},
                                                      {1000, 2000, 4000, 6000, 9000},
                                                      {1200, 2800, 6400, 9600, 14400}};
    for (int difficulty = 0; difficulty < DIFFICULTY_COUNT; difficulty++) {
        struct scene *scene = run_of(1, (enum difficulty)difficulty, overlay);
        int grunt = content_find(scene->content, SECTION_ENEMIES, "grunt");
        for (int number = 1; number <= 5; number++) {
            ck_assert_int_eq(wave_enemy_hp(scene->board, number, grunt, NONE),
                             expected[difficulty][number - 1]);
        }
        ck_assert_int_gt(wave_enemy_hp(scene->board, MAX_WAVE, grunt, NONE), 100000000);
        scene_free(scene);
    }
}

TEST(the_first_wave_waits_and_the_second_comes_by_itself_or_pays_to_be_called)
{
    struct scene *scene =
        run_of(1, DIFFICULTY_NORMAL, "{'rules':{'waves':{'countdown_ticks':60,'early_gold':100}}}");
    const struct board_state *state = &scene->board->state;
    ck_assert_ptr_null(scene_await(scene, EVENT_WAVE, 3000));
    int gold = state->purses[0].amounts[GOLD];
    scene_must(scene, COMMAND_WAVE, NULL, 0, 0);
    ck_assert_ptr_nonnull(scene_await(scene, EVENT_WAVE, 100));
    ck_assert_int_eq(state->tick, 3060);
    ck_assert_int_eq(state->purses[0].amounts[GOLD], gold);
    scene_run(scene, 20);
    scene_must(scene, COMMAND_WAVE, NULL, 0, 0);
    ck_assert_int_eq(state->purses[0].amounts[GOLD], gold + 20);
    scene_free(scene);
}

#define ONE_DRAFT_A_WAVE "'modes':{'maze':{'block_every':1,'relic_every':0,'tower_waves':[]}}"

TEST(a_draft_holds_the_countdown)
{
    struct scene *scene = run_of(1, DIFFICULTY_NORMAL, "{'rules':{" ONE_DRAFT_A_WAVE "}}");
    scene_must(scene, COMMAND_WAVE, NULL, 0, 0);
    ck_assert_ptr_nonnull(scene_await(scene, EVENT_DRAFT, 3000));
    ck_assert_ptr_null(scene_await(scene, EVENT_WAVE, 3000));
    scene_must(scene, COMMAND_SKIP, NULL, 0, 0);
    ck_assert_ptr_nonnull(scene_await(scene, EVENT_WAVE, scene->content->rules.waves.rest_ticks));
    scene_free(scene);
}

TEST(a_draft_left_open_in_a_fight_does_not_keep_waves_apart)
{
    struct scene *scene = run_of(1, DIFFICULTY_NORMAL,
                                 "{'rules':{'waves':{'countdown_ticks':40}," ONE_DRAFT_A_WAVE "}}");
    scene_must(scene, COMMAND_WAVE, NULL, 0, 0);
    ck_assert_ptr_nonnull(scene_await(scene, EVENT_DRAFT, 3000));
    ck_assert_ptr_nonnull(scene_await(scene, EVENT_WAVE, 40));
    ck_assert(scene->board->state.drafts.open);
    scene_free(scene);
}

TEST_EACH(a_run_is_won_when_every_wave_is_clear_unless_it_is_endless, 2)
{
    struct setup setup = setup_of(1, DIFFICULTY_NORMAL);
    setup.endless = row == 1;
    struct scene *scene = scene_start(setup, "{'rules':{'waves':{'count':3}}}");
    const struct board_state *state = &scene->board->state;
    for (int wave = 0; wave < 3; wave++) {
        scene_must(scene, COMMAND_WAVE, NULL, 0, 0);
    }
    ck_assert_int_eq(waves_check_call(scene->board),
                     row == 1 ? REFUSAL_NONE : REFUSAL_NO_MORE_WAVES);
    while (state->waves.cleared < 3) {
        ck_assert_int_eq(state->outcome, OUTCOME_PLAYING);
        ck_assert_ptr_nonnull(scene_await(scene, EVENT_CLEARED, 3000));
    }
    ck_assert_int_eq(state->outcome, row == 1 ? OUTCOME_PLAYING : OUTCOME_WON);
    scene_free(scene);
}

TEST(a_lost_game_refuses_commands_and_only_its_clock_moves)
{
    struct scene *scene = run_of(1, DIFFICULTY_NORMAL, NULL);
    const struct board *board = scene->board;
    scene->board->state.purses[0].amounts[LIVES] = 2;
    scene_must(scene, COMMAND_WAVE, NULL, 0, 0);
    ck_assert_int_eq(scene_await(scene, EVENT_END, 3000)->what, OUTCOME_LOST);
    ck_assert_int_eq(board->state.leaks, 2);
    ck_assert_int_eq(scene_do(scene, COMMAND_BUILD, "arrow", 2, 2), REFUSAL_GAME_OVER);
    ck_assert_ptr_null(scene_await(scene, EVENT_LEAK, 500));
    scene_free(scene);
}

/* Three grunts of 10 health, and then two runners whose health is left to the curve. */
static struct scene *run_of_listed_waves(const char *overlay)
{
    static struct wave_plan waves[2];
    int grunt = content_find(shipped_content(), SECTION_ENEMIES, "grunt");
    int runner = content_find(shipped_content(), SECTION_ENEMIES, "runner");
    waves[0] = (struct wave_plan){NONE, NONE, .group_count = 1,
                                  .groups = {{grunt, NONE, 3, 10, NONE, .gap_ticks = 5}}};
    waves[1] = (struct wave_plan){NONE, NONE, .group_count = 1,
                                  .groups = {{runner, NONE, 2, 0, NONE, .gap_ticks = 5}}};
    struct setup setup = setup_of(1, DIFFICULTY_NORMAL);
    setup.level = level_copy(&(struct level){
        .waves = {waves, COUNT_OF(waves)}, .has_countdown = true, .has_usual_drafts = true});
    return scene_start(setup, overlay);
}

TEST(listed_waves_come_as_listed_and_clearing_the_last_wins)
{
    struct scene *scene = run_of_listed_waves(NULL);
    const struct board *board = scene->board;
    scene_must(scene, COMMAND_WAVE, NULL, 0, 0);
    ck_assert_int_eq(scene_await(scene, EVENT_SPAWN, 10)->max_hp, 10);
    ck_assert_ptr_nonnull(scene_await(scene, EVENT_CLEARED, 3000));
    ck_assert_int_eq(board->state.leaks, 3);
    ck_assert_int_eq(board->state.outcome, OUTCOME_PLAYING);

    scene_must(scene, COMMAND_WAVE, NULL, 0, 0);
    ck_assert_int_eq(waves_check_call(board), REFUSAL_NO_MORE_WAVES);
    const struct event *spawn = scene_await(scene, EVENT_SPAWN, 10);
    ck_assert_str_eq(scene->content->enemies[spawn->enemy_kind].label.id, "runner");
    ck_assert_int_eq(spawn->max_hp, wave_enemy_hp(board, 2, spawn->enemy_kind, NONE));
    ck_assert_ptr_nonnull(scene_await(scene, EVENT_END, 3000));
    ck_assert_int_eq(board->state.leaks, 5);
    ck_assert_int_eq(board->state.outcome, OUTCOME_WON);
    ck_assert_int_eq(wave_plan(board, 3).group_count, 0);
    scene_free(scene);
}

TEST(relics_change_listed_waves)
{
    struct scene *scene =
        run_of_listed_waves("{'relics':{'test':{'effects':[{'effect':'enemy-hp','amount':50},"
                            "{'effect':'enemy-count','amount':100}]}}}");
    relic_gain(scene->board, content_find(scene->content, SECTION_RELICS, "test"));
    struct wave_plan plan = wave_plan(scene->board, 1);
    ck_assert_int_eq(plan.groups[0].hp, 15);
    ck_assert_int_eq(plan.groups[0].count, 6);
    scene_free(scene);
}
