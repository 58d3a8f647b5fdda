#include "match/timeline.h"

#include <stdlib.h>
#include <string.h>

#include "base/integer.h"
#include "base/memory.h"
#include "match/match.h"

enum {
    FIRST_SPACING_TICKS = 10 * TICKS_PER_SECOND,
    DEFAULT_BUDGET_BYTES = 64 << 20,
};

struct waypoint {
    struct buffer snapshot;
    struct game_history *histories;
    struct playback_place place;
    int32_t waves[MAX_SEATS];
};

static void history_seat(void *context, int32_t seat, const struct board *board)
{
    struct timeline *timeline = context;
    history_observe(&timeline->histories[seat], board);
}

static size_t history_bytes(const struct timeline *timeline)
{
    return (size_t)timeline->playback.match->board_count * sizeof *timeline->histories;
}

static size_t waypoint_bytes(const struct timeline *timeline, const struct waypoint *waypoint)
{
    return sizeof *waypoint + waypoint->snapshot.capacity + history_bytes(timeline);
}

static void waypoint_free(struct waypoint *waypoint)
{
    buffer_free(&waypoint->snapshot);
    free(waypoint->histories);
}

static void thin_out(struct timeline *timeline)
{
    int32_t kept = 0;
    for (int32_t i = 0; i < timeline->waypoint_count; i++) {
        struct waypoint *waypoint = &timeline->waypoints[i];
        if (i % 2 == 0) {
            timeline->waypoints[kept++] = *waypoint;
        } else {
            timeline->used_bytes -= waypoint_bytes(timeline, waypoint);
            waypoint_free(waypoint);
        }
    }
    timeline->waypoint_count = kept;
    timeline->spacing_ticks *= 2;
}

static void leave_waypoint(struct timeline *timeline)
{
    const struct match *match = timeline->playback.match;
    struct waypoint waypoint = {
        .histories = memory_duplicate(timeline->histories, history_bytes(timeline), 1),
        .place = timeline->playback.place,
    };
    match_snapshot(match, &waypoint.snapshot);
    for (int32_t seat = 0; seat < match->board_count; seat++) {
        waypoint.waves[seat] = match->boards[seat]->state.waves.number;
    }
    MEMORY_RESERVE(timeline->waypoints, timeline->waypoint_capacity, timeline->waypoint_count + 1);
    timeline->waypoints[timeline->waypoint_count++] = waypoint;
    timeline->used_bytes += waypoint_bytes(timeline, &waypoint);
    if (timeline->used_bytes > timeline->budget_bytes && timeline->waypoint_count > 1) {
        thin_out(timeline);
    }
}

/* `tick` is the match's own, for its first lines, or the next. */
static void reach(struct timeline *timeline, int32_t tick)
{
    struct error surprise;
    if (!playback_run(&timeline->playback, tick, &surprise) && timeline->surprise_tick == NONE) {
        timeline->surprise_tick = tick;
    }
    if (tick == timeline->waypoint_count * timeline->spacing_ticks) {
        leave_waypoint(timeline);
    }
}

struct timeline *timeline_new(const struct replay *replay)
{
    struct timeline *timeline = memory_new(1, sizeof *timeline);
    *timeline =
        (struct timeline){.playback = playback_start(replay),
                          .surprise_tick = NONE,
                          .budget_bytes = DEFAULT_BUDGET_BYTES,
                          .spacing_ticks = FIRST_SPACING_TICKS,
                          .history_observer = {.notice = history_seat, .context = timeline}};
    MEMORY_NEW(timeline->histories, timeline->playback.match->board_count);
    match_observe(timeline->playback.match, &timeline->history_observer);
    reach(timeline, 0);
    return timeline;
}

void timeline_free(struct timeline *timeline)
{
    for (int32_t i = 0; i < timeline->waypoint_count; i++) {
        waypoint_free(&timeline->waypoints[i]);
    }
    free(timeline->waypoints);
    free(timeline->histories);
    playback_free(&timeline->playback);
    free(timeline);
}

void timeline_seek(struct timeline *timeline, int32_t tick)
{
    struct match *match = timeline->playback.match;
    int32_t goal = int_clamp(tick, 0, timeline->playback.replay->last_tick);
    int32_t nearest = int_min(goal / timeline->spacing_ticks, timeline->waypoint_count - 1);
    if (goal < match->tick || nearest * timeline->spacing_ticks > match->tick + 1) {
        const struct waypoint *waypoint = &timeline->waypoints[nearest];
        match_restore(match, &waypoint->snapshot);
        memcpy(timeline->histories, waypoint->histories, history_bytes(timeline));
        timeline->playback.place = waypoint->place;
    }
    while (match->tick < goal) {
        reach(timeline, match->tick + 1);
    }
}

void timeline_seek_wave(struct timeline *timeline, int32_t seat, int32_t wave)
{
    int32_t before = timeline->waypoint_count - 1;
    while (before > 0 && timeline->waypoints[before].waves[seat] >= wave) {
        before--;
    }
    timeline_seek(timeline, before * timeline->spacing_ticks);
    const struct match *match = timeline->playback.match;
    while (match->boards[seat]->state.waves.number < wave &&
           match->tick < timeline->playback.replay->last_tick) {
        reach(timeline, match->tick + 1);
    }
}
