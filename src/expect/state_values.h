/* The names that each field of the state or of an event can hold, known with no board at hand. */
#ifndef REDOUBT_EXPECT_STATE_VALUES_H
#define REDOUBT_EXPECT_STATE_VALUES_H

#include "core/content/content.h"
#include "json/json.h"

/*
 * Fails unless the string `name` could stand at `place`, which is as state_keys_at() takes it and
 * lies in some list.
 */
bool state_values_check(const struct json *name, const char *place, const struct content *content,
                        struct error *error);

#endif
