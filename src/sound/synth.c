/*
 * Chowning's frequency modulation, with two operators. The envelope scales the index of modulation
 * as well as the amplitude, so a note loses its overtones as it fades, as a struck one does.
 */
#include "sound/synth.h"

#include <math.h>
#include <stdlib.h>

#include "base/integer.h"
#include "base/memory.h"

#define TAU 6.2831853f
#define LINEAR_LIMIT 0.7f

/* Far below 16 bits. A decay that ran on would reach the subnormal numbers, which are slow. */
#define NEGLIGIBLE 1e-6f

enum {
    A4_PITCH = 69,
    A4_HZ = 440,
};

static float interval_ratio(int32_t semitones)
{
    return exp2f((float)semitones / 12);
}

static float fraction_of(int32_t pct)
{
    return (float)pct / 100;
}

/* What to multiply by at each frame, for that half-life. */
static float decay_per_frame(int32_t half_life_ms)
{
    return half_life_ms > 0 ? exp2f(-1 / (float)synth_frames_in(half_life_ms)) : 1;
}

static float decayed(float value, float factor)
{
    return fabsf(value) > NEGLIGIBLE ? value * factor : 0;
}

/* Smoothstep: from 0 to 1 as `frames` goes from 0 to `ramp_frames`, and level at both ends. */
static float ramp(int32_t frames, int32_t ramp_frames)
{
    float x = (float)int_min(frames, ramp_frames) / (float)ramp_frames;
    return x * x * (3 - 2 * x);
}

static float advance_phase(float phase, float cycles)
{
    phase += cycles;
    return phase - (float)(int32_t)phase;
}

void synth_start_step(struct synth *synth, const struct part *part, int32_t step,
                      int32_t step_frames, float gain)
{
    for (int32_t i = 0; i < part->note_count && synth->voice_count < SYNTH_MAX_VOICES; i++) {
        const struct note *note = &part->notes[i];
        if (note->step == step) {
            synth->voices[synth->voice_count++] = (struct voice){
                .instrument = part->instrument,
                .gain = gain * fraction_of(part->volume_pct),
                .held_frames = note->length_steps * step_frames,
                .cycles_per_frame =
                    interval_ratio(note->pitch - A4_PITCH) * A4_HZ / SYNTH_FRAMES_PER_SECOND,
                .decay = 1,
                .bend = interval_ratio(part->instrument.bend) - 1,
            };
        }
    }
}

/* White noise through two one-pole low-pass filters. */
static float next_noise(struct voice *voice, struct random *random, float smoothing)
{
    float white = (float)random_between(random, -INT16_MAX, INT16_MAX) / INT16_MAX;
    float *stages = voice->filtered_noise;
    stages[0] += smoothing * (white - stages[0]);
    stages[1] += smoothing * (stages[0] - stages[1]);
    return stages[1];
}

/* False once the note has ended. */
static bool render_voice(struct voice *voice, struct random *random, float out[],
                         int32_t frame_count)
{
    const struct instrument *instrument = &voice->instrument;
    int32_t attack_frames = synth_frames_in(instrument->attack_ms);
    int32_t release_frames = synth_frames_in(instrument->release_ms);
    int32_t end = voice->held_frames + release_frames;
    float decay = decay_per_frame(instrument->half_life_ms);
    float bend_decay = decay_per_frame(instrument->bend_ms);
    float ratio = fraction_of(instrument->ratio_pct);
    float brightness = fraction_of(instrument->brightness_pct);
    float tone_gain = fraction_of(100 - instrument->noise_pct);
    float smoothing = 1 - expf(-TAU * (float)instrument->cutoff_hz / SYNTH_FRAMES_PER_SECOND);

    /* The filters pass power in proportion to their bandwidth, which this makes up for. */
    float noise_gain = fraction_of(instrument->noise_pct) / sqrtf(smoothing);

    for (int32_t i = 0; i < frame_count && voice->age_frames < end; i++, voice->age_frames++) {
        float envelope = voice->decay * ramp(voice->age_frames, attack_frames) *
                         ramp(end - voice->age_frames, release_frames);
        float modulation = envelope * brightness * sinf(TAU * voice->modulator_phase);
        float sample = tone_gain * sinf(TAU * voice->phase + modulation);
        if (instrument->noise_pct > 0) {
            sample += noise_gain * next_noise(voice, random, smoothing);
        }
        out[i] += voice->gain * envelope * sample;

        float cycles = voice->cycles_per_frame * (1 + voice->bend);
        voice->phase = advance_phase(voice->phase, cycles);
        voice->modulator_phase = advance_phase(voice->modulator_phase, cycles * ratio);
        voice->decay = decayed(voice->decay, decay);
        voice->bend = decayed(voice->bend, bend_decay);
    }
    return voice->age_frames < end;
}

void synth_render(struct synth *synth, float out[], int32_t frame_count)
{
    int32_t kept = 0;
    for (int32_t i = 0; i < synth->voice_count; i++) {
        if (render_voice(&synth->voices[i], &synth->noise, out, frame_count)) {
            synth->voices[kept++] = synth->voices[i];
        }
    }
    synth->voice_count = kept;
}

int16_t synth_to_pcm(float sample)
{
    float excess = fabsf(sample) - LINEAR_LIMIT;
    if (excess > 0) {
        float headroom = 1 - LINEAR_LIMIT;
        sample = copysignf(LINEAR_LIMIT + headroom * tanhf(excess / headroom), sample);
    }
    return (int16_t)lrintf(sample * INT16_MAX);
}

int16_t *synth_render_cue(const struct cue *cue, int32_t *frame_count)
{
    int32_t step_frames = synth_frames_in(cue->step_ms);
    int32_t total = 0;
    for (int32_t i = 0; i < cue->part_count; i++) {
        const struct part *part = &cue->parts[i];
        total = int_max(total, part->length_steps * step_frames +
                                   synth_frames_in(part->instrument.release_ms));
    }

    struct synth synth = {0};
    float *samples = memory_new((size_t)total, sizeof *samples);
    for (int32_t done = 0; done < total; done += step_frames) {
        for (int32_t i = 0; i < cue->part_count; i++) {
            synth_start_step(&synth, &cue->parts[i], done / step_frames, step_frames, 1);
        }
        synth_render(&synth, samples + done, int_min(step_frames, total - done));
    }

    int16_t *pcm = memory_new((size_t)total, sizeof *pcm);
    for (int32_t i = 0; i < total; i++) {
        pcm[i] = synth_to_pcm(samples[i]);
    }
    free(samples);
    *frame_count = total;
    return pcm;
}
