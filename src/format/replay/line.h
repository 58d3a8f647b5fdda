/* The lines of a replay that follow its header, to and from text. */
#ifndef REDOUBT_FORMAT_REPLAY_LINE_H
#define REDOUBT_FORMAT_REPLAY_LINE_H

#include "base/buffer.h"
#include "base/lines.h"
#include "core/command.h"
#include "model/player.h"
#include "json/json.h"

enum entry_kind {
    ENTRY_COMMAND,
    ENTRY_HASH,
    ENTRY_EXPECT,
    ENTRY_END,
    ENTRY_NOTE,
    ENTRY_KIND_COUNT,
};

/* What an end line calls each outcome: a game that was still being played was quit. */
extern const char *const entry_ending_names[OUTCOME_COUNT];

/* A plain value. What an expectation says stays in its `line`. */
struct entry {
    enum entry_kind kind;
    int32_t tick;
    int32_t seat; /* 0 in a game alone */
    struct line line;

    struct command command;
    enum refusal refused;

    char hash[ID_BYTES]; /* as written: any other text than the board's hash is a divergence */

    enum outcome outcome;
    uint32_t winners; /* a bit for each seat */

    char note[NOTE_BYTES]; /* it passes text_is_safe() */
};

/* Fills all but `line`. Lines name their seat only in a game that has several. */
bool entry_read(const struct json *object, int32_t seat_count, struct entry *entry,
                struct error *error);

/* A command as a bot gives it: with no tick, seat or refusal. */
bool entry_read_command(const struct json *object, struct command *command, struct error *error);

/* Appends anything but an expectation, with no newline. */
void entry_write(struct buffer *out, const struct entry *entry, int32_t seat_count);

#endif
