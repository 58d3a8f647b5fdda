#include "export/cast.h"

#include <inttypes.h>
#include <string.h>

#include "base/decimal.h"
#include "base/integer.h"
#include "json/write.h"

enum {
    CAST_COLOURS = 256,
    MAX_ESCAPE_BYTES = 64,
    SKIP_GLYPHS = 16,
};

void cast_begin(struct cast *cast, int32_t columns, int32_t rows, const char *title)
{
    *cast = (struct cast){.canvas.colours = CAST_COLOURS};
    canvas_resize(&cast->canvas, columns, rows);
    canvas_resize(&cast->shown, columns, rows);
    canvas_fill(&cast->shown, (struct box){0, 0, columns, rows}, ' ', INK(COLOUR_DEFAULT));

    struct buffer *out = &cast->text;
    json_begin_object(out, NULL);
    json_write_int(out, "version", 2);
    json_write_int(out, "width", columns);
    json_write_int(out, "height", rows);
    json_write_text(out, "title", title);
    json_begin_object(out, "env");
    json_write_text(out, "TERM", "xterm-256color");
    json_end_object(out);
    json_end_object(out);
    buffer_append_byte(out, '\n');
    buffer_append_text(&cast->escapes, "\033[0m\033[2J\033[?25l");
}

static void write_pen(struct buffer *out, struct pen pen, bool coloured)
{
    char escape[MAX_ESCAPE_BYTES];
    char *end = stpcpy(escape, "\033[0");
    end = (pen.style & PEN_BOLD) != 0 ? stpcpy(end, ";1") : end;
    end = (pen.style & PEN_UNDERLINE) != 0 ? stpcpy(end, ";4") : end;
    end = (pen.style & PEN_REVERSE) != 0 ? stpcpy(end, ";7") : end;
    if (coloured && pen.ink != COLOUR_DEFAULT) {
        end = decimal_put(stpcpy(end, ";38;5;"), colour_look((enum colour)pen.ink, false).indexed);
    }
    if (coloured && pen.paper != COLOUR_DEFAULT) {
        end =
            decimal_put(stpcpy(end, ";48;5;"), colour_look((enum colour)pen.paper, false).indexed);
    }
    *end++ = 'm';
    buffer_append(out, escape, (size_t)(end - escape));
}

static void write_move(struct buffer *out, int32_t x, int32_t y)
{
    char escape[MAX_ESCAPE_BYTES];
    char *end = decimal_put(stpcpy(escape, "\033["), y + 1);
    end = decimal_put(stpcpy(end, ";"), x + 1);
    *end++ = 'H';
    buffer_append(out, escape, (size_t)(end - escape));
}

/* A column from `x` on, before which every glyph is already shown. It may be shown too. */
static int32_t skip_shown(const struct cast *cast, int32_t x, int32_t y)
{
    const struct glyph *drawn = &cast->canvas.glyphs[y * cast->canvas.columns];
    const struct glyph *shown = &cast->shown.glyphs[y * cast->canvas.columns];
    /* Equal bytes are equal glyphs, unless they have marks. */
    while (cast->canvas.marks == NULL && x + SKIP_GLYPHS <= cast->canvas.columns &&
           memcmp((const char *)&drawn[x], (const char *)&shown[x], SKIP_GLYPHS * sizeof *drawn) ==
               0) {
        x += SKIP_GLYPHS;
    }
    int32_t end = int_min(x + SKIP_GLYPHS, cast->canvas.columns);
    while (x < end && glyph_equal(drawn[x], shown[x]) && drawn[x].mark_count == 0) {
        x++;
    }
    return x;
}

/* `pen` is the one in effect, before and after. */
static void write_row(struct cast *cast, int32_t y, struct pen *pen)
{
    int32_t cursor_x = -1;
    for (int32_t x = skip_shown(cast, 0, y); x < cast->canvas.columns;
         x = skip_shown(cast, x + 1, y)) {
        int32_t index = y * cast->canvas.columns + x;
        const struct glyph *glyph = &cast->canvas.glyphs[index];
        if (!canvas_copy_glyph(&cast->shown, &cast->canvas, index) || glyph->character == 0) {
            continue;
        }
        if (cursor_x != x) {
            write_move(&cast->escapes, x, y);
        }
        cursor_x = x + 1;
        if (!pen_equal(*pen, glyph->pen)) {
            *pen = glyph->pen;
            write_pen(&cast->escapes, *pen, cast->canvas.colours > 0);
        }
        char bytes[GLYPH_MAX_BYTES];
        buffer_append(&cast->escapes, bytes, canvas_encode_glyph(&cast->canvas, index, bytes));
    }
}

static void write_event(struct cast *cast, int64_t time_ms)
{
    json_begin_array(&cast->text, NULL);
    json_write_real(&cast->text, NULL, (double)time_ms / 1000, 3);
    json_write_text(&cast->text, NULL, "o");
    json_write_text(&cast->text, NULL, buffer_text(&cast->escapes));
    json_end_array(&cast->text);
    buffer_append_byte(&cast->text, '\n');
    buffer_truncate(&cast->escapes, 0);
}

void cast_frame(struct cast *cast, int64_t time_ms)
{
    struct pen pen = INK(COLOUR_DEFAULT);
    for (int32_t y = 0; y < cast->canvas.rows; y++) {
        write_row(cast, y, &pen);
    }
    if (cast->escapes.length > 0) {
        buffer_append_text(&cast->escapes, "\033[0m");
        write_event(cast, time_ms);
    }
    canvas_clear(&cast->canvas);
}

void cast_end(struct cast *cast, int64_t time_ms)
{
    buffer_printf(&cast->escapes, "\033[%" PRId32 ";1H\033[?25h", cast->canvas.rows);
    write_event(cast, time_ms);
}

void cast_free(struct cast *cast)
{
    buffer_free(&cast->text);
    buffer_free(&cast->escapes);
    canvas_free(&cast->canvas);
    canvas_free(&cast->shown);
}
