#include "model/lesson.h"

#include <stdlib.h>

void lesson_free(struct lesson *lesson)
{
    for (int32_t page = 0; page < lesson->page_count; page++) {
        map_free(&lesson->pages[page].map);
    }
    free(lesson->pages);
    *lesson = (struct lesson){0};
}

const struct map *lesson_map(const struct lesson *lesson, int32_t page)
{
    while (page > 0 && lesson->pages[page].map.letters == NULL) {
        page--;
    }
    return &lesson->pages[page].map;
}
