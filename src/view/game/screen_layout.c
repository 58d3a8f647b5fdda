#include "view/game/screen_layout.h"

#include "base/integer.h"
#include "view/game/board/viewport.h"

enum {
    BOTTOM_BAR_ROWS = 3,
    STANDARD_WIDTH = 30, /* of a board, in cells */
    STANDARD_HEIGHT = 20,
    PANEL_COLUMNS = 19,
    WIDE_PANEL_COLUMNS = 28,
    ROOMY_COLUMNS = 170, /* from here on, the wide panel shows even if the board must scroll */
    SPARE_ROWS = 2,      /* under the log, where a viewer draws its controls */
    MIN_LOG_ROWS = 3,
    MAX_LOG_ROWS = 12,
};

bool screen_layout_fits_large(const struct canvas *canvas, struct point board_cells)
{
    struct point cell = viewport_cell_size(true);
    return canvas->columns >= board_cells.x * cell.x + 1 + PANEL_COLUMNS &&
           canvas->rows >= 1 + board_cells.y * cell.y + BOTTOM_BAR_ROWS;
}

struct screen_layout screen_layout_for(const struct canvas *canvas, struct point board_cells,
                                       enum zoom zoom)
{
    struct box room = {0, 1, canvas->columns, canvas->rows - 1 - BOTTOM_BAR_ROWS};
    /* A small board is given the room of a standard one. */
    struct point cells = {int_max(STANDARD_WIDTH, board_cells.x),
                          int_max(STANDARD_HEIGHT, board_cells.y)};
    bool is_large =
        zoom == ZOOM_LARGE || (zoom == ZOOM_AUTOMATIC && screen_layout_fits_large(canvas, cells));
    struct point cell = viewport_cell_size(is_large);
    struct point wanted = {cells.x * cell.x, cells.y * cell.y};
    int32_t panels_columns = 1 + PANEL_COLUMNS;
    bool is_wide = room.width >= wanted.x + panels_columns + 2 + WIDE_PANEL_COLUMNS ||
                   room.width >= ROOMY_COLUMNS;
    panels_columns += is_wide ? 2 + WIDE_PANEL_COLUMNS : 0;
    int32_t board_columns = int_clamp(room.width - panels_columns, 0, wanted.x);
    int32_t board_rows = int_clamp(room.height, 0, wanted.y);
    int32_t log_rows = int_min(room.height - board_rows - 1 - SPARE_ROWS, MAX_LOG_ROWS);
    log_rows = log_rows >= MIN_LOG_ROWS ? log_rows : 0;

    struct box used = box_centred(room, board_columns + panels_columns,
                                  board_rows + (log_rows > 0 ? log_rows + 1 + SPARE_ROWS : 0));
    struct screen_layout layout = {
        .has_large_cells = is_large,
        .top_bar = {used.x, used.y - 1, used.width, 1},
        .board = {used.x, used.y, board_columns, board_rows},
        .panel = {used.x + board_columns + 1, used.y, PANEL_COLUMNS, board_rows},
        .window = {used.x, used.y, used.width, board_rows},
        .bottom_bar = {used.x + 1, used.y + board_rows, used.width - 1, BOTTOM_BAR_ROWS},
    };
    if (is_wide) {
        layout.wide_panel = (struct box){layout.panel.x + PANEL_COLUMNS + 2, used.y,
                                         WIDE_PANEL_COLUMNS, board_rows};
    }
    if (log_rows > 0) {
        layout.log = (struct box){layout.bottom_bar.x, layout.bottom_bar.y + BOTTOM_BAR_ROWS + 1,
                                  layout.bottom_bar.width, log_rows};
    }
    return layout;
}

enum zoom screen_layout_other_zoom(const struct screen_layout *layout)
{
    return layout->has_large_cells ? ZOOM_SMALL : ZOOM_LARGE;
}
