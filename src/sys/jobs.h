/* Many independent jobs on a few threads, with their results delivered one at a time. */
#ifndef REDOUBT_SYS_JOBS_H
#define REDOUBT_SYS_JOBS_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum {
    JOBS_MAX_THREADS = 256,
};

struct jobs {
    uint64_t count;
    int32_t threads; /* 0 for one a core; with 1, everything happens on the caller's */
    size_t result_bytes;
    void *context;

    /* Does job `index` on some thread, filling a zeroed result. */
    void (*work)(void *context, uint64_t index, void *result);

    /* On the caller's thread. After a false, nothing more is delivered. */
    bool (*deliver)(void *context, uint64_t index, void *result);

    /* Optional. Frees what a result owns, delivered or not. */
    void (*release)(void *result);

    /* Deliver each as it finishes, so that a slow job delays no other. Else by rising index. */
    bool is_unordered;
};

/*
 * Returns how many results were delivered. Only a few dozen for each thread are ever held, so
 * memory does not grow with the count. If a thread cannot be started, the others do its share.
 */
uint64_t jobs_run(const struct jobs *jobs);

#endif
