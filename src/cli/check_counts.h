/* What `redoubt check` prints when it has found no fault: how many there are of each thing. */
#ifndef REDOUBT_CLI_CHECK_COUNTS_H
#define REDOUBT_CLI_CHECK_COUNTS_H

#include "core/level.h"

/* Of what is not in the content. */
struct file_counts {
    int32_t maps;
    int32_t lessons;
    int32_t pictures;
    int32_t levels[LEVEL_KIND_COUNT];
};

void check_counts_print(const struct content *content, const struct file_counts *files,
                        bool as_json);

#endif
