/* Recordings of short games of random commands, made from a seed so that they follow the content.
 */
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
void sample_replay_record(enum sample_replay_kind stop, uint64_t seed, struct buffer *recording);

#endif
