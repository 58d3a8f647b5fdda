/* The music as an endless stereo stream. The danger decides its tempo, and which parts play. */
#ifndef REDOUBT_SOUND_MUSIC_H
#define REDOUBT_SOUND_MUSIC_H

#include "sound/synth.h"

enum {
    MUSIC_CHANNELS = 2,
    MUSIC_BLOCK_FRAMES = SYNTH_FRAMES_PER_SECOND / 10,
    MUSIC_ECHO_FRAMES = SYNTH_FRAMES_PER_SECOND * 3 / 10,
    MUSIC_SILENT = -1, /* in place of a danger */
};

/* Start one as `struct music music = {.score = score};`. */
struct music {
    const struct music_score *score;
    struct synth synth;
    int64_t step;        /* the next to start */
    int32_t frames_left; /* until then */
    int32_t danger;      /* it trails the one that is asked for */
    int32_t fade_frames; /* how far it has faded in; 0 is silence */
    int32_t echo_position;
    float echo[MUSIC_ECHO_FRAMES][MUSIC_CHANNELS];
};

/*
 * Renders the next block, for a danger of 0 to MAX_DANGER. With MUSIC_SILENT it fades out, and from
 * then on returns false and renders nothing.
 */
bool music_render(struct music *music, int32_t danger,
                  int16_t out[MUSIC_BLOCK_FRAMES][MUSIC_CHANNELS]);

#endif
