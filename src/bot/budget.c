#include "bot/budget.h"

#include "base/integer.h"
#include "core/waves/wave_source.h"

enum {
    MAX_WAVES_AHEAD = 30,

    /* With none in stock a common material is worth this, and a little more each wave. */
    MATERIAL_GOLD = 7,
    HALF_VALUE_STOCK = 5, /* with this many in stock it is worth half */
    MAX_WALL_GOLD = 16,

    /* An unlock serves about this many towers. */
    UNLOCK_SHARES = 4,

    /* Gold that must be waited for counts this much more. */
    WAITING_PCT = 15,

    /* Materials are saved for this long, for something this much better. */
    SAVING_WAVES = 4,
    WORTH_SAVING_PCT = 110,

    /* The factor by which an only-TOWER bot overrates its tower. */
    ONLY_TOWER_PCT = 10000,

    /* Rivals have the same map, so each rates towers a little differently, for variety. */
    PREFERENCE_SPREAD_PCT = 15,

    /* The share of the defence that a relic helps if it is limited in each of these ways. */
    CONDITIONAL_PCT = 35,
    UNBUILT_PCT = 4,
    ONE_STATUS_PCT = 35,

    /* About what all of a run's towers cost. A relic's gift of resources is set against it. */
    RUN_GOLD = 3000,
    LIFE_GOLD = 25,
};

/* A material is worth more the less of it nodes yield, and less the more the seat has. */
static int32_t material_gold(const struct board *board, int32_t seat, enum resource resource)
{
    const struct deposit_rules *deposits = board->content->rules.economy.deposits;
    int32_t flow = 0;
    int32_t most = 1;

    for (int32_t i = 0; i < DEPOSIT_COUNT; i++) {
        flow += deposits[i].yield.amounts[resource] > 0 ? deposits[i].quota : 0;
        most = int_max(most, deposits[i].quota);
    }
    int32_t gold = (MATERIAL_GOLD + int_min(board->state.waves.number, MAX_WAVES_AHEAD) / 3) *
                   most / int_max(int_clamp(flow, most / 3, most), 1);
    return gold * HALF_VALUE_STOCK /
           int_add(board_purse(board, seat)->amounts[resource], HALF_VALUE_STOCK);
}

/* A wall lengthens the route by some share, and so the work of all towers by about half that. */
static int32_t wall_gold(const struct board *board, const struct maze_plan *plan,
                         int32_t tower_gold)
{
    if (plan->unbuilt_count == 0) {
        return 0;
    }
    int32_t steps = int_max(board->routes[0].length_steps, 1);
    int32_t more_steps =
        plan->field.steps[grid_index(&board->grid, board->routes[0].spawn)] - steps;
    int64_t gold = (int64_t)tower_gold * more_steps / (2 * steps * plan->unbuilt_count);

    return int_clamp(int_saturate(gold), MAX_WALL_GOLD / 3, MAX_WALL_GOLD);
}

struct budget budget_make(const struct board *board, int32_t seat, const struct maze_plan *plan,
                          const struct purse *income)
{
    struct budget budget = {
        .seat = seat,
        .gold_each.amounts[GOLD] = 1,
        .income = purse_scaled(income, 100 / board->setup->seats.purse_count),
        .waves_left =
            int_min(board->ruleset.last_wave - board->state.waves.number, MAX_WAVES_AHEAD),
    };

    for (int32_t i = 0; i < board->towers.count; i++) {
        const struct building *tower = &board->buildings[board->towers.items[i].slot];
        budget.tower_gold = int_add(budget.tower_gold, tower->paid.amounts[GOLD]);
    }
    for (enum resource resource = WOOD; resource <= CRYSTAL; resource++) {
        budget.gold_each.amounts[resource] = material_gold(board, seat, resource);
    }
    budget.wall_gold = wall_gold(board, plan, budget.tower_gold);
    budget.gold_each.amounts[STONE] = int_max(budget.gold_each.amounts[STONE], budget.wall_gold);
    return budget;
}

int32_t budget_gold_of(const struct budget *budget, const struct purse *purse)
{
    int64_t gold = 0;

    for (int32_t i = GOLD; i <= CRYSTAL; i++) {
        gold += (int64_t)purse->amounts[i] * budget->gold_each.amounts[i];
    }
    return int_saturate(gold);
}

int32_t budget_gold_of_gain(const struct budget *budget, const struct defence *defence,
                            int64_t gain)
{
    /* The risk goes as the inverse square of the gold in towers. */
    return int_saturate(gain * 1000 / (2 * defence->risk + 1) * budget->tower_gold / 1000);
}

/* Whether it has all of a price but the gold, or will have after saving for so many waves. */
static bool has_materials_in(const struct budget *budget, const struct board *board,
                             const struct purse *price, int64_t waves)
{
    const struct purse *purse = board_purse(board, budget->seat);

    for (int32_t i = GOLD + 1; i < RESOURCE_COUNT; i++) {
        int64_t spare =
            purse->amounts[i] - budget->set_aside.amounts[i] + waves * budget->income.amounts[i];
        if (price->amounts[i] > 0 && price->amounts[i] > spare) {
            return false;
        }
    }
    return true;
}

bool budget_has_materials(const struct budget *budget, const struct board *board,
                          const struct purse *price)
{
    return has_materials_in(budget, board, price, 0);
}

static struct purse whole_price(const struct purchase *purchase)
{
    struct purse price = purchase->price;

    purse_add(&price, &purchase->unlock);
    return price;
}

static int32_t preference_pct(const struct bot_style *style, const struct board *board,
                              int32_t kind)
{
    if (kind == style->only_tower) {
        return ONLY_TOWER_PCT;
    }
    if (!board->ruleset.has_rivals) {
        return 100;
    }
    struct random random = random_stream(style->preference_seed, (uint64_t)kind);
    return random_between(&random, 100 - PREFERENCE_SPREAD_PCT, 100 + PREFERENCE_SPREAD_PCT);
}

/* The rating of a purchase: risk removed for each gold, with all its costs counted as gold. */
static int64_t gain_for_gold(const struct budget *budget, const struct board *board,
                             const struct purchase *purchase, const struct bot_style *style)
{
    int32_t lacking =
        int_max(purchase->price.amounts[GOLD] - board_purse(board, budget->seat)->amounts[GOLD], 0);
    int64_t gold = (int64_t)budget_gold_of(budget, &purchase->price) +
                   budget_gold_of(budget, &purchase->unlock) / UNLOCK_SHARES +
                   int_percent(lacking, WAITING_PCT);

    if (purchase->is_wall) {
        gold -= gold / 4 < budget->wall_gold ? gold / 4 : budget->wall_gold;
    }
    return purchase->gain.total * preference_pct(style, board, purchase->kind) /
               (100 * (gold + 1)) +
           1;
}

struct rated_purchase {
    struct purchase *purchase;
    int64_t rating;
};

static struct rated_purchase best_of(const struct budget *budget, const struct board *board,
                                     struct purchases *purchases, const struct bot_style *style,
                                     int32_t saving_waves)
{
    struct rated_purchase best = {NULL, 0};

    for (int32_t i = 0; i < purchases->count; i++) {
        struct purchase *purchase = &purchases->items[i];
        struct purse price = whole_price(purchase);
        if (purchase->gain.total > 0 && has_materials_in(budget, board, &price, saving_waves)) {
            int64_t rating = gain_for_gold(budget, board, purchase, style);
            best = rating > best.rating ? (struct rated_purchase){purchase, rating} : best;
        }
    }
    return best;
}

struct purchase *budget_choose(struct budget *budget, const struct board *board,
                               struct purchases *purchases, const struct bot_style *style)
{
    budget->set_aside = (struct purse){{0}};

    struct rated_purchase today = best_of(budget, board, purchases, style, 0);
    struct rated_purchase later = best_of(budget, board, purchases, style, SAVING_WAVES);

    if (later.rating * 100 > today.rating * WORTH_SAVING_PCT && !style->casual) {
        budget->set_aside = whole_price(later.purchase);
        today = best_of(budget, board, purchases, style, 0);
    }
    return today.purchase;
}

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
    [EFFECT_LEAK] = {BY_AMOUNT, -6000},
};

/* How much of the defence an effect touches. */
static int32_t applicable_pct(const struct board *board, const struct budget *budget,
                              const struct effect *effect)
{
    int32_t pct = effect->when == WHEN_ALWAYS ? 100 : CONDITIONAL_PCT;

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

int32_t budget_relic_worth(const struct budget *budget, const struct board *board, int32_t relic)
{
    const struct relic *prize = &board->content->relics[relic];
    int64_t worth = 0;

    for (int32_t i = 0; i < prize->effects.count; i++) {
        worth += effect_worth(board, budget, &prize->effects.items[i]);
    }
    return int_saturate(worth);
}
