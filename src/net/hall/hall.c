/* The hall's connections and timers, and what it does with each message. */
#include "net/hall/hall.h"

#include <assert.h>
#include <stdlib.h>

#include "base/memory.h"
#include "base/rate.h"
#include "base/text.h"
#include "net/hall/state.h"

enum {
    /* Changes are gathered into rounds, and a round sends a peer only so much of the lists. */
    ROUND_GAP_MS = 200,
    ROUND_LIST_BYTES = 16 * 1024,

    MESSAGE_GAP_MS = 10,
    MESSAGE_BURST = 1000,
};

struct hall *hall_new(const struct hall_options *options)
{
    struct hall *hall = memory_new(1, sizeof *hall);
    hall->options = *options;
    MEMORY_NEW(hall->peers, options->connection_count);
    name_index_init(&hall->names, options->connection_count, true);
    name_index_init(&hall->accounts, options->connection_count, false);
    shared_list_init(&hall->people_list, HALL_MESSAGE_PERSON, MAX_HALL_PEOPLE);
    shared_list_init(&hall->room_list, HALL_MESSAGE_ROOM, MAX_ROOMS);
    return hall;
}

void hall_free(struct hall *hall)
{
    if (hall == NULL) {
        return;
    }
    hall->options.report = NULL;
    for (int32_t i = 0; i < hall->options.connection_count; i++) {
        if (hall->peers[i] != NULL) {
            hall_close_connection(hall, i, "");
        }
    }
    name_index_free(&hall->names);
    name_index_free(&hall->accounts);
    shared_list_free(&hall->people_list);
    shared_list_free(&hall->room_list);
    free(hall->peers);
    free(hall->rooms);
    free(hall->occupants);
    free(hall);
}

/* Leaves the peer nothing but its channel. */
static void remove_peer(struct hall *hall, struct hall_peer *peer, const char *cause)
{
    relay_leave(hall, peer);
    hall_query_drop(hall, peer);
    name_index_remove(&hall->names, peer->connection);
    name_index_remove(&hall->accounts, peer->connection);
    buffer_free(&peer->self);
    peer->is_dismissed = true;
    hall->peer_count--;
    hall->has_changed = true;
    hall_report(hall, HALL_LEFT, peer, cause);
}

static void dismiss(struct hall *hall, struct hall_peer *peer, enum dismissal cause,
                    const char *text)
{
    struct hall_message message = {.kind = HALL_MESSAGE_DISMISS, .dismiss.cause = cause};
    text_sanitize(message.dismiss.text, sizeof message.dismiss.text, text);
    remove_peer(hall, peer, message.dismiss.text);
    channel_send(&peer->channel, &message);
}

void hall_dismiss(struct hall *hall, int32_t connection, const char *reason)
{
    struct hall_peer *peer = hall_active_peer(hall, connection);
    if (peer != NULL) {
        dismiss(hall, peer, DISMISSAL_REMOVED, reason);
    }
}

void hall_update_person(struct hall *hall, int32_t connection, const struct person *person,
                        int64_t now_ms)
{
    struct hall_peer *peer = hall_active_peer(hall, connection);
    if (peer != NULL) {
        hall->now_ms = now_ms;
        peer->person = *person;
        peer->muted_until_ms = now_ms + (int64_t)person->muted_seconds * 1000;
        hall_lists_name(hall, peer);
    }
}

const struct person *hall_person_of(const struct hall *hall, int32_t connection)
{
    const struct hall_peer *peer = hall_active_peer(hall, connection);
    return peer != NULL ? &peer->person : NULL;
}

void hall_open_connection(struct hall *hall, int32_t connection, const struct person *person,
                          int64_t now_ms)
{
    assert(hall->peers[connection] == NULL);
    if (person->account[0] != '\0') {
        struct hall_peer *earlier =
            hall_active_peer(hall, name_index_find(&hall->accounts, person->account));
        if (earlier != NULL) {
            dismiss(hall, earlier, DISMISSAL_REPLACED, "this account has logged in again");
        }
        name_index_add(&hall->accounts, person->account, connection);
    }
    struct hall_peer *peer = memory_new(1, sizeof *peer);
    peer->connection = connection;
    peer->heard_ms = now_ms;
    peer->owes_ping = true;
    peer->owes_motd = true;
    peer->people_cursor.first_serial = hall->people_list.serial;
    peer->rooms_cursor.first_serial = hall->room_list.serial;
    peer->announcement_cursor = hall->announcements.total;
    hall->peers[connection] = peer;
    if (hall->peer_count++ == 0) {
        hall->ping_due_ms = now_ms + HALL_PING_GAP_MS;
    }
    hall_update_person(hall, connection, person, now_ms);
    hall_report(hall, HALL_ENTERED, peer, "");
}

void hall_close_connection(struct hall *hall, int32_t connection, const char *cause)
{
    struct hall_peer *peer = hall->peers[connection];
    if (!peer->is_dismissed) {
        remove_peer(hall, peer, cause);
    }
    channel_free(&peer->channel);
    free(peer);
    hall->peers[connection] = NULL;
}

/* False for a message that no correct client sends. */
static bool handle_message(struct hall *hall, struct hall_peer *peer,
                           const struct hall_message *message)
{
    switch (message->kind) {
    case HALL_MESSAGE_LOOK:
        peer->is_looking = peer->owes_listed = message->flag;
        peer->list_allowance_bytes = 0;
        hall->has_changed = true;
        return true;
    case HALL_MESSAGE_ACTIVITY:
        /* A visitor could use it to chat beyond the limits. */
        if (peer->person.kind != PERSON_VISITOR) {
            text_copy(peer->activity, sizeof peer->activity, message->activity);
            hall->has_changed = true;
        }
        return true;
    case HALL_MESSAGE_SAY:
        hall_chat_say(hall, peer, message->chat.audience, message->chat.line.text);
        return true;
    case HALL_MESSAGE_QUERY:
        hall_query_take(hall, peer, message);
        return true;
    case HALL_MESSAGE_UNKNOWN:
        return true;
    default:
        return relay_take(hall, peer, message);
    }
}

void hall_receive(struct hall *hall, int32_t connection, const void *bytes, size_t count,
                  int64_t now_ms)
{
    struct hall_peer *peer = hall_active_peer(hall, connection);
    hall->now_ms = now_ms;
    if (peer == NULL || count == 0) {
        return;
    }
    uint64_t read_before = peer->channel.read_bytes;
    buffer_append(&peer->channel.in, bytes, count);
    while (!peer->is_dismissed) {
        struct hall_message message;
        enum read_result result = channel_read(&peer->channel, &message);
        if (result == READ_INCOMPLETE) {
            break;
        }
        if (result != READ_WHOLE) {
            dismiss(hall, peer, DISMISSAL_BROKE_RULES, "a malformed message");
        } else if (message.kind != HALL_MESSAGE_RECORDING &&
                   !rate_allows(&peer->message_due_ms, now_ms, MESSAGE_GAP_MS, MESSAGE_BURST)) {
            dismiss(hall, peer, DISMISSAL_BROKE_RULES, "more than 100 messages a second");
        } else if (!handle_message(hall, peer, &message)) {
            dismiss(hall, peer, DISMISSAL_BROKE_RULES, "a message that makes no sense here");
        }
    }
    if (peer->channel.read_bytes != read_before) {
        peer->heard_ms = now_ms;
    }
}

/* All are pinged at once, so that their answers come together, and wake the owner less often. */
static void ping_all(struct hall *hall)
{
    hall->ping_due_ms = hall->now_ms + HALL_PING_GAP_MS;
    HALL_FOR_EACH_PEER (peer, hall) {
        peer->owes_ping = true;
        if (peer->person.muted_seconds > 0 && hall->now_ms >= peer->muted_until_ms) {
            peer->person.muted_seconds = 0;
            hall->has_changed = true;
        }
        if (hall->now_ms - peer->heard_ms >= HALL_SILENCE_LIMIT_MS) {
            dismiss(hall, peer, DISMISSAL_TOO_SLOW, "silent for 30 seconds");
        }
    }
}

static void run_round(struct hall *hall)
{
    hall->round_due_ms = hall->now_ms + ROUND_GAP_MS;
    hall->has_backlog = false;
    hall_lists_update(hall);
    HALL_FOR_EACH_PEER (peer, hall) {
        peer->list_allowance_bytes = ROUND_LIST_BYTES;
        hall->has_backlog |=
            peer->is_looking && (peer->people_cursor.serial != hall->people_list.serial ||
                                 peer->rooms_cursor.serial != hall->room_list.serial);
        hall_query_ask(hall, peer);
    }
}

void hall_advance(struct hall *hall, int64_t now_ms)
{
    hall->now_ms = now_ms;
    if (hall->peer_count > 0 && now_ms >= hall->ping_due_ms) {
        ping_all(hall);
    }
    if (now_ms >= hall_deadline_ms(hall)) {
        run_round(hall);
    }
}

int64_t hall_deadline_ms(const struct hall *hall)
{
    if (hall->peer_count == 0) {
        return INT64_MAX;
    }
    bool needs_round = hall->has_changed || hall->has_backlog;
    return needs_round && hall->round_due_ms < hall->ping_due_ms ? hall->round_due_ms
                                                                 : hall->ping_due_ms;
}

/* SELF is last, because the first tells the client that it is in, and knows all these. */
static void send_status(const struct hall *hall, struct hall_peer *peer)
{
    struct channel *channel = &peer->channel;
    if (peer->owes_motd && channel_has_room(channel)) {
        struct hall_message message = {.kind = HALL_MESSAGE_MOTD};
        text_copy(message.motd, sizeof message.motd, hall->motd);
        channel_send(channel, &message);
        peer->owes_motd = false;
    }
    if (peer->owes_ping && channel_has_room(channel)) {
        channel_send(channel,
                     &(struct hall_message){.kind = HALL_MESSAGE_PING,
                                            .online_count = hall->people_list.present_count});
        peer->owes_ping = false;
    }
    if (peer->owes_self && channel_has_room(channel)) {
        channel_send_encoded(channel, &peer->self);
        peer->owes_self = false;
    }
}

/* What is short goes first, so that a long answer or recording delays nothing else for long. */
struct buffer *hall_output(struct hall *hall, int32_t connection)
{
    struct hall_peer *peer = hall->peers[connection];
    if (peer == NULL) {
        return NULL;
    }
    if (!peer->is_dismissed && peer->self.length > 0) {
        channel_report(&peer->channel, false);
        send_status(hall, peer);
        hall_chat_send(hall, peer);
        hall_lists_send(hall, peer);
        relay_send(peer);
        hall_query_send(hall, peer);
    }
    return &peer->channel.out;
}

bool hall_is_done_with(const struct hall *hall, int32_t connection)
{
    return hall->peers[connection] != NULL && hall->peers[connection]->is_dismissed;
}

void hall_answer(struct hall *hall, const struct hall_query *query, const struct buffer *answer)
{
    hall_query_answer(hall, query, answer);
}

void hall_set_rooms(struct hall *hall, const struct room_listing rooms[], int32_t room_count,
                    const struct room_occupant occupants[], int32_t occupant_count)
{
    hall_lists_set_rooms(hall, rooms, room_count, occupants, occupant_count);
}

const char *hall_activity(struct hall *hall, int32_t connection)
{
    const struct hall_peer *peer = hall_active_peer(hall, connection);
    return peer != NULL ? hall_lists_activity(hall, peer) : "leaving";
}

void hall_post_news(struct hall *hall, const char *text)
{
    hall_chat_post(hall, text, false);
}

void hall_announce(struct hall *hall, const char *text)
{
    hall_chat_post(hall, text, true);
}

void hall_set_message_of_the_day(struct hall *hall, const char *text)
{
    char motd[MOTD_BYTES];
    motd_sanitize(motd, text);
    if (strcmp(motd, hall->motd) != 0) {
        text_copy(hall->motd, sizeof hall->motd, motd);
        HALL_FOR_EACH_PEER (peer, hall) {
            peer->owes_motd = true;
        }
    }
}
