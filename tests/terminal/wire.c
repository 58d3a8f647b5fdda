#include "terminal/wire.h"

#include <string.h>

#include "sys/clock.h"

struct packet {
    int64_t due_ms;
    size_t length;
};

void wire_free(struct wire *wire)
{
    buffer_free(&wire->bytes);
    buffer_free(&wire->packets);
}

void wire_send(struct wire *wire, const char *bytes, size_t length)
{
    if (length == 0) {
        return;
    }
    int64_t now_ns = clock_now_ns();
    wire->free_ns = wire->free_ns > now_ns ? wire->free_ns : now_ns;
    if (wire->bytes_per_s > 0) {
        wire->free_ns += (int64_t)length * CLOCK_NS_PER_SECOND / wire->bytes_per_s;
    }
    struct packet packet = {wire->free_ns / CLOCK_NS_PER_MS + wire->delay_ms, length};
    int64_t lag_ms = packet.due_ms - now_ns / CLOCK_NS_PER_MS;
    wire->worst_lag_ms = lag_ms > wire->worst_lag_ms ? lag_ms : wire->worst_lag_ms;
    buffer_append(&wire->packets, &packet, sizeof packet);
    buffer_append(&wire->bytes, bytes, length);
}

static struct packet first_packet(const struct wire *wire)
{
    struct packet packet = {INT64_MAX, 0};
    if (wire->packets.length > 0) {
        memcpy(&packet, wire->packets.bytes, sizeof packet);
    }
    return packet;
}

int64_t wire_due_ms(const struct wire *wire)
{
    return first_packet(wire).due_ms;
}

void wire_receive(struct wire *wire, struct buffer *out)
{
    while (wire_due_ms(wire) <= clock_now_ms()) {
        struct packet packet = first_packet(wire);
        buffer_append(out, wire->bytes.bytes, packet.length);
        buffer_consume(&wire->bytes, packet.length);
        buffer_consume(&wire->packets, sizeof packet);
    }
}
