/* A request that passes is safe to log, and reads the same once it has been written again. */
#include <assert.h>
#include <string.h>

#include "base/text.h"
#include "fuzz/fuzz.h"
#include "runtime/server/admin_request.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length)
{
    struct buffer line = {0};
    buffer_append(&line, bytes, length);
    struct admin_request request;
    struct error error;
    if (admin_request_read(&line, &request, &error)) {
        char words[ERROR_BYTES];
        char again[ERROR_BYTES];
        admin_request_describe(&request, words);
        buffer_truncate(&line, 0);
        admin_request_write(&request, &line);
        bool is_read = admin_request_read(&line, &request, &error);
        admin_request_describe(&request, again);
        assert(is_read && text_is_safe(words) && strcmp(words, again) == 0);
    }
    buffer_free(&line);
    return 0;
}
