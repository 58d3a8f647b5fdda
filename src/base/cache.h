/* For data too large for the processor's caches. Nothing here changes a result. */
#ifndef REDOUBT_BASE_CACHE_H
#define REDOUBT_BASE_CACHE_H

#include <stddef.h>

enum {
    CACHE_LINE_BYTES = 64,
};

/* Starts to load the line that holds `address` into the second-level cache, and does not wait. */
static inline void cache_prefetch(const void *address)
{
#ifdef __GNUC__
    __builtin_prefetch(address, 0, 2);
    /* Without this, gcc drops each call of a function that does nothing but prefetch. */
    __asm__ volatile("");
#else
    (void)address;
#endif
}

/* Like memory_resize(), but the array starts on a line, so that no small item lies across two. */
__attribute__((returns_nonnull)) void *cache_resize_aligned(void *items, size_t old_count,
                                                            size_t new_count, size_t item_bytes);

#define CACHE_RESIZE_ALIGNED(pointer, old_count, new_count)                                \
    ((pointer) = cache_resize_aligned((pointer), (size_t)(old_count), (size_t)(new_count), \
                                      sizeof *(pointer)))

#endif
