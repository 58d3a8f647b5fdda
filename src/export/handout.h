/* Exports the lab's exhibit: as text, an asciicast, a trace, a picture, a worksheet or a table. */
#ifndef REDOUBT_EXPORT_HANDOUT_H
#define REDOUBT_EXPORT_HANDOUT_H

#include "base/buffer.h"
#include "base/error.h"
#include "model/handout_request.h"
#include "store/user_file.h"
#include "view/lab/exhibit.h"

/*
 * Fills an empty buffer, unless it is refused or stopped. The exhibit has been started, and may be
 * left at any frame. It is not for a trace, which can be too long to keep in memory.
 */
bool handout_write(struct exhibit *exhibit, const struct handout_request *request,
                   struct buffer *out, struct error *error);

/* The same for any kind, to an open file. */
bool handout_write_file(struct exhibit *exhibit, const struct handout_request *request,
                        struct user_file *file, struct error *error);

enum user_file_kind handout_file_kind(enum handout_kind kind);

#endif
