/*
 * The pass that comes before cJSON. It blanks what cJSON would refuse and we allow, refuses what
 * cJSON would let through or could not explain, and notes the lines that cJSON does not keep.
 */
#ifndef REDOUBT_JSON_SCAN_H
#define REDOUBT_JSON_SCAN_H

#include <stdbool.h>
#include <stdint.h>

#include "base/error.h"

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
