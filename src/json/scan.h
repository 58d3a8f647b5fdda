/*
 * The pass before cJSON. It overwrites comments and trailing commas with spaces, checks the grammar
 * so that an error can say what was expected, and records the line of each value, which cJSON does
 * not keep.
 */
#ifndef REDOUBT_JSON_SCAN_H
#define REDOUBT_JSON_SCAN_H

#include <stdbool.h>
#include <stdint.h>

#include "base/error.h"

#define JSON_LINES_HINT "; JSON Lines has one whole object on each line, as `jq -c` writes it"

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

/* `text` is a string that starts on `first_line`, and is changed without moving anything. */
bool json_scan(char *text, const char *file, int32_t first_line, bool is_one_line,
               struct json_lines *lines, struct error *error);

#endif
