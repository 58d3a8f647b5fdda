/* Any text is refused with a message that is safe to show, or is written back as JSON. */
#include <assert.h>

#include "base/text.h"
#include "fuzz/fuzz.h"
#include "json/parse.h"
#include "json/write.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length)
{
    struct error error;
    struct json *value = json_parse(fuzz_source(bytes, length), &error);
    if (value == NULL) {
        assert(text_is_safe(error.text));
        return 0;
    }
    struct buffer text = {0};
    json_write_value(&text, NULL, value);
    struct json *again = json_parse((struct source){"again", text.bytes, text.length}, &error);
    assert(again != NULL && again->count == value->count);
    json_free(again);
    json_free(value);
    buffer_free(&text);
    return 0;
}
