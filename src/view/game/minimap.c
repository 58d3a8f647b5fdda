#include "view/game/minimap.h"

#include "base/integer.h"
#include "view/game/crowd.h"

/* One character stands for many cells, and shows the one that comes latest here. */
enum sight {
    SIGHT_WATER,
    SIGHT_LAND,
    SIGHT_ROUTE,
    SIGHT_BUILDING,
    SIGHT_SPAWN,
    SIGHT_ENEMY,
    SIGHT_BASE,
    SIGHT_COUNT,
};

static enum sight sight_at(const struct board *board, struct point at)
{
    const struct cell *cell = board_cell(board, at);
    if (cell->terrain == TERRAIN_BASE) {
        return SIGHT_BASE;
    }
    if (crowd_size(board, at) > 0) {
        return SIGHT_ENEMY;
    }
    if (cell->terrain == TERRAIN_SPAWN) {
        return SIGHT_SPAWN;
    }
    if (cell->building != NONE) {
        return SIGHT_BUILDING;
    }
    if (board->on_route[grid_index(&board->grid, at)] != 0) {
        return SIGHT_ROUTE;
    }
    return cell->terrain == TERRAIN_WATER ? SIGHT_WATER : SIGHT_LAND;
}

static void draw_patch(struct sheet *sheet, const struct board *board,
                       const struct viewport *viewport, struct box patch)
{
    static const struct {
        char character;
        enum colour ink;
    } looks[SIGHT_COUNT] = {
        [SIGHT_WATER] = {'~', COLOUR_BLUE}, [SIGHT_LAND] = {' ', COLOUR_GREY},
        [SIGHT_ROUTE] = {'.', COLOUR_TAN},  [SIGHT_BUILDING] = {'#', COLOUR_SILVER},
        [SIGHT_SPAWN] = {'>', COLOUR_RED},  [SIGHT_ENEMY] = {'!', COLOUR_RED},
        [SIGHT_BASE] = {'@', COLOUR_GOLD},
    };
    enum sight sight = SIGHT_WATER;
    for (int32_t i = 0; i < patch.width * patch.height; i++) {
        struct point at = {patch.x + i % patch.width, patch.y + i / patch.width};
        if (board_contains(board, at) && sight_at(board, at) > sight) {
            sight = sight_at(board, at);
        }
    }
    struct point middle = {int_min(patch.x + patch.width / 2, board->grid.width - 1),
                           int_min(patch.y + patch.height / 2, board->grid.height - 1)};
    struct pen pen =
        PEN(looks[sight].ink, sight == SIGHT_WATER ? COLOUR_DARK_BLUE : COLOUR_GROUND, 0);
    if (viewport_shows(viewport, middle)) {
        pen.paper = COLOUR_BAR;
        pen.style = sheet->canvas->colours == 0 ? PEN_REVERSE : PEN_BOLD;
    }
    bool is_blank = sight == SIGHT_WATER && sheet->canvas->colours > 0;
    sheet_put(sheet, pen, "%c", is_blank ? ' ' : looks[sight].character);
}

void minimap_draw(struct sheet *sheet, const struct board *board, const struct viewport *viewport,
                  int32_t most_rows)
{
    /* A character is twice as tall as it is wide. */
    int32_t across = int_max((board->grid.width + sheet->box.width - 1) / sheet->box.width,
                             (board->grid.height + 2 * most_rows - 1) / (2 * most_rows));
    for (int32_t y = 0; y < board->grid.height; y += 2 * across) {
        for (int32_t x = 0; x < board->grid.width; x += across) {
            draw_patch(sheet, board, viewport, (struct box){x, y, across, 2 * across});
        }
        sheet_end(sheet);
    }
}
