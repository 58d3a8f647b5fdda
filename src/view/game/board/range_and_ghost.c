/* The layers that follow the cursor: a weapon's range, the ghost, and the cursor itself. */
#include "core/build/placement.h"
#include "core/combat/weapon.h"
#include "core/drafts/blocks.h"
#include "core/drafts/tiles.h"
#include "view/common/sprite.h"
#include "view/game/board/drawing.h"

enum {
    SHADED_COLOURS = 256,
};

static void draw_range(const struct game_screen *screen, struct canvas *canvas,
                       const struct weapon *weapon)
{
    const struct board *board = screen_board(screen);
    int32_t reach = weapon->range_tenths / TENTHS_PER_CELL;
    for (int32_t y = -reach; y <= reach; y++) {
        for (int32_t x = -reach; x <= reach; x++) {
            struct point at = point_add(screen->cursor.at, (struct point){x, y});
            struct glyph *glyphs = viewport_glyphs(&screen->viewport, canvas, at);
            if (glyphs == NULL || !weapon_reaches(board, weapon, screen->cursor.at, at)) {
                continue;
            }
            uint8_t paper = glyphs[0].pen.paper;
            if (paper != COLOUR_ROUTE && paper != COLOUR_GROUND) {
                continue;
            }
            /* With few colours there is no dark yellow, and the range would pass for towers. */
            bool has_shades = canvas->colours >= SHADED_COLOURS;
            if (has_shades) {
                viewport_tint(&screen->viewport, canvas, at,
                              paper == COLOUR_ROUTE ? COLOUR_DARK_YELLOW : COLOUR_GROUND_ALTERNATE);
            }
            if (glyphs[1].character == ' ' && (paper == COLOUR_GROUND || !has_shades)) {
                glyphs[1].character = '`';
                glyphs[1].pen.ink = COLOUR_KHAKI;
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

/* A ghost is green if it can be placed, gold if it only costs too much, or else a red cross. */
static void draw_cell(const struct game_screen *screen, struct canvas *canvas, struct point at,
                      struct sprite sprite, enum refusal refusal)
{
    enum colour colour = COLOUR_MINT;
    if (refusal == REFUSAL_TOO_POOR) {
        colour = COLOUR_GOLD;
        sprite.characters[1] = '$';
    } else if (refusal != REFUSAL_NONE) {
        colour = COLOUR_RED;
        sprite.characters[0] = sprite.characters[1] = 'X';
    }
    sprite.pen = PEN(colour, COLOUR_BLACK, PEN_REVERSE);
    viewport_draw(&screen->viewport, canvas, at, sprite);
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
        struct sprite sprite = {.characters = {'[', ']'}};
        if (building != NULL && board_kind_of(board, building)->role == ROLE_TOWER) {
            /* A tower stays, with the platform under it. */
            sprite =
                sprite_of_building(board_kind_of(board, building), board_level_of(board, building));
        }
        draw_cell(screen, canvas, cells[i], sprite, refusal);
        /* Only the cells that are at fault are crossed out. */
        struct glyph *glyphs = viewport_glyphs(&screen->viewport, canvas, cells[i]);
        if (glyphs != NULL && refusal == REFUSAL_OCCUPIED && block->building != NONE &&
            block_cell_fits(board, cells[i], board->content->buildings[block->building].role)) {
            glyphs[0].character = sprite.characters[0];
            glyphs[1].character = sprite.characters[1];
        }
    }
}

static void draw_tile(const struct game_screen *screen, struct canvas *canvas,
                      const struct command *command, const struct preview *preview)
{
    const struct content *content = screen_board(screen)->content;
    const struct tile *tile = &content->tiles[screen->cursor.index];
    bool is_placed = preview != NULL && preview->accepted > 0 &&
                     point_equal(preview->plan.commands[0].at, command->at);
    bool is_bad = preview != NULL && (preview->accepted == 0 || preview->seals);
    for (int32_t i = 0; i < TILE_SIDE * TILE_SIDE; i++) {
        struct point within = {i % TILE_SIDE, i / TILE_SIDE};
        struct point at = point_add(command->at, within);
        struct sprite sprite = sprite_of_tile(canvas, content, tile, command->turn, within);
        if (sprite.pen.paper == COLOUR_ROUTE) {
            if (tile_square(tile, command->turn, within) == NONE) {
                sprite = sprite_of_route(canvas);
            }
            if (is_placed && board_cell(preview->board, at)->terrain == TERRAIN_SPAWN) {
                sprite = sprite_of_terrain(canvas, TERRAIN_SPAWN, at);
            }
            sprite.pen = PEN(is_bad ? COLOUR_RED : COLOUR_MINT, COLOUR_BLACK, PEN_REVERSE);
        } else if (sprite.pen.paper == COLOUR_GROUND) {
            sprite =
                sprite_as_new_ground(canvas, sprite, is_bad ? COLOUR_DARK_RED : COLOUR_DARK_GREEN);
        }
        viewport_draw(&screen->viewport, canvas, at, sprite);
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
        } else if (cursor->tool == TOOL_NODE) {
            enum terrain node = (enum terrain)(TERRAIN_TREES + cursor->index);
            draw_cell(screen, canvas, command->at, sprite_of_terrain(canvas, node, command->at),
                      refusal);
        } else {
            draw_cell(screen, canvas, command->at,
                      sprite_of_building(&board->content->buildings[cursor->index], 1), refusal);
        }
    }
}

/* Highlights the cursor's cell, and draws brackets on it if it is bare ground. */
static void draw_cursor(const struct game_screen *screen, struct canvas *canvas)
{
    const struct board *board = screen_board(screen);
    struct point at = screen->cursor.at;
    /* Towers have bright backgrounds that would hide white, but none is blue. */
    struct pen pen = board_building_at(board, at) != NULL
                         ? PEN(COLOUR_BLUE, COLOUR_WHITE, PEN_REVERSE | PEN_BOLD)
                         : PEN(COLOUR_WHITE, COLOUR_BLACK, PEN_REVERSE);
    struct glyph *glyphs = viewport_glyphs(&screen->viewport, canvas, at);
    for (int32_t i = 0; glyphs != NULL && i < CELL_COLUMNS; i++) {
        glyphs[i].pen = PEN(pen.ink, pen.paper, pen.style | (glyphs[i].pen.style & PEN_UNDERLINE));
    }
    const struct cell *cell = board_cell(board, at);
    if (glyphs != NULL && screen->overlay == OVERLAY_NONE && enemies_in_cell(board, at) == 0 &&
        cell->terrain == TERRAIN_GROUND && sprite_may_cover(cell)) {
        glyphs[0].character = '[';
        glyphs[1].character = ']';
    }
}

/* Highlights the builds and upgrades that the host has not confirmed yet. */
static void draw_unconfirmed(const struct game_screen *screen, struct canvas *canvas)
{
    for (int32_t i = 0; i < screen->predicted.pending_count; i++) {
        const struct command *command = &screen->predicted.pending[i];
        struct glyph *glyphs = viewport_glyphs(&screen->viewport, canvas, command->at);
        if (glyphs != NULL &&
            (command->kind == COMMAND_BUILD || command->kind == COMMAND_UPGRADE)) {
            glyphs[0].pen = glyphs[1].pen = PEN(COLOUR_MINT, COLOUR_DARK_GREEN, PEN_UNDERLINE);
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
