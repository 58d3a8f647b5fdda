/*
 * JSON as people write it: comments of both C kinds and trailing commas are allowed. Refused are
 * keys that repeat (in any letter case), text after the value, and strings that are not safe to
 * show, which includes any with a newline or tab. Any thread may parse at any time.
 */
#ifndef REDOUBT_JSON_PARSE_H
#define REDOUBT_JSON_PARSE_H

#include <stdbool.h>
#include <stdint.h>

#include "base/error.h"
#include "base/lines.h"
#include "json/json.h"

/* A format may set a lower size of its own. The other limits are in json_scan.h. */
enum {
    JSON_MAX_MEBIBYTES = 20,
};

/* A whole file. The value borrows source.name; release it with json_free(). NULL on failure. */
struct json *json_parse(struct source source, struct error *error);

/* One line of a file of JSON Lines. The value borrows `file`. */
struct json *json_parse_line(const char *file, const struct line *line, struct error *error);

/*
 * The pass that comes before cJSON. It blanks what cJSON would refuse and we allow, refuses what
 * cJSON would let through or could not explain, and notes the lines that cJSON does not keep.
 */

/* These bound the memory and the stack that parsing takes. */
enum {
    JSON_MAX_DEPTH = 64,
    JSON_MAX_VALUES = 600000,
};

/* The line on which each value starts, in the order of the text. The caller frees `numbers`. */
struct json_lines {
    int32_t *numbers;
    int32_t count;
    int32_t capacity;
};

/* `text` is a string, and is changed in place without moving anything. */
bool json_scan(char *text, const char *file, int32_t first_line, struct json_lines *lines,
               struct error *error);

#endif
