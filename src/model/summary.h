/* One row of the lists of saves, replays and scores. It is a cache: the replay is the record. */
#ifndef REDOUBT_MODEL_SUMMARY_H
#define REDOUBT_MODEL_SUMMARY_H

#include <stdbool.h>
#include <stdint.h>

#include "core/content/label.h"

enum {
    SUMMARY_WORD_BYTES = 16,
    SUMMARY_NAME_BYTES = 128,
};

/* Modes and the like are kept as strings, so that a list can show those of a later version. */
struct summary {
    char game[SUMMARY_NAME_BYTES];   /* the name of its save, and later of its replay */
    char player[SUMMARY_NAME_BYTES]; /* empty outside a kiosk */
    char mode[SUMMARY_WORD_BYTES];
    char difficulty[SUMMARY_WORD_BYTES];
    char outcome[SUMMARY_WORD_BYTES]; /* "playing", "won", "lost" or "quit" */
    char commander[ID_BYTES];         /* an id; empty if there is none */
    int32_t rank;
    uint64_t seed;
    bool endless;
    bool daily;
    bool ranked; /* a person played all of it, by the shipped rules: it may enter the scores */
    int32_t wave;
    int32_t lives;
    int32_t ticks;
    int32_t score;
    int64_t played_seconds; /* when it was last played, since 1970 */
};

#endif
