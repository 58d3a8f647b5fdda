#include "bot/drafts/drafting.h"

#include "bot/drafts/block_rating.h"
#include "bot/drafts/tile_rating.h"
#include "bot/effect_worth.h"
#include "bot/exploits/rebuilding.h"

static int64_t rate_tower(struct board_analysis *analysis, const struct board *board, int32_t kind)
{
    if (kind == analysis->style->only_tower || kind == analysis->style->banned_tower) {
        return kind == analysis->style->only_tower ? INT64_MAX : 0;
    }
    analysis_update(analysis, board, ANALYSIS_PURCHASES);
    return 1 + purchases_rate_kind(&analysis->purchases, board, kind);
}

static struct choice_rating rate_choice(struct board_analysis *analysis, const struct board *board,
                                        int32_t choice)
{
    const struct bot_style *style = analysis->style;
    const struct adviser *adviser = analysis->adviser;
    int32_t random_worth = move_random_worth(style->preference_seed, board, choice);
    struct choice_rating rating = {0};

    if (adviser != NULL &&
        adviser->rate_choice(adviser->context, analysis, board, choice, &rating)) {
        return rating;
    }
    switch (board->state.drafts.offer.section) {
    case SECTION_BLOCKS:
        return style->skips_blocks ? rating : block_rate(analysis, board, choice);
    case SECTION_TILES:
        rating = style->route != ROUTE_NONE ? tile_rate(analysis, board, choice) : rating;
        rating.worth = style->picks_random_tiles && rating.worth > 1 ? random_worth : rating.worth;
        return rating;
    case SECTION_BUILDINGS:
        rating.worth = rate_tower(analysis, board, choice);
        return rating;
    default:
        if (style->rebuilds && rebuilding_wants_relic(&board->content->relics[choice])) {
            return (struct choice_rating){.worth = INT64_MAX};
        }
        rating.worth = style->picks_random_relics ? random_worth
                                                  : relic_worth(&analysis->budget, board, choice);
        return rating;
    }
}

static struct choice_rating rate_picked(struct board_analysis *analysis, const struct board *board)
{
    const struct drafts *drafts = &board->state.drafts;
    const struct picked_choice *picked = &analysis->picked;

    return picked->is_known && picked->draft == drafts->opened_count &&
                   picked->tick == board->state.tick && picked->choice == drafts->picked
               ? picked->rating
               : rate_choice(analysis, board, drafts->picked);
}

static struct move explain(struct move move, const struct choice_rating *rating)
{
    return rating->route_steps > 0 ? move_because(move, MOTIVE_ROAD, rating->route_steps) : move;
}

struct move drafting_move(struct board_analysis *analysis, const struct board *board)
{
    const struct drafts *drafts = &board->state.drafts;
    struct move move = move_make(analysis->seat, COMMAND_SKIP, NULL, (struct point){0, 0});
    int64_t best_worth = 0;

    analysis_update(analysis, board, ANALYSIS_DEFENCE);
    if (drafts->picked != NONE) {
        struct choice_rating rating = rate_picked(analysis, board);
        if (rating.worth > 0) {
            move = move_make(analysis->seat, COMMAND_PLACE, NULL, rating.at);
            move.command.turn = rating.turn;
            return explain(move, &rating);
        }
    }

    /* A casual bot compares Blocks, but takes the first tile, tower or relic that does no harm. */
    bool takes_first = analysis->style->casual && drafts->offer.section != SECTION_BLOCKS;
    for (int32_t i = 0; i < drafts->offer.count && !(takes_first && best_worth > 0); i++) {
        int32_t choice = drafts->offer.choices[i];
        struct choice_rating rating = rate_choice(analysis, board, choice);
        struct move pick =
            move_make(analysis->seat, COMMAND_PICK,
                      content_label(board->content, drafts->offer.section, choice)->id, rating.at);
        if (rating.worth > best_worth && move_is_legal(board, &pick)) {
            best_worth = rating.worth;
            analysis->picked = (struct picked_choice){true, board->state.tick, drafts->opened_count,
                                                      choice, rating};
            move = explain(pick, &rating);
        }
    }
    return move;
}
