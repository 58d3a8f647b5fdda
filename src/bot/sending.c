#include "bot/sending.h"

#include "base/integer.h"
#include "core/waves/wave_source.h"

enum {
    MAX_SAVED_GOLD = 100000,

    /* Sends that come together overwhelm what the same sends spread out would not. */
    VOLLEY_PULSES = 3,

    /* Ratings vary by this much, so that a rival cannot count on what comes. */
    RATING_NOISE_PCT = 25,
};

static const struct {
    int32_t share_pct;      /* of its earnings */
    int32_t min_margin_pct; /* below which the defence gets everything */
    int32_t invests_pct;    /* of the time before the pressure rises; after that it attacks */
} habits[] = {
    [SENDS_BALANCED] = {35, 160, 70},
    [SENDS_RUSH] = {55, 115, 0},
    [SENDS_GREED] = {75, 85, 80},
    [SENDS_NONE] = {0, 0, 0},
};

void sending_save(struct send_budget *budget, const struct board *board, enum send_habit habit,
                  int32_t margin_pct)
{
    int32_t earned = budget->is_open ? board->state.earned_gold - budget->counted_gold : 0;
    int32_t most = int_min(board_purse(board, budget->seat)->amounts[GOLD], MAX_SAVED_GOLD);

    if (margin_pct >= habits[habit].min_margin_pct) {
        budget->gold_hundredths += int_clamp(earned, 0, most) * habits[habit].share_pct;
    }
    budget->gold_hundredths = int_min(budget->gold_hundredths, 100 * most);
    budget->counted_gold = board->state.earned_gold;
    budget->is_open = true;
}

static int64_t send_strength(const struct board *board, const struct send *send)
{
    const struct enemy_kind *kind = &board->content->enemies[send->enemy];
    int64_t hp =
        wave_enemy_hp(board, int_max(board->state.waves.number, 1), send->enemy, send->trait);

    return hp * send->count * (100 + kind->shield_pct) / 100 * kind->speed *
           (kind->flying ? 3 : 1) * (kind->armoured || kind->cloaked ? 3 : 2);
}

bool sending_move(struct send_budget *budget, const struct board *board, enum send_habit habit,
                  struct random *random, struct move *move)
{
    const struct content *content = board->content;
    int32_t pulse = board->state.versus.pulse;
    bool invests =
        pulse * 100 < content->rules.versus.pressure_from_pulse * habits[habit].invests_pct;
    const struct send *best = NULL;
    int64_t best_rating = 0;

    if (!invests && pulse % VOLLEY_PULSES != 0) {
        return false;
    }
    for (int32_t i = 0; i < content->counts[SECTION_SENDS]; i++) {
        const struct send *send = &content->sends[i];
        if (send->cost_gold > budget->gold_hundredths / 100) {
            continue;
        }
        struct move candidate =
            move_make(budget->seat, COMMAND_SEND, send->label.id, (struct point){0, 0});
        if (!move_is_legal(board, &candidate)) {
            continue;
        }
        int64_t rating =
            (invests ? 1000 * (int64_t)send->income_gold : send_strength(board, send)) /
            (send->cost_gold + 1) * (100 + random_below(random, RATING_NOISE_PCT));
        if (rating > best_rating) {
            best = send;
            best_rating = rating;
            *move = move_because(candidate, invests ? MOTIVE_INCOME : MOTIVE_PRESSURE,
                                 send->income_gold);
        }
    }
    budget->gold_hundredths -= best != NULL ? 100 * best->cost_gold : 0;
    return best != NULL;
}
