#include "bot/defence.h"

#include <stdlib.h>
#include <string.h>

#include "base/integer.h"
#include "base/memory.h"
#include "core/combat/weapon.h"

enum {
    /* Health over damage is in these units. */
    RATIO_ONE = 1 << 14,

    /* A path has this fraction of the damage it needs for free, so that risk stays finite. */
    FLOOR_DIVISOR = 4,

    STUN_OVERRATING_PCT = 400,

    /* Of a status's damage, what is dealt before the enemy dies of something else. */
    STATUS_DAMAGE_PCT = 65,

    /* The share of the time that a tower which cannot reveal sees a cloaked enemy. */
    CLOAKED_SEEN_PCT = 60,

    /* Enemies in a hundred cells, for estimates that are for no particular threat. */
    USUAL_DENSITY_PCT = 60,

    /* Delayed enemies also bunch up, so only this much of a delay turns into more damage. */
    DELAY_USE_PCT = 75,
    MAX_SUPPORT_PCT = 150,
    MAX_SLOW_PCT = 90,
};

void defence_free(struct defence *defence)
{
    enemy_paths_free(&defence->paths);
    free(defence->towers);
    free(defence->path_cells);
    free(defence->reached);
    *defence = (struct defence){0};
}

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
        damage += (int64_t)int_min(infliction->power, status->max_power) * ticks *
                  effective_pct(content, status->damage_kind, type) / status->pulse_ticks;
    }
    return damage * STATUS_DAMAGE_PCT / 100;
}

/* The damage to one wave on one path: a hit, times the enemies hit, times the shots fired. */
static int64_t wave_damage(const struct content *content, const struct weapon *weapon,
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

    /* Discount overkill: on average, half of the last hit is wasted. */
    int64_t hp = 100 * (int64_t)int_min(threat->hp, INT32_MAX / 100);
    hit = hit * hp / (hp + hit / 2 + 1);

    int32_t cells = alone ? coverage->cells + 1 : coverage->busy_cells;
    int64_t damage = hit * hits_pct(weapon, coverage, threat->density_pct) / 100 * cells *
                     NOMINAL_CELL_TICKS / (100 * (int64_t)weapon->cooldown_ticks);

    return int_percent(int_saturate(damage),
                       type == THREAT_CLOAKED && !weapon->reveals ? CLOAKED_SEEN_PCT : 100);
}

/* How much more all fire is worth in the cells that it covers. False if it gives no support. */
static bool rate_support(const struct content *content, const struct weapon *weapon,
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

static int64_t needed_damage(const struct defence *defence, int32_t path, enum threat_type type)
{
    return defence->threats[type].wave_hp * defence->paths.items[path].hp_pct / 100 + FLOOR_DIVISOR;
}

static bool is_faced(const struct defence *defence, int32_t path, enum threat_type type)
{
    return defence->threats[type].weight > 0 &&
           threat_layer(type) == defence->paths.items[path].layer;
}

static int64_t risk_of(const struct defence *defence, int32_t path, enum threat_type type,
                       int64_t damage)
{
    int64_t need = needed_damage(defence, path, type);
    int64_t ratio = need * RATIO_ONE / (damage + need / FLOOR_DIVISOR);

    return ratio * ratio * defence->threats[type].weight / 1000 *
           defence->paths.items[path].share_pct / 100;
}

/* The support of all sorts, averaged over some cells of the paths. */
static int32_t mean_support_pct(const struct defence *defence, const int32_t reached[],
                                int32_t count)
{
    int32_t total = 0;

    for (int32_t i = 0; i < count; i++) {
        for (int32_t support = 0; support < SUPPORT_COUNT; support++) {
            total += defence->path_cells[reached[i]].support_pct[support];
        }
    }
    return total / count;
}

static void estimate_damage(const struct defence *defence, const struct board *board,
                            const struct weapon *weapon, struct tower_rating *rating)
{
    const int32_t *reached = &defence->reached[rating->first_reached];

    for (int32_t path = 0; path < defence->paths.count; path++) {
        const struct coverage *coverage = &rating->coverage[path];
        int32_t support_pct =
            coverage->cells > 0 ? mean_support_pct(defence, reached, coverage->cells) : 0;
        for (enum threat_type type = 0; type < THREAT_TYPE_COUNT; type++) {
            bool hits = coverage->cells > 0 && is_faced(defence, path, type);
            int64_t damage =
                hits ? wave_damage(board->content, weapon, coverage, type, &defence->threats[type])
                     : 0;
            rating->damage[path][type] = damage * (100 + support_pct) / 100;
        }
        reached += coverage->cells;
    }
}

/* Finds what a weapon reaches, using the working space. Returns the number of cells. */
static int32_t find_coverage(struct defence *defence, const struct board *board,
                             const struct weapon *weapon, struct point at,
                             struct tower_rating *rating)
{
    MEMORY_RESERVE(defence->reached, defence->reached_capacity,
                   defence->reached_count + defence->paths.cell_count + 1);
    rating->first_reached = defence->reached_count;
    return enemy_paths_cover(&defence->paths, board, weapon, at, rating->coverage,
                             &defence->reached[rating->first_reached]);
}

/* The gain from a weapon's support, where that beats the best so far. `joins` records it too. */
static int64_t support_gain(struct defence *defence, const struct board *board,
                            const struct weapon *weapon, const struct tower_rating *rating,
                            bool joins)
{
    const int32_t *reached = &defence->reached[rating->first_reached];
    int64_t gain = 0;

    if (weapon->inflict_count == 0 && weapon->pull_cells == 0) {
        return 0;
    }
    for (int32_t path = 0; path < defence->paths.count; reached += rating->coverage[path++].cells) {
        const struct coverage *coverage = &rating->coverage[path];
        int32_t support_pct[SUPPORT_COUNT];
        if (coverage->cells == 0 || !rate_support(board->content, weapon, coverage, support_pct)) {
            continue;
        }
        if (defence->style->overrates_stuns && !joins) {
            support_pct[SUPPORT_HOLD] = support_pct[SUPPORT_HOLD] * STUN_OVERRATING_PCT / 100;
        }
        for (int32_t i = 0; i < coverage->cells; i++) {
            struct path_cell *path_cell = &defence->path_cells[reached[i]];
            for (int32_t support = 0; support < SUPPORT_COUNT; support++) {
                int32_t more_pct =
                    int_max(support_pct[support] - path_cell->support_pct[support], 0);
                gain += path_cell->worth * more_pct / (100 + path_cell->support_pct[support]);
                path_cell->support_pct[support] += joins ? more_pct : 0;
            }
        }
    }
    return gain;
}

int32_t defence_boost_pct(const struct boost *boost)
{
    /* A tenth of a cell more range covers a few percent more of the path. */
    return boost->damage_pct + boost->rate_pct + boost->range_tenths * 3;
}

static bool boost_reaches(const struct boost *boost, struct point from, struct point to)
{
    return !point_equal(from, to) && within_tenths(from, to, boost->radius_tenths);
}

static const struct building *tower_of(const struct board *board, int32_t tower_index)
{
    return &board->buildings[board->towers.items[tower_index].slot];
}

static void note_boosts(struct defence *defence, const struct board *board)
{
    POOL_FOR_EACH (slot, &board->building_pool) {
        const struct building *giver = &board->buildings[slot];
        const struct boost *boost = &board_tier_of(board, giver)->boost;
        for (int32_t i = 0; i < board->towers.count; i++) {
            if (boost_reaches(boost, giver->at, tower_of(board, i)->at)) {
                defence->towers[i].boost_pct =
                    int_max(defence->towers[i].boost_pct, defence_boost_pct(boost));
            }
        }
    }
}

/* Spreads the worth of a tower's fire over the cells where it falls. */
static void spread_worth(struct defence *defence, struct tower_rating *rating)
{
    const int32_t *reached = &defence->reached[rating->first_reached];

    rating->worth = 0;
    for (int32_t path = 0; path < defence->paths.count; reached += rating->coverage[path++].cells) {
        int32_t cells = rating->coverage[path].cells;
        int64_t worth = 0;
        for (enum threat_type type = 0; cells > 0 && type < THREAT_TYPE_COUNT; type++) {
            if (rating->damage[path][type] > 0) {
                /* To first order, 1% more damage is 2% less risk. Take this tower's share. */
                int64_t share = rating->damage[path][type] * RATIO_ONE /
                                (defence->damage[path][type] +
                                 needed_damage(defence, path, type) / FLOOR_DIVISOR);
                worth += 2 * defence->risks[path][type] * share / RATIO_ONE;
            }
        }
        for (int32_t i = 0; i < cells; i++) {
            defence->path_cells[reached[i]].worth += worth / cells;
        }
        rating->worth += worth;
    }
}

/* A trap's slow or mark supports all fire on the cells that are walked while it lasts. */
static void note_trap(struct defence *defence, const struct board *board, const struct weapon *trap,
                      int32_t first, int32_t end)
{
    for (int32_t i = 0; i < trap->inflict_count; i++) {
        const struct infliction *dose = &trap->inflicts[i];
        const struct status_kind *status = &board->content->statuses[dose->status];
        bool slows = status->effect == STATUS_SLOW;
        int32_t power = int_min(int_min(dose->power, status->max_power), MAX_SLOW_PCT);
        int32_t cells = dose->ticks * (slows ? 100 - power : 100) / (100 * NOMINAL_CELL_TICKS);
        int32_t pct = slows                             ? DELAY_USE_PCT * power / (100 - power)
                      : status->effect == STATUS_EXPOSE ? power
                                                        : 0;
        for (int32_t cell = first; cell < int_min(first + cells, end); cell++) {
            int32_t *support_pct =
                &defence->path_cells[cell].support_pct[slows ? SUPPORT_SLOW : SUPPORT_EXPOSE];
            *support_pct = int_max(*support_pct, int_min(pct, MAX_SUPPORT_PCT));
        }
    }
}

static void note_traps(struct defence *defence, const struct board *board)
{
    for (int32_t i = 0; i < defence->paths.count; i++) {
        const struct enemy_path *path = &defence->paths.items[i];
        int32_t end = path->first + path->count;
        for (int32_t cell = path->first; path->layer == LAYER_GROUND && cell < end; cell++) {
            const struct building *building = board_building_at(board, defence->paths.cells[cell]);
            if (building != NULL) {
                note_trap(defence, board, &board_tier_of(board, building)->weapon, cell, end);
            }
        }
    }
}

static void sum_risks(struct defence *defence, int32_t tower_count)
{
    defence->risk = 0;
    for (int32_t path = 0; path < defence->paths.count; path++) {
        for (enum threat_type type = 0; type < THREAT_TYPE_COUNT; type++) {
            int64_t damage = 0;
            for (int32_t i = 0; i < tower_count; i++) {
                damage += defence->towers[i].damage[path][type];
            }
            defence->damage[path][type] = damage;
            defence->risks[path][type] =
                is_faced(defence, path, type) ? risk_of(defence, path, type, damage) : 0;
            defence->risk += defence->risks[path][type];
        }
    }
}

void defence_estimate(struct defence *defence, const struct board *board, int32_t seat,
                      const struct maze_plan *plan, const struct bot_style *style)
{
    int32_t count = board->towers.count;

    defence->style = style;
    defence->seat = seat;
    defence->reached_count = 0;
    enemy_paths_trace(&defence->paths, board, plan);
    threats_estimate(board, !style->casual, defence->threats);
    MEMORY_RESERVE(defence->towers, defence->tower_capacity, count + 1);
    MEMORY_RESERVE(defence->path_cells, defence->path_cell_capacity, defence->paths.cell_count + 1);
    memset(defence->path_cells, 0, (size_t)defence->paths.cell_count * sizeof *defence->path_cells);
    if (board_has_change(board, REVISION_BOT_TACTICS)) {
        note_traps(defence, board);
    }

    for (int32_t i = 0; i < count; i++) {
        const struct building *tower = tower_of(board, i);
        struct tower_rating *rating = &defence->towers[i];
        rating->boost_pct = 0;
        defence->reached_count +=
            find_coverage(defence, board, &tower->tower.weapon, tower->at, rating);
        support_gain(defence, board, &tower->tower.weapon, rating, true);
    }
    for (int32_t i = 0; i < count; i++) {
        estimate_damage(defence, board, &tower_of(board, i)->tower.weapon, &defence->towers[i]);
    }
    sum_risks(defence, count);
    for (int32_t i = 0; i < count; i++) {
        spread_worth(defence, &defence->towers[i]);
    }
    note_boosts(defence, board);
}

int32_t defence_margin_pct(const struct defence *defence)
{
    return 100 * RATIO_ONE / (int32_t)(int_sqrt((uint64_t)defence->risk) + 1) - 100 / FLOOR_DIVISOR;
}

int64_t defence_boost_gain(const struct defence *defence, const struct board *board,
                           const struct boost *boost, struct point at)
{
    int64_t gain = 0;

    for (int32_t i = 0; boost->radius_tenths > 0 && i < board->towers.count; i++) {
        const struct tower_rating *rating = &defence->towers[i];
        if (boost_reaches(boost, at, tower_of(board, i)->at)) {
            gain += rating->worth * int_max(defence_boost_pct(boost) - rating->boost_pct, 0) /
                    (100 + rating->boost_pct);
        }
    }
    return gain;
}

struct gain defence_gain(struct defence *defence, const struct board *board, int32_t kind,
                         int32_t tier, struct point at, int32_t tower_index)
{
    struct weapon weapon = weapon_at(board, defence->seat, kind, tier, at);
    const struct boost *boost = &board->content->buildings[kind].tiers[tier].boost;
    int64_t gains[THREAT_TYPE_COUNT] = {0};
    struct tower_rating trial;

    find_coverage(defence, board, &weapon, at, &trial);
    estimate_damage(defence, board, &weapon, &trial);
    for (int32_t path = 0; path < defence->paths.count; path++) {
        for (enum threat_type type = 0; type < THREAT_TYPE_COUNT; type++) {
            int64_t change =
                trial.damage[path][type] -
                (tower_index != NONE ? defence->towers[tower_index].damage[path][type] : 0);
            if (change != 0) {
                gains[type] += defence->risks[path][type] -
                               risk_of(defence, path, type, defence->damage[path][type] + change);
            }
        }
    }

    struct gain gain = {.support = support_gain(defence, board, &weapon, &trial, false) +
                                   defence_boost_gain(defence, board, boost, at)};

    /* Those gains are first-order, and could exceed the whole risk, so they are damped. */
    gain.support -= gain.support * (gain.support * 100 / (gain.support + defence->risk + 1)) / 100;
    gain.total = gain.support;
    for (enum threat_type type = 0; type < THREAT_TYPE_COUNT; type++) {
        gain.total += gains[type];
        gain.type = gains[type] > gains[gain.type] ? type : gain.type;
    }
    return gain;
}
