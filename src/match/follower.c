#include "match/follower.h"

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

    /* These count calls of follower_play(), so they are the same time at any speed. */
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

bool follower_can_start(const struct feed *feed)
{
    return has_position(feed) && line_bytes(&feed->recording, 0) > 0;
}

static bool read_header(struct follower *follower, struct error *error)
{
    struct source source = {"recording", follower->header.bytes, follower->header.length};
    if (!replay_read(&follower->replay, source, NULL, error)) {
        return false;
    }
    struct line_reader rest = follower->replay.body;
    struct line line;
    if (lines_next(&rest, &line)) {
        return error_at(error, source.name, 1, "the header must end with a line feed");
    }
    return follower->replay.setup.seats.count == 1 ||
           error_at(error, source.name, 1, "the game has %" PRId32 " seats, and not one",
                    follower->replay.setup.seats.count);
}

struct follower *follower_new(const struct feed *feed, struct error *error)
{
    assert(follower_can_start(feed));
    struct follower *follower;
    MEMORY_NEW(follower, 1);
    follower->generation = feed->position.generation;
    follower->read_bytes = line_bytes(&feed->recording, 0);
    follower->read_lines = 1;
    follower->speed_pct = WHOLE_PCT;
    buffer_append(&follower->header, feed->recording.bytes, follower->read_bytes);
    if (!read_header(follower, error)) {
        follower_free(follower);
        return NULL;
    }
    follower->playback = playback_start(&follower->replay);
    return follower;
}

void follower_free(struct follower *follower)
{
    playback_free(&follower->playback);
    replay_free(&follower->replay);
    buffer_free(&follower->header);
    free(follower);
}

bool follower_is_current(const struct follower *follower, const struct feed *feed)
{
    return feed->position.generation == follower->generation &&
           feed->recording.length >= follower->read_bytes;
}

int32_t follower_backlog_ticks(const struct follower *follower, const struct feed *feed)
{
    if (!has_position(feed) || !follower_is_current(follower, feed)) {
        return 0;
    }
    int32_t tick = follower->playback.match->tick;
    int32_t limit =
        replay_is_complete(&follower->replay) ? follower->replay.last_tick : MAX_GAME_TICKS;
    return int_max(tick, int_min(feed->position.tick, limit)) - tick;
}

static bool is_running(const struct feed *feed)
{
    return feed->state == FEED_LIVE && feed->position.speed_pct > 0;
}

/* What remains when the player pauses is played out at the speed that they had. */
static int32_t speed_of(const struct follower *follower, const struct feed *feed)
{
    return is_running(feed) ? int_clamp(feed->position.speed_pct, SLOWEST_PCT, FASTEST_PCT)
                            : follower->speed_pct;
}

static int32_t ticks_of_calls(const struct follower *follower, const struct feed *feed,
                              int32_t calls)
{
    return (calls * speed_of(follower, feed) + WHOLE_PCT - 1) / WHOLE_PCT;
}

bool follower_is_far_behind(const struct follower *follower, const struct feed *feed)
{
    return follower_backlog_ticks(follower, feed) >
           ticks_of_calls(follower, feed, FAR_BEHIND_CALLS);
}

/* Sets `next`, unless it is set or no whole line is left. */
static bool read_next(struct follower *follower, const struct feed *feed, struct error *error)
{
    size_t count = follower->has_next ? 0 : line_bytes(&feed->recording, follower->read_bytes);
    if (count == 0) {
        return true;
    }
    struct line line = {feed->recording.bytes + follower->read_bytes, count - 1,
                        ++follower->read_lines, .has_ending = true};
    follower->read_bytes += count;
    if (!replay_add_line(&follower->replay, &line, &follower->next, error)) {
        return false;
    }
    follower->has_next = true;
    int32_t tick = follower->playback.match->tick;
    if (follower->next.tick < tick) {
        playback_format_error(&follower->playback, &follower->next, error,
                              "the line came after the game had reached tick %" PRId32, tick);
        return false;
    }
    return true;
}

static bool follow_due_lines(struct follower *follower, const struct feed *feed,
                             struct error *error)
{
    while (read_next(follower, feed, error)) {
        if (!follower->has_next || follower->next.tick > follower->playback.match->tick) {
            return true;
        }
        follower->has_next = false;
        if (!playback_follow(&follower->playback, &follower->next, error)) {
            break;
        }
    }
    return false;
}

static bool run(struct follower *follower, const struct feed *feed, int32_t ticks,
                const struct progress *progress, struct error *error)
{
    if (!follower_is_current(follower, feed)) {
        return true;
    }
    for (int32_t done = 0; follow_due_lines(follower, feed, error); done++) {
        if (done >= ticks || follower_backlog_ticks(follower, feed) == 0) {
            return true;
        }
        if (!progress_report(progress, "ticks", done, ticks)) {
            return error_set(error, PROGRESS_STOPPED);
        }
        match_step(follower->playback.match);
    }
    return false;
}

bool follower_catch_up(struct follower *follower, const struct feed *feed,
                       const struct progress *progress, struct error *error)
{
    int32_t kept = is_running(feed) ? ticks_of_calls(follower, feed, BUFFER_CALLS) : 0;
    return run(follower, feed, follower_backlog_ticks(follower, feed) - kept, progress, error);
}

/*
 * A buffer that has run dry is filled before play goes on. One that holds more than twice its size
 * is played faster, in proportion to the excess.
 */
static int32_t take_due_ticks(struct follower *follower, const struct feed *feed)
{
    int32_t backlog = follower_backlog_ticks(follower, feed);
    int32_t size = ticks_of_calls(follower, feed, BUFFER_CALLS);
    follower->speed_pct = speed_of(follower, feed);
    follower->is_buffering =
        backlog == 0 || (follower->is_buffering && is_running(feed) && backlog < size);
    if (follower->is_buffering) {
        return 0;
    }
    int32_t excess = int_clamp(backlog - 2 * size, 0, FAR_BEHIND_CALLS * FASTEST_PCT / WHOLE_PCT);
    follower->credit_pct += follower->speed_pct + excess * WHOLE_PCT / RECOVERY_CALLS;
    int32_t ticks = follower->credit_pct / WHOLE_PCT;
    follower->credit_pct %= WHOLE_PCT;
    return ticks;
}

bool follower_play(struct follower *follower, const struct feed *feed, struct error *error)
{
    return run(follower, feed, take_due_ticks(follower, feed), NULL, error);
}

bool follower_is_idle(const struct follower *follower, const struct feed *feed)
{
    bool has_line = follower_is_current(follower, feed) && !follower->has_next &&
                    line_bytes(&feed->recording, follower->read_bytes) > 0;
    return !has_line && follower_backlog_ticks(follower, feed) == 0;
}
