#include "base/cache.h"

#include <assert.h>
#include <stdlib.h>

#include "base/memory.h"

void *cache_resize_aligned(void *items, size_t old_count, size_t new_count, size_t item_bytes)
{
    assert(old_count < new_count && new_count <= (SIZE_MAX - CACHE_LINE_BYTES) / item_bytes);
    size_t lines = (new_count * item_bytes + CACHE_LINE_BYTES - 1) / CACHE_LINE_BYTES;
    char *resized = aligned_alloc(CACHE_LINE_BYTES, lines * CACHE_LINE_BYTES);
    if (resized == NULL) {
        memory_exhausted();
    }
    memory_copy(resized, items, old_count * item_bytes);
    memset(resized + old_count * item_bytes, 0, (new_count - old_count) * item_bytes);
    free(items);
    return resized;
}
