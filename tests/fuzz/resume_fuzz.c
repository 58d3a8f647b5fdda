/* The fields of a resume file, under a right hash: what is read can be written and read again. */
#include <assert.h>

#include "base/hash.h"
#include "fuzz/fuzz.h"
#include "runtime/resume_file.h"

static bool read_text(const struct buffer *text, struct resume_file *file)
{
    struct error error;
    return resume_file_read((struct source){"fuzz", text->bytes, text->length}, file, &error);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length)
{
    struct buffer text = {0};
    char hash[HASH_TEXT_BYTES];
    buffer_append_text(&text, "redoubt resume file 1\n");
    buffer_append(&text, bytes, length);
    hash_to_text(hash_bytes(text.bytes, text.length, 0), hash);
    buffer_append_text(&text, hash);
    struct resume_file file;
    struct resume_file again;
    if (read_text(&text, &file)) {
        buffer_truncate(&text, 0);
        resume_file_write(&file, &text);
        assert(read_text(&text, &again) && again.save.seat_count == file.save.seat_count);
    }
    buffer_free(&text);
    return 0;
}
