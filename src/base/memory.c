#include "base/memory.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

enum {
    SMALLEST_CAPACITY = 8,
};

static void (*on_exhausted)(void);

void memory_on_exhausted(void (*handler)(void))
{
    on_exhausted = handler;
}

void memory_exhausted(void)
{
    if (on_exhausted != NULL) {
        on_exhausted();
    }
    abort();
}

void *memory_new(size_t count, size_t item_bytes)
{
    void *items = calloc(count > 0 ? count : 1, item_bytes);
    if (items == NULL) {
        memory_exhausted();
    }
    return items;
}

void *memory_new_unset(size_t count, size_t item_bytes)
{
    return memory_resize_unset(NULL, count, item_bytes);
}

void *memory_resize_unset(void *items, size_t count, size_t item_bytes)
{
    assert(item_bytes > 0 && count <= SIZE_MAX / item_bytes);
    void *resized = realloc(items, count > 0 ? count * item_bytes : 1);
    if (resized == NULL) {
        memory_exhausted();
    }
    return resized;
}

void *memory_resize(void *items, size_t old_count, size_t new_count, size_t item_bytes)
{
    char *resized = memory_resize_unset(items, new_count, item_bytes);
    if (new_count > old_count) {
        memset(resized + old_count * item_bytes, 0, (new_count - old_count) * item_bytes);
    }
    return resized;
}

void *memory_grow(void *items, int32_t *capacity, int32_t needed, size_t item_bytes)
{
    assert(needed <= INT32_MAX / 2);
    int32_t grown = *capacity > 0 ? *capacity : SMALLEST_CAPACITY;
    while (grown < needed) {
        grown *= 2;
    }
    items = memory_resize(items, (size_t)*capacity, (size_t)grown, item_bytes);
    *capacity = grown;
    return items;
}

void *memory_duplicate(const void *items, size_t count, size_t item_bytes)
{
    void *copy = memory_new_unset(count, item_bytes);
    memory_copy(copy, items, count * item_bytes);
    return copy;
}
