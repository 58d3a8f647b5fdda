#include "bot/firepower.h"

#include "base/integer.h"

enum {
    /* Of a status's damage, what is dealt before the enemy dies of something else. */
    LINGER_PCT = 65,

    /* Of the time, how long a cloaked enemy is seen by a tower that reveals nothing. */
    GLIMPSE_PCT = 60,

    /* Enemies in a hundred cells, when no foe in particular is meant. */
    USUAL_DENSITY_PCT = 60,

    /* A column that is held up also bunches, so a tower's work on it grows less than the delay. */
    DELAY_USE_PCT = 75,
    MAX_AID_PCT = 150,
    MAX_SLOW_PCT = 90,
};

/* How many enemies one shot hits, in hundredths. */
static int32_t hits_pct(const struct weapon *weapon, const struct cover *cover, int32_t density_pct)
{
    if (weapon->attack == ATTACK_PULSE) {
        return int_max(100, density_pct * cover->cells * COLUMN_CELLS / cover->busy_cells);
    }
    if (weapon->attack == ATTACK_LINE) {
        return 100 + density_pct * int_min(cover->cells + 4 * cover->aligned_cells, 60) / 16;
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

static int32_t passing_pct(const struct content *content, int32_t damage_kind, enum foe foe)
{
    if (damage_kind == NONE) {
        return 100;
    }
    const struct damage_kind *kind = &content->damage_kinds[damage_kind];
    switch (foe) {
    case FOE_ARMOURED:
        return kind->armour_pct;
    case FOE_SHIELDED: /* half shield, half health */
        return kind->passes_shield ? 200 : 200 * kind->shield_pct / (100 + kind->shield_pct);
    case FOE_FLYER:
        return kind->flying_pct;
    default:
        return 100;
    }
}

/* The damage that follows from the statuses of one hit, in hundredths. */
static int64_t lingering_damage(const struct content *content, const struct weapon *weapon,
                                enum foe foe)
{
    int64_t damage = 0;

    for (int32_t i = 0; i < weapon->inflict_count; i++) {
        const struct infliction *dose = &weapon->inflicts[i];
        const struct status_kind *status = &content->statuses[dose->status];
        if (status->effect != STATUS_DAMAGE) {
            continue;
        }
        /* A dose that does not add up is mostly cut short by the next. */
        int32_t ticks = status->stacking == STACKING_ADD
                            ? dose->ticks
                            : int_min(dose->ticks, weapon->cooldown_ticks + dose->ticks / 3);
        damage += (int64_t)int_min(dose->power, status->max_power) * ticks *
                  passing_pct(content, status->damage_kind, foe) / status->pulse_ticks;
    }
    return damage * LINGER_PCT / 100;
}

int64_t firepower_damage(const struct content *content, const struct weapon *weapon,
                         const struct cover *cover, enum foe foe, const struct threat *threat)
{
    bool alone = foe == FOE_BOSS;
    int32_t bonus_pct =
        100 + (alone ? weapon->giant_pct + weapon->ramp_pct * MAX_RAMP_SHOTS * 3 / 4
                     : weapon->giant_pct / 5 + weapon->ramp_pct * 2 + weapon->execute_pct / 2);
    int64_t hit = int_saturate((int64_t)weapon->damage * bonus_pct / 100 *
                                   passing_pct(content, weapon->damage_kind, foe) +
                               lingering_damage(content, weapon, foe));

    /* On average, half of the last hit is more than was needed. */
    int64_t hp = 100 * (int64_t)int_min(threat->hp, INT32_MAX / 100);
    hit = hit * hp / (hp + hit / 2 + 1);

    int32_t cells = alone ? cover->cells + 1 : cover->busy_cells;
    int64_t damage = hit * hits_pct(weapon, cover, threat->density_pct) / 100 * cells *
                     NOMINAL_CELL_TICKS / (100 * (int64_t)weapon->cooldown_ticks);

    return int_percent(int_saturate(damage),
                       foe == FOE_CLOAKED && !weapon->reveals ? GLIMPSE_PCT : 100);
}

bool firepower_aid(const struct content *content, const struct weapon *weapon,
                   const struct cover *cover, int32_t aid_pct[AID_COUNT])
{
    /* Of the enemies passing, the share that is hit in each hundred ticks. */
    int32_t crowd_pct = int_max(100, USUAL_DENSITY_PCT * int_min(cover->cells, 10));
    int64_t rate_pct = (int64_t)hits_pct(weapon, cover, USUAL_DENSITY_PCT) * 100 * 100 /
                       ((int64_t)crowd_pct * weapon->cooldown_ticks);
    int64_t aid[AID_COUNT] = {0};
    int32_t held_ticks = weapon->pull_cells * NOMINAL_CELL_TICKS;

    for (int32_t i = 0; i < weapon->inflict_count; i++) {
        const struct infliction *dose = &weapon->inflicts[i];
        const struct status_kind *status = &content->statuses[dose->status];
        int32_t upkeep_pct = int_min(int_saturate(rate_pct * dose->ticks / 100), 100);
        int32_t power = int_min(dose->power, status->max_power) * upkeep_pct / 100;

        if (status->effect == STATUS_SLOW) {
            power = int_min(power, MAX_SLOW_PCT);
            aid[AID_SLOW] += DELAY_USE_PCT * power / (100 - power);
        } else if (status->effect == STATUS_HALT) {
            held_ticks += dose->ticks;
        } else if (status->effect == STATUS_EXPOSE) {
            aid[AID_EXPOSE] += power;
        } else if (status->effect == STATUS_SHRED) {
            aid[AID_EXPOSE] += power / 6;
        }
    }
    aid[AID_HOLD] = rate_pct * held_ticks / 100 * DELAY_USE_PCT / 100 *
                    (100 - content->rules.combat.fatigue_pct) / 100;

    bool any = false;
    for (int32_t i = 0; i < AID_COUNT; i++) {
        aid_pct[i] = int_min(int_saturate(aid[i]), MAX_AID_PCT);
        any = any || aid_pct[i] > 0;
    }
    return any;
}
