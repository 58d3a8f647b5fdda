#include "bot/expert/expert.h"

#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "bot/expert/shopping.h"

enum {
    /* It invests in camps while the next waves load the defence less than this. */
    INVESTING_LOAD_PCT = 80,
    INVESTING_WAVES = 2,
};

struct expert {
    struct strategist *strategist;
    struct adviser adviser;
    struct appraisal appraisal;
    struct shopping shopping;
    struct analysis_stamp appraised; /* the boards that those two are up to date with */
    struct analysis_stamp listed;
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

static struct purchase *choose_purchase(void *context, struct board_analysis *analysis,
                                        const struct board *board)
{
    struct expert *expert = context;
    struct appraisal *appraisal = appraise(expert, board);

    if (is_stale(&expert->listed, analysis)) {
        shopping_list(&expert->shopping, board, analysis, appraisal);
    }
    return shopping_choose(&expert->shopping, board, analysis, appraisal);
}

static bool rate_choice(void *context, struct board_analysis *analysis, const struct board *board,
                        int32_t choice, struct choice_rating *rating)
{
    (void)context, (void)analysis, (void)board, (void)choice, (void)rating;
    return false;
}

static bool can_invest(void *context, const struct board *board)
{
    const struct appraisal *appraisal = appraise(context, board);
    const struct forecast *forecast = &appraisal->field.forecast;

    for (int32_t i = 0; i < forecast->assault_count; i++) {
        if (forecast->assaults[i].waves_ahead <= INVESTING_WAVES &&
            appraisal->present.loads[i] > int_percent(STRENGTH_ONE, INVESTING_LOAD_PCT)) {
            return false;
        }
    }
    return true;
}

struct expert *expert_new(struct strategist *strategist)
{
    struct expert *expert;

    MEMORY_NEW(expert, 1);
    expert->strategist = strategist;
    expert->adviser = (struct adviser){expert, choose_purchase, rate_choice, can_invest};
    expert->appraised.wave = expert->listed.wave = NONE;
    strategist->analysis.adviser = &expert->adviser;
    return expert;
}

void expert_free(struct expert *expert)
{
    if (expert != NULL) {
        appraisal_free(&expert->appraisal);
        shopping_free(&expert->shopping);
        free(expert);
    }
}

bool expert_move(struct expert *expert, const struct board *board, struct move *move)
{
    return strategist_move(expert->strategist, board, move);
}
