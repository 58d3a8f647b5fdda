/*
 * Allocation that does not return if it fails. Every input has a limit that is checked before
 * memory is asked for, so running out is rare, and ends the process. Release with free().
 */
#ifndef REDOUBT_BASE_MEMORY_H
#define REDOUBT_BASE_MEMORY_H

#include <stddef.h>
#include <stdint.h>
#include <string.h>

/* Names the function that ends the process then, in place of abort(). Call it before any thread. */
void memory_on_exhausted(void (*handler)(void));

/* For memory that a library could not get. */
_Noreturn void memory_exhausted(void);

/* `count` zeroed items. Never NULL, even for none. */
__attribute__((returns_nonnull)) void *memory_new(size_t count, size_t item_bytes);

/* The same without the zeroing. For a small block, calloc() is several times as slow as malloc().
 */
__attribute__((returns_nonnull)) void *memory_new_unset(size_t count, size_t item_bytes);

/* Resizes an array, which may be NULL. Items beyond `old_count` are zeroed. */
__attribute__((returns_nonnull)) void *memory_resize(void *items, size_t old_count,
                                                     size_t new_count, size_t item_bytes);

/* The same without the zeroing, which takes tenths of a second in a search of the largest map. */
__attribute__((returns_nonnull)) void *memory_resize_unset(void *items, size_t count,
                                                           size_t item_bytes);

/* Doubles an array, and `*capacity` with it, until it holds `needed` items. */
void *memory_grow(void *items, int32_t *capacity, int32_t needed, size_t item_bytes);

/* The same, at no cost when there is room already. */
static inline void *memory_reserve(void *items, int32_t *capacity, int32_t needed,
                                   size_t item_bytes)
{
    return needed <= *capacity ? items : memory_grow(items, capacity, needed, item_bytes);
}

__attribute__((returns_nonnull)) void *memory_duplicate(const void *items, size_t count,
                                                        size_t item_bytes);

/* memcpy, except that with no bytes to copy either pointer may be NULL. */
static inline void memory_copy(void *to, const void *from, size_t bytes)
{
    if (bytes > 0) {
        memcpy(to, from, bytes);
    }
}

/* Typed forms: `pointer` is an lvalue, evaluated more than once. */
#define MEMORY_NEW(pointer, count) ((pointer) = memory_new((size_t)(count), sizeof *(pointer)))
#define MEMORY_RESIZE(pointer, old_count, new_count) \
    ((pointer) =                                     \
         memory_resize((pointer), (size_t)(old_count), (size_t)(new_count), sizeof *(pointer)))
#define MEMORY_COPY(to, from, count) memory_copy((to), (from), (size_t)(count) * sizeof *(to))
#define MEMORY_CLEAR(pointer, count) memset((pointer), 0, (size_t)(count) * sizeof *(pointer))
#define MEMORY_RESERVE(pointer, capacity, needed) \
    ((pointer) = memory_reserve((pointer), &(capacity), (needed), sizeof *(pointer)))

#endif
