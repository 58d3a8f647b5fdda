#include "model/art.h"

#include <stdlib.h>
#include <string.h>

#include "base/memory.h"

struct point art_size(enum art_group group)
{
    static const struct point sizes[ART_GROUP_COUNT] = {
        [ART_TERRAIN] = {4, 2}, [ART_BUILDING] = {4, 2}, [ART_ENEMY] = {4, 1},
        [ART_BOSS] = {8, 3},    [ART_SHOT] = {2, 1},     [ART_PORTRAIT] = {12, 5},
        [ART_RELIC] = {12, 5},
    };
    return sizes[group];
}

static int compare(const struct picture *picture, enum art_group group, const char *name, bool utf8)
{
    if (picture->group != group) {
        return picture->group < group ? -1 : 1;
    }
    int order = strcmp(picture->name, name);
    return order != 0 ? order : (int)picture->utf8 - (int)utf8;
}

/* Binary search: sets `place` to where the picture is, or to where it would be inserted. */
static bool search(const struct art *art, enum art_group group, const char *name, bool utf8,
                   int32_t *place)
{
    int32_t low = 0;
    for (int32_t high = art->count; low < high;) {
        int32_t middle = low + (high - low) / 2;
        if (compare(&art->pictures[middle], group, name, utf8) < 0) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    *place = low;
    return low < art->count && compare(&art->pictures[low], group, name, utf8) == 0;
}

void art_add(struct art *art, const struct picture *picture)
{
    int32_t place;
    if (!search(art, picture->group, picture->name, picture->utf8, &place)) {
        MEMORY_RESERVE(art->pictures, art->capacity, art->count + 1);
        memmove(&art->pictures[place + 1], &art->pictures[place],
                (size_t)(art->count - place) * sizeof *art->pictures);
        art->count++;
    }
    art->pictures[place] = *picture;
}

void art_free(struct art *art)
{
    free(art->pictures);
    *art = (struct art){0};
}

/* The layer is sorted, so its own UTF-8 picture of a name comes after its ASCII one. */
void art_lay(struct art *art, const struct art *layer)
{
    for (int32_t i = 0; i < layer->count; i++) {
        const struct picture *picture = &layer->pictures[i];
        int32_t place;
        if (search(art, picture->group, picture->name, true, &place)) {
            art->count--;
            memmove(&art->pictures[place], &art->pictures[place + 1],
                    (size_t)(art->count - place) * sizeof *art->pictures);
        }
        art_add(art, picture);
    }
}

const struct picture *art_find(const struct art *art, enum art_group group, const char *name,
                               bool utf8)
{
    int32_t place;
    bool is_found = art != NULL && ((utf8 && search(art, group, name, true, &place)) ||
                                    search(art, group, name, false, &place));
    return is_found ? &art->pictures[place] : NULL;
}
