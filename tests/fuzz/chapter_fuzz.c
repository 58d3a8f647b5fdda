/* Any text as a chapter of the tutorial. */
#include "format/tutorial_file.h"
#include "fuzz/fuzz.h"
#include "support/replays.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length)
{
    static struct chapter chapter;
    struct replay_header header = {0};
    struct error error;
    tutorial_read(fuzz_source(bytes, length), &shipped_library, &header, &chapter, &error);
    setup_free(&header.setup);
    content_loader_free(&header.loader);
    json_free(header.tune);
    return 0;
}
