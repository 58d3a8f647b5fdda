/* Replays in memory, over the shipped content. */
#ifndef REDOUBT_TESTS_REPLAYS_H
#define REDOUBT_TESTS_REPLAYS_H

#include "match/verdict.h"

struct sample {
    struct buffer text;
    struct replay replay;
};

/* For a header that holds no content. It knows no map by name. */
extern const struct replay_library shipped_library;

/* Reads a copy of `text` as "test.replay". Free the sample whether or not this succeeds. */
bool sample_try(struct sample *sample, const char *text, struct error *error);

/* The same for text that is known to be good. */
void sample_read(struct sample *sample, const char *text);

void sample_free(struct sample *sample);

/* Turns each ' into ". The result is valid until the next call. */
const char *sample_quoted(const char *text);

/*
 * Plays a replay through all its lines up to `tick`, and returns the match, recording and ready to
 * go on. NULL if the game does not go as the file says. `observer` may be NULL.
 */
struct match *match_resume(const struct replay *replay, int32_t tick,
                           struct match_observer *observer, struct error *error);

/* What `verify` would find, with any error in reading as a fault. */
struct verdict sample_judge(const char *text);

#endif
