#include "core/combat/shot.h"
#include "support/harness.h"
#include "support/scene.h"

static const char slow_arrow[] =
    "{'towers':{'arrow':{'levels':[{'cost':{},'weapon':{'attack':'bolt','damage':5,"
    "'cooldown_ticks':60,'shot_speed':200,'range_tenths':50,'hits_ground':true}}]}},'enemies':{'"
    "grunt':{'speed':1}}}";

TEST(a_shot_is_drawn_nearer_its_aim_each_tick_until_it_lands)
{
    struct scene *scene = scene_sandbox("S.....B|.......", slow_arrow);
    scene_must(scene, COMMAND_BUILD, "arrow", 4, 1);
    scene_spawn(scene, "grunt", 1, 100);
    int ticks = scene_await(scene, EVENT_SHOT, 20)->amount;
    struct flights flights;
    int last_x_units = cell_centre_units((struct point){4, 1}).x;
    for (int tick = 0; tick < ticks; tick++) {
        flights_locate(scene->board, &flights);
        ck_assert_int_eq(flights.count, 1);
        ck_assert_int_lt(flights.x_units[0], last_x_units);
        last_x_units = flights.x_units[0];
        game_step(scene->board);
    }
    ck_assert_int_eq(last_x_units / CELL_UNITS, 0);
    flights_locate(scene->board, &flights);
    ck_assert_int_eq(flights.count, 0);
    ck_assert_int_eq(scene->board->enemies.records[0].hp, 95);
    scene_free(scene);
}

TEST(a_shot_at_the_dead_spares_whoever_takes_their_slot)
{
    struct scene *scene = scene_sandbox("S.....B|.......", slow_arrow);
    scene_must(scene, COMMAND_BUILD, "arrow", 4, 1);
    scene_must(scene, COMMAND_BUILD, "arrow", 1, 1);
    scene_spawn(scene, "grunt", 1, 6);
    ck_assert_ptr_nonnull(scene_await(scene, EVENT_SHOT, 20));
    scene->board->enemies.records[0].hp = 1;
    ck_assert_ptr_nonnull(scene_await(scene, EVENT_DEATH, 20));
    scene_spawn(scene, "grunt", 1, 100);
    ck_assert_ptr_nonnull(scene_await(scene, EVENT_IMPACT, 40));
    ck_assert_int_eq(scene->board->enemies.pool.ids[0], 2);
    ck_assert_int_eq(scene->board->enemies.records[0].hp, 100);
    ck_assert_int_eq(scene->board->enemies.records[0].incoming, 0);
    scene_free(scene);
}
