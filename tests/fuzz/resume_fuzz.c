/* The fields of a resume file, under a right hash: what is read can be written and read again. */
#include <assert.h>

#include "fuzz/fuzz.h"
#include "runtime/resume_file.h"

static bool read_text(const struct buffer *text, struct resume_file *file)
{
    struct error error;
    return resume_file_read((struct source){"fuzz", text->bytes, text->length}, file, &error);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length)
{
    struct buffer text = fuzz_seal("redoubt resume file 1\n", bytes, length);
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
