/*
 * A failure in words, for a person. A function that can fail takes a `struct error *` last,
 * returns false or NULL, and has filled it. A message names the place, what was found and what
 * would be right. It has passed text_sanitize(), so it may quote any input.
 */
#ifndef REDOUBT_BASE_ERROR_H
#define REDOUBT_BASE_ERROR_H

#include <stdbool.h>
#include <stdint.h>

#include "base/macros.h"

enum {
    ERROR_BYTES = 1024,
};

struct error {
    char text[ERROR_BYTES];
};

/* The arguments may include error->text itself, to put context around a cause. */
PRINTF_LIKE(2, 3) void error_format(struct error *error, const char *format, ...);

/* "file:line: message", or "file: message" if `line` is 0. */
PRINTF_LIKE(4, 5)
void error_format_at(struct error *error, const char *file, int32_t line, const char *format, ...);

static inline bool error_false(void)
{
    return false;
}

/*
 * The same as expressions that are false, for `return error_set(error, ...);`. They are macros
 * so that the compiler and the analyser see the value.
 */
#define error_set(...) (error_format(__VA_ARGS__), error_false())
#define error_at(...) (error_format_at(__VA_ARGS__), error_false())

#endif
