/* Recordings of short games of random commands. They are made afresh, so never out of date. */
#ifndef REDOUBT_TESTS_SAMPLE_REPLAYS_H
#define REDOUBT_TESTS_SAMPLE_REPLAYS_H

#include "base/buffer.h"

enum sample_replay_kind {
    SAMPLE_REPLAY_SANDBOX,
    SAMPLE_REPLAY_MAZE,
    SAMPLE_REPLAY_TILES,
    SAMPLE_REPLAY_VERSUS,
    SAMPLE_REPLAY_HORDE,
    SAMPLE_REPLAY_COUNT,
};

/* Replaces `recording` with a whole game, its end line included. */
void sample_replay_record(enum sample_replay_kind kind, uint64_t seed, struct buffer *recording);

#endif
