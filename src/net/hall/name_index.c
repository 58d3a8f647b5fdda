#include "net/hall/name_index.h"

#include <assert.h>
#include <stdlib.h>

#include "base/hash.h"
#include "base/memory.h"
#include "base/text.h"
#include "core/units.h"

enum {
    HASHED_BYTES = 64,
};

void name_index_init(struct name_index *index, int32_t capacity, bool ignores_case)
{
    *index = (struct name_index){.capacity = capacity, .ignores_case = ignores_case};
    MEMORY_NEW(index->names, capacity);
    MEMORY_NEW(index->firsts, capacity);
    MEMORY_NEW(index->nexts, capacity);
    for (int32_t i = 0; i < capacity; i++) {
        index->firsts[i] = NONE;
    }
}

void name_index_free(struct name_index *index)
{
    for (int32_t i = 0; i < index->capacity; i++) {
        free(index->names[i]);
    }
    free(index->names);
    free(index->firsts);
    free(index->nexts);
}

static int32_t *chain_of(const struct name_index *index, const char *name)
{
    char lower[HASHED_BYTES];
    size_t length = 0;
    for (; length < HASHED_BYTES && name[length] != '\0'; length++) {
        lower[length] = text_lower(name[length]);
    }
    return &index->firsts[hash_bytes(lower, length, 0) % (uint64_t)index->capacity];
}

void name_index_add(struct name_index *index, const char *name, int32_t number)
{
    assert(index->names[number] == NULL);
    int32_t *first = chain_of(index, name);
    index->names[number] = memory_duplicate(name, strlen(name) + 1, 1);
    index->nexts[number] = *first;
    *first = number;
}

void name_index_remove(struct name_index *index, int32_t number)
{
    if (index->names[number] == NULL) {
        return;
    }
    int32_t *link = chain_of(index, index->names[number]);
    while (*link != number) {
        link = &index->nexts[*link];
    }
    *link = index->nexts[number];
    free(index->names[number]);
    index->names[number] = NULL;
}

int32_t name_index_find(const struct name_index *index, const char *name)
{
    for (int32_t number = *chain_of(index, name); number != NONE; number = index->nexts[number]) {
        const char *held = index->names[number];
        if (index->ignores_case ? text_same(held, name) : strcmp(held, name) == 0) {
            return number;
        }
    }
    return NONE;
}
