/* What a host says at once, to its peers and to its log, and the timers that they are told of. */
#include <stdarg.h>
#include <stdio.h>

#include "base/text.h"
#include "net/host/state.h"

void peer_send(struct peer *peer, const struct message *message)
{
    size_t before = peer->out.length;
    message_write(&peer->out, message);
    peer->traffic.bytes_out += (int64_t)(peer->out.length - before);
}

void peer_stream(const struct host *host, struct peer *peer, const struct message *message)
{
    if (host->match != NULL && peer->match.sent_tick != host->match->tick) {
        peer->match.sent_tick = host->match->tick;
        peer_send(peer, &(struct message){.kind = MESSAGE_TICK, .tick = peer->match.sent_tick});
    }
    if (message != NULL) {
        peer_send(peer, message);
    }
}

/* Whether a peer keeps a replica of the board of another seat than its own. */
static bool has_replica_of(const struct host *host, const struct peer *peer, int32_t seat)
{
    return host_is_coop(host)
               ? peer->match.stream == STREAM_LIVE
               : peer->match.friend_stream == STREAM_LIVE && peer->match.followed_seat == seat;
}

void host_stream_command(struct host *host, const struct command *command, const struct peer *asker)
{
    HOST_FOR_EACH_PEER (peer, host) {
        bool is_own = peer->seat == command->seat;
        if (peer != asker && (is_own ? peer->match.stream == STREAM_LIVE
                                     : has_replica_of(host, peer, command->seat))) {
            peer_stream(host, peer,
                        &(struct message){.kind = is_own ? MESSAGE_COMMAND : MESSAGE_SEAT_COMMAND,
                                          .request.command = *command});
        }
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
        .revision = host->game->setup->revision,
        .line.seat = seat,
    };
    text_copy(event.line.name, sizeof event.line.name, name);
    text_copy(event.line.text, sizeof event.line.text, text);
    host->options.report(host->options.context, &event);
}

bool host_count_down(struct host *host, enum countdown countdown, int32_t limit_ms)
{
    if (host->countdown != countdown) {
        host->countdown = countdown;
        host->countdown_due_ms = host->now_ms + limit_ms;
    }
    return countdown != COUNTDOWN_NONE && host->now_ms >= host->countdown_due_ms;
}
