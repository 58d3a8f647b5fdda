/* A match from its start to its end: its ticks, its bots, what holds it up, and its result. */
#include <assert.h>

#include "base/integer.h"
#include "base/text.h"
#include "core/snapshot/snapshot.h"
#include "net/host/state.h"

enum {
    /* An overloaded host catches up only this far. Beyond that, the game runs slow. */
    MAX_UPDATE_TICKS = 200,

    /* Bots that are left alone run this many in an update if other rooms must be on time. */
    SHARED_UPDATE_TICKS = 20,

    /* A player who has been away this long does not keep others waiting for a seat. */
    GIVEN_UP_TICKS = 120 * TICKS_PER_SECOND,
};

void host_play_open(struct host *host)
{
    const struct served_game *game = host->game;
    HOST_FOR_EACH_SEAT (seat, host) {
        host->seats[seat].allowance = COMMAND_BURST;
        if (host->lobby.seats[seat].controller == CONTROLLER_BOT) {
            struct error error;
            bool was_checked =
                bot_take_seat(&host->seats[seat].bot, seat, host->options.bot_name,
                              game->setup->seed + (uint64_t)seat, &game->loader->content, &error);
            assert(was_checked);
            absence_set_presence(host, seat, PRESENCE_BOT);
        }
    }
    host->lobby.phase = PHASE_PLAYING;
    host->lobby_revision++;
    host->lobby_due_ms = host->now_ms;
    host->countdown = COUNTDOWN_NONE;
    host->save_serial++;
}

void host_play_start(struct host *host)
{
    struct roster roster = {0};
    host->options.fill_secret(&roster.host_seed, sizeof roster.host_seed);
    HOST_FOR_EACH_SEAT (seat, host) {
        text_copy(roster.names[seat], ROSTER_NAME_BYTES, host->lobby.seats[seat].name);
        host->seats[seat].away_tick = NONE;
    }
    host->match = match_new(host->game->setup, &host->game->loader->content);
    match_record(host->match, host->game->loader, &roster);
    match_start_referee(host->match, roster.host_seed);
    host_play_open(host);
    host_report(host, HOST_STARTED, NONE, "", "");
}

void host_play_finish(struct host *host)
{
    if (host->match != NULL) {
        match_end(host->match);
        HOST_FOR_EACH_SEAT (seat, host) {
            host->seats[seat].has_quit =
                host->seats[seat].stand_in.is_playing || match_has_quit(host->match, seat);
            host->lobby.seats[seat].ready &=
                !host->options.offers_rematch || !host_is_person(host, seat);
        }
    }
    HOST_FOR_EACH_PEER (peer, host) {
        peer->match.needs_scores = true;
    }
    host->lobby.phase = PHASE_FINISHED;
    host->lobby_revision++;
    host->lobby_due_ms = host->now_ms;
    host->finished_ms = host->now_ms;
    host->pause = (struct pause){0};
    host->countdown = COUNTDOWN_NONE;
}

void host_play_result(const struct host *host, struct match_result *result)
{
    struct scoreboard scores;
    match_fill_scores(host->match, NONE, &scores);
    uint32_t winners = match_winners(host->match);
    *result = (struct match_result){.seat_count = host->lobby.seat_count};
    HOST_FOR_EACH_SEAT (seat, host) {
        int32_t place = scores.seats[seat].place;
        bool is_decided = place > 0 || match_outcome(host->match) != OUTCOME_PLAYING;
        result->seats[seat] = (struct final_seat){
            .team = host_table(host)->items[seat].team,
            .place = place,
            .outcome = winners >> seat & 1 ? OUTCOME_WON
                       : is_decided        ? OUTCOME_LOST
                                           : OUTCOME_PLAYING,
            .has_quit = host->seats[seat].has_quit,
            .absences = absence_total(host, seat),
        };
    }
}

enum refusal host_play_issue(struct host *host, const struct command *command,
                             const struct peer *asker)
{
    enum refusal refusal = match_issue(host->match, command);
    if (refusal == REFUSAL_NONE) {
        host->seats[command->seat].has_resigned |= command->kind == COMMAND_RESIGN;
        host_stream_command(host, command, asker);
    }
    return refusal;
}

static void poll_bot(struct host *host, struct host_seat *seat)
{
    const struct board *board = match_board(host->match, seat->bot.seat);
    struct command command;
    for (; seat->allowance > 0 && player_next(&seat->bot, board, &command); seat->allowance--) {
        bool is_tallied = seat->stand_in.is_playing;
        struct purse price = is_tallied ? command_price(board, &command) : (struct purse){0};
        enum refusal refusal = host_play_issue(host, &command, NULL);
        if (is_tallied && refusal == REFUSAL_NONE) {
            absence_tally(host, &command, price);
        }
        player_hear(&seat->bot, refusal);
    }
}

static void earn_commands(struct host *host)
{
    HOST_FOR_EACH_SEAT (seat, host) {
        int32_t *allowance = &host->seats[seat].allowance;
        *allowance = int_clamp(*allowance + 1, 1, COMMAND_BURST);
    }
}

static void announce_falls(struct host *host)
{
    HOST_FOR_EACH_SEAT (seat, host) {
        if (host->match->referee.seats[seat].fell_tick == host->match->tick) {
            const char *name = host->lobby.seats[seat].name;
            const struct host_seat *fallen = &host->seats[seat];
            host_announce(host, "%s has %s.", name,
                          fallen->has_claimed    ? "claimed the win"
                          : fallen->has_resigned ? "resigned"
                                                 : "fallen");
            host_report(host, HOST_FELL, seat, name, "");
        }
    }
}

/* Many peers may have replicas of one board, which is hashed only once. */
struct board_hashes {
    uint32_t known; /* a bit for each board */
    uint64_t values[MAX_SEATS];
};

static void stream_hash(const struct host *host, struct peer *peer, enum message_kind kind,
                        int32_t seat, struct board_hashes *hashes)
{
    int32_t board = seat != NONE ? host_table(host)->items[seat].board : 0;
    if ((hashes->known >> board & 1) == 0) {
        hashes->known |= 1U << board;
        hashes->values[board] = snapshot_hash(host->match->boards[board]);
    }
    peer_stream(host, peer, &(struct message){.kind = kind, .number = hashes->values[board]});
}

static void queue_reports(struct host *host)
{
    struct board_hashes hashes = {0};
    HOST_FOR_EACH_PEER (peer, host) {
        peer->match.needs_scores = true;
        peer->match.needs_view = true;
        if (peer->match.stream == STREAM_LIVE) {
            stream_hash(host, peer, MESSAGE_HASH, peer->seat, &hashes);
        }
        if (peer->match.friend_stream == STREAM_LIVE) {
            stream_hash(host, peer, MESSAGE_FRIEND_HASH, peer->match.followed_seat, &hashes);
        }
    }
}

static bool is_over(const struct host *host)
{
    int32_t max_ticks = host->options.max_ticks;
    return match_is_over(host->match) || (max_ticks > 0 && host->match->tick >= max_ticks);
}

static void run_tick(struct host *host)
{
    absence_tick(host);
    earn_commands(host);
    HOST_FOR_EACH_SEAT (seat, host) {
        poll_bot(host, &host->seats[seat]);
    }
    match_step(host->match);
    for (int32_t i = 0; i < host->match->referee.arrival_count; i++) {
        host_stream_command(host, &host->match->referee.arrivals[i], NULL);
    }
    announce_falls(host);
    if (is_over(host) || host->match->tick % REPORT_TICKS == 0) {
        queue_reports(host);
    }
    if (is_over(host)) {
        host_play_finish(host);
    }
}

/*
 * Nobody is watching but those who wait for a seat, and every person has lost, or has long been
 * away while others wait. So the bots may finish the match at full speed.
 */
static bool is_left_to_bots(struct host *host)
{
    bool has_queue = false;
    HOST_FOR_EACH_PEER (peer, host) {
        if (!peer->waits_for_seat) {
            return false;
        }
        has_queue = true;
    }
    bool had_player = false;
    HOST_FOR_EACH_SEAT (seat, host) {
        int32_t away_tick = host->seats[seat].away_tick;
        bool has_given_up =
            has_queue && away_tick != NONE && host->match->tick - away_tick >= GIVEN_UP_TICKS;
        if (host_is_person(host, seat) && host_is_standing(host, seat) && !has_given_up) {
            return false;
        }
        had_player |= host_is_person(host, seat);
    }
    return had_player;
}

/* A player who was there when the last host ended, and is not back. */
static bool is_awaited(const struct host *host, int32_t seat)
{
    return host->lobby.seats[seat].controller == CONTROLLER_STAND_IN &&
           host->seats[seat].away_tick == NONE && host_is_standing(host, seat);
}

/* The wait is no absence, which begins only if it is in vain. */
static void await_returns(struct host *host)
{
    bool is_anyone_awaited = false;
    HOST_FOR_EACH_SEAT (seat, host) {
        is_anyone_awaited |= is_awaited(host, seat);
    }
    if (is_anyone_awaited && !host_count_down(host, COUNTDOWN_RESUME, HOST_RESUME_LIMIT_MS)) {
        return;
    }
    host_report(host, HOST_RESUMED, NONE, "", "");
    host->awaits_returns = false;
    host->countdown = COUNTDOWN_NONE;
    HOST_FOR_EACH_SEAT (seat, host) {
        if (is_awaited(host, seat)) {
            absence_begin(host, seat);
        }
    }
}

/*
 * Stand-ins do not play out a co-op game that all its players have left. It waits, and then is
 * suspended; or it ends, if it cannot be resumed or somebody is there who may want a seat.
 */
static void hold_if_abandoned(struct host *host)
{
    bool has_absent = false;
    bool has_present = false;
    HOST_FOR_EACH_SEAT (seat, host) {
        has_absent |= host->lobby.seats[seat].controller == CONTROLLER_STAND_IN;
        has_present |= host->lobby.seats[seat].controller == CONTROLLER_PLAYER;
    }
    enum countdown countdown = has_absent && !has_present ? COUNTDOWN_ABANDON : COUNTDOWN_NONE;
    if (!host_count_down(host, countdown, HOST_ABANDON_LIMIT_MS)) {
        return;
    }
    if (host->options.is_resumable && !host->options.is_one_of_many &&
        host->lobby.spectator_count == 0) {
        match_checkpoint(host->match);
        host->is_suspended = true;
        return;
    }
    HOST_FOR_EACH_SEAT (seat, host) {
        if (host_is_person(host, seat)) {
            absence_start_stand_in(host, seat);
        }
    }
    host_announce(host, "Nobody has come back, so the game ends.");
    host_play_finish(host);
}

bool host_play_is_paused(const struct host *host)
{
    return host->pause.pausers != 0 || host->countdown == COUNTDOWN_RESUME ||
           host->countdown == COUNTDOWN_ABANDON;
}

/* During a pause, seats go on earning commands, by the clock. */
static void run_due_ticks(struct host *host, int64_t elapsed_ms)
{
    bool is_paused = host_play_is_paused(host);
    host->owed_time += elapsed_ms * (is_paused ? 100 : host->options.speed_pct);
    int64_t due_ticks = host->owed_time / TICK_TIME;
    host->owed_time %= TICK_TIME;
    if (!is_paused && is_left_to_bots(host)) {
        due_ticks += host->options.is_one_of_many ? SHARED_UPDATE_TICKS : MAX_UPDATE_TICKS;
    }
    due_ticks = due_ticks < MAX_UPDATE_TICKS ? due_ticks : MAX_UPDATE_TICKS;
    for (int32_t i = 0; i < due_ticks && host->lobby.phase == PHASE_PLAYING; i++) {
        if (is_paused) {
            earn_commands(host);
        } else {
            run_tick(host);
        }
    }
}

void host_play_advance(struct host *host, int64_t elapsed_ms)
{
    /* A command can end a paused game, and a match can be resumed at its last tick. */
    if (is_over(host)) {
        queue_reports(host);
        host_play_finish(host);
        return;
    }
    if (host->awaits_returns) {
        await_returns(host);
    }
    if (!host->awaits_returns && host_is_coop(host)) {
        coop_count_pause_votes(host);
        hold_if_abandoned(host);
    }
    run_due_ticks(host, elapsed_ms);
    if (host->options.is_resumable && host->now_ms >= host->checkpoint_due_ms) {
        host->checkpoint_due_ms =
            host->now_ms +
            (host->options.is_one_of_many ? 2 * HOST_CHECKPOINT_GAP_MS : HOST_CHECKPOINT_GAP_MS);
        match_checkpoint(host->match);
    }
}
