#include "sound/music.h"

#include "base/integer.h"

#define ECHO_GAIN 0.35f

/* Keeps a dying echo from reaching the subnormal numbers, which are slow. */
#define ECHO_FLOOR 1e-12f

enum {
    /* Danger in a block. The music answers a threat within 2.5 s, and takes 10 s to calm down. */
    RISE_PER_BLOCK = 4,
    FALL_PER_BLOCK = 1,

    /* A part fades over this much danger, beyond either end of its range. */
    PART_FADE_DANGER = 12,
    FADE_FRAMES = 3 * MUSIC_BLOCK_FRAMES,
};

/* A note keeps the gain and the length that it starts with, so a change of danger cannot click. */
static void start_step(struct music *music)
{
    const struct music_score *score = music->score;
    int32_t danger = music->danger;
    int32_t step_frames = synth_frames_in(
        score->calm_step_ms + (score->tense_step_ms - score->calm_step_ms) * danger / MAX_DANGER);
    for (int32_t i = 0; i < score->part_count; i++) {
        const struct part *part = &score->parts[i];
        int32_t outside = int_abs(danger - int_clamp(danger, part->from_danger, part->to_danger));
        if (outside < PART_FADE_DANGER) {
            synth_start_step(&music->synth, part, (int32_t)(music->step % part->length_steps),
                             step_frames, 1 - (float)outside / PART_FADE_DANGER);
        }
    }
    music->step++;
    music->frames_left = step_frames;
}

static void render_notes(struct music *music, float out[MUSIC_BLOCK_FRAMES])
{
    for (int32_t done = 0; done < MUSIC_BLOCK_FRAMES;) {
        if (music->frames_left == 0) {
            start_step(music);
        }
        int32_t count = int_min(music->frames_left, MUSIC_BLOCK_FRAMES - done);
        synth_render(&music->synth, out + done, count);
        music->frames_left -= count;
        done += count;
    }
}

/* A ping-pong delay, which makes the notes stereo: each echo comes from the other side. */
static void add_echo(struct music *music, float sample, float out[MUSIC_CHANNELS])
{
    float *delayed = music->echo[music->echo_position];
    float left = delayed[0];
    float right = delayed[1];
    out[0] = sample + left;
    out[1] = sample + right;
    delayed[0] = ECHO_GAIN * (sample + right) + ECHO_FLOOR;
    delayed[1] = (1 - ECHO_GAIN) * left;
    music->echo_position = (music->echo_position + 1) % MUSIC_ECHO_FRAMES;
}

bool music_render(struct music *music, int32_t danger,
                  int16_t out[MUSIC_BLOCK_FRAMES][MUSIC_CHANNELS])
{
    bool is_wanted = danger != MUSIC_SILENT;
    if (!is_wanted && music->fade_frames == 0) {
        return false;
    }
    if (music->fade_frames == 0) {
        music->danger = danger;
    } else if (is_wanted) {
        music->danger += int_clamp(danger - music->danger, -FALL_PER_BLOCK, RISE_PER_BLOCK);
    }
    float notes[MUSIC_BLOCK_FRAMES] = {0};
    render_notes(music, notes);
    for (int32_t i = 0; i < MUSIC_BLOCK_FRAMES; i++) {
        float frame[MUSIC_CHANNELS];
        add_echo(music, notes[i], frame);
        music->fade_frames = int_clamp(music->fade_frames + (is_wanted ? 1 : -1), 0, FADE_FRAMES);
        for (int32_t channel = 0; channel < MUSIC_CHANNELS; channel++) {
            out[i][channel] =
                synth_to_pcm(frame[channel] * (float)music->fade_frames / FADE_FRAMES);
        }
    }
    return true;
}
