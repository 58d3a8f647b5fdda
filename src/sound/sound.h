/*
 * Sound, as the screens see it. Nothing is read, loaded or started until something is to be heard,
 * and no call waits for the device. If there can be no sound, every call does nothing.
 *
 * sound.c decides whether there may be any; cues.c chooses it; mixer.c is the thread; speaker.c
 * drives OpenAL; and music.c and synth.c make the samples.
 */
#ifndef REDOUBT_SOUND_SOUND_H
#define REDOUBT_SOUND_SOUND_H

#include "model/frame.h"
#include "model/settings.h"
#include "model/sound_bank.h"
#include "sound/music.h"

struct sound;

/* Borrows the settings. A change to them takes effect at the next call. */
struct sound *sound_new(const struct settings *settings, bool is_kiosk);

/* Waits a moment at most for the device to close. */
void sound_free(struct sound *sound);

/* Plays the cues of a frame's events. */
void sound_play_frame(struct sound *sound, const struct frame *frame, int32_t seat);

/* Plays one from the middle. */
void sound_play(struct sound *sound, enum cue_kind cue);

/* The music follows the board's danger. It is calm in a pause, and stops when the game is over. */
void sound_follow_game(struct sound *sound, const struct frame *frame, bool is_paused);

/* For a screen with no game to follow: a danger, or MUSIC_SILENT. */
void sound_set_music(struct sound *sound, int32_t danger);

/* Why sound is never tried in this process, whatever the settings; or NULL. */
const char *sound_why_disabled(const struct sound *sound);

/* Why it was tried and failed. The text is empty if it has not, so far. */
struct error sound_failure(const struct sound *sound);

#endif
