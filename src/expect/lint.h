/*
 * Checks the names in an expectation against the state's tables, before any board exists. A list
 * may be empty just when a misspelt question about its items is asked, and the question would pass.
 */
#ifndef REDOUBT_EXPECT_LINT_H
#define REDOUBT_EXPECT_LINT_H

#include "core/content/content.h"
#include "json/json.h"

enum {
    EXPECTATION_STEP_BYTES = 64,
};

/* Takes the first name or index off a path such as "towers[0].at", and returns the rest. */
const char *expectation_take_step(const char *path, char step[EXPECTATION_STEP_BYTES]);

/* Whether a key asks about a list or a number, as "where" and "min" do. */
bool expectation_is_query_word(const char *key);

/*
 * Fails unless each key, however deep, is a field of the state, a kind of event or a query
 * word such as "count". It also fails for a question that asks nothing, or a "where" that nothing
 * could meet. Adds a bit to `event_kinds` for each kind that a log must then keep. `expected` may
 * be NULL.
 */
bool expectation_lint(const struct json *expected, const struct content *content,
                      uint64_t *event_kinds, struct error *error);

#endif
