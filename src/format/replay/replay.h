/*
 * A replay, save or scenario, as redoubt-replay(5) describes it. All of it is checked before any
 * is played. Its lines are then read again as they are wanted, so it holds none but its notes.
 */
#ifndef REDOUBT_FORMAT_REPLAY_REPLAY_H
#define REDOUBT_FORMAT_REPLAY_REPLAY_H

#include "format/replay/header.h"
#include "format/replay/line.h"
#include "model/note_list.h"

enum {
    REPLAY_MAX_LINE_MEBIBYTES = 8,
    REPLAY_MAX_FILE_MEBIBYTES = 120,
};

struct replay {
    /* As in its header. */
    enum replay_origin origin;
    struct setup setup;
    struct content_loader loader;
    struct roster roster;
    struct json *tune;
    bool has_chosen_content; /* in place of its own, or of the shipped */
    bool is_reordered;       /* a recording whose header does not start as the game writes it */

    struct source source; /* borrowed */
    struct line header_line;
    struct line_reader body; /* copy it for replay_next() */
    int32_t entry_counts[ENTRY_KIND_COUNT];
    struct note_list notes;
    int32_t last_tick;
    int32_t torn_line;    /* the number of a last line that was dropped, or 0 */
    uint64_t event_kinds; /* a bit for each that an expectation names */

    /* The library's. It is told of the reading, and by default of each playback. */
    const struct progress *progress;
};

/* With no `library`, it must be self-contained. On failure there is nothing to free. */
bool replay_read(struct replay *replay, struct source source, const struct replay_library *library,
                 struct error *error);

void replay_free(struct replay *replay);

/*
 * For a recording that is still arriving: checks and counts one more line, which is not part of the
 * source, as replay_read() would. Of the entry's `line`, only the number is set.
 */
bool replay_add_line(struct replay *replay, const struct line *line, struct entry *entry,
                     struct error *error);

/* Whether any follow the header. */
bool replay_has_comments(const struct replay *replay);

/* False at the end. */
bool replay_next(const struct replay *replay, struct line_reader *reader, struct entry *entry);

static inline bool replay_is_complete(const struct replay *replay)
{
    return replay->entry_counts[ENTRY_END] > 0;
}

#endif
