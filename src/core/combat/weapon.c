#include "core/combat/weapon.h"

#include "core/combat/condition.h"
#include "core/economy/effects.h"
#include "core/state/scratch.h"

enum {
    /* For a chain that an effect gives to a weapon with none of its own. */
    GRANTED_CHAIN_TENTHS = 20,
    GRANTED_CHAIN_PCT = 50,
};

/* A tower, built or only previewed, and the bonuses summed for it so far. */
struct tower_stats {
    struct tower_site site;
    struct weapon weapon;
    int32_t damage_pct;
    int32_t rate_pct;
};

static void add_infliction(struct weapon *weapon, const struct effect *effect)
{
    if (weapon->inflict_count < MAX_INFLICTIONS && effect->status != NONE) {
        weapon->inflicts[weapon->inflict_count++] = (struct infliction){
            effect->status, int_max(0, effect->amount), int_max(1, effect->ticks)};
    }
}

/* The number that an effect adds to, or NULL. */
static int32_t *amount_of(struct tower_stats *tower, enum effect_kind effect)
{
    switch (effect) {
    case EFFECT_DAMAGE:
        return &tower->damage_pct;
    case EFFECT_RATE:
        return &tower->rate_pct;
    case EFFECT_RANGE:
        return &tower->weapon.range_tenths;
    case EFFECT_SPLASH:
        return &tower->weapon.splash_tenths;
    case EFFECT_CHAIN:
        return &tower->weapon.chain;
    case EFFECT_PULL:
        return &tower->weapon.pull_cells;
    case EFFECT_RAMP:
        return &tower->weapon.ramp_pct;
    case EFFECT_EXECUTE:
        return &tower->weapon.execute_pct;
    case EFFECT_GIANT:
        return &tower->weapon.giant_pct;
    default:
        return NULL;
    }
}

static void add_effect(struct tower_stats *tower, const struct effect *effect)
{
    struct weapon *weapon = &tower->weapon;
    int32_t *amount = amount_of(tower, effect->effect);
    if (effect->effect == EFFECT_CHAIN && weapon->chain_tenths == 0) {
        weapon->chain_tenths = GRANTED_CHAIN_TENTHS;
        weapon->chain_pct = GRANTED_CHAIN_PCT;
    }
    if (amount != NULL) {
        *amount += effect->amount;
    } else if (effect->effect == EFFECT_PIERCE && weapon->attack == ATTACK_BOLT) {
        weapon->attack = ATTACK_LINE;
    } else if (effect->effect == EFFECT_AIR) {
        weapon->hits_air = effect->amount > 0;
    } else if (effect->effect == EFFECT_INFLICT) {
        add_infliction(weapon, effect);
    }
    weapon->lobs |= effect->effect == EFFECT_LOB;
    weapon->reveals |= effect->effect == EFFECT_REVEAL;
}

static void add_effects(const struct board *board, struct tower_stats *tower)
{
    for (int32_t i = 0; i < board->effect_count; i++) {
        const struct effect *effect = &board->effects[i];
        if (effect_is_on_towers(effect->effect) && condition_matches(board, &tower->site, effect)) {
            add_effect(tower, effect);
        }
    }
}

static void add_boost(struct tower_stats *tower, const struct boost *boost)
{
    tower->damage_pct += boost->damage_pct;
    tower->rate_pct += boost->rate_pct;
    tower->weapon.range_tenths += boost->range_tenths;
}

static struct boost best_boost_near(const struct board *board, struct point at)
{
    struct boost best = {0};
    for (int32_t i = 0; i < board->boosters.count; i++) {
        const struct building *booster = &board->buildings[board->boosters.items[i].slot];
        const struct boost *boost = &board_tier_of(board, booster)->boost;
        if (!point_equal(booster->at, at) && within_tenths(booster->at, at, boost->radius_tenths)) {
            best.damage_pct = int_max(best.damage_pct, boost->damage_pct);
            best.rate_pct = int_max(best.rate_pct, boost->rate_pct);
            best.range_tenths = int_max(best.range_tenths, boost->range_tenths);
        }
    }
    return best;
}

/* Applies the percentages, and clamps each sum to the range that the rules rely on. */
static struct weapon finish(const struct tower_stats *tower)
{
    struct weapon weapon = tower->weapon;
    int32_t rate_pct = effects_scale(100, tower->rate_pct);
    weapon.damage = effects_scale(weapon.damage, tower->damage_pct);
    weapon.cooldown_ticks =
        int_clamp(int_divide_nearest(weapon.cooldown_ticks * 100, rate_pct), 1, MAX_CONTENT_TICKS);
    weapon.range_tenths = int_clamp(weapon.range_tenths, TENTHS_PER_CELL, MAX_RANGE_TENTHS);
    weapon.splash_tenths = int_clamp(weapon.splash_tenths, 0, MAX_RANGE_TENTHS);
    weapon.chain = int_clamp(weapon.chain, 0, MAX_CHAIN);
    weapon.pull_cells = int_clamp(weapon.pull_cells, 0, MAX_PULL_CELLS);
    weapon.ramp_pct = int_clamp(weapon.ramp_pct, 0, MAX_CONTENT_PCT);
    weapon.execute_pct = int_clamp(weapon.execute_pct, 0, 100);
    weapon.giant_pct = int_clamp(weapon.giant_pct, -100, MAX_CONTENT_PCT);
    return weapon;
}

struct weapon weapon_at(const struct board *board, int32_t seat, int32_t kind, int32_t tier,
                        struct point at)
{
    const struct building_kind *kinds = board->content->buildings;
    struct tower_stats tower = {{kind, tier, at, seat}, kinds[kind].tiers[tier].weapon, 0, 0};
    if (tower.weapon.attack == ATTACK_NONE || !board_contains(board, at)) {
        return tower.weapon;
    }
    struct boost near = best_boost_near(board, at);
    add_boost(&tower, &near);
    int32_t platform = board_platform_at(board, at);
    if (platform != NONE) {
        add_boost(&tower, &kinds[platform].tiers[0].boost);
    }
    add_effects(board, &tower);
    return finish(&tower);
}

bool weapon_sees(const struct board *board, struct point from, struct point to)
{
    int32_t steps = point_chebyshev_steps(from, to);
    for (int32_t step = 1; step < steps; step++) {
        if (board_cell(board, point_along(from, to, step, steps))->terrain == TERRAIN_ROCK) {
            return false;
        }
    }
    return true;
}

bool weapon_reaches(const struct board *board, const struct weapon *weapon, struct point from,
                    struct point to)
{
    int64_t tenths_squared = point_distance_squared(from, to) * TENTHS_PER_CELL * TENTHS_PER_CELL;
    return weapon->attack != ATTACK_NONE && board_contains(board, from) &&
           board_contains(board, to) && within_tenths(from, to, weapon->range_tenths) &&
           tenths_squared >= (int64_t)weapon->min_range_tenths * weapon->min_range_tenths &&
           (weapon->lobs || weapon_sees(board, from, to));
}

void weapons_refresh(struct board *board)
{
    for (int32_t i = 0; i < board->towers.count; i++) {
        struct building *tower = &board->buildings[board->towers.items[i].slot];
        tower->tower.weapon = weapon_at(board, tower->owner, tower->kind, tower->tier, tower->at);
    }
    board->layout_revision++;
    board->scratch->coverages_are_valid = false;
    board->scratch->watched_is_valid = false;
}
