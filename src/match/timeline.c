#include "match/timeline.h"

#include <stdlib.h>

#include "base/integer.h"
#include "base/memory.h"
#include "match/match.h"

enum {
    FIRST_SPACING_TICKS = 10 * TICKS_PER_SECOND,
    DEFAULT_BUDGET_BYTES = 64 << 20,
    FILE_BUDGET_BYTES = 2 << 20,
};

static void observe_seat(void *context, int32_t seat, const struct board *board)
{
    struct timeline *timeline = context;
    history_observe(&timeline->histories[seat], board);
}

static void add_keyframe_if_due(struct timeline *timeline)
{
    struct keyframes *keyframes = &timeline->keyframes;
    const struct match *match = timeline->playback.match;
    if (match->tick % keyframes->spacing_ticks != 0) {
        return;
    }
    int32_t nearest = keyframes_find(keyframes, match->tick);
    if (nearest == NONE || keyframes->items[nearest].tick != match->tick) {
        keyframes_add(keyframes, match, timeline->histories)->position =
            timeline->playback.position;
        timeline->new_ticks += int_min(keyframes->spacing_ticks, match->tick);
    }
    if (keyframes->used_bytes > timeline->budget_bytes) {
        keyframes_thin(keyframes, INT32_MAX, timeline->budget_bytes);
    }
}

static void follow_lines(struct timeline *timeline)
{
    int32_t tick = timeline->playback.match->tick;
    struct error mismatch;
    if (!playback_run(&timeline->playback, tick, &mismatch) &&
        (timeline->mismatch_tick == NONE || tick < timeline->mismatch_tick)) {
        timeline->mismatch_tick = tick;
    }
}

static void run_tick(struct timeline *timeline)
{
    match_step(timeline->playback.match);
    add_keyframe_if_due(timeline);
    follow_lines(timeline);
}

/* The keyframe of tick 0 is the timeline's own, so one is always sound. */
static void restore_nearest(struct timeline *timeline, int32_t tick)
{
    struct keyframes *keyframes = &timeline->keyframes;
    int32_t index = keyframes_find(keyframes, tick);
    while (!keyframe_restore(&keyframes->items[index], &timeline->playback, timeline->histories)) {
        keyframes_remove(keyframes, index--);
    }
    follow_lines(timeline);
}

struct timeline *timeline_new(const struct replay *replay)
{
    struct timeline *timeline = memory_new(1, sizeof *timeline);
    *timeline =
        (struct timeline){.playback = playback_start(replay),
                          .mismatch_tick = NONE,
                          .budget_bytes = DEFAULT_BUDGET_BYTES,
                          .keyframes.spacing_ticks = FIRST_SPACING_TICKS,
                          .history_observer = {.notice = observe_seat, .context = timeline}};
    timeline->playback.progress = NULL; /* a seek reports for itself */
    MEMORY_NEW(timeline->histories, timeline->playback.match->board_count);
    match_observe(timeline->playback.match, &timeline->history_observer);
    add_keyframe_if_due(timeline);
    follow_lines(timeline);
    return timeline;
}

void timeline_free(struct timeline *timeline)
{
    keyframes_free(&timeline->keyframes);
    free(timeline->histories);
    playback_free(&timeline->playback);
    free(timeline);
}

void timeline_adopt(struct timeline *timeline, struct keyframes *keyframes)
{
    if (keyframes_locate(keyframes, timeline->playback.replay, NULL)) {
        timeline->adopted_tick = keyframes_last_tick(keyframes);
        keyframes_merge(&timeline->keyframes, keyframes);
    } else {
        keyframes_free(keyframes);
    }
}

/* A game resumes from the last keyframe and its events, so that one stays last unless it is old. */
static void keep_resumable(struct timeline *timeline)
{
    struct keyframes *keyframes = &timeline->keyframes;
    int32_t adopted = keyframes_find(keyframes, timeline->adopted_tick);
    int32_t later_ticks = keyframes_last_tick(keyframes) - timeline->adopted_tick;
    if (!keyframes->items[adopted].is_from_file ||
        keyframes->items[adopted].tick != timeline->adopted_tick ||
        keyframes_are_worth_keeping(&timeline->playback.replay->setup, later_ticks)) {
        buffer_free(&keyframes->events);
    }
    while (keyframes->events.length > 0 && keyframes->count > adopted + 1) {
        keyframes_remove(keyframes, keyframes->count - 1);
    }
}

bool timeline_prepare_file(struct timeline *timeline)
{
    struct keyframes *keyframes = &timeline->keyframes;
    if (timeline->mismatch_tick != NONE ||
        !keyframes_are_worth_keeping(&timeline->playback.replay->setup, timeline->new_ticks)) {
        return false;
    }
    keep_resumable(timeline);
    keyframes_remove(keyframes, 0); /* tick 0 has no checkpoint, and is free to reach */
    keyframes_thin(keyframes, KEYFRAMES_MAX_IN_FILE, FILE_BUDGET_BYTES);
    return keyframes->count > 0;
}

void timeline_seek(struct timeline *timeline, int32_t tick, const struct progress *progress)
{
    const struct keyframes *keyframes = &timeline->keyframes;
    struct match *match = timeline->playback.match;
    int32_t goal = int_clamp(tick, 0, timeline->playback.replay->last_tick);
    if (goal < match->tick ||
        (goal > match->tick + 1 &&
         keyframes->items[keyframes_find(keyframes, goal)].tick > match->tick + 1)) {
        restore_nearest(timeline, goal);
    }
    while (match->tick < goal && progress_report(progress, "ticks", match->tick, goal)) {
        run_tick(timeline);
    }
}

void timeline_seek_wave(struct timeline *timeline, int32_t seat, int32_t wave,
                        const struct progress *progress)
{
    const struct keyframe *keyframes = timeline->keyframes.items;
    int32_t before = timeline->keyframes.count - 1;
    while (before > 0 && keyframes[before].waves[seat] >= wave) {
        before--;
    }
    timeline_seek(timeline, keyframes[before].tick, progress);
    int32_t last_tick = timeline->playback.replay->last_tick;
    const struct match *match = timeline->playback.match;
    while (match_board(match, seat)->state.waves.number < wave && match->tick < last_tick &&
           progress_report(progress, "ticks", match->tick, last_tick)) {
        run_tick(timeline);
    }
}
