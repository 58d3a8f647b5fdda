#include "match/playback.h"

#include <inttypes.h>
#include <stdarg.h>

#include "base/integer.h"
#include "base/text.h"

enum {
    PHRASE_BYTES = 128,
};

struct playback_position playback_first_position(const struct replay *replay)
{
    struct playback_position position = {.reader = replay->body};
    position.has_next = replay_next(replay, &position.reader, &position.next);
    for (int32_t seat = 0; seat < MAX_SEATS; seat++) {
        position.good_ticks[seat] = NONE;
    }
    return position;
}

struct playback playback_start(const struct replay *replay)
{
    return (struct playback){.replay = replay,
                             .match = match_new(&replay->setup, &replay->loader.content),
                             .position = playback_first_position(replay),
                             .progress = replay->progress};
}

void playback_free(struct playback *playback)
{
    match_free(playback->match);
    playback->match = NULL;
}

bool playback_next(struct playback *playback, int32_t tick, struct entry *entry)
{
    struct playback_position *position = &playback->position;
    bool is_due = position->has_next && position->next.tick <= tick;
    for (int32_t at = playback->match->tick; at < (is_due ? position->next.tick : tick); at++) {
        playback->was_stopped |= !progress_report(playback->progress, "ticks", at,
                                                  int_max(tick, playback->replay->last_tick));
        if (playback->was_stopped) {
            return false;
        }
        match_step(playback->match);
    }
    if (is_due) {
        *entry = position->next;
        position->has_next = replay_next(playback->replay, &position->reader, &position->next);
    }
    return is_due;
}

void playback_format_error(const struct playback *playback, const struct entry *entry,
                           struct error *error, const char *format, ...)
{
    struct buffer text = {0};
    buffer_printf(&text, "tick %" PRId32, entry->tick);
    if (playback->replay->setup.seats.count > 1 && entry->kind != ENTRY_END) {
        buffer_printf(&text, ", seat %" PRId32, entry->seat);
    }
    buffer_append_text(&text, ": ");
    va_list values;
    va_start(values, format);
    buffer_vprintf(&text, format, values);
    va_end(values);
    error_format_at(error, playback->replay->source.name, entry->line.number, "%s", text.bytes);
    buffer_free(&text);
}

/* Other content is the likeliest cause of a mismatch, and no scenario names its own. */
static const char *mod_hint(const struct playback *playback)
{
    const struct replay *replay = playback->replay;
    if (replay->origin != REPLAY_SCENARIO) {
        return replay->has_chosen_content ? "; it is being run under other content than its own"
                                          : "";
    }
    return replay->has_chosen_content
               ? ""
               : "; if the file was written for a mod, name that with --content";
}

static bool follow_command(struct playback *playback, const struct entry *entry,
                           struct error *mismatch)
{
    const struct command *command = &entry->command;
    enum refusal refusal = match_issue(playback->match, command);
    if (refusal == entry->refused) {
        return true;
    }
    char expected[PHRASE_BYTES] = "carried out";
    char found[PHRASE_BYTES] = "carried out";
    if (entry->refused != REFUSAL_NONE) {
        text_format(expected, sizeof expected, "refused as %s", refusal_names[entry->refused]);
    }
    if (refusal != REFUSAL_NONE) {
        text_format(found, sizeof found, "refused as %s (%s)", refusal_names[refusal],
                    refusal_explain(refusal));
    }
    playback_format_error(
        playback, entry, mismatch, "%s%s%s: expected it to be %s, but it was %s%s",
        command_types[command->kind].name, command->what[0] != '\0' ? " " : "", command->what,
        expected, found, refusal == REFUSAL_UNKNOWN ? mod_hint(playback) : "");
    return false;
}

static bool follow_checkpoint(struct playback *playback, const struct entry *entry,
                              struct error *mismatch)
{
    struct playback_position *position = &playback->position;
    struct entry actual = match_checkpoint_entry(playback->match, entry->seat);
    if (text_same(actual.hash, entry->hash)) {
        position->good_ticks[entry->seat] = entry->tick;
        position->good_lines[entry->seat] = entry->line.number;
        return true;
    }
    char good[PHRASE_BYTES] = "there is no good checkpoint since the start at tick 0";
    if (position->good_ticks[entry->seat] != NONE) {
        text_format(good, sizeof good,
                    "the last good checkpoint is tick %" PRId32 " (line %" PRId32 ")",
                    position->good_ticks[entry->seat], position->good_lines[entry->seat]);
    }
    playback_format_error(
        playback, entry, mismatch,
        "diverged: expected hash %s, found %s; %s, and the first bad is tick %" PRId32 "%s",
        entry->hash, actual.hash, good, entry->tick, mod_hint(playback));
    return false;
}

static bool follow_end(const struct playback *playback, const struct entry *entry,
                       struct error *mismatch)
{
    int32_t seats = playback->replay->setup.seats.count;
    struct entry actual = match_end_entry(playback->match);
    if (actual.outcome == entry->outcome && actual.winners == entry->winners) {
        return true;
    }
    struct buffer expected = {0};
    struct buffer found = {0};
    entry_write(&expected, entry, seats);
    entry_write(&found, &actual, seats);
    playback_format_error(playback, entry, mismatch, "end: expected %s, found %s%s", expected.bytes,
                          found.bytes, actual.outcome == OUTCOME_PLAYING ? " (still playing)" : "");
    buffer_free(&expected);
    buffer_free(&found);
    return false;
}

bool playback_follow(struct playback *playback, const struct entry *entry, struct error *mismatch)
{
    switch (entry->kind) {
    case ENTRY_COMMAND:
        return follow_command(playback, entry, mismatch);
    case ENTRY_HASH:
        return follow_checkpoint(playback, entry, mismatch);
    case ENTRY_END:
        return follow_end(playback, entry, mismatch);
    case ENTRY_NOTE:
        match_note(playback->match, entry->seat, entry->note);
        return true;
    default:
        return true;
    }
}

bool playback_run(struct playback *playback, int32_t tick, struct error *error)
{
    bool faithful = true;
    struct entry entry;
    struct error later;
    while (playback_next(playback, tick, &entry)) {
        faithful = playback_follow(playback, &entry, faithful ? error : &later) && faithful;
    }
    return playback->was_stopped ? error_set(error, PROGRESS_STOPPED) : faithful;
}

/* The game is recorded afresh, so that whatever the file was, what comes of it is a recording. */
struct playback playback_start_recording(const struct replay *replay)
{
    struct playback playback = playback_start(replay);
    match_record(playback.match, &replay->loader, &replay->roster);
    return playback;
}

/*
 * A match is resumed live, so its referee makes the file's arrivals again, from the same commands
 * and the same seed. They are held back until their tick's checkpoint has been compared.
 */
struct live_resumption {
    struct playback playback;
    bool owes_arrivals;
    int32_t arrivals_seen; /* of the referee's latest, in the file */
};

static void deliver_owed(struct live_resumption *live)
{
    if (live->owes_arrivals) {
        match_deliver_arrivals(live->playback.match);
        live->owes_arrivals = false;
        live->arrivals_seen = 0;
    }
}

static bool run_live_until(struct live_resumption *live, int32_t tick, struct error *error)
{
    const struct playback *playback = &live->playback;
    struct match *match = playback->match;
    while (match->tick < tick) {
        if (!progress_report(playback->progress, "ticks", match->tick,
                             playback->replay->last_tick)) {
            return error_set(error, PROGRESS_STOPPED);
        }
        deliver_owed(live);
        match_step_boards(match);
        live->owes_arrivals = true;
    }
    return true;
}

static bool is_next_arrival(struct live_resumption *live, const struct command *command)
{
    const struct referee *referee = &live->playback.match->referee;
    if (live->arrivals_seen == referee->arrival_count) {
        return false;
    }
    const struct command *made = &referee->arrivals[live->arrivals_seen++];
    return made->seat == command->seat && made->arrival == command->arrival &&
           made->from == command->from && made->gold == command->gold &&
           text_same(made->what, command->what);
}

static bool follow_live(struct live_resumption *live, const struct entry *entry,
                        struct error *mismatch)
{
    const struct command *command = &entry->command;
    if (entry->kind != ENTRY_HASH) {
        deliver_owed(live);
    }
    if (entry->kind != ENTRY_COMMAND || !command_types[command->kind].is_referee_only) {
        return playback_follow(&live->playback, entry, mismatch);
    }
    int32_t presence = text_find(command->what, presence_names, PRESENCE_COUNT);
    struct command given;
    if (command->kind == COMMAND_PRESENCE
            ? presence != NONE && match_set_presence(live->playback.match, entry->seat,
                                                     (enum presence)presence, &given)
            : is_next_arrival(live, command)) {
        return true;
    }
    playback_format_error(&live->playback, entry, mismatch,
                          "%s: the host would not have given this command",
                          command_types[command->kind].name);
    return false;
}

struct match *match_resume_live(const struct replay *replay, struct error *error)
{
    struct live_resumption live = {.playback = playback_start_recording(replay)};
    match_start_referee(live.playback.match, replay->roster.host_seed);
    struct line_reader reader = replay->body;
    for (struct entry entry; replay_next(replay, &reader, &entry);) {
        if (!run_live_until(&live, entry.tick, error) || !follow_live(&live, &entry, error)) {
            playback_free(&live.playback);
            return NULL;
        }
    }
    deliver_owed(&live);
    return live.playback.match;
}
