/*
 * OpenAL's functions, loaded when sound is first wanted. Linking to it would make every command
 * load it and its drivers' libraries at start, and fail on a machine that lacks them.
 */
#ifndef REDOUBT_SOUND_OPENAL_H
#define REDOUBT_SOUND_OPENAL_H

#define AL_ALEXT_PROTOTYPES
#include <al.h>
#include <alc.h>
#include <alext.h>

#include "base/error.h"

#define OPENAL_FUNCTIONS(X)      \
    X(alBufferData)              \
    X(alDeleteBuffers)           \
    X(alDeleteSources)           \
    X(alGenBuffers)              \
    X(alGenSources)              \
    X(alGetError)                \
    X(alGetSourcei)              \
    X(alListenerf)               \
    X(alSource3f)                \
    X(alSourcePlay)              \
    X(alSourceQueueBuffers)      \
    X(alSourceUnqueueBuffers)    \
    X(alSourcef)                 \
    X(alSourcei)                 \
    X(alcCloseDevice)            \
    X(alcCreateContext)          \
    X(alcDestroyContext)         \
    X(alcGetIntegerv)            \
    X(alcLoopbackOpenDeviceSOFT) \
    X(alcMakeContextCurrent)     \
    X(alcOpenDevice)             \
    X(alcRenderSamplesSOFT)

struct openal {
#define OPENAL_MEMBER(name) __typeof__(name) *(name);
    OPENAL_FUNCTIONS(OPENAL_MEMBER)
#undef OPENAL_MEMBER
};

/* The library stays loaded: its drivers may leave threads running. */
bool openal_load(struct openal *al, struct error *error);

#endif
