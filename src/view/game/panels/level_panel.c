/* What the side panel says of a level: how a puzzle stands, and the medals to play for. */
#include "core/build/construction.h"
#include "core/build/routes.h"
#include "view/game/panels/panels.h"
#include "view/guide/describe.h"

static void put_figure(struct sheet *sheet, const char *name, struct pen pen, const char *unit,
                       int32_t amount)
{
    sheet_put(sheet, INK(COLOUR_SILVER), "%s", name);
    sheet_right(sheet, pen, "%s%d", unit, amount);
}

/* How many more walls the purse would pay for, or NONE if there is no limit. */
static int32_t walls_left(const struct game_screen *screen)
{
    int32_t wall = screen_kind_for_role(screen, ROLE_WALL);
    struct purse price = wall != NONE ? price_of_tier(screen_board(screen), screen->seat, wall, 0)
                                      : (struct purse){0};
    int32_t count = INT32_MAX;
    for (int32_t i = 0; i < RESOURCE_COUNT; i++) {
        if (price.amounts[i] > 0) {
            count = int_min(count, screen_purse(screen)->amounts[i] / price.amounts[i]);
        }
    }
    return count < INT32_MAX ? count : NONE;
}

void level_panel_draw_figures(const struct game_screen *screen, struct sheet *sheet)
{
    const struct board *board = screen_board(screen);
    const struct level *level = board->setup->level;
    int32_t goal_steps = board->ruleset.goal_route_steps;
    if (level == NULL) {
        return;
    }
    if (goal_steps > 0) {
        int32_t steps = routes_shortest_steps(board);
        if (walls_left(screen) != NONE) {
            put_figure(sheet, "Walls left", BOLD(COLOUR_WHITE), "", walls_left(screen));
        }
        put_figure(sheet, "Route", BOLD(steps >= goal_steps ? COLOUR_LIME : COLOUR_ORANGE), "",
                   steps);
        put_figure(sheet, "To win", INK(COLOUR_SKY), "", goal_steps);
    } else if (level->asks_spending) {
        put_figure(sheet, "Spent", BOLD(COLOUR_GOLD), "$", board->state.spent_gold);
    }
    describe_best(sheet, &level->best);
}

void level_panel_draw_medals(const struct game_screen *screen, struct sheet *sheet)
{
    const struct board *board = screen_board(screen);
    const struct level *level = board->setup->level;
    if (level == NULL || level->medal_count == 0 || board->state.is_extended) {
        return;
    }
    struct sheet trial = sheet_trial(sheet);
    describe_medals(&trial, level, 0);
    if (trial.row < sheet_rows_left(sheet)) {
        sheet_heading(sheet, "MEDALS");
        describe_medals(sheet, level, board->state.medals);
        sheet_end(sheet);
    } else if (sheet_rows_left(sheet) > 0) {
        sheet_put(sheet, BOLD(COLOUR_GOLD), "MEDALS");
        sheet_right(sheet, FAINT, "%s shows", screen_key(screen, GAME_LOG).text);
    }
}
