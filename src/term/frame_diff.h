/* The cells that differ between two frames, in the order that costs the fewest bytes to send. */
#ifndef REDOUBT_TERM_FRAME_DIFF_H
#define REDOUBT_TERM_FRAME_DIFF_H

#include <stdbool.h>
#include <stdint.h>

#include "view/widgets/canvas.h"
#include "view/widgets/shade.h"

struct shaded_glyph {
    uint32_t character; /* 0 in the second column of a wide character */
    struct shade shade;
};

struct cell_change {
    int32_t index;      /* into the grid, row by row */
    struct shade shade; /* the cell's own, or for a blank that of the text before it */
};

/* Zeroed, it has no previous frame. */
struct frame_diff {
    int32_t columns;
    int32_t rows;
    struct depth depth;
    struct shaded_glyph *grid; /* the whole of the newest frame */
    struct canvas drawn;       /* the same, as the screen drew it, and with its marks */
    struct point cursor;       /* where it is to rest once the changes are drawn */
    bool cursor_moved;
    bool from_scratch; /* the terminal must be cleared first, and every cell is listed */

    /*
     * Grouped by shade, since changing colour costs more than moving the cursor. The list is in
     * reading order in monochrome, where it does not, and when a wide character comes or goes,
     * because writing on half of one disturbs the other half.
     */
    struct cell_change *changes;
    int32_t count;
    bool grouped;
    struct shade last_shade; /* that the latest grouped frame left the terminal with */
};

/* Whether that pen would draw the glyph correctly. A blank shows neither ink nor boldness. */
bool shaded_glyph_matches_pen(const struct shaded_glyph *glyph, struct shade pen);

/* The diff may be used again, and will then list the whole of the next frame. */
void frame_diff_free(struct frame_diff *diff);

/* Lists what differs from the frame before, and keeps this one for the next call. */
void frame_diff_update(struct frame_diff *diff, const struct canvas *canvas, struct depth depth);

#endif
