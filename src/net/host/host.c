#include "net/host/host.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

#include "base/integer.h"
#include "base/memory.h"
#include "base/text.h"
#include "bot/style.h"
#include "core/snapshot/snapshot.h"
#include "net/host/state.h"

enum {
    TICK_MS = 1000 / TICKS_PER_SECOND,
    TICK_TIME = TICK_MS * 100, /* in the unit of `owed_time` */

    /*
     * The host updates once a tick. In a fast game it updates no more often than this, to save
     * writes; in a slow one it keeps to TICK_MS, so that it still answers promptly.
     */
    MIN_UPDATE_MS = 5,

    /* An overloaded host catches up only this far. Beyond that, the game runs slow. */
    MAX_LATE_UPDATES = 10,
    MAX_UPDATE_TICKS = 200,

    MAX_HANDSHAKES = HOST_MAX_CONNECTIONS - MAX_SEATS - MAX_SPECTATORS - 16,
};

static bool add_game(struct host *host, struct served_game *served, const struct host_game *game,
                     struct error *error)
{
    struct bot_style style;
    if (!bot_style_find(host->options.bot_name, &game->loader->content, &style, error)) {
        return false;
    }
    *served = (struct served_game){.setup = game->setup, .loader = game->loader};
    host->options.fill_secret(&served->match_id, sizeof served->match_id);
    served->match_id |= 1; /* a client that holds no game says 0 */
    game_text_write(&served->text, game->setup, game->loader);
    served->start_hash = game_text_start_hash(game->setup, &game->loader->content);
    return true;
}

struct host *host_new(const struct host_options *options, struct error *error)
{
    struct host *host = memory_new(1, sizeof *host);
    host->options = *options;
    for (int32_t i = 0; i < options->game_count; i++) {
        if (!add_game(host, &host->games[i], &options->games[i], error)) {
            host_free(host);
            return NULL;
        }
    }
    host->game = &host->games[0];
    host->lobby = (struct lobby){.seat_count = host->game->setup->seats.count, .leader = NONE};
    for (int32_t seat = 0; seat < host->lobby.seat_count; seat++) {
        host_fill_seat(host, seat, seat >= host->lobby.seat_count - options->bot_count);
    }
    text_copy(host->password, sizeof host->password,
              options->password != NULL ? options->password : "");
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
    for (int32_t i = 0; i < host->options.game_count; i++) {
        buffer_free(&host->games[i].text);
    }
    free(host);
}

void host_open_connection(struct host *host, int32_t connection, int64_t now_ms)
{
    assert(host->peers[connection].state == PEER_FREE);
    host->peers[connection] = (struct peer){
        .state = PEER_HANDSHAKE,
        .seat = NONE,
        .watched_seat = NONE,
        .opened_ms = now_ms,
        .last_message_ms = now_ms,
    };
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
    while (peer->state != PEER_DISMISSED) {
        struct message message;
        enum read_result result = message_read(&peer->in, &offset, &message);
        if (result == READ_INCOMPLETE) {
            buffer_consume(&peer->in, offset);
            return;
        }
        if (result == READ_WHOLE) {
            host_handle_message(host, peer, &message);
        } else if (result == READ_TOO_LONG) {
            host_dismiss(host, peer, DISMISSAL_BROKE_RULES,
                         "a message longer than the limit of 4 KiB");
        } else {
            host_dismiss(host, peer, DISMISSAL_BROKE_RULES, "a malformed message");
        }
    }
    buffer_free(&peer->in);
}

static void check_timeouts(struct host *host, struct peer *peer)
{
    int64_t open_ms = host->now_ms - peer->opened_ms;
    if (peer->state == PEER_HANDSHAKE) {
        if (open_ms >= HOST_HELLO_LIMIT_MS) {
            host_dismiss(host, peer, DISMISSAL_TOO_SLOW, "no hello within the limit of %d s",
                         HOST_HELLO_LIMIT_MS / 1000);
        }
    } else if (host->now_ms - peer->last_message_ms >= SILENCE_LIMIT_MS) {
        host_dismiss(host, peer, DISMISSAL_TOO_SLOW, "silent for %d s", SILENCE_LIMIT_MS / 1000);
    } else if (!peer->has_game && open_ms >= HOST_LOADING_LIMIT_MS) {
        host_dismiss(host, peer, DISMISSAL_TOO_SLOW, "the game was not loaded within %d s",
                     HOST_LOADING_LIMIT_MS / 1000);
    } else if (peer->out.length > HOST_UNSENT_LIMIT_BYTES) {
        host_dismiss(host, peer, DISMISSAL_TOO_SLOW, "more than the limit of %d KiB unsent",
                     HOST_UNSENT_LIMIT_BYTES / 1024);
    }
}

/* Connections that never say hello must not use up all the slots, so the oldest is dropped. */
static bool dismiss_oldest_handshake(struct host *host)
{
    int32_t handshake_count = 0;
    struct peer *oldest = NULL;
    for (struct peer *peer = host->peers; peer < host->peers + HOST_MAX_CONNECTIONS; peer++) {
        if (peer->state == PEER_HANDSHAKE) {
            handshake_count++;
            oldest = oldest == NULL || peer->opened_ms < oldest->opened_ms ? peer : oldest;
        }
    }
    if (handshake_count > MAX_HANDSHAKES) {
        host_dismiss(host, oldest, DISMISSAL_TOO_SLOW, "more than %d callers have yet to say hello",
                     MAX_HANDSHAKES);
    }
    return handshake_count > MAX_HANDSHAKES;
}

static void check_peers(struct host *host)
{
    for (struct peer *peer = host->peers; peer < host->peers + HOST_MAX_CONNECTIONS; peer++) {
        if (peer->state == PEER_HANDSHAKE || peer->state == PEER_JOINED) {
            check_timeouts(host, peer);
        }
    }
    while (dismiss_oldest_handshake(host)) {
    }
}

static bool has_peer_in(const struct host *host, enum peer_state state)
{
    for (int32_t connection = 0; connection < HOST_MAX_CONNECTIONS; connection++) {
        if (host->peers[connection].state == state) {
            return true;
        }
    }
    return false;
}

static bool are_all_ready(const struct host *host)
{
    for (int32_t seat = 0; seat < host->lobby.seat_count; seat++) {
        if (!host->lobby.seats[seat].ready) {
            return false;
        }
    }
    return true;
}

static void start_match(struct host *host)
{
    const struct host_options *options = &host->options;
    const struct served_game *game = host->game;
    const struct content *content = &game->loader->content;
    struct roster roster = {0};
    options->fill_secret(&roster.host_seed, sizeof roster.host_seed);
    for (int32_t seat = 0; seat < host->lobby.seat_count; seat++) {
        text_copy(roster.names[seat], ROSTER_NAME_BYTES, host->lobby.seats[seat].name);
        host->seats[seat].allowance = COMMAND_BURST;
        struct error error;
        bool was_checked = bot_take_seat(&host->seats[seat].bot, seat, options->bot_name,
                                         game->setup->seed + (uint64_t)seat, content, &error);
        assert(was_checked);
    }
    host->match = match_new(game->setup, content);
    match_record(host->match, game->loader, &roster);
    match_start_referee(host->match, roster.host_seed);
    host->lobby.phase = PHASE_PLAYING;
    host->lobby_revision++;
    host->lobby_due_ms = host->now_ms;
    host_report(host, HOST_STARTED, NONE, "", "");
}

static void finish_match(struct host *host)
{
    if (host->match != NULL) {
        match_end(host->match);
    }
    host->lobby.phase = PHASE_FINISHED;
    host->lobby_revision++;
    host->lobby_due_ms = host->now_ms;
    host->finished_ms = host->now_ms;
}

static void stream_to_seat(const struct host *host, int32_t seat, const struct message *message)
{
    struct peer *peer = host->seats[seat].peer;
    if (peer != NULL && peer->gets_stream) {
        peer_stream(host, peer, message);
    }
}

static void announce_falls(struct host *host)
{
    for (int32_t seat = 0; seat < host->lobby.seat_count; seat++) {
        if (host->match->referee.seats[seat].fell_tick == host->match->tick) {
            const char *name = host->lobby.seats[seat].name;
            host_announce(host, "%s has fallen.", name);
            host_report(host, HOST_FELL, seat, name, "");
        }
    }
}

static void queue_reports(struct host *host)
{
    HOST_FOR_EACH_PEER (peer, host) {
        peer->needs_scores = true;
        peer->needs_view = true;
        if (peer->gets_stream) {
            uint64_t hash = snapshot_hash(match_board(host->match, peer->seat));
            peer_stream(host, peer, &(struct message){.kind = MESSAGE_HASH, .number = hash});
        }
    }
}

static void run_tick(struct host *host)
{
    for (int32_t seat = 0; seat < host->lobby.seat_count; seat++) {
        int32_t *allowance = &host->seats[seat].allowance;
        *allowance = int_clamp(*allowance + 1, 1, COMMAND_BURST);
        if (host->lobby.seats[seat].controller != CONTROLLER_PLAYER) {
            *allowance -= match_poll(host->match, &host->seats[seat].bot, *allowance);
        }
    }
    match_step(host->match);
    for (int32_t i = 0; i < host->match->referee.arrival_count; i++) {
        const struct command *arrival = &host->match->referee.arrivals[i];
        stream_to_seat(host, arrival->seat,
                       &(struct message){.kind = MESSAGE_COMMAND, .request.command = *arrival});
    }
    announce_falls(host);

    bool is_over = match_is_over(host->match) || host->match->tick == host->options.max_ticks;
    if (is_over || host->match->tick % REPORT_TICKS == 0) {
        queue_reports(host);
    }
    if (is_over) {
        finish_match(host);
    }
}

/* Every person has lost and left, so the bots may finish the match at full speed. */
static bool is_abandoned(const struct host *host)
{
    bool had_player = false;
    for (int32_t seat = 0; seat < host->lobby.seat_count; seat++) {
        if (host->lobby.seats[seat].controller != CONTROLLER_BOT) {
            had_player = true;
            if (host->match->referee.seats[seat].place == 0) {
                return false;
            }
        }
    }
    return had_player && !has_peer_in(host, PEER_JOINED);
}

static void run_due_ticks(struct host *host, int64_t elapsed_ms)
{
    host->owed_time += elapsed_ms * host->options.speed_pct;
    int64_t due_ticks = is_abandoned(host) ? MAX_UPDATE_TICKS : host->owed_time / TICK_TIME;
    host->owed_time %= TICK_TIME;
    for (int32_t i = 0; i < due_ticks && i < MAX_UPDATE_TICKS && host->lobby.phase == PHASE_PLAYING;
         i++) {
        run_tick(host);
    }
}

void host_advance(struct host *host, int64_t now_ms)
{
    if (now_ms < host->update_due_ms) {
        return;
    }
    int32_t update_ms = int_clamp(TICK_TIME / host->options.speed_pct, MIN_UPDATE_MS, TICK_MS);
    int64_t updates = (now_ms - host->update_due_ms) / update_ms + 1;
    host->update_due_ms += updates * update_ms;
    host->now_ms = now_ms;
    check_peers(host);
    if (host->lobby.phase == PHASE_LOBBY && are_all_ready(host)) {
        start_match(host);
    } else if (host->lobby.phase == PHASE_PLAYING) {
        run_due_ticks(host, (updates < MAX_LATE_UPDATES ? updates : MAX_LATE_UPDATES) * update_ms);
    }
    host_fill_outputs(host);
    for (int32_t connection = 0;
         host->lobby.phase == PHASE_FINISHED && connection < HOST_MAX_CONNECTIONS; connection++) {
        if (host->peers[connection].state == PEER_HANDSHAKE && host_is_over(host)) {
            host_dismiss(host, &host->peers[connection], DISMISSAL_OVER, "that match is over");
        }
    }
}

int64_t host_deadline_ms(const struct host *host)
{
    bool is_idle = host->lobby.phase == PHASE_LOBBY && !are_all_ready(host) &&
                   !has_peer_in(host, PEER_HANDSHAKE) && !has_peer_in(host, PEER_JOINED);
    return is_idle ? INT64_MAX : host->update_due_ms;
}

struct buffer *host_output(struct host *host, int32_t connection)
{
    return host->peers[connection].state != PEER_FREE ? &host->peers[connection].out : NULL;
}

bool host_is_done_with(const struct host *host, int32_t connection)
{
    return host->peers[connection].state == PEER_DISMISSED;
}

void host_stop(struct host *host)
{
    if (host->lobby.phase != PHASE_FINISHED) {
        host_announce(host, "The host was stopped.");
        finish_match(host);
    }
}

const struct lobby *host_lobby(const struct host *host)
{
    return &host->lobby;
}

bool host_is_over(const struct host *host)
{
    return host->lobby.phase == PHASE_FINISHED &&
           (!has_peer_in(host, PEER_JOINED) ||
            host->now_ms >= host->finished_ms + HOST_LINGER_LIMIT_MS);
}

const struct match *host_match(const struct host *host)
{
    return host->match;
}

void host_result(const struct host *host, struct host_result *result)
{
    *result = (struct host_result){
        .has_started = host->match != NULL,
        .ticks = host->match != NULL ? host->match->tick : 0,
        .resyncs = host->resyncs,
        .rejoins = host->rejoins,
        .seat_count = host->lobby.seat_count,
    };
    for (int32_t i = 0; i < result->seat_count; i++) {
        const struct host_seat *seat = &host->seats[i];
        struct traffic open = seat->peer != NULL ? seat->peer->traffic : (struct traffic){0};
        result->seats[i] = (struct seat_result){
            .is_bot = host->lobby.seats[i].controller == CONTROLLER_BOT,
            .place = host->match != NULL ? host->match->referee.seats[i].place : 0,
            .lives = host->match != NULL ? board_lives(match_board(host->match, i)) : 0,
            .bytes_out = seat->traffic.bytes_out + open.bytes_out,
            .bytes_in = seat->traffic.bytes_in + open.bytes_in,
        };
        text_copy(result->seats[i].name, ROSTER_NAME_BYTES, host->lobby.seats[i].name);
    }
}

struct host *host_resume(const struct host_options *options, struct match *match,
                         const struct host_save *save, struct error *error)
{
    (void)options, (void)save;
    match_free(match);
    error_format(error, "this build cannot resume a match");
    return NULL;
}

void host_suspend(struct host *host)
{
    host_stop(host);
}

uint32_t host_save_serial(const struct host *host)
{
    (void)host;
    return 0;
}

void host_save(const struct host *host, struct host_save *save)
{
    *save = (struct host_save){.match_id = host->game->match_id};
}

bool host_wants_rematch(const struct host *host)
{
    (void)host;
    return false;
}

void host_rematch(struct host *host, const struct host_game games[], int32_t game_count)
{
    (void)host, (void)games, (void)game_count;
}
