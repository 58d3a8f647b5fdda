#include "bot/analysis.h"

#include <string.h>

#include "bot/party/manners.h"

enum {
    /* It invests only above this margin. The estimate is pessimistic, so nothing leaks yet. */
    INVESTING_MARGIN_PCT = 100,
};

void analysis_free(struct board_analysis *analysis)
{
    maze_plan_free(&analysis->plan);
    defence_free(&analysis->defence);
    purchases_free(&analysis->purchases);
    board_free(analysis->trial_board);
    analysis->trial_board = NULL;
}

/* An adviser plans its own walls, except on a shared board. */
static enum route_habit route_habit(const struct board_analysis *analysis,
                                    const struct board *board)
{
    bool has_plan = board->ruleset.is_coop ? !manners_keeps_route(board, analysis->seat)
                                           : analysis->adviser == NULL;

    return has_plan ? analysis->style->route : ROUTE_NONE;
}

static void compute(struct board_analysis *analysis, const struct board *board, int32_t part)
{
    if (part == ANALYSIS_PLAN) {
        maze_plan_update(&analysis->plan, board, route_habit(analysis, board));
    } else if (part == ANALYSIS_DEFENCE) {
        struct purse income = economy_income(board, analysis->seat);
        defence_estimate(&analysis->defence, board, analysis->seat, &analysis->plan,
                         analysis->style);
        analysis->budget =
            budget_make(board, analysis->seat, &analysis->plan, &income, analysis->style->economy);
    } else {
        purchases_list(&analysis->purchases, board, &analysis->defence, &analysis->plan);
        bool is_safe = analysis->adviser != NULL ||
                       defence_margin_pct(&analysis->defence) >= INVESTING_MARGIN_PCT;
        analysis->has_investment =
            economy_best_investment(board, &analysis->plan, &analysis->budget,
                                    analysis->style->economy, is_safe, &analysis->investment);
    }
}

void analysis_update(struct board_analysis *analysis, const struct board *board,
                     enum analysis_part last)
{
    struct analysis_stamp stamp = {
        .layout_revision = board->layout_revision,
        .last_building_id = board->building_pool.last_id,
        .building_count = board->building_pool.active,
        .wave = board->state.waves.number,
        .relic_count = board->state.relic_count,
    };

    for (int32_t kind = 0; kind < board->content->counts[SECTION_BUILDINGS]; kind++) {
        stamp.unlocked_count += construction_is_open(board, analysis->seat, kind);
    }
    if (memcmp(&analysis->stamp, &stamp, sizeof stamp) != 0) {
        analysis->stamp = stamp;
        analysis->valid_parts = 0;
        analysis->picked.is_known = false;
    }
    while (analysis->valid_parts <= (int32_t)last) {
        compute(analysis, board, analysis->valid_parts++);
    }
}
