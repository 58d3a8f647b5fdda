#include "base/wrap.h"

#include <stdbool.h>
#include <string.h>

enum {
    GAP_COLUMNS = 2,
};

static size_t current_column(const struct buffer *out)
{
    const char *newline = strrchr(buffer_text(out), '\n');
    return newline != NULL ? strlen(newline + 1) : out->length;
}

void wrap_append(struct buffer *out, size_t indent, const char *text)
{
    if (current_column(out) > 0 && current_column(out) + GAP_COLUMNS > indent) {
        buffer_append_byte(out, '\n');
    }
    while (*text != '\0') {
        size_t length = strcspn(text, " \n");
        if (current_column(out) > indent) {
            bool fits = current_column(out) + 1 + length <= WRAP_COLUMNS;
            buffer_append_byte(out, fits ? ' ' : '\n');
        }
        while (length > 0 && current_column(out) < indent) {
            buffer_append_byte(out, ' ');
        }
        buffer_append(out, text, length);
        text += length;
        if (*text == '\n' && text[1] != '\0') {
            buffer_append_byte(out, '\n');
        }
        text += *text != '\0';
    }
    buffer_append_byte(out, '\n');
}
