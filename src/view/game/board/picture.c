/* The basic layers of the board: terrain, buildings, flight lines, workers and enemies. */
#include "core/combat/enemy.h"
#include "view/common/sprite.h"
#include "view/game/board/drawing.h"
#include "view/game/upcoming_waves.h"

enum {
    /* With more enemies than this, they alone fill the link, so animations drop to light. */
    MANY_ENEMIES = 150,
};

/* A spawn is drawn as arrows, which point west if its enemies set out that way. */
static struct sprite spawn_sprite(const struct canvas *canvas, const struct board *board,
                                  struct point at)
{
    struct sprite sprite = sprite_of_terrain(canvas, TERRAIN_SPAWN, at);
    int32_t index = grid_index(&board->grid, at);
    if (board->field.steps[index] > 0 &&
        field_direction(&board->field, &board->grid, index) == WEST) {
        sprite.characters[0] = sprite.characters[1] = '<';
    }
    return sprite;
}

static bool is_beside_land(const struct board *board, struct point at)
{
    bool found = false;
    for (int32_t i = 0; i < 9; i++) {
        struct point near = {at.x + i % 3 - 1, at.y + i / 3 - 1};
        found = found || board_cell(board, near)->terrain != TERRAIN_WATER;
    }
    return found;
}

/* Where tiles are laid, one ripple marks the middle of each free plot. */
static struct sprite sea_sprite(const struct canvas *canvas, const struct board *board,
                                struct point at)
{
    struct sprite sprite = sprite_of_terrain(canvas, TERRAIN_WATER, at);
    if (board->ruleset.ground == GROUND_ROAD &&
        (canvas->colours > 0 || !is_beside_land(board, at))) {
        bool is_middle = at.x % TILE_SIDE == TILE_SIDE / 2 && at.y % TILE_SIDE == TILE_SIDE / 2;
        sprite.characters[0] = sprite.characters[1] = is_middle ? '~' : ' ';
    }
    return sprite;
}

static struct sprite building_sprite(const struct canvas *canvas, const struct board *board,
                                     const struct building *building)
{
    const struct building_kind *kind = board_kind_of(board, building);
    struct sprite sprite = sprite_of_building(kind, board_level_of(board, building));
    bool is_stuck = kind->role == ROLE_TOWER
                        ? building->tower.jammed_until_tick > board->state.tick
                        : kind->role == ROLE_CAMP && building->camp.worker.state == WORKER_CUT_OFF;
    if (is_stuck) {
        sprite.characters[1] = '?';
        sprite.pen = PEN(COLOUR_WHITE, COLOUR_DARK_VIOLET, PEN_BOLD);
    }
    if (kind->role == ROLE_TOWER && canvas->colours == 0) {
        sprite.pen.style |= PEN_BOLD;
    }
    if (building->platform != NONE) {
        sprite.pen.style |= PEN_UNDERLINE;
    }
    return sprite;
}

/* `routes` is the board whose routes are shown, which is the preview's while there is a ghost. */
static void draw_cell(const struct game_screen *screen, struct canvas *canvas,
                      const struct board *routes, struct point at)
{
    const struct board *board = screen_board(screen);
    int32_t index = grid_index(&board->grid, at);
    const struct cell *cell = &board->cells[index];
    struct sprite sprite = sprite_of_terrain(canvas, cell->terrain, at);
    bool is_way = cell->terrain == TERRAIN_GROUND || cell->terrain == TERRAIN_ROAD ||
                  (cell->terrain == TERRAIN_SPAWN && routes->cells[index].terrain != TERRAIN_SPAWN);
    if (is_way && routes->on_route[index] != 0) {
        sprite = sprite_of_route(canvas);
        if (board->on_route[index] == 0) {
            sprite.pen.ink = COLOUR_MINT;
            sprite.pen.style = PEN_BOLD;
        }
    } else if (cell->terrain == TERRAIN_SPAWN) {
        sprite = spawn_sprite(canvas, board, at);
    } else if (cell->terrain == TERRAIN_WATER) {
        sprite = sea_sprite(canvas, board, at);
    }
    viewport_draw(&screen->viewport, canvas, at, sprite);
    if (cell->building != NONE) {
        viewport_draw(&screen->viewport, canvas, at,
                      building_sprite(canvas, board, &board->buildings[cell->building]));
    } else if (cell->rubble_until_id != 0) {
        viewport_draw(&screen->viewport, canvas, at, sprite_of_rubble());
    }
}

/* Fills the area around a small board with water. In monochrome that would only be clutter. */
static void draw_open_sea(const struct game_screen *screen, struct canvas *canvas)
{
    struct box area = screen->layout.board;
    struct point origin = screen->viewport.origin;
    canvas_fill(canvas, area, ' ', PEN(COLOUR_BLUE, COLOUR_DARK_BLUE, 0));
    for (int32_t y = area.y; y < area.y + area.height; y++) {
        for (int32_t x = area.x + (origin.x - area.x) % CELL_COLUMNS; x + 1 < area.x + area.width;
             x += CELL_COLUMNS) {
            struct point at = {(x - origin.x) / CELL_COLUMNS, y - origin.y};
            sprite_draw(canvas, x, y, sprite_of_terrain(canvas, TERRAIN_WATER, at));
        }
    }
}

/*
 * Marks the straight lines that flyers will take. A cell on the route keeps its dot and its pen: it
 * is repainted after every walker, and a change of pen would cost more bytes each time.
 */
static void draw_flight_lines(const struct game_screen *screen, struct canvas *canvas)
{
    const struct board *board = screen_board(screen);
    struct point base = grid_point(&board->grid, board->base);
    for (int32_t i = 0; i < board->route_count; i++) {
        struct point spawn = board->routes[i].spawn;
        for (int32_t left = flight_steps(spawn, base) - 1; left > 0; left--) {
            struct point at = flight_cell(spawn, base, left);
            const struct glyph *under = viewport_glyphs(&screen->viewport, canvas, at);
            if (under == NULL || !sprite_may_cover(board_cell(board, at))) {
                continue;
            }
            struct sprite sprite = sprite_of_flight();
            if (under->pen.paper == COLOUR_ROUTE) {
                sprite.characters[0] = under->character;
                sprite.pen = under->pen;
            }
            viewport_draw(&screen->viewport, canvas, at, sprite);
        }
    }
}

static void draw_workers(const struct game_screen *screen, struct canvas *canvas)
{
    const struct board *board = screen_board(screen);
    for (int32_t i = 0; i < board->camps.count; i++) {
        const struct worker *worker = &board->buildings[board->camps.items[i].slot].camp.worker;
        if (worker->state < WORKER_OUTBOUND || board_building_at(board, worker->at) != NULL) {
            continue;
        }
        struct sprite sprite = {{'i', ' '}, INK(COLOUR_KHAKI)};
        if (worker->state == WORKER_HARVESTING) {
            sprite.characters[1] =
                worker->harvest_ticks_left / TICKS_PER_SECOND % 2 == 0 ? '/' : '_';
        } else if (worker->state == WORKER_RETURNING) {
            sprite.characters[1] = 'o';
            sprite.pen.ink = (uint8_t)colour_of_resource(WOOD + (int32_t)worker->load.deposit);
        }
        viewport_draw(&screen->viewport, canvas, worker->at, sprite);
    }
}

static void draw_enemies(const struct game_screen *screen, struct canvas *canvas)
{
    const struct board *board = screen_board(screen);
    struct box view = screen->viewport.cells;
    for (int32_t i = 0; i < view.width * view.height; i++) {
        struct point at = {view.x + i % view.width, view.y + i / view.width};
        int32_t leader = enemy_shown_in_cell(board, at);
        if (leader != NONE) {
            struct enemy_look look = enemy_look_of(board, leader);
            look.stacked = enemies_in_cell(board, at) > 1;
            /* A black background makes it stand out, unless the cell is flashing from a hit. */
            const struct glyph *under = viewport_glyphs(&screen->viewport, canvas, at);
            if (under != NULL && under->pen.paper != COLOUR_DARK_RED) {
                viewport_tint(&screen->viewport, canvas, at, COLOUR_BLACK);
            }
            viewport_draw(&screen->viewport, canvas, at,
                          sprite_of_enemy(canvas, board->content, &look));
        }
    }
}

static enum animation_level animation_level(const struct game_screen *screen)
{
    if (screen->link_congested) {
        return ANIMATIONS_OFF;
    }
    bool has_many_enemies = screen_board(screen)->enemies.pool.active > MANY_ENEMIES;
    return has_many_enemies && screen->settings->animations == ANIMATIONS_FULL
               ? ANIMATIONS_LIGHT
               : screen->settings->animations;
}

struct display_text board_draw(const struct game_screen *screen, struct canvas *canvas)
{
    const struct preview *preview = screen_preview(screen);
    const struct board *routes = preview != NULL ? preview->board : screen_board(screen);
    if (canvas->colours > 0) {
        draw_open_sea(screen, canvas);
    }
    struct box view = screen->viewport.cells;
    for (int32_t i = 0; i < view.width * view.height; i++) {
        draw_cell(screen, canvas, routes,
                  (struct point){view.x + i % view.width, view.y + i / view.width});
    }
    struct display_text caption = board_draw_overlay(screen, canvas);
    if (screen->overlay == OVERLAY_NONE) {
        if (upcoming_wave_flies(screen_board(screen))) {
            draw_flight_lines(screen, canvas);
        }
        board_draw_range(screen, canvas);
        animations_draw(&screen->animations, screen_board(screen), animation_level(screen),
                        &screen->viewport, canvas);
    }
    draw_workers(screen, canvas);
    draw_enemies(screen, canvas);
    board_draw_ghost(screen, canvas);
    return caption;
}
