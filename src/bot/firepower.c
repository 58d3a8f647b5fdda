#include "bot/firepower.h"

#include "base/integer.h"

enum {
    /* Of a status's damage, what is dealt before the enemy dies of something else. */
    STATUS_DAMAGE_PCT = 65,

    /* Of the time, how long a cloaked enemy is seen by a tower that reveals nothing. */
    CLOAKED_SEEN_PCT = 60,

    /* Enemies in a hundred cells, when no foe in particular is meant. */
    USUAL_DENSITY_PCT = 60,

    /* A column that is held up also bunches, so a tower's work on it grows less than the delay. */
    DELAY_USE_PCT = 75,
    MAX_SUPPORT_PCT = 150,
    MAX_SLOW_PCT = 90,
};

/* How many enemies one shot hits, in hundredths. */
static int32_t hits_pct(const struct weapon *weapon, const struct coverage *coverage,
                        int32_t density_pct)
{
    if (weapon->attack == ATTACK_PULSE) {
        return int_max(100, density_pct * coverage->cells * COLUMN_CELLS / coverage->busy_cells);
    }
    if (weapon->attack == ATTACK_LINE) {
        return 100 + density_pct * int_min(coverage->cells + 4 * coverage->aligned_cells, 60) / 16;
    }

    /* A burst takes in the lane to either side, and a wide one some of the next lane too. */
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
        /* A dose that does not add up is mostly cut short by the next. */
        int32_t ticks =
            status->stacking == STACKING_ADD
                ? infliction->ticks
                : int_min(infliction->ticks, weapon->cooldown_ticks + infliction->ticks / 3);
        damage += (int64_t)int_min(infliction->power, status->max_power) * ticks *
                  effective_pct(content, status->damage_kind, type) / status->pulse_ticks;
    }
    return damage * STATUS_DAMAGE_PCT / 100;
}

int64_t firepower_damage(const struct content *content, const struct weapon *weapon,
                         const struct coverage *coverage, enum threat_type type,
                         const struct threat *threat)
{
    bool alone = type == THREAT_BOSS;
    int32_t bonus_pct =
        100 + (alone ? weapon->giant_pct + weapon->ramp_pct * MAX_RAMP_SHOTS * 3 / 4
                     : weapon->giant_pct / 5 + weapon->ramp_pct * 2 + weapon->execute_pct / 2);
    int64_t hit = int_saturate((int64_t)weapon->damage * bonus_pct / 100 *
                                   effective_pct(content, weapon->damage_kind, type) +
                               status_damage(content, weapon, type));

    /* On average, half of the last hit is more than was needed. */
    int64_t hp = 100 * (int64_t)int_min(threat->hp, INT32_MAX / 100);
    hit = hit * hp / (hp + hit / 2 + 1);

    int32_t cells = alone ? coverage->cells + 1 : coverage->busy_cells;
    int64_t damage = hit * hits_pct(weapon, coverage, threat->density_pct) / 100 * cells *
                     NOMINAL_CELL_TICKS / (100 * (int64_t)weapon->cooldown_ticks);

    return int_percent(int_saturate(damage),
                       type == THREAT_CLOAKED && !weapon->reveals ? CLOAKED_SEEN_PCT : 100);
}

bool firepower_support(const struct content *content, const struct weapon *weapon,
                       const struct coverage *coverage, int32_t support_pct[SUPPORT_COUNT])
{
    /* Of the enemies passing, the share that is hit in each hundred ticks. */
    int32_t crowd_pct = int_max(100, USUAL_DENSITY_PCT * int_min(coverage->cells, 10));
    int64_t rate_pct = (int64_t)hits_pct(weapon, coverage, USUAL_DENSITY_PCT) * 100 * 100 /
                       ((int64_t)crowd_pct * weapon->cooldown_ticks);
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

    bool any = false;
    for (int32_t i = 0; i < SUPPORT_COUNT; i++) {
        support_pct[i] = int_min(int_saturate(support[i]), MAX_SUPPORT_PCT);
        any = any || support_pct[i] > 0;
    }
    return any;
}
