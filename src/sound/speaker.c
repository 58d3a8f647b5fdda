#include "sound/speaker.h"

#include <math.h>
#include <stdlib.h>

#include "base/memory.h"
#include "sound/openal.h"
#include "sys/clock.h"

/* 26 degrees. OpenAL's loudspeakers stand at 30, and a sound in one ear alone is tiring. */
#define WIDEST_PAN_RADIANS 0.45f

enum {
    CUE_SOURCES = 24,
    MUSIC_BUFFERS = 4,
    FADE_OUT_MS = 40,
};

struct speaker {
    struct openal al;
    const struct sound_bank *bank;
    enum speaker_output output;
    ALCdevice *device;
    ALCcontext *context;

    ALuint cue_sources[CUE_SOURCES];
    ALuint cue_buffers[MAX_CUES]; /* each is 0 until its cue is first played */
    int32_t cue_gain_pct;

    ALuint music_source;
    ALuint music_buffers[MUSIC_BUFFERS]; /* a ring: they are queued, and come back, in order */
    int32_t next_music_buffer;
    struct music music;
};

static bool open_context(struct speaker *speaker)
{
    /* Plain panning, even on headphones, and a limiter for when loud cues coincide. */
    /* clang-format off */
    static const ALCint for_device[] = {
        ALC_HRTF_SOFT, ALC_FALSE,
        ALC_OUTPUT_LIMITER_SOFT, ALC_TRUE,
        0,
    };
    static const ALCint for_loopback[] = {
        ALC_HRTF_SOFT, ALC_FALSE,
        ALC_OUTPUT_LIMITER_SOFT, ALC_TRUE,
        ALC_FREQUENCY, SYNTH_FRAMES_PER_SECOND,
        ALC_FORMAT_CHANNELS_SOFT, ALC_STEREO_SOFT,
        ALC_FORMAT_TYPE_SOFT, ALC_FLOAT_SOFT,
        0,
    };
    /* clang-format on */
    const struct openal *al = &speaker->al;
    bool is_loopback = speaker->output == SPEAKER_LOOPBACK;
    speaker->device = is_loopback ? al->alcLoopbackOpenDeviceSOFT(NULL) : al->alcOpenDevice(NULL);
    if (speaker->device != NULL) {
        speaker->context =
            al->alcCreateContext(speaker->device, is_loopback ? for_loopback : for_device);
    }
    return speaker->context != NULL && al->alcMakeContextCurrent(speaker->context);
}

static bool make_sources(struct speaker *speaker)
{
    const struct openal *al = &speaker->al;
    al->alGenSources(CUE_SOURCES, speaker->cue_sources);
    al->alGenSources(1, &speaker->music_source);
    al->alGenBuffers(MUSIC_BUFFERS, speaker->music_buffers);
    return al->alGetError() == AL_NO_ERROR;
}

static void free_speaker(struct speaker *speaker)
{
    const struct openal *al = &speaker->al;
    if (speaker->context != NULL) {
        al->alcMakeContextCurrent(NULL);
        al->alcDestroyContext(speaker->context);
    }
    if (speaker->device != NULL) {
        al->alcCloseDevice(speaker->device);
    }
    free(speaker);
}

struct speaker *speaker_open(const struct sound_bank *bank, enum speaker_output output,
                             struct error *error)
{
    struct speaker *speaker = memory_new(1, sizeof *speaker);
    speaker->bank = bank;
    speaker->output = output;
    speaker->music.score = &bank->music;
    if (openal_load(&speaker->al, error)) {
        if (open_context(speaker) && make_sources(speaker)) {
            return speaker;
        }
        error_format(error, "no output device could be opened");
    }
    free_speaker(speaker);
    return NULL;
}

void speaker_close(struct speaker *speaker)
{
    const struct openal *al = &speaker->al;
    if (speaker->output == SPEAKER_DEVICE) {
        /* OpenAL ramps a change of gain, where stopping at once would click. */
        al->alListenerf(AL_GAIN, 0);
        clock_sleep_ms(FADE_OUT_MS);
    }
    al->alDeleteSources(CUE_SOURCES, speaker->cue_sources);
    al->alDeleteSources(1, &speaker->music_source);
    al->alDeleteBuffers(MAX_CUES, speaker->cue_buffers);
    al->alDeleteBuffers(MUSIC_BUFFERS, speaker->music_buffers);
    free_speaker(speaker);
}

static ALint ask_source(const struct speaker *speaker, ALuint source, ALenum property)
{
    ALint value = 0;
    speaker->al.alGetSourcei(source, property, &value);
    return value;
}

static void stream_music(struct speaker *speaker, int32_t danger)
{
    const struct openal *al = &speaker->al;
    ALuint source = speaker->music_source;

    /* Asked first: if it stopped after the unqueueing, a restart would repeat what it had played.
     */
    bool is_playing = ask_source(speaker, source, AL_SOURCE_STATE) == AL_PLAYING;
    ALuint played[MUSIC_BUFFERS];
    al->alSourceUnqueueBuffers(source, ask_source(speaker, source, AL_BUFFERS_PROCESSED), played);

    int16_t block[MUSIC_BLOCK_FRAMES][MUSIC_CHANNELS];
    ALint queued = ask_source(speaker, source, AL_BUFFERS_QUEUED);
    for (; queued < MUSIC_BUFFERS && music_render(&speaker->music, danger, block); queued++) {
        ALuint buffer = speaker->music_buffers[speaker->next_music_buffer];
        speaker->next_music_buffer = (speaker->next_music_buffer + 1) % MUSIC_BUFFERS;
        al->alBufferData(buffer, AL_FORMAT_STEREO16, block, sizeof block, SYNTH_FRAMES_PER_SECOND);
        al->alSourceQueueBuffers(source, 1, &buffer);
    }
    /* A source stops when its queue runs out: after a silence, or while the process is suspended.
     */
    if (!is_playing && queued > 0) {
        al->alSourcePlay(source);
    }
}

bool speaker_update(struct speaker *speaker, struct mix mix, struct error *error)
{
    const struct openal *al = &speaker->al;
    ALCint is_connected = ALC_TRUE;
    al->alcGetIntegerv(speaker->device, ALC_CONNECTED, 1, &is_connected);
    if (!is_connected) {
        return error_set(error, "the output device was disconnected");
    }
    speaker->cue_gain_pct = mix.cue_gain_pct;
    al->alSourcef(speaker->music_source, AL_GAIN, (float)mix.music_gain_pct / 100);
    stream_music(speaker, mix.music_gain_pct > 0 ? mix.danger : MUSIC_SILENT);
    return true;
}

static ALuint cue_buffer(struct speaker *speaker, int32_t cue)
{
    ALuint *buffer = &speaker->cue_buffers[cue];
    if (*buffer == 0) {
        int32_t frame_count;
        int16_t *samples = synth_render_cue(&speaker->bank->cues[cue], &frame_count);
        speaker->al.alGenBuffers(1, buffer);
        speaker->al.alBufferData(*buffer, AL_FORMAT_MONO16, samples,
                                 frame_count * (ALsizei)sizeof *samples, SYNTH_FRAMES_PER_SECOND);
        free(samples);
    }
    return *buffer;
}

void speaker_play(struct speaker *speaker, struct placed_cue placed)
{
    const struct openal *al = &speaker->al;
    for (int32_t i = 0; i < CUE_SOURCES && speaker->cue_gain_pct > 0; i++) {
        ALuint source = speaker->cue_sources[i];
        if (ask_source(speaker, source, AL_SOURCE_STATE) != AL_PLAYING) {
            /* On a circle round the listener, who faces -z, so that distance changes nothing. */
            float angle = WIDEST_PAN_RADIANS * (float)placed.pan_pct / 100;
            al->alSource3f(source, AL_POSITION, sinf(angle), 0, -cosf(angle));
            al->alSourcef(source, AL_GAIN, (float)speaker->cue_gain_pct / 100);
            al->alSourcei(source, AL_BUFFER, (ALint)cue_buffer(speaker, placed.cue));
            al->alSourcePlay(source);
            return;
        }
    }
}

void speaker_render(struct speaker *speaker, float out[][MUSIC_CHANNELS], int32_t frame_count)
{
    speaker->al.alcRenderSamplesSOFT(speaker->device, out, frame_count);
}
