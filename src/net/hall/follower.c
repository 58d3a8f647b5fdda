#include "net/hall/follower.h"

#include "base/text.h"

enum {
    ASK_GAP_MS = 500,
    ASK_TRIES = 20,
};

void follower_free(struct follower *follower)
{
    buffer_free(&follower->feed.recording);
}

static void ask_again(struct follower *follower, int64_t due_ms)
{
    follower->serial++;
    follower->is_asking = true;
    follower->ask_due_ms = due_ms;
    follower->is_started = false;
    follower->has_position = follower->has_ended = false;
}

static void start_generation(struct feed *feed)
{
    buffer_free(&feed->recording);
    feed->position = (struct feed_position){feed->position.generation % INT32_MAX + 1, 0, 0};
}

void follower_watch(struct follower *follower, const char *name)
{
    struct feed *feed = &follower->feed;
    text_sanitize(feed->name, sizeof feed->name, name != NULL ? name : "");
    feed->state = feed->name[0] != '\0' ? FEED_LOADING : FEED_NONE;
    feed->watcher_count = 0;
    start_generation(feed);
    follower->tries_left = 0;
    ask_again(follower, 0);
}

void follower_lose_connection(struct follower *follower, bool may_return)
{
    if (follower->feed.state != FEED_NONE && follower->feed.state != FEED_GONE) {
        follower->feed.state = may_return ? FEED_LOADING : FEED_GONE;
        ask_again(follower, 0);
    }
}

static void take_feed(struct follower *follower, const struct hall_message *message, int64_t now_ms)
{
    struct feed *feed = &follower->feed;
    enum watch_state state = message->feed.state;
    if (state == WATCH_LIVE || state == WATCH_ENDED) {
        text_copy(feed->name, sizeof feed->name, message->feed.name);
        feed->watcher_count = message->feed.watcher_count;
        follower->has_ended = state == WATCH_ENDED;
        follower->tries_left = ASK_TRIES;
    } else if (state == WATCH_MISSING && follower->tries_left > 0) {
        follower->tries_left--;
        ask_again(follower, now_ms + ASK_GAP_MS);
    } else {
        feed->state = FEED_GONE;
    }
}

bool follower_take(struct follower *follower, const struct hall_message *message, int64_t now_ms)
{
    struct feed *feed = &follower->feed;
    if (feed->state == FEED_NONE || feed->state == FEED_GONE) {
        return true;
    }
    bool is_current = message->serial == follower->serial;
    if (message->kind == HALL_MESSAGE_FEED && is_current) {
        take_feed(follower, message, now_ms);
    } else if (message->kind == HALL_MESSAGE_START && is_current) {
        start_generation(feed);
        follower->is_started = true;
        follower->has_position = false;
    } else if (message->kind == HALL_MESSAGE_RECORDING && follower->is_started) {
        if (feed->recording.length + (size_t)message->piece.length > MAX_FEED_BYTES) {
            return false;
        }
        buffer_append(&feed->recording, message->piece.bytes, (size_t)message->piece.length);
    } else if (message->kind == HALL_MESSAGE_POSITION && follower->is_started) {
        feed->position.tick = message->position.tick;
        feed->position.speed_pct = message->position.speed_pct;
        follower->has_position = true;
    }
    if (feed->state != FEED_GONE) {
        feed->state = follower->has_ended      ? FEED_ENDED
                      : follower->has_position ? FEED_LIVE
                                               : FEED_LOADING;
    }
    return true;
}

int64_t follower_deadline_ms(const struct follower *follower)
{
    return follower->is_asking ? follower->ask_due_ms : INT64_MAX;
}

void follower_send(struct follower *follower, struct channel *channel, int64_t now_ms)
{
    if (now_ms >= follower_deadline_ms(follower) && channel_has_room(channel)) {
        struct hall_message message = {.kind = HALL_MESSAGE_WATCH, .serial = follower->serial};
        text_copy(message.feed.name, sizeof message.feed.name, follower->feed.name);
        channel_send(channel, &message);
        follower->is_asking = false;
    }
}

void follower_copy(const struct follower *follower, struct feed *feed)
{
    const struct buffer *whole = &follower->feed.recording;
    struct buffer recording = feed->recording;
    if (feed->position.generation != follower->feed.position.generation ||
        recording.length > whole->length) {
        buffer_truncate(&recording, 0);
    }
    buffer_append(&recording, buffer_text(whole) + recording.length,
                  whole->length - recording.length);
    *feed = follower->feed;
    feed->recording = recording;
}
