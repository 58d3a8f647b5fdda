/* Any text is refused as an overlay, or gives content that can be played. */
#include "format/json_parse.h"
#include "fuzz/fuzz.h"
#include "support/careless.h"
#include "support/shipped_content.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length)
{
    /* Most inputs are not JSON, and need no copy of the content. */
    struct error error;
    struct json *layer = json_parse(fuzz_source(bytes, length), &error);
    if (layer == NULL) {
        return 0;
    }
    struct catalogue catalogue = catalogue_branch(shipped_catalogue());
    if (catalogue_lay(&catalogue, layer, &error) && catalogue_resolve(&catalogue, &error)) {
        careless_try_content(&catalogue.content, length);
    }
    catalogue_free(&catalogue);
    json_free(layer);
    return 0;
}
