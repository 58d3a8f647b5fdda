/*
 * The thread that opens the speaker and feeds it. No call here waits for the device, but for
 * mixer_stop(), which gives up after a moment. They are all for one thread.
 */
#ifndef REDOUBT_SOUND_MIXER_H
#define REDOUBT_SOUND_MIXER_H

#include "sound/speaker.h"

enum {
    MIXER_QUEUE_CUES = 32,
};

struct mixer;

/* Copies the bank. NULL if the thread cannot start. */
struct mixer *mixer_start(const struct sound_bank *bank, struct error *error);
void mixer_stop(struct mixer *mixer);

/* The device is open while either gain is above 0. One that fails is tried again after both were 0.
 */
void mixer_set(struct mixer *mixer, struct mix mix);

/* False if the queue is full, and so the cue is dropped. So is one that waits in it too long. */
bool mixer_play(struct mixer *mixer, struct placed_cue placed);

/* Why there is no device. The text is empty if there is one, or that is not yet known. */
struct error mixer_failure(struct mixer *mixer);

#endif
