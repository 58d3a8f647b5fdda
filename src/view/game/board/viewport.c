#include "view/game/board/viewport.h"

#include "base/integer.h"
#include "view/widgets/shade.h"

enum {
    MARGIN_CELLS = 4,
    LIGHT_REACH_CELLS = 2,
    LIGHT_RADIUS_UNITS = (2 * LIGHT_REACH_CELLS + 1) * HALF_CELL_UNITS,
};

/*
 * The first cell in view along one axis. It recentres when the focus nears an edge, and does not
 * creep cell by cell, because each scroll repaints the whole board.
 */
static int32_t scroll_to(int32_t first, int32_t shown, int32_t total, int32_t focus)
{
    int32_t margin = int_min(MARGIN_CELLS, shown / 4);
    if (focus < first + margin || focus >= first + shown - margin) {
        first = focus - shown / 2;
    }
    return int_clamp(first, 0, total - shown);
}

void viewport_fit(struct viewport *viewport, struct box area, bool is_large, struct point size,
                  struct point focus)
{
    struct point cell = viewport_cell_size(is_large);
    struct box *cells = &viewport->cells;
    cells->width = int_clamp(area.width / cell.x, 0, size.x);
    cells->height = int_clamp(area.height / cell.y, 0, size.y);
    cells->x = scroll_to(cells->x, cells->width, size.x, focus.x);
    cells->y = scroll_to(cells->y, cells->height, size.y, focus.y);
    viewport->area = area;
    viewport->origin.x = area.x + (area.width - cells->width * cell.x) / 2;
    viewport->origin.y = area.y + (area.height - cells->height * cell.y) / 2;
    viewport->is_large = is_large;
    viewport->scrolls = cells->width < size.x || cells->height < size.y;
}

bool viewport_shows(const struct viewport *viewport, struct point cell)
{
    return box_contains(viewport->cells, cell);
}

bool viewport_cell_at(const struct viewport *viewport, struct point place, struct point *cell)
{
    struct point size = viewport_cell_size(viewport->is_large);
    cell->x = viewport->cells.x + (place.x - viewport->origin.x) / size.x;
    cell->y = viewport->cells.y + (place.y - viewport->origin.y) / size.y;
    return place.x >= viewport->origin.x && place.y >= viewport->origin.y &&
           viewport_shows(viewport, *cell);
}

struct box viewport_box(const struct viewport *viewport, struct point cell)
{
    struct point size = viewport_cell_size(viewport->is_large);
    return (struct box){viewport->origin.x + (cell.x - viewport->cells.x) * size.x,
                        viewport->origin.y + (cell.y - viewport->cells.y) * size.y, size.x, size.y};
}

struct point viewport_place(const struct viewport *viewport, struct point position_units)
{
    struct box corner = viewport_box(viewport, (struct point){0, 0});
    return (struct point){corner.x + position_units.x * corner.width / CELL_UNITS,
                          corner.y + position_units.y * corner.height / CELL_UNITS};
}

struct glyph *viewport_glyphs(const struct viewport *viewport, const struct canvas *canvas,
                              struct point cell)
{
    struct box box = viewport_box(viewport, cell);
    if (!viewport_shows(viewport, cell) ||
        canvas_at(canvas, box.x + box.width - 1, box.y + box.height - 1) == NULL) {
        return NULL;
    }
    return canvas_at(canvas, box.x, box.y);
}

void viewport_write(const struct viewport *viewport, struct canvas *canvas, struct point place,
                    const uint32_t characters[], int32_t count, struct pen pen)
{
    struct box area = viewport->area;
    if (place.y < int_max(0, area.y) || place.y >= int_min(canvas->rows, area.y + area.height)) {
        return;
    }
    const struct glyph *row = &canvas->glyphs[place.y * canvas->columns];
    int32_t end = int_min(place.x + count, int_min(canvas->columns, area.x + area.width));
    for (int32_t x = int_max(place.x, int_max(0, area.x)); x < end; x++) {
        uint8_t paper = pen.paper != COLOUR_DEFAULT ? pen.paper : row[x].pen.paper;
        canvas_put(canvas, x, place.y, characters[x - place.x], PEN(pen.ink, paper, pen.style));
    }
}

void viewport_draw_large(const struct viewport *viewport, struct canvas *canvas, struct point cell,
                         const struct large_sprite *sprite)
{
    struct box box = viewport_box(viewport, cell);
    for (int32_t row = 0; row < LARGE_ROWS; row++) {
        viewport_write(viewport, canvas, (struct point){box.x, box.y + row},
                       sprite->characters[row], LARGE_COLUMNS, sprite->pens[row]);
    }
}

void viewport_draw(const struct viewport *viewport, struct canvas *canvas, struct point cell,
                   struct sprite sprite)
{
    if (!viewport_shows(viewport, cell)) {
        return;
    }
    if (viewport->is_large) {
        struct large_sprite large = large_sprite_from_small(sprite);
        viewport_draw_large(viewport, canvas, cell, &large);
    } else {
        struct box box = viewport_box(viewport, cell);
        viewport_write(viewport, canvas, (struct point){box.x, box.y}, sprite.characters,
                       CELL_COLUMNS, sprite.pen);
    }
}

/* A cell's glyphs in reading order. NULL after the last, or if the cell is out of view. */
static struct glyph *nth_glyph(const struct viewport *viewport, const struct canvas *canvas,
                               struct point cell, int32_t n)
{
    struct box box = viewport_box(viewport, cell);
    bool exists = viewport_shows(viewport, cell) && n < box.width * box.height;
    return exists ? canvas_at(canvas, box.x + n % box.width, box.y + n / box.width) : NULL;
}

void viewport_tint(const struct viewport *viewport, struct canvas *canvas, struct point cell,
                   enum colour paper)
{
    struct glyph *glyph;
    for (int32_t n = 0; (glyph = nth_glyph(viewport, canvas, cell, n)) != NULL; n++) {
        glyph->pen.paper = (uint8_t)paper;
    }
}

void viewport_set_pen(const struct viewport *viewport, struct canvas *canvas, struct point cell,
                      struct pen pen)
{
    struct glyph *glyph;
    for (int32_t n = 0; (glyph = nth_glyph(viewport, canvas, cell, n)) != NULL; n++) {
        *glyph = (struct glyph){.character = glyph->character, .pen = pen};
    }
}

void viewport_set_cursor(const struct viewport *viewport, struct canvas *canvas, struct point cell)
{
    if (viewport_shows(viewport, cell)) {
        struct box box = viewport_box(viewport, cell);
        canvas_set_cursor(canvas, box.x, box.y);
    }
}

/* The light at a place, which is worked out for squares of two columns and one row. */
static int32_t strength_at(struct box source, struct point place, int32_t full_pct)
{
    int32_t columns = (place.x - source.x) - ((place.x - source.x) & 1) + 1 - source.width / 2;
    struct point offset_units = {columns * CELL_UNITS / source.width,
                                 (2 * (place.y - source.y) + 1 - source.height) * HALF_CELL_UNITS /
                                     source.height};
    int64_t radius_squared = (int64_t)LIGHT_RADIUS_UNITS * LIGHT_RADIUS_UNITS;
    int64_t left = radius_squared - point_distance_squared(offset_units, (struct point){0, 0});
    int32_t left_pct = left > 0 ? (int32_t)(left * 100 / radius_squared) : 0;
    return int_percent(int_percent(int_percent(full_pct, left_pct), left_pct), left_pct);
}

void viewport_light(const struct viewport *viewport, struct canvas *canvas, struct point cell,
                    struct light light)
{
    if (canvas->colours != SHADE_TRUE_COLOURS) {
        return;
    }
    struct box source = viewport_box(viewport, cell);
    struct point reach = {LIGHT_REACH_CELLS * source.width, LIGHT_REACH_CELLS * source.height};
    for (int32_t y = source.y - reach.y; y < source.y + source.height + reach.y; y++) {
        for (int32_t x = source.x - reach.x; x < source.x + source.width + reach.x; x++) {
            struct point place = {x, y};
            struct glyph *glyph = canvas_at(canvas, x, y);
            if (glyph == NULL || !box_contains(viewport->area, place) ||
                (glyph->pen.paper != COLOUR_GROUND && glyph->pen.paper != COLOUR_ROUTE &&
                 glyph->pen.paper != COLOUR_MASONRY)) {
                continue;
            }
            int32_t strength_pct = strength_at(source, place, light.strength_pct);
            strength_pct /= glyph->pen.paper == COLOUR_GROUND ? 1 : 2;
            if (strength_pct > glyph->light.strength_pct) {
                glyph->light = (struct light){light.colour, (uint8_t)strength_pct};
            }
        }
    }
}
