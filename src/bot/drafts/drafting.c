#include "bot/drafts/drafting.h"

#include "bot/drafts/placement.h"
#include "bot/drafts/relic_worth.h"

static struct fitting fit(const struct outlook *outlook, const struct board *board, int32_t choice)
{
    switch (board->now.drafts.offer.section) {
    case SECTION_BLOCKS:
        return fitting_of_block(outlook, board, choice);
    case SECTION_TILES:
        return outlook->style->route != ROUTE_NONE ? fitting_of_tile(outlook, board, choice)
                                                   : (struct fitting){0};
    default:
        return (struct fitting){.worth = relic_worth(board, &outlook->budget, choice)};
    }
}

static struct move explain(struct move move, const struct fitting *fitting)
{
    return fitting->route_steps > 0 ? move_because(move, MOTIVE_ROAD, fitting->route_steps) : move;
}

struct move drafting_move(struct outlook *outlook, const struct board *board)
{
    const struct drafts *drafts = &board->now.drafts;
    struct move move = move_make(COMMAND_SKIP, NULL, (struct point){0, 0});
    int64_t best_worth = 0;

    outlook_appraise(outlook, board);
    if (drafts->picked != NONE) {
        struct fitting fitting = fit(outlook, board, drafts->picked);
        if (fitting.worth > 0) {
            move = move_make(COMMAND_PLACE, NULL, fitting.at);
            move.command.turn = fitting.turn;
            return explain(move, &fitting);
        }
    }

    /* A casual player weighs Blocks, but takes the first tile or relic that does no harm. */
    bool is_hasty = outlook->style->casual && drafts->offer.section != SECTION_BLOCKS;
    for (int32_t i = 0; i < drafts->offer.count && !(is_hasty && best_worth > 0); i++) {
        int32_t choice = drafts->offer.choices[i];
        struct fitting fitting = fit(outlook, board, choice);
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
