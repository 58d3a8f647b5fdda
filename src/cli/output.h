/* All printing: results to standard output; messages and a progress bar to standard error. */
#ifndef REDOUBT_CLI_OUTPUT_H
#define REDOUBT_CLI_OUTPUT_H

#include <stdbool.h>
#include <stdint.h>

#include "base/buffer.h"
#include "base/error.h"
#include "base/macros.h"
#include "base/progress.h"

/*
 * Writes the buffer, flushes it and empties it. False once output has failed, which is the time to
 * stop working; main() reports it. Plain stdio on stdout is checked by main() as well.
 */
bool output_flush(struct buffer *results);

/* The same, and frees the buffer. */
void output_print(struct buffer *results);

/* Prints a file of the data folder, such as "starters/bot.py". */
bool output_shipped_file(const char *name, struct error *error);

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

/*
 * Draws a bar if standard error is a terminal and the work takes a while; any output takes it away.
 * Only the main thread reports to it. It stops nothing, since a signal does that.
 */
extern const struct progress output_progress;
void output_clear_progress(void);

#endif
