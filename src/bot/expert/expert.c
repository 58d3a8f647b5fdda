#include "bot/expert/expert.h"

#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "bot/expert/aiming.h"
#include "bot/expert/calling.h"
#include "bot/expert/maze_work.h"
#include "bot/expert/prospects.h"
#include "bot/expert/selling.h"
#include "bot/expert/shopping.h"

enum {
    /* It invests in camps while so many waves ahead load the defence less than this. */
    INVESTING_WAVES = 2,
    INVESTING_LOAD_PCT = 78,

    MAX_WAVE_SALES = 4,
};

struct expert {
    struct strategist *strategist;
    struct adviser adviser;
    struct appraisal appraisal;
    struct shopping shopping;
    struct analysis_stamp appraised; /* the boards that those two are up to date with */
    struct analysis_stamp listed;

    struct prospects prospects;
    struct maze_work maze_work;
    struct caller caller;
    struct aimer aimer;

    struct sale sale; /* the latest, until its successor is built */
    int32_t sale_wave;
    int32_t sales_left; /* in that wave */
};

/* Notes the analysis's stamp, and says whether it has changed. */
static bool is_stale(struct analysis_stamp *stamp, const struct board_analysis *analysis)
{
    bool differs = memcmp(stamp, &analysis->stamp, sizeof *stamp) != 0;

    *stamp = analysis->stamp;
    return differs;
}

static struct appraisal *appraise(struct expert *expert, const struct board *board)
{
    struct board_analysis *analysis = &expert->strategist->analysis;

    analysis_update(analysis, board, ANALYSIS_DEFENCE);
    if (is_stale(&expert->appraised, analysis)) {
        appraisal_update(&expert->appraisal, board);
    }
    return &expert->appraisal;
}

/* Brings the analysis and the appraisal up to date too. */
static struct shopping *list_purchases(struct expert *expert, const struct board *board)
{
    struct board_analysis *analysis = &expert->strategist->analysis;
    struct appraisal *appraisal = appraise(expert, board);

    analysis_update(analysis, board, ANALYSIS_PURCHASES);
    if (is_stale(&expert->listed, analysis)) {
        shopping_list(&expert->shopping, board, analysis, appraisal);
    }
    return &expert->shopping;
}

static struct purchase *choose_purchase(void *context, struct board_analysis *analysis,
                                        const struct board *board)
{
    struct expert *expert = context;

    return shopping_choose(list_purchases(expert, board), board, analysis, &expert->appraisal);
}

static bool rate_choice(void *context, struct board_analysis *analysis, const struct board *board,
                        int32_t choice, struct choice_rating *rating)
{
    struct expert *expert = context;
    enum section section = board->state.drafts.offer.section;

    if (section != SECTION_RELICS && section != SECTION_BUILDINGS) {
        return false;
    }
    rating->worth = prospects_rate_prize(&expert->prospects, board, &analysis->budget, choice);

    /* A tower that is of no use today may be later. */
    rating->worth = section == SECTION_BUILDINGS && rating->worth < 1 ? 1 : rating->worth;
    return true;
}

static int64_t rate_map(void *context, const struct board *board, const struct tile_merits *merits)
{
    struct expert *expert = context;

    return prospects_rate_map(&expert->prospects, board, merits);
}

static bool can_invest(void *context, const struct board *board)
{
    return appraisal_load_pct(appraise(context, board), 0, INVESTING_WAVES) <= INVESTING_LOAD_PCT;
}

struct expert *expert_new(struct strategist *strategist)
{
    int32_t seat = strategist->analysis.seat;
    struct expert *expert;

    MEMORY_NEW(expert, 1);
    expert->strategist = strategist;
    expert->adviser = (struct adviser){expert, choose_purchase, rate_choice, rate_map, can_invest};
    strategist->analysis.adviser = &expert->adviser;
    expert->appraised.wave = expert->listed.wave = expert->sale_wave = NONE;
    expert->prospects.analysis = (struct board_analysis){
        .style = strategist->analysis.style, .adviser = &expert->adviser, .seat = seat};
    expert->maze_work = (struct maze_work){.seat = seat, .random = strategist->random};
    expert->caller.seat = seat;
    expert->aimer.seat = seat;
    return expert;
}

void expert_free(struct expert *expert)
{
    if (expert != NULL) {
        appraisal_free(&expert->appraisal);
        shopping_free(&expert->shopping);
        prospects_free(&expert->prospects);
        maze_work_free(&expert->maze_work);
        caller_free(&expert->caller);
        aimer_free(&expert->aimer);
        free(expert);
    }
}

/* It looks for sales as each wave begins. */
static bool sell(struct expert *expert, const struct board *board, struct move *move)
{
    struct board_analysis *analysis = &expert->strategist->analysis;

    if (expert->sale_wave != board->state.waves.number) {
        expert->sale_wave = board->state.waves.number;
        expert->sales_left = MAX_WAVE_SALES;
    }
    if (expert->sales_left == 0 || board->state.drafts.open) {
        return false;
    }
    struct best_buy buy =
        shopping_best_buy(list_purchases(expert, board), board, analysis, &expert->appraisal);
    expert->sale = selling_choose(&expert->appraisal, board, &analysis->budget, buy);
    expert->sales_left = expert->sale.profit > 0 ? expert->sales_left - 1 : 0;
    *move = move_make(analysis->seat, COMMAND_SELL, NULL, expert->sale.at);
    return expert->sale.profit > 0 && move_is_legal(board, move);
}

static bool build_successor(struct expert *expert, const struct board *board, struct move *move)
{
    struct sale sale = expert->sale;

    expert->sale.profit = 0;
    if (sale.profit == 0 || sale.successor == NONE) {
        return false;
    }
    *move = move_build(board, expert->strategist->analysis.seat, sale.successor, sale.at);
    return move_is_legal(board, move);
}

static bool aim(struct expert *expert, const struct board *board, struct move *move)
{
    if (aiming_is_due(&expert->aimer, board)) {
        aiming_choose(&expert->aimer, board, appraisal_load_pct(appraise(expert, board), 0, 0));
    }
    return aiming_move(&expert->aimer, board, move);
}

static bool call_early(struct expert *expert, const struct board *board, struct move *move)
{
    return calling_is_due(&expert->caller, board) &&
           calling_move(&expert->caller, board, appraise(expert, board), move);
}

bool expert_move(struct expert *expert, const struct board *board, struct move *move)
{
    if (build_successor(expert, board, move)) {
        return true;
    }
    return !maze_work_survey(&expert->maze_work, board) &&
           (maze_work_move(&expert->maze_work, board, move) || sell(expert, board, move) ||
            strategist_move(expert->strategist, board, move) || aim(expert, board, move) ||
            call_early(expert, board, move));
}
