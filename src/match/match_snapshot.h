/* A whole match at one tick, as bytes to come back to. */
#ifndef REDOUBT_MATCH_MATCH_SNAPSHOT_H
#define REDOUBT_MATCH_MATCH_SNAPSHOT_H

#include "match/match.h"

/* Appends the state of every board, for match_restore(). */
void match_snapshot(const struct match *match, struct buffer *out);

/* Goes to a snapshot of the same game. The match must not be recording; its boards stay its own. */
void match_restore(struct match *match, const struct buffer *snapshot);

#endif
