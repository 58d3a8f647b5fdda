/* A campaign's chart from text, as redoubt-level(5) describes it. */
#ifndef REDOUBT_FORMAT_LEVEL_CHART_FILE_H
#define REDOUBT_FORMAT_LEVEL_CHART_FILE_H

#include "base/lines.h"
#include "model/chart.h"

#define CHART_FILE_NAME "chart"

enum {
    CHART_FILE_MAX_BYTES = 1 << 16,
};

/* It must mark `level_count` levels. On failure `*chart` is zeroed. */
bool chart_file_read(struct source source, int32_t level_count, struct chart *chart,
                     struct error *error);

#endif
