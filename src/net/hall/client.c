/* A hall client's connection, and what it does with each message. */
#include "net/hall/client.h"

#include <assert.h>
#include <stdlib.h>

#include "base/integer.h"
#include "base/memory.h"
#include "base/text.h"
#include "net/hall/client_state.h"

enum {
    FIRST_RETRY_MS = 100,

    /* Whatever comes is reported if nothing was for this long; that also answers the pings. */
    REPORT_GAP_MS = HALL_PING_GAP_MS / 2,
};

static_assert(offsetof(struct hall_person, name) == 0 && offsetof(struct room_listing, name) == 0,
              "a row of a list_copy begins with its name");

struct hall_client *hall_client_new(const struct hall_client_options *options)
{
    struct hall_client *client = memory_new(1, sizeof *client);
    client->request = (struct service_request){.service = SERVICE_HALL, .pass = options->pass};
    text_sanitize(client->request.name, sizeof client->request.name,
                  options->name != NULL ? options->name : "");
    client->max_retry_ms = options->max_retry_ms;
    client->people.row_bytes = sizeof(struct hall_person);
    client->rooms.row_bytes = sizeof(struct room_listing);
    hall_requests_reset(client);
    return client;
}

void hall_client_free(struct hall_client *client)
{
    if (client == NULL) {
        return;
    }
    channel_free(&client->channel);
    list_copy_clear(&client->people);
    list_copy_clear(&client->rooms);
    buffer_free(&client->lines);
    buffer_free(&client->query.bytes);
    buffer_free(&client->query.answer);
    publisher_free(&client->publisher);
    follower_free(&client->follower);
    free(client);
}

/* Exponential backoff, which starts afresh after a connection that lasted. */
static void end_connection(struct hall_client *client, enum hall_state state, const char *cause,
                           int64_t now_ms)
{
    struct hall_status *status = &client->status;
    bool has_lasted = status->state == HALL_OPEN && now_ms - client->connect_ms >= REPORT_GAP_MS;
    client->retry_ms =
        int_clamp(has_lasted ? 0 : 2 * client->retry_ms, FIRST_RETRY_MS, client->max_retry_ms);
    client->connect_ms = state == HALL_RECONNECTING ? now_ms + client->retry_ms : INT64_MAX;
    client->is_connected = false;
    client->must_hang_up = true;
    client->has_changed |= status->state != state || strcmp(status->cause, cause) != 0;

    status->state = state;
    text_sanitize(status->cause, sizeof status->cause, cause);
    status->has_lists = status->has_match = status->is_in_match = false;
    status->watcher_count = status->online_count = 0;
    list_copy_clear(&client->people);
    list_copy_clear(&client->rooms);
    hall_requests_reset(client);
    channel_free(&client->channel);
}

void hall_client_lose_connection(struct hall_client *client, const char *cause, int64_t now_ms)
{
    if (client->is_connected) {
        end_connection(client, HALL_RECONNECTING, cause, now_ms);
    }
}

void hall_client_reconnect(struct hall_client *client, int64_t now_ms)
{
    if (client->is_connected) {
        end_connection(client, HALL_CONNECTING, "", now_ms);
        client->connect_ms = now_ms;
    }
}

static void take_dismissal(struct hall_client *client, enum dismissal cause, const char *text,
                           int64_t now_ms)
{
    if (cause == DISMISSAL_REMOVED || cause == DISMISSAL_REPLACED || cause == DISMISSAL_VERSION) {
        end_connection(client, HALL_DISMISSED, text, now_ms);
        hall_client_notify(client, HALL_NOTICE_DISMISSAL, "", text);
        return;
    }

    /* A host of release 1.0 takes the request for a malformed message. */
    bool has_no_hall = cause == DISMISSAL_UNAVAILABLE ||
                       (cause == DISMISSAL_BROKE_RULES && client->status.state != HALL_OPEN);
    end_connection(client, has_no_hall ? HALL_UNAVAILABLE : HALL_RECONNECTING, text, now_ms);
}

static void take_self(struct hall_status *status, const struct hall_self *self)
{
    if (status->state != HALL_OPEN) {
        status->state = HALL_OPEN;
        status->cause[0] = '\0';
        status->chat.total = 0; /* each connection is sent the recent lines */
    }
    text_copy(status->name, sizeof status->name, self->name);
    status->kind = self->kind;
    status->is_muted = self->is_muted;
    status->watcher_count = self->watcher_count;
    status->has_match = self->has_match;
    status->is_in_match = self->is_in_match;
    status->match = self->match;
}

static void take_line(struct hall_client *client, enum audience audience,
                      const struct chat_line *line)
{
    struct hall_status *status = &client->status;
    if (audience == AUDIENCE_HALL) {
        chat_add(&status->chat, line);
    } else if (audience == AUDIENCE_EVERYONE) {
        hall_client_notify(client, HALL_NOTICE_ANNOUNCEMENT, "", line->text);
    } else if (audience == AUDIENCE_SPEAKER) {
        hall_client_notify(client, HALL_NOTICE_REFUSAL, "", line->text);
    } else if ((audience == AUDIENCE_OWN_GAME) == (client->follower.feed.state == FEED_NONE)) {
        chat_add(&status->game_chat, line);
    }
    if (audience == AUDIENCE_OWN_GAME && strcmp(line->name, status->name) != 0) {
        hall_client_notify(client, HALL_NOTICE_WATCHER, line->name, line->text);
    }
}

/* False for a message that no correct server sends. */
static bool handle_message(struct hall_client *client, const struct hall_message *message,
                           int64_t now_ms)
{
    struct hall_status *status = &client->status;
    switch (message->kind) {
    case HALL_MESSAGE_DISMISS:
        take_dismissal(client, message->dismiss.cause, message->dismiss.text, now_ms);
        return true;
    case HALL_MESSAGE_SELF:
        take_self(status, &message->self);
        return true;
    case HALL_MESSAGE_PING:
        status->online_count = message->online_count;
        return true;
    case HALL_MESSAGE_MOTD:
        text_copy(status->motd, sizeof status->motd, message->motd);
        return true;
    case HALL_MESSAGE_PERSON:
    case HALL_MESSAGE_ROOM:
        list_copy_set(message->kind == HALL_MESSAGE_ROOM ? &client->rooms : &client->people,
                      message->row.number, message->row.is_present ? &message->row.person : NULL);
        return true;
    case HALL_MESSAGE_LISTED:
        status->has_lists = true;
        return true;
    case HALL_MESSAGE_CHAT:
        take_line(client, message->chat.audience, &message->chat.line);
        return true;
    case HALL_MESSAGE_ANSWER:
    case HALL_MESSAGE_BUSY:
        return hall_requests_take_answer(client, message);
    case HALL_MESSAGE_DEMAND:
        publisher_take_demand(&client->publisher, message->serial);
        return true;
    case HALL_MESSAGE_FEED:
    case HALL_MESSAGE_START:
    case HALL_MESSAGE_RECORDING:
    case HALL_MESSAGE_POSITION:
        return follower_take(&client->follower, message, now_ms);
    default:
        return message->kind == HALL_MESSAGE_UNKNOWN;
    }
}

void hall_client_receive(struct hall_client *client, const void *bytes, size_t count,
                         int64_t now_ms)
{
    if (!client->is_connected || count == 0) {
        return;
    }
    client->heard_ms = now_ms;
    buffer_append(&client->channel.in, bytes, count);
    while (client->is_connected) {
        struct hall_message message;
        enum read_result result = channel_read(&client->channel, &message);
        if (result == READ_INCOMPLETE) {
            break;
        }
        int32_t online_count = client->status.online_count;
        if (result != READ_WHOLE || !handle_message(client, &message, now_ms)) {
            take_dismissal(client, DISMISSAL_BROKE_RULES, "its answer makes no sense", now_ms);
        } else if (message.kind != HALL_MESSAGE_PING || message.online_count != online_count) {
            client->has_changed = true;
        }
    }
}

enum hall_need hall_client_advance(struct hall_client *client, int64_t now_ms)
{
    struct channel *channel = &client->channel;
    if (client->is_connected && now_ms - client->heard_ms >= HALL_SILENCE_LIMIT_MS) {
        end_connection(client, HALL_RECONNECTING, "the server does not answer", now_ms);
    }
    if (client->must_hang_up) {
        client->must_hang_up = false;
        return HALL_NEEDS_HANG_UP;
    }
    if (!client->is_connected && now_ms >= client->connect_ms) {
        client->is_connected = true;
        client->connect_ms = client->heard_ms = client->reported_ms = now_ms;
        message_write(&channel->out,
                      &(struct message){.kind = MESSAGE_SERVICE, .service = client->request});
        return HALL_NEEDS_CONNECTION;
    }
    if (client->status.state == HALL_OPEN) {
        uint64_t reported_before = channel->reported_bytes;
        channel_report(channel, now_ms - client->reported_ms >= REPORT_GAP_MS);
        client->reported_ms =
            channel->reported_bytes != reported_before ? now_ms : client->reported_ms;
        hall_requests_send(client, now_ms);
    }
    return HALL_NEEDS_NOTHING;
}

int64_t hall_client_deadline_ms(const struct hall_client *client)
{
    if (!client->is_connected) {
        return client->must_hang_up ? 0 : client->connect_ms;
    }
    int64_t silent_ms = client->heard_ms + HALL_SILENCE_LIMIT_MS;
    bool can_send = client->status.state == HALL_OPEN && channel_has_room(&client->channel);
    int64_t send_ms = can_send ? hall_requests_deadline_ms(client) : INT64_MAX;
    return send_ms < silent_ms ? send_ms : silent_ms;
}

struct buffer *hall_client_output(struct hall_client *client)
{
    return &client->channel.out;
}

bool hall_client_take_change(struct hall_client *client)
{
    bool has_changed = client->has_changed;
    client->has_changed = false;
    return has_changed;
}

enum hall_state hall_client_state(const struct hall_client *client)
{
    return client->status.state;
}

void hall_client_copy_status(const struct hall_client *client, struct hall_status *status)
{
    hall_status_free(status);
    *status = client->status;
    status->person_count = client->people.count;
    status->people = list_copy_sorted(&client->people);
    status->room_count = client->rooms.count;
    status->rooms = list_copy_sorted(&client->rooms);
    if (client->is_looking && status->has_lists) {
        status->online_count = status->person_count;
    }
}
