/* Reads a file of JSON Lines of any size, a line at a time. */
#ifndef REDOUBT_CLI_RESULTS_JSON_LINES_H
#define REDOUBT_CLI_RESULTS_JSON_LINES_H

#include "json/json.h"

struct json_lines_input {
    const char *expected; /* what the file should be, for an error: "the output of ..." */
    const char *start;    /* how every line begins, or NULL */

    /* Gets each object, which knows its file and line. It borrows it until it returns. */
    bool (*take)(void *context, const struct json *line, struct error *error);
    void *context;

    /* Set if the last line is cut short, as a killed writer leaves it. */
    bool is_torn;
    int64_t whole_bytes; /* before that line */
};

/* How messages name the file: its path, or "standard input" for "-". */
const char *json_lines_name(const char *path);

/* Passes over blank lines and comments; and, with a message, a last line that is cut short. */
bool json_lines_read(struct json_lines_input *lines, const char *path, struct error *error);

#endif
