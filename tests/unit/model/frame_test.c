#include "core/snapshot/snapshot.h"
#include "model/frame.h"
#include "model/preview.h"
#include "support/harness.h"
#include "support/scene.h"

static void run(struct scene *scene, struct frame *observer, int ticks)
{
    for (int i = 0; i < ticks; i++) {
        game_step(scene->board);
        frame_observe(observer, scene->board);
    }
}

static int count_events(const struct frame *frame, enum event_kind kind)
{
    int count = 0;
    for (int i = 0; i < frame->event_count; i++) {
        count += frame->events[i].event.kind == kind;
    }
    return count;
}

TEST(a_frame_that_is_dropped_hands_on_its_events)
{
    struct scene *scene = scene_sandbox("S........B", NULL);
    struct frame frames[3] = {0};
    scene_spawn(scene, "grunt", 3, 0);
    for (int i = 0; i < 5; i++) {
        run(scene, &frames[0], 1);
        frame_publish(&frames[1], &frames[0], scene->board);
    }
    frame_take(&frames[2], &frames[1]);
    ck_assert_int_eq(frames[2].board->state.tick, 5);
    ck_assert_int_eq(count_events(&frames[2], EVENT_SPAWN), 3);
    frame_publish(&frames[1], &frames[0], scene->board);
    frame_take(&frames[2], &frames[1]);
    ck_assert_int_eq(frames[2].event_count, 0);
    for (int i = 0; i < 3; i++) {
        frame_free(&frames[i]);
    }
    scene_free(scene);
}

TEST(events_are_bounded_and_the_newest_important_one_is_kept)
{
    struct scene *scene = scene_sandbox("S.B", NULL);
    struct frame observer = {0};
    scene->board->state.purses[0].amounts[LIVES] = 100000;
    scene_spawn(scene, "grunt", 5000, 0);
    run(scene, &observer, 5100);
    scene_spawn(scene, "warden", 1, 0);
    run(scene, &observer, 1);
    ck_assert_int_le(observer.event_count, 2048);
    ck_assert_int_eq(observer.events[observer.event_count - 1].event.enemy_kind,
                     content_find(scene->content, SECTION_ENEMIES, "warden"));
    frame_free(&observer);
    scene_free(scene);
}

static void call_wave(struct scene *scene, struct frame *observer)
{
    scene_must(scene, COMMAND_WAVE, NULL, 0, 0);
    frame_observe(observer, scene->board);
}

TEST(waves_that_overlap_are_each_blamed_for_their_own_leaks)
{
    struct scene *scene = scene_sandbox("S........B", NULL);
    struct frame observer = {0};
    scene->board->state.purses[0].amounts[LIVES] = 1000;
    call_wave(scene, &observer);
    call_wave(scene, &observer);
    int sizes[] = {0, scene->board->state.waves.open[0].enemies_left,
                   scene->board->state.waves.open[1].enemies_left};
    for (int reports = 1; reports <= 2; reports++) {
        for (int i = 0; i < 2000 && observer.history.report_count < reports; i++) {
            run(scene, &observer, 1);
        }
        const struct wave_report *report = &observer.history.report;
        ck_assert_int_gt(report->wave, 0);
        ck_assert_int_eq(report->result.leak_count, sizes[report->wave]);
    }
    frame_free(&observer);
    scene_free(scene);
}

TEST(the_chart_of_a_long_game_still_spans_all_of_it)
{
    struct scene *scene = scene_sandbox(
        "S.B", "{'rules':{'waves':{'budget':10,'budget_per_wave':0,'boss_every':0}}}");
    struct frame observer = {0};
    scene->board->state.purses[0].amounts[LIVES] = 100000;
    for (int wave = 1; wave <= 200; wave++) {
        call_wave(scene, &observer);
        for (int i = 0; i < 2000 && scene->board->state.waves.open_count > 0; i++) {
            run(scene, &observer, 1);
        }
    }
    const struct game_history *history = &observer.history;
    ck_assert_int_eq(history->sample_count, 50);
    for (int i = 0; i < history->sample_count; i++) {
        ck_assert_int_eq(history->samples[i].wave, 1 + 4 * i);
    }
    frame_free(&observer);
    scene_free(scene);
}

TEST(a_preview_leaves_the_board_alone_and_skips_what_is_refused)
{
    struct scene *scene = scene_sandbox("S...B|.....", NULL);
    uint64_t hash = snapshot_hash(scene->board);
    struct plan plan = {.count = 2};
    plan.commands[0] = command_make(COMMAND_BUILD, "wall", (struct point){2, 0});
    plan.commands[1] = command_make(COMMAND_BUILD, "wall", (struct point){2, 1});
    struct preview preview = {0};
    preview_prepare(&preview, scene->board, &plan);
    preview_compute(&preview);
    ck_assert_int_eq(preview.accepted, 1);
    ck_assert_int_eq(preview.refusals[1], REFUSAL_BLOCKS_PATH);
    ck_assert_int_eq(preview.before.shortest_steps, 4);
    ck_assert_int_eq(preview.after.shortest_steps, 6);
    ck_assert_uint_eq(snapshot_hash(scene->board), hash);
    preview_free(&preview);
    scene_free(scene);
}

TEST(gold_from_before_a_snapshot_is_in_no_report)
{
    struct scene *scene = scene_sandbox("S...B", NULL);
    struct board *board = scene->board;
    struct game_history history = {0};
    board->state.tick = 5000;
    board->state.earned_gold = 900;
    board->state.tallies[0].damage = 7000;
    history_observe(&history, board);
    board->state.tick++;
    board->state.earned_gold += 30;
    emit(board, EVENT_CLEARED, 9, 0);
    history_observe(&history, board);
    ck_assert_int_eq(history.report.earned_gold, 30);
    ck_assert_int_eq(history.report.damage[0], 0);
    scene_free(scene);
}
