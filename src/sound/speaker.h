/*
 * A sound device, through OpenAL Soft. Any call may block, so the game makes none: see mixer.h.
 * A speaker belongs to one thread, and only one may be open at a time.
 */
#ifndef REDOUBT_SOUND_SPEAKER_H
#define REDOUBT_SOUND_SPEAKER_H

#include "base/error.h"
#include "sound/cues.h"
#include "sound/music.h"

enum {
    SPEAKER_UPDATE_MS = 50,
};

enum speaker_output {
    SPEAKER_DEVICE,   /* the system's default */
    SPEAKER_LOOPBACK, /* none: speaker_render() mixes on demand */
};

/* What goes on until it is changed. */
struct mix {
    int32_t cue_gain_pct;
    int32_t music_gain_pct;
    int32_t danger; /* or MUSIC_SILENT */
};

struct speaker;

/* Borrows the bank. It is silent until the first update. NULL on failure. */
struct speaker *speaker_open(const struct sound_bank *bank, enum speaker_output output,
                             struct error *error);
void speaker_close(struct speaker *speaker);

/* Tops up the music's queue: call it every SPEAKER_UPDATE_MS. False if the device has gone. */
bool speaker_update(struct speaker *speaker, struct mix mix, struct error *error);

/* Does nothing if too many cues are sounding already. */
void speaker_play(struct speaker *speaker, struct placed_cue placed);

/* Only for SPEAKER_LOOPBACK: the next frames, from -1 to 1, at SYNTH_FRAMES_PER_SECOND. */
void speaker_render(struct speaker *speaker, float out[][MUSIC_CHANNELS], int32_t frame_count);

#endif
