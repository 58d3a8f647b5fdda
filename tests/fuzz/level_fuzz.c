/* Any text as a level. One that is accepted is played for a while, and must read back as itself. */
#include <string.h>

#include "fuzz/fuzz.h"
#include "match/match.h"
#include "support/levels.h"
#include "support/require.h"

enum {
    PLAYED_TICKS = 60,
};

static void play(const struct level_sample *sample)
{
    struct match *match = match_new(&sample->setup, &sample->loader.content);
    for (int32_t tick = 0; tick < PLAYED_TICKS; tick++) {
        match_issue(match, &(struct command){.kind = tick % 2 == 0 ? COMMAND_WAVE : COMMAND_SKIP});
        match_step(match);
    }
    match_free(match);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length)
{
    struct level_sample sample;
    struct error error;
    if (level_sample_try(&sample, fuzz_source(bytes, length), &error)) {
        struct level *first = level_copy(sample.setup.level);
        play(&sample);
        REQUIRE(level_file_reread(&sample.setup, &sample.loader.content, &error), "%s", error.text);
        REQUIRE(strcmp(first->text, sample.setup.level->text) == 0, "%s", first->text);
        level_free(first);
    }
    level_sample_free(&sample);
    return 0;
}
