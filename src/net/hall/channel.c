#include "net/hall/channel.h"

void channel_free(struct channel *channel)
{
    buffer_free(&channel->in);
    buffer_free(&channel->out);
    *channel = (struct channel){0};
}

enum read_result channel_read(struct channel *channel, struct hall_message *message)
{
    for (;;) {
        size_t start = channel->in_offset;
        enum read_result result = hall_message_read(&channel->in, &channel->in_offset, message);
        if (result != READ_WHOLE) {
            buffer_consume(&channel->in, start);
            channel->in_offset = 0;
            return result;
        }
        channel->read_bytes += channel->in_offset - start;
        if (message->kind != HALL_MESSAGE_RECEIVED) {
            return READ_WHOLE;
        }
        if (message->received_bytes < channel->confirmed_bytes ||
            message->received_bytes > channel->sent_bytes) {
            return READ_MALFORMED;
        }
        channel->confirmed_bytes = message->received_bytes;
    }
}

/* A report ignores the window, or two full windows would wait for each other. */
void channel_report(struct channel *channel, bool is_urgent)
{
    uint64_t unreported_bytes = channel->read_bytes - channel->reported_bytes;
    if (unreported_bytes >= (is_urgent ? 1 : CHANNEL_REPORT_BYTES) &&
        channel->out.length < CHANNEL_WINDOW_BYTES) {
        channel->reported_bytes = channel->read_bytes;
        channel_send(channel, &(struct hall_message){.kind = HALL_MESSAGE_RECEIVED,
                                                     .received_bytes = channel->read_bytes});
    }
}

/* The second test bounds the output to one who confirms bytes without reading them. */
bool channel_has_room(const struct channel *channel)
{
    return channel->sent_bytes - channel->confirmed_bytes < CHANNEL_WINDOW_BYTES &&
           channel->out.length < CHANNEL_WINDOW_BYTES;
}

void channel_send(struct channel *channel, const struct hall_message *message)
{
    size_t before = channel->out.length;
    hall_message_write(&channel->out, message);
    channel->sent_bytes += channel->out.length - before;
}

void channel_send_encoded(struct channel *channel, const struct buffer *encoded)
{
    buffer_append(&channel->out, encoded->bytes, encoded->length);
    channel->sent_bytes += encoded->length;
}
