/* Canvases as an asciicast v2 recording. Each frame holds only what differs from the one before. */
#ifndef REDOUBT_EXPORT_CAST_H
#define REDOUBT_EXPORT_CAST_H

#include <stdint.h>

#include "base/buffer.h"
#include "view/widgets/canvas.h"

struct cast {
    struct buffer text;   /* the file so far; the owner may write it out and empty it at any time */
    struct canvas canvas; /* draw each frame here; it has 256 colours and is ASCII unless changed */
    struct canvas shown;
    struct buffer escapes;
};

/* Writes the header. It holds no date, so the same frames always give the same file. */
void cast_begin(struct cast *cast, int32_t columns, int32_t rows, const char *title);

/* Records the canvas as a frame at this time, which must not decrease, and clears it. */
void cast_frame(struct cast *cast, int64_t time_ms);

/* Holds the last frame until this time, and leaves the viewer's terminal as it was. */
void cast_end(struct cast *cast, int64_t time_ms);

void cast_free(struct cast *cast);

#endif
