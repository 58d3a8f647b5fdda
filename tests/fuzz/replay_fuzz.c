/* Any text is refused or played, and what the game records of it must then hold. */
#include <assert.h>

#include "fuzz/fuzz.h"
#include "match/playback.h"
#include "support/replays.h"

enum {
    LONGEST_TICKS = 600,
    LARGEST_HORDE = 200,
};

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length)
{
    struct replay replay;
    struct error error;
    struct source source = {"fuzz.replay", (const char *)bytes, length};
    if (!replay_read(&replay, source, &shipped_library, &error)) {
        return 0;
    }
    if (replay.last_tick <= LONGEST_TICKS && replay.setup.horde <= LARGEST_HORDE) {
        struct verdict verdict = {0};
        struct playback playback = playback_start(&replay);
        verdict_check(&verdict, &playback);
        playback_free(&playback);
        verdict_free(&verdict);
        struct match *match = match_resume(&replay, replay.last_tick, NULL, &error);
        if (match != NULL) {
            match_end(match);
            verdict = sample_judge(match->recording.bytes);
            assert(verdict.level == VERDICT_PASSED);
            verdict_free(&verdict);
        }
        match_free(match);
    }
    replay_free(&replay);
    return 0;
}
