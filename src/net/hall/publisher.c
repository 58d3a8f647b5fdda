#include "net/hall/publisher.h"

enum {
    POSITION_GAP_MS = 100,
};

void publisher_free(struct publisher *publisher)
{
    buffer_free(&publisher->recording);
}

void publisher_set(struct publisher *publisher, struct feed_position position,
                   const char *recording, size_t length)
{
    if (length > MAX_FEED_BYTES) {
        publisher->is_publishing = false;
        return;
    }
    struct buffer *kept = &publisher->recording;
    if (!publisher->is_publishing || position.generation != publisher->position.generation ||
        length < kept->length) {
        buffer_truncate(kept, 0);
        publisher->upload.is_started = false;
    }
    if (length > kept->length || position.tick != publisher->position.tick ||
        position.speed_pct != publisher->position.speed_pct) {
        publisher->upload.has_position = false;
    }
    if (position.speed_pct != publisher->position.speed_pct) {
        publisher->upload.position_due_ms = 0;
    }
    if (length > kept->length) {
        buffer_append(kept, recording + kept->length, length - kept->length);
    }
    publisher->position = position;
    publisher->is_publishing = true;
}

void publisher_take_demand(struct publisher *publisher, uint32_t demand)
{
    publisher->upload.demand = demand;
    publisher->upload.is_started = false;
}

static bool has_unsent(const struct upload *upload)
{
    return upload->is_offered && upload->demand != 0 &&
           (!upload->is_started || !upload->has_position);
}

int64_t publisher_deadline_ms(const struct publisher *publisher)
{
    const struct upload *upload = &publisher->upload;
    if (upload->must_withdraw || upload->is_offered != publisher->is_publishing) {
        return 0;
    }
    return has_unsent(upload) ? upload->position_due_ms : INT64_MAX;
}

/* A position follows all of the recording that it needs, and the end of an offer follows both. */
void publisher_send(struct publisher *publisher, struct channel *channel, int64_t now_ms)
{
    struct upload *upload = &publisher->upload;
    while (channel_has_room(channel) && now_ms >= publisher_deadline_ms(publisher)) {
        struct hall_message message = {0};
        if (upload->must_withdraw) {
            message.kind = HALL_MESSAGE_WITHDRAW;
            upload->must_withdraw = upload->is_offered = false;
            upload->demand = 0;
        } else if (!has_unsent(upload)) {
            message.kind = HALL_MESSAGE_OFFER;
            message.flag = upload->is_offered = publisher->is_publishing;
        } else if (!upload->is_started) {
            upload->is_started = true;
            upload->has_position = false;
            upload->offset = 0;
            message.kind = HALL_MESSAGE_START;
            message.serial = upload->demand;
        } else if (upload->offset < publisher->recording.length) {
            message.kind = HALL_MESSAGE_RECORDING;
            message.piece = hall_piece_take(&publisher->recording, &upload->offset);
        } else {
            upload->has_position = true;
            upload->position_due_ms = now_ms + POSITION_GAP_MS;
            message.kind = HALL_MESSAGE_POSITION;
            message.position = publisher->position;
        }
        channel_send(channel, &message);
    }
}
