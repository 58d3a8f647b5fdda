/* Any text that the level editor opens is kept whole if nothing changes, and opens after a change.
 */
#include <assert.h>
#include <string.h>

#include "format/level/design_text.h"
#include "fuzz/fuzz.h"
#include "support/shipped_content.h"
#include "json/parse.h"

/* Free the design whether or not this succeeds. */
static bool read_design(struct source source, struct level_design *design)
{
    struct error error;
    struct json *root = json_parse(source, &error);
    bool is_read = json_get(root, "level") != NULL &&
                   design_text_read(root, shipped_content(), design, &error);
    json_free(root);
    return is_read;
}

static void check_change(const struct design_origin *origin, const struct level_design *design)
{
    struct map map = map_new(2, 2, MAP_GROUND);
    struct buffer text = {0};
    struct level_design again = {0};
    design_text_write(&text, origin, design, &map, shipped_content());
    bool is_read = read_design((struct source){"fuzz", text.bytes, text.length}, &again);
    assert(is_read && again.waves.count == design->waves.count &&
           again.medal_count == design->medal_count && strcmp(again.title, design->title) == 0);
    level_design_free(&again);
    buffer_free(&text);
    map_free(&map);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length)
{
    struct level_design design = {0};
    struct design_origin origin = {fuzz_source(bytes, length), &design};
    if (read_design(origin.source, &design)) {
        struct buffer text = {0};
        struct level_design other;
        design_text_write(&text, &origin, &design, NULL, shipped_content());
        assert(text.length == length && memcmp(text.bytes, bytes, length) == 0);
        buffer_free(&text);

        level_design_init(&other, shipped_content());
        check_change(&origin, &other);
        level_design_free(&other);
        check_change(&origin, &(struct level_design){.choices = setup_default()});
    }
    level_design_free(&design);
    return 0;
}
