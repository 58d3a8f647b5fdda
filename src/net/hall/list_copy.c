#include "net/hall/list_copy.h"

#include <stdlib.h>

#include "base/memory.h"
#include "base/text.h"

void list_copy_clear(struct list_copy *list)
{
    for (int32_t i = 0; i < list->capacity; i++) {
        free(list->rows[i]);
    }
    free(list->rows);
    *list = (struct list_copy){.row_bytes = list->row_bytes};
}

void list_copy_set(struct list_copy *list, int32_t number, const void *row)
{
    MEMORY_RESERVE(list->rows, list->capacity, number + 1);
    list->count += (row != NULL) - (list->rows[number] != NULL);
    free(list->rows[number]);
    list->rows[number] = row != NULL ? memory_duplicate(row, 1, list->row_bytes) : NULL;
}

static int compare_names(const void *first, const void *second)
{
    const char *a = first;
    const char *b = second;
    while (*a != '\0' && text_lower(*a) == text_lower(*b)) {
        a++;
        b++;
    }
    return (uint8_t)text_lower(*a) - (uint8_t)text_lower(*b);
}

void *list_copy_sorted(const struct list_copy *list)
{
    char *sorted = memory_new((size_t)list->count, list->row_bytes);
    char *end = sorted;
    for (int32_t i = 0; i < list->capacity; i++) {
        if (list->rows[i] != NULL) {
            memcpy(end, list->rows[i], list->row_bytes);
            end += list->row_bytes;
        }
    }
    qsort(sorted, (size_t)list->count, list->row_bytes, compare_names);
    return sorted;
}
