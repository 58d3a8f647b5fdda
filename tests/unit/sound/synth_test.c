/* The shipped cues and music, measured as samples. */
#include <stdlib.h>

#include "base/integer.h"
#include "sound/music.h"
#include "support/harness.h"
#include "support/shipped_content.h"

enum {
    EDGE_FRAMES = 4,
    EDGE_LEVEL = INT16_MAX / 200,
};

static int peak_of(const int16_t samples[], int count)
{
    int peak = 0;
    for (int i = 0; i < count; i++) {
        peak = int_max(peak, abs(samples[i]));
    }
    return peak;
}

TEST(a_note_has_its_pitch)
{
    const struct cue second_of_a4 = {
        .step_ms = 990,
        .part_count = 1,
        .parts = {{.instrument = {.cutoff_hz = 100, .attack_ms = 10, .release_ms = 10},
                   .volume_pct = 50,
                   .length_steps = 1,
                   .note_count = 1,
                   .notes = {{0, 1, 69}}}},
    };
    int32_t count;
    int16_t *samples = synth_render_cue(&second_of_a4, &count);
    int cycles = 0;
    for (int i = 1; i < count; i++) {
        cycles += samples[i - 1] <= 0 && samples[i] > 0;
    }
    ck_assert_int_eq(count, SYNTH_FRAMES_PER_SECOND);
    ck_assert_int_eq(cycles, 440);
    ck_assert_int_le(abs(peak_of(samples, count) - INT16_MAX / 2), 2);
    free(samples);
}

TEST(a_loud_sample_is_compressed_and_never_wraps)
{
    ck_assert_int_lt(synth_to_pcm(0.9F), synth_to_pcm(1.1F));
    ck_assert_int_eq(synth_to_pcm(40), INT16_MAX);
    ck_assert_int_eq(synth_to_pcm(-40), -INT16_MAX);
}

TEST(every_cue_is_audible_with_headroom_and_starts_and_ends_without_a_click)
{
    const struct sound_bank *bank = shipped_sounds();
    for (int cue = 0; cue < bank->cue_count; cue++) {
        const char *name = cue < CUE_KIND_COUNT ? cue_names[cue] : bank->cues[cue].tower;
        int32_t count;
        int16_t *samples = synth_render_cue(&bank->cues[cue], &count);
        int peak = peak_of(samples, count);
        ck_assert_msg(peak > INT16_MAX / 25 && peak < INT16_MAX * 4 / 5, "%s: %d", name, peak);
        ck_assert_msg(peak_of(samples, EDGE_FRAMES) < EDGE_LEVEL, "%s starts with a click", name);
        ck_assert_msg(peak_of(samples + count - EDGE_FRAMES, EDGE_FRAMES) < EDGE_LEVEL,
                      "%s ends with a click", name);
        free(samples);
    }
}

static void expect_d_minor(const struct part parts[], int count)
{
    static const bool is_in_scale[12] = {
        [0] = true, [2] = true, [4] = true, [5] = true, [7] = true, [9] = true, [10] = true};
    for (int i = 0; i < count; i++) {
        for (int note = 0; note < parts[i].note_count; note++) {
            ck_assert(is_in_scale[parts[i].notes[note].pitch % 12]);
        }
    }
}

TEST(all_is_in_one_key_and_the_music_is_in_whole_bars)
{
    const struct sound_bank *bank = shipped_sounds();
    for (int cue = 0; cue < bank->cue_count; cue++) {
        expect_d_minor(bank->cues[cue].parts, bank->cues[cue].part_count);
    }
    expect_d_minor(bank->music.parts, bank->music.part_count);
    for (int i = 0; i < bank->music.part_count; i++) {
        ck_assert_int_eq(bank->music.parts[i].length_steps % 8, 0);
    }
}

TEST(every_tower_that_fires_has_a_shot_of_its_own)
{
    const struct content *content = shipped_content();
    int count = 0;
    for (int i = 0; i < content->counts[SECTION_BUILDINGS]; i++) {
        const struct building_kind *kind = &content->buildings[i];
        if (kind->role == ROLE_TOWER && kind->tiers[0].weapon.attack != ATTACK_NONE) {
            ck_assert_msg(sound_bank_find_shot(shipped_sounds(), kind->label.id) != CUE_SHOT,
                          "%s has none", kind->label.id);
            count++;
        }
    }
    ck_assert_int_eq(count, shipped_sounds()->cue_count - CUE_KIND_COUNT);
}

static struct music music;
static int16_t block[MUSIC_BLOCK_FRAMES][MUSIC_CHANNELS];

/* Returns how many steps began. */
static int64_t play_music(int danger, int block_count)
{
    int64_t first_step = music.step;
    for (int i = 0; i < block_count; i++) {
        ck_assert(music_render(&music, danger, block));
    }
    return music.step - first_step;
}

TEST(the_music_quickens_soon_and_calms_slowly)
{
    music = (struct music){.score = &shipped_sounds()->music};
    int64_t calm_steps = play_music(0, 20);
    play_music(MAX_DANGER, 25);
    ck_assert_int_eq(music.danger, MAX_DANGER);
    ck_assert_int_ge(play_music(0, 20), calm_steps + 2);
    ck_assert_int_gt(music.danger, MAX_DANGER / 2);
}

TEST(the_music_fades_out_and_comes_back_at_the_new_danger)
{
    music = (struct music){.score = &shipped_sounds()->music};
    ck_assert(!music_render(&music, MUSIC_SILENT, block));
    play_music(MAX_DANGER, 5);
    play_music(MUSIC_SILENT, 3);
    ck_assert_int_lt(peak_of(block[MUSIC_BLOCK_FRAMES - 1], MUSIC_CHANNELS), 2);
    ck_assert(!music_render(&music, MUSIC_SILENT, block));
    play_music(0, 1);
    ck_assert_int_lt(peak_of(block[0], MUSIC_CHANNELS), 2);
    ck_assert_int_eq(music.danger, 0);
}
