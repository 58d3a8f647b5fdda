/* A progress bar on standard error. It shows only on a terminal, and only if the work lasts. */
#ifndef REDOUBT_CLI_PROGRESS_H
#define REDOUBT_CLI_PROGRESS_H

#include <stdbool.h>
#include <stdint.h>

struct progress {
    const char *noun;
    uint64_t total;
    int64_t start_ms;
    int64_t next_draw_ms;
    bool enabled;
    bool showing;
};

/* `noun` is what is counted, in the plural: "games". */
struct progress progress_start(const char *noun, uint64_t total);

/* Cheap enough to call for every item. */
void progress_update(struct progress *progress, uint64_t done);

/* Takes the bar away: before printing a result, which may share its terminal, and at the end. */
void progress_clear(struct progress *progress);

#endif
