#include "bot/effect_worth.h"

#include "base/integer.h"
#include "core/combat/condition.h"
#include "core/economy/effects.h"

enum {
    /* The share of the defence that an effect helps if it is limited in each of these ways. */
    CONDITIONAL_PCT = 35,
    UNBUILT_PCT = 4,
    ONE_STATUS_PCT = 35,

    /* Towers that are yet to be built, as gold, and the share of them that an effect will suit. */
    FUTURE_GOLD = 600,
    FUTURE_SHARE_PCT = 30,

    LIFE_GOLD = 25,
};

enum effect_scaling {
    BY_AMOUNT,
    BY_SIGN,
    BY_TIME, /* by the amount, and less as the run wears on */
};

/* The worth of one unit of an effect, in hundred-thousandths of the board's strength. */
static const struct {
    enum effect_scaling scaling;
    int32_t worth;
} effects[EFFECT_KIND_COUNT] = {
    [EFFECT_DAMAGE] = {BY_AMOUNT, 800},        [EFFECT_RATE] = {BY_AMOUNT, 1000},
    [EFFECT_RANGE] = {BY_AMOUNT, 2200},        [EFFECT_SPLASH] = {BY_AMOUNT, 3000},
    [EFFECT_CHAIN] = {BY_AMOUNT, 20000},       [EFFECT_PULL] = {BY_AMOUNT, 8000},
    [EFFECT_RAMP] = {BY_AMOUNT, 2500},         [EFFECT_EXECUTE] = {BY_AMOUNT, 700},
    [EFFECT_GIANT] = {BY_AMOUNT, 350},         [EFFECT_PIERCE] = {BY_SIGN, 40000},
    [EFFECT_AIR] = {BY_SIGN, 15000},           [EFFECT_LOB] = {BY_SIGN, 3000},
    [EFFECT_REVEAL] = {BY_SIGN, 3000},         [EFFECT_INFLICT] = {BY_SIGN, 15000},
    [EFFECT_COST] = {BY_TIME, -900},           [EFFECT_UNLOCK] = {BY_SIGN, 2000},
    [EFFECT_STATUS_TIME] = {BY_AMOUNT, 200},   [EFFECT_STATUS_POWER] = {BY_AMOUNT, 300},
    [EFFECT_CONTAGION] = {BY_SIGN, 10000},     [EFFECT_INTEREST] = {BY_TIME, 200},
    [EFFECT_TOLL] = {BY_TIME, 6000},           [EFFECT_FLAWLESS] = {BY_TIME, 700},
    [EFFECT_BOUNTY] = {BY_TIME, 550},          [EFFECT_EARLY_CALL] = {BY_TIME, 30},
    [EFFECT_COUNTDOWN] = {BY_AMOUNT, 80},      [EFFECT_QUOTA] = {BY_TIME, 5000},
    [EFFECT_WORKER_SPEED] = {BY_TIME, 50},     [EFFECT_CHOICES] = {BY_TIME, 3000},
    [EFFECT_THORNS] = {BY_TIME, 4000},         [EFFECT_BURST] = {BY_AMOUNT, 600},
    [EFFECT_ENEMY_HP] = {BY_AMOUNT, -1000},    [EFFECT_ENEMY_SPEED] = {BY_AMOUNT, -700},
    [EFFECT_ENEMY_SHIELD] = {BY_AMOUNT, -900}, [EFFECT_ENEMY_COUNT] = {BY_AMOUNT, -200},
    [EFFECT_LEAK] = {BY_AMOUNT, -6000},        [EFFECT_UPGRADE_COST] = {BY_TIME, -700},
    [EFFECT_REPEAT_COST] = {BY_TIME, -500},    [EFFECT_MARKET_COST] = {BY_TIME, -40},
    [EFFECT_TOWER_LIMIT] = {BY_SIGN, -10000},  [EFFECT_BUILD_TIME] = {BY_AMOUNT, -30},
    [EFFECT_PREVIEW] = {BY_AMOUNT, 1000},      [EFFECT_SIGHT] = {BY_AMOUNT, 200},
    [EFFECT_ELITES] = {BY_AMOUNT, -200},       [EFFECT_ESCORT] = {BY_AMOUNT, -100},
    [EFFECT_ENEMY_TRAIT] = {BY_SIGN, -3000},   [EFFECT_BOSS_TRAIT] = {BY_SIGN, -3000},
};

/* The share of the gold in towers, standing and to come, that an effect on towers would reach. */
static int32_t matching_pct(const struct board *board, const struct budget *budget,
                            const struct effect *effect)
{
    int64_t gold = FUTURE_GOLD * FUTURE_SHARE_PCT / 100;

    if (effect->building == NONE && effect->damage_kind == NONE && effect->when == WHEN_ALWAYS &&
        effect->unless == WHEN_ALWAYS) {
        return 100;
    }
    for (int32_t i = 0; i < board->towers.count; i++) {
        const struct building *tower = &board->buildings[board->towers.items[i].slot];
        struct tower_site site = {tower->kind, tower->tier, tower->at, tower->owner};
        gold += condition_matches(board, &site, effect) ? tower->paid.amounts[GOLD] : 0;
    }
    return int_min(int_saturate(100 * gold / int_add(budget->tower_gold, FUTURE_GOLD)), 100);
}

/* How much of the defence an effect touches. */
static int32_t applicable_pct(const struct board *board, const struct budget *budget,
                              const struct effect *effect)
{
    int32_t pct = effect->when == WHEN_ALWAYS ? 100 : CONDITIONAL_PCT;

    /* Towers do not stay at their first level, so today's share would overrate that condition. */
    if (effect_is_on_towers(effect->effect) && effect->when != WHEN_BASIC &&
        board_has_change(board, REVISION_BOT_TACTICS)) {
        return matching_pct(board, budget, effect);
    }
    if (effect->building != NONE && effect->effect != EFFECT_UNLOCK) {
        int64_t gold = board->state.tallies[effect->building].spent_gold;
        pct = pct *
              int_min(int_saturate(UNBUILT_PCT + 100 * gold / (budget->tower_gold + 1)), 100) / 100;
    }
    if (effect->status != NONE && effect->effect != EFFECT_INFLICT) {
        pct = pct * ONE_STATUS_PCT / 100;
    }
    return pct;
}

static int64_t effect_worth(const struct board *board, const struct budget *budget,
                            const struct effect *effect)
{
    int32_t wave_count = board->content->rules.waves.count;
    int64_t amount = effect->amount;

    if (effect->effect == EFFECT_GRANT || effect->effect == EFFECT_INCOME) {
        int32_t gold_each =
            effect->resource == LIVES ? LIFE_GOLD : budget->gold_each.amounts[effect->resource];
        amount *= effect->effect == EFFECT_INCOME ? budget->waves_left * 2 / 3 : 1;
        return amount * gold_each * 1000 / RUN_GOLD;
    }
    if (effects[effect->effect].scaling == BY_SIGN) {
        amount = effect->amount > 0 || effect->effect != EFFECT_AIR ? 1 : -1;
    }
    int64_t worth =
        amount * effects[effect->effect].worth * applicable_pct(board, budget, effect) / 100;
    if (effects[effect->effect].scaling == BY_TIME) {
        worth = worth * int_min(budget->waves_left, wave_count) / wave_count;
    }
    return worth / 100;
}

int32_t effect_list_worth(const struct budget *budget, const struct board *board,
                          const struct effect_list *list)
{
    int64_t worth = 0;

    for (int32_t i = 0; i < list->count; i++) {
        worth += effect_worth(board, budget, &list->items[i]);
    }
    return int_saturate(worth);
}

int32_t relic_worth(const struct budget *budget, const struct board *board, int32_t relic)
{
    const struct relic *prize = &board->content->relics[relic];
    int32_t worth = effect_list_worth(budget, board, &prize->effects);

    if (prize->family != NONE && effects_family_size(board, prize->family) > 0) {
        const struct family *family = &board->content->families[prize->family];
        worth = int_add(worth, effect_list_worth(budget, board, &family->bonus));
    }
    return worth;
}

bool relic_has_drawback(const struct board *board, int32_t relic)
{
    const struct effect_list *list = &board->content->relics[relic].effects;

    for (const struct effect *effect = list->items; effect < list->items + list->count; effect++) {
        bool is_bad_kind = effects[effect->effect].worth < 0;
        if (is_bad_kind ? effect->amount > 0 || effects[effect->effect].scaling == BY_SIGN
                        : effect->amount < 0) {
            return true;
        }
    }
    return false;
}
