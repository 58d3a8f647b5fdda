#include "term/changes.h"

#include <stdlib.h>

#include "base/integer.h"
#include "base/memory.h"

bool shaded_glyph_suits(const struct shaded_glyph *glyph, struct shade pen)
{
    if (glyph->character == ' ' && glyph->shade.style == 0) {
        return pen.paper == glyph->shade.paper && (pen.style & ~PEN_BOLD) == 0;
    }
    return shade_equal(pen, glyph->shade);
}

void changes_free(struct changes *changes)
{
    free(changes->grid);
    free(changes->drawn);
    free(changes->list);
    *changes = (struct changes){0};
}

static bool is_comparable(const struct changes *changes, const struct canvas *canvas,
                          struct depth depth)
{
    return changes->grid != NULL && changes->columns == canvas->columns &&
           changes->rows == canvas->rows && changes->depth.colours == depth.colours &&
           changes->depth.colour_blind == depth.colour_blind;
}

static void start_over(struct changes *changes, const struct canvas *canvas, struct depth depth)
{
    changes_free(changes);
    *changes = (struct changes){
        .columns = canvas->columns, .rows = canvas->rows, .depth = depth, .from_scratch = true};
    MEMORY_NEW(changes->grid, canvas->columns * canvas->rows);
    MEMORY_NEW(changes->drawn, canvas->columns * canvas->rows);
    MEMORY_NEW(changes->list, canvas->columns * canvas->rows);
}

/* A space between words stays in their group, so that a sentence is sent in one piece. */
static void add_change(struct changes *changes, int32_t index, struct shade shade)
{
    if (changes->count > 0 && shade.ink == SHADE_NO_COLOUR && changes->depth.colours > 0) {
        const struct change *before = &changes->list[changes->count - 1];
        if (before->index == index - 1 && before->shade.paper == shade.paper &&
            (before->shade.style & PEN_UNDERLINE) == 0) {
            shade = before->shade;
        }
    }
    changes->list[changes->count++] = (struct change){index, shade};
}

static int compare_changes(const void *first, const void *second)
{
    const struct change *a = first;
    const struct change *b = second;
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

void changes_find(struct changes *changes, const struct canvas *canvas, struct depth depth)
{
    changes->from_scratch = false;
    changes->count = 0;
    if (!is_comparable(changes, canvas, depth)) {
        start_over(changes, canvas, depth);
    }
    changes->grouped = depth.colours > 0;
    for (int32_t i = 0; i < canvas->columns * canvas->rows; i++) {
        struct glyph glyph = canvas->glyphs[i];
        if (!changes->from_scratch && glyph_equal(glyph, changes->drawn[i])) {
            continue;
        }
        struct shaded_glyph was = changes->grid[i];
        struct shaded_glyph now = {glyph.character, shade_of(glyph, depth)};
        changes->drawn[i] = glyph;
        changes->grid[i] = now;
        if (now.character == 0 || (was.character == 0 && !changes->from_scratch)) {
            changes->grouped = false;
        }
        bool same = now.character == was.character && shade_equal(now.shade, was.shade);
        if (now.character != 0 && (changes->from_scratch || !same)) {
            add_change(changes, i, now.shade);
        }
    }
    if (changes->grouped) {
        qsort(changes->list, (size_t)changes->count, sizeof *changes->list, compare_changes);
    }
}
