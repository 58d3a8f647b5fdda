/* Who sits where, who leads, who waits for a seat, and the timer for those who are not ready. */
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include "base/text.h"
#include "base/utf8.h"
#include "model/server/name.h"
#include "net/host/state.h"

enum {
    NUMBER_SUFFIX_CHARACTERS = 3, /* a space and two digits */
};

static bool leads_before(const struct peer *peer, const struct peer *other)
{
    return peer->is_idle != other->is_idle ? other->is_idle : peer->join_order < other->join_order;
}

void seating_update(struct host *host)
{
    struct lobby *lobby = &host->lobby;
    lobby->spectator_count = 0;
    const struct peer *leader = NULL;
    HOST_FOR_EACH_PEER (peer, host) {
        if (peer->seat == NONE) {
            lobby->spectator_count++;
        } else if (leader == NULL || leads_before(peer, leader)) {
            leader = peer;
        }
    }
    lobby->leader = leader != NULL ? leader->seat : NONE;
    host->lobby_revision++;
}

static bool is_name_taken(struct host *host, const char *name)
{
    bool is_taken = false;
    for (int32_t seat = 0; seat < host->lobby.seat_count; seat++) {
        is_taken |= text_same(host->lobby.seats[seat].name, name);
    }
    HOST_FOR_EACH_PEER (peer, host) {
        is_taken |= text_same(peer->name, name);
    }
    return is_taken;
}

void seating_choose_name(struct host *host, const char *wanted, char name[ROSTER_NAME_BYTES])
{
    wanted += strspn(wanted, " ");
    wanted = wanted[0] != '\0' ? wanted : "Player";
    size_t length = strlen(wanted);
    while (wanted[length - 1] == ' ') {
        length--;
    }
    text_copy(name, length + 1, wanted);
    size_t stem_bytes = 0;
    for (int32_t i = 0; i < MAX_NAME_CHARACTERS - NUMBER_SUFFIX_CHARACTERS && stem_bytes < length;
         i++) {
        uint32_t character;
        stem_bytes += utf8_decode(name + stem_bytes, UTF8_MAX_BYTES, &character);
    }
    for (int32_t number = 2; is_name_taken(host, name); number++) {
        text_format(name + stem_bytes, ROSTER_NAME_BYTES - stem_bytes, " %d", number);
    }
}

void seating_fill(struct host *host, int32_t seat, bool with_bot)
{
    struct lobby_seat *shown = &host->lobby.seats[seat];
    if (shown->controller != (with_bot ? CONTROLLER_NONE : CONTROLLER_BOT)) {
        return;
    }
    struct lobby_seat filled = {.controller = with_bot ? CONTROLLER_BOT : CONTROLLER_NONE,
                                .ready = with_bot};
    if (with_bot) {
        seating_choose_name(host, name_of_bot[seat], filled.name);
    }
    *shown = filled;
    host->seats[seat].token = (struct token){0};
    host->seats[seat].was_leader = false;
    seating_update(host);
}

int32_t seating_free_seat(const struct host *host)
{
    int32_t awaited = NONE;
    for (int32_t seat = 0; host->lobby.phase == PHASE_LOBBY && seat < host->lobby.seat_count;
         seat++) {
        if (host->lobby.seats[seat].controller != CONTROLLER_NONE) {
            continue;
        }
        if (!token_is_set(&host->seats[seat].token)) {
            return seat;
        }
        awaited = awaited == NONE ? seat : awaited;
    }
    return awaited;
}

void seating_take(struct host *host, struct peer *peer, int32_t seat)
{
    host->lobby.seats[seat] = (struct lobby_seat){.controller = CONTROLLER_PLAYER};
    text_copy(host->lobby.seats[seat].name, ROSTER_NAME_BYTES, peer->name);
    host->options.fill_secret(&host->seats[seat].token, sizeof host->seats[seat].token);
    host->seats[seat].peer = peer;
    host->seats[seat].was_leader = false;
    peer->seat = seat;
    peer->join_order = ++host->last_order;
    peer->queue_order = 0;
    peer->waits_for_seat = false;
    peer->is_idle = false;
}

static void vacate(struct host *host, int32_t seat)
{
    host->lobby.seats[seat] = (struct lobby_seat){0};
    host->seats[seat].token = (struct token){0};
    host->seats[seat].peer = NULL;
}

/* One that is between two matches learns its seat from the next welcome. */
static void tell_seat(struct host *host, struct peer *peer)
{
    struct message message = {.kind = MESSAGE_SEAT, .welcome.seat = peer->seat};
    if (peer->seat != NONE) {
        message.welcome.token = host->seats[peer->seat].token;
    }
    if (!peer->is_between_matches) {
        peer->match.stream =
            peer->seat != NONE || host_is_coop(host) ? STREAM_NEEDS_BOARD : STREAM_NONE;
        peer_send(peer, &message);
    }
    seating_update(host);
}

static void seat_spectator(struct host *host, struct peer *peer, int32_t seat)
{
    seating_take(host, peer, seat);
    tell_seat(host, peer);
    host_announce(host, "%s takes a seat.", peer->name);
    host_report(host, HOST_JOINED, seat, peer->name, "");
}

static struct peer *first_in_queue(struct host *host)
{
    struct peer *first = NULL;
    HOST_FOR_EACH_PEER (peer, host) {
        if (peer->queue_order != 0 && (first == NULL || peer->queue_order < first->queue_order)) {
            first = peer;
        }
    }
    return first;
}

void seating_serve_queue(struct host *host)
{
    while (seating_free_seat(host) != NONE && first_in_queue(host) != NULL) {
        seat_spectator(host, first_in_queue(host), seating_free_seat(host));
    }
}

void seating_enqueue(struct host *host, struct peer *peer)
{
    peer->waits_for_seat = true;
    if (peer->is_extended && peer->queue_order == 0) {
        peer->queue_order = ++host->last_order;
    }
}

/* The player keeps the token and stays as ready as before; a bot there takes the seat left. */
static void swap_seats(struct host *host, struct peer *peer, int32_t seat)
{
    struct lobby_seat displaced = host->lobby.seats[seat];
    host->lobby.seats[seat] = host->lobby.seats[peer->seat];
    host->seats[seat].token = host->seats[peer->seat].token;
    host->seats[seat].peer = peer;
    host->seats[seat].was_leader = false;
    vacate(host, peer->seat);
    host->lobby.seats[peer->seat] = displaced;
    peer->seat = seat;
    tell_seat(host, peer);
}

/* Those who are ready have agreed to the teams as they were. */
static void ask_again(struct host *host, const struct peer *mover)
{
    HOST_FOR_EACH_PEER (peer, host) {
        if (peer != mover && peer->seat != NONE) {
            host->lobby.seats[peer->seat].ready = false;
        }
    }
}

void seating_move(struct host *host, struct peer *peer, int32_t seat)
{
    bool is_in_lobby = host->lobby.phase == PHASE_LOBBY;
    seating_serve_queue(host);
    if (peer->seat != NONE) {
        if (is_in_lobby && !host_is_person(host, seat)) {
            const struct seat_table *table = &host->game->setup->seats;
            if (seats_have_teams(table) && !seats_are_friends(table, peer->seat, seat)) {
                ask_again(host, peer);
            }
            swap_seats(host, peer, seat);
        }
    } else if (is_in_lobby && host->lobby.seats[seat].controller == CONTROLLER_NONE) {
        seat_spectator(host, peer, seat);
    } else {
        seating_enqueue(host, peer);
    }
}

static void leave_seat(struct host *host, struct peer *peer)
{
    struct host_seat *seat = &host->seats[peer->seat];
    if (host->lobby.phase == PHASE_LOBBY) {
        vacate(host, peer->seat);
        host_announce(host, "%s has left.", peer->name);
        return;
    }
    seat->peer = NULL;
    seat->traffic.bytes_out += peer->traffic.bytes_out;
    seat->traffic.bytes_in += peer->traffic.bytes_in;
    if (host->lobby.phase == PHASE_FINISHED) {
        host->lobby.seats[peer->seat].ready &= !peer->match.wants_rematch;
        host->lobby_revision += peer->match.wants_rematch;
    } else if (host->lobby.seats[peer->seat].controller == CONTROLLER_PLAYER &&
               !host->is_suspended) {
        absence_begin(host, peer->seat);
    }
}

void host_release(struct host *host, struct peer *peer, const char *cause)
{
    bool was_joined = peer->state == PEER_JOINED;
    peer->state = PEER_DISMISSED;
    if (!was_joined) {
        return;
    }
    if (peer->seat != NONE) {
        leave_seat(host, peer);
    }
    if (host->lobby.phase != PHASE_FINISHED && !host->is_suspended) {
        seating_update(host);
        host_report(host, HOST_LEFT, peer->seat, peer->name, cause);
    } else if (peer->seat == NONE) {
        host->lobby.spectator_count--;
    }
}

void host_dismiss(struct host *host, struct peer *peer, enum dismissal cause, const char *format,
                  ...)
{
    struct message message = {.kind = MESSAGE_DISMISS, .dismiss.cause = cause};
    va_list values;
    va_start(values, format);
    vsnprintf(message.dismiss.text, sizeof message.dismiss.text, format, values);
    va_end(values);
    peer_send(peer, &message);
    if (peer->state == PEER_HANDSHAKE) {
        host_report(host, HOST_REFUSED, NONE, "", message.dismiss.text);
    }
    host_release(host, peer, message.dismiss.text);
}

bool seating_are_all_ready(const struct host *host)
{
    HOST_FOR_EACH_SEAT (seat, host) {
        if (!host->lobby.seats[seat].ready) {
            return false;
        }
    }
    return true;
}

/* One who is loading the game cannot be ready yet, and has a time limit of its own. */
static bool holds_lobby(const struct host *host, int32_t seat)
{
    const struct peer *peer = seat != NONE ? host->seats[seat].peer : NULL;
    return peer != NULL && peer->match.has_game && !host->lobby.seats[seat].ready;
}

/*
 * The timer runs only while somebody is kept waiting. Empty seats may be meant for friends who are
 * on their way, so outside quick play it never fills them: it gives the lead to a player who can.
 */
static enum countdown choose_countdown(struct host *host)
{
    bool is_held = false;
    bool has_ready_player = false;
    bool has_next_leader = false;
    HOST_FOR_EACH_SEAT (seat, host) {
        const struct peer *peer = host->seats[seat].peer;
        bool is_ready = peer != NULL && host->lobby.seats[seat].ready;
        has_next_leader |= is_ready && !peer->is_idle && seat != host->lobby.leader;
        is_held |= holds_lobby(host, seat);
        has_ready_player |= is_ready;
    }
    if (seating_free_seat(host) != NONE && host->options.is_quick) {
        return host->lobby.leader != NONE ? COUNTDOWN_FILL : COUNTDOWN_NONE;
    }
    if (seating_free_seat(host) != NONE) {
        return has_next_leader ? COUNTDOWN_LEAD : COUNTDOWN_NONE;
    }
    if (is_held && first_in_queue(host) != NULL) {
        return COUNTDOWN_GIVE_WAY;
    }
    return is_held && has_ready_player ? COUNTDOWN_START : COUNTDOWN_NONE;
}

static int32_t ready_limit_ms(const struct host *host)
{
    return host->options.is_quick ? HOST_QUICK_LIMIT_MS : HOST_READY_LIMIT_MS;
}

/* It does not join the queue, or two who are idle would take turns for ever. */
static void give_way(struct host *host, struct peer *peer)
{
    if (!peer->is_extended) {
        host_dismiss(host, peer, DISMISSAL_REMOVED, "not ready within %d s, while another waited",
                     ready_limit_ms(host) / 1000);
        return;
    }
    host_announce(host, "%s was not ready, and gives way.", peer->name);
    host_report(host, HOST_LEFT, peer->seat, peer->name, "not ready, and now watches");
    vacate(host, peer->seat);
    peer->seat = NONE;
    tell_seat(host, peer);
}

static void end_ready_timer(struct host *host, enum countdown countdown)
{
    HOST_FOR_EACH_SEAT (seat, host) {
        if (countdown == COUNTDOWN_START) {
            host->lobby.seats[seat].ready = true;
        } else if (countdown == COUNTDOWN_FILL) {
            seating_fill(host, seat, true);
        } else if (countdown == COUNTDOWN_LEAD) {
            if (holds_lobby(host, seat) || seat == host->lobby.leader) {
                host->seats[seat].peer->is_idle = true;
            }
        } else if (holds_lobby(host, seat) && first_in_queue(host) != NULL) {
            give_way(host, host->seats[seat].peer);
            seating_serve_queue(host);
        }
    }
    seating_update(host);
}

/* A client of release 1.0 shows no countdown. */
static void warn_older_peers(struct host *host, enum countdown countdown)
{
    char text[CHAT_TEXT_BYTES];
    text_format(text, sizeof text, "%s %d s.",
                countdown == COUNTDOWN_FILL ? "Bots take the empty seats in"
                                            : "Others are waiting: please be ready within",
                ready_limit_ms(host) / 1000);
    HOST_FOR_EACH_PEER (peer, host) {
        if (!peer->is_extended && (countdown == COUNTDOWN_FILL || holds_lobby(host, peer->seat))) {
            peer_notify(peer, text);
        }
    }
}

void seating_run_ready_timer(struct host *host)
{
    enum countdown countdown = choose_countdown(host);
    if (countdown != COUNTDOWN_NONE && host->countdown == COUNTDOWN_NONE) {
        warn_older_peers(host, countdown);
    } else {
        host->countdown = countdown; /* a change of its kind does not put it back */
    }
    if (host_count_down(host, countdown, ready_limit_ms(host))) {
        host->countdown = COUNTDOWN_NONE;
        end_ready_timer(host, countdown);
    }
}
