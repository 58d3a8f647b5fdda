#include "format/sealed_file.h"

#include <string.h>

#include "base/hash.h"

enum {
    HASH_DIGITS = HASH_TEXT_BYTES - 1,
};

void sealed_file_write(const struct sealed_kind *kind, const void *fields, struct buffer *out)
{
    size_t start = out->length;
    buffer_append_text(out, kind->first_line);
    struct codec codec = codec_writer(out);
    kind->code(&codec, (void *)fields); /* a writer stores nothing */
    char hash[HASH_TEXT_BYTES];
    hash_to_text(hash_bytes(out->bytes + start, out->length - start, 0), hash);
    buffer_append_text(out, hash);
}

bool sealed_file_read(const struct sealed_kind *kind, struct source source, void *fields,
                      struct error *error)
{
    size_t start = strlen(kind->first_line);
    if (source.length < start + HASH_DIGITS || memcmp(source.text, kind->first_line, start) != 0) {
        return error_at(error, source.name, 0, "not a %s that this release can read", kind->noun);
    }
    size_t end = source.length - HASH_DIGITS;
    char hash[HASH_TEXT_BYTES];
    hash_to_text(hash_bytes(source.text, end, 0), hash);
    struct codec codec = codec_reader(source.text + start, end - start);
    kind->code(&codec, fields);
    return (codec_finished(&codec) && memcmp(hash, source.text + end, HASH_DIGITS) == 0) ||
           error_at(error, source.name, 0, "damaged, so the match cannot be resumed");
}
