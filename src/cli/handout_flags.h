/* The flags of `path` that ask for a search as a trace, a frame, a recording or on paper. */
#ifndef REDOUBT_CLI_HANDOUT_FLAGS_H
#define REDOUBT_CLI_HANDOUT_FLAGS_H

#include "base/buffer.h"
#include "cli/arguments.h"
#include "model/lab_map.h"
#include "path/finder.h"

extern const struct flag_group handout_flags;

/*
 * Writes the files that were asked for, and puts any frame in `frame`. If that takes the search to
 * its end, it also replaces `outcome`.
 */
bool handout_flags_write(const struct arguments *arguments, const struct lab_map *lab_map,
                         const struct search_method *method, struct buffer *frame,
                         struct search_outcome *outcome, struct error *error);

#endif
