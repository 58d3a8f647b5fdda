/* A replay being played: its lines, in order, each on a match that has reached its tick. */
#ifndef REDOUBT_MATCH_PLAYBACK_H
#define REDOUBT_MATCH_PLAYBACK_H

#include "format/replay/replay.h"
#include "match/match.h"

/* How far through the file it is. A plain value, to be kept beside a snapshot. */
struct playback_position {
    struct line_reader reader;
    struct entry next;
    bool has_next;
    int32_t good_ticks[MAX_SEATS]; /* of each seat's latest checkpoint that held, or NONE */
    int32_t good_lines[MAX_SEATS];
};

struct playback {
    const struct replay *replay; /* borrowed */
    struct match *match;         /* owned; not recording, unless the owner starts it */
    struct playback_position position;
    const struct progress *progress; /* the replay's, unless the owner changes it */
    bool was_stopped;                /* by that; it then goes no further */
};

struct playback_position playback_first_position(const struct replay *replay);

/* At tick 0, before any line. The second is recording, as a game that is to be resumed must be. */
struct playback playback_start(const struct replay *replay);
struct playback playback_start_recording(const struct replay *replay);
void playback_free(struct playback *playback);

/*
 * Runs the match up to the next line, and gives that line without acting on it. If there is none
 * by `tick`, runs up to that tick and returns false.
 */
bool playback_next(struct playback *playback, int32_t tick, struct entry *entry);

/*
 * Issues a command or a note, or compares a checkpoint or the end line. False if the game did not
 * go as the line says; it can be played on even so. An expectation is left to the caller.
 */
bool playback_follow(struct playback *playback, const struct entry *entry, struct error *mismatch);

/* Follows all lines up to `tick`, whatever happens. The first mismatch, if any, is the error. */
bool playback_run(struct playback *playback, int32_t tick, struct error *error);

/* "file:line: tick N: message", with the seat in a match. */
PRINTF_LIKE(4, 5)
void playback_format_error(const struct playback *playback, const struct entry *entry,
                           struct error *error, const char *format, ...);

/*
 * For a host: plays the whole of a match that was cut short, and returns it live again, recording,
 * and with its referee as it was. Its recording has the file's commands, but no end line, and not
 * the checkpoints that were added between the regular ones. NULL if the match does not go as the
 * file says. It borrows the replay's content.
 */
struct match *match_resume_live(const struct replay *replay, struct error *error);

#endif
