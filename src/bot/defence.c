#include "bot/defence.h"

#include <stdlib.h>
#include <string.h>

#include "base/integer.h"
#include "base/memory.h"
#include "core/combat/weapon.h"

enum {
    /* Health over damage is in these units. */
    RATIO_ONE = 1 << 14,

    /* A lane with no fire on it counts as having this fraction of what it needs. */
    FLOOR_DIVISOR = 4,

    STUN_OVERRATING_PCT = 400,
};

void defence_free(struct defence *defence)
{
    enemy_paths_free(&defence->paths);
    free(defence->towers);
    free(defence->path_cells);
    free(defence->reached);
    *defence = (struct defence){0};
}

static int64_t need_of(const struct defence *defence, int32_t path, enum threat_type type)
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
    int64_t need = need_of(defence, path, type);
    int64_t ratio = need * RATIO_ONE / (damage + need / FLOOR_DIVISOR);

    return ratio * ratio * defence->threats[type].weight / 1000 *
           defence->paths.items[path].share_pct / 100;
}

/* The mean of all aid over some cells of the lanes. */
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
            rating->damage[path][type] = coverage->cells > 0 && is_faced(defence, path, type)
                                             ? firepower_damage(board->content, weapon, coverage,
                                                                type, &defence->threats[type]) *
                                                   (100 + support_pct) / 100
                                             : 0;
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

/* The gain from a weapon's aid where that beats the aid given already, which it may then join. */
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
        if (coverage->cells == 0 ||
            !firepower_support(board->content, weapon, coverage, support_pct)) {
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

static int32_t boost_pct(const struct boost *boost)
{
    /* A tenth of a cell more range is a few percent more lane in reach. */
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
                    int_max(defence->towers[i].boost_pct, boost_pct(boost));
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
                /* The slope of the risk, times this tower's share of the damage. */
                int64_t share =
                    rating->damage[path][type] * RATIO_ONE /
                    (defence->damage[path][type] + need_of(defence, path, type) / FLOOR_DIVISOR);
                worth += 2 * defence->risks[path][type] * share / RATIO_ONE;
            }
        }
        for (int32_t i = 0; i < cells; i++) {
            defence->path_cells[reached[i]].worth += worth / cells;
        }
        rating->worth += worth;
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

void defence_estimate(struct defence *defence, const struct board *board,
                      const struct maze_plan *plan, const struct bot_style *style)
{
    int32_t count = board->towers.count;

    defence->style = style;
    defence->reached_count = 0;
    enemy_paths_trace(&defence->paths, board, plan);
    threats_estimate(board, !style->casual, defence->threats);
    MEMORY_RESERVE(defence->towers, defence->tower_capacity, count + 1);
    MEMORY_RESERVE(defence->path_cells, defence->path_cell_capacity, defence->paths.cell_count + 1);
    memset(defence->path_cells, 0, (size_t)defence->paths.cell_count * sizeof *defence->path_cells);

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
            gain += rating->worth * int_max(boost_pct(boost) - rating->boost_pct, 0) /
                    (100 + rating->boost_pct);
        }
    }
    return gain;
}

struct gain defence_gain(struct defence *defence, const struct board *board, int32_t kind,
                         int32_t tier, struct point at, int32_t tower_index)
{
    struct weapon weapon = weapon_at(board, kind, tier, at);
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

    /* Those were slopes, and the risk flattens out as it falls. */
    gain.support -= gain.support * (gain.support * 100 / (gain.support + defence->risk + 1)) / 100;
    gain.total = gain.support;
    for (enum threat_type type = 0; type < THREAT_TYPE_COUNT; type++) {
        gain.total += gains[type];
        gain.type = gains[type] > gains[gain.type] ? type : gain.type;
    }
    return gain;
}
