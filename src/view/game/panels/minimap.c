/* The whole board in miniature, for a screen that has to scroll. */
#include "base/integer.h"
#include "core/combat/enemy.h"
#include "view/common/sprite.h"
#include "view/game/panels/panels.h"
#include "view/game/party/alerts.h"

/* A character of the minimap covers many cells, and shows the highest mark among them. */
enum minimap_mark {
    MARK_WATER,
    MARK_LAND,
    MARK_ROUTE,
    MARK_BUILDING,
    MARK_SPAWN,
    MARK_ENEMY,
    MARK_BOSS,
    MARK_BASE,
    MARK_COUNT,
};

static enum minimap_mark mark_at(const struct board *board, struct point at)
{
    const struct cell *cell = board_cell(board, at);
    if (cell->terrain == TERRAIN_BASE) {
        return MARK_BASE;
    }
    int32_t enemy = enemy_shown_in_cell(board, at);
    if (enemy != NONE) {
        return enemy_kind_of(board, enemy)->boss ? MARK_BOSS : MARK_ENEMY;
    }
    if (cell->terrain == TERRAIN_SPAWN) {
        return MARK_SPAWN;
    }
    if (cell->building != NONE && cell->terrain != TERRAIN_ROAD) {
        return MARK_BUILDING;
    }
    if (board->on_route[grid_index(&board->grid, at)] != 0) {
        return MARK_ROUTE;
    }
    return cell->terrain == TERRAIN_WATER ? MARK_WATER : MARK_LAND;
}

static void draw_patch(struct sheet *sheet, const struct board *board,
                       const struct viewport *viewport, struct box patch)
{
    static const struct {
        char character;
        enum colour ink;
    } looks[MARK_COUNT] = {
        [MARK_WATER] = {'~', COLOUR_BLUE},  [MARK_LAND] = {' ', COLOUR_GREY},
        [MARK_ROUTE] = {'.', COLOUR_TAN},   [MARK_BUILDING] = {'#', COLOUR_SILVER},
        [MARK_SPAWN] = {'>', COLOUR_RED},   [MARK_ENEMY] = {'!', COLOUR_RED},
        [MARK_BOSS] = {'&', COLOUR_VIOLET}, [MARK_BASE] = {'@', COLOUR_GOLD},
    };
    enum minimap_mark mark = MARK_WATER;
    for (int32_t i = 0; i < patch.width * patch.height; i++) {
        struct point at = {patch.x + i % patch.width, patch.y + i / patch.width};
        if (board_contains(board, at) && mark_at(board, at) > mark) {
            mark = mark_at(board, at);
        }
    }
    struct point middle = {int_min(patch.x + patch.width / 2, board->grid.width - 1),
                           int_min(patch.y + patch.height / 2, board->grid.height - 1)};
    struct pen pen = PEN(looks[mark].ink, mark == MARK_WATER ? COLOUR_DARK_BLUE : COLOUR_GROUND, 0);
    if (viewport_shows(viewport, middle)) {
        pen.paper = COLOUR_BAR;
        pen.style = sheet->canvas->colours == 0 ? PEN_REVERSE : PEN_BOLD;
    }
    bool is_blank = mark == MARK_WATER && sheet->canvas->colours > 0;
    sheet_put(sheet, pen, "%c", is_blank ? ' ' : looks[mark].character);
}

/* `map` is the sheet as it was before the minimap, whose characters each cover `across` columns. */
static void mark_cell(struct sheet map, int32_t across, struct point at, uint32_t character,
                      struct pen pen)
{
    map.row += at.y / (2 * across);
    map.column = at.x / across;
    sheet_character(&map, pen, character);
}

/* Each captain by its number, the seat's own on top; and over those the alerts. */
static void mark_party(const struct game_screen *screen, struct sheet map, int32_t across)
{
    const struct board *board = screen_board(screen);
    for (int32_t i = 1; i <= board_party_size(board); i++) {
        int32_t seat = (screen->seat + i) % board_party_size(board);
        struct captain_look look = {.seat = seat, .is_own = screen_is_own_seat(screen, seat)};
        mark_cell(map, across, board_member(board, seat)->captain.at, (uint32_t)('1' + seat),
                  sprite_of_captain(&look).pen);
    }
    struct alert_list alerts = alerts_of(screen);
    for (int32_t i = alerts.count - 1; i >= 0; i--) {
        struct sprite sprite = alert_sprite(screen, &alerts.items[i]);
        mark_cell(map, across, alerts.items[i].at,
                  alerts.items[i].kind == ALERT_DOWN ? '_' : sprite.characters[0], sprite.pen);
    }
}

void minimap_draw(const struct game_screen *screen, struct sheet *sheet, int32_t most_rows)
{
    const struct board *board = screen_board(screen);
    const struct viewport *viewport = &screen->viewport;
    const struct sheet start = *sheet;
    /* A character is twice as tall as it is wide. */
    int32_t across = int_max((board->grid.width + sheet->box.width - 1) / sheet->box.width,
                             (board->grid.height + 2 * most_rows - 1) / (2 * most_rows));
    for (int32_t y = 0; y < board->grid.height; y += 2 * across) {
        for (int32_t x = 0; x < board->grid.width; x += across) {
            draw_patch(sheet, board, viewport, (struct box){x, y, across, 2 * across});
        }
        sheet_end(sheet);
    }
    if (board->ruleset.is_coop) {
        mark_party(screen, start, across);
    }
}
