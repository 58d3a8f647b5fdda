#include "view/widgets/canvas.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <wchar.h>

#include "base/integer.h"
#include "base/memory.h"
#include "base/text.h"

enum {
    LINE_BYTES = 1024,
    TITLE_X = 3, /* in a window */
    NO_BREAK_SPACE = 0xA0,
};

/* A character of a text, with the marks that follow it. */
struct cluster {
    uint32_t character;
    int32_t width;
    uint8_t mark_count;
    struct combining_marks marks;
};

bool box_contains(struct box box, struct point place)
{
    return point_inside((struct point){place.x - box.x, place.y - box.y}, box.width, box.height);
}

bool box_equal(struct box a, struct box b)
{
    return a.x == b.x && a.y == b.y && a.width == b.width && a.height == b.height;
}

struct box box_centred(struct box outer, int32_t width, int32_t height)
{
    width = int_clamp(outer.width, 0, width);
    height = int_clamp(outer.height, 0, height);
    return (struct box){outer.x + (outer.width - width) / 2, outer.y + (outer.height - height) / 2,
                        width, height};
}

struct box box_inside(struct box window)
{
    return (struct box){window.x + 2, window.y + 1, window.width - 4, window.height - 2};
}

void canvas_free(struct canvas *canvas)
{
    free(canvas->glyphs);
    free(canvas->marks);
    *canvas = (struct canvas){0};
}

void canvas_resize(struct canvas *canvas, int32_t columns, int32_t rows)
{
    free(canvas->glyphs);
    free(canvas->marks);
    canvas->marks = NULL;
    canvas->columns = columns;
    canvas->rows = rows;
    MEMORY_NEW(canvas->glyphs, columns * rows);
    canvas_clear(canvas);
}

void canvas_clear(struct canvas *canvas)
{
    for (int32_t x = 0; canvas->rows > 0 && x < canvas->columns; x++) {
        canvas->glyphs[x] = (struct glyph){.character = ' '};
    }
    for (int32_t y = 1; y < canvas->rows; y++) {
        MEMORY_COPY(&canvas->glyphs[y * canvas->columns], canvas->glyphs, canvas->columns);
    }
    canvas->cursor = (struct point){0, 0};
}

struct glyph *canvas_at(const struct canvas *canvas, int32_t x, int32_t y)
{
    if (!point_inside((struct point){x, y}, canvas->columns, canvas->rows)) {
        return NULL;
    }
    return &canvas->glyphs[y * canvas->columns + x];
}

static void set_marks(struct canvas *canvas, int32_t index, const struct combining_marks *marks,
                      uint8_t count)
{
    if (canvas->marks == NULL) {
        MEMORY_NEW(canvas->marks, canvas->columns * canvas->rows);
    }
    canvas->marks[index] = *marks;
    canvas->glyphs[index].mark_count = count;
}

size_t canvas_encode_glyph(const struct canvas *canvas, int32_t index, char bytes[GLYPH_MAX_BYTES])
{
    size_t length = utf8_encode(canvas->glyphs[index].character, bytes);
    for (int32_t i = 0; i < canvas->glyphs[index].mark_count; i++) {
        length += utf8_encode(canvas->marks[index].characters[i], bytes + length);
    }
    return length;
}

bool canvas_copy_glyph(struct canvas *to, const struct canvas *from, int32_t index)
{
    struct glyph glyph = from->glyphs[index];
    bool same = glyph_equal(glyph, to->glyphs[index]);
    if (same && glyph.mark_count == 0) {
        return false;
    }
    to->glyphs[index] = glyph;
    if (glyph.mark_count > 0) {
        same = same && memcmp(&to->marks[index], &from->marks[index], sizeof *to->marks) == 0;
        set_marks(to, index, &from->marks[index], glyph.mark_count);
    }
    return !same;
}

void canvas_set_cursor(struct canvas *canvas, int32_t x, int32_t y)
{
    if (canvas_at(canvas, x, y) != NULL) {
        canvas->cursor = (struct point){x, y};
    }
}

/* Replaces a character that cannot be shown, and returns its width: 0 for a combining mark. */
static int32_t make_showable(const struct canvas *canvas, uint32_t *character)
{
    if (*character >= ' ' && *character <= '~') {
        return 1;
    }
    if (!(canvas->utf8 || canvas->utf8_text) || !text_is_safe_character(*character)) {
        *character = '?';
        return 1;
    }
    /* The C library does not know the newest characters. */
    int32_t width = wcwidth((wchar_t)*character);
    return width < 0 ? 1 : width;
}

/* Overwrites a glyph. If that was half of a wide character, the other half becomes a space. */
static inline void store(struct canvas *canvas, int32_t x, int32_t y, uint32_t character,
                         struct pen pen)
{
    struct glyph *target = canvas_at(canvas, x, y);
    if (target == NULL) {
        return;
    }
    if (target->character == 0 && x > 0) {
        target[-1] = (struct glyph){.character = ' ', .pen = target[-1].pen};
    }
    if (x + 1 < canvas->columns && target[1].character == 0) {
        target[1].character = ' ';
    }
    *target = (struct glyph){.character = character, .pen = pen};
}

int32_t canvas_put(struct canvas *canvas, int32_t x, int32_t y, uint32_t character, struct pen pen)
{
    int32_t width = make_showable(canvas, &character);
    if (width == 1) {
        store(canvas, x, y, character, pen);
    } else if (width == 2) {
        bool whole = x >= 0 && x + 1 < canvas->columns;
        store(canvas, x + 1, y, ' ', pen);
        store(canvas, x, y, whole ? character : ' ', pen);
        struct glyph *second = canvas_at(canvas, x + 1, y);
        if (whole && second != NULL) {
            second->character = 0;
        }
    }
    return width;
}

void canvas_fill(struct canvas *canvas, struct box box, uint32_t character, struct pen pen)
{
    for (int32_t y = box.y; y < box.y + box.height; y++) {
        for (int32_t x = box.x; x < box.x + box.width; x++) {
            canvas_put(canvas, x, y, character, pen);
        }
    }
}

/*
 * Whether a character with no width is kept. Those that spell nothing are not, and nor are the
 * joiner and the variation selectors, by which some terminals change the width of an emoji.
 */
static bool is_drawn_mark(uint32_t character)
{
    static const uint32_t left_out[][2] = {
        {0x061C, 0x061C}, {0x180E, 0x180E}, {0x200B, 0x200B}, {0x200D, 0x200D},   {0x2060, 0x206F},
        {0xFE00, 0xFE0F}, {0xFEFF, 0xFEFF}, {0xFFF9, 0xFFFB}, {0xE0000, 0xE0FFF},
    };
    for (int32_t i = 0; i < COUNT_OF(left_out); i++) {
        if (character >= left_out[i][0] && character <= left_out[i][1]) {
            return false;
        }
    }
    return true;
}

/* Adds the characters with no width at `text`, and returns what follows them. */
static const char *read_marks(const struct canvas *canvas, const char *text,
                              struct cluster *cluster)
{
    while ((uint8_t)*text > '~') {
        uint32_t mark;
        size_t bytes = utf8_decode(text, UTF8_MAX_BYTES, &mark);
        if (make_showable(canvas, &mark) != 0) {
            break;
        }
        if (is_drawn_mark(mark) && cluster->mark_count < GLYPH_MAX_MARKS) {
            cluster->marks.characters[cluster->mark_count++] = mark;
        }
        text += bytes;
    }
    return text;
}

/*
 * Reads the cluster at `*text` and moves past it. Marks after a space or after nothing go on a
 * no-break space, as Unicode advises, so that they are neither lost nor put on other text.
 */
static inline struct cluster next_cluster(const struct canvas *canvas, const char **text)
{
    const uint8_t *next = (const uint8_t *)*text;
    if (next[0] >= ' ' && next[0] <= '~' && next[1] <= '~') {
        ++*text;
        return (struct cluster){.character = next[0], .width = 1};
    }
    struct cluster cluster = {0};
    size_t bytes = utf8_decode(*text, UTF8_MAX_BYTES, &cluster.character);
    cluster.width = make_showable(canvas, &cluster.character);
    *text = read_marks(canvas, cluster.width > 0 ? *text + bytes : *text, &cluster);
    if (cluster.mark_count > 0 && (cluster.width == 0 || cluster.character == ' ')) {
        cluster.character = NO_BREAK_SPACE;
        cluster.width = 1;
    }
    return cluster;
}

static void put_cluster(struct canvas *canvas, int32_t x, int32_t y, const struct cluster *cluster,
                        struct pen pen)
{
    canvas_put(canvas, x, y, cluster->character, pen);
    if (cluster->mark_count > 0 && canvas_at(canvas, x, y) != NULL &&
        x + cluster->width <= canvas->columns) {
        set_marks(canvas, y * canvas->columns + x, &cluster->marks, cluster->mark_count);
    }
}

int32_t canvas_text_cut(struct canvas *canvas, int32_t x, int32_t y, int32_t width, struct pen pen,
                        const char *text)
{
    while (*text != '\0') {
        struct cluster cluster = next_cluster(canvas, &text);
        width -= cluster.width;
        if (width < 0) {
            break;
        }
        put_cluster(canvas, x, y, &cluster, pen);
        x += cluster.width;
    }
    return x;
}

int32_t canvas_text(struct canvas *canvas, int32_t x, int32_t y, struct pen pen, const char *text)
{
    return canvas_text_cut(canvas, x, y, INT32_MAX, pen, text);
}

int32_t canvas_printf(struct canvas *canvas, int32_t x, int32_t y, struct pen pen,
                      const char *format, ...)
{
    char line[LINE_BYTES];
    va_list values;
    va_start(values, format);
    vsnprintf(line, sizeof line, format, values);
    va_end(values);
    return canvas_text(canvas, x, y, pen, line);
}

int32_t canvas_measure(const struct canvas *canvas, const char *text)
{
    int32_t width = 0;
    while (*text != '\0') {
        width += next_cluster(canvas, &text).width;
    }
    return width;
}

const char *canvas_after_head(const struct canvas *canvas, const char *text, int32_t width)
{
    for (const char *next = text; *text != '\0'; text = next) {
        width -= next_cluster(canvas, &next).width;
        if (width < 0) {
            break;
        }
    }
    return text;
}

const char *canvas_tail(const struct canvas *canvas, const char *text, int32_t width)
{
    for (int32_t excess = canvas_measure(canvas, text) - width; excess > 0 && *text != '\0';) {
        excess -= next_cluster(canvas, &text).width;
    }
    return text;
}

void canvas_text_right(struct canvas *canvas, int32_t right, int32_t y, struct pen pen,
                       const char *text)
{
    canvas_text(canvas, right - canvas_measure(canvas, text), y, pen, text);
}

int32_t canvas_text_centred(struct canvas *canvas, struct box box, int32_t row, struct pen pen,
                            const char *text)
{
    int32_t x = box.x + (box.width - canvas_measure(canvas, text)) / 2;
    canvas_text(canvas, x, box.y + row, pen, text);
    return x;
}

/* The columns of the first row of a paragraph. Moves `*text` to the start of the second. */
static int32_t break_row(const struct canvas *canvas, const char **text, int32_t width)
{
    const char *after_space = NULL;
    int32_t before_space = 0;
    int32_t used = 0;
    const char *at = *text;
    while (*at != '\0' && *at != '\n') {
        const char *next = at;
        struct cluster cluster = next_cluster(canvas, &next);
        if (cluster.character == ' ') {
            after_space = next;
            before_space = used;
        }
        if (used + cluster.width > width && used > 0) {
            *text = after_space != NULL ? after_space : at;
            return after_space != NULL ? before_space : used;
        }
        used += cluster.width;
        at = next;
    }
    *text = at + (*at == '\n');
    return used;
}

int32_t canvas_paragraph(struct canvas *canvas, struct box box, struct pen pen, const char *text)
{
    int32_t rows = 0;
    for (; *text != '\0'; rows++) {
        const char *row = text;
        int32_t columns = break_row(canvas, &text, box.width);
        if (rows < box.height) {
            canvas_text_cut(canvas, box.x, box.y + rows, columns, pen, row);
        }
    }
    return rows;
}

void canvas_window(struct canvas *canvas, struct box box, struct pen pen, const char *title)
{
    /* By row (top, middle, bottom), then by column. */
    static const uint32_t ascii[3][3] = {{'+', '-', '+'}, {'|', ' ', '|'}, {'+', '-', '+'}};
    static const uint32_t lines[3][3] = {
        {0x250C, 0x2500, 0x2510}, {0x2502, ' ', 0x2502}, {0x2514, 0x2500, 0x2518}};
    const uint32_t(*parts)[3] = canvas->utf8 ? lines : ascii;
    for (int32_t y = 0; y < box.height; y++) {
        int32_t row = y == 0 ? 0 : y == box.height - 1 ? 2 : 1;
        for (int32_t x = 0; x < box.width; x++) {
            int32_t column = x == 0 ? 0 : x == box.width - 1 ? 2 : 1;
            canvas_put(canvas, box.x + x, box.y + y, parts[row][column], pen);
        }
    }
    if (title != NULL) {
        struct pen bold = PEN(pen.ink, pen.paper, pen.style | PEN_BOLD);
        canvas_put(canvas, box.x + TITLE_X - 1, box.y, ' ', pen);
        int32_t end =
            canvas_text_cut(canvas, box.x + TITLE_X, box.y, box.width - 2 * TITLE_X, bold, title);
        canvas_put(canvas, end, box.y, ' ', pen);
    }
}

void canvas_modal_window(struct canvas *canvas, struct box box, struct pen pen, const char *title)
{
    canvas_window(canvas, box, pen, title);
    canvas_set_cursor(canvas, box.x + TITLE_X, box.y);
}

void canvas_to_text(const struct canvas *canvas, struct buffer *out)
{
    for (int32_t y = 0; y < canvas->rows; y++) {
        const struct glyph *row = &canvas->glyphs[y * canvas->columns];
        int32_t end = canvas->columns;
        while (end > 0 && row[end - 1].character == ' ') {
            end--;
        }
        for (int32_t x = 0; x < end; x++) {
            char bytes[GLYPH_MAX_BYTES];
            if (row[x].character != 0) {
                buffer_append(out, bytes,
                              canvas_encode_glyph(canvas, y * canvas->columns + x, bytes));
            }
        }
        buffer_append_byte(out, '\n');
    }
}
