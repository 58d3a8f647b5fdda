#include "model/note_list.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "base/text.h"
#include "base/utf8.h"

void note_clean(char out[NOTE_BYTES], const char *text)
{
    text_sanitize(out, NOTE_BYTES, text);
    out[utf8_span(out, MAX_NOTE_CHARACTERS)] = '\0';
}

void note_list_add(struct note_list *list, int32_t tick, int32_t seat, const char *text)
{
    assert(list->count == 0 || list->items[list->count - 1].tick <= tick);
    MEMORY_RESERVE(list->items, list->capacity, list->count + 1);
    list->items[list->count++] =
        (struct dated_note){tick, seat, memory_duplicate(text, strlen(text) + 1, 1)};
}

void note_list_free(struct note_list *list)
{
    for (int32_t i = 0; i < list->count; i++) {
        free(list->items[i].text);
    }
    free(list->items);
    *list = (struct note_list){0};
}

/* Binary search. */
int32_t note_list_count_by(const struct note_list *list, int32_t tick)
{
    int32_t low = 0;
    int32_t high = list->count;
    while (low < high) {
        int32_t middle = low + (high - low) / 2;
        if (list->items[middle].tick <= tick) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

const struct dated_note *note_list_find(const struct note_list *list, int32_t seat, int32_t tick,
                                        int32_t direction)
{
    int32_t first =
        direction > 0 ? note_list_count_by(list, tick) : note_list_count_by(list, tick - 1) - 1;
    for (int32_t i = first; i >= 0 && i < list->count; i += direction) {
        if (list->items[i].seat == seat) {
            return &list->items[i];
        }
    }
    return NULL;
}
