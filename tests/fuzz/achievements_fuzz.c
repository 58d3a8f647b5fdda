/* Any achievements that are taken can be checked against the content and a career. */
#include <assert.h>

#include "format/achievements_file.h"
#include "fuzz/fuzz.h"
#include "support/shipped_content.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length)
{
    static struct achievements achievements;
    struct error error;
    uint64_t event_kinds;
    if (achievements_read(fuzz_source(bytes, length), &achievements, &error)) {
        achievements_lint(&achievements, shipped_content(), &event_kinds, &error);
        for (int32_t i = 0; i < achievements.count; i++) {
            assert(!career_has_achievement(&(struct career){0}, &achievements.items[i]));
        }
        achievements_free(&achievements);
    }
    return 0;
}
