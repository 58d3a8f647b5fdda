/* A line of `sim --json`, both ways. */
#ifndef REDOUBT_SIM_RESULT_JSON_H
#define REDOUBT_SIM_RESULT_JSON_H

#include "base/buffer.h"
#include "sim/stats/result.h"
#include "json/json.h"

/* Appends the line with its newline. */
void result_json_write(struct buffer *out, const struct result *result);

/* The members that say whose game it was, within an open object. */
void result_json_write_circumstances(struct buffer *out, const struct circumstances *circumstances);

/* Needs only the fields that every version writes, and passes over those that it does not know. */
bool result_json_read(const struct json *line, struct result *result, struct error *error);

#endif
