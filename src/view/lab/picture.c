#include "view/lab/picture.h"

#include <inttypes.h>
#include <string.h>

#include "base/text.h"
#include "view/common/sprite.h"
#include "view/lab/exhibits.h"
#include "view/lab/legend.h"

enum {
    BAND_THOUSANDTHS = 4 * LOOK_ONE, /* stripes of equal distance show the shape of the spread */
    MAX_SAMPLES = 16,                /* along each side of a square of many cells */
    NUMBER_BYTES = 24,
    UPPER_HALF_BLOCK = 0x2580,
};

/* One cell, or many when zoomed out, ready to draw. */
struct square {
    struct cell_look look;
    const struct letter_look *terrain;
    char sign;
    struct pen pen;
    enum number_loss *loss; /* raised to what its numbers lose when they are written */
};

static uint32_t arrow_character(const struct canvas *canvas, int32_t move)
{
    static const uint16_t arrows[MOVE_COUNT] = {0x2191, 0x2192, 0x2193, 0x2190,
                                                0x2197, 0x2198, 0x2199, 0x2196};
    return canvas->utf8 ? arrows[move] : (uint32_t) "^>v</\\/\\"[move];
}

/* With its tenths if it has any and they fit; else rounded; else its last digits. */
static const char *number_text(char text[NUMBER_BYTES], int64_t thousandths, int32_t columns,
                               enum number_loss *worst)
{
    enum number_loss loss = thousandths % LOOK_ONE != 0 ? NUMBERS_TO_TENTHS : NUMBERS_EXACT;
    int64_t tenths = (thousandths * 10 + LOOK_ONE / 2) / LOOK_ONE;
    text_format(text, NUMBER_BYTES, "%" PRId64 ".%" PRId64, tenths / 10, tenths % 10);
    if (loss == NUMBERS_EXACT || (int32_t)strlen(text) > columns) {
        text_format(text, NUMBER_BYTES, "%" PRId64, (thousandths + LOOK_ONE / 2) / LOOK_ONE);
        loss = loss == NUMBERS_EXACT ? loss : NUMBERS_TO_WHOLES;
    }
    int32_t excess = int_max((int32_t)strlen(text) - columns, 0);
    loss = excess > 0 ? NUMBERS_CUT : loss;
    *worst = loss > *worst ? loss : *worst;
    return text + excess;
}

static bool is_costly(const struct square *square)
{
    return square->terrain->letter > '1' && square->terrain->letter <= '9';
}

/* The start and the goal keep their letters and colours, whatever role they have. */
static void mark_start_and_goal(const struct lab_map *lab_map, struct point first,
                                struct point span, struct square *square)
{
    const struct point ends[] = {lab_map->start, lab_map->goal};
    for (int32_t end = 0; end < COUNT_OF(ends); end++) {
        struct point within = {ends[end].x - first.x, ends[end].y - first.y};
        if (point_inside(within, span.x, span.y)) {
            square->terrain = letter_look(end == 0 ? MAP_SPAWN : MAP_BASE);
        }
    }
    if ((square->terrain->letter == MAP_SPAWN || square->terrain->letter == MAP_BASE) &&
        square->look.letter == 0) {
        square->sign = square->terrain->letter;
        square->pen = square->look.role >= CELL_LOOKED_AT ? square->pen : square->terrain->pen;
    }
}

static void choose_sign_and_pen(struct square *square)
{
    const struct role_look *role = &role_looks[square->look.role];
    square->sign = square->look.letter != 0 ? square->look.letter : role->sign;
    square->pen = square->look.role == CELL_PLAIN ? square->terrain->pen : role->pen;
    bool is_done = square->look.role == CELL_TAKEN || square->look.role == CELL_TAKEN_BY_GOAL;
    if (is_done && is_costly(square)) {
        square->pen = PEN(COLOUR_YELLOW, square->terrain->pen.paper, PEN_BOLD);
    }
}

static struct square square_of_cell(const struct pane_picture *picture, struct point at)
{
    const struct exhibit *exhibit = picture->exhibit;
    const struct lab_map *lab_map = exhibit->lab_map;
    struct square square = {.look = exhibit_look(exhibit, picture->pane, at),
                            .terrain = letter_look(map_at(&lab_map->map, at))};
    choose_sign_and_pen(&square);
    if (square.pen.paper == COLOUR_DARK_CYAN && exhibit->settings.kind != EXHIBIT_CUTS &&
        square.look.g_thousandths / BAND_THOUSANDTHS % 2 == 1) {
        square.pen.paper = COLOUR_DARK_GREEN;
    } else if (square.pen.paper == COLOUR_GROUND && (at.x + at.y) % 2 == 1) {
        square.pen.paper = COLOUR_GROUND_ALTERNATE;
    }
    if (exhibit->settings.kind == EXHIBIT_SEARCH && lab_map->marks.count <= LETTERED_MARKS &&
        marks_find(&lab_map->marks, at) >= 0) {
        square.sign = (char)('a' + marks_find(&lab_map->marks, at));
        square.pen = square.look.role >= CELL_LOOKED_AT
                         ? square.pen
                         : PEN(COLOUR_BLACK, COLOUR_ORANGE, PEN_BOLD);
    }
    mark_start_and_goal(lab_map, at, (struct point){1, 1}, &square);
    return square;
}

/* If over half is blocked, or over 1.5 times the map's average, so that thin walls show. */
static bool counts_as_wall(const struct cost_map *terrain, int64_t blocked, int64_t sampled)
{
    int64_t cells = (int64_t)terrain->width * terrain->height;
    return 2 * blocked > sampled || 2 * blocked * cells > 3 * terrain->blocked_cells * sampled;
}

/* Samples the cells and shows their highest role, or a wall if nothing important is there. */
static struct square square_of_cells(const struct pane_picture *picture, struct point first,
                                     struct point span)
{
    const struct lab_map *lab_map = picture->exhibit->lab_map;
    struct square square = {.look = CELL_LOOK_PLAIN};
    struct point end = {int_min(first.x + span.x, lab_map->map.width),
                        int_min(first.y + span.y, lab_map->map.height)};
    int32_t stride = (span.x + MAX_SAMPLES - 1) / MAX_SAMPLES;
    int32_t counts[2] = {0, 0};
    char letters[2] = {MAP_GROUND, MAP_ROCK};
    for (int32_t y = first.y; y < end.y; y += stride) {
        const uint8_t *costs =
            &lab_map->terrain.costs[cost_map_cell(&lab_map->terrain, (struct point){0, y})];
        const char *row = &lab_map->map.letters[y * lab_map->map.width];
        for (int32_t x = first.x; x < end.x; x += stride) {
            bool blocked = costs[x] == COST_BLOCKED;
            letters[blocked] = row[x];
            counts[blocked]++;
        }
    }
    square.look.role = exhibit_highest_role(
        picture->exhibit, picture->pane,
        (struct box){first.x, first.y, end.x - first.x, end.y - first.y}, stride);
    bool is_wall = square.look.role <= CELL_JUMPED &&
                   counts_as_wall(&lab_map->terrain, counts[1], counts[0] + counts[1]);
    square.look.role = is_wall ? CELL_PLAIN : square.look.role;
    square.terrain = letter_look(letters[is_wall]);
    choose_sign_and_pen(&square);
    if (square.sign == ' ' && !is_wall && counts[0] == 1 && counts[1] == 1 && span.x == 1) {
        /* A maze is half walls, and would otherwise lose all that run across. */
        square.sign = cost_map_at(&lab_map->terrain, first) == COST_BLOCKED ? '"' : '_';
    }
    mark_start_and_goal(lab_map, first, span, &square);
    return square;
}

static uint32_t single_character(const struct square *square)
{
    if (square->sign != ' ') {
        return (uint32_t)square->sign;
    }
    return square->look.role != CELL_PLAIN ? ':' : (uint32_t)square->terrain->pattern[1];
}

/* In full colour, a number is easier to read without the commonest signs beside it. */
static bool needs_sign(const struct canvas *canvas, const struct square *square)
{
    enum cell_role role = square->look.role;
    return canvas->colours < SHADED_COLOURS || square->sign != role_looks[role].sign ||
           role >= CELL_ENEMY || role == CELL_POCKET || role == CELL_FORBIDDEN;
}

/* An enemy, the start or a mark that stands on a route hides its direction. */
static bool shows_direction(const struct square *square)
{
    enum cell_role role = square->look.role;
    return (role == CELL_ROUTE || role == CELL_TRACED) && square->look.onward != LOOK_NOTHING &&
           square->sign == role_looks[role].sign;
}

static void write_number(struct canvas *canvas, struct box row, const struct square *square,
                         int64_t thousandths)
{
    char digits[NUMBER_BYTES];
    bool is_signed = needs_sign(canvas, square);
    const char *text =
        number_text(digits, thousandths, row.width - (row.width > 2 || is_signed), square->loss);
    int32_t length = (int32_t)strlen(text);
    int32_t x = row.x + (row.width <= 4 ? row.width - length : (row.width - length + 1) / 2);
    if (is_signed && square->sign != ' ') {
        canvas_put(canvas, x - 1, row.y, (uint32_t)square->sign, square->pen);
    } else if (shows_direction(square) && row.width > 2) {
        canvas_put(canvas, x - 1, row.y, arrow_character(canvas, square->look.onward), square->pen);
    }
    /* With no gap between numbers, every other one is underlined to part them. */
    struct pen pen = square->pen;
    pen.style |= length == row.width && (row.x / 2 + row.y) % 2 == 0 ? PEN_UNDERLINE : 0;
    canvas_text(canvas, x, row.y, pen, text);
}

/* A route's arrow is doubled, so that it is not taken for the arrow to a parent. */
static void write_direction(struct canvas *canvas, struct point middle, const struct square *square)
{
    uint32_t arrow = arrow_character(canvas, square->look.onward);
    uint32_t before = needs_sign(canvas, square)        ? (uint32_t)square->sign
                      : square->look.role == CELL_ROUTE ? arrow
                                                        : ' ';
    canvas_put(canvas, middle.x - 1, middle.y, before, square->pen);
    canvas_put(canvas, middle.x, middle.y, arrow, square->pen);
}

/* Draws the sign and the caption along one row. */
static void write_caption(struct canvas *canvas, struct box row, const struct square *square,
                          enum caption caption)
{
    int64_t thousandths = cell_look_number(&square->look, caption);
    int32_t middle = row.x + row.width / 2;
    /* Two columns cannot hold a letter and a long number, and the letter matters more. */
    bool is_crowded = row.width == 2 && thousandths >= 10 * LOOK_ONE &&
                      square->sign != role_looks[square->look.role].sign;
    if (thousandths != LOOK_NOTHING && !is_crowded) {
        write_number(canvas, row, square, thousandths);
    } else if (shows_direction(square) && (caption == CAPTION_ARROWS || !is_costly(square))) {
        write_direction(canvas, (struct point){middle, row.y}, square);
    } else if (square->look.arrow != LOOK_NOTHING &&
               (caption == CAPTION_ARROWS || square->look.role == CELL_JUMPED)) {
        if (needs_sign(canvas, square)) {
            canvas_put(canvas, middle - 1, row.y, (uint32_t)square->sign, square->pen);
        }
        canvas_put(canvas, middle, row.y, arrow_character(canvas, square->look.arrow), square->pen);
    } else if (is_costly(square)) {
        canvas_printf(canvas, middle - 1, row.y, square->pen, "%c%c",
                      square->sign != ' ' ? square->sign : ':', square->terrain->letter);
    } else {
        struct pen pen = square->pen;
        pen.ink = pen.ink == COLOUR_GREY ? COLOUR_STONE : pen.ink; /* the dot of bare ground */
        canvas_put(canvas, middle, row.y, single_character(square), pen);
    }
}

/* What a large cell has room for besides its caption. */
static void write_corners(struct canvas *canvas, struct box box, const struct square *square,
                          const struct exhibit_settings *settings)
{
    const struct cell_look *look = &square->look;
    struct pen pen = PEN(square->pen.ink, square->pen.paper, square->pen.style & PEN_REVERSE);
    int32_t bottom = box.y + box.height - 1;
    int32_t arrow = look->onward != LOOK_NOTHING ? look->onward : look->arrow;
    bool has_it = shows_direction(square) && !needs_sign(canvas, square); /* beside the caption */
    if (arrow != LOOK_NOTHING && settings->caption != CAPTION_ARROWS && look->role != CELL_JUMPED &&
        !has_it) {
        canvas_put(canvas, box.x + (box.height > 2 ? 0 : box.width / 2), bottom,
                   arrow_character(canvas, arrow), pen);
    }
    if (box.height < 3 || settings->kind != EXHIBIT_SEARCH || look->h_thousandths == LOOK_NOTHING ||
        look->g_thousandths == LOOK_NOTHING) {
        return;
    }
    char digits[NUMBER_BYTES];
    bool shows_g = settings->caption == CAPTION_G;
    bool shows_h = settings->caption == CAPTION_H;
    canvas_printf(canvas, box.x, box.y, pen, "%c%s", shows_g ? 'f' : 'g',
                  number_text(digits, shows_g ? look->f_thousandths : look->g_thousandths,
                              box.width - 2, square->loss));
    const char *text = number_text(digits, shows_h ? look->f_thousandths : look->h_thousandths,
                                   box.width - 2, square->loss);
    canvas_printf(canvas, box.x + int_max(box.width - 2 - (int32_t)strlen(text), 1), bottom, pen,
                  "%c%s", shows_h ? 'f' : 'h', text);
}

static void draw_square(struct canvas *canvas, struct box box, const struct square *square,
                        const struct exhibit_settings *settings)
{
    if (box.width == 1) {
        canvas_put(canvas, box.x, box.y, single_character(square), square->pen);
        return;
    }
    /* For D* Lite, a new wall waits in the queue until its old g is forgotten. */
    bool waits = square->look.role >= CELL_WAITING && square->look.role <= CELL_IMPROVED &&
                 square->look.g_thousandths == LOOK_NOTHING;
    if (!map_letter_is_walkable(square->terrain->letter) &&
        (waits || (square->look.role == CELL_PLAIN && square->sign == ' '))) {
        canvas_fill(canvas, box, (uint32_t)square->terrain->pattern[0], square->pen);
        return;
    }
    canvas_fill(canvas, box, ' ',
                PEN(square->pen.ink, square->pen.paper, square->pen.style & PEN_REVERSE));
    write_caption(canvas, (struct box){box.x, box.y + (box.height - 1) / 2, box.width, 1}, square,
                  settings->caption);
    if (box.height > 1) {
        write_corners(canvas, box, square, settings);
    }
}

bool picture_has_half_blocks(const struct canvas *canvas)
{
    return canvas->utf8 && canvas->colours >= SHADED_COLOURS;
}

/* A half block shows two squares in one character: one as its ink and one as its paper. */
static void draw_halves(const struct pane_picture *picture, struct canvas *canvas,
                        struct point screen, struct point first, uint32_t *roles)
{
    struct point half = camera_scale(picture->camera).span;
    half.y /= 2;
    struct square upper = square_of_cells(picture, first, half);
    struct square lower = square_of_cells(picture, (struct point){first.x, first.y + half.y}, half);
    *roles |= 1U << upper.look.role | 1U << lower.look.role;
    canvas_put(canvas, screen.x, screen.y, UPPER_HALF_BLOCK,
               PEN(upper.pen.paper, lower.pen.paper, 0));
}

static bool span_contains(struct point first, struct point span, const struct point *at)
{
    return at != NULL &&
           point_inside((struct point){at->x - first.x, at->y - first.y}, span.x, span.y);
}

/* In monochrome, among reversed cells, it is the one that is not. */
static struct pen cursor_pen(struct pen under)
{
    uint8_t style = (under.style & PEN_REVERSE) != 0 ? PEN_UNDERLINE : PEN_REVERSE;
    return PEN(COLOUR_PINK, COLOUR_BLACK, style | PEN_BOLD);
}

/* Draws the square that begins at the cell `at`, and adds it to the summary. */
static void draw_square_at(const struct pane_picture *picture, struct canvas *canvas,
                           struct box box, struct point at, struct picture_summary *summary)
{
    const struct lab_map *lab_map = picture->exhibit->lab_map;
    const struct point span = camera_scale(picture->camera).span;
    bool is_far = span.y > 1;
    bool has_cursor = span_contains(at, span, picture->cursor);
    if (is_far && picture_has_half_blocks(canvas) && !has_cursor &&
        !span_contains(at, span, &lab_map->start) && !span_contains(at, span, &lab_map->goal)) {
        draw_halves(picture, canvas, (struct point){box.x, box.y}, at, &summary->roles);
        return;
    }
    struct square square =
        is_far ? square_of_cells(picture, at, span) : square_of_cell(picture, at);
    square.pen = legend_pen(canvas, square.pen);
    if (has_cursor) {
        square.pen = cursor_pen(square.pen);
    }
    summary->roles |= 1U << square.look.role;
    square.loss = &summary->loss;
    draw_square(canvas, box, &square, &picture->exhibit->settings);
}

static struct point first_cell_of(const struct camera *camera, int32_t column, int32_t row)
{
    const struct point span = camera_scale(camera).span;
    return (struct point){camera->origin.x + column * span.x, camera->origin.y + row * span.y};
}

static struct box box_of(const struct camera *camera, int32_t column, int32_t row)
{
    const struct scale scale = camera_scale(camera);
    return (struct box){camera->box.x + column * scale.columns, camera->box.y + row * scale.rows,
                        scale.columns, scale.rows};
}

static struct picture_summary draw_far(const struct pane_picture *picture, struct canvas *canvas)
{
    struct overview *overview = picture->overview;
    overview_find_stale(overview, picture->exhibit, picture->pane, picture->camera, canvas);
    overview_move_cursor(overview, picture->cursor);
    for (int32_t square = 0; overview_next_stale(overview, &square);) {
        struct box box = {square % overview->canvas.columns, square / overview->canvas.columns, 1,
                          1};
        struct picture_summary summary = {0};
        draw_square_at(picture, &overview->canvas, box,
                       first_cell_of(picture->camera, box.x, box.y), &summary);
        overview->roles[square] = summary.roles;
    }
    return (struct picture_summary){.roles = overview_show(overview, canvas)};
}

static struct picture_summary draw_near(const struct pane_picture *picture, struct canvas *canvas)
{
    const struct camera *camera = picture->camera;
    const struct scale scale = camera_scale(camera);
    struct picture_summary summary = {0};
    for (int32_t row = 0; row < camera->box.height / scale.rows; row++) {
        for (int32_t column = 0; column < camera->box.width / scale.columns; column++) {
            draw_square_at(picture, canvas, box_of(camera, column, row),
                           first_cell_of(camera, column, row), &summary);
        }
    }
    return summary;
}

static void rest_cursor(const struct camera *camera, struct canvas *canvas, struct point cursor)
{
    const struct scale scale = camera_scale(camera);
    const struct point within = {cursor.x - camera->origin.x, cursor.y - camera->origin.y};
    if (point_inside(within, camera->box.width / scale.columns * scale.span.x,
                     camera->box.height / scale.rows * scale.span.y)) {
        struct box box = box_of(camera, within.x / scale.span.x, within.y / scale.span.y);
        canvas_set_cursor(canvas, box.x + box.width / 2, box.y + (box.height - 1) / 2);
    }
}

struct picture_summary picture_draw(const struct pane_picture *picture, struct canvas *canvas)
{
    if (picture->cursor != NULL && picture->has_focus) {
        rest_cursor(picture->camera, canvas, *picture->cursor);
    }
    return camera_scale(picture->camera).span.y > 1 ? draw_far(picture, canvas)
                                                    : draw_near(picture, canvas);
}

int32_t picture_cell_columns(const struct exhibit *exhibit, int32_t pane)
{
    const struct map *map = &exhibit->lab_map->map;
    int32_t longest = 1;
    for (struct point at = {0, 0}; at.y < map->height; at.y++) {
        for (at.x = 0; at.x < map->width; at.x++) {
            struct cell_look look = exhibit_look(exhibit, pane, at);
            int64_t thousandths = cell_look_number(&look, exhibit->settings.caption);
            char digits[NUMBER_BYTES];
            enum number_loss loss = NUMBERS_EXACT;
            if (thousandths != LOOK_NOTHING) {
                longest =
                    int_max(longest,
                            (int32_t)strlen(number_text(digits, thousandths, NUMBER_BYTES, &loss)));
            }
        }
    }
    return longest + 2;
}

/* The last two digits. */
static void write_coordinate(struct canvas *canvas, int32_t x, int32_t y, int32_t coordinate)
{
    canvas_printf(canvas, x, y, INK(COLOUR_GREY), coordinate < 100 ? "%2" PRId32 : "%02" PRId32,
                  coordinate % 100);
}

void picture_draw_column_numbers(const struct camera *camera, struct canvas *canvas)
{
    const int32_t columns = camera_scale(camera).columns;
    for (int32_t column = 0; column < camera->box.width / columns; column++) {
        write_coordinate(canvas, camera->box.x + column * columns + columns / 2 - 1,
                         camera->box.y - 1, camera->origin.x + column);
    }
}

void picture_draw_row_numbers(const struct camera *camera, struct canvas *canvas, int32_t x)
{
    const int32_t rows = camera_scale(camera).rows;
    for (int32_t row = 0; row < camera->box.height / rows; row++) {
        write_coordinate(canvas, x, camera->box.y + row * rows + (rows - 1) / 2,
                         camera->origin.y + row);
    }
}
