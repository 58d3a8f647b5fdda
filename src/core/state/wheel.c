#include "core/state/wheel.h"

#include <stdlib.h>

#include "base/memory.h"

void wheel_free(struct wheel *wheel)
{
    free(wheel->words);
    *wheel = (struct wheel){0};
}

void wheel_restart(struct wheel *wheel, int32_t tick, int32_t count)
{
    wheel->width = count / WHEEL_WORD_BITS + 1;
    MEMORY_RESERVE(wheel->words, wheel->capacity, wheel->width * WHEEL_TICKS);
    MEMORY_CLEAR(wheel->words, wheel->width * WHEEL_TICKS);
    for (int32_t item = 0; item < count; item++) {
        wheel_schedule(wheel, item, tick);
    }
}
