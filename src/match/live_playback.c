#include "match/live_playback.h"

#include <assert.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "base/integer.h"
#include "base/memory.h"

enum {
    WHOLE_PCT = 100,
    SLOWEST_PCT = 10,
    FASTEST_PCT = 1600,

    /* These count calls of live_playback_advance(), so they are the same time at any speed. */
    BUFFER_CALLS = TICKS_PER_SECOND / 4,
    FAR_BEHIND_CALLS = 3 * TICKS_PER_SECOND,
    RECOVERY_CALLS = TICKS_PER_SECOND / 2, /* each makes up one part in this many of any excess */
};

/* The length of the whole line at `offset`, with its newline; 0 if it has not all arrived. */
static size_t line_bytes(const struct buffer *text, size_t offset)
{
    const char *start = buffer_text(text) + offset;
    const char *newline = memchr(start, '\n', text->length - offset);
    return newline != NULL ? (size_t)(newline - start) + 1 : 0;
}

static bool has_position(const struct feed *feed)
{
    return feed->state == FEED_LIVE || feed->state == FEED_ENDED;
}

bool live_playback_can_start(const struct feed *feed)
{
    return has_position(feed) && line_bytes(&feed->recording, 0) > 0;
}

static bool read_header(struct live_playback *live, struct error *error)
{
    struct source source = {"recording", live->header.bytes, live->header.length};
    if (!replay_read(&live->replay, source, NULL, error)) {
        return false;
    }
    struct line_reader rest = live->replay.body;
    struct line line;
    if (lines_next(&rest, &line)) {
        return error_at(error, source.name, 1, "the header must end with a line feed");
    }
    return live->replay.setup.seats.count == 1 ||
           error_at(error, source.name, 1, "the game has %" PRId32 " seats, and not one",
                    live->replay.setup.seats.count);
}

struct live_playback *live_playback_new(const struct feed *feed, struct error *error)
{
    assert(live_playback_can_start(feed));
    struct live_playback *live;
    MEMORY_NEW(live, 1);
    live->generation = feed->position.generation;
    live->read_bytes = line_bytes(&feed->recording, 0);
    live->read_lines = 1;
    live->speed_pct = WHOLE_PCT;
    buffer_append(&live->header, feed->recording.bytes, live->read_bytes);
    if (!read_header(live, error)) {
        live_playback_free(live);
        return NULL;
    }
    live->playback = playback_start(&live->replay);
    return live;
}

void live_playback_free(struct live_playback *live)
{
    playback_free(&live->playback);
    replay_free(&live->replay);
    buffer_free(&live->header);
    free(live);
}

bool live_playback_is_current(const struct live_playback *live, const struct feed *feed)
{
    return feed->position.generation == live->generation &&
           feed->recording.length >= live->read_bytes;
}

int32_t live_playback_backlog_ticks(const struct live_playback *live, const struct feed *feed)
{
    if (!has_position(feed) || !live_playback_is_current(live, feed)) {
        return 0;
    }
    int32_t tick = live->playback.match->tick;
    int32_t limit = replay_is_complete(&live->replay) ? live->replay.last_tick : MAX_GAME_TICKS;
    return int_max(tick, int_min(feed->position.tick, limit)) - tick;
}

static bool is_running(const struct feed *feed)
{
    return feed->state == FEED_LIVE && feed->position.speed_pct > 0;
}

/* What remains when the player pauses is played out at the speed that they had. */
static int32_t speed_of(const struct live_playback *live, const struct feed *feed)
{
    return is_running(feed) ? int_clamp(feed->position.speed_pct, SLOWEST_PCT, FASTEST_PCT)
                            : live->speed_pct;
}

static int32_t ticks_of_calls(const struct live_playback *live, const struct feed *feed,
                              int32_t calls)
{
    return (calls * speed_of(live, feed) + WHOLE_PCT - 1) / WHOLE_PCT;
}

bool live_playback_is_far_behind(const struct live_playback *live, const struct feed *feed)
{
    return live_playback_backlog_ticks(live, feed) > ticks_of_calls(live, feed, FAR_BEHIND_CALLS);
}

/* Sets `next`, unless it is set or no whole line is left. */
static bool read_next(struct live_playback *live, const struct feed *feed, struct error *error)
{
    size_t count = live->has_next ? 0 : line_bytes(&feed->recording, live->read_bytes);
    if (count == 0) {
        return true;
    }
    struct line line = {feed->recording.bytes + live->read_bytes, count - 1, ++live->read_lines,
                        .has_ending = true};
    live->read_bytes += count;
    if (!replay_add_line(&live->replay, &line, &live->next, error)) {
        return false;
    }
    live->has_next = true;
    int32_t tick = live->playback.match->tick;
    if (live->next.tick < tick) {
        playback_format_error(&live->playback, &live->next, error,
                              "the line came after the game had reached tick %" PRId32, tick);
        return false;
    }
    return true;
}

static bool follow_due_lines(struct live_playback *live, const struct feed *feed,
                             struct error *error)
{
    while (read_next(live, feed, error)) {
        if (!live->has_next || live->next.tick > live->playback.match->tick) {
            return true;
        }
        live->has_next = false;
        if (!playback_follow(&live->playback, &live->next, error)) {
            break;
        }
    }
    return false;
}

static bool run(struct live_playback *live, const struct feed *feed, int32_t ticks,
                const struct progress *progress, struct error *error)
{
    if (!live_playback_is_current(live, feed)) {
        return true;
    }
    for (int32_t done = 0; follow_due_lines(live, feed, error); done++) {
        if (done >= ticks || live_playback_backlog_ticks(live, feed) == 0) {
            return true;
        }
        if (!progress_report(progress, "ticks", done, ticks)) {
            return error_set(error, PROGRESS_STOPPED);
        }
        match_step(live->playback.match);
    }
    return false;
}

bool live_playback_catch_up(struct live_playback *live, const struct feed *feed,
                            const struct progress *progress, struct error *error)
{
    int32_t kept = is_running(feed) ? ticks_of_calls(live, feed, BUFFER_CALLS) : 0;
    return run(live, feed, live_playback_backlog_ticks(live, feed) - kept, progress, error);
}

/*
 * A buffer that has run dry is filled before play goes on. One that holds more than twice its size
 * is played faster, in proportion to the excess.
 */
static int32_t take_due_ticks(struct live_playback *live, const struct feed *feed)
{
    int32_t backlog = live_playback_backlog_ticks(live, feed);
    int32_t size = ticks_of_calls(live, feed, BUFFER_CALLS);
    live->speed_pct = speed_of(live, feed);
    live->is_buffering = backlog == 0 || (live->is_buffering && is_running(feed) && backlog < size);
    if (live->is_buffering) {
        return 0;
    }
    int32_t excess = int_clamp(backlog - 2 * size, 0, FAR_BEHIND_CALLS * FASTEST_PCT / WHOLE_PCT);
    live->credit_pct += live->speed_pct + excess * WHOLE_PCT / RECOVERY_CALLS;
    int32_t ticks = live->credit_pct / WHOLE_PCT;
    live->credit_pct %= WHOLE_PCT;
    return ticks;
}

bool live_playback_advance(struct live_playback *live, const struct feed *feed, struct error *error)
{
    return run(live, feed, take_due_ticks(live, feed), NULL, error);
}

bool live_playback_is_idle(const struct live_playback *live, const struct feed *feed)
{
    bool has_line = live_playback_is_current(live, feed) && !live->has_next &&
                    line_bytes(&feed->recording, live->read_bytes) > 0;
    return !has_line && live_playback_backlog_ticks(live, feed) == 0;
}
