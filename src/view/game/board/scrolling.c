#include "view/game/board/scrolling.h"

#include "core/combat/enemy.h"

/*
 * The view holds still while the cursor follows the pointer, unless it has lost the cursor. A
 * scroll would put another cell under the pointer, and a click would build there.
 */
static void fit_viewport(struct game_screen *screen, struct point size)
{
    struct viewport *viewport = &screen->viewport;
    const struct screen_layout *layout = &screen->layout;
    struct box view = viewport->cells;
    if (screen_follows_pointer(screen)) {
        struct point middle = {view.x + view.width / 2, view.y + view.height / 2};
        viewport_fit(viewport, layout->board, layout->has_large_cells, size, middle);
    }
    if (!screen_follows_pointer(screen) || !viewport_shows(viewport, screen->cursor.at)) {
        viewport_fit(viewport, layout->board, layout->has_large_cells, size, screen->cursor.at);
    }
}

/*
 * Where a watcher should look: at a boss that is out of view, or else, if no enemy is in view, at
 * the one that has gone farthest. False to stay, since each scroll repaints the whole board.
 */
static bool find_fight(const struct board *board, const struct viewport *viewport, struct point *at)
{
    bool shows_any = false;
    int32_t least_steps = INT32_MAX;
    for (int32_t i = 0; i < board->grid.width * board->grid.height; i++) {
        struct point cell = {i % board->grid.width, i / board->grid.width};
        int32_t slot = enemy_shown_in_cell(board, cell);
        if (slot == NONE) {
            continue;
        }
        if (enemy_kind_of(board, slot)->boss) {
            *at = cell;
            return !viewport_shows(viewport, cell);
        }
        shows_any = shows_any || viewport_shows(viewport, cell);
        int32_t steps = board->field.steps[grid_index(&board->grid, cell)];
        if (steps < least_steps) {
            least_steps = steps;
            *at = cell;
        }
    }
    return !shows_any && least_steps < INT32_MAX;
}

void scrolling_update(struct game_screen *screen, struct point size)
{
    fit_viewport(screen, size);
    struct point fight;
    if (screen->kind == GAME_WATCHED && screen->viewport.scrolls &&
        screen->tick >= screen->own_view_end_tick &&
        find_fight(screen_board(screen), &screen->viewport, &fight)) {
        screen->cursor.at = fight;
        fit_viewport(screen, size);
    }
}
