/* A lesson that is taken has a map on every page, and each answer is among its choices. */
#include <assert.h>

#include "format/lab/lesson_file.h"
#include "fuzz/fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length)
{
    struct error error;
    struct lesson lesson = {0};
    if (lesson_read(fuzz_source(bytes, length), &lesson, &error)) {
        for (int32_t i = 0; i < lesson.page_count; i++) {
            const struct lesson_page *page = &lesson.pages[i];
            const struct map *map = lesson_map(&lesson, i);
            assert(map->letters != NULL);
            assert(!page->has_cursor || point_inside(page->cursor, map->width, map->height));
            assert(page->question.choice_count == 0 ||
                   page->question.answer < page->question.choice_count);
        }
    }
    lesson_free(&lesson);
    return 0;
}
