#include "bot/analysis.h"

#include <string.h>

void analysis_free(struct board_analysis *analysis)
{
    blueprint_free(&analysis->blueprint);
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

void analysis_plan(struct board_analysis *analysis, const struct board *board)
{
    if (restamp(&analysis->blueprint_stamp, board)) {
        blueprint_update(&analysis->blueprint, board, analysis->style->route);
    }
}

void analysis_appraise(struct board_analysis *analysis, const struct board *board)
{
    analysis_plan(analysis, board);
    if (restamp(&analysis->defence_stamp, board)) {
        struct purse income = economy_income(board);
        defence_appraise(&analysis->defence, board, &analysis->blueprint, analysis->style);
        analysis->budget = budget_draw_up(board, &analysis->blueprint, &income);
    }
}

void analysis_shop(struct board_analysis *analysis, const struct board *board)
{
    analysis_appraise(analysis, board);
    if (restamp(&analysis->purchases_stamp, board)) {
        purchases_list(&analysis->purchases, board, &analysis->defence, &analysis->blueprint);
        analysis->has_investment =
            analysis->style->economy != ECONOMY_NONE &&
            economy_best_investment(board, &analysis->blueprint, &analysis->budget,
                                    &analysis->investment);
    }
}
