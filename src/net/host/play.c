#include "net/host/play.h"

#include "base/integer.h"
#include "base/text.h"
#include "core/snapshot/snapshot.h"

void host_start_match(struct host *host)
{
    const struct host_options *options = &host->options;
    const struct content *content = &options->loader->content;
    struct roster roster = {0};
    options->fill_secret(&roster.host_seed, sizeof roster.host_seed);
    for (int32_t seat = 0; seat < host->lobby.seat_count; seat++) {
        text_copy(roster.names[seat], ROSTER_NAME_BYTES, host->lobby.seats[seat].name);
        host->seats[seat].allowance = COMMAND_BURST;
    }
    host->match = match_new(options->setup, content);
    match_record(host->match, options->loader, &roster);
    match_start_referee(host->match, roster.host_seed);
    host->lobby.phase = PHASE_PLAYING;
    host->lobby_revision++;
    host->lobby_due_ms = host->now_ms;
    host_report(host, HOST_STARTED, NONE, "", "");
}

void host_finish_match(struct host *host)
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

bool handle_command(struct host *host, struct peer *peer, uint32_t serial,
                    const struct command *command)
{
    if (peer->seat == NONE || host->lobby.phase != PHASE_PLAYING || !peer->gets_stream) {
        return false;
    }
    struct host_seat *seat = &host->seats[peer->seat];
    bool is_allowed = seat->allowance > 0;
    struct message answer = {.request = {.serial = serial, .command = *command}};
    answer.request.command.seat = peer->seat;
    if (is_allowed) {
        seat->allowance--;
        answer.request.refusal = match_issue(host->match, &answer.request.command);
        peer->needs_scores |= command->kind == COMMAND_SEND;
    } else {
        answer.request.refusal = REFUSAL_TOO_MANY;
        if (seat->allowance == 0) {
            peer_notify(peer, "Too fast: a player may give 20 commands a second, 40 at once.");
            seat->allowance = NONE; /* told */
        }
    }
    answer.kind = answer.request.refusal == REFUSAL_NONE ? MESSAGE_COMMAND : MESSAGE_REFUSED;
    peer_stream(host, peer, &answer);
    return is_allowed;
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

void host_run_tick(struct host *host)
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
        host_finish_match(host);
    }
}
