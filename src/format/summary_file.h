/* A summary as one line of JSON. A file of scores is many such lines. */
#ifndef REDOUBT_FORMAT_SUMMARY_FILE_H
#define REDOUBT_FORMAT_SUMMARY_FILE_H

#include <stdbool.h>

#include "base/buffer.h"
#include "base/error.h"
#include "base/lines.h"
#include "model/summary.h"

/* Appends the line and its newline. */
void summary_write(const struct summary *summary, struct buffer *out);

/* Ignores keys that it does not know, because versions share one file of scores. */
bool summary_read(const char *file, const struct line *line, struct summary *summary,
                  struct error *error);

#endif
