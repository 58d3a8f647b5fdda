/* Queries, on their way to the hall's owner, and answers on their way back. */
#include <assert.h>

#include "base/memory.h"
#include "base/rate.h"
#include "net/hall/state.h"

enum {
    QUERY_GAP_MS = 200,
    QUERY_BURST = 20,
    MAX_ASKED = 256,

    /* Large answers share a limit. Small ones are outside it, so replays cannot block tables. */
    SMALL_ANSWER_BYTES = 16 * 1024,
    ALL_ANSWERS_BYTES = MAX_ANSWER_BYTES,
};

static_assert((int32_t)MAX_QUERY_BYTES <= (int32_t)CHUNK_BYTES, "a query fits struct hall_query");

static size_t counted_bytes(const struct buffer *answer)
{
    return answer->length > SMALL_ANSWER_BYTES ? answer->length : 0;
}

void hall_query_drop(struct hall *hall, struct hall_peer *peer)
{
    struct peer_query *query = &peer->query;
    hall->answer_bytes -= counted_bytes(&query->answer);
    buffer_free(&query->answer);
    buffer_free(&query->bytes);
    query->offset = 0;
    query->is_waiting = query->owes_answer = query->owes_busy = false;
}

void hall_query_take(struct hall *hall, struct hall_peer *peer, const struct hall_message *message)
{
    hall_query_drop(hall, peer);
    peer->query.serial = message->serial;
    peer->query.is_waiting = true;
    buffer_append(&peer->query.bytes, message->piece.bytes, (size_t)message->piece.length);
    hall_query_ask(hall, peer);
}

void hall_query_ask(struct hall *hall, struct hall_peer *peer)
{
    struct peer_query *query = &peer->query;
    if (!query->is_waiting || query->asked != 0) {
        return;
    }
    if (hall->asked_count >= MAX_ASKED ||
        !rate_allows(&query->due_ms, hall->now_ms, QUERY_GAP_MS, QUERY_BURST)) {
        hall->has_backlog = true;
        return;
    }
    query->is_waiting = false;
    query->asked = ++hall->query_serial;
    hall->asked_count++;
    struct hall_query asked = {peer->connection, query->asked, peer->person,
                               .length = (int32_t)query->bytes.length};
    memory_copy(asked.bytes, query->bytes.bytes, query->bytes.length);
    if (hall->options.ask != NULL) {
        hall->options.ask(hall->options.context, &asked);
    } else {
        hall_query_answer(hall, &asked, NULL);
    }
}

void hall_query_answer(struct hall *hall, const struct hall_query *query,
                       const struct buffer *answer)
{
    hall->asked_count--;
    struct hall_peer *peer = hall_active_peer(hall, query->connection);
    if (peer == NULL || peer->query.asked != query->serial) {
        return;
    }
    peer->query.asked = 0;
    if (peer->query.is_waiting) {
        hall->has_backlog = true; /* another has replaced it, and is asked in the next round */
    } else if (answer == NULL || hall->answer_bytes + counted_bytes(answer) > ALL_ANSWERS_BYTES) {
        peer->query.owes_busy = true;
    } else {
        buffer_append(&peer->query.answer, answer->bytes, answer->length);
        hall->answer_bytes += counted_bytes(answer);
        peer->query.owes_answer = true;
    }
}

void hall_query_send(struct hall *hall, struct hall_peer *peer)
{
    struct peer_query *query = &peer->query;
    while ((query->owes_answer || query->owes_busy) && channel_has_room(&peer->channel)) {
        channel_send(&peer->channel,
                     &(struct hall_message){
                         .kind = query->owes_busy ? HALL_MESSAGE_BUSY : HALL_MESSAGE_ANSWER,
                         .serial = query->serial,
                         .piece = hall_piece_take(&query->answer, &query->offset),
                         .answer_bytes = (int32_t)query->answer.length});
        if (query->offset == query->answer.length) {
            hall_query_drop(hall, peer);
        }
    }
}
