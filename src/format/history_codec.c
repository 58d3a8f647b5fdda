#include "format/history_codec.h"

#include "base/integer.h"
#include "base/memory.h"

enum {
    MAX_THINNING = 24, /* more than the longest game has reports for */
};

static void code_any(struct codec *codec, int32_t *value)
{
    codec_i32(codec, value, INT32_MIN, INT32_MAX);
}

static void code_amount(struct codec *codec, int32_t *value)
{
    codec_i32(codec, value, 0, INT32_MAX);
}

static void code_damage(struct codec *codec, int64_t *value)
{
    codec_i64(codec, value, INT64_MIN / 2, INT64_MAX / 2);
}

static void code_result(struct codec *codec, struct wave_result *result, const int32_t counts[])
{
    code_amount(codec, &result->start_tick);
    code_amount(codec, &result->kills);
    code_any(codec, &result->lives_lost);
    code_amount(codec, &result->leak_count);
    for (int32_t i = 0; i < int_min(result->leak_count, HISTORY_MAX_LEAKS); i++) {
        struct leaked_enemy *leak = &result->leaks[i];
        codec_i32(codec, &leak->kind, 0, counts[SECTION_ENEMIES] - 1);
        codec_i32(codec, &leak->trait, NONE, counts[SECTION_TRAITS] - 1);
        code_any(codec, &leak->hp);
        codec_i32(codec, &leak->max_hp, 1, INT32_MAX);
    }
}

static void code_report(struct codec *codec, struct wave_report *report, const int32_t counts[])
{
    code_amount(codec, &report->wave);
    code_result(codec, &report->result, counts);
    code_any(codec, &report->earned_gold);
    code_amount(codec, &report->newest_building);
    code_amount(codec, &report->idle_count);
    for (int32_t kind = 0; kind < counts[SECTION_BUILDINGS]; kind++) {
        code_amount(codec, &report->idle[kind]);
        code_damage(codec, &report->damage[kind]);
        code_any(codec, &report->invested_gold[kind]);
    }
}

static void code_samples(struct codec *codec, struct game_history *history)
{
    codec_i32(codec, &history->sample_count, 0, HISTORY_MAX_SAMPLES);
    for (int32_t i = 0; i < HISTORY_MAX_SAMPLES; i++) {
        code_amount(codec, &history->samples[i].wave);
        code_any(codec, &history->samples[i].lives);
        code_any(codec, &history->samples[i].income_gold);
    }
    codec_i32(codec, &history->thinning, 0, MAX_THINNING);
    codec_i32(codec, &history->report_count, 0, INT32_MAX / 2);
}

static void code_unlocks(struct codec *codec, struct game_history *history, int32_t kind_count)
{
    bool is_listed[MAX_BUILDING_KINDS] = {false};
    codec_i32(codec, &history->unlock_count, 0, kind_count);
    for (int32_t i = 0; i < history->unlock_count; i++) {
        codec_i32(codec, &history->unlocks[i], 0, kind_count - 1);
        codec_require(codec, !is_listed[history->unlocks[i]]);
        is_listed[history->unlocks[i]] = true;
    }
}

void history_code(struct codec *codec, struct game_history *history, const struct board *board)
{
    const int32_t *counts = board->content->counts;
    if (codec_is_reading(codec)) {
        *history = (struct game_history){0};
    }
    code_report(codec, &history->report, counts);
    code_samples(codec, history);
    code_any(codec, &history->first_lives);
    for (int32_t kind = 0; kind < counts[SECTION_ENEMIES]; kind++) {
        code_any(codec, &history->lives_lost[kind]);
    }
    code_any(codec, &history->leaked_waves);
    code_unlocks(codec, history, counts[SECTION_BUILDINGS]);
    for (int32_t i = 0; i < MAX_OPEN_WAVES; i++) {
        code_result(codec, &history->open[i], counts);
    }
    code_any(codec, &history->lives);
    codec_i32(codec, &history->tick, 0, MAX_GAME_TICKS);
    code_amount(codec, &history->reported_gold);
    for (int32_t kind = 0; kind < counts[SECTION_BUILDINGS]; kind++) {
        codec_i64(codec, &history->reported_damage[kind], 0, INT64_MAX / 2);
    }
}

static void code_event(struct codec *codec, int32_t *tick, struct event *event,
                       const struct board *board)
{
    int32_t *const numbers[] = {
        &event->what,       &event->amount,      &event->at.x, &event->at.y,     &event->from.x,
        &event->from.y,     &event->seat,        &event->hp,   &event->building, &event->enemy,
        &event->enemy_kind, &event->enemy_trait, &event->wave, &event->max_hp,
    };
    codec_i32(codec, tick, 0, MAX_GAME_TICKS);
    CODEC_FIELD(codec, enum event_kind, event->kind, 0, EVENT_KIND_COUNT - 1);
    for (int32_t i = 0; i < COUNT_OF(numbers); i++) {
        code_any(codec, numbers[i]);
    }
    if (codec_is_reading(codec)) {
        codec_require(codec, event_is_sound(board, event));
    }
}

void event_log_code(struct codec *codec, struct event_log *log, uint64_t kinds,
                    const struct board *board)
{
    for (enum event_kind kind = 0; kind < EVENT_KIND_COUNT; kind++) {
        struct event_list *list = &log->by_kind[kind];
        if ((kinds >> kind & 1) == 0) {
            continue;
        }
        codec_count(codec, &list->count, INT32_MAX / 2);
        for (int32_t i = 0; i < list->count; i++) {
            MEMORY_RESERVE(list->items, list->capacity, i + 1);
            code_event(codec, &list->items[i].tick, &list->items[i].event, board);
            if (!codec_require(codec, list->items[i].event.kind == kind)) {
                list->count = 0;
            }
        }
    }
}

void frame_events_code(struct codec *codec, struct frame *frame, const struct board *board)
{
    codec_count(codec, &frame->event_count, FRAME_MAX_EVENTS);
    MEMORY_RESERVE(frame->events, frame->event_capacity, frame->event_count);
    for (int32_t i = 0; i < frame->event_count; i++) {
        code_event(codec, &frame->events[i].tick, &frame->events[i].event, board);
    }
}
