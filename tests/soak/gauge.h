/* Readings of one process through a soak, and the verdict on them. */
#ifndef REDOUBT_TESTS_GAUGE_H
#define REDOUBT_TESTS_GAUGE_H

#include "support/usage.h"
#include <stdbool.h>

enum {
    GAUGE_READINGS = 12,

    /* Pools double until they hold the largest wave, so the first readings are not judged. */
    GAUGE_SETTLED = GAUGE_READINGS / 3 - 1,
};

struct gauge {
    const char *name;
    pid_t pid;
    int recording_copies; /* how many the process holds by design */
    int slack_kibibytes;

    int count;
    struct gauge_reading {
        int tick;
        struct usage usage;
        int64_t recording_bytes;
    } readings[GAUGE_READINGS];
};

/* When the next reading is due, in a soak of so many hours. */
int gauge_due_tick(const struct gauge *gauge, int hours);

/* Takes a reading. Its descriptors are the fewest seen in a while, to leave out brief ones. */
void gauge_read(struct gauge *gauge, int tick);

/*
 * Verifies the recording, notes its size at each reading, and prints the readings. False if one
 * after the settled reading has more descriptors or threads than that, or more memory than the
 * recording and the slack account for.
 */
bool gauge_judge(struct gauge gauges[], int count, const char *recording_path);

#endif
