#include "match/playback.h"

#include <inttypes.h>
#include <stdarg.h>

#include "base/integer.h"
#include "base/text.h"

enum {
    PHRASE_BYTES = 128,
};

struct playback playback_start(const struct replay *replay)
{
    struct playback playback = {.replay = replay,
                                .match = match_new(&replay->setup, &replay->loader.content),
                                .position.reader = replay->body,
                                .progress = replay->progress};
    struct playback_position *position = &playback.position;
    position->has_next = replay_next(replay, &position->reader, &position->next);
    for (int32_t seat = 0; seat < MAX_SEATS; seat++) {
        position->good_ticks[seat] = NONE;
    }
    return playback;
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
struct match *match_resume(const struct replay *replay, int32_t tick,
                           struct match_observer *observer, struct error *error)
{
    struct playback playback = playback_start(replay);
    match_record(playback.match, &replay->loader, &replay->roster);
    if (observer != NULL) {
        match_observe(playback.match, observer);
    }
    if (!playback_run(&playback, tick, error)) {
        playback_free(&playback);
    }
    return playback.match;
}

/* The referee makes the file's arrivals again, from the same commands and the same seed. */
static void follow_live(struct playback *playback, const struct entry *entry)
{
    const struct command *command = &entry->command;
    struct command given;
    if (entry->kind == ENTRY_NOTE) {
        match_note(playback->match, entry->seat, entry->note);
    } else if (entry->kind != ENTRY_COMMAND || entry->refused != REFUSAL_NONE) {
        return;
    } else if (command->kind == COMMAND_PRESENCE) {
        int32_t presence = text_find(command->what, presence_names, PRESENCE_COUNT);
        match_set_presence(playback->match, entry->seat, (enum presence)presence, &given);
    } else {
        match_issue(playback->match, command);
    }
}

/*
 * A live match delivers a tick's arrivals at once, and so is past that tick's checkpoint before it
 * could be compared. The file is therefore verified first, without a referee.
 */
struct match *match_resume_live(const struct replay *replay, struct error *error)
{
    struct playback playback = playback_start(replay);
    bool is_faithful = playback_run(&playback, replay->last_tick, error);
    playback_free(&playback);
    if (!is_faithful) {
        return NULL;
    }
    playback = playback_start(replay);
    playback.progress = NULL;
    match_record(playback.match, &replay->loader, &replay->roster);
    match_start_referee(playback.match, replay->roster.host_seed);
    for (struct entry entry; playback_next(&playback, replay->last_tick, &entry);) {
        follow_live(&playback, &entry);
    }
    return playback.match;
}
