#include "bot/analysis.h"

#include <string.h>

void outlook_free(struct outlook *outlook)
{
    blueprint_free(&outlook->blueprint);
    defence_free(&outlook->defence);
    wishes_free(&outlook->wishes);
}

/* True if the stamp was out of date. */
static bool restamp(struct outlook_stamp *stamp, const struct board *board)
{
    struct outlook_stamp fresh = {
        .layout_revision = board->layout_revision,
        .last_building_id = board->building_pool.last_id,
        .building_count = board->building_pool.active,
        .wave = board->now.waves.number,
        .relic_count = board->now.relic_count,
        .is_set = true,
    };

    for (int32_t kind = 0; kind < board->content->counts[SECTION_BUILDINGS]; kind++) {
        fresh.unlocked_count += construction_is_open(board, kind);
    }
    bool is_stale = memcmp(stamp, &fresh, sizeof fresh) != 0;
    *stamp = fresh;
    return is_stale;
}

void outlook_plan(struct outlook *outlook, const struct board *board)
{
    if (restamp(&outlook->blueprint_stamp, board)) {
        blueprint_update(&outlook->blueprint, board, outlook->style->route);
    }
}

void outlook_appraise(struct outlook *outlook, const struct board *board)
{
    outlook_plan(outlook, board);
    if (restamp(&outlook->defence_stamp, board)) {
        struct purse income = economy_income(board);
        defence_appraise(&outlook->defence, board, &outlook->blueprint, outlook->style);
        outlook->budget = budget_draw_up(board, &outlook->blueprint, &income);
    }
}

void outlook_shop(struct outlook *outlook, const struct board *board)
{
    outlook_appraise(outlook, board);
    if (restamp(&outlook->wishes_stamp, board)) {
        wishes_list(&outlook->wishes, board, &outlook->defence, &outlook->blueprint);
        outlook->has_venture =
            outlook->style->economy != ECONOMY_NONE &&
            economy_best_venture(board, &outlook->blueprint, &outlook->budget, &outlook->venture);
    }
}
