#include "view/lab/picture.h"

#include <inttypes.h>
#include <string.h>

#include "base/text.h"
#include "view/lab/exhibits.h"
#include "view/lab/legend.h"

enum {
    BAND_TENTHS = 4 * LOOK_TENTHS, /* stripes of equal distance show the shape of the spread */
    MAX_SAMPLES = 16,              /* along each side of a far tile */
    NUMBER_BYTES = 24,
    RULER_COLUMNS = 3,
    UPPER_HALF_BLOCK = 0x2580,
    FULL_PALETTE = 256,
};

/* A cell, or the cells of a far tile, ready to draw. */
struct tile {
    struct cell_look look;
    const struct letter_look *lab_map;
    char sign;
    struct pen pen;
};

static uint32_t arrow_character(const struct canvas *canvas, int32_t move)
{
    static const uint16_t arrows[MOVE_COUNT] = {0x2191, 0x2192, 0x2193, 0x2190,
                                                0x2197, 0x2198, 0x2199, 0x2196};
    return canvas->utf8 ? arrows[move] : (uint32_t) "^>v</\\/\\"[move];
}

/* With its tenths if it has any and they fit; else rounded; else its last digits. */
static const char *number_text(char text[NUMBER_BYTES], int64_t tenths, int32_t columns)
{
    text_format(text, NUMBER_BYTES, "%" PRId64 ".%" PRId64, tenths / LOOK_TENTHS,
                tenths % LOOK_TENTHS);
    if (tenths % LOOK_TENTHS == 0 || (int32_t)strlen(text) > columns) {
        text_format(text, NUMBER_BYTES, "%" PRId64, (tenths + LOOK_TENTHS / 2) / LOOK_TENTHS);
    }
    return text + int_max((int32_t)strlen(text) - columns, 0);
}

static int64_t caption_tenths(const struct cell_look *look, enum caption caption)
{
    switch (caption) {
    case CAPTION_G:
        return look->g_tenths;
    case CAPTION_H:
        return look->h_tenths;
    case CAPTION_F:
        return look->f_tenths;
    case CAPTION_QUEUE:
        return look->place == LOOK_NOTHING ? LOOK_NOTHING : (int64_t)look->place * LOOK_TENTHS;
    default:
        return LOOK_NOTHING;
    }
}

static bool is_costly(const struct tile *tile)
{
    return tile->lab_map->letter > '1' && tile->lab_map->letter <= '9';
}

/* The ends keep their letters and colours, whatever role they have. */
static void mark_ends(const struct lab_map *lab_map, struct point first, struct point span,
                      struct tile *tile)
{
    const struct point ends[] = {lab_map->start, lab_map->goal};
    for (int32_t end = 0; end < COUNT_OF(ends); end++) {
        struct point within = {ends[end].x - first.x, ends[end].y - first.y};
        if (point_inside(within, span.x, span.y)) {
            tile->lab_map = letter_look(end == 0 ? MAP_SPAWN : MAP_BASE);
        }
    }
    if ((tile->lab_map->letter == MAP_SPAWN || tile->lab_map->letter == MAP_BASE) &&
        tile->look.letter == 0) {
        tile->sign = tile->lab_map->letter;
        tile->pen = tile->look.role >= CELL_LOOKED_AT ? tile->pen : tile->lab_map->pen;
    }
}

static void dress(struct tile *tile)
{
    const struct role_look *role = &role_looks[tile->look.role];
    tile->sign = tile->look.letter != 0 ? tile->look.letter : role->sign;
    tile->pen = tile->look.role == CELL_PLAIN ? tile->lab_map->pen : role->pen;
    bool is_done = tile->look.role == CELL_TAKEN || tile->look.role == CELL_TAKEN_BY_GOAL;
    if (is_done && is_costly(tile)) {
        tile->pen = PEN(COLOUR_WHITE, tile->lab_map->pen.paper, PEN_BOLD);
    }
}

static struct tile near_tile(const struct picture *picture, struct point at)
{
    const struct exhibit *exhibit = picture->exhibit;
    const struct lab_map *lab_map = exhibit->lab_map;
    struct tile tile = {.look = exhibit_look(exhibit, picture->pane, at),
                        .lab_map = letter_look(map_at(&lab_map->map, at))};
    dress(&tile);
    if (tile.pen.paper == COLOUR_DARK_CYAN && exhibit->settings.kind != EXHIBIT_CUTS &&
        tile.look.g_tenths / BAND_TENTHS % 2 == 1) {
        tile.pen.paper = COLOUR_DARK_GREEN;
    } else if (tile.pen.paper == COLOUR_GROUND && (at.x + at.y) % 2 == 1) {
        tile.pen.paper = COLOUR_GROUND_ALTERNATE;
    }
    if (exhibit->settings.kind == EXHIBIT_SEARCH && lab_map->marks.count <= LETTERED_MARKS &&
        marks_find(&lab_map->marks, at) >= 0) {
        tile.sign = (char)('a' + marks_find(&lab_map->marks, at));
        tile.pen = tile.look.role >= CELL_LOOKED_AT ? tile.pen
                                                    : PEN(COLOUR_BLACK, COLOUR_ORANGE, PEN_BOLD);
    }
    mark_ends(lab_map, at, (struct point){1, 1}, &tile);
    return tile;
}

/* Half of the cells, or far more than is usual on this map, so that a maze's thin walls show. */
static bool counts_as_wall(const struct cost_map *terrain, int64_t blocked, int64_t sampled)
{
    int64_t cells = (int64_t)terrain->width * terrain->height;
    return 2 * blocked > sampled || 2 * blocked * cells > 3 * terrain->blocked_cells * sampled;
}

/* The most urgent role among some of the cells, or else their walls. */
static struct tile far_tile(const struct picture *picture, struct point first, struct point span)
{
    const struct lab_map *lab_map = picture->exhibit->lab_map;
    struct tile tile = {.look = CELL_LOOK_PLAIN};
    struct point end = {int_min(first.x + span.x, lab_map->map.width),
                        int_min(first.y + span.y, lab_map->map.height)};
    int32_t stride = (span.x + MAX_SAMPLES - 1) / MAX_SAMPLES;
    int32_t counts[2] = {0, 0};
    char letters[2] = {MAP_GROUND, MAP_ROCK};
    for (struct point at = first; at.y < end.y; at.y += stride) {
        for (at.x = first.x; at.x < end.x; at.x += stride) {
            bool blocked = cost_map_at(&lab_map->terrain, at) == COST_BLOCKED;
            letters[blocked] = map_at(&lab_map->map, at);
            counts[blocked]++;
            enum cell_role role = exhibit_role(picture->exhibit, picture->pane, at);
            tile.look.role = role > tile.look.role ? role : tile.look.role;
        }
    }
    bool is_wall = tile.look.role <= CELL_JUMPED &&
                   counts_as_wall(&lab_map->terrain, counts[1], counts[0] + counts[1]);
    tile.look.role = is_wall ? CELL_PLAIN : tile.look.role;
    tile.lab_map = letter_look(letters[is_wall]);
    dress(&tile);
    mark_ends(lab_map, first, span, &tile);
    return tile;
}

static uint32_t single_character(const struct tile *tile)
{
    if (tile->sign != ' ') {
        return (uint32_t)tile->sign;
    }
    return tile->look.role != CELL_PLAIN ? ':' : (uint32_t)tile->lab_map->pattern[1];
}

/* In full colour, a number is easier to read without the commonest signs beside it. */
static bool needs_sign(const struct canvas *canvas, const struct tile *tile)
{
    enum cell_role role = tile->look.role;
    return canvas->colours < FULL_PALETTE || tile->sign != role_looks[role].sign ||
           role >= CELL_ENEMY || role == CELL_POCKET || role == CELL_FORBIDDEN;
}

/* Draws the sign and the caption along one row. */
static void write_caption(struct canvas *canvas, struct box row, const struct tile *tile,
                          enum caption caption)
{
    int64_t tenths = caption_tenths(&tile->look, caption);
    int32_t middle = row.x + row.width / 2;
    char digits[NUMBER_BYTES];
    /* Two columns cannot hold a letter and a long number, and the letter matters more. */
    bool is_crowded = row.width == 2 && tenths >= 10 * LOOK_TENTHS &&
                      tile->sign != role_looks[tile->look.role].sign;
    if (tenths != LOOK_NOTHING && !is_crowded) {
        bool is_signed = needs_sign(canvas, tile);
        const char *text = number_text(digits, tenths, row.width - (row.width > 2 || is_signed));
        int32_t length = (int32_t)strlen(text);
        int32_t x = row.x + (row.width <= 4 ? row.width - length : (row.width - length + 1) / 2);
        if (is_signed && tile->sign != ' ') {
            canvas_put(canvas, x - 1, row.y, (uint32_t)tile->sign, tile->pen);
        }
        /* With no gap between numbers, every other one is underlined to part them. */
        struct pen pen = tile->pen;
        pen.style |= length == row.width && (row.x / 2 + row.y) % 2 == 0 ? PEN_UNDERLINE : 0;
        canvas_text(canvas, x, row.y, pen, text);
    } else if (tile->look.arrow != LOOK_NOTHING &&
               (caption == CAPTION_ARROWS || tile->look.role == CELL_JUMPED)) {
        if (needs_sign(canvas, tile)) {
            canvas_put(canvas, middle - 1, row.y, (uint32_t)tile->sign, tile->pen);
        }
        canvas_put(canvas, middle, row.y, arrow_character(canvas, tile->look.arrow), tile->pen);
    } else if (is_costly(tile)) {
        canvas_printf(canvas, middle - 1, row.y, tile->pen, "%c%c",
                      tile->sign != ' ' ? tile->sign : ':', tile->lab_map->letter);
    } else {
        canvas_put(canvas, middle, row.y, single_character(tile), tile->pen);
    }
}

/* What a large cell has room for besides its caption. */
static void write_corners(struct canvas *canvas, struct box box, const struct tile *tile,
                          const struct exhibit_settings *settings)
{
    const struct cell_look *look = &tile->look;
    struct pen pen = PEN(tile->pen.ink, tile->pen.paper, tile->pen.style & PEN_REVERSE);
    int32_t bottom = box.y + box.height - 1;
    if (look->arrow != LOOK_NOTHING && settings->caption != CAPTION_ARROWS &&
        look->role != CELL_JUMPED) {
        canvas_put(canvas, box.x + (box.height > 2 ? 0 : box.width / 2), bottom,
                   arrow_character(canvas, look->arrow), pen);
    }
    if (box.height < 3 || settings->kind != EXHIBIT_SEARCH || look->h_tenths == LOOK_NOTHING ||
        look->g_tenths == LOOK_NOTHING) {
        return;
    }
    char digits[NUMBER_BYTES];
    bool shows_g = settings->caption == CAPTION_G;
    bool shows_h = settings->caption == CAPTION_H;
    canvas_printf(canvas, box.x, box.y, pen, "%c%s", shows_g ? 'f' : 'g',
                  number_text(digits, shows_g ? look->f_tenths : look->g_tenths, box.width - 2));
    const char *text =
        number_text(digits, shows_h ? look->f_tenths : look->h_tenths, box.width - 3);
    canvas_printf(canvas, box.x + box.width - 2 - (int32_t)strlen(text), bottom, pen, "%c%s",
                  shows_h ? 'f' : 'h', text);
}

static void draw_near(struct canvas *canvas, struct box box, const struct tile *tile,
                      const struct exhibit_settings *settings)
{
    if (box.width == 1) {
        canvas_put(canvas, box.x, box.y, single_character(tile), tile->pen);
        return;
    }
    if (!map_letter_is_walkable(tile->lab_map->letter) && tile->look.role == CELL_PLAIN &&
        tile->sign == ' ') {
        /* Without colour, solid walls keep apart from the numbers beside them. */
        struct pen pen = tile->pen;
        pen.style ^= canvas->colours == 0 ? PEN_REVERSE : 0;
        canvas_fill(canvas, box, (uint32_t)tile->lab_map->pattern[0], pen);
        return;
    }
    canvas_fill(canvas, box, ' ',
                PEN(tile->pen.ink, tile->pen.paper, tile->pen.style & PEN_REVERSE));
    write_caption(canvas, (struct box){box.x, box.y + (box.height - 1) / 2, box.width, 1}, tile,
                  settings->caption);
    if (box.height > 1) {
        write_corners(canvas, box, tile, settings);
    }
}

static void draw_halves(const struct picture *picture, struct canvas *canvas, struct point screen,
                        struct point first, uint32_t *roles)
{
    struct point half = camera_scale(picture->camera).span;
    half.y /= 2;
    struct tile upper = far_tile(picture, first, half);
    struct tile lower = far_tile(picture, (struct point){first.x, first.y + half.y}, half);
    *roles |= 1U << upper.look.role | 1U << lower.look.role;
    canvas_put(canvas, screen.x, screen.y, UPPER_HALF_BLOCK,
               PEN(upper.pen.paper, lower.pen.paper, 0));
}

static bool holds(struct point first, struct point span, const struct point *at)
{
    return at != NULL &&
           point_inside((struct point){at->x - first.x, at->y - first.y}, span.x, span.y);
}

uint32_t picture_draw(const struct picture *picture, struct canvas *canvas)
{
    const struct camera *camera = picture->camera;
    const struct lab_map *lab_map = picture->exhibit->lab_map;
    const struct scale scale = camera_scale(camera);
    uint32_t roles = 0;
    for (int32_t row = 0; row < camera->box.height / scale.rows; row++) {
        for (int32_t column = 0; column < camera->box.width / scale.columns; column++) {
            struct point at = {camera->origin.x + column * scale.span.x,
                               camera->origin.y + row * scale.span.y};
            struct box box = {camera->box.x + column * scale.columns,
                              camera->box.y + row * scale.rows, scale.columns, scale.rows};
            bool is_far = scale.span.y > 1;
            bool has_cursor = holds(at, scale.span, picture->cursor);
            if (is_far && canvas->utf8 && canvas->colours >= FULL_PALETTE && !has_cursor &&
                !holds(at, scale.span, &lab_map->start) && !holds(at, scale.span, &lab_map->goal)) {
                draw_halves(picture, canvas, (struct point){box.x, box.y}, at, &roles);
                continue;
            }
            struct tile tile = is_far ? far_tile(picture, at, scale.span) : near_tile(picture, at);
            if (has_cursor) {
                tile.pen = PEN(COLOUR_PINK, COLOUR_BLACK, PEN_REVERSE | PEN_BOLD);
            }
            roles |= 1U << tile.look.role;
            draw_near(canvas, box, &tile, &picture->exhibit->settings);
        }
    }
    return roles;
}

void picture_draw_rulers(const struct picture *picture, struct canvas *canvas, struct box room)
{
    const struct camera *camera = picture->camera;
    const struct scale scale = camera_scale(camera);
    const struct box box = camera->box;
    if (scale.columns < RULER_COLUMNS || box.x - room.x < RULER_COLUMNS || box.y == room.y) {
        return;
    }
    char digits[NUMBER_BYTES];
    for (int32_t column = 0; column < box.width / scale.columns; column++) {
        int64_t tenths = (int64_t)(camera->origin.x + column) * LOOK_TENTHS;
        canvas_printf(canvas, box.x + column * scale.columns + (scale.columns - 1) / 2 - 1,
                      box.y - 1, INK(COLOUR_GREY), "%2s", number_text(digits, tenths, 2));
    }
    for (int32_t row = 0; row < box.height / scale.rows; row++) {
        int64_t tenths = (int64_t)(camera->origin.y + row) * LOOK_TENTHS;
        canvas_printf(canvas, box.x - RULER_COLUMNS,
                      box.y + row * scale.rows + (scale.rows - 1) / 2, INK(COLOUR_GREY), "%2s",
                      number_text(digits, tenths, 2));
    }
}
