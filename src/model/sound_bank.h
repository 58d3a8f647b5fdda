/* The cues and the music as notes, which sound/synth.h turns into samples. It holds no pointer. */
#ifndef REDOUBT_MODEL_SOUND_BANK_H
#define REDOUBT_MODEL_SOUND_BANK_H

#include <stdbool.h>
#include <stdint.h>

#include "core/content/label.h"

enum {
    MAX_CUES = 96,
    MAX_CUE_PARTS = 3,
    MAX_MUSIC_PARTS = 12,
    MAX_PART_NOTES = 128,
    MAX_DANGER = 100,
};

/* The cues that every bank has. Those of particular towers follow them. */
enum cue_kind {
    CUE_BUILD,
    CUE_UPGRADE,
    CUE_SELL,
    CUE_UNDO,
    CUE_REFUSAL,
    CUE_DRAFT,
    CUE_GAIN,
    CUE_SEND,
    CUE_WAVE,
    CUE_CLEARED,
    CUE_SHOT,
    CUE_KILL,
    CUE_LEAK,
    CUE_BROKEN,
    CUE_BOSS_ENTRY,
    CUE_BOSS_WARNING,
    CUE_BOSS_MOVE,
    CUE_BOSS_DEATH,
    CUE_VICTORY,
    CUE_DEFEAT,
    CUE_KIND_COUNT,
};

extern const char *const cue_names[CUE_KIND_COUNT];

/* A sine wave whose phase a second one modulates (two-operator FM), mixed with noise. */
struct instrument {
    int32_t ratio_pct;      /* the second wave's frequency, against the note's */
    int32_t brightness_pct; /* the index of modulation, at the loudest point of a note */
    int32_t noise_pct;
    int32_t cutoff_hz; /* of the low-pass filter on the noise */
    int32_t attack_ms;
    int32_t half_life_ms; /* of the amplitude; 0 if a note does not decay */
    int32_t release_ms;   /* after the note's last step */
    int32_t bend;         /* a note starts this many semitones above its pitch */
    int32_t bend_ms;      /* the half-life of that */
};

struct note {
    int16_t step;
    int16_t length_steps;
    int16_t pitch; /* in semitones, as MIDI counts: 69 is A4, 440 Hz */
};

struct part {
    struct instrument instrument;
    int32_t volume_pct;
    int32_t from_danger; /* a part of the music plays within these */
    int32_t to_danger;
    int32_t length_steps;
    int32_t note_count;
    struct note notes[MAX_PART_NOTES]; /* in order of step */
};

struct cue {
    char tower[ID_BYTES]; /* whose shot it is; empty for an `enum cue_kind` */
    int32_t step_ms;
    int32_t gap_ms; /* the least time from one playing to the next */
    int32_t part_count;
    struct part parts[MAX_CUE_PARTS];
};

/* Each part repeats at its own length. */
struct music_score {
    int32_t calm_step_ms;
    int32_t tense_step_ms;
    int32_t part_count;
    struct part parts[MAX_MUSIC_PARTS];
};

struct sound_bank {
    int32_t cue_count;
    struct cue cues[MAX_CUES];
    struct music_score music;
};

/* The cue of that tower's shot, or CUE_SHOT if it has none of its own. */
int32_t sound_bank_find_shot(const struct sound_bank *bank, const char *tower);

#endif
