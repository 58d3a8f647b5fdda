#include "match/match.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

#include "base/hash.h"
#include "base/integer.h"
#include "base/memory.h"
#include "core/build/routes.h"
#include "core/fingerprint.h"
#include "core/game.h"
#include "core/snapshot/snapshot.h"
#include "format/history_codec.h"
#include "format/replay/replay.h"

enum {
    /* The rest of the longest replay is kept for commands and checkpoints. */
    NOTED_RECORDING_BYTES = (REPLAY_MAX_FILE_MEBIBYTES << 20) / 2,
};

struct match *match_new(const struct setup *setup, const struct content *content)
{
    struct match *match = memory_new(1, sizeof *match);
    match->setup = setup_copy(setup);
    match->content = content;
    match->board_count = setup->seats.board_count;
    for (int32_t seat = 0; seat < match->board_count; seat++) {
        match->boards[seat] = game_start(&match->setup, content);
        match->fall_ticks[seat] = NONE;
    }
    medal_judge_init(&match->judge, match->setup.level, content);
    return match;
}

void match_free(struct match *match)
{
    if (match == NULL) {
        return;
    }
    for (int32_t seat = 0; seat < match->board_count; seat++) {
        board_free(match->boards[seat]);
    }
    referee_free(&match->referee);
    medal_judge_free(&match->judge);
    setup_free(&match->setup);
    buffer_free(&match->recording);
    free(match);
}

static bool is_recording(const struct match *match)
{
    return match->recording.length > 0;
}

void match_record(struct match *match, const struct content_loader *loader,
                  const struct roster *roster)
{
    assert(match->tick == 0 && !is_recording(match));
    replay_header_write(&match->recording, &match->setup, loader, roster);
    buffer_append_byte(&match->recording, '\n');
}

static void record(struct match *match, struct entry entry)
{
    if (is_recording(match)) {
        entry.tick = match->tick;
        entry_write(&match->recording, &entry, match->setup.seats.count);
        buffer_append_byte(&match->recording, '\n');
    }
}

void match_observe(struct match *match, struct match_observer *observer)
{
    struct match_observer **link = &match->observers;
    while (*link != NULL) {
        link = &(*link)->next;
    }
    observer->next = NULL;
    *link = observer;
}

void match_forget(struct match *match, const struct match_observer *observer)
{
    for (struct match_observer **link = &match->observers; *link != NULL; link = &(*link)->next) {
        if (*link == observer) {
            *link = observer->next;
            return;
        }
    }
}

static void notify_observers(struct match *match, int32_t seat, int32_t fall_tick)
{
    struct board *board = match->boards[seat];
    if (match->setup.level != NULL) {
        medal_judge_notice(&match->judge, board);
    }
    if (board->state.outcome == OUTCOME_LOST && match->fall_ticks[seat] == NONE) {
        match->fall_ticks[seat] = fall_tick;
    }
    for (const struct match_observer *each = match->observers; each != NULL; each = each->next) {
        each->notice(each->context, seat, board);
    }
}

static bool has_rivals(const struct match *match)
{
    return match->boards[0]->ruleset.has_rivals;
}

static bool has_referee(const struct match *match)
{
    return match->referee.table != NULL;
}

void match_start_referee(struct match *match, uint64_t ring_seed)
{
    match->is_live = true;
    if (has_rivals(match)) {
        referee_init(&match->referee, match->content, &match->setup.seats, ring_seed);
    }
}

static enum refusal apply(struct match *match, const struct command *command)
{
    int32_t seat = command->seat;
    assert(seat >= 0 && seat < match->setup.seats.count);
    enum refusal refusal = command_apply(match_board(match, seat), command);
    if (refusal == REFUSAL_NONE) {
        record(match, (struct entry){.kind = ENTRY_COMMAND, .seat = seat, .command = *command});
        /* Whoever loses by a command has outlasted those who fell in the tick before it. */
        notify_observers(match, match->setup.seats.items[seat].board, match->tick + 1);
    }
    return refusal;
}

enum refusal match_issue(struct match *match, const struct command *command)
{
    if (match->has_ended) {
        return REFUSAL_GAME_OVER;
    }
    if (match->is_live && command_types[command->kind].is_referee_only) {
        return REFUSAL_LOCKED;
    }
    enum refusal refusal = apply(match, command);
    if (has_referee(match) && refusal == REFUSAL_NONE) {
        referee_note_command(&match->referee, command->seat, match_board(match, command->seat));
    }
    return refusal;
}

bool match_set_presence(struct match *match, int32_t seat, enum presence presence,
                        struct command *command)
{
    *command = command_make(COMMAND_PRESENCE, presence_names[presence], (struct point){0, 0});
    command->seat = seat;
    return !match->has_ended &&
           board_member(match_board(match, seat), seat)->presence != presence &&
           apply(match, command) == REFUSAL_NONE;
}

void match_note(struct match *match, int32_t seat, const char *text)
{
    if (text == NULL || text[0] == '\0' || match->has_ended ||
        !revision_has(match->setup.revision, REVISION_NOTES) ||
        match->recording.length > NOTED_RECORDING_BYTES) {
        return;
    }
    struct entry entry = {.kind = ENTRY_NOTE, .seat = seat};
    note_clean(entry.note, text);
    record(match, entry);
}

void match_record_past(struct match *match, const struct entry *entry)
{
    match->tick = entry->tick;
    if (entry->kind == ENTRY_NOTE) {
        match_note(match, entry->seat, entry->note);
    } else {
        record(match, *entry);
    }
}

int32_t match_poll(struct match *match, const struct player *player, int32_t limit)
{
    struct command command;
    int32_t count = 0;
    for (; count < limit; count++) {
        bool has_command = player_next(player, match_board(match, player->seat), &command);
        match_note(match, player->seat, player_note(player));
        if (!has_command) {
            break;
        }
        player_hear(player, match_issue(match, &command));
    }
    return count;
}

void match_deliver_arrivals(struct match *match)
{
    struct referee *referee = &match->referee;
    if (!has_referee(match)) {
        return;
    }
    referee_note_step(referee, match->boards, match->fall_ticks);
    int32_t kept = 0;
    for (int32_t i = 0; i < referee->arrival_count; i++) {
        if (apply(match, &referee->arrivals[i]) == REFUSAL_NONE) {
            referee->arrivals[kept++] = referee->arrivals[i];
        }
    }
    referee->arrival_count = kept;
}

void match_step_boards(struct match *match)
{
    assert(!match->has_ended && match->tick < MAX_GAME_TICKS);
    match->tick++;
    for (int32_t seat = 0; seat < match->board_count; seat++) {
        game_step(match->boards[seat]);
        notify_observers(match, seat, match->tick);
    }
    if (match->tick % CHECKPOINT_TICKS == 0) {
        match_checkpoint(match);
    }
}

void match_step(struct match *match)
{
    if (match->tick < MAX_GAME_TICKS) {
        match_step_boards(match);
        match_deliver_arrivals(match);
    }
}

enum outcome match_outcome(const struct match *match)
{
    if (!has_rivals(match)) {
        return match->boards[0]->state.outcome;
    }
    for (int32_t seat = 0; seat < match->board_count; seat++) {
        if (match->boards[seat]->state.outcome == OUTCOME_PLAYING) {
            return OUTCOME_PLAYING;
        }
    }
    return OUTCOME_WON;
}

bool match_is_over(const struct match *match)
{
    return match->tick == MAX_GAME_TICKS || match_outcome(match) != OUTCOME_PLAYING;
}

bool match_has_quit(const struct match *match, int32_t seat)
{
    return board_member(match_board(match, seat), seat)->presence == PRESENCE_STAND_IN;
}

struct ranking match_ranking(const struct match *match)
{
    const struct seat_table *seats = &match->setup.seats;
    int32_t fall_ticks[MAX_SEATS];
    for (int32_t seat = 0; seat < match->board_count; seat++) {
        fall_ticks[seat] = has_rivals(match) && match_has_quit(match, seat)
                               ? board_member(match->boards[seat], seat)->left_tick
                               : match->fall_ticks[seat];
    }
    struct ranking ranking = seats_rank(seats, fall_ticks);
    uint32_t leading_teams = 0;
    ranking.is_decided = match_outcome(match) != OUTCOME_PLAYING;
    for (int32_t seat = 0; seat < seats->count; seat++) {
        if (match_has_quit(match, seat) || match_outcome(match) == OUTCOME_LOST) {
            ranking.places[seat] = int_max(ranking.places[seat], 2);
            ranking.leaders &= ~(UINT32_C(1) << seat);
        }
        leading_teams |= (ranking.leaders >> seat & 1) << seats->items[seat].team;
    }
    ranking.is_draw = ranking.is_decided && __builtin_popcount(leading_teams) > 1;
    return ranking;
}

uint32_t match_winners(const struct match *match)
{
    return match_outcome(match) == OUTCOME_WON ? match_ranking(match).leaders : 0;
}

void match_fill_scores(const struct match *match, int32_t seat, struct scoreboard *scores)
{
    const struct referee *referee = &match->referee;
    struct ranking ranking = match_ranking(match);
    *scores = (struct scoreboard){match->setup.seats.count, .target = NONE, .attacker = NONE};
    for (int32_t i = 0; i < scores->seat_count; i++) {
        const struct board *board = match_board(match, i);
        scores->seats[i] = (struct seat_score){
            .lives = board_lives(board),
            .enemies = board->enemies.pool.active,
            .towers = board->towers.count,
            .route_steps = int_max(0, routes_shortest_steps(board)),
            .kills = board->state.kills,
            .place = ranking.is_decided ? ranking.places[i] : referee->seats[i].place,
            .fell_tick = referee->seats[i].fell_tick,
        };
    }
    if (seat != NONE && has_referee(match)) {
        scores->target = referee_target(referee, seat);
        scores->attacker = referee_attacker(referee, seat);
        memcpy(scores->held_sends, referee->seats[seat].held_sends, sizeof scores->held_sends);
    }
}

struct entry match_checkpoint_entry(const struct match *match, int32_t seat)
{
    struct entry entry = {.kind = ENTRY_HASH, .tick = match->tick, .seat = seat};
    hash_to_text(board_fingerprint(match_board(match, seat)), entry.hash);
    return entry;
}

struct entry match_end_entry(const struct match *match)
{
    return (struct entry){.kind = ENTRY_END,
                          .tick = match->tick,
                          .outcome = match_outcome(match),
                          .winners = match->setup.seats.count > 1 ? match_winners(match) : 0};
}

void match_checkpoint(struct match *match)
{
    bool is_current =
        match->checkpoint_bytes == match->recording.length && match->checkpoint_tick == match->tick;
    if (!is_recording(match) || is_current || match->has_ended) {
        return;
    }
    for (int32_t seat = 0; seat < match->board_count; seat++) {
        record(match, match_checkpoint_entry(match, seat));
    }
    match->checkpoint_bytes = match->recording.length;
    match->checkpoint_tick = match->tick;
}

void match_end(struct match *match)
{
    if (match->has_ended) {
        return;
    }
    match_checkpoint(match);
    record(match, match_end_entry(match));
    match->has_ended = true;
}

void match_reopen(struct match *match)
{
    assert(match->has_ended);
    buffer_truncate(&match->recording, match->checkpoint_bytes);
    match->has_ended = false;
}

/* The ticks, the judge's log, and then each board after its length. */
static void code_ticks_and_log(struct codec *codec, struct match *match)
{
    codec_i32(codec, &match->tick, 0, MAX_GAME_TICKS);
    for (int32_t seat = 0; seat < match->board_count; seat++) {
        codec_i32(codec, &match->fall_ticks[seat], NONE, MAX_GAME_TICKS + 1);
    }
    event_log_code(codec, &match->judge.log, match->judge.event_kinds, match->boards[0]);
}

void match_snapshot(const struct match *match, struct buffer *out)
{
    struct codec codec = codec_writer(out);
    struct buffer board = {0};
    code_ticks_and_log(&codec, (struct match *)match); /* a writer stores nothing */
    for (int32_t seat = 0; seat < match->board_count; seat++) {
        buffer_truncate(&board, 0);
        snapshot_write(match->boards[seat], &board);
        codec_write_u64(out, board.length);
        buffer_append(out, board.bytes, board.length);
    }
    buffer_free(&board);
}

bool match_restore(struct match *match, const void *snapshot, size_t length)
{
    struct codec codec = codec_reader(snapshot, length);
    code_ticks_and_log(&codec, match);
    for (int32_t seat = 0; seat < match->board_count; seat++) {
        int32_t count = 0;
        codec_count(&codec, &count, INT32_MAX);
        struct board *board = snapshot_read(&match->setup, match->content, codec.in, (size_t)count);
        if (board == NULL) {
            return false;
        }
        match->boards[seat] = board_copy(match->boards[seat], board);
        board_free(board);
        codec = codec_reader(codec.in + count, codec.left_bytes - (size_t)count);
    }
    return codec_finished(&codec);
}

static size_t header_bytes(const struct match *match)
{
    return is_recording(match) ? strcspn(match->recording.bytes, "\n") + 1 : 0;
}

void match_bookmark(const struct match *match, struct match_bookmark *bookmark)
{
    size_t start = header_bytes(match);
    match_bookmark_free(bookmark);
    match_snapshot(match, &bookmark->snapshot);
    buffer_append(&bookmark->lines, buffer_text(&match->recording) + start,
                  match->recording.length - start);
    bookmark->checkpoint_bytes = match->checkpoint_bytes;
    bookmark->checkpoint_tick = match->checkpoint_tick;
}

void match_return(struct match *match, const struct match_bookmark *bookmark)
{
    assert(!match->has_ended && !has_referee(match));
    buffer_truncate(&match->recording, header_bytes(match));
    bool is_sound = match_restore(match, bookmark->snapshot.bytes, bookmark->snapshot.length);
    assert(is_sound);
    buffer_append(&match->recording, bookmark->lines.bytes, bookmark->lines.length);
    match->checkpoint_bytes = bookmark->checkpoint_bytes;
    match->checkpoint_tick = bookmark->checkpoint_tick;
}

void match_bookmark_free(struct match_bookmark *bookmark)
{
    buffer_free(&bookmark->snapshot);
    buffer_free(&bookmark->lines);
}
