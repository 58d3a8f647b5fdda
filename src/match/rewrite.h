/* Changing a replay's text. Comments, line endings and all that is not changed stay as they are. */
#ifndef REDOUBT_MATCH_REWRITE_H
#define REDOUBT_MATCH_REWRITE_H

#include "format/replay/replay.h"

struct rewrite {
    bool renews_header; /* puts in the map and the content that the replay was read with */
    bool renews_hashes; /* and the end line */
    bool adds_hashes;   /* with `renews_hashes`: wherever a recording would have one */
};

/* Appends the new text, and returns how many lines it changed or added. */
int32_t rewrite_replay(const struct replay *replay, struct rewrite rewrite, struct buffer *out);

/*
 * Appends a recording with notes put in, each before the commands of its tick. Any that would
 * follow the end line are left out, and all if the revision has no notes.
 */
void rewrite_add_notes(const struct replay *replay, const struct note_list *notes,
                       struct buffer *out);

#endif
