/* A growing run of bytes. A zeroed struct is an empty buffer. */
#ifndef REDOUBT_BASE_BUFFER_H
#define REDOUBT_BASE_BUFFER_H

#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include "base/macros.h"

struct buffer {
    char *bytes; /* NULL until first used; after that a NUL follows the last byte */
    size_t length;
    size_t capacity;
};

void buffer_free(struct buffer *buffer);

/* Keeps the first `length` bytes, and the memory. */
void buffer_truncate(struct buffer *buffer, size_t length);

/* Drops the first `count` bytes. */
void buffer_consume(struct buffer *buffer, size_t count);

/* Adds `count` bytes for the caller to fill, and returns the first. */
char *buffer_extend(struct buffer *buffer, size_t count);

void buffer_append(struct buffer *buffer, const void *bytes, size_t count);
void buffer_append_byte(struct buffer *buffer, uint8_t byte);
void buffer_append_text(struct buffer *buffer, const char *text);

/* A path as one word of a command that the user is to paste into a shell. */
void buffer_append_shell_path(struct buffer *buffer, const char *path);

/*
 * One cell of CSV, with no comma after it. Against CSV injection, a cell that a spreadsheet would
 * run as a formula gets an apostrophe.
 */
void buffer_append_csv_cell(struct buffer *buffer, const char *text);

PRINTF_LIKE(2, 3) void buffer_printf(struct buffer *buffer, const char *format, ...);
PRINTF_LIKE(2, 0) void buffer_vprintf(struct buffer *buffer, const char *format, va_list values);

/* The contents as a string, valid until the next change. Never NULL. */
const char *buffer_text(const struct buffer *buffer);

#endif
