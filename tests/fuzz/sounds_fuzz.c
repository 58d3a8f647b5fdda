/* Any bank that is taken can be played. */
#include <assert.h>
#include <stdlib.h>

#include "base/memory.h"
#include "format/sound_file.h"
#include "fuzz/fuzz.h"
#include "sound/music.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length)
{
    struct error error;
    struct sound_bank *bank = sound_file_read(fuzz_source(bytes, length), &error);
    if (bank == NULL) {
        return 0;
    }
    int32_t frame_count;
    int16_t *samples = synth_render_cue(&bank->cues[bank->cue_count - 1], &frame_count);
    assert(frame_count > 0 && samples[0] == 0);
    free(samples);

    struct music *music = memory_new(1, sizeof *music);
    int16_t block[MUSIC_BLOCK_FRAMES][MUSIC_CHANNELS];
    music->score = &bank->music;
    music_render(music, MAX_DANGER, block);
    free(music);
    free(bank);
    return 0;
}
