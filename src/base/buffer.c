#include "base/buffer.h"

#include <assert.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"

enum {
    SMALLEST_CAPACITY_BYTES = 64,
};

void buffer_free(struct buffer *buffer)
{
    free(buffer->bytes);
    *buffer = (struct buffer){0};
}

void buffer_truncate(struct buffer *buffer, size_t length)
{
    assert(length <= buffer->length);
    buffer->length = length;
    if (buffer->bytes != NULL) {
        buffer->bytes[length] = '\0';
    }
}

void buffer_consume(struct buffer *buffer, size_t count)
{
    assert(count <= buffer->length);
    if (count > 0) {
        memmove(buffer->bytes, buffer->bytes + count, buffer->length - count);
        buffer_truncate(buffer, buffer->length - count);
    }
}

char *buffer_extend(struct buffer *buffer, size_t count)
{
    assert(count < SIZE_MAX / 2 - buffer->length);
    size_t needed = buffer->length + count + 1;
    if (needed > buffer->capacity) {
        size_t capacity = buffer->capacity > 0 ? buffer->capacity : SMALLEST_CAPACITY_BYTES;
        while (capacity < needed) {
            capacity *= 2;
        }
        /* With equal old and new sizes nothing is zeroed, so the spare pages stay untouched. */
        buffer->bytes = memory_resize(buffer->bytes, capacity, capacity, 1);
        buffer->capacity = capacity;
    }
    char *start = buffer->bytes + buffer->length;
    buffer->length += count;
    buffer->bytes[buffer->length] = '\0';
    return start;
}

void buffer_append(struct buffer *buffer, const void *bytes, size_t count)
{
    char *start = buffer_extend(buffer, count);
    if (count > 0) {
        memcpy(start, bytes, count);
    }
}

void buffer_append_byte(struct buffer *buffer, uint8_t byte)
{
    *buffer_extend(buffer, 1) = (char)byte;
}

void buffer_append_text(struct buffer *buffer, const char *text)
{
    buffer_append(buffer, text, strlen(text));
}

void buffer_append_shell_path(struct buffer *buffer, const char *path)
{
    static const char plain[] =
        "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789%+,-./:@_";
    const char *quote = path[strspn(path, plain)] != '\0' ? "'" : "";
    buffer_printf(buffer, "%s%s", path[0] == '-' ? "./" : "", quote);
    for (const char *letter = path; *letter != '\0'; letter++) {
        if (*letter == '\'') {
            buffer_append_text(buffer, "'\\'"); /* ends the quotes, and the letter reopens them */
        }
        buffer_append(buffer, letter, 1);
    }
    buffer_append_text(buffer, quote);
}

void buffer_append_csv_cell(struct buffer *buffer, const char *text)
{
    bool is_formula = text[0] != '\0' && strchr("=+-@", text[0]) != NULL;
    bool is_quoted = text[strcspn(text, "\",")] != '\0';

    buffer_append(buffer, "\"", is_quoted);
    buffer_append(buffer, "'", is_formula);
    for (; *text != '\0'; text++) {
        buffer_append(buffer, "\"", *text == '"');
        buffer_append(buffer, text, 1);
    }
    buffer_append(buffer, "\"", is_quoted);
}

void buffer_printf(struct buffer *buffer, const char *format, ...)
{
    va_list values;
    va_start(values, format);
    buffer_vprintf(buffer, format, values);
    va_end(values);
}

void buffer_vprintf(struct buffer *buffer, const char *format, va_list values)
{
    va_list again;
    va_copy(again, values);
    char *end = buffer_extend(buffer, 0);
    size_t room = buffer->capacity - buffer->length;
    int written = vsnprintf(end, room, format, values);
    assert(written >= 0);
    size_t count = (size_t)written;
    end = buffer_extend(buffer, count);
    if (count >= room) {
        vsnprintf(end, count + 1, format, again);
    }
    va_end(again);
}

const char *buffer_text(const struct buffer *buffer)
{
    return buffer->bytes != NULL ? buffer->bytes : "";
}
