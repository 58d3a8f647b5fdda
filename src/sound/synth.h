/* The synthesiser: notes in, mono samples from -1 to 1 out. The same notes give the same samples.
 */
#ifndef REDOUBT_SOUND_SYNTH_H
#define REDOUBT_SOUND_SYNTH_H

#include "base/random.h"
#include "model/sound_bank.h"

enum {
    SYNTH_FRAMES_PER_SECOND = 44100,
    SYNTH_MAX_VOICES = 48,
};

/* One note while it sounds. */
struct voice {
    struct instrument instrument;
    float gain;
    int32_t age_frames;
    int32_t held_frames; /* the release starts after these */
    float cycles_per_frame;
    float phase; /* this and the next in cycles, from 0 to 1 */
    float modulator_phase;
    float decay; /* from 1 down */
    float bend;  /* the part of the frequency by which it is still off pitch */
    float filtered_noise[2];
};

/* Zeroed, it is silent. */
struct synth {
    struct random noise;
    int32_t voice_count;
    struct voice voices[SYNTH_MAX_VOICES];
};

static inline int32_t synth_frames_in(int32_t duration_ms)
{
    return (int32_t)((int64_t)duration_ms * SYNTH_FRAMES_PER_SECOND / 1000);
}

/* Starts the notes that a part has at `step`, while there are voices free. `gain` is 0 to 1. */
void synth_start_step(struct synth *synth, const struct part *part, int32_t step,
                      int32_t step_frames, float gain);

/* Adds the next frames to `out`. */
void synth_render(struct synth *synth, float out[], int32_t frame_count);

/* Linear for a quiet sample. A loud one is compressed, and so never clips. */
int16_t synth_to_pcm(float sample);

/* The whole of a cue. Release it with free(). */
int16_t *synth_render_cue(const struct cue *cue, int32_t *frame_count);

#endif
