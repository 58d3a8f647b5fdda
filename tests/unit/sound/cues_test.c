#include "sound/cues.h"

#include "support/harness.h"
#include "support/scene.h"
#include "support/shipped_content.h"

#define LANE ".....................|S...................B|....................."

enum {
    TICK_MS = 1000 / TICKS_PER_SECOND,
};

/* A scene, heard as a screen would hear it. */
struct listener {
    struct scene *scene;
    struct frame observer;
    struct frame frame;
    struct cue_limiter limiter;
    int64_t now_ms;
    int counts[MAX_CUES];
    int pans_pct[MAX_CUES]; /* the latest */
    int total;
};

/* Takes the events so far as one frame, a tick's time after the last. */
static void hear_frame(struct listener *listener)
{
    struct placed_cue cues[MAX_CUES];
    frame_publish(&listener->frame, &listener->observer, listener->scene->board);
    listener->now_ms += TICK_MS;
    int count = cues_choose(&listener->limiter, shipped_sounds(), &listener->frame, 0,
                            listener->now_ms, cues);
    for (int i = 0; i < count; i++) {
        listener->counts[cues[i].cue]++;
        listener->pans_pct[cues[i].cue] = cues[i].pan_pct;
    }
    listener->total += count;
    listener->frame.event_count = 0;
}

static void run_frame(struct listener *listener, int ticks)
{
    for (int i = 0; i < ticks; i++) {
        scene_run(listener->scene, 1);
        frame_observe(&listener->observer, listener->scene->board);
    }
    hear_frame(listener);
}

static void run_until(struct listener *listener, int cue)
{
    for (int i = 0; listener->counts[cue] == 0; i++) {
        ck_assert_int_lt(i, 3000);
        run_frame(listener, 1);
    }
}

static void command(struct listener *listener, enum command_kind kind, const char *what, int x)
{
    scene_must(listener->scene, kind, what, x, 0);
    frame_observe(&listener->observer, listener->scene->board);
    hear_frame(listener);
}

static void listener_free(struct listener *listener)
{
    frame_free(&listener->frame);
    frame_free(&listener->observer);
    scene_free(listener->scene);
}

TEST(a_cue_comes_from_where_its_event_is)
{
    struct listener listener = {.scene = scene_sandbox(LANE, NULL)};
    command(&listener, COMMAND_BUILD, "arrow", 5);
    ck_assert_int_eq(listener.pans_pct[CUE_BUILD], -50);
    command(&listener, COMMAND_UPGRADE, NULL, 5);
    ck_assert_int_eq(listener.pans_pct[CUE_UPGRADE], -50);

    int arrow = sound_bank_find_shot(shipped_sounds(), "arrow");
    scene_spawn(listener.scene, "grunt", 1, 1);
    run_until(&listener, CUE_KILL);
    ck_assert_int_eq(listener.pans_pct[arrow], -50);
    ck_assert_int_lt(listener.pans_pct[CUE_KILL], -50);

    command(&listener, COMMAND_SELL, NULL, 5);
    ck_assert_int_eq(listener.counts[CUE_SELL], 1);
    scene_spawn(listener.scene, "grunt", 1, 1);
    run_until(&listener, CUE_LEAK);
    ck_assert_int_ge(listener.pans_pct[CUE_LEAK], 90);

    command(&listener, COMMAND_WAVE, NULL, 0);
    run_until(&listener, CUE_WAVE);
    ck_assert_int_eq(listener.pans_pct[CUE_WAVE], 0);
    listener_free(&listener);
}

static int first_boss(const struct content *content)
{
    int kind = 0;
    while (!content->enemies[kind].boss) {
        kind++;
    }
    return kind;
}

TEST(a_boss_and_the_end_have_cues_of_their_own)
{
    static const struct {
        struct event event;
        enum cue_kind cue;
    } rows[] = {
        {{.kind = EVENT_SPAWN}, CUE_BOSS_ENTRY},
        {{.kind = EVENT_ABILITY, .amount = 40}, CUE_BOSS_WARNING},
        {{.kind = EVENT_CAST}, CUE_BOSS_MOVE},
        {{.kind = EVENT_DEATH}, CUE_BOSS_DEATH},
        {{.kind = EVENT_END, .what = OUTCOME_WON}, CUE_VICTORY},
        {{.kind = EVENT_END, .what = OUTCOME_LOST}, CUE_DEFEAT},
    };
    struct scene *scene = scene_sandbox(LANE, NULL);
    for (int i = 0; i < COUNT_OF(rows); i++) {
        struct timed_event event = {.event = rows[i].event};
        event.event.enemy_kind = first_boss(scene->content);
        struct frame frame = {.board = scene->board, .events = &event, .event_count = 1};
        struct placed_cue cues[MAX_CUES];
        ck_assert_int_eq(
            cues_choose(&(struct cue_limiter){0}, shipped_sounds(), &frame, 0, 0, cues), 1);
        ck_assert_int_eq(cues[0].cue, rows[i].cue);
    }
    scene_free(scene);
}

TEST(events_from_long_before_the_frame_make_no_sound)
{
    struct listener listener = {.scene = scene_sandbox(LANE, NULL)};
    scene_must(listener.scene, COMMAND_BUILD, "arrow", 5, 0);
    frame_observe(&listener.observer, listener.scene->board);
    run_frame(&listener, 3 * TICKS_PER_SECOND);
    ck_assert_int_eq(listener.total, 0);
    listener_free(&listener);
}

TEST(two_thousand_enemies_at_eight_times_the_speed_make_few_cues_of_many_kinds)
{
    enum {
        SECONDS = 2
    };
    struct listener listener = {.scene = scene_siege(48, 150, 2000)};
    scene_run(listener.scene, 200);
    for (int i = 0; i < SECONDS * TICKS_PER_SECOND; i++) {
        run_frame(&listener, 8);
    }
    int kinds = 0;
    for (int cue = 0; cue < MAX_CUES; cue++) {
        kinds += listener.counts[cue] > 0;
    }
    ck_assert_int_le(listener.total, SECONDS * 10);
    ck_assert_int_ge(kinds, 6);
    listener_free(&listener);
}

TEST_EACH(the_danger_grows_as_an_enemy_nears_the_base_and_lost_lives_leave_some, 2)
{
    struct listener listener = {.scene = scene_sandbox(LANE, NULL)};
    run_frame(&listener, 1);
    ck_assert_int_eq(cues_danger(&listener.frame), 0);
    scene_spawn(listener.scene, row == 0 ? "grunt" : "flyer", 1, 0);
    int danger = 0;
    for (; listener.counts[CUE_LEAK] == 0; run_frame(&listener, 1)) {
        ck_assert_int_ge(cues_danger(&listener.frame), danger);
        danger = cues_danger(&listener.frame);
    }
    ck_assert_int_ge(danger, 55);
    ck_assert_int_eq(cues_danger(&listener.frame), 0);
    listener.frame.history.first_lives = 2 * board_lives(listener.frame.board);
    ck_assert_int_eq(cues_danger(&listener.frame), 10);
    listener_free(&listener);
}

TEST(a_boss_is_a_danger_from_the_start)
{
    struct listener listener = {.scene = scene_sandbox(LANE, NULL)};
    const struct content *content = listener.scene->content;
    scene_spawn(listener.scene, content->enemies[first_boss(content)].label.id, 1, 0);
    run_until(&listener, CUE_BOSS_ENTRY);
    ck_assert_int_ge(cues_danger(&listener.frame), 50);
    listener_free(&listener);
}

TEST(in_coop_a_friends_building_is_silent_and_their_gift_is_not)
{
    struct setup setup = setup_default();
    setup.seats = seats_coop(2);
    setup.map = scene_map(LANE);
    struct scene *scene = scene_start(setup, NULL);
    struct timed_event events[] = {
        {.event = {.kind = EVENT_BUILD, .seat = 1}},
        {.event = {.kind = EVENT_GIFT, .seat = 1, .what = 0, .amount = 5}},
    };
    struct frame frame = {.board = scene->board, .events = events, .event_count = COUNT_OF(events)};
    struct placed_cue cues[MAX_CUES];
    ck_assert_int_eq(cues_choose(&(struct cue_limiter){0}, shipped_sounds(), &frame, 0, 0, cues),
                     1);
    ck_assert_int_eq(cues[0].cue, CUE_GAIN);
    ck_assert_int_eq(cues_choose(&(struct cue_limiter){0}, shipped_sounds(), &frame, 1, 0, cues),
                     2);
    ck_assert_int_eq(cues[0].cue, CUE_BUILD);
    scene_free(scene);
}
