#include "unit/allocations.h"

#include <stddef.h>

void *real_malloc(size_t bytes) __asm__("__real_malloc");
void *real_calloc(size_t count, size_t bytes) __asm__("__real_calloc");
void *real_realloc(void *old, size_t bytes) __asm__("__real_realloc");
void *real_aligned(size_t alignment, size_t bytes) __asm__("__real_aligned_alloc");
void *counted_malloc(size_t bytes) __asm__("__wrap_malloc");
void *counted_calloc(size_t count, size_t bytes) __asm__("__wrap_calloc");
void *counted_realloc(void *old, size_t bytes) __asm__("__wrap_realloc");
void *counted_aligned(size_t alignment, size_t bytes) __asm__("__wrap_aligned_alloc");

static _Thread_local long allocations;

long allocations_so_far(void)
{
    return allocations;
}

void *counted_malloc(size_t bytes)
{
    allocations++;
    return real_malloc(bytes);
}

void *counted_calloc(size_t count, size_t bytes)
{
    allocations++;
    return real_calloc(count, bytes);
}

void *counted_realloc(void *old, size_t bytes)
{
    allocations++;
    return real_realloc(old, bytes);
}

void *counted_aligned(size_t alignment, size_t bytes)
{
    allocations++;
    return real_aligned(alignment, bytes);
}
