/* Every picture that is taken can be found, and is full of characters that may be drawn. */
#include <assert.h>

#include "format/sprite_file.h"
#include "fuzz/fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length)
{
    struct error error;
    struct art art;
    if (!sprite_file_read(fuzz_source(bytes, length), &art, &error)) {
        return 0;
    }
    for (int32_t i = 0; i < art.count; i++) {
        const struct picture *picture = &art.pictures[i];
        struct point size = art_size(picture->group);
        assert(art_find(&art, picture->group, picture->name, picture->utf8) == picture);
        for (int32_t cell = 0; cell < size.x * size.y; cell++) {
            assert(sprite_file_allows(picture->characters[cell / size.x][cell % size.x]));
        }
    }
    art_free(&art);
    return 0;
}
