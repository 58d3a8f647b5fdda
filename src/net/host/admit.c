/* The handshake: whom a host lets in, to which game, and to which seat. */
#include "base/integer.h"
#include "base/text.h"
#include "base/utf8.h"
#include "net/host/state.h"

int32_t admit_seat_of_token(const struct host *host, const struct token *token)
{
    int32_t found = NONE;
    for (int32_t seat = 0; token_is_set(token) && seat < host->lobby.seat_count; seat++) {
        found = secret_equal(&host->seats[seat].token, token, sizeof *token) ? seat : found;
    }
    return found;
}

/* A client plays every revision up to the one that it names. One newer than ours is not known. */
static bool can_play(const struct hello *hello, const struct served_game *game)
{
    return hello->protocol == PROTOCOL_VERSION && hello->rules >= game->setup->revision &&
           hello->rules <= RULES_REVISION;
}

/* In an empty lobby: the game that the client holds, or else the newest that it can play. */
static const struct served_game *choose_game(const struct host *host, const struct hello *hello)
{
    const struct lobby *lobby = &host->lobby;
    if (lobby->phase != PHASE_LOBBY || lobby->leader != NONE || lobby->spectator_count > 0) {
        return host->game;
    }
    const struct served_game *chosen = NULL;
    for (int32_t i = 0; i < host->options.game_count; i++) {
        const struct served_game *game = &host->games[i];
        if (can_play(hello, game) && (chosen == NULL || game->match_id == hello->match_id)) {
            chosen = game;
        }
    }
    return chosen != NULL ? chosen : &host->games[0];
}

bool admit_has_game_for(const struct host *host, const struct hello *hello)
{
    return can_play(hello, choose_game(host, hello));
}

static void refuse_version(struct host *host, struct peer *peer, const struct hello *hello)
{
    bool could_alone = can_play(hello, &host->games[host->options.game_count - 1]);
    host_dismiss(host, peer, DISMISSAL_VERSION,
                 "the host runs redoubt %s (protocol %d, rules %d) and the client redoubt %s "
                 "(protocol %d, rules %d); %s",
                 PACKAGE_VERSION, PROTOCOL_VERSION, host->game->setup->revision, hello->version,
                 hello->protocol, hello->rules,
                 could_alone ? "older rules are played only if that client enters the lobby first"
                             : "the older of the two needs a newer Redoubt");
}

static bool check_hello(struct host *host, struct peer *peer, const struct hello *hello)
{
    if (!can_play(hello, host->game)) {
        refuse_version(host, peer, hello);
    } else if (host->password[0] != '\0' && admit_seat_of_token(host, &hello->token) == NONE &&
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

void admit_welcome(struct host *host, struct peer *peer, uint64_t held_match_id)
{
    const struct served_game *game = host->game;
    bool has_game = held_match_id == game->match_id;
    peer->state = PEER_JOINED;
    peer->is_between_matches = false;
    peer->match = (struct peer_match){
        .welcomed_ms = host->now_ms,
        .has_game = has_game,
        .needs_game = !has_game,
        .game_end_bytes = peer->transfer.total_bytes + game->text.length,
        .stream = peer->seat != NONE || host_is_coop(host) ? STREAM_NEEDS_BOARD : STREAM_NONE,
        .needs_scores = true,
        .watched_seat = NONE,
    };
    public_board_free(&peer->known);
    struct message message = {
        .kind = MESSAGE_WELCOME,
        .welcome = {.seat = peer->seat, .match_id = game->match_id, .start_hash = game->start_hash},
    };
    if (peer->seat != NONE) {
        message.welcome.token = host->seats[peer->seat].token;
    }
    peer_send(peer, &message);
    if (peer->is_extended) {
        struct host_terms terms = {(int32_t)game->text.length, host->options.is_resumable};
        peer_send(peer, &(struct message){.kind = MESSAGE_TERMS, .terms = terms});
    }
    seating_update(host);
}

static void admit_new(struct host *host, struct peer *peer, int32_t seat, const struct hello *hello)
{
    seating_choose_name(host, hello->name, peer->name);
    if (seat != NONE) {
        seating_take(host, peer, seat);
        host_announce(host, "%s has joined.", peer->name);
    } else if (hello->role == JOIN_AS_ANY) {
        seating_enqueue(host, peer);
    }
    admit_welcome(host, peer, hello->match_id);
    if (host->game != &host->games[0]) {
        peer_notify(peer, "This match is by older rules: an older Redoubt came first.");
    }
    host_report(host, HOST_JOINED, seat, peer->name, "");
}

/* The old connection may be dead without the host knowing, so the new one always replaces it. */
static void readmit(struct host *host, struct peer *peer, int32_t seat, const struct hello *hello)
{
    if (host->seats[seat].peer != NULL) {
        host_dismiss(host, host->seats[seat].peer, DISMISSAL_REPLACED,
                     "this seat was taken back from another connection");
    }
    if (host->lobby.phase == PHASE_LOBBY) {
        bool was_leader = host->seats[seat].was_leader;
        admit_new(host, peer, seat, hello);
        if (was_leader) {
            peer->join_order = 0;
            seating_update(host);
        }
        return;
    }
    text_copy(peer->name, sizeof peer->name, host->lobby.seats[seat].name);
    peer->seat = seat;
    peer->join_order = ++host->last_order;
    host->seats[seat].peer = peer;
    host->rejoins = int_add(host->rejoins, 1);
    host->save_serial++;
    admit_welcome(host, peer, hello->match_id);
    host_report(host, HOST_REJOINED, seat, peer->name, "");
}

static void admit_stranger(struct host *host, struct peer *peer, const struct hello *hello)
{
    seating_serve_queue(host);
    bool has_game = hello->match_id == host->game->match_id;

    /* A server that was killed as a match began may have kept only its lobby. */
    bool was_seated = hello->role == JOIN_AS_RETURN && has_game && token_is_set(&hello->token) &&
                      host->lobby.phase == PHASE_LOBBY;
    bool wants_seat = hello->role == JOIN_AS_SEAT || hello->role == JOIN_AS_ANY || was_seated;
    int32_t seat = wants_seat ? seating_free_seat(host) : NONE;
    if (hello->role == JOIN_AS_RETURN && !has_game) {
        host_dismiss(host, peer, DISMISSAL_OVER, "that match is over, or has not been resumed");
    } else if (host->lobby.phase == PHASE_FINISHED && !has_game) {
        host->has_turned_away |= wants_seat;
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

void admit_hello(struct host *host, struct peer *peer, const struct hello *hello)
{
    host->game = choose_game(host, hello);
    if (!check_hello(host, peer, hello)) {
        return;
    }
    peer->is_extended = hello->rules >= EXTENDED_RULES;
    int32_t seat =
        hello->role != JOIN_AS_SPECTATE ? admit_seat_of_token(host, &hello->token) : NONE;
    if (seat != NONE) {
        readmit(host, peer, seat, hello);
    } else {
        admit_stranger(host, peer, hello);
    }
}
