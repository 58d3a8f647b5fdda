/* The file of instruments, cues and music. SOUNDS in redoubt-content(5) describes it. */
#ifndef REDOUBT_FORMAT_SOUND_FILE_H
#define REDOUBT_FORMAT_SOUND_FILE_H

#include "base/lines.h"
#include "model/sound_bank.h"

/* It is JSON, but under that suffix it would be taken for content. */
#define SOUND_FILE_SUFFIX ".sounds"

/* The one that is played, within the data folder. */
#define SOUND_FILE_SHIPPED "sound/game" SOUND_FILE_SUFFIX

enum {
    SOUND_FILE_MAX_BYTES = 1 << 20,
    SOUND_FILE_MAX_CUE_MS = 5000, /* not counting the release of its last note */
};

/* Release the bank with free(). NULL on failure. */
struct sound_bank *sound_file_read(struct source source, struct error *error);

#endif
