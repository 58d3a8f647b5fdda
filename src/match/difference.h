/* How two boards differ, field by field, and where two replays diverge. */
#ifndef REDOUBT_MATCH_DIFFERENCE_H
#define REDOUBT_MATCH_DIFFERENCE_H

#include "format/replay/replay.h"

/* Start one as `{.limit = N}`. */
struct differences {
    int32_t limit; /* of lines */
    int32_t count;
    bool has_more;
    struct buffer lines; /* "towers[2].level: 1 -> 2" */
    struct buffer path;
};

void differences_free(struct differences *differences);

/* `name` is a field of the state. */
void differences_in_field(struct differences *differences, const char *name, const struct board *a,
                          const struct board *b);

struct divergence {
    int32_t tick; /* NONE if they never diverge */
    int32_t seat;
    struct error mismatch; /* the first line before then that does not hold, or "" */
};

/*
 * Plays two replays with equally many seats side by side, up to `last_tick`. At the first tick
 * after whose lines their hashes differ, it stops and fills `differences`.
 */
struct divergence differences_find_divergence(struct differences *differences,
                                              const struct replay *a, const struct replay *b,
                                              int32_t last_tick);

#endif
