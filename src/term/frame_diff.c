#include "term/frame_diff.h"

#include <stdlib.h>
#include <string.h>

#include "base/integer.h"
#include "base/memory.h"

enum {
    RUN_GLYPHS = 16, /* compared at once */
};

bool shaded_glyph_matches_pen(const struct shaded_glyph *glyph, struct shade pen)
{
    if (glyph->character == ' ' && glyph->shade.style == 0) {
        return pen.paper == glyph->shade.paper && (pen.style & ~PEN_BOLD) == 0;
    }
    return shade_equal(pen, glyph->shade);
}

void frame_diff_free(struct frame_diff *diff)
{
    free(diff->grid);
    canvas_free(&diff->drawn);
    free(diff->changes);
    *diff = (struct frame_diff){0};
}

static bool is_comparable(const struct frame_diff *diff, const struct canvas *canvas,
                          struct depth depth)
{
    return diff->grid != NULL && diff->columns == canvas->columns && diff->rows == canvas->rows &&
           diff->depth.colours == depth.colours && diff->depth.colour_blind == depth.colour_blind;
}

static void reset(struct frame_diff *diff, const struct canvas *canvas, struct depth depth)
{
    frame_diff_free(diff);
    *diff = (struct frame_diff){
        .columns = canvas->columns, .rows = canvas->rows, .depth = depth, .from_scratch = true};
    MEMORY_NEW(diff->grid, canvas->columns * canvas->rows);
    canvas_resize(&diff->drawn, canvas->columns, canvas->rows);
    MEMORY_NEW(diff->changes, canvas->columns * canvas->rows);
}

/* A space between words stays in their group, so that a sentence is sent in one piece. */
static void add_change(struct frame_diff *diff, int32_t index, struct shade shade)
{
    if (diff->count > 0 && shade.ink == SHADE_NO_COLOUR && diff->depth.colours > 0) {
        const struct cell_change *before = &diff->changes[diff->count - 1];
        if (before->index == index - 1 && before->shade.paper == shade.paper &&
            (before->shade.style & PEN_UNDERLINE) == 0) {
            shade = before->shade;
        }
    }
    diff->changes[diff->count++] = (struct cell_change){index, shade};
}

static int compare_changes(const void *first, const void *second)
{
    const struct cell_change *a = first;
    const struct cell_change *b = second;
    if (a->shade.paper != b->shade.paper) {
        return int_compare(a->shade.paper, b->shade.paper);
    }
    if (a->shade.ink != b->shade.ink) {
        return int_compare(b->shade.ink, a->shade.ink); /* blanks last: they keep the pen */
    }
    if (a->shade.style != b->shade.style) {
        return int_compare(a->shade.style, b->shade.style);
    }
    return int_compare(a->index, b->index);
}

static void reverse(struct cell_change changes[], int32_t count)
{
    for (int32_t i = 0; i < count / 2; i++) {
        struct cell_change kept = changes[i];
        changes[i] = changes[count - 1 - i];
        changes[count - 1 - i] = kept;
    }
}

/*
 * Rotates the sorted changes, by three reversals, to start with the paper that the last frame
 * ended on, or else with its ink.
 */
static void start_with_last_shade(struct frame_diff *diff)
{
    int32_t first = 0;
    int32_t best_likeness = 0;
    for (int32_t i = 0; i < diff->count; i++) {
        struct shade shade = diff->changes[i].shade;
        int32_t likeness =
            2 * (shade.paper == diff->last_shade.paper) + (shade.ink == diff->last_shade.ink);
        if (likeness > best_likeness) {
            first = i;
            best_likeness = likeness;
        }
    }
    reverse(diff->changes, first);
    reverse(diff->changes + first, diff->count - first);
    reverse(diff->changes, diff->count);
    for (int32_t i = 0; i < diff->count; i++) {
        struct shade shade = diff->changes[i].shade;
        shade.ink = shade.ink != SHADE_NO_COLOUR ? shade.ink : diff->last_shade.ink;
        diff->last_shade = shade;
    }
}

/* Equal bytes are equal glyphs, unless they have marks, which are kept elsewhere. */
static bool is_plainly_unchanged(const struct frame_diff *diff, const struct canvas *canvas,
                                 int32_t first, int32_t count)
{
    return !diff->from_scratch && canvas->marks == NULL &&
           memcmp(&canvas->glyphs[first], &diff->drawn.glyphs[first],
                  (size_t)count * sizeof *canvas->glyphs) == 0;
}

static void update_glyph(struct frame_diff *diff, const struct canvas *canvas, int32_t index)
{
    const struct glyph *glyph = &canvas->glyphs[index];
    const struct glyph *drawn = &diff->drawn.glyphs[index];
    bool has_marks = glyph->mark_count > 0 || drawn->mark_count > 0;
    if (!has_marks && !diff->from_scratch && glyph_equal(*glyph, *drawn)) {
        return;
    }
    bool is_redrawn = canvas_copy_glyph(&diff->drawn, canvas, index);
    struct shaded_glyph was = diff->grid[index];
    struct shaded_glyph now = {glyph->character, shade_of(*glyph, diff->depth)};
    diff->grid[index] = now;
    if (now.character == 0 || (was.character == 0 && !diff->from_scratch)) {
        diff->grouped = false;
    }
    bool same = has_marks ? !is_redrawn
                          : now.character == was.character && shade_equal(now.shade, was.shade);
    if (now.character != 0 && (diff->from_scratch || !same)) {
        add_change(diff, index, now.shade);
    }
}

void frame_diff_update(struct frame_diff *diff, const struct canvas *canvas, struct depth depth)
{
    diff->from_scratch = false;
    diff->count = 0;
    if (!is_comparable(diff, canvas, depth)) {
        reset(diff, canvas, depth);
    }
    diff->cursor_moved = !point_equal(diff->cursor, canvas->cursor);
    diff->cursor = canvas->cursor;
    diff->grouped = depth.colours > 0;
    int32_t cell_count = canvas->columns * canvas->rows;
    for (int32_t first = 0; first < cell_count; first += RUN_GLYPHS) {
        int32_t count = int_min(RUN_GLYPHS, cell_count - first);
        if (is_plainly_unchanged(diff, canvas, first, count)) {
            continue;
        }
        for (int32_t i = first; i < first + count; i++) {
            update_glyph(diff, canvas, i);
        }
    }
    if (diff->grouped) {
        qsort(diff->changes, (size_t)diff->count, sizeof *diff->changes, compare_changes);
        start_with_last_shade(diff);
    }
}
