/* The layers that follow the cursor: a weapon's range, the ghost, and the cursor itself. */
#include "core/build/placement.h"
#include "core/combat/weapon.h"
#include "core/drafts/blocks.h"
#include "core/drafts/tiles.h"
#include "view/game/board/drawing.h"
#include "view/game/board/scenery.h"

static bool is_in_range(const struct game_screen *screen, const struct weapon *weapon,
                        struct point at)
{
    return weapon_reaches(screen_board(screen), weapon, screen->cursor.at, at);
}

static bool is_at_edge_of_range(const struct game_screen *screen, const struct weapon *weapon,
                                struct point at)
{
    bool found = false;
    for (int32_t direction = 0; direction < DIRECTION_COUNT; direction++) {
        struct point near = point_step(at, direction);
        found = found ||
                (!point_equal(near, screen->cursor.at) &&
                 board_contains(screen_board(screen), near) && !is_in_range(screen, weapon, near));
    }
    return found;
}

/* Lights the route within range, the ground only faintly, and dots the edge of the range. */
static void draw_range(const struct game_screen *screen, struct canvas *canvas,
                       const struct weapon *weapon)
{
    const struct board *board = screen_board(screen);
    const struct viewport *viewport = &screen->viewport;
    int32_t reach = weapon->range_tenths / TENTHS_PER_CELL;
    for (int32_t y = -reach; y <= reach; y++) {
        for (int32_t x = -reach; x <= reach; x++) {
            struct point at = point_add(screen->cursor.at, (struct point){x, y});
            const struct glyph *glyph = viewport_glyphs(viewport, canvas, at);
            if (glyph == NULL || !is_in_range(screen, weapon, at) ||
                !sprite_may_cover(board_cell(board, at))) {
                continue;
            }
            if (glyph->pen.paper == COLOUR_ROUTE) {
                viewport_set_pen(viewport, canvas, at,
                                 canvas->colours >= SHADED_COLOURS
                                     ? PEN(COLOUR_YELLOW, COLOUR_DARK_YELLOW, 0)
                                     : PEN(COLOUR_WHITE, COLOUR_ROUTE, PEN_BOLD | PEN_UNDERLINE));
            } else if (is_at_edge_of_range(screen, weapon, at)) {
                struct sprite dot = {{viewport->is_large ? '`' : ' ', '`'}, INK(COLOUR_KHAKI)};
                viewport_draw(viewport, canvas, at, dot);
            }
            if (glyph->pen.paper == COLOUR_GROUND) {
                viewport_tint(viewport, canvas, at, COLOUR_GROUND_ALTERNATE);
            }
        }
    }
}

/* Marks the corners of each plot where the held tile fits. */
static void draw_open_plots(const struct game_screen *screen, struct canvas *canvas)
{
    static const char *const corners[2] = {"+-", "-+"};
    const struct board *board = screen_board(screen);
    for (int32_t y = 0; y + TILE_SIDE <= board->grid.height; y += TILE_SIDE) {
        for (int32_t x = 0; x + TILE_SIDE <= board->grid.width; x += TILE_SIDE) {
            if (!tile_fits_plot(board, screen->cursor.index, (struct point){x, y})) {
                continue;
            }
            for (int32_t i = 0; i < 4; i++) {
                const char *corner = corners[i % 2];
                struct sprite sprite = {{(uint8_t)corner[0], (uint8_t)corner[1]},
                                        BOLD(COLOUR_MINT)};
                struct point at = {x + i % 2 * (TILE_SIDE - 1), y + i / 2 * (TILE_SIDE - 1)};
                viewport_draw(&screen->viewport, canvas, at, sprite);
            }
        }
    }
}

void board_draw_range(const struct game_screen *screen, struct canvas *canvas)
{
    struct weapon weapon;
    if (screen_shown_weapon(screen, &weapon)) {
        draw_range(screen, canvas, &weapon);
    }
    if (screen->cursor.tool == TOOL_TILE) {
        draw_open_plots(screen, canvas);
    }
}

/* Monochrome has no papers, so there the player's own marks are reversed as enemies are. */
static struct pen marked(const struct canvas *canvas, enum colour ink, enum colour paper)
{
    return PEN(ink, paper, PEN_BOLD | (canvas->colours == 0 ? PEN_REVERSE : 0));
}

/* Fills a cell with a pair of characters. */
static void draw_pattern(const struct game_screen *screen, struct canvas *canvas, struct point at,
                         struct sprite sprite)
{
    struct box box = viewport_box(&screen->viewport, at);
    for (int32_t i = 0; viewport_shows(&screen->viewport, at) && i < box.width * box.height;
         i += CELL_COLUMNS) {
        viewport_write(&screen->viewport, canvas,
                       (struct point){box.x + i % box.width, box.y + i / box.width},
                       sprite.characters, CELL_COLUMNS, sprite.pen);
    }
}

/* A ghost is green if it can be placed, gold if it only costs too much, or else red. */
static void draw_cell(const struct game_screen *screen, struct canvas *canvas, struct point at,
                      const struct scenery_cell *look, enum refusal refusal, bool is_at_fault)
{
    const struct viewport *viewport = &screen->viewport;
    struct pen pen = refusal == REFUSAL_NONE       ? marked(canvas, COLOUR_MINT, COLOUR_DARK_GREEN)
                     : refusal == REFUSAL_TOO_POOR ? marked(canvas, COLOUR_GOLD, COLOUR_DARK_BROWN)
                                                   : marked(canvas, COLOUR_RED, COLOUR_DARK_RED);
    scenery_draw_alone(look, viewport, canvas, at);
    viewport_set_pen(viewport, canvas, at, pen);
    if (refusal == REFUSAL_TOO_POOR && viewport_shows(viewport, at)) {
        struct box box = viewport_box(viewport, at);
        viewport_write(viewport, canvas, (struct point){box.x + box.width - 1, box.y}, U"$", 1,
                       pen);
    } else if (refusal != REFUSAL_NONE && is_at_fault) {
        draw_pattern(screen, canvas, at, (struct sprite){{'X', 'X'}, pen});
    }
}

static struct scenery_cell look_of_kind(const struct content *content, int32_t kind)
{
    return (struct scenery_cell){
        .terrain = TERRAIN_GROUND, .building = &content->buildings[kind], .level = 1, .tier = 0};
}

static bool block_cell_fits(const struct board *board, struct point at, enum role role)
{
    const struct building *building = board_building_at(board, at);
    return placement_check_site(board, at, role) == REFUSAL_NONE ||
           (building != NULL && block_covers(board, building, role));
}

static void draw_block(const struct game_screen *screen, struct canvas *canvas,
                       const struct command *command, enum refusal refusal)
{
    const struct board *board = screen_board(screen);
    const struct block *block = &board->content->blocks[screen->cursor.index];
    struct point cells[MAX_BLOCK_CELLS];
    block_cells(block, command->turn, command->at, cells);
    for (int32_t i = 0; i < block->cell_count; i++) {
        const struct building *building = board_building_at(board, cells[i]);
        struct scenery_cell look = block->building != NONE
                                       ? look_of_kind(board->content, block->building)
                                       : (struct scenery_cell){.terrain = TERRAIN_GROUND};
        bool fits = look.building != NULL && block_cell_fits(board, cells[i], look.building->role);
        if (building != NULL && board_kind_of(board, building)->role == ROLE_TOWER) {
            /* A tower stays, with the platform under it. */
            look = look_of_kind(board->content, building->kind);
            look.level = board_level_of(board, building);
            look.tier = building->tier;
        }
        draw_cell(screen, canvas, cells[i], &look, refusal, refusal != REFUSAL_OCCUPIED || !fits);
    }
}

/* `placed` is the board with the tile on it, which knows the new route and spawns; or NULL. */
static struct scenery_cell look_of_tile(const struct content *content, const struct tile *tile,
                                        const struct command *command, struct point within,
                                        const struct board *placed)
{
    int32_t square = tile_square(tile, command->turn, within);
    struct scenery_cell look =
        square != NONE ? look_of_kind(content, square) : (struct scenery_cell){.tier = NONE};
    look.terrain = terrain_from_letter(tile_letter(tile, command->turn, within), GROUND_ROAD);
    look.is_on_route = look.terrain == TERRAIN_ROAD;
    look.direction = NONE;
    if (placed != NULL && look.is_on_route) {
        int32_t index = grid_index(&placed->grid, point_add(command->at, within));
        look.terrain = placed->cells[index].terrain;
        if (placed->field.steps[index] > 0) {
            look.direction = field_direction(&placed->field, &placed->grid, index);
        }
    }
    return look;
}

static void draw_tile(const struct game_screen *screen, struct canvas *canvas,
                      const struct command *command, const struct preview *preview)
{
    const struct viewport *viewport = &screen->viewport;
    const struct content *content = screen_board(screen)->content;
    bool is_placed = preview != NULL && preview->accepted > 0 &&
                     point_equal(preview->plan.commands[0].at, command->at) &&
                     preview->plan.commands[0].turn == command->turn;
    bool is_bad = preview != NULL && (preview->accepted == 0 || preview->seals);
    for (int32_t i = 0; i < TILE_SIDE * TILE_SIDE; i++) {
        struct point within = {i % TILE_SIDE, i / TILE_SIDE};
        struct point at = point_add(command->at, within);
        struct scenery_cell look = look_of_tile(content, &content->tiles[screen->cursor.index],
                                                command, within, is_placed ? preview->board : NULL);
        scenery_draw_alone(&look, viewport, canvas, at);
        if (look.is_on_route) {
            viewport_set_pen(viewport, canvas, at,
                             marked(canvas, is_bad ? COLOUR_RED : COLOUR_MINT, COLOUR_ROUTE));
        } else if (look.building == NULL && look.terrain == TERRAIN_GROUND) {
            draw_pattern(screen, canvas, at,
                         sprite_as_new_ground(canvas, (struct sprite){{' ', ' '}, INK(COLOUR_GREY)},
                                              is_bad ? COLOUR_DARK_RED : COLOUR_DARK_GREEN));
        } else if (look.building == NULL && look.terrain != TERRAIN_WATER) {
            viewport_tint(viewport, canvas, at, is_bad ? COLOUR_DARK_RED : COLOUR_DARK_GREEN);
        }
    }
}

static void draw_plan(const struct game_screen *screen, struct canvas *canvas)
{
    const struct board *board = screen_board(screen);
    const struct cursor *cursor = &screen->cursor;
    const struct preview *preview = screen_preview(screen);
    struct plan plan;
    cursor_plan(cursor, board, &plan);
    for (int32_t i = 0; i < plan.count; i++) {
        const struct command *command = &plan.commands[i];
        enum refusal refusal =
            preview != NULL && i < preview->plan.count ? preview->refusals[i] : REFUSAL_NONE;
        if (cursor->tool == TOOL_TILE) {
            draw_tile(screen, canvas, command, preview);
        } else if (cursor->tool == TOOL_BLOCK) {
            draw_block(screen, canvas, command, refusal);
        } else {
            struct scenery_cell look =
                cursor->tool == TOOL_NODE
                    ? (struct scenery_cell){.terrain =
                                                (enum terrain)(TERRAIN_TREES + cursor->index)}
                    : look_of_kind(board->content, cursor->index);
            draw_cell(screen, canvas, command->at, &look, refusal, true);
        }
    }
}

/* Highlights the cursor's cell, and draws brackets on it if it is bare ground. */
static void draw_cursor(const struct game_screen *screen, struct canvas *canvas)
{
    const struct board *board = screen_board(screen);
    struct point at = screen->cursor.at;
    const struct cell *cell = board_cell(board, at);
    const struct glyph *under = viewport_glyphs(&screen->viewport, canvas, at);
    /* A boss and its name reach into cells that hold no enemy. */
    bool is_bare = under != NULL && screen->overlay == OVERLAY_NONE &&
                   cell->terrain == TERRAIN_GROUND && sprite_may_cover(cell) &&
                   enemies_in_cell(board, at) == 0 && (under->pen.style & PEN_REVERSE) == 0 &&
                   under->pen.paper != COLOUR_DARK_RED && under->pen.paper != COLOUR_DARK_VIOLET;
    struct pen pen = marked(canvas, COLOUR_WHITE, COLOUR_CURSOR);
    viewport_set_pen(&screen->viewport, canvas, at, pen);
    if (!is_bare) {
        return;
    }
    if (screen->viewport.is_large) {
        viewport_draw_large(&screen->viewport, canvas, at,
                            &(struct large_sprite){{U"[  ]", U"[  ]"}, {pen, pen}});
    } else {
        viewport_draw(&screen->viewport, canvas, at, (struct sprite){{'[', ']'}, pen});
    }
}

/* Highlights the builds and upgrades that the host has not confirmed yet. */
static void draw_unconfirmed(const struct game_screen *screen, struct canvas *canvas)
{
    const struct board *board = screen_board(screen);
    for (int32_t i = 0; i < screen->predicted.pending_count; i++) {
        const struct command *command = &screen->predicted.pending[i];
        const struct building *building = board_building_at(board, command->at);
        bool is_own = building != NULL && building->owner == board_place_of(board, screen->seat);
        if ((command->kind == COMMAND_BUILD && is_own) || command->kind == COMMAND_UPGRADE) {
            viewport_set_pen(&screen->viewport, canvas, command->at,
                             PEN(COLOUR_MINT, COLOUR_DARK_GREEN, PEN_UNDERLINE));
        }
    }
}

void board_draw_ghost(const struct game_screen *screen, struct canvas *canvas)
{
    if (screen->overrides.has_marker) {
        struct sprite mark = {{'>', '<'}, PEN(COLOUR_PINK, COLOUR_BLACK, PEN_REVERSE)};
        viewport_draw(&screen->viewport, canvas, screen->overrides.marker, mark);
    }
    if (screen_shows_ghost(screen)) {
        draw_plan(screen, canvas);
    } else {
        draw_cursor(screen, canvas);
    }
    if (screen->kind == GAME_VERSUS) {
        draw_unconfirmed(screen, canvas);
    }
}
