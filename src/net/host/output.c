/* What a host sends at each update: the state that has changed, and the chunks of transfers. */
#include <string.h>

#include "base/hash.h"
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

static uint64_t bytes_in_flight(const struct peer *peer)
{
    return peer->transfer.total_bytes - peer->transfer.received_bytes;
}

/* Sends a message of state, unless it is the same as the last of its kind. */
static void send_if_changed(struct peer *peer, const struct message *message, uint64_t *sent_hash)
{
    size_t start = peer->out.length;
    message_write(&peer->out, message);
    size_t length = peer->out.length - start;
    uint64_t hash = hash_bytes(peer->out.bytes + start, length, 0);
    if (hash == *sent_hash) {
        buffer_truncate(&peer->out, start);
    } else {
        peer->traffic.bytes_out += (int64_t)length;
        *sent_hash = hash;
    }
}

static void send_scores(const struct host *host, struct peer *peer)
{
    struct message message = {.kind = MESSAGE_SCORES};
    match_fill_scores(host->match, peer->seat, &message.scores);
    send_if_changed(peer, &message, &peer->match.sent_scores_hash);
    peer->match.needs_scores = false;
}

static void send_cursors(const struct host *host, struct peer *peer)
{
    struct message message = {.kind = MESSAGE_CURSORS};
    HOST_FOR_EACH_SEAT (seat, host) {
        if (seat != peer->seat && host->seats[seat].has_cursor) {
            message.cursors.seats |= 1U << seat;
            message.cursors.cells[seat] = host->seats[seat].cursor;
        }
    }
    send_if_changed(peer, &message, &peer->match.sent_cursors_hash);
}

static void find_absent(const struct host *host, struct waits *waits)
{
    HOST_FOR_EACH_SEAT (number, host) {
        const struct host_seat *seat = &host->seats[number];
        if (seat->peer != NULL &&
            host->now_ms - seat->peer->last_message_ms >= stall_limit_ms(seat->peer->is_extended)) {
            waits->stalled |= 1U << number;
        }
        if (host->lobby.phase == PHASE_FINISHED) {
            waits->away |= (uint32_t)(host_is_person(host, number) && seat->peer == NULL) << number;
        } else if (host->lobby.seats[number].controller == CONTROLLER_STAND_IN &&
                   !seat->stand_in.is_playing) {
            waits->away |= 1U << number;
            waits->stand_in_ticks[number] =
                seat->away_tick != NONE ? seat->away_tick + HOST_STAND_IN_TICKS : 0;
        }
    }
}

/* All that is the same for every peer. */
static struct waits shared_waits(struct host *host)
{
    struct waits waits = {
        .countdown = host->countdown,
        .is_paused = host_play_is_paused(host),
        .pause_votes = host->pause.votes,
        .votes_needed = coop_pause_votes_needed(host),
    };
    if (host->countdown != COUNTDOWN_NONE) {
        waits.seconds_left = seconds_until(host->countdown_due_ms, host->now_ms);
    }
    HOST_FOR_EACH_PEER (peer, host) {
        waits.queue_length += peer->queue_order != 0;
    }
    find_absent(host, &waits);
    return waits;
}

static void send_waits(struct host *host, struct peer *peer, const struct waits *shared)
{
    struct message message = {.kind = MESSAGE_WAITS, .waits = *shared};
    if (peer->queue_order != 0) {
        HOST_FOR_EACH_PEER (other, host) {
            message.waits.queue_place +=
                other->queue_order != 0 && other->queue_order <= peer->queue_order;
        }
    }
    send_if_changed(peer, &message, &peer->match.sent_waits_hash);
}

/*
 * The stream that follows MESSAGE_SYNC applies to this snapshot. It is not held back for the
 * snapshot's chunks, so the client buffers it until they have all come.
 */
static void begin_snapshot(struct host *host, struct peer *peer)
{
    if (peer->seat != NONE) {
        absence_end(host, peer->seat);
    }
    snapshot_write(host_board_of(host, peer), &peer->transfer.own);
    peer_stream(host, peer, &(struct message){.kind = MESSAGE_SYNC});
    peer->match.stream = STREAM_LIVE;
    peer->board_due_ms = host->now_ms + BOARD_GAP_MS;
}

static void begin_friend_snapshot(struct host *host, struct peer *peer)
{
    int32_t seat = peer->match.followed_seat;
    snapshot_write(match_board(host->match, seat), &peer->transfer.own);
    peer_stream(host, peer, &(struct message){.kind = MESSAGE_FRIEND_SYNC, .seat = seat});
    peer->match.friend_stream = STREAM_LIVE;
    peer->board_due_ms = host->now_ms + BOARD_GAP_MS;
}

static void begin_view(struct host *host, struct peer *peer)
{
    int32_t seat = peer->match.watched_seat;
    public_board_observe(&host->seen, seat, match_board(host->match, seat),
                         peer->match.watched_area);
    board_view_write(&peer->transfer.own, &host->seen, &peer->known);
    peer->match.needs_view = false;
}

static bool begin_transfer(struct host *host, struct peer *peer)
{
    struct transfer *transfer = &peer->transfer;
    buffer_truncate(&transfer->own, 0);
    bool can_see = host->match != NULL && peer->match.has_game;
    bool can_sync = can_see && host->now_ms >= peer->board_due_ms;
    const struct buffer *bytes = &transfer->own;
    if (peer->match.needs_game) {
        peer->match.needs_game = false;
        transfer->kind = TRANSFER_GAME;
        bytes = &host->game->text;
    } else if (peer->match.needs_replay) {
        peer->match.needs_replay = false;
        transfer->kind = TRANSFER_REPLAY;
        bytes = &host->match->recording;
    } else if (can_sync && peer->match.stream == STREAM_NEEDS_BOARD) {
        begin_snapshot(host, peer);
        transfer->kind = TRANSFER_BOARD;
    } else if (can_sync && peer->match.friend_stream == STREAM_NEEDS_BOARD) {
        begin_friend_snapshot(host, peer);
        transfer->kind = TRANSFER_FRIEND;
    } else if (can_see && peer->match.needs_view && peer->match.watched_seat != NONE &&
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
        bool is_in_play = transfer->kind == TRANSFER_VIEW || transfer->kind == TRANSFER_FRIEND;
        uint64_t window_bytes = is_in_play ? WINDOW_BYTES : LOADING_WINDOW_BYTES;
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
    if (peer->is_extended && host->match != NULL) {
        struct message message = {.kind = MESSAGE_RESULT};
        message.end.offers_rematch = host->options.offers_rematch;
        host_play_result(host, &message.end.result);
        peer_send(peer, &message);
    }
    peer->match.was_sent_end = true;
    peer->match.may_fetch_replay =
        host->match != NULL && host->match->recording.length <= MAX_TRANSFER_BYTES;
    uint64_t replay_bytes = peer->match.may_fetch_replay ? host->match->recording.length : 0;
    peer_stream(host, peer, &(struct message){.kind = MESSAGE_FINISHED, .number = replay_bytes});
}

/* What goes to every peer in this update. */
struct update {
    bool sends_lobby;
    bool sends_cursors;
    struct waits waits;
};

static void fill_output(struct host *host, struct peer *peer, const struct update *update)
{
    struct peer_match *sent = &peer->match;
    if (sent->sent_lobby_revision != host->lobby_revision &&
        (update->sends_lobby || sent->sent_lobby_revision == 0)) {
        sent->sent_lobby_revision = host->lobby_revision;
        peer_send(peer, &(struct message){.kind = MESSAGE_LOBBY, .lobby = host->lobby});
        host->lobby_due_ms = update->sends_lobby ? host->now_ms + LOBBY_GAP_MS : host->lobby_due_ms;
    }
    if (peer->is_extended) {
        send_waits(host, peer, &update->waits);
    }
    peer_stream(host, peer, NULL);
    if (host->match != NULL && sent->needs_scores) {
        send_scores(host, peer);
    }
    if (update->sends_cursors && sent->stream == STREAM_LIVE) {
        send_cursors(host, peer);
    }
    send_chunks(host, peer);

    /* The end is announced only when the peer has all that it needs to show the result. */
    bool has_all = host->match == NULL || (sent->has_game && sent->stream != STREAM_NEEDS_BOARD &&
                                           peer->transfer.bytes == NULL);
    if (host->lobby.phase == PHASE_FINISHED && !sent->was_sent_end && has_all &&
        sent->sent_lobby_revision == host->lobby_revision) {
        send_end(host, peer);
    }
}

void host_fill_outputs(struct host *host)
{
    struct update update = {
        .sends_lobby = host->now_ms >= host->lobby_due_ms,
        .sends_cursors = host_is_coop(host) && host->now_ms >= host->cursors_due_ms,
        .waits = shared_waits(host),
    };
    if (update.sends_cursors) {
        host->cursors_due_ms = host->now_ms + CURSOR_GAP_MS;
    }
    HOST_FOR_EACH_PEER (peer, host) {
        if (peer->owes_pong) {
            peer->owes_pong = false;
            peer_send(peer, &(struct message){.kind = MESSAGE_PONG, .number = peer->ping});
        }
        if (!peer->is_between_matches) {
            fill_output(host, peer, &update);
        }
    }
}
