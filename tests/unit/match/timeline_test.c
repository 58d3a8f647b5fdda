#include <stdlib.h>

#include "base/memory.h"
#include "core/snapshot/snapshot.h"
#include "match/timeline.h"
#include "support/harness.h"
#include "support/replays.h"
#include "support/sample_replays.h"

struct moment {
    uint64_t hash;
    int32_t wave;
    int32_t reports;
};

/* The last seat at every tick of one unbroken run. */
static struct moment *survey(struct sample *sample, enum sample_replay_kind stop)
{
    struct buffer text = {0};
    sample_replay_record(stop, 8, &text);
    sample_read(sample, text.bytes);
    buffer_free(&text);
    struct moment *moments;
    MEMORY_NEW(moments, sample->replay.last_tick + 1);
    struct timeline *timeline = timeline_new(&sample->replay);
    int32_t seat = timeline->playback.match->board_count - 1;
    for (int32_t tick = 0; tick <= sample->replay.last_tick; tick++) {
        timeline_seek(timeline, tick, NULL);
        const struct board *board = timeline->playback.match->boards[seat];
        moments[tick] = (struct moment){snapshot_hash(board), board->state.waves.number,
                                        timeline->histories[seat].report_count};
    }
    ck_assert_int_eq(timeline->mismatch_tick, NONE);
    timeline_free(timeline);
    return moments;
}

TEST_EACH(any_seek_lands_where_an_unbroken_run_does, 3)
{
    struct sample sample;
    struct moment *moments = survey(&sample, row == 0 ? SAMPLE_REPLAY_VERSUS : SAMPLE_REPLAY_MAZE);
    struct timeline *timeline = timeline_new(&sample.replay);
    if (row == 2) {
        timeline->budget_bytes = timeline->keyframes.used_bytes * 4;
    }
    const struct match *match = timeline->playback.match;
    int32_t seat = match->board_count - 1;
    struct random random = random_stream(1, 0);
    for (int i = 0; i < 60; i++) {
        int32_t tick = random_below(&random, sample.replay.last_tick + 1);
        tick -= i % 4 == 0 ? tick % timeline->keyframes.spacing_ticks : 0;
        timeline_seek(timeline, tick, NULL);
        ck_assert(snapshot_hash(match->boards[seat]) == moments[tick].hash);
        ck_assert_int_eq(timeline->histories[seat].report_count, moments[tick].reports);
    }
    ck_assert(timeline->keyframes.used_bytes <= timeline->budget_bytes);
    ck_assert(row != 2 || timeline->keyframes.count <= 4);
    timeline_seek(timeline, INT32_MAX, NULL);
    ck_assert_int_eq(match->tick, sample.replay.last_tick);
    timeline_seek(timeline, -5, NULL);
    ck_assert_int_eq(match->tick, 0);
    ck_assert_int_eq(timeline->mismatch_tick, NONE);
    timeline_free(timeline);
    sample_free(&sample);
    free(moments);
}

TEST(a_wave_is_found_at_the_tick_when_it_was_called)
{
    static const int32_t waves[] = {2, 1, 3, 3, 0, MAX_WAVE, 2};
    struct sample sample;
    struct moment *moments = survey(&sample, SAMPLE_REPLAY_MAZE);
    ck_assert_int_ge(moments[sample.replay.last_tick].wave, 3);
    struct timeline *timeline = timeline_new(&sample.replay);
    for (int i = 0; i < COUNT_OF(waves); i++) {
        int32_t tick = 0;
        while (tick < sample.replay.last_tick && moments[tick].wave < waves[i]) {
            tick++;
        }
        timeline_seek_wave(timeline, 0, waves[i], NULL);
        ck_assert_int_eq(timeline->playback.match->tick, tick);
    }
    timeline_free(timeline);
    sample_free(&sample);
    free(moments);
}

static bool count_tick(void *context, const char *unit, int64_t done, int64_t total)
{
    (void)unit, (void)done, (void)total;
    ++*(int32_t *)context;
    return true;
}

/* A timeline with every other keyframe of one that has played to the end, by way of their file. */
static struct timeline *reopen(struct timeline *first, bool spoils_last)
{
    const struct replay *replay = first->playback.replay;
    struct keyframes *taken = &first->keyframes;
    struct keyframes kept = {0};
    struct buffer file = {0};
    keyframes_remove(taken, 0);
    keyframes_thin(taken, taken->count / 2 + 1, SIZE_MAX);
    ck_assert(keyframes_locate(taken, replay, NULL));
    struct buffer *last = &taken->items[taken->count - 1].state;
    buffer_truncate(last, last->length - spoils_last);
    keyframes_write(taken, replay->source.text, 1, &file);
    struct source source = {"keyframes", file.bytes, file.length};
    ck_assert(!keyframes_read(&kept, source, replay, 2));
    ck_assert(keyframes_read(&kept, source, replay, 1));
    buffer_free(&file);
    struct timeline *timeline = timeline_new(replay);
    timeline_adopt(timeline, &kept);
    return timeline;
}

TEST_EACH(keyframes_from_a_file_spare_the_first_seek_and_change_nothing, 3)
{
    struct sample sample;
    struct moment *moments = survey(&sample, row == 0 ? SAMPLE_REPLAY_VERSUS : SAMPLE_REPLAY_MAZE);
    int32_t last_tick = sample.replay.last_tick;
    struct timeline *first = timeline_new(&sample.replay);
    timeline_seek(first, last_tick, NULL);
    struct timeline *timeline = reopen(first, row == 2);
    const struct match *match = timeline->playback.match;
    int32_t seat = match->board_count - 1;

    int32_t played = 0;
    timeline_seek(timeline, last_tick, &(struct progress){count_tick, &played});
    ck_assert_int_eq(played < timeline->keyframes.spacing_ticks, row != 2);
    ck_assert_mem_eq(&timeline->histories[seat], &first->histories[seat], sizeof *first->histories);
    for (int32_t tick = last_tick; tick >= 0; tick -= 97) {
        timeline_seek(timeline, tick, NULL);
        ck_assert(snapshot_hash(match->boards[seat]) == moments[tick].hash);
        ck_assert_int_eq(timeline->histories[seat].report_count, moments[tick].reports);
    }
    ck_assert_int_eq(timeline->mismatch_tick, NONE);
    timeline_free(first);
    timeline_free(timeline);
    sample_free(&sample);
    free(moments);
}

static void require_sound_events(void *context, int32_t seat, const struct board *board)
{
    (void)seat;
    for (int32_t i = 0; i < board->event_count; i++) {
        struct event event = board->events[i];
        REQUIRE(event_is_sound(board, &event), "%s", event_kind_names[event.kind]);
        event.enemy_kind = board->content->counts[SECTION_ENEMIES];
        REQUIRE(!event_is_sound(board, &event), "%s", event_kind_names[event.kind]);
        ++*(int32_t *)context;
    }
}

TEST_EACH(a_keyframe_may_hold_any_event_that_a_game_makes, SAMPLE_REPLAY_COUNT)
{
    struct buffer text = {0};
    struct sample sample;
    struct error error;
    int32_t count = 0;
    sample_replay_record((enum sample_replay_kind)row, 8, &text);
    sample_read(&sample, text.bytes);
    struct playback playback = playback_start(&sample.replay);
    match_observe(playback.match, &(struct match_observer){require_sound_events, &count, NULL});
    ck_assert(playback_run(&playback, sample.replay.last_tick, &error) && count > 0);
    playback_free(&playback);
    sample_free(&sample);
    buffer_free(&text);
}

TEST(a_file_that_does_not_hold_plays_on_and_says_from_when)
{
    struct sample sample;
    sample_read(&sample, sample_quoted("{'redoubt':2,'mode':'maze','seed':1}\n"
                                       "{'tick':40,'hash':'wrong'}\n{'tick':50,'do':'wave'}\n"));
    struct timeline *timeline = timeline_new(&sample.replay);
    timeline_seek(timeline, 50, NULL);
    ck_assert_int_eq(timeline->mismatch_tick, 40);
    ck_assert_int_eq(timeline->playback.match->boards[0]->state.waves.number, 1);
    timeline_free(timeline);
    sample_free(&sample);
}
