/* What OpenAL mixes, heard through its loopback device; and the thread, with a device that hangs.
 */
#include <math.h>
#include <stdlib.h>
#include <sys/stat.h>

#include "sound/mixer.h"
#include "support/harness.h"
#include "support/scratch.h"
#include "support/shipped_content.h"
#include "sys/clock.h"
#include "sys/thread.h"

#if WITH_SOUND

enum {
    UPDATE_FRAMES = SYNTH_FRAMES_PER_SECOND * SPEAKER_UPDATE_MS / 1000,
};

#define INAUDIBLE 1e-4

struct levels {
    double left; /* these two are root mean squares */
    double right;
    double peak;
    double quietest; /* the lowest peak of any update's frames */
};

static struct speaker *open_loopback(void)
{
    struct error error;
    setenv("ALSOFT_DRIVERS", "null", 1); /* or it would look for the machine's sound server */
    struct speaker *speaker = speaker_open(shipped_sounds(), SPEAKER_LOOPBACK, &error);
    REQUIRE(speaker != NULL, "%s", error.text);
    return speaker;
}

static struct levels hear(struct speaker *speaker, struct mix mix, int duration_ms)
{
    static float frames[UPDATE_FRAMES][MUSIC_CHANNELS];
    struct error error;
    struct levels levels = {.quietest = 1};
    int updates = duration_ms / SPEAKER_UPDATE_MS;
    for (int update = 0; update < updates; update++) {
        REQUIRE(speaker_update(speaker, mix, &error), "%s", error.text);
        speaker_render(speaker, frames, UPDATE_FRAMES);
        double peak = 0;
        for (int i = 0; i < UPDATE_FRAMES; i++) {
            levels.left += frames[i][0] * frames[i][0];
            levels.right += frames[i][1] * frames[i][1];
            peak = fmax(peak, fmaxf(fabsf(frames[i][0]), fabsf(frames[i][1])));
        }
        levels.peak = fmax(levels.peak, peak);
        levels.quietest = fmin(levels.quietest, peak);
    }
    levels.left = sqrt(levels.left / (updates * UPDATE_FRAMES));
    levels.right = sqrt(levels.right / (updates * UPDATE_FRAMES));
    return levels;
}

static struct levels hear_cue(struct speaker *speaker, int gain_pct, int pan_pct)
{
    struct mix mix = {.cue_gain_pct = gain_pct};
    hear(speaker, mix, SPEAKER_UPDATE_MS);
    speaker_play(speaker, (struct placed_cue){CUE_BUILD, pan_pct});
    return hear(speaker, mix, 400);
}

TEST(a_cue_is_panned_and_as_loud_as_it_is_set)
{
    struct speaker *speaker = open_loopback();
    struct levels left = hear_cue(speaker, 100, -100);
    struct levels half_left = hear_cue(speaker, 100, -50);
    struct levels middle = hear_cue(speaker, 100, 0);
    struct levels right = hear_cue(speaker, 100, 100);
    ck_assert_double_gt(left.left, 2 * left.right);
    ck_assert_double_gt(half_left.left, 1.3 * half_left.right);
    ck_assert_double_gt(half_left.right, left.right);
    ck_assert_double_eq_tol(middle.left / middle.right, 1, 0.02);
    ck_assert_double_gt(right.right, 2 * right.left);
    ck_assert_double_eq_tol(hear_cue(speaker, 25, 0).left / middle.left, 0.25, 0.02);
    speaker_close(speaker);
}

TEST(cues_and_music_are_switched_off_apart)
{
    struct speaker *speaker = open_loopback();
    ck_assert_double_lt(hear_cue(speaker, 0, 0).peak, INAUDIBLE);
    ck_assert_double_lt(hear(speaker, (struct mix){100, 0, MAX_DANGER}, 300).peak, INAUDIBLE);
    ck_assert_double_gt(hear(speaker, (struct mix){0, 100, MAX_DANGER}, 300).peak, 0.01);
    speaker_close(speaker);
}

TEST(the_music_streams_without_a_gap_follows_the_danger_and_stops)
{
    struct speaker *speaker = open_loopback();
    hear(speaker, (struct mix){0, 100, 0}, 500);
    struct levels calm = hear(speaker, (struct mix){0, 100, 0}, 2000);
    hear(speaker, (struct mix){0, 100, MAX_DANGER}, 3000);
    struct levels tense = hear(speaker, (struct mix){0, 100, MAX_DANGER}, 2000);
    ck_assert_double_gt(calm.quietest, 0.01);
    ck_assert_double_gt(tense.left, 1.4 * calm.left);
    ck_assert_double_lt(tense.peak, 0.5);

    hear(speaker, (struct mix){0, 100, MUSIC_SILENT}, 800);
    ck_assert_double_lt(hear(speaker, (struct mix){0, 100, MUSIC_SILENT}, 100).peak, INAUDIBLE);
    ck_assert_double_gt(hear(speaker, (struct mix){0, 100, 0}, 500).peak, 0.01);
    speaker_close(speaker);
}

TEST(the_music_goes_on_after_its_queue_has_run_out)
{
    static float frames[SYNTH_FRAMES_PER_SECOND / 2][MUSIC_CHANNELS];
    struct speaker *speaker = open_loopback();
    hear(speaker, (struct mix){0, 100, 0}, 200);
    speaker_render(speaker, frames, COUNT_OF(frames));
    ck_assert_double_lt(fabsf(frames[COUNT_OF(frames) - 1][0]), INAUDIBLE);
    ck_assert_double_gt(hear(speaker, (struct mix){0, 100, 0}, 200).quietest, 0.01);
    speaker_close(speaker);
}

TEST(more_cues_at_once_than_there_are_sources_do_not_clip)
{
    struct speaker *speaker = open_loopback();
    struct mix mix = {100, 100, MAX_DANGER};
    hear(speaker, mix, SPEAKER_UPDATE_MS);
    for (int i = 0; i < 50; i++) {
        speaker_play(speaker, (struct placed_cue){CUE_LEAK, -100});
    }
    double peak = hear(speaker, mix, 500).peak;
    ck_assert_msg(peak > 0.5 && peak <= 1.001, "%f", peak);
    speaker_close(speaker);
}

static struct mixer *start_mixer(const char *configuration)
{
    struct error error;
    scratch_write("alsoft.conf", configuration);
    setenv("ALSOFT_CONF", "alsoft.conf", 1);
    setenv("ALSOFT_DRIVERS", "wave", 1);
    struct mixer *mixer = mixer_start(shipped_sounds(), &error);
    REQUIRE(mixer != NULL, "%s", error.text);
    return mixer;
}

/* The last step of a test, since it may end the process, as the program's main() would. */
static void stop_mixer(struct mixer *mixer)
{
    mixer_stop(mixer);
    if (thread_was_abandoned()) {
        _Exit(EXIT_SUCCESS);
    }
}

static void await_failure(struct mixer *mixer, bool has_failed)
{
    while ((mixer_failure(mixer).text[0] != '\0') != has_failed) {
        clock_sleep_ms(1);
    }
}

TEST(a_device_that_failed_is_tried_again_once_sound_has_been_off)
{
    scratch_enter();
    struct mixer *mixer = start_mixer("[wave]\nfile = later/out.wav\n");
    mixer_set(mixer, (struct mix){.cue_gain_pct = 50});
    await_failure(mixer, true);
    ck_assert_int_eq(mkdir("later", S_IRWXU), 0);
    mixer_set(mixer, (struct mix){0});
    mixer_set(mixer, (struct mix){.cue_gain_pct = 50});
    await_failure(mixer, false);
    struct stat status;
    ck_assert_int_eq(stat("later/out.wav", &status), 0);
    stop_mixer(mixer);
}

/* A pipe that has no reader never opens. */
TEST(a_device_that_hangs_loses_cues_and_makes_no_call_wait)
{
    scratch_enter();
    ck_assert_int_eq(mkfifo("pipe", S_IRWXU), 0);
    struct mixer *mixer = start_mixer("[wave]\nfile = pipe\n");
    mixer_set(mixer, (struct mix){.cue_gain_pct = 50});

    /* The thread empties the queue once, before it opens the device. */
    int accepted = 0;
    for (int i = 0; i < 10 * MIXER_QUEUE_CUES; i++) {
        accepted += mixer_play(mixer, (struct placed_cue){CUE_BUILD, 0});
    }
    ck_assert_int_ge(accepted, MIXER_QUEUE_CUES);
    ck_assert_int_le(accepted, 2 * MIXER_QUEUE_CUES);
    stop_mixer(mixer);
}

#else

TEST(a_build_without_openal_opens_no_speaker)
{
    struct error error;
    ck_assert_ptr_null(speaker_open(shipped_sounds(), SPEAKER_LOOPBACK, &error));
    ck_assert_contains(error.text, "built without OpenAL");
}

#endif
