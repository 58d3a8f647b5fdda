/* What the "expect" of a replay's line asks of a board. The language is in redoubt-replay(5). */
#ifndef REDOUBT_FORMAT_EXPECTATION_H
#define REDOUBT_FORMAT_EXPECTATION_H

#include "format/fact.h"

/*
 * Checks, with no board, that it names fields of the state and kinds of event. Adds a bit to
 * `event_kinds` for each kind that a log must then keep.
 */
bool expectation_survey(const struct json *expected, uint64_t *event_kinds, struct error *error);

/*
 * Appends to `misses` a line for each thing that is not as expected, such as
 * "lives: expected 20, found 19". Fails only if the question makes no sense.
 */
bool expectation_check(const struct json *expected, const struct fact *state, struct buffer *misses,
                       struct error *error);

#endif
