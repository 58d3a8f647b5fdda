/* A line of scores that is taken can be saved and read again. */
#include <assert.h>

#include "format/summary_file.h"
#include "fuzz/fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length)
{
    struct error error;
    struct summary summary;
    struct line line = {(const char *)bytes, length, 1, true};
    if (length > 0 && summary_read("fuzz", &line, &summary, &error)) {
        struct buffer text = {0};
        summary_write(&summary, &text);
        bool is_read = summary_read("again", &(struct line){text.bytes, text.length, 1, true},
                                    &summary, &error);
        assert(is_read);
        buffer_free(&text);
    }
    return 0;
}
