#include "net/host/host.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

#include "base/integer.h"
#include "base/memory.h"
#include "base/text.h"
#include "bot/style.h"
#include "net/host/state.h"

enum {
    /*
     * The host updates once a tick. In a fast game it updates no more often than this, to save
     * writes; in a slow one it keeps to TICK_MS, so that it still answers promptly.
     */
    MIN_UPDATE_MS = 5,

    /* An overloaded host catches up only this far. Beyond that, the game runs slow. */
    MAX_LATE_UPDATES = 10,

    /* The lobby of a rematch closes once it is empty, unless a client is back this soon. */
    EMPTY_LIMIT_MS = 3000,
};

static void free_games(struct host *host)
{
    for (int32_t i = 0; i < host->options.game_count; i++) {
        buffer_free(&host->games[i].text);
    }
}

static void serve_games(struct host *host, const struct host_game games[], int32_t game_count)
{
    for (int32_t i = 0; i < game_count; i++) {
        struct served_game *served = &host->games[i];
        *served = (struct served_game){.setup = games[i].setup, .loader = games[i].loader};
        served->match_id = games[i].match_id;
        if (served->match_id == 0) {
            host->options.fill_secret(&served->match_id, sizeof served->match_id);
        }
        served->match_id |= 1; /* a client that holds no game says 0 */
        game_text_write(&served->text, served->setup, served->loader);
        served->start_hash = game_text_start_hash(served->setup, &served->loader->content);
    }
    host->options.game_count = game_count;
    host->game = &host->games[0];
}

struct host *host_new(const struct host_options *options, struct error *error)
{
    for (int32_t i = 0; i < options->game_count; i++) {
        struct bot_style style;
        if (!bot_style_find(options->bot_name, &options->games[i].loader->content, &style, error)) {
            return NULL;
        }
    }
    struct host *host = memory_new(1, sizeof *host);
    host->options = *options;
    serve_games(host, options->games, options->game_count);
    host->lobby = (struct lobby){.seat_count = host_table(host)->count, .leader = NONE};
    HOST_FOR_EACH_SEAT (seat, host) {
        seating_fill(host, seat, seat >= host->lobby.seat_count - options->bot_count);
    }
    text_copy(host->password, sizeof host->password,
              options->password != NULL ? options->password : "");
    return host;
}

/* The save may have been written a little before the recording's end, or a little after it. */
static void restore_seat(struct host *host, int32_t number, const struct saved_seat *saved)
{
    struct lobby_seat *shown = &host->lobby.seats[number];
    *shown =
        (struct lobby_seat){saved->is_bot ? CONTROLLER_BOT : CONTROLLER_STAND_IN, .ready = true};
    text_sanitize(shown->name, sizeof shown->name, saved->name);
    bool is_away = !saved->is_bot && saved->away_tick >= 0;
    host->seats[number] = (struct host_seat){
        .absences = {int_max(saved->absences.count, 0), int_max(saved->absences.ticks, 0)},
        .away_tick = is_away ? int_min(saved->away_tick, host->match->tick) : NONE,
    };
    if (!saved->is_bot) {
        host->seats[number].token = saved->token;
    }
    if (is_away && host->match->tick - saved->away_tick > HOST_STAND_IN_TICKS) {
        absence_start_stand_in(host, number);
    } else if (is_away) {
        absence_set_presence(host, number, PRESENCE_AWAY);
    }
}

struct host *host_resume(const struct host_options *options, struct match *match,
                         const struct host_save *save, struct error *error)
{
    struct host *host = NULL;
    if (save->seat_count != match->setup.seats.count) {
        error_format(error, "the match has %d seats, and what was saved beside it has %d",
                     match->setup.seats.count, save->seat_count);
    } else {
        host = host_new(options, error);
    }
    if (host == NULL) {
        match_free(match);
        return NULL;
    }
    host->match = match;
    host->games[0].match_id = save->match_id | 1;
    host->resyncs = save->resyncs;
    host->rejoins = save->rejoins;
    host->awaits_returns = true;
    HOST_FOR_EACH_SEAT (seat, host) {
        restore_seat(host, seat, &save->seats[seat]);
    }
    host_play_open(host);
    return host;
}

static void free_peer(struct peer *peer)
{
    buffer_free(&peer->in);
    buffer_free(&peer->out);
    buffer_free(&peer->transfer.own);
    public_board_free(&peer->known);
    *peer = (struct peer){0};
}

void host_free(struct host *host)
{
    for (int32_t connection = 0; connection < HOST_MAX_CONNECTIONS; connection++) {
        free_peer(&host->peers[connection]);
    }
    for (int32_t seat = 0; seat < MAX_SEATS; seat++) {
        player_free(&host->seats[seat].bot);
    }
    match_free(host->match);
    public_board_free(&host->seen);
    free_games(host);
    free(host);
}

void host_open_connection(struct host *host, int32_t connection, int64_t now_ms)
{
    assert(host->peers[connection].state == PEER_FREE);
    host->peers[connection] = (struct peer){
        .state = PEER_HANDSHAKE,
        .seat = NONE,
        .last_message_ms = now_ms,
    };
    host->peer_span = int_max(host->peer_span, connection + 1);
    host->now_ms = now_ms;
}

void host_close_connection(struct host *host, int32_t connection, const char *cause)
{
    host_release(host, &host->peers[connection], cause);
    free_peer(&host->peers[connection]);
}

void host_receive(struct host *host, int32_t connection, const void *bytes, size_t count,
                  int64_t now_ms)
{
    struct peer *peer = &host->peers[connection];
    assert(peer->state != PEER_FREE);
    host->now_ms = now_ms;
    peer->traffic.bytes_in += (int64_t)count;
    buffer_append(&peer->in, bytes, count);
    size_t offset = 0;
    while (peer->state != PEER_DISMISSED && !host->is_suspended) {
        struct message message;
        enum read_result result = message_read(&peer->in, &offset, &message);
        if (result == READ_INCOMPLETE) {
            buffer_consume(&peer->in, offset);
            return;
        }
        if (result == READ_WHOLE) {
            host_handle_message(host, peer, &message);
        } else {
            host_dismiss(host, peer, DISMISSAL_BROKE_RULES, "%s", read_failure_text(result));
        }
    }
    buffer_free(&peer->in);
}

static void check_timeouts(struct host *host, struct peer *peer)
{
    if (host->now_ms - peer->last_message_ms >= SILENCE_LIMIT_MS) {
        host_dismiss(host, peer, DISMISSAL_TOO_SLOW, "silent for %d s", SILENCE_LIMIT_MS / 1000);
    } else if (!peer->match.has_game &&
               host->now_ms - peer->match.welcomed_ms >= HOST_LOADING_LIMIT_MS) {
        host_dismiss(host, peer, DISMISSAL_TOO_SLOW, "the game was not loaded within %d s",
                     HOST_LOADING_LIMIT_MS / 1000);
    } else if (peer->out.length > HOST_UNSENT_LIMIT_BYTES) {
        host_dismiss(host, peer, DISMISSAL_TOO_SLOW, "more than the limit of %d KiB unsent",
                     HOST_UNSENT_LIMIT_BYTES / 1024);
    }
}

static bool has_peers(const struct host *host)
{
    for (int32_t connection = 0; connection < host->peer_span; connection++) {
        if (host->peers[connection].state == PEER_JOINED) {
            return true;
        }
    }
    return false;
}

static void advance_lobby(struct host *host)
{
    if (has_peers(host)) {
        host->occupied_ms = host->now_ms;
    } else if (host->is_rematch) {
        if (host->now_ms >= host->occupied_ms + EMPTY_LIMIT_MS) {
            host_play_finish(host);
        }
        return;
    }
    seating_serve_queue(host);
    seating_run_ready_timer(host);
    if (seating_are_all_ready(host)) {
        host_play_start(host);
    }
}

int32_t host_update_ms(int32_t speed_pct)
{
    return int_clamp(TICK_TIME / speed_pct, MIN_UPDATE_MS, TICK_MS);
}

void host_advance(struct host *host, int64_t now_ms)
{
    if (now_ms < host->update_due_ms || host->is_suspended) {
        return;
    }
    int32_t update_ms = host_update_ms(host->options.speed_pct);
    int64_t updates = (now_ms - host->update_due_ms) / update_ms + 1;
    host->update_due_ms += updates * update_ms;
    host->now_ms = now_ms;
    HOST_FOR_EACH_PEER (peer, host) {
        check_timeouts(host, peer);
    }
    if (host->lobby.phase == PHASE_LOBBY) {
        advance_lobby(host);
    } else if (host->lobby.phase == PHASE_PLAYING) {
        host_play_advance(host,
                          (updates < MAX_LATE_UPDATES ? updates : MAX_LATE_UPDATES) * update_ms);
    }
    if (host->lobby.phase == PHASE_FINISHED) {
        rematch_advance(host);
    }
    host_fill_outputs(host);
}

int64_t host_deadline_ms(const struct host *host)
{
    bool is_idle = host->lobby.phase == PHASE_LOBBY && !host->is_rematch &&
                   host->countdown == COUNTDOWN_NONE && !seating_are_all_ready(host) &&
                   !has_peers(host);
    return is_idle ? INT64_MAX : host->update_due_ms;
}

struct buffer *host_output(struct host *host, int32_t connection)
{
    return host->peers[connection].state != PEER_FREE ? &host->peers[connection].out : NULL;
}

bool host_is_done_with(const struct host *host, int32_t connection)
{
    enum peer_state state = host->peers[connection].state;
    return state == PEER_DISMISSED || (host->is_suspended && state != PEER_FREE);
}

void host_stop(struct host *host)
{
    host->options.offers_rematch = false;
    if (host->lobby.phase == PHASE_FINISHED || host->is_suspended) {
        return;
    }
    host_announce(host, "The host was stopped.");
    HOST_FOR_EACH_PEER (peer, host) {
        if (peer->is_between_matches) {
            host_dismiss(host, peer, DISMISSAL_OVER, "the host was stopped");
        }
    }
    host_play_finish(host);
}

void host_suspend(struct host *host)
{
    if (host->lobby.phase != PHASE_PLAYING) {
        host_stop(host);
    } else if (!host->is_suspended) {
        match_checkpoint(host->match);
        host_announce(host, "The host was stopped. The match goes on if it is resumed.");
        HOST_FOR_EACH_PEER (peer, host) {
            if (peer->is_extended) {
                peer_send(peer, &(struct message){.kind = MESSAGE_SUSPENDED});
            }
        }
        host->is_suspended = true;
    }
}

uint32_t host_save_serial(const struct host *host)
{
    return host->match != NULL ? host->save_serial : 0;
}

void host_save(const struct host *host, struct host_save *save)
{
    *save = (struct host_save){
        .match_id = host->game->match_id,
        .resyncs = host->resyncs,
        .rejoins = host->rejoins,
        .seat_count = host->lobby.seat_count,
    };
    HOST_FOR_EACH_SEAT (number, host) {
        const struct host_seat *seat = &host->seats[number];
        save->seats[number] = (struct saved_seat){
            .is_bot = !host_is_person(host, number),
            .token = seat->token,
            .absences = seat->absences,
            .away_tick = seat->away_tick,
        };
        text_copy(save->seats[number].name, ROSTER_NAME_BYTES, host->lobby.seats[number].name);
    }
}

void host_save_lobby(const struct host *host, struct lobby_save *save)
{
    *save = (struct lobby_save){.leader = host->lobby.leader};
    HOST_FOR_EACH_SEAT (seat, host) {
        save->leader = host->seats[seat].was_leader ? seat : save->leader;
        save->seats[seat].has_bot = host->lobby.seats[seat].controller == CONTROLLER_BOT;
        save->seats[seat].token = host->seats[seat].token;
    }
}

void host_restore_lobby(struct host *host, const struct lobby_save *save)
{
    HOST_FOR_EACH_SEAT (seat, host) {
        seating_fill(host, seat, save->seats[seat].has_bot);
        if (!save->seats[seat].has_bot) {
            host->seats[seat].token = save->seats[seat].token;
            host->seats[seat].was_leader = seat == save->leader;
        }
    }
}

bool host_wants_rematch(const struct host *host)
{
    return host->lobby.phase == PHASE_FINISHED && rematch_is_agreed(host);
}

void host_rematch(struct host *host, const struct host_game games[], int32_t game_count,
                  bool is_resumable)
{
    assert(host->lobby.phase == PHASE_FINISHED);
    assert(games[0].setup->seats.count == host->lobby.seat_count);
    host->options.is_resumable = is_resumable;
    rematch_open_lobby(host);
    free_games(host);
    serve_games(host, games, game_count);
}

bool host_is_rematch(const struct host *host)
{
    return host->is_rematch;
}

const struct lobby *host_lobby(const struct host *host)
{
    return &host->lobby;
}

const struct setup *host_setup(const struct host *host)
{
    return host->game->setup;
}

/* A rematch that was asked for at the last moment may take its time. */
bool host_is_over(const struct host *host)
{
    int32_t limit_ms = HOST_LINGER_LIMIT_MS;
    if (host->countdown != COUNTDOWN_NONE) {
        limit_ms = HOST_RESULT_LIMIT_MS;
        limit_ms += host->countdown == COUNTDOWN_REMATCH ? 2 * HOST_REMATCH_LIMIT_MS : 0;
    }
    return host->is_suspended ||
           (host->lobby.phase == PHASE_FINISHED &&
            (!has_peers(host) || host->now_ms >= host->finished_ms + limit_ms));
}

const struct match *host_match(const struct host *host)
{
    return host->match;
}

void host_result(const struct host *host, struct host_result *result)
{
    struct match_result final = {0};
    if (host->match != NULL) {
        host_play_result(host, &final);
    }
    *result = (struct host_result){
        .has_started = host->match != NULL,
        .ticks = host->match != NULL ? host->match->tick : 0,
        .resyncs = host->resyncs,
        .rejoins = host->rejoins,
        .seat_count = host->lobby.seat_count,
    };
    HOST_FOR_EACH_SEAT (i, host) {
        const struct host_seat *seat = &host->seats[i];
        struct traffic open = seat->peer != NULL ? seat->peer->traffic : (struct traffic){0};
        result->seats[i] = (struct seat_result){
            .is_bot = host->lobby.seats[i].controller == CONTROLLER_BOT,
            .team = host_table(host)->items[i].team,
            .place = final.seats[i].place,
            .outcome = final.seats[i].outcome,
            .has_quit = final.seats[i].has_quit,
            .absences = final.seats[i].absences,
            .lives = host->match != NULL ? board_lives(match_board(host->match, i)) : 0,
            .bytes_out = seat->traffic.bytes_out + open.bytes_out,
            .bytes_in = seat->traffic.bytes_in + open.bytes_in,
        };
        text_copy(result->seats[i].name, ROSTER_NAME_BYTES, host->lobby.seats[i].name);
    }
}
