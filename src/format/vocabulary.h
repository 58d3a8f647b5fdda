/* The names that each field of the state or of an event can hold, known with no board at hand. */
#ifndef REDOUBT_FORMAT_VOCABULARY_H
#define REDOUBT_FORMAT_VOCABULARY_H

#include "core/content/content.h"
#include "format/json.h"

/*
 * Fails unless the string `name` could stand at `place`, which is as outline_at() takes it and lies
 * in some list.
 */
bool vocabulary_check(const struct json *name, const char *place, const struct content *content,
                      struct error *error);

#endif
