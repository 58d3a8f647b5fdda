#include "net/host/seats.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include "base/text.h"
#include "base/utf8.h"

enum {
    NUMBER_SUFFIX_CHARACTERS = 3, /* a space and two digits */
};

static const char *const bot_names[MAX_SEATS] = {
    "Abatis",   "Bastion", "Citadel", "Donjon", "Embrasure", "Fosse",   "Glacis",  "Hornwork",
    "Ironside", "Keep",    "Lunette", "Merlon", "Outwork",   "Parapet", "Ravelin", "Sallyport",
};

/* Counts the spectators and finds the leader again, and has everyone told. */
static void update_lobby(struct host *host)
{
    struct lobby *lobby = &host->lobby;
    lobby->spectator_count = 0;
    const struct peer *earliest = NULL;
    HOST_FOR_EACH_PEER (peer, host) {
        if (peer->seat == NONE) {
            lobby->spectator_count++;
        } else if (earliest == NULL || peer->join_order < earliest->join_order) {
            earliest = peer;
        }
    }
    lobby->leader = earliest != NULL ? earliest->seat : NONE;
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

/* Numbers a name that is in use, so that nobody can speak as another. */
static void choose_name(struct host *host, const char *wanted, char name[ROSTER_NAME_BYTES])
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

void host_fill_seat(struct host *host, int32_t seat, bool with_bot)
{
    struct lobby_seat *shown = &host->lobby.seats[seat];
    if (shown->controller != (with_bot ? CONTROLLER_NONE : CONTROLLER_BOT)) {
        return;
    }
    struct lobby_seat filled = {.controller = with_bot ? CONTROLLER_BOT : CONTROLLER_NONE,
                                .ready = with_bot};
    if (with_bot) {
        choose_name(host, bot_names[seat], filled.name);
    }
    *shown = filled;
    update_lobby(host);
}

bool host_is_ready(const struct host *host)
{
    for (int32_t seat = 0; seat < host->lobby.seat_count; seat++) {
        if (!host->lobby.seats[seat].ready) {
            return false;
        }
    }
    return true;
}

static void leave_seat(struct host *host, struct peer *peer)
{
    struct host_seat *seat = &host->seats[peer->seat];
    struct lobby_seat *shown = &host->lobby.seats[peer->seat];
    seat->peer = NULL;
    if (host->lobby.phase == PHASE_LOBBY) {
        *shown = (struct lobby_seat){0};
        seat->token = (struct token){0};
        host_announce(host, "%s has left.", peer->name);
        return;
    }
    seat->traffic.bytes_out += peer->traffic.bytes_out;
    seat->traffic.bytes_in += peer->traffic.bytes_in;
    if (host->lobby.phase == PHASE_PLAYING && shown->controller == CONTROLLER_PLAYER) {
        shown->controller = CONTROLLER_STAND_IN;
        if (host->match->referee.seats[peer->seat].place == 0) {
            host_announce(host, "%s is away; a bot holds the board.", peer->name);
        }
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
    if (host->lobby.phase != PHASE_FINISHED) {
        update_lobby(host);
        host_report(host, HOST_LEFT, peer->seat, peer->name, cause);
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

void host_remove(struct host *host, const struct peer *leader, const char *name)
{
    HOST_FOR_EACH_PEER (peer, host) {
        if (peer != leader && strcmp(peer->name, name) == 0) {
            host_announce(host, "%s removes %s.", leader->name, name);
            host_dismiss(host, peer, DISMISSAL_REMOVED, "removed from the lobby by %s",
                         leader->name);
        }
    }
}

static int32_t seat_of_token(const struct host *host, const struct token *token)
{
    int32_t found = NONE;
    for (int32_t seat = 0; token_is_set(token) && seat < host->lobby.seat_count; seat++) {
        found = secret_equal(&host->seats[seat].token, token, sizeof *token) ? seat : found;
    }
    return found;
}

static bool check_hello(struct host *host, struct peer *peer, const struct hello *hello)
{
    int32_t rules = host->options.setup->revision;
    if (hello->protocol != PROTOCOL_VERSION || hello->rules != rules) {
        host_dismiss(host, peer, DISMISSAL_VERSION,
                     "the host runs redoubt %s (protocol %d, rules %d) and the client redoubt %s "
                     "(protocol %d, rules %d); protocol and rules must be the same",
                     PACKAGE_VERSION, PROTOCOL_VERSION, rules, hello->version, hello->protocol,
                     hello->rules);
    } else if (host->password[0] != '\0' && seat_of_token(host, &hello->token) == NONE &&
               !secret_equal(host->password, hello->password, PASSWORD_BYTES)) {
        host_dismiss(host, peer, DISMISSAL_PASSWORD, "%s",
                     hello->password[0] == '\0' ? "this host asks for a password"
                                                : "that is not this host's password");
    } else if (utf8_count(hello->name) > MAX_NAME_CHARACTERS) {
        host_dismiss(host, peer, DISMISSAL_BROKE_RULES, "a name has at most %d characters",
                     MAX_NAME_CHARACTERS);
    }
    return peer->state == PEER_HANDSHAKE;
}

static int32_t free_seat(const struct host *host)
{
    for (int32_t seat = 0; host->lobby.phase == PHASE_LOBBY && seat < host->lobby.seat_count;
         seat++) {
        if (host->lobby.seats[seat].controller == CONTROLLER_NONE) {
            return seat;
        }
    }
    return NONE;
}

static void welcome(struct host *host, struct peer *peer, int32_t seat, const struct hello *hello)
{
    peer->state = PEER_JOINED;
    peer->join_order = host->welcome_count++;
    peer->seat = seat;
    peer->has_game = hello->match_id == host->match_id;
    peer->needs_game = !peer->has_game;
    peer->needs_board = seat != NONE;
    peer->needs_scores = true;
    struct message message = {
        .kind = MESSAGE_WELCOME,
        .welcome = {.seat = seat, .match_id = host->match_id, .start_hash = host->start_hash},
    };
    if (seat != NONE) {
        host->seats[seat].peer = peer;
        message.welcome.token = host->seats[seat].token;
    }
    peer_send(peer, &message);
    update_lobby(host);
}

static void admit_new(struct host *host, struct peer *peer, int32_t seat, const struct hello *hello)
{
    choose_name(host, hello->name, peer->name);
    if (seat != NONE) {
        host->lobby.seats[seat].controller = CONTROLLER_PLAYER;
        text_copy(host->lobby.seats[seat].name, ROSTER_NAME_BYTES, peer->name);
        host->options.fill_secret(&host->seats[seat].token, sizeof host->seats[seat].token);
        host_announce(host, "%s has joined.", peer->name);
    }
    welcome(host, peer, seat, hello);
    host_report(host, HOST_JOINED, seat, peer->name, "");
}

/* The older link may be dead without the host knowing, so the token always wins. */
static void readmit(struct host *host, struct peer *peer, int32_t seat, const struct hello *hello)
{
    if (host->seats[seat].peer != NULL) {
        host_dismiss(host, host->seats[seat].peer, DISMISSAL_REPLACED,
                     "this seat was taken back from another connection");
    }
    if (host->lobby.phase == PHASE_LOBBY) {
        admit_new(host, peer, seat, hello);
        return;
    }
    text_copy(peer->name, sizeof peer->name, host->lobby.seats[seat].name);
    host->rejoins++;
    welcome(host, peer, seat, hello);
    host_report(host, HOST_REJOINED, seat, peer->name, "");
}

void host_admit(struct host *host, struct peer *peer, const struct hello *hello)
{
    if (!check_hello(host, peer, hello)) {
        return;
    }
    int32_t own_seat = hello->role != JOIN_AS_SPECTATE ? seat_of_token(host, &hello->token) : NONE;
    int32_t seat =
        hello->role == JOIN_AS_SEAT || hello->role == JOIN_AS_ANY ? free_seat(host) : NONE;
    bool is_returning = hello->role == JOIN_AS_RETURN;
    if (own_seat != NONE) {
        readmit(host, peer, own_seat, hello);
    } else if (is_returning ? hello->match_id != host->match_id
                            : host->lobby.phase == PHASE_FINISHED) {
        host_dismiss(host, peer, DISMISSAL_OVER, "that match is over");
    } else if (seat == NONE && hello->role == JOIN_AS_SEAT) {
        host_dismiss(host, peer, DISMISSAL_FULL, "%s all %d seats are taken; --spectate watches",
                     host->lobby.phase == PHASE_LOBBY ? "the match is full:"
                                                      : "the match has begun and",
                     host->lobby.seat_count);
    } else if (seat == NONE && host->lobby.spectator_count == MAX_SPECTATORS) {
        host_dismiss(host, peer, DISMISSAL_FULL, "the match is full: it takes %d spectators",
                     MAX_SPECTATORS);
    } else {
        admit_new(host, peer, seat, hello);
    }
}
