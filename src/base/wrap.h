/* Paragraphs for a terminal of 80 columns. */
#ifndef REDOUBT_BASE_WRAP_H
#define REDOUBT_BASE_WRAP_H

#include "base/buffer.h"

enum {
    WRAP_COLUMNS = 79,
};

/* Ends the current line with `text`, wrapped at spaces, each line of it starting at `indent`. */
void wrap_append(struct buffer *out, size_t indent, const char *text);

#endif
