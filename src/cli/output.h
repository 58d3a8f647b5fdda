/* All printing: results to standard output; messages and a progress bar to standard error. */
#ifndef REDOUBT_CLI_OUTPUT_H
#define REDOUBT_CLI_OUTPUT_H

#include <stdbool.h>
#include <stdint.h>

#include "base/buffer.h"
#include "base/error.h"
#include "base/macros.h"

/*
 * Writes the buffer, flushes it and empties it. False once output has failed, which is the time to
 * stop working; main() reports it. Plain stdio on stdout is checked by main() as well.
 */
bool output_flush(struct buffer *results);

/* The same, and frees the buffer. */
void output_print(struct buffer *results);

/* A line of JSON Lines: begin it, add any members, then print it, which frees it. */
struct buffer output_begin_event(const char *name);
void output_print_event(struct buffer *event);

/* Prints "redoubt: ", the message made safe for a terminal, and a newline. */
PRINTF_LIKE(1, 2) void output_message(const char *format, ...);

/* The same for an error or a warning, and for each line of a buffer. */
void output_error(const struct error *error);
void output_messages(const struct buffer *lines);

/* Whether everything written to standard output arrived. */
bool output_finish(struct error *error);

/* The bar shows only on a terminal, and only if the work takes a while. */
struct progress {
    const char *noun;
    uint64_t total;
    int64_t start_ms;
    int64_t next_draw_ms;
    bool enabled;
    bool showing;
};

/* `noun` is what is counted, in the plural: "games". */
struct progress progress_start(const char *noun, uint64_t total);

/* Cheap enough to call for every item. */
void progress_update(struct progress *progress, uint64_t done);

/* Takes the bar away: before printing a result, which may share its terminal, and at the end. */
void progress_clear(struct progress *progress);

#endif
