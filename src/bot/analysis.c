#include "bot/analysis.h"

#include <string.h>

void analysis_free(struct board_analysis *analysis)
{
    maze_plan_free(&analysis->plan);
    defence_free(&analysis->defence);
    purchases_free(&analysis->purchases);
}

/* True if the stamp was out of date. */
static bool restamp(struct analysis_stamp *stamp, const struct board *board)
{
    struct analysis_stamp fresh = {
        .layout_revision = board->layout_revision,
        .last_building_id = board->building_pool.last_id,
        .building_count = board->building_pool.active,
        .wave = board->state.waves.number,
        .relic_count = board->state.relic_count,
        .is_set = true,
    };

    for (int32_t kind = 0; kind < board->content->counts[SECTION_BUILDINGS]; kind++) {
        fresh.unlocked_count += construction_is_open(board, kind);
    }
    bool is_stale = memcmp(stamp, &fresh, sizeof fresh) != 0;
    *stamp = fresh;
    return is_stale;
}

void analysis_update_plan(struct board_analysis *analysis, const struct board *board)
{
    if (restamp(&analysis->plan_stamp, board)) {
        maze_plan_update(&analysis->plan, board, analysis->style->route);
    }
}

void analysis_update_defence(struct board_analysis *analysis, const struct board *board)
{
    analysis_update_plan(analysis, board);
    if (restamp(&analysis->defence_stamp, board)) {
        struct purse income = economy_income(board);
        defence_estimate(&analysis->defence, board, &analysis->plan, analysis->style);
        analysis->budget = budget_make(board, analysis->seat, &analysis->plan, &income);
    }
}

void analysis_update_purchases(struct board_analysis *analysis, const struct board *board)
{
    analysis_update_defence(analysis, board);
    if (restamp(&analysis->purchases_stamp, board)) {
        purchases_list(&analysis->purchases, board, &analysis->defence, &analysis->plan);
        analysis->has_investment =
            analysis->style->economy != ECONOMY_NONE &&
            economy_best_investment(board, &analysis->plan, &analysis->budget,
                                    &analysis->investment);
    }
}
