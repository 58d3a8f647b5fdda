/* Conditions and abilities against a real board. */
#include "core/behaviour/behaviour.h"
#include "core/combat/enemy.h"
#include "core/combat/status.h"
#include "support/harness.h"
#include "support/scene.h"

static const char lane[] = "S.........|#########.|B.........";

static bool holds(struct scene *scene, enum tree_node_kind kind, int value, int radius_tenths)
{
    struct brain brain = {.born_tick = 1, .stage = 2};
    struct tree_node node = {.kind = kind, .value = value, .radius_tenths = radius_tenths};
    return condition_holds(scene->board, 0, &brain, &node);
}

/* A value for which each condition holds, and the nearest for which it does not. */
static const struct {
    enum tree_node_kind kind;
    int yes;
    int no;
    int radius_tenths;
} edges[] = {
    {NODE_HEALTH_ABOVE, 39, 40, 0}, {NODE_HEALTH_BELOW, 41, 40, 0}, {NODE_HAS_STATUS, 3, 2, 0},
    {NODE_HAS_STATUS, NONE, 0, 0},  {NODE_TOWERS_NEAR, 1, 2, 30},   {NODE_TOWERS_NEAR, 0, 1, 20},
    {NODE_ALLIES_NEAR, 2, 3, 10},   {NODE_BASE_WITHIN, 20, 19, 0},  {NODE_ALIVE_FOR, 2, 3, 0},
    {NODE_STAGE, 2, 1, 0},          {NODE_CHANCE, 100, 0, 0},       {NODE_STRAIGHT, 9, 10, 0},
};

TEST_EACH(each_condition_turns_at_its_threshold, COUNT_OF(edges))
{
    struct scene *scene = scene_sandbox("S.........|##.######.|B.........", NULL);
    scene_must(scene, COMMAND_BUILD, "obelisk", 2, 1);
    scene_spawn(scene, "grunt", 3, 100);
    scene_run(scene, 3);
    scene->board->enemies.records[0].hp = 40;
    status_inflict(scene->board, 0, (struct infliction){3, 1, 100}, (struct point){0, 0});
    ck_assert(holds(scene, edges[row].kind, edges[row].yes, edges[row].radius_tenths));
    ck_assert(!holds(scene, edges[row].kind, edges[row].no, edges[row].radius_tenths));
    scene_free(scene);
}

TEST(only_the_dead_are_dying)
{
    struct scene *scene = scene_sandbox(lane, NULL);
    scene_spawn(scene, "grunt", 1, 1);
    scene_run(scene, 1);
    ck_assert(!holds(scene, NODE_DYING, 0, 0));
    scene->board->enemies.records[0].hp = 0;
    ck_assert(holds(scene, NODE_DYING, 0, 0));
    scene_free(scene);
}

static int count_summons(struct scene *scene, enum event_kind kind, int ticks)
{
    int summon = content_find(scene->content, SECTION_ABILITIES, "summon");
    int count = 0;
    for (; ticks > 0; ticks--) {
        game_step(scene->board);
        for (int i = 0; i < scene->board->event_count; i++) {
            count += scene->board->events[i].kind == kind && scene->board->events[i].what == summon;
        }
    }
    return count;
}

static struct scene *warden_with(int hp)
{
    struct scene *scene = scene_sandbox(lane, "{'bosses':{'warden':{'speed':10}}}");
    scene_spawn(scene, "warden", 1, 1000);
    scene_run(scene, 1);
    scene->board->enemies.records[0].hp = hp;
    return scene;
}

TEST(the_warden_summons_under_forty_percent_and_never_at_or_above)
{
    for (int hp = 10; hp <= 1000; hp += hp >= 390 && hp < 410 ? 1 : 10) {
        struct scene *scene = warden_with(hp);
        ck_assert_int_eq(count_summons(scene, EVENT_CAST, 600) > 0, hp < 400);
        scene_free(scene);
    }
}

TEST(a_warden_healed_while_it_calls_does_not_summon)
{
    struct scene *scene = warden_with(399);
    ck_assert_ptr_nonnull(scene_await(scene, EVENT_ABILITY, 100));
    ck_assert_int_eq(count_summons(scene, EVENT_CAST, 39), 0);
    scene->board->enemies.records[0].hp = 400;
    ck_assert_int_eq(count_summons(scene, EVENT_CAST, 600), 0);
    scene_free(scene);
}

TEST(every_move_of_every_boss_is_announced_two_seconds_ahead)
{
    struct scene *scene = scene_sandbox(lane, NULL);
    const struct content *content = scene->content;
    int moves = 0;
    for (int kind = 0; kind < content->counts[SECTION_ENEMIES]; kind++) {
        const struct tree *tree =
            content->enemies[kind].boss ? &content->trees[content->enemies[kind].tree] : NULL;
        for (int i = 0; tree != NULL && i < tree->node_count; i++) {
            const struct ability *ability = tree->nodes[i].kind == NODE_ABILITY
                                                ? &content->abilities[tree->nodes[i].value]
                                                : NULL;
            if (ability != NULL && ability->effect != ABILITY_SPLIT) {
                ck_assert_int_eq(ability->windup_ticks, 2 * TICKS_PER_SECOND);
                moves++;
            }
        }
    }
    ck_assert_int_ge(moves, 12);
    scene_free(scene);
}

TEST(an_enemy_that_would_stand_for_ever_is_made_to_walk)
{
    struct scene *scene = scene_sandbox(
        "S.B",
        "{'abilities':{'x':{'effect':'steal','windup_ticks':100,'timeout_ticks':200,'amount':1,'"
        "stands':true}},"
        "'trees':{'x':{'root':{'node':'ability','ability':'x'}}},"
        "'enemies':{'grunt':{'tree':'x','speed':100}},'rules':{'combat':{'think_ticks':1}}}");
    scene_spawn(scene, "grunt", 1, 0);
    ck_assert_ptr_null(scene_await(scene, EVENT_LEAK, 1200));
    ck_assert_ptr_nonnull(scene_await(scene, EVENT_LEAK, 150));
    scene_free(scene);
}

TEST(a_plain_enemy_has_no_brain_and_a_waiting_brain_is_one_timer)
{
    struct scene *scene = scene_sandbox(lane, "{'enemies':{'shielded':{'speed':10}}}");
    scene_spawn(scene, "grunt", 10, 0);
    scene_run(scene, 12);
    ck_assert_int_eq(scene->board->brains.pool.active + scene->board->timers.count, 0);
    scene_spawn(scene, "shielded", 1, 0);
    scene_run(scene, 3);
    uint64_t timers_set = scene->board->timers.next_sequence;
    scene_run(scene, 100);
    ck_assert_int_eq(scene->board->timers.count, 1);
    ck_assert_uint_eq(scene->board->timers.next_sequence, timers_set);
    scene_free(scene);
}
