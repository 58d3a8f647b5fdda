#include "path/teaching/paged_array.h"

#include <assert.h>
#include <stdlib.h>

#include "base/memory.h"

struct paged_array paged_array_copy(const struct paged_array *array)
{
    struct paged_array copy = *array;
    while (copy.page_count > 0 && array->pages[copy.page_count - 1] == NULL) {
        copy.page_count--;
    }
    copy.pages =
        memory_duplicate(array->pages, (size_t)copy.page_count, sizeof(struct array_page *));
    for (int32_t page = 0; page < copy.page_count; page++) {
        if (copy.pages[page] != NULL) {
            copy.pages[page]->users++;
        }
    }
    return copy;
}

void paged_array_free(struct paged_array *array)
{
    for (int32_t page = 0; page < array->page_count; page++) {
        if (array->pages[page] != NULL && --array->pages[page]->users == 0) {
            free(array->pages[page]);
        }
    }
    free(array->pages);
    *array = (struct paged_array){0};
}

void paged_array_own(struct paged_array *array, int32_t page, size_t item_bytes)
{
    assert(item_bytes <= PAGE_MAX_ITEM_BYTES);
    array->pages =
        memory_reserve(array->pages, &array->page_count, page + 1, sizeof(struct array_page *));
    struct array_page *shared = array->pages[page];
    size_t bytes = sizeof *shared + PAGE_ITEMS * item_bytes;
    if (shared == NULL) {
        array->pages[page] = memory_new(1, bytes);
    } else {
        shared->users--;
        array->pages[page] = memory_duplicate(shared, 1, bytes);
    }
    array->pages[page]->users = 1;
}
