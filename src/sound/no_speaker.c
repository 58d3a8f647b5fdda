/* What a build without OpenAL has in place of speaker.c. None opens, so none can be used. */
#include <stdlib.h>

#include "sound/speaker.h"

struct speaker *speaker_open(const struct sound_bank *bank, enum speaker_output output,
                             struct error *error)
{
    (void)bank, (void)output;
    error_format(error, "this copy of the game was built without OpenAL");
    return NULL;
}

void speaker_close(struct speaker *speaker)
{
    (void)speaker;
    abort();
}

bool speaker_update(struct speaker *speaker, struct mix mix, struct error *error)
{
    (void)speaker, (void)mix, (void)error;
    abort();
}

void speaker_play(struct speaker *speaker, struct placed_cue placed)
{
    (void)speaker, (void)placed;
    abort();
}
