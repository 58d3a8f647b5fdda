/* A match's record as one line of JSON. A server's journal of matches is many such lines. */
#ifndef REDOUBT_FORMAT_MATCH_RECORD_FILE_H
#define REDOUBT_FORMAT_MATCH_RECORD_FILE_H

#include "base/lines.h"
#include "model/server/match_record.h"

/* Appends the line and its newline. Ratings are left out, since they follow from the lines. */
void match_record_write(const struct match_record *match, struct buffer *out);

/* Ignores keys that it does not know. */
bool match_record_read(const char *file, const struct line *line, struct match_record *match,
                       struct error *error);

#endif
