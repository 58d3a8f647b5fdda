#include "net/host/state.h"

#include <stdarg.h>
#include <stdio.h>

#include "base/text.h"

void peer_send(struct peer *peer, const struct message *message)
{
    size_t before = peer->out.length;
    message_write(&peer->out, message);
    peer->traffic.bytes_out += (int64_t)(peer->out.length - before);
}

void peer_stream(const struct host *host, struct peer *peer, const struct message *message)
{
    if (host->match != NULL && peer->sent_tick != host->match->tick) {
        peer->sent_tick = host->match->tick;
        peer_send(peer, &(struct message){.kind = MESSAGE_TICK, .tick = peer->sent_tick});
    }
    if (message != NULL) {
        peer_send(peer, message);
    }
}

void peer_notify(struct peer *peer, const char *text)
{
    struct message message = {.kind = MESSAGE_CHAT, .chat.seat = NONE};
    text_copy(message.chat.text, sizeof message.chat.text, text);
    peer_send(peer, &message);
}

void host_announce(struct host *host, const char *format, ...)
{
    char text[CHAT_TEXT_BYTES];
    va_list values;
    va_start(values, format);
    vsnprintf(text, sizeof text, format, values);
    va_end(values);
    HOST_FOR_EACH_PEER (peer, host) {
        peer_notify(peer, text);
    }
}

void host_report(const struct host *host, enum host_event_kind kind, int32_t seat, const char *name,
                 const char *text)
{
    if (host->options.report == NULL) {
        return;
    }
    struct host_event event = {
        .kind = kind,
        .tick = host->match != NULL ? host->match->tick : 0,
        .line.seat = seat,
    };
    text_copy(event.line.name, sizeof event.line.name, name);
    text_copy(event.line.text, sizeof event.line.text, text);
    host->options.report(host->options.context, &event);
}
