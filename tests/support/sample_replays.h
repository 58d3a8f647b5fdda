/* Recordings of short games of random commands, made from a seed so that they follow the content.
 */
#ifndef REDOUBT_TESTS_SAMPLE_REPLAYS_H
#define REDOUBT_TESTS_SAMPLE_REPLAYS_H

#include "base/buffer.h"

enum tour_stop {
    TOUR_SANDBOX,
    TOUR_MAZE,
    TOUR_TILES,
    TOUR_VERSUS,
    TOUR_HORDE,
    TOUR_STOP_COUNT,
};

/* Replaces `recording` with a whole game, its end line included. */
void tour_record(enum tour_stop stop, uint64_t seed, struct buffer *recording);

#endif
