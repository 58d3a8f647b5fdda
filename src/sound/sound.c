#include "sound/sound.h"

#include <stdlib.h>

#include "base/memory.h"
#include "core/game.h"
#include "format/sound_file.h"
#include "sound/cues.h"
#include "sound/mixer.h"
#include "store/shipped.h"
#include "sys/clock.h"
#include "sys/notice.h"
#include "sys/stream.h"

struct sound {
    const struct settings *settings;
    const char *why_disabled;
    struct error failure; /* to start */
    int32_t danger;

    /* Once it has started. */
    struct sound_bank *bank;
    struct mixer *mixer;
    struct cue_limiter limiter;
};

static bool is_over_ssh(void)
{
    static const char *const variables[] = {"SSH_CONNECTION", "SSH_CLIENT", "SSH_TTY"};
    for (int32_t i = 0; i < COUNT_OF(variables); i++) {
        const char *value = getenv(variables[i]);
        if (value != NULL && value[0] != '\0') {
            return true;
        }
    }
    return false;
}

static const char *why_disabled(bool is_kiosk)
{
    if (is_kiosk) {
        return "A kiosk has no sound: it would play on the server, and not where you are.";
    }
    if (is_over_ssh()) {
        return "There is no sound over SSH: it would play on the machine that you have logged in "
               "to, and not where you are.";
    }
    return WITH_SOUND ? NULL
                      : "This copy of the game was built without OpenAL, so it has no sound.";
}

struct sound *sound_new(const struct settings *settings, bool is_kiosk)
{
    struct sound *sound = memory_new(1, sizeof *sound);
    sound->settings = settings;
    sound->why_disabled = why_disabled(is_kiosk);
    sound->danger = MUSIC_SILENT;
    return sound;
}

void sound_free(struct sound *sound)
{
    if (sound->mixer != NULL) {
        mixer_stop(sound->mixer);
        stream_unmute_errors();
    }
    free(sound->bank);
    free(sound);
}

static struct sound_bank *load_bank(struct error *error)
{
    char path[FILE_PATH_BYTES];
    struct buffer text = {0};
    struct sound_bank *bank = NULL;
    if (shipped_path(path, SOUND_FILE_SHIPPED, error) &&
        file_read(path, SOUND_FILE_MAX_BYTES, &text, error)) {
        bank = sound_file_read((struct source){path, buffer_text(&text), text.length}, error);
    }
    buffer_free(&text);
    return bank;
}

static void start(struct sound *sound)
{
    sound->bank = load_bank(&sound->failure);
    sound->mixer = sound->bank != NULL ? mixer_start(sound->bank, &sound->failure) : NULL;
    if (sound->mixer == NULL) {
        notice_post("warning: there was no sound: %s", sound->failure.text);
        return;
    }
    /* OpenAL and ALSA print their complaints, which would land on the game's screen. */
    stream_mute_errors();
}

/* Tells the mixer what is wanted now, and starts it if need be. False if there is none. */
static bool update_mixer(struct sound *sound)
{
    static const int32_t gains_pct[VOLUME_COUNT] = {0, 25, 50, 100};
    const struct settings *settings = sound->settings;
    bool has_tried = sound->mixer != NULL || sound->failure.text[0] != '\0';
    if (settings_have_sound(settings) && sound->why_disabled == NULL && !has_tried) {
        start(sound);
    }
    if (sound->mixer != NULL) {
        mixer_set(sound->mixer, (struct mix){gains_pct[settings->sound], gains_pct[settings->music],
                                             sound->danger});
    }
    return sound->mixer != NULL;
}

void sound_play_frame(struct sound *sound, const struct frame *frame, int32_t seat)
{
    if (update_mixer(sound)) {
        struct placed_cue cues[MAX_CUES];
        int32_t count =
            cues_choose(&sound->limiter, sound->bank, frame, seat, clock_now_ms(), cues);
        for (int32_t i = 0; i < count; i++) {
            mixer_play(sound->mixer, cues[i]);
        }
    }
}

void sound_play(struct sound *sound, enum cue_kind cue)
{
    if (update_mixer(sound) &&
        cues_admit(&sound->limiter, sound->bank, (int32_t)cue, clock_now_ms())) {
        mixer_play(sound->mixer, (struct placed_cue){.cue = (int32_t)cue});
    }
}

void sound_set_music(struct sound *sound, int32_t danger)
{
    sound->danger = danger;
    update_mixer(sound);
}

void sound_follow_game(struct sound *sound, const struct frame *frame, bool is_paused)
{
    if (sound->settings->music == VOLUME_OFF || game_is_over(frame->board)) {
        sound_set_music(sound, MUSIC_SILENT);
    } else {
        sound_set_music(sound, is_paused ? 0 : cues_danger(frame));
    }
}

const char *sound_why_disabled(const struct sound *sound)
{
    return sound->why_disabled;
}

struct error sound_failure(const struct sound *sound)
{
    return sound->mixer != NULL ? mixer_failure(sound->mixer) : sound->failure;
}
