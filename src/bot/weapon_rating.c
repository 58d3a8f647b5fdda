#include "bot/weapon_rating.h"

#include "base/integer.h"
#include "base/quotient.h"

enum {
    /* Of a status's damage, what is dealt before the enemy dies of something else. */
    STATUS_DAMAGE_PCT = 65,

    /* The share of the time that a tower which cannot reveal sees a cloaked enemy. */
    CLOAKED_SEEN_PCT = 60,

    /* Enemies in a hundred cells, for estimates that are for no particular threat. */
    USUAL_DENSITY_PCT = 60,
};

/* Whether the number of enemies that a shot hits depends on how the path runs. */
static bool follows_path(const struct weapon *weapon)
{
    return weapon->attack == ATTACK_PULSE || weapon->attack == ATTACK_LINE;
}

/* How many enemies one pulse or line hits, in hundredths. */
static int32_t path_hits_pct(const struct weapon *weapon, const struct path_coverage *coverage,
                             int32_t density_pct)
{
    if (weapon->attack == ATTACK_PULSE) {
        return int_max(100, density_pct * coverage->cells * COLUMN_CELLS / coverage->busy_cells);
    }
    return 100 + density_pct * int_min(coverage->cells + 4 * coverage->aligned_cells, 60) / 16;
}

/* The same for any other shot, with its splash and its chain. */
static int32_t spread_hits_pct(const struct weapon *weapon, int32_t density_pct)
{
    /* Splash covers the path to either side, and wide splash some of the next corridor too. */
    int32_t splash = weapon->splash_tenths >= TENTHS_PER_CELL ? weapon->splash_tenths : 0;
    int32_t hits = 100 + density_pct * splash * (splash + 30) / 280;
    int32_t leap_pct = int_min(95, density_pct * weapon->chain_tenths / 7);

    for (int32_t link = 0, share_pct = 100; link < weapon->chain; link++) {
        share_pct = share_pct * weapon->chain_pct / 100 * leap_pct / 100;
        hits += share_pct;
    }
    return hits;
}

static int32_t effective_pct(const struct content *content, int32_t damage_kind,
                             enum threat_type type)
{
    if (damage_kind == NONE) {
        return 100;
    }
    const struct damage_kind *kind = &content->damage_kinds[damage_kind];
    switch (type) {
    case THREAT_ARMOURED:
        return kind->armour_pct;
    case THREAT_SHIELDED: /* half shield, half health */
        return kind->passes_shield ? 200 : 200 * kind->shield_pct / (100 + kind->shield_pct);
    case THREAT_FLYER:
        return kind->flying_pct;
    default:
        return 100;
    }
}

/* The damage that follows from the statuses of one hit, in hundredths. */
static int64_t status_damage(const struct content *content, const struct weapon *weapon,
                             enum threat_type type)
{
    int64_t damage = 0;

    for (int32_t i = 0; i < weapon->inflict_count; i++) {
        const struct infliction *infliction = &weapon->inflicts[i];
        const struct status_kind *status = &content->statuses[infliction->status];
        if (status->effect != STATUS_DAMAGE) {
            continue;
        }
        /* A status that does not stack is mostly cut short by the next hit. */
        int32_t ticks =
            status->stacking == STACKING_ADD
                ? infliction->ticks
                : int_min(infliction->ticks, weapon->cooldown_ticks + infliction->ticks / 3);
        damage += quotient((int64_t)int_min(infliction->power, status->max_power) * ticks *
                               effective_pct(content, status->damage_kind, type),
                           status->pulse_ticks);
    }
    return damage * STATUS_DAMAGE_PCT / 100;
}

/* The damage of one hit, in hundredths. */
static int64_t hit_damage(const struct content *content, const struct weapon *weapon,
                          enum threat_type type, const struct threat *threat)
{
    bool alone = type == THREAT_BOSS;
    int32_t bonus_pct =
        100 + (alone ? weapon->giant_pct + weapon->ramp_pct * MAX_RAMP_SHOTS * 3 / 4
                     : weapon->giant_pct / 5 + weapon->ramp_pct * 2 + weapon->execute_pct / 2);
    int64_t hit = int_saturate((int64_t)weapon->damage * bonus_pct / 100 *
                                   effective_pct(content, weapon->damage_kind, type) +
                               status_damage(content, weapon, type));

    /* Discount overkill: on average, half of the last hit is wasted. */
    int64_t hp = 100 * (int64_t)int_min(threat->hp, INT32_MAX / 100);
    return quotient(hit * hp, hp + hit / 2 + 1);
}

void weapon_rating_make(struct weapon_rating *rating, const struct content *content,
                        const struct weapon *weapon, const struct threat threats[THREAT_TYPE_COUNT])
{
    rating->weapon = *weapon;
    for (enum threat_type type = 0; type < THREAT_TYPE_COUNT; type++) {
        const struct threat *threat = &threats[type];
        int64_t hit = threat->weight > 0 ? hit_damage(content, weapon, type, threat) : 0;
        rating->shot_damage[type] =
            follows_path(weapon) ? hit : hit * spread_hits_pct(weapon, threat->density_pct) / 100;
    }
}

/* The damage of a shot, times the shots that are fired while a wave passes. */
void weapon_rating_damage(const struct weapon_rating *rating, const struct path_coverage *coverage,
                          enum layer layer, const struct threat threats[THREAT_TYPE_COUNT],
                          int64_t damage[THREAT_TYPE_COUNT])
{
    const struct weapon *weapon = &rating->weapon;
    int64_t cooldown_hundredths = 100 * (int64_t)weapon->cooldown_ticks;
    struct threat_range types = threat_range_of(layer);

    for (enum threat_type type = types.first; type < types.end; type++) {
        int64_t shot = rating->shot_damage[type];
        int32_t cells = type == THREAT_BOSS ? coverage->cells + 1 : coverage->busy_cells;
        if (follows_path(weapon)) {
            shot = shot * path_hits_pct(weapon, coverage, threats[type].density_pct) / 100;
        }
        damage[type] =
            int_saturate(quotient(shot * cells * NOMINAL_CELL_TICKS, cooldown_hundredths));
    }
    if (layer == threat_layer(THREAT_CLOAKED) && !weapon->reveals) {
        damage[THREAT_CLOAKED] = damage[THREAT_CLOAKED] * CLOAKED_SEEN_PCT / 100;
    }
}

bool weapon_rating_supports(const struct content *content, const struct weapon *weapon)
{
    for (int32_t i = 0; i < weapon->inflict_count; i++) {
        if (content->statuses[weapon->inflicts[i].status].effect != STATUS_DAMAGE) {
            return true;
        }
    }
    return weapon->pull_cells > 0;
}

void weapon_rating_support(const struct content *content, const struct weapon *weapon,
                           const struct path_coverage *coverage, int32_t support_pct[SUPPORT_COUNT])
{
    int32_t hits = follows_path(weapon) ? path_hits_pct(weapon, coverage, USUAL_DENSITY_PCT)
                                        : spread_hits_pct(weapon, USUAL_DENSITY_PCT);

    /* Of the enemies passing, the share that is hit in each hundred ticks. */
    int32_t crowd_pct = int_max(100, USUAL_DENSITY_PCT * int_min(coverage->cells, 10));
    int64_t rate_pct =
        quotient((int64_t)hits * 100 * 100, (int64_t)crowd_pct * weapon->cooldown_ticks);
    int64_t support[SUPPORT_COUNT] = {0};
    int32_t held_ticks = weapon->pull_cells * NOMINAL_CELL_TICKS;

    for (int32_t i = 0; i < weapon->inflict_count; i++) {
        const struct infliction *infliction = &weapon->inflicts[i];
        const struct status_kind *status = &content->statuses[infliction->status];
        int32_t upkeep_pct = int_min(int_saturate(rate_pct * infliction->ticks / 100), 100);
        int32_t power = int_min(infliction->power, status->max_power) * upkeep_pct / 100;

        if (status->effect == STATUS_SLOW) {
            power = int_min(power, MAX_SLOW_PCT);
            support[SUPPORT_SLOW] += DELAY_USE_PCT * power / (100 - power);
        } else if (status->effect == STATUS_HALT) {
            held_ticks += infliction->ticks;
        } else if (status->effect == STATUS_EXPOSE) {
            support[SUPPORT_EXPOSE] += power;
        } else if (status->effect == STATUS_SHRED) {
            support[SUPPORT_EXPOSE] += power / 6;
        }
    }
    support[SUPPORT_HOLD] = rate_pct * held_ticks / 100 * DELAY_USE_PCT / 100 *
                            (100 - content->rules.combat.fatigue_pct) / 100;

    for (int32_t i = 0; i < SUPPORT_COUNT; i++) {
        support_pct[i] = int_min(int_saturate(support[i]), MAX_SUPPORT_PCT);
    }
}
