/* A small binary file: a line that names its kind, the fields, and a hash of both as text. */
#ifndef REDOUBT_FORMAT_SEALED_FILE_H
#define REDOUBT_FORMAT_SEALED_FILE_H

#include "base/codec.h"
#include "base/lines.h"

struct sealed_kind {
    const char *first_line; /* with its newline; it holds the version */
    const char *noun;       /* for messages */
    void (*code)(struct codec *codec, void *fields);
};

void sealed_file_write(const struct sealed_kind *kind, const void *fields, struct buffer *out);

/* `fields` is zeroed. */
bool sealed_file_read(const struct sealed_kind *kind, struct source source, void *fields,
                      struct error *error);

#endif
