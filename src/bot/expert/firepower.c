#include "bot/expert/firepower.h"

#include "base/integer.h"
#include "base/quotient.h"
#include "core/economy/effects.h"

/* The percentages were fitted to simulated waves that the defence could only just hold, and then
 * adjusted by the results of games. */
enum {
    /* Of the enemies that would be in a shot's area if none died, the share that is there. */
    SPLASH_CROWD_PCT = 80,
    LINE_CROWD_PCT = 90,
    CHAIN_CROWD_PCT = 90,
    PULSE_CROWD_PCT = 82,

    /* How much the time between two passes, and a column's length, add to a tower's busy time. */
    GAP_USE_PCT = 190,
    SPAWN_USE_PCT = 90,

    /* Of the hit that kills an enemy, the share that is wasted. */
    OVERKILL_PCT = 80,

    /* The share of a status's time that an enemy lives through, in a crowd and as a boss. */
    CROWD_DOSE_PCT = 34,
    BOSS_DOSE_PCT = 75,

    /* How much of its strength each sort of aid has in effect. */
    CROWD_SLOW_PCT = 90,
    BOSS_SLOW_PCT = 100,
    HOLD_USE_PCT = 150,
    EXPOSE_USE_PCT = 115,

    /* Of a status's time, how much an enemy takes with it out of range. */
    LINGER_PCT = 105,

    CLOAKED_SEEN_PCT = 85,
    EXECUTE_USE_PCT = 60,

    /* A trap that takes a share of health finds this much left. */
    TRAP_HEALTH_PCT = 60,
    BOSS_TRAP_HEALTH_PCT = 15,

    MAX_SLOW_PCT = 90,
    MAX_HOLD_PCT = 200,
};

/* What each enemy of a column gets from a weapon. */
struct exposure {
    int64_t ticks;     /* in range */
    int64_t aimed_pct; /* shots that are aimed at it, in hundredths */
    int64_t hits_pct;  /* with those that were aimed at others */
};

/* A smooth minimum: the two-norm of the reciprocals. */
static inline int64_t soft_min(int64_t a, int64_t b)
{
    int64_t low = a < b ? a : b;
    int64_t ratio_pct = quotient(100 * low, a + b - low + 1);

    return low * (1000 - 29 * ratio_pct * ratio_pct / 1000) / 1000;
}

/* How many enemies one shot hits, in hundredths, with so many in a hundred cells of road. */
static int64_t victims_pct(const struct weapon *weapon, int32_t area_pct, int64_t density_pct)
{
    int64_t near_pct = density_pct * area_pct / 100;
    int64_t victims = 100;

    if (weapon->attack == ATTACK_LINE) {
        return victims + near_pct * LINE_CROWD_PCT / 100;
    }
    if (weapon->splash_tenths > 0) {
        victims += near_pct * SPLASH_CROWD_PCT / 100;
    }
    if (weapon->chain > 0) {
        int64_t reachable_pct = density_pct * CHAIN_CROWD_PCT / 100 * weapon->chain_tenths / 5;
        int64_t leap_pct = soft_min(
            weapon->splash_tenths > 0 ? reachable_pct : near_pct * CHAIN_CROWD_PCT / 100, 100);
        int64_t share_pct = 100;
        for (int32_t link = 0; link < weapon->chain; link++) {
            share_pct = share_pct * weapon->chain_pct * leap_pct / (100 * 100);
            victims += share_pct;
        }
    }
    return victims;
}

static struct exposure expose(const struct weapon *weapon, const struct engagement *engagement,
                              const struct column *column)
{
    int64_t dwell_pct = 100 + engagement->aid_pct[AID_SLOW] + engagement->aid_pct[AID_HOLD];
    int64_t cell_ticks_pct = column->cell_ticks_pct * dwell_pct / 100;
    struct exposure exposure = {.ticks = engagement->cells_pct * cell_ticks_pct / 10000 + 1};

    if (weapon->attack == ATTACK_NONE) { /* a trap */
        exposure.aimed_pct = exposure.hits_pct = engagement->cells_pct;
        return exposure;
    }
    int64_t spawn_ticks = column->spawn_ticks * SPAWN_USE_PCT / 100;
    int64_t gap_ticks = (int64_t)engagement->gaps_pct * column->cell_ticks_pct / 10000;
    int64_t window_ticks = spawn_ticks + engagement->longest_pct * cell_ticks_pct / 10000 +
                           soft_min(gap_ticks, spawn_ticks) * GAP_USE_PCT / 100 + 1;
    int64_t busy_ticks = soft_min(exposure.ticks * column->count_pct / 100, window_ticks);
    int64_t alone_pct = quotient(100 * exposure.ticks, weapon->cooldown_ticks);
    int64_t density_pct = quotient((column->count_pct - 100) * cell_ticks_pct, 100 * window_ticks);

    exposure.aimed_pct =
        quotient(100 * 100 * busy_ticks, (int64_t)weapon->cooldown_ticks * column->count_pct);
    exposure.hits_pct =
        weapon->attack == ATTACK_PULSE
            ? exposure.aimed_pct + (alone_pct - exposure.aimed_pct) * PULSE_CROWD_PCT / 100
            : exposure.aimed_pct * victims_pct(weapon, engagement->area_pct, density_pct) / 100;
    exposure.hits_pct = int_saturate(exposure.hits_pct < alone_pct ? exposure.hits_pct : alone_pct);
    return exposure;
}

/* How much of a kind of damage gets through the column's defences. */
static int32_t through_pct(const struct content *content, int32_t damage_kind,
                           const struct column *column, int32_t shred_pct)
{
    if (damage_kind == NONE) {
        return 100;
    }
    const struct damage_kind *kind = &content->damage_kinds[damage_kind];
    int32_t pct = column->is_armoured ? kind->armour_pct : 100;
    int32_t flesh_pct = 100 - column->shield_pct;

    pct += int_max(100 - pct, 0) * int_min(shred_pct, 100) / 100;
    if (column->shield_pct > 0 && pct > 0) {
        /* A shield that others must break anyway is not wholly bypassed. */
        pct = kind->passes_shield ? pct * 100 / (flesh_pct + column->shield_pct / 2)
                                  : 100 * pct * kind->shield_pct /
                                        (flesh_pct * kind->shield_pct + column->shield_pct * pct);
    }
    return column->formation == FORMATION_FLOCK ? pct * kind->flying_pct / 100 : pct;
}

static struct infliction with_effects(const struct board *board, struct infliction dose)
{
    dose.ticks = effects_scale(dose.ticks, effects_on(board, EFFECT_STATUS_TIME, dose.status));
    dose.power = effects_scale(dose.power, effects_on(board, EFFECT_STATUS_POWER, dose.status));
    return dose;
}

/* The status that an enemy has from a dose with_effects(): its mean power, and for how long in all.
 */
static struct infliction sustain(const struct board *board, struct infliction dose,
                                 const struct exposure *exposure, const struct column *column)
{
    const struct status_kind *kind = &board->content->statuses[dose.status];
    int64_t ticks = dose.ticks;
    int64_t power = dose.power;

    if (column->immune >> dose.status & 1) {
        return (struct infliction){dose.status, 0, 0};
    }
    if (kind->stacking == STACKING_ADD && exposure->hits_pct > 100) {
        power = power * (100 + exposure->hits_pct) / 200;
    }
    return (struct infliction){
        dose.status, int_min(int_saturate(power), kind->max_power),
        int_saturate(soft_min(ticks * exposure->hits_pct / 100, exposure->ticks + ticks))};
}

/* In hundredths. `weapon` is from with_harmful_doses(). */
static int64_t dose_damage(const struct board *board, const struct weapon *weapon,
                           const struct engagement *engagement, const struct column *column,
                           const struct exposure *exposure)
{
    int64_t damage = 0;

    for (int32_t i = 0; i < weapon->inflict_count; i++) {
        const struct status_kind *kind = &board->content->statuses[weapon->inflicts[i].status];
        struct infliction dose = sustain(board, weapon->inflicts[i], exposure, column);
        damage += quotient((int64_t)dose.power * dose.ticks, kind->pulse_ticks) *
                  through_pct(board->content, kind->damage_kind, column, 0);
    }
    return quotient(damage * (column->formation == FORMATION_BOSS ? BOSS_DOSE_PCT : CROWD_DOSE_PCT),
                    int_max(engagement->aid_pct[AID_DOSE], 100));
}

/* The damage of one hit, after the bonuses and the enemy's defences, and less what is wasted. */
static int64_t hit_damage(const struct board *board, const struct weapon *weapon,
                          const struct engagement *engagement, const struct column *column,
                          const struct exposure *exposure)
{
    bool is_boss = column->formation == FORMATION_BOSS;
    int64_t streak_pct =
        weapon->ramp_pct > 0 ? soft_min(exposure->aimed_pct / 2, 100 * MAX_RAMP_SHOTS) : 0;
    int32_t bonus_pct = 100 + (int32_t)(weapon->ramp_pct * streak_pct / 100) +
                        (column->is_giant ? weapon->giant_pct : 0);
    int32_t hit = int_add(int_percent(weapon->damage, bonus_pct),
                          int_percent(int_percent(column->hp, weapon->health_pct),
                                      is_boss ? BOSS_TRAP_HEALTH_PCT : TRAP_HEALTH_PCT));

    hit = int_percent(hit, through_pct(board->content, weapon->damage_kind, column,
                                       engagement->aid_pct[AID_SHRED]));
    return soft_min(
        quotient((int64_t)hit * column->hp, column->hp + (int64_t)hit * OVERKILL_PCT / 100),
        column->hp);
}

static int32_t column_damage(const struct board *board, const struct weapon *weapon,
                             const struct engagement *engagement, const struct column *column)
{
    struct exposure exposure = expose(weapon, engagement, column);
    int32_t damage =
        int_saturate(hit_damage(board, weapon, engagement, column, &exposure) * exposure.hits_pct +
                     dose_damage(board, weapon, engagement, column, &exposure));
    int32_t more_pct = engagement->aid_pct[AID_EXPOSE];

    if (column->formation != FORMATION_BOSS) {
        more_pct += weapon->execute_pct * EXECUTE_USE_PCT / 100;
    }
    damage = int_percent(damage, 100 + more_pct);
    if (column->is_cloaked) {
        damage = int_percent(damage, int_max(engagement->aid_pct[AID_REVEAL], CLOAKED_SEEN_PCT));
    }
    return int_saturate(quotient(100 * (int64_t)damage, engagement->cells_pct));
}

/* The weapon with only those of its statuses that do damage, each with_effects(). */
static struct weapon with_harmful_doses(const struct board *board, const struct weapon *weapon)
{
    struct weapon harmful = *weapon;

    harmful.inflict_count = 0;
    for (int32_t i = 0; i < weapon->inflict_count; i++) {
        if (board->content->statuses[weapon->inflicts[i].status].effect == STATUS_DAMAGE) {
            harmful.inflicts[harmful.inflict_count++] = with_effects(board, weapon->inflicts[i]);
        }
    }
    return harmful;
}

void firepower_damage(const struct board *board, const struct weapon *weapon,
                      const struct engagement *engagement, const struct forecast *forecast,
                      enum formation formation, int32_t damage[MAX_COLUMNS])
{
    struct weapon harmful = with_harmful_doses(board, weapon);

    for (int32_t i = 0; i < forecast->column_count; i++) {
        if (forecast->columns[i].formation == formation) {
            damage[i] = column_damage(board, &harmful, engagement, &forecast->columns[i]);
        }
    }
}

/* Fatigue shortens each stun or pull, so that all of them add up to only so many whole ones. */
static int32_t hold_pct(const struct board *board, int64_t ticks, const struct exposure *exposure)
{
    int64_t most_pct = 50 + 50 * 100 / int_max(board->content->rules.combat.fatigue_pct, 1);
    int64_t pct = ticks * soft_min(exposure->hits_pct, most_pct) / exposure->ticks;

    return int_min(int_saturate(pct * HOLD_USE_PCT / 100), MAX_HOLD_PCT);
}

/* Adds the aid from one status. Returns how many ticks of it an enemy takes out of range. */
static int32_t add_status_aid(const struct board *board, struct infliction given,
                              const struct exposure *exposure, const struct column *column,
                              int32_t aid_pct[AID_COUNT])
{
    const struct status_kind *kind = &board->content->statuses[given.status];
    struct infliction dose = sustain(board, with_effects(board, given), exposure, column);
    int64_t lasting_ticks = given.ticks * LINGER_PCT / 100;
    int32_t upkeep_pct =
        int_min(int_saturate(100 * (int64_t)dose.ticks / (exposure->ticks + lasting_ticks)), 100);
    int32_t power = int_percent(dose.power, upkeep_pct);

    aid_pct[AID_REVEAL] = int_max(aid_pct[AID_REVEAL], kind->reveals ? upkeep_pct : 0);
    switch (kind->effect) {
    case STATUS_SLOW:
        power = int_min(power, MAX_SLOW_PCT);
        power = power * (column->formation == FORMATION_BOSS ? BOSS_SLOW_PCT : CROWD_SLOW_PCT) /
                (100 - power);
        aid_pct[AID_SLOW] = int_max(aid_pct[AID_SLOW], power);
        return (int32_t)lasting_ticks;
    case STATUS_EXPOSE:
        aid_pct[AID_EXPOSE] = int_max(aid_pct[AID_EXPOSE], int_percent(power, EXPOSE_USE_PCT));
        return (int32_t)lasting_ticks;
    case STATUS_HALT:
        aid_pct[AID_HOLD] += hold_pct(board, given.ticks, exposure);
        return 0;
    case STATUS_SHRED:
        aid_pct[AID_SHRED] += int_min(power, 100);
        return 0;
    case STATUS_DAMAGE:
        aid_pct[AID_DOSE] +=
            kind->stacking == STACKING_ADD ? 100 * power / (kind->max_power + 1) : upkeep_pct;
        return 0;
    default:
        return 0;
    }
}

int32_t firepower_aid(const struct board *board, const struct weapon *weapon,
                      const struct engagement *engagement, const struct column *column,
                      int32_t aid_pct[AID_COUNT])
{
    struct exposure exposure = expose(weapon, engagement, column);
    int64_t pull_ticks = column->is_heavy ? 0 : weapon->pull_cells * column->cell_ticks_pct / 100;
    int32_t lasting_ticks = 0;

    for (int32_t aid = 0; aid < AID_COUNT; aid++) {
        aid_pct[aid] = 0;
    }
    aid_pct[AID_REVEAL] = weapon->reveals ? 100 : 0;
    aid_pct[AID_HOLD] = hold_pct(board, pull_ticks, &exposure);
    for (int32_t i = 0; i < weapon->inflict_count; i++) {
        lasting_ticks = int_max(
            lasting_ticks, add_status_aid(board, weapon->inflicts[i], &exposure, column, aid_pct));
    }
    return 100 * lasting_ticks / column->cell_ticks_pct;
}
