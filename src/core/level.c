#include "core/level.h"

#include <stdlib.h>
#include <string.h>

#include "base/memory.h"

struct level *level_copy(const struct level *level)
{
    if (level == NULL) {
        return NULL;
    }
    struct level *copy = memory_duplicate(level, 1, sizeof *level);
    copy->text =
        level->text != NULL ? memory_duplicate(level->text, strlen(level->text) + 1, 1) : NULL;
    MEMORY_NEW(copy->waves.items, level->waves.count);
    MEMORY_COPY(copy->waves.items, level->waves.items, level->waves.count);
    return copy;
}

void level_free(struct level *level)
{
    if (level != NULL) {
        free(level->text);
        free(level->waves.items);
        free(level);
    }
}

const struct story_line *level_closing_line(const struct level *level, enum story_measure ending)
{
    for (int32_t i = 0; i < level->story_count; i++) {
        if (level->story[i].from.measure == ending) {
            return &level->story[i];
        }
    }
    return NULL;
}

int32_t medals_count(uint32_t medals)
{
    int32_t count = 0;
    for (; medals != 0; medals >>= 1) {
        count += (int32_t)(medals & 1);
    }
    return count;
}
