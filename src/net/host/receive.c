/* What a host does with each message from a peer. */
#include <string.h>

#include "base/integer.h"
#include "base/rate.h"
#include "base/text.h"
#include "base/utf8.h"
#include "net/host/state.h"

enum {
    MAX_MESSAGES_A_SECOND = 1000, /* besides the commands that a seat is allowed */
    CHAT_GAP_MS = 1000,
    CHAT_BURST = 5,
};

static void handle_fill(struct host *host, struct peer *leader, int32_t seat, bool with_bot)
{
    int32_t bot_count = 0;
    HOST_FOR_EACH_SEAT (other, host) {
        bot_count += host->lobby.seats[other].controller == CONTROLLER_BOT;
    }
    if (!with_bot && host->options.keeps_bots && bot_count <= host->options.bot_count) {
        peer_notify(leader, "The bots that this host began with stay.");
    } else {
        seating_fill(host, seat, with_bot);
    }
}

/* By name, because a seat may have changed hands since the leader chose. */
static void handle_remove(struct host *host, const struct peer *leader, const char *name)
{
    HOST_FOR_EACH_PEER (peer, host) {
        if (peer != leader && strcmp(peer->name, name) == 0) {
            host_announce(host, "%s removes %s.", leader->name, name);
            host_dismiss(host, peer, DISMISSAL_REMOVED, "removed from the lobby by %s",
                         leader->name);
        }
    }
}

/* A claim is refused if a rival has come back while it was on its way, since it would then lose. */
static enum refusal issue(struct host *host, struct command *command, const struct peer *peer)
{
    if (command->kind == COMMAND_RESIGN && strcmp(command->what, CLAIM_OF_WIN) == 0) {
        HOST_FOR_EACH_SEAT (seat, host) {
            if (seat != peer->seat && host_is_standing(host, seat) &&
                !host->seats[seat].stand_in.is_playing) {
                return REFUSAL_TOO_LATE;
            }
        }
        command->what[0] = '\0';
        host->seats[peer->seat].has_claimed = true;
    }
    return host_play_issue(host, command, peer);
}

/*
 * Issues a command for the peer's own seat, the only one that it can name, and answers with the
 * command or a refusal. False if the peer had no right to give one now.
 */
static bool handle_command(struct host *host, struct peer *peer, uint32_t serial,
                           const struct command *command)
{
    if (peer->seat == NONE || host->lobby.phase != PHASE_PLAYING ||
        peer->match.stream != STREAM_LIVE) {
        return false;
    }
    struct host_seat *seat = &host->seats[peer->seat];
    bool is_allowed = seat->allowance > 0;
    struct message answer = {.request = {.serial = serial, .command = *command}};
    answer.request.command.seat = peer->seat;
    if (is_allowed) {
        seat->allowance--;
        answer.request.refusal = issue(host, &answer.request.command, peer);
        peer->match.needs_scores |= command->kind == COMMAND_SEND;
    } else {
        answer.request.refusal = REFUSAL_TOO_MANY;
        if (seat->allowance == 0) {
            peer_notify(peer, "Too fast: a player may give 20 commands a second, 40 at once.");
            seat->allowance = NONE; /* so that it is warned only once */
        }
    }
    answer.kind = answer.request.refusal == REFUSAL_NONE ? MESSAGE_COMMAND : MESSAGE_REFUSED;
    peer_stream(host, peer, &answer);
    return is_allowed;
}

/* False if the peer claims more bytes of chunks than were sent. */
static bool handle_received(struct peer *peer, uint64_t total_bytes)
{
    if (total_bytes < peer->transfer.received_bytes || total_bytes > peer->transfer.total_bytes) {
        return false;
    }
    peer->transfer.received_bytes = total_bytes;
    peer->match.has_game |= total_bytes >= peer->match.game_end_bytes;
    return true;
}

/* A team's chat stays out of the log, which a rival who runs the host could read. */
static void relay_chat(struct host *host, const struct peer *peer, const struct chat_line *said)
{
    struct message message = {.kind = said->is_for_team ? MESSAGE_TEAM_CHAT : MESSAGE_CHAT,
                              .chat = *said};
    message.chat.seat = peer->seat;
    text_copy(message.chat.name, sizeof message.chat.name, peer->name);
    HOST_FOR_EACH_PEER (listener, host) {
        if (!said->is_for_team) {
            peer_send(listener, &message);
        } else if (host_are_friends(host, peer->seat, listener->seat)) {
            message.kind = listener->is_extended ? MESSAGE_TEAM_CHAT : MESSAGE_CHAT;
            peer_send(listener, &message);
        }
    }
    if (!said->is_for_team) {
        host_report(host, HOST_CHAT, peer->seat, peer->name, said->text);
    }
}

static void handle_chat(struct host *host, struct peer *peer, const struct chat_line *said)
{
    if (said->text[0] == '\0') {
        return;
    }
    if (host->now_ms < peer->muted_until_ms) {
        peer_notify(peer, "Not sent: the administrator has muted you.");
    } else if (utf8_count(said->text) > MAX_CHAT_CHARACTERS) {
        peer_notify(peer, "Not sent: a line of chat has at most 200 characters.");
    } else if (said->is_for_team && peer->seat == NONE) {
        peer_notify(peer, "Not sent: a spectator has no team.");
    } else if (!rate_allows(&peer->chat_due_ms, host->now_ms, CHAT_GAP_MS, CHAT_BURST)) {
        peer_notify(peer, "Not sent: one line a second, please.");
    } else {
        relay_chat(host, peer, said);
    }
}

static void handle_resync(struct host *host, const struct peer *peer, enum stream_state *stream)
{
    if (*stream == STREAM_LIVE) {
        *stream = STREAM_NEEDS_BOARD;
        host->resyncs = int_add(host->resyncs, 1);
        host->save_serial++;
        host_report(host, HOST_RESYNCED, peer->seat, peer->name, "");
    }
}

/*
 * Seats are settled once a match has started, and only then does a client follow one. So a seat
 * that is not a friend's is no mistake of timing, but a request for a rival's secrets.
 */
static bool handle_follow(struct host *host, struct peer *peer, int32_t seat)
{
    if (seat != NONE && (host->match == NULL || host_is_coop(host) || seat == peer->seat ||
                         !host_are_friends(host, peer->seat, seat))) {
        return false;
    }
    if (peer->match.friend_stream == STREAM_LIVE) {
        peer_send(peer, &(struct message){.kind = MESSAGE_FRIEND_SYNC, .seat = NONE});
    }
    peer->match.followed_seat = seat;
    peer->match.friend_stream = seat != NONE ? STREAM_NEEDS_BOARD : STREAM_NONE;
    return true;
}

/* The replay reveals every player's commands, so it is given only after the end, and once. */
static bool handle_fetch(struct peer *peer)
{
    peer->match.needs_replay = peer->match.may_fetch_replay;
    peer->match.may_fetch_replay = false;
    return peer->match.needs_replay;
}

/* Whether the seat that a message names, if any, is one of this match. */
static bool is_seat_in_range(const struct host *host, const struct message *message)
{
    switch (message->kind) {
    case MESSAGE_FILL:
        return message->fill.seat < host->lobby.seat_count;
    case MESSAGE_WATCH:
        return message->watch.seat < host->lobby.seat_count;
    case MESSAGE_MOVE:
    case MESSAGE_FOLLOW:
        return message->seat < host->lobby.seat_count;
    default:
        return true;
    }
}

static bool handle_extension(struct host *host, struct peer *peer, const struct message *message)
{
    switch (message->kind) {
    case MESSAGE_MOVE:
        seating_move(host, peer, message->seat);
        return true;
    case MESSAGE_CURSOR:
        return coop_move_cursor(host, peer, message->cell.at);
    case MESSAGE_POINT:
        return coop_point(host, peer, message->cell.at);
    case MESSAGE_PAUSE:
        coop_vote_pause(host, peer, message->flag);
        return true;
    case MESSAGE_FOLLOW:
        return handle_follow(host, peer, message->seat);
    case MESSAGE_FRIEND_RESYNC:
        handle_resync(host, peer, &peer->match.friend_stream);
        return true;
    case MESSAGE_REMATCH:
        if (peer->match.was_sent_end) {
            rematch_ask(host, peer, message->flag);
        }
        return peer->match.was_sent_end;
    default:
        return false;
    }
}

static bool handle_match_message(struct host *host, struct peer *peer,
                                 const struct message *message)
{
    bool is_seated_in_lobby = host->lobby.phase == PHASE_LOBBY && peer->seat != NONE;
    bool leads_lobby = is_seated_in_lobby && peer->seat == host->lobby.leader;
    switch (message->kind) {
    case MESSAGE_READY:
        if (is_seated_in_lobby && peer->match.has_game) {
            host->lobby.seats[peer->seat].ready = message->ready;
            peer->is_idle &= !message->ready;
            seating_update(host);
        }
        return true;
    case MESSAGE_FILL:
        if (leads_lobby) {
            handle_fill(host, peer, message->fill.seat, message->fill.with_bot);
        }
        return true;
    case MESSAGE_REMOVE:
        if (leads_lobby && !host->options.is_quick) {
            handle_remove(host, peer, message->name);
        }
        return true;
    case MESSAGE_FETCH:
        return handle_fetch(peer);
    case MESSAGE_ASK:
        peer->message_count -=
            handle_command(host, peer, message->request.serial, &message->request.command);
        return true;
    case MESSAGE_WATCH:
        peer->match.watched_seat = message->watch.seat;
        peer->match.watched_area = message->watch.area;
        peer->match.needs_view = true;
        return true;
    case MESSAGE_RESYNC:
        handle_resync(host, peer, &peer->match.stream);
        return true;
    default:
        return handle_extension(host, peer, message);
    }
}

/*
 * False for a message that no correct client sends. One that is merely out of date, because the
 * state changed while it was in flight, is ignored.
 */
static bool handle_message(struct host *host, struct peer *peer, const struct message *message)
{
    if (!message_is_from_client(message->kind) || !is_seat_in_range(host, message) ||
        (message_is_extension(message->kind) && !peer->is_extended)) {
        return false;
    }
    switch (message->kind) {
    case MESSAGE_SAY:
    case MESSAGE_TEAM_SAY:
        handle_chat(host, peer, &message->chat);
        return true;
    case MESSAGE_RECEIVED:
        return handle_received(peer, message->number);
    case MESSAGE_PING:
        peer->ping = message->number;
        peer->owes_pong = true;
        return true;
    case MESSAGE_ENTER:
        if (!peer->is_between_matches) {
            return false;
        }
        admit_welcome(host, peer, 0);
        return true;
    default:
        return peer->is_between_matches || handle_match_message(host, peer, message);
    }
}

void host_handle_message(struct host *host, struct peer *peer, const struct message *message)
{
    peer->last_message_ms = host->now_ms;
    if (host->now_ms >= peer->counted_ms + 1000) {
        peer->counted_ms = host->now_ms;
        peer->message_count = 0;
    }
    if (++peer->message_count > MAX_MESSAGES_A_SECOND) {
        host_dismiss(host, peer, DISMISSAL_BROKE_RULES, "more than %d messages in a second",
                     MAX_MESSAGES_A_SECOND);
    } else if (peer->state == PEER_HANDSHAKE && message->kind == MESSAGE_HELLO) {
        admit_hello(host, peer, &message->hello);
    } else if (peer->state == PEER_HANDSHAKE || !handle_message(host, peer, message)) {
        host_dismiss(host, peer, DISMISSAL_BROKE_RULES,
                     "a message of kind %d that makes no sense here", (int32_t)message->kind);
    }
}
