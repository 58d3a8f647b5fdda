#include "net/hall/requests.h"

#include <assert.h>
#include <string.h>

#include "base/text.h"
#include "net/hall/client_state.h"

static bool is_final(const struct hall_client *client)
{
    return client->status.state == HALL_UNAVAILABLE || client->status.state == HALL_DISMISSED;
}

void hall_client_notify(struct hall_client *client, enum hall_notice_kind kind, const char *name,
                        const char *text)
{
    struct hall_notice notice;
    if (client->notice_count == KEPT_NOTICES) {
        hall_client_take_notice(client, &notice);
    }
    notice = (struct hall_notice){kind, .line.seat = NONE};
    text_copy(notice.line.name, sizeof notice.line.name, name);
    text_copy(notice.line.text, sizeof notice.line.text, text);
    client->notices[client->notice_count++] = notice;
    client->has_changed = true;
}

bool hall_client_take_notice(struct hall_client *client, struct hall_notice *notice)
{
    if (client->notice_count == 0) {
        return false;
    }
    *notice = client->notices[0];
    memmove(client->notices, client->notices + 1, (size_t)--client->notice_count * sizeof *notice);
    return true;
}

void hall_client_look(struct hall_client *client, bool is_looking)
{
    client->is_look_sent &= client->is_looking == is_looking;
    client->is_looking = is_looking;
}

void hall_client_set_activity(struct hall_client *client, const char *text)
{
    char activity[ACTIVITY_BYTES];
    text_sanitize(activity, sizeof activity, text != NULL ? text : "");
    client->is_activity_sent &= strcmp(activity, client->activity) == 0;
    text_copy(client->activity, sizeof client->activity, activity);
}

void hall_client_say(struct hall_client *client, bool is_in_game, const char *text)
{
    if (client->status.state != HALL_OPEN || client->lines.length > MAX_MESSAGE_BYTES) {
        hall_client_notify(client, HALL_NOTICE_REFUSAL, "",
                           "Not sent: the server does not answer.");
        return;
    }
    struct hall_message message = {.kind = HALL_MESSAGE_SAY};
    message.chat.audience = !is_in_game                                ? AUDIENCE_HALL
                            : client->follower.feed.state == FEED_NONE ? AUDIENCE_OWN_GAME
                                                                       : AUDIENCE_WATCHED_GAME;
    text_sanitize(message.chat.line.text, sizeof message.chat.line.text, text);
    hall_message_write(&client->lines, &message);
}

void hall_client_query(struct hall_client *client, const void *bytes, size_t count)
{
    assert(count <= MAX_QUERY_BYTES);
    struct client_query *query = &client->query;
    bool is_down = client->status.state != HALL_OPEN && client->status.state != HALL_CONNECTING;
    buffer_free(&query->bytes);
    buffer_free(&query->answer);
    *query = (struct client_query){.state = is_down ? QUERY_FAILED : QUERY_WAITING,
                                   .serial = query->serial + 1};
    buffer_append(&query->bytes, bytes, count);
    client->has_changed |= is_down;
}

bool hall_requests_take_answer(struct hall_client *client, const struct hall_message *message)
{
    struct client_query *query = &client->query;
    if (query->state != QUERY_WAITING || message->serial != query->serial) {
        return true;
    }
    if (message->kind == HALL_MESSAGE_BUSY) {
        query->state = QUERY_FAILED;
        return true;
    }
    size_t length = query->answer.length + (size_t)message->piece.length;
    if (length > (size_t)message->answer_bytes) {
        return false;
    }
    buffer_append(&query->answer, message->piece.bytes, (size_t)message->piece.length);
    query->answer_bytes = message->answer_bytes;
    query->state = length == (size_t)query->answer_bytes ? QUERY_ANSWERED : QUERY_WAITING;
    return true;
}

enum query_state hall_client_take_answer(struct hall_client *client, struct buffer *answer,
                                         int32_t *received_pct)
{
    struct client_query *query = &client->query;
    enum query_state state = query->state;
    if (state == QUERY_ANSWERED) {
        buffer_free(answer);
        *answer = query->answer;
        query->answer = (struct buffer){0};
    }
    if (state != QUERY_WAITING) {
        query->state = QUERY_NONE;
        buffer_free(&query->answer);
    } else if (received_pct != NULL) {
        int64_t received_bytes = (int64_t)query->answer.length;
        *received_pct =
            received_bytes > 0 ? (int32_t)(received_bytes * 100 / query->answer_bytes) : 0;
    }
    return state;
}

void hall_client_publish(struct hall_client *client, struct feed_position position,
                         const char *recording, size_t length)
{
    assert(position.tick >= 0 && position.speed_pct >= 0);
    publisher_set(&client->publisher, position, recording, length);
}

void hall_client_stop_publishing(struct hall_client *client)
{
    client->publisher.is_publishing = false;
}

void hall_client_refuse_watchers(struct hall_client *client)
{
    struct upload *upload = &client->publisher.upload;
    client->publisher.is_publishing = false;
    upload->must_withdraw |= upload->is_offered || upload->demand != 0;
}

void hall_client_watch(struct hall_client *client, const char *name)
{
    follower_watch(&client->follower, name);
    if (is_final(client)) {
        follower_lose_connection(&client->follower, false);
    }
    client->status.game_chat.total = 0;
    client->has_changed = true;
}

void hall_client_take_feed(struct hall_client *client, struct feed *feed)
{
    follower_copy(&client->follower, feed);
}

void hall_requests_reset(struct hall_client *client)
{
    client->is_look_sent = !client->is_looking;
    client->is_activity_sent = client->activity[0] == '\0';
    buffer_free(&client->lines);
    if (client->query.state == QUERY_WAITING) {
        buffer_free(&client->query.answer);
        client->query.is_sent = false;
        client->query.state =
            client->status.state == HALL_CONNECTING ? QUERY_WAITING : QUERY_FAILED;
    }
    client->publisher.upload = (struct upload){0};
    follower_lose_connection(&client->follower, !is_final(client));
}

static bool has_unsent_query(const struct hall_client *client)
{
    return client->query.state == QUERY_WAITING && !client->query.is_sent;
}

int64_t hall_requests_deadline_ms(const struct hall_client *client)
{
    if (!client->is_look_sent || !client->is_activity_sent || client->lines.length > 0 ||
        has_unsent_query(client)) {
        return 0;
    }
    int64_t publish_ms = publisher_deadline_ms(&client->publisher);
    int64_t follow_ms = follower_deadline_ms(&client->follower);
    return publish_ms < follow_ms ? publish_ms : follow_ms;
}

/* The recording is last, since it may take all the room. */
void hall_requests_send(struct hall_client *client, int64_t now_ms)
{
    struct channel *channel = &client->channel;
    if (!channel_has_room(channel)) {
        return;
    }
    if (!client->is_look_sent) {
        channel_send(channel,
                     &(struct hall_message){.kind = HALL_MESSAGE_LOOK, .flag = client->is_looking});
    }
    if (!client->is_activity_sent) {
        struct hall_message message = {.kind = HALL_MESSAGE_ACTIVITY};
        text_copy(message.activity, sizeof message.activity, client->activity);
        channel_send(channel, &message);
    }
    if (has_unsent_query(client)) {
        const struct buffer *bytes = &client->query.bytes;
        channel_send(channel,
                     &(struct hall_message){.kind = HALL_MESSAGE_QUERY,
                                            .serial = client->query.serial,
                                            .piece = {bytes->bytes, (int32_t)bytes->length}});
    }
    client->is_look_sent = client->is_activity_sent = client->query.is_sent = true;

    /* A line to a watched game is for the one that the server was last told of. */
    bool is_leaving = client->follower.feed.state == FEED_NONE;
    if (!is_leaving) {
        follower_send(&client->follower, channel, now_ms);
    }
    channel_send_encoded(channel, &client->lines);
    buffer_free(&client->lines);
    follower_send(&client->follower, channel, now_ms);
    publisher_send(&client->publisher, channel, now_ms);
}
