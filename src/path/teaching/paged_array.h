/*
 * An array that is cheap to copy, by copy-on-write: copies share their pages of items, and a page
 * is duplicated only when one of its users writes to it. An item that was never written reads as
 * zeroes, and takes no memory.
 */
#ifndef REDOUBT_PATH_TEACHING_PAGED_ARRAY_H
#define REDOUBT_PATH_TEACHING_PAGED_ARRAY_H

#include <stddef.h>
#include <stdint.h>

enum {
    PAGE_ITEMS = 256,
    PAGE_MAX_ITEM_BYTES = 48,
};

struct array_page {
    int64_t users;
    int64_t items[]; /* of any type that needs no stricter alignment */
};

/* Zeroed, it is ready. An array and its copies belong to one thread. */
struct paged_array {
    struct array_page **pages; /* NULL for one that was never written */
    int32_t page_count;
};

struct paged_array paged_array_copy(const struct paged_array *array);
void paged_array_free(struct paged_array *array);

/* For paged_array_write(): gives the array a page that it shares with no other. */
void paged_array_own(struct paged_array *array, int32_t page, size_t item_bytes);

/* The item, valid until the next write. Every call for one array must name the same size. */
static inline const void *paged_array_read(const struct paged_array *array, uint32_t index,
                                           size_t item_bytes)
{
    static const int64_t zeroes[PAGE_MAX_ITEM_BYTES / sizeof(int64_t)];
    int32_t page = (int32_t)(index / PAGE_ITEMS);
    if (page >= array->page_count || array->pages[page] == NULL) {
        return zeroes;
    }
    return (const char *)array->pages[page]->items + index % PAGE_ITEMS * item_bytes;
}

/* The item, to be changed before the next copy. */
static inline void *paged_array_write(struct paged_array *array, uint32_t index, size_t item_bytes)
{
    int32_t page = (int32_t)(index / PAGE_ITEMS);
    if (page >= array->page_count || array->pages[page] == NULL || array->pages[page]->users > 1) {
        paged_array_own(array, page, item_bytes);
    }
    return (char *)array->pages[page]->items + index % PAGE_ITEMS * item_bytes;
}

#endif
