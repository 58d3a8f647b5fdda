/* What the "expect" of a replay's line asks of a board. The language is in redoubt-replay(5). */
#ifndef REDOUBT_EXPECT_EXPECTATION_H
#define REDOUBT_EXPECT_EXPECTATION_H

#include "expect/state_node.h"

/*
 * Appends to `misses` a line for each thing that is not as expected, such as
 * "lives: expected 20, found 19". Fails only if the question makes no sense. It must have passed
 * expectation_lint().
 */
bool expectation_check(const struct json *expected, const struct state_node *state,
                       struct buffer *misses, struct error *error);

#endif
