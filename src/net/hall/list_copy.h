/* A client's copy of a list that net/hall/shared_list.h sends. */
#ifndef REDOUBT_NET_HALL_LIST_COPY_H
#define REDOUBT_NET_HALL_LIST_COPY_H

#include <stddef.h>
#include <stdint.h>

/* Empty with only `row_bytes` set. A row is a struct whose first member is its name. */
struct list_copy {
    size_t row_bytes;
    int32_t capacity;
    void **rows; /* by number; NULL for one that is absent */
    int32_t count;
};

/* Leaves it empty. */
void list_copy_clear(struct list_copy *list);

/* Copies the row; or with NULL removes it. */
void list_copy_set(struct list_copy *list, int32_t number, const void *row);

/* An array of its `count` rows in order of name, ignoring case, for the caller to free. */
void *list_copy_sorted(const struct list_copy *list);

#endif
