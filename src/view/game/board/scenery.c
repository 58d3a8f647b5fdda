#include "view/game/board/scenery.h"

#include <stdlib.h>
#include <string.h>

#include "base/integer.h"
#include "base/memory.h"
#include "view/widgets/shade.h"

enum {
    ARROW_EVERY_CELLS = 2,
    TOWER_LIGHT_PCT = 12,
    LEVEL_LIGHT_PCT = 3,
    BASE_LIGHT_PCT = 30,
};

/* A cell, and which of its neighbours matter to it: a bit for each direction. */
struct drawn_cell {
    struct point at;
    const struct scenery_cell *look;
    uint32_t masonry;
    uint32_t land;
    bool has_arrow;
};

/* For road that no route takes. */
static const struct pen unused_road_pen = {COLOUR_OCHRE, COLOUR_GROUND_ALTERNATE, 0};

static const struct scenery_cell *look_of(const struct scenery_looks *looks, struct point at)
{
    return &looks->items[(at.y - looks->cells.y) * looks->cells.width + at.x - looks->cells.x];
}

static bool is_masonry(const struct scenery_cell *look)
{
    return look->building != NULL && look->building->role != ROLE_TRAP;
}

static bool has_side(uint32_t sides, int32_t direction)
{
    return (sides >> direction & 1) != 0;
}

/* Where the route has a paper of its own, arrows are needed only at turns and now and then. */
static struct drawn_cell drawn_cell_at(const struct scenery_looks *looks,
                                       const struct canvas *canvas, struct point at)
{
    struct drawn_cell cell = {.at = at, .look = look_of(looks, at)};
    for (int32_t direction = 0; direction < DIRECTION_COUNT; direction++) {
        const struct scenery_cell *near = look_of(looks, point_step(at, direction));
        cell.masonry |= (uint32_t)is_masonry(near) << direction;
        cell.land |= (uint32_t)(near->terrain != TERRAIN_WATER) << direction;
    }
    if (cell.look->is_on_route && cell.look->direction != NONE) {
        int32_t direction = cell.look->direction;
        const struct scenery_cell *behind =
            look_of(looks, point_step(at, direction_opposite(direction)));
        cell.has_arrow = canvas->colours < SHADED_COLOURS || !behind->is_on_route ||
                         behind->direction != direction || (at.x + at.y) % ARROW_EVERY_CELLS == 0;
    }
    return cell;
}

static bool shows_route(const struct scenery_cell *look)
{
    return look->is_on_route && (look->terrain == TERRAIN_GROUND || look->terrain == TERRAIN_ROAD);
}

/* A line of the box-drawing characters that runs out to each of those sides. */
static uint32_t joint(uint32_t sides)
{
    static const uint32_t joints[1 << DIRECTION_COUNT] = {
        0x25A0, 0x2551, 0x2550, 0x255A, 0x2551, 0x2551, 0x2554, 0x2560,
        0x2550, 0x255D, 0x2550, 0x2569, 0x2557, 0x2563, 0x2566, 0x256C,
    };
    return joints[sides];
}

/* The surf in one column and row of a water cell, from the sides that it shares with land. */
static uint32_t surf(uint32_t land)
{
    static const struct {
        int32_t side;
        uint32_t character;
    } edges[] = {{NORTH, 0x2594}, {SOUTH, 0x2581}, {EAST, 0x2595}, {WEST, 0x258F}};
    for (int32_t i = 0; i < COUNT_OF(edges); i++) {
        if (has_side(land, edges[i].side)) {
            return edges[i].character;
        }
    }
    return ' ';
}

/* Those of the sides that one column and row of a cell touches. */
static uint32_t sides_at(uint32_t sides, struct point within, struct point size)
{
    return sides &
           ((uint32_t)(within.y == 0) << NORTH | (uint32_t)(within.y == size.y - 1) << SOUTH |
            (uint32_t)(within.x == 0) << WEST | (uint32_t)(within.x == size.x - 1) << EAST);
}

static struct pen route_pen(const struct scenery_cell *look, struct pen usual)
{
    return look->is_new_route ? PEN(COLOUR_MINT, COLOUR_ROUTE, PEN_BOLD) : usual;
}

static struct pen land_pen(const struct canvas *canvas, const struct scenery_cell *look,
                           struct pen usual)
{
    return look->is_raised_rock && canvas->colours >= SHADED_COLOURS
               ? PEN(COLOUR_GREY, COLOUR_BAR, 0)
               : usual;
}

static struct sprite small_ground(const struct canvas *canvas, const struct drawn_cell *cell)
{
    const struct scenery_cell *look = cell->look;
    if (look->has_rubble) {
        return sprite_of_rubble();
    }
    if (shows_route(look)) {
        struct sprite sprite = sprite_of_route(canvas, cell->has_arrow ? look->direction : NONE);
        sprite.pen = route_pen(look, sprite.pen);
        return sprite;
    }
    struct sprite sprite = sprite_of_terrain(canvas, look->terrain, cell->at);
    sprite.pen = land_pen(canvas, look, sprite.pen);
    if (look->terrain == TERRAIN_SPAWN && look->direction != NONE) {
        sprite.characters[0] = sprite.characters[1] = (uint8_t) "^>v<"[look->direction];
    } else if (look->terrain == TERRAIN_ROAD) {
        sprite = (struct sprite){{'.', ' '}, unused_road_pen};
    }
    return sprite;
}

static struct large_sprite large_ground(const struct canvas *canvas, const struct drawn_cell *cell)
{
    const struct scenery_cell *look = cell->look;
    if (look->has_rubble) {
        return large_sprite_of_rubble(canvas);
    }
    if (!shows_route(look) && look->terrain == TERRAIN_ROAD) {
        return (struct large_sprite){{U".   ", U"  . "}, {unused_road_pen, unused_road_pen}};
    }
    if (!shows_route(look)) {
        struct large_sprite land = large_sprite_of_terrain(canvas, look->terrain, cell->at);
        for (int32_t row = 0; row < LARGE_ROWS; row++) {
            land.pens[row] = land_pen(canvas, look, land.pens[row]);
        }
        if (look->terrain == TERRAIN_SPAWN) {
            land.characters[1][1] = land.characters[1][2] =
                small_ground(canvas, cell).characters[0];
        }
        return land;
    }
    struct large_sprite sprite =
        large_sprite_of_route(canvas, cell->has_arrow ? look->direction : NONE);
    sprite.pens[0] = sprite.pens[1] = route_pen(look, sprite.pens[0]);
    return sprite;
}

/*
 * With no dark paper to join the masonry into one shape, one ink does it, and in monochrome an
 * underline. Bold is then left for the route, and for a tower on a platform, or in co-op for the
 * seat's own.
 */
static struct pen building_pen(const struct canvas *canvas, const struct scenery_cell *look,
                               struct pen pen, bool is_last_row)
{
    uint8_t underline = is_last_row ? PEN_UNDERLINE : 0;
    if (!is_masonry(look)) {
        return canvas->colours == 0 && look->is_on_route ? BOLD(pen.ink) : pen;
    }
    bool has_owner = look->owner_ink != COLOUR_DEFAULT;
    if (canvas->colours == 0) {
        bool is_bold = has_owner ? look->is_own : look->is_raised;
        return PEN(pen.ink, pen.paper, underline | (is_bold ? PEN_BOLD : 0));
    }
    if (look->is_stuck) {
        return PEN(COLOUR_VIOLET, pen.paper, 0);
    }
    pen.ink = canvas->colours >= SHADED_COLOURS ? pen.ink : COLOUR_SILVER;
    pen.ink = has_owner ? (uint8_t)look->owner_ink : pen.ink;
    if (look->is_strengthened && canvas->colours >= SHADED_COLOURS) {
        pen.paper = COLOUR_DARK_CYAN;
    }
    pen.style |= look->is_raised ? underline : 0;
    return pen;
}

static struct sprite small_building(const struct canvas *canvas, const struct drawn_cell *cell)
{
    const struct scenery_cell *look = cell->look;
    struct sprite sprite = sprite_of_building(look->building, look->level);
    sprite.pen = building_pen(canvas, look, sprite.pen, true);
    if (look->is_stuck) {
        sprite.characters[1] = '?';
    } else if (look->is_strengthened && canvas->colours < SHADED_COLOURS) {
        sprite.characters[1] = '+';
    } else if (canvas->utf8 && look->building->role == ROLE_WALL) {
        sprite.characters[0] = joint(cell->masonry);
        sprite.characters[1] = has_side(cell->masonry, EAST) ? joint(1 << EAST) : ' ';
        sprite.pen.ink = COLOUR_GREY;
    }
    return sprite;
}

/* In UTF-8 a wall is the outline of the masonry that it is part of. */
static void outline_wall(struct large_sprite *sprite, uint32_t masonry)
{
    for (int32_t i = 0; i < LARGE_ROWS * LARGE_COLUMNS; i++) {
        struct point within = {i % LARGE_COLUMNS, i / LARGE_COLUMNS};
        uint32_t open = sides_at(~masonry, within, viewport_cell_size(true));
        uint32_t across = open & (1 << NORTH | 1 << SOUTH) ? 1 << EAST | 1 << WEST : 0;
        uint32_t down = open & (1 << EAST | 1 << WEST) ? 1 << NORTH | 1 << SOUTH : 0;
        sprite->characters[within.y][within.x] = open != 0 ? joint((across | down) & ~open) : ' ';
    }
}

static struct large_sprite large_building(const struct canvas *canvas,
                                          const struct drawn_cell *cell)
{
    const struct scenery_cell *look = cell->look;
    struct large_sprite sprite =
        large_sprite_of_building(canvas, look->building, look->level, look->tier);
    for (int32_t row = 0; row < LARGE_ROWS; row++) {
        sprite.pens[row] = building_pen(canvas, look, sprite.pens[row], row == LARGE_ROWS - 1);
    }
    if (look->is_stuck) {
        sprite.characters[0][1] = sprite.characters[0][2] = '?';
    } else if (look->is_strengthened && canvas->colours < SHADED_COLOURS) {
        sprite.characters[0][LARGE_COLUMNS - 1] = '+';
    } else if (canvas->utf8 && look->building->role == ROLE_WALL) {
        outline_wall(&sprite, cell->masonry);
    } else if (canvas->colours < SHADED_COLOURS && look->building->role == ROLE_WALL) {
        /* With no paper behind it, a picture of bricks is too faint to read as solid. */
        for (int32_t i = 0; i < LARGE_ROWS * LARGE_COLUMNS; i++) {
            sprite.characters[i / LARGE_COLUMNS][i % LARGE_COLUMNS] =
                (uint8_t)look->building->look.glyph[0];
        }
    }
    return sprite;
}

/* A trap has the ground's paper, and a blank row of it leaves the route's arrow in view. */
static void lay_building(struct large_sprite *ground, struct large_sprite building)
{
    for (int32_t row = 0; row < LARGE_ROWS; row++) {
        if (building.pens[row].paper == COLOUR_DEFAULT) {
            if (memcmp(building.characters[row], U"    ", sizeof building.characters[row]) == 0) {
                continue;
            }
            building.pens[row].paper = ground->pens[row].paper;
        }
        ground->pens[row] = building.pens[row];
        memcpy(ground->characters[row], building.characters[row], sizeof ground->characters[row]);
    }
}

static void draw_cell(const struct viewport *viewport, struct canvas *canvas,
                      const struct drawn_cell *cell)
{
    bool has_building = cell->look->building != NULL;
    if (viewport->is_large) {
        struct large_sprite sprite = large_ground(canvas, cell);
        if (has_building) {
            lay_building(&sprite, large_building(canvas, cell));
        }
        viewport_draw_large(viewport, canvas, cell->at, &sprite);
    } else {
        viewport_draw(viewport, canvas, cell->at, small_ground(canvas, cell));
        if (has_building) {
            viewport_draw(viewport, canvas, cell->at, small_building(canvas, cell));
        }
    }
}

/*
 * Without a paper of its own, water is drawn only along the coast, where it gives the island its
 * outline. Where tiles are laid, the open sea has one ripple in the middle of each free plot.
 */
static void draw_water(bool has_plots, const struct viewport *viewport, struct canvas *canvas,
                       const struct drawn_cell *cell)
{
    struct sprite sprite = sprite_of_terrain(canvas, TERRAIN_WATER, cell->at);
    bool has_paper = canvas->colours >= SHADED_COLOURS;
    bool is_plot = has_plots && cell->at.x % TILE_SIDE == TILE_SIDE / 2 &&
                   cell->at.y % TILE_SIDE == TILE_SIDE / 2;
    if (is_plot || (has_paper ? has_plots : cell->land == 0)) {
        sprite.characters[0] = sprite.characters[1] = is_plot ? '~' : ' ';
        viewport_draw(viewport, canvas, cell->at, sprite);
    } else {
        draw_cell(viewport, canvas, cell);
    }
    struct box box = viewport_box(viewport, cell->at);
    for (int32_t i = 0; canvas->utf8 && cell->land != 0 && i < box.width * box.height; i++) {
        struct point within = {i % box.width, i / box.width};
        uint32_t edge = surf(sides_at(cell->land, within, (struct point){box.width, box.height}));
        viewport_write(viewport, canvas, (struct point){box.x + within.x, box.y + within.y}, &edge,
                       1, sprite.pen);
    }
}

static void draw_picture(struct scenery_layer *layer)
{
    const struct viewport *viewport = &layer->viewport;
    struct canvas *canvas = &layer->picture;
    struct box view = viewport->cells;
    canvas_fill(canvas, viewport->area, ' ', PEN(COLOUR_SURF, COLOUR_DARK_BLUE, 0));
    for (int32_t i = 0; i < view.width * view.height; i++) {
        struct point at = {view.x + i % view.width, view.y + i / view.width};
        struct drawn_cell cell = drawn_cell_at(&layer->looks, canvas, at);
        if (cell.look->terrain == TERRAIN_WATER) {
            draw_water(layer->has_plots, viewport, canvas, &cell);
        } else {
            draw_cell(viewport, canvas, &cell);
        }
    }
}

void scenery_layer_free(struct scenery_layer *layer)
{
    free(layer->looks.items);
    canvas_free(&layer->picture);
    *layer = (struct scenery_layer){0};
}

/* The art is compared by address: its pictures change only in the menus, between games. */
static bool suits(const struct scenery_layer *layer, const struct scenery *scenery,
                  const struct viewport *viewport, const struct canvas *canvas)
{
    const struct viewport *kept = &layer->viewport;
    const struct canvas *picture = &layer->picture;
    return layer->looks.items != NULL && layer->has_plots == scenery->has_plots &&
           box_equal(kept->area, viewport->area) && box_equal(kept->cells, viewport->cells) &&
           point_equal(kept->origin, viewport->origin) && kept->is_large == viewport->is_large &&
           picture->columns == canvas->columns && picture->rows == canvas->rows &&
           picture->colours == canvas->colours && picture->utf8 == canvas->utf8 &&
           picture->utf8_text == canvas->utf8_text && picture->art == canvas->art;
}

static void reset(struct scenery_layer *layer, const struct scenery *scenery,
                  const struct viewport *viewport, const struct canvas *canvas)
{
    struct box view = viewport->cells;
    scenery_layer_free(layer);
    *layer = (struct scenery_layer){
        .viewport = *viewport,
        .has_plots = scenery->has_plots,
        .looks.cells = {view.x - 1, view.y - 1, view.width + 2, view.height + 2},
        .picture = {.colours = canvas->colours,
                    .utf8 = canvas->utf8,
                    .utf8_text = canvas->utf8_text,
                    .art = canvas->art},
    };
    MEMORY_NEW(layer->looks.items, layer->looks.cells.width * layer->looks.cells.height);
    canvas_resize(&layer->picture, canvas->columns, canvas->rows);
}

static bool look_equal(const struct scenery_cell *a, const struct scenery_cell *b)
{
    return a->terrain == b->terrain && a->is_on_route == b->is_on_route &&
           a->is_new_route == b->is_new_route && a->direction == b->direction &&
           a->has_rubble == b->has_rubble && a->is_raised_rock == b->is_raised_rock &&
           a->building == b->building && a->level == b->level && a->tier == b->tier &&
           a->is_raised == b->is_raised && a->is_stuck == b->is_stuck &&
           a->owner_ink == b->owner_ink && a->is_own == b->is_own &&
           a->is_strengthened == b->is_strengthened;
}

/* Returns whether any has changed. */
static bool update_looks(struct scenery_looks *looks, const struct scenery *scenery)
{
    struct box cells = looks->cells;
    struct scenery_cell *kept = looks->items;
    bool has_changed = false;
    for (int32_t y = cells.y; y < cells.y + cells.height; y++) {
        for (int32_t x = cells.x; x < cells.x + cells.width; x++, kept++) {
            struct point at = {x, y};
            struct scenery_cell look = {0};
            if (point_inside(at, scenery->size.x, scenery->size.y)) {
                scenery->look_at(scenery->context, at, &look);
            }
            if (!look_equal(kept, &look)) {
                *kept = look;
                has_changed = true;
            }
        }
    }
    return has_changed;
}

static void copy_area(struct canvas *to, const struct canvas *from, struct box area)
{
    int32_t left = int_max(0, area.x);
    int32_t columns = int_min(to->columns, area.x + area.width) - left;
    int32_t bottom = int_min(to->rows, area.y + area.height);
    for (int32_t y = int_max(0, area.y); columns > 0 && y < bottom; y++) {
        MEMORY_COPY(canvas_at(to, left, y), canvas_at(from, left, y), columns);
    }
}

void scenery_draw(struct scenery_layer *layer, const struct scenery *scenery,
                  const struct viewport *viewport, struct canvas *canvas)
{
    bool is_new = !suits(layer, scenery, viewport, canvas);
    if (is_new) {
        reset(layer, scenery, viewport, canvas);
    }
    if (update_looks(&layer->looks, scenery) || is_new) {
        draw_picture(layer);
    }
    copy_area(canvas, &layer->picture, viewport->area);
}

void scenery_light(const struct scenery_layer *layer, struct canvas *canvas)
{
    const struct viewport *viewport = &layer->viewport;
    struct box view = viewport->cells;
    for (int32_t i = 0; canvas->colours == SHADE_TRUE_COLOURS && i < view.width * view.height;
         i++) {
        struct point at = {view.x + i % view.width, view.y + i / view.width};
        const struct scenery_cell *look = look_of(&layer->looks, at);
        if (look->terrain == TERRAIN_BASE) {
            viewport_light(viewport, canvas, at, (struct light){COLOUR_GOLD, BASE_LIGHT_PCT});
        } else if (look->building != NULL && look->building->role == ROLE_TOWER &&
                   !look->is_stuck) {
            enum colour ink = look->owner_ink != COLOUR_DEFAULT
                                  ? look->owner_ink
                                  : colour_of_hue(look->building->look.colour);
            viewport_light(viewport, canvas, at,
                           (struct light){(uint8_t)ink, (uint8_t)(TOWER_LIGHT_PCT +
                                                                  look->level * LEVEL_LIGHT_PCT)});
        }
    }
}

void scenery_draw_alone(const struct scenery_cell *look, const struct viewport *viewport,
                        struct canvas *canvas, struct point at)
{
    if (viewport_shows(viewport, at)) {
        draw_cell(viewport, canvas, &(struct drawn_cell){.at = at, .look = look});
    }
}
