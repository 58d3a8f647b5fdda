/* Writes a search: as JSON Lines, with a line for each cell that it took; or for Posthoc. */
#ifndef REDOUBT_FORMAT_LAB_SEARCH_TRACE_H
#define REDOUBT_FORMAT_LAB_SEARCH_TRACE_H

#include "base/buffer.h"
#include "base/error.h"
#include "base/progress.h"
#include "path/finder.h"

enum {
    SEARCH_LENGTH_DECIMALS = 8,
    SEARCH_TRACE_MAX_MEBIBYTES = 512,
    SEARCH_TRACE_PART_BYTES = 4 << 20,
};

enum trace_format {
    TRACE_FORMAT_LINES,
    TRACE_FORMAT_POSTHOC, /* a search trace of version 1.4.0 */
    TRACE_FORMAT_COUNT,
};

/* Takes each part of a long trace but the last. */
struct trace_sink {
    bool (*take)(void *context, const struct buffer *part, struct error *error);
    void *context;
};

/* The true length, with square roots in place of their integer stand-ins. */
double search_route_real_length(const struct search_route *route);

/*
 * Runs the search, and leaves in `out` what the sink has not taken. Fails if the method is refused,
 * if it is stopped, if the text is too long, or if the sink does.
 */
bool search_trace_write(const struct search_problem *problem, enum trace_format format,
                        const struct progress *progress, struct trace_sink sink, struct buffer *out,
                        struct error *error);

/* Writes the fields `length`, `expanded` and `route`, and `stopped` if the limit was reached. */
void search_write_outcome(const struct search_outcome *outcome, struct buffer *out);

#endif
