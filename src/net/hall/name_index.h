/* Finds a small number by its name: a hash table with chaining, for a fixed range of numbers. */
#ifndef REDOUBT_NET_HALL_NAME_INDEX_H
#define REDOUBT_NET_HALL_NAME_INDEX_H

#include <stdbool.h>
#include <stdint.h>

struct name_index {
    int32_t capacity;
    bool ignores_case;
    char **names;    /* by number; NULL for one that is not in it */
    int32_t *firsts; /* by hash: the number that begins a chain, or NONE */
    int32_t *nexts;  /* by number */
};

/* For the numbers from 0 to `capacity` - 1. */
void name_index_init(struct name_index *index, int32_t capacity, bool ignores_case);
void name_index_free(struct name_index *index);

/* Neither the name, which it copies, nor the number may be in it. */
void name_index_add(struct name_index *index, const char *name, int32_t number);

/* Does nothing to a number that is not in it. */
void name_index_remove(struct name_index *index, int32_t number);

/* The number, or NONE. */
int32_t name_index_find(const struct name_index *index, const char *name);

#endif
