/*
 * JSON as people write it: comments of both C kinds and trailing commas are allowed. Refused are
 * keys that repeat (in any letter case), text after the value, and strings that are not safe to
 * show, which includes any with a newline or tab. Any thread may parse at any time.
 */
#ifndef REDOUBT_JSON_PARSE_H
#define REDOUBT_JSON_PARSE_H

#include "base/error.h"
#include "base/lines.h"
#include "json/json.h"
#include "json/scan.h"

/* These bound the memory and the stack that parsing takes. A format may set a lower size. */
enum {
    JSON_MAX_MEBIBYTES = 20,
};

/* A whole file. The value borrows source.name; release it with json_free(). NULL on failure. */
struct json *json_parse(struct source source, struct error *error);

struct json_keys {
    const char *const *keys;
    int32_t count;
};

/* The same, but the string of a member with one of these keys may hold newlines. */
struct json *json_parse_multiline(struct source source, struct json_keys multiline,
                                  struct error *error);

/* One line of a file of JSON Lines, which must be an object. The value borrows `file`. */
struct json *json_parse_line(const char *file, const struct line *line, struct error *error);

#endif
