#include "view/menu/chart.h"

#include <stdlib.h>
#include <string.h>

#include "base/integer.h"
#include "base/text.h"
#include "view/guide/describe.h"

enum {
    MARK_COLUMNS = 4, /* "[12]" */
    MARK_ROWS = 2,    /* with the medals under it */
};

/* Any other character stands for itself, on land. */
static const struct {
    char letter;
    char in_colour;
    char plain; /* where there are no papers, and much punctuation would hide the marks */
    struct pen pen;
} looks[] = {
    {' ', ' ', ' ', {COLOUR_SURF, COLOUR_DARK_BLUE, 0}},
    {'~', '~', '~', {COLOUR_SURF, COLOUR_DARK_BLUE, 0}},
    {':', ' ', ':', {COLOUR_TAN, COLOUR_ROUTE, 0}},
    {'.', ' ', '.', {COLOUR_PINE, COLOUR_DARK_GREEN, 0}},
    {'Y', 'Y', '.', {COLOUR_GREEN, COLOUR_DARK_GREEN, 0}},
    {'"', '"', ':', {COLOUR_MINT, COLOUR_DARK_CYAN, 0}},
    {'^', '^', '^', {COLOUR_SILVER, COLOUR_MASONRY, 0}},
    {',', ' ', '.', {COLOUR_GREY, COLOUR_MASONRY, 0}},
    {'%', '%', '%', {COLOUR_ORANGE, COLOUR_DARK_RED, PEN_BOLD}},
};

const struct chart_act *chart_act_of(const struct chart *chart, int32_t level)
{
    const struct chart_act *act = &chart->acts[chart->act_count - 1];
    while (act->first_level > level) {
        act--;
    }
    return act;
}

static void draw_cell(struct canvas *canvas, struct point at, char letter)
{
    struct pen pen = PEN(COLOUR_CREAM, COLOUR_DARK_GREEN, 0);
    char shown = letter;
    for (int32_t i = 0; i < COUNT_OF(looks); i++) {
        if (looks[i].letter == letter) {
            pen = looks[i].pen;
            shown = canvas->colours >= SHADED_COLOURS ? looks[i].in_colour : looks[i].plain;
        }
    }
    canvas_put(canvas, at.x, at.y, (uint32_t)shown, pen);
}

/* A dot at every other column, or every row, of the straight line between two places. */
static void draw_way(struct canvas *canvas, struct point from, struct point to, bool is_open)
{
    int32_t steps = int_max(1, int_max(abs(to.x - from.x) / 2, abs(to.y - from.y)));
    for (int32_t step = 1; step < steps; step++) {
        struct glyph *glyph =
            canvas_at(canvas, int_divide_nearest(from.x * (steps - step) + to.x * step, steps),
                      int_divide_nearest(from.y * (steps - step) + to.y * step, steps));
        if (glyph != NULL) {
            glyph->character = is_open ? 'o' : '-';
            glyph->pen = PEN(is_open ? COLOUR_GOLD : COLOUR_GREY, glyph->pen.paper, 0);
        }
    }
}

static struct box mark_box(const struct chart_act *act, int32_t index)
{
    struct point at = act->places[index];
    return (struct box){int_clamp(at.x - 1, 0, CHART_COLUMNS - MARK_COLUMNS),
                        int_min(at.y, CHART_ROWS - MARK_ROWS), MARK_COLUMNS, MARK_ROWS};
}

static void draw_mark(struct canvas *canvas, struct box box, int32_t number,
                      const struct level_status *status, bool is_selected)
{
    struct pen pen = is_selected       ? PEN(COLOUR_YELLOW, COLOUR_BLACK, PEN_BOLD | PEN_REVERSE)
                     : status->is_open ? PEN(COLOUR_WHITE, COLOUR_BLACK, PEN_BOLD)
                                       : PEN(COLOUR_GREY, COLOUR_BLACK, 0);
    const char *ends = is_selected ? "><" : status->is_open ? "[]" : "()";
    struct sheet sheet = {.canvas = canvas, .box = box};
    if (canvas->colours < SHADED_COLOURS) {
        /* With no papers to set it apart from the land's letters, it needs a margin. */
        canvas_fill(canvas, (struct box){box.x - 1, box.y, box.width + 2, 1 + status->is_open}, ' ',
                    PLAIN);
    }
    if (is_selected) {
        sheet_set_cursor(&sheet);
    }
    sheet_line(&sheet, pen, "%c%d%c", ends[0], number, ends[1]);
    if (status->is_open) {
        describe_medal_marks(&sheet, status->medal_count, status->medals, COLOUR_BLACK);
    }
}

void chart_draw(struct canvas *canvas, struct point corner, const struct chart_act *act,
                const struct level_status statuses[], int32_t selected)
{
    for (struct point at = {0, 0}; at.y < CHART_ROWS; at.y++) {
        for (at.x = 0; at.x < CHART_COLUMNS; at.x++) {
            char letter = act->rows[at.y][at.x];
            draw_cell(canvas, point_add(corner, at), letter != '\0' ? letter : ' ');
        }
    }
    statuses += act->first_level;
    for (int32_t i = 1; i < act->level_count; i++) {
        draw_way(canvas, point_add(corner, act->places[i - 1]), point_add(corner, act->places[i]),
                 statuses[i].is_open);
    }
    for (int32_t i = 0; i < act->level_count; i++) {
        struct box box = mark_box(act, i);
        box.x += corner.x;
        box.y += corner.y;
        draw_mark(canvas, box, act->first_level + i + 1, &statuses[i],
                  act->first_level + i == selected);
    }
}

int32_t chart_level_at(const struct chart_act *act, struct point place)
{
    for (int32_t i = 0; i < act->level_count; i++) {
        if (box_contains(mark_box(act, i), place)) {
            return act->first_level + i;
        }
    }
    return NONE;
}
