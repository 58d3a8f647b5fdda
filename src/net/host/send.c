/* All that a host sends: messages at once, and state and transfers at each update. */
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include "base/hash.h"
#include "base/integer.h"
#include "base/text.h"
#include "core/snapshot/snapshot.h"
#include "net/board_view.h"
#include "net/host/state.h"

enum {
    /* Flow control: chunks in flight delay the answers to commands, so they are limited. */
    WINDOW_BYTES = 8 * 1024,
    LOADING_WINDOW_BYTES = 40 * 1024, /* with no board in play, nothing could be delayed */

    /* With more than this in flight no view is begun: it would be stale when it arrived. */
    VIEW_BACKLOG_BYTES = 2 * 1024,

    /* The least time between two lobbies, and between two snapshots for one peer. */
    LOBBY_GAP_MS = 100,
    BOARD_GAP_MS = 500,
};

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
        .revision = host->game->setup->revision,
        .line.seat = seat,
    };
    text_copy(event.line.name, sizeof event.line.name, name);
    text_copy(event.line.text, sizeof event.line.text, text);
    host->options.report(host->options.context, &event);
}

static uint64_t bytes_in_flight(const struct peer *peer)
{
    return peer->transfer.total_bytes - peer->transfer.received_bytes;
}

static void send_scores(const struct host *host, struct peer *peer)
{
    struct message message = {.kind = MESSAGE_SCORES};
    const struct scoreboard *scores = &message.scores;
    match_fill_scores(host->match, peer->seat, &message.scores);
    uint64_t hash = hash_bytes(scores, sizeof *scores, 0);
    if (hash != peer->sent_scores_hash) {
        peer->sent_scores_hash = hash;
        peer_send(peer, &message);
    }
    peer->needs_scores = false;
}

/*
 * The stream that follows MESSAGE_SYNC applies to this snapshot. It is not held back for the
 * snapshot's chunks, so the client buffers it until they have all come.
 */
static void begin_snapshot(struct host *host, struct peer *peer)
{
    snapshot_write(match_board(host->match, peer->seat), &peer->transfer.own);
    peer_stream(host, peer, &(struct message){.kind = MESSAGE_SYNC});
    peer->needs_board = false;
    peer->gets_stream = true;
    peer->board_due_ms = host->now_ms + BOARD_GAP_MS;
    struct lobby_seat *seat = &host->lobby.seats[peer->seat];
    if (seat->controller == CONTROLLER_STAND_IN) {
        seat->controller = CONTROLLER_PLAYER;
        host->lobby_revision++;
        host_announce(host, "%s is back.", seat->name);
    }
}

static void begin_view(struct host *host, struct peer *peer)
{
    int32_t seat = peer->watched_seat;
    public_board_observe(&host->seen, seat, match_board(host->match, seat), peer->watched_area);
    board_view_write(&peer->transfer.own, &host->seen, &peer->known);
    peer->needs_view = false;
}

static bool begin_transfer(struct host *host, struct peer *peer)
{
    struct transfer *transfer = &peer->transfer;
    buffer_truncate(&transfer->own, 0);
    bool can_see = host->match != NULL && peer->has_game;
    const struct buffer *bytes = &transfer->own;
    if (peer->needs_game) {
        peer->needs_game = false;
        transfer->kind = TRANSFER_GAME;
        bytes = &host->game->text;
    } else if (peer->needs_replay) {
        peer->needs_replay = false;
        transfer->kind = TRANSFER_REPLAY;
        bytes = &host->match->recording;
    } else if (can_see && peer->needs_board && host->now_ms >= peer->board_due_ms) {
        begin_snapshot(host, peer);
        transfer->kind = TRANSFER_BOARD;
    } else if (can_see && peer->needs_view && peer->watched_seat != NONE &&
               bytes_in_flight(peer) <= VIEW_BACKLOG_BYTES) {
        begin_view(host, peer);
        transfer->kind = TRANSFER_VIEW;
    } else {
        return false;
    }
    transfer->bytes = bytes;
    transfer->sent_bytes = 0;
    return true;
}

static void send_chunks(struct host *host, struct peer *peer)
{
    struct transfer *transfer = &peer->transfer;
    while (transfer->bytes != NULL || begin_transfer(host, peer)) {
        uint64_t window_bytes =
            transfer->kind == TRANSFER_VIEW ? WINDOW_BYTES : LOADING_WINDOW_BYTES;
        if (bytes_in_flight(peer) >= window_bytes) {
            return;
        }
        size_t left_bytes = transfer->bytes->length - transfer->sent_bytes;
        size_t length = left_bytes < CHUNK_BYTES ? left_bytes : CHUNK_BYTES;
        struct message message = {
            .kind = MESSAGE_CHUNK,
            .chunk = {transfer->kind, length == left_bytes, (int32_t)length, {0}},
        };
        memcpy(message.chunk.bytes, transfer->bytes->bytes + transfer->sent_bytes, length);
        peer_send(peer, &message);
        transfer->sent_bytes += length;
        transfer->total_bytes += length;
        transfer->bytes = message.chunk.is_last ? NULL : transfer->bytes;
    }
}

static void send_end(const struct host *host, struct peer *peer)
{
    peer->was_sent_end = true;
    peer->may_fetch_replay =
        host->match != NULL && host->match->recording.length <= MAX_TRANSFER_BYTES;
    uint64_t replay_bytes = peer->may_fetch_replay ? host->match->recording.length : 0;
    peer_stream(host, peer, &(struct message){.kind = MESSAGE_FINISHED, .number = replay_bytes});
}

static void fill_output(struct host *host, struct peer *peer, bool sends_lobby)
{
    if (peer->owes_pong) {
        peer->owes_pong = false;
        peer_send(peer, &(struct message){.kind = MESSAGE_PONG, .number = peer->ping});
    }
    if (sends_lobby && peer->sent_lobby_revision != host->lobby_revision) {
        peer->sent_lobby_revision = host->lobby_revision;
        peer_send(peer, &(struct message){.kind = MESSAGE_LOBBY, .lobby = host->lobby});
    }
    peer_stream(host, peer, NULL);
    if (host->match != NULL && peer->needs_scores) {
        send_scores(host, peer);
    }
    send_chunks(host, peer);

    /* The end is announced only when the peer has all that it needs to show the result. */
    bool has_all = host->match == NULL ||
                   (peer->has_game && !peer->needs_board && peer->transfer.bytes == NULL);
    if (host->lobby.phase == PHASE_FINISHED && !peer->was_sent_end && has_all &&
        peer->sent_lobby_revision == host->lobby_revision) {
        send_end(host, peer);
    }
}

void host_fill_outputs(struct host *host)
{
    bool sends_lobby = host->now_ms >= host->lobby_due_ms;
    HOST_FOR_EACH_PEER (peer, host) {
        bool is_behind = peer->sent_lobby_revision != host->lobby_revision;
        if (sends_lobby && is_behind) {
            host->lobby_due_ms = host->now_ms + LOBBY_GAP_MS;
        }
        fill_output(host, peer, sends_lobby || peer->sent_lobby_revision == 0);
    }
}
