#include "bot/drafts/drafting.h"

#include "bot/drafts/placement.h"
#include "bot/drafts/relic_worth.h"

static struct fitting fit(const struct board_analysis *analysis, const struct board *board,
                          int32_t choice)
{
    switch (board->state.drafts.offer.section) {
    case SECTION_BLOCKS:
        return fitting_of_block(analysis, board, choice);
    case SECTION_TILES:
        return analysis->style->route != ROUTE_NONE ? fitting_of_tile(analysis, board, choice)
                                                    : (struct fitting){0};
    default:
        return (struct fitting){.worth = relic_worth(board, &analysis->budget, choice)};
    }
}

static struct move explain(struct move move, const struct fitting *fitting)
{
    return fitting->route_steps > 0 ? move_because(move, MOTIVE_ROAD, fitting->route_steps) : move;
}

struct move drafting_move(struct board_analysis *analysis, const struct board *board)
{
    const struct drafts *drafts = &board->state.drafts;
    struct move move = move_make(COMMAND_SKIP, NULL, (struct point){0, 0});
    int64_t best_worth = 0;

    analysis_appraise(analysis, board);
    if (drafts->picked != NONE) {
        struct fitting fitting = fit(analysis, board, drafts->picked);
        if (fitting.worth > 0) {
            move = move_make(COMMAND_PLACE, NULL, fitting.at);
            move.command.turn = fitting.turn;
            return explain(move, &fitting);
        }
    }

    /* A casual player weighs Blocks, but takes the first tile or relic that does no harm. */
    bool is_hasty = analysis->style->casual && drafts->offer.section != SECTION_BLOCKS;
    for (int32_t i = 0; i < drafts->offer.count && !(is_hasty && best_worth > 0); i++) {
        int32_t choice = drafts->offer.choices[i];
        struct fitting fitting = fit(analysis, board, choice);
        struct move pick =
            move_make(COMMAND_PICK,
                      content_label(board->content, drafts->offer.section, choice)->id, fitting.at);
        if (fitting.worth > best_worth && move_is_legal(board, &pick)) {
            best_worth = fitting.worth;
            move = explain(pick, &fitting);
        }
    }
    return move;
}
