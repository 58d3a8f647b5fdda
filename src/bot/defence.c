#include "bot/defence.h"

#include <stdlib.h>
#include <string.h>

#include "base/integer.h"
#include "base/memory.h"
#include "base/quotient.h"
#include "core/combat/weapon.h"

enum {
    /* Health over damage is in these units. */
    RATIO_ONE = 1 << 14,

    /* A path has this fraction of the damage it needs for free, so that risk stays finite. */
    FLOOR_DIVISOR = 4,

    STUN_OVERRATING_PCT = 400,

    TIERS_PER_KIND = MAX_LEVELS + MAX_SPECIALISATIONS,
};

void defence_free(struct defence *defence)
{
    enemy_paths_free(&defence->paths);
    coverage_cache_free(&defence->covers);
    free(defence->towers);
    free(defence->path_cells);
    free(defence->weapons);
    *defence = (struct defence){0};
}

static bool is_faced(const struct defence *defence, int32_t path, enum threat_type type)
{
    return defence->threats[type].weight > 0 &&
           threat_layer(type) == defence->paths.items[path].layer;
}

/* With so much damage more than the towers deal today. */
static inline int64_t risk_of(const struct defence *defence, int32_t path, enum threat_type type,
                              int64_t more_damage)
{
    /* Nothing here is negative, and unsigned numbers are the quicker to divide by a constant. */
    uint64_t ratio = (uint64_t)quotient(defence->needs[path][type] * RATIO_ONE,
                                        defence->damage[path][type] + more_damage);

    return (int64_t)(ratio * ratio * (uint64_t)defence->threats[type].weight / 1000 *
                     (uint64_t)defence->paths.items[path].share_pct / 100);
}

/* The support of all sorts, averaged over some cells of the paths. */
static int32_t mean_support_pct(const struct defence *defence, const int32_t reached[],
                                int32_t count)
{
    int32_t total = 0;

    for (int32_t i = 0; i < count; i++) {
        total += defence->path_cells[reached[i]].total_support_pct;
    }
    return total / count;
}

/* Towers of one kind and tier mostly have the same weapon, so the latest of each stays rated. */
static const struct weapon_rating *rate_weapon(struct defence *defence, const struct board *board,
                                               int32_t kind, int32_t tier,
                                               const struct weapon *weapon)
{
    struct weapon_rating *rating = &defence->weapons[kind * TIERS_PER_KIND + tier];

    if (memcmp(&rating->weapon, weapon, sizeof *weapon) != 0) {
        weapon_rating_make(rating, board->content, weapon, defence->threats);
    }
    return rating;
}

/* Sets the damage to each threat of a path's layer, given the cells of it that are reached. */
static void estimate_damage(const struct defence *defence, const struct weapon_rating *weapon,
                            int32_t path, const struct path_coverage *coverage,
                            const int32_t reached[], int64_t damage[THREAT_TYPE_COUNT])
{
    enum layer layer = defence->paths.items[path].layer;
    int32_t support_pct = mean_support_pct(defence, reached, coverage->cells);
    struct threat_range types = threat_range_of(layer);

    weapon_rating_damage(weapon, coverage, layer, defence->threats, damage);
    for (enum threat_type type = types.first; support_pct != 0 && type < types.end; type++) {
        damage[type] = damage[type] * (100 + support_pct) / 100;
    }
}

/* Of one sort of support the best counts, on each cell. */
static void raise_support(struct path_cell *path_cell, enum support support, int32_t pct)
{
    int32_t more_pct = int_max(pct - path_cell->support_pct[support], 0);

    path_cell->support_pct[support] += more_pct;
    path_cell->total_support_pct += more_pct;
}

static void note_support(struct defence *defence, const struct board *board,
                         const struct weapon *weapon, struct cover cover)
{
    const int32_t *reached = cover.reached;

    for (int32_t path = 0; path < defence->paths.count; reached += cover.by_path[path++].cells) {
        int32_t cells = cover.by_path[path].cells;
        int32_t support_pct[SUPPORT_COUNT] = {0};
        if (cells > 0) {
            weapon_rating_support(board->content, weapon, &cover.by_path[path], support_pct);
        }
        for (enum support support = 0; support < SUPPORT_COUNT; support++) {
            for (int32_t i = 0; support_pct[support] > 0 && i < cells; i++) {
                raise_support(&defence->path_cells[reached[i]], support, support_pct[support]);
            }
        }
    }
}

/* The gain from a weapon's support on one path, where that beats the best so far. */
static int64_t support_gain(const struct defence *defence, const struct board *board,
                            const struct weapon *weapon, const struct path_coverage *coverage,
                            const int32_t reached[])
{
    int32_t support_pct[SUPPORT_COUNT];
    int64_t gain = 0;

    weapon_rating_support(board->content, weapon, coverage, support_pct);
    if (defence->style->overrates_stuns) {
        support_pct[SUPPORT_HOLD] = support_pct[SUPPORT_HOLD] * STUN_OVERRATING_PCT / 100;
    }
    for (enum support support = 0; support < SUPPORT_COUNT; support++) {
        for (int32_t i = 0; support_pct[support] > 0 && i < coverage->cells; i++) {
            const struct path_cell *path_cell = &defence->path_cells[reached[i]];
            int32_t best_pct = path_cell->support_pct[support];
            if (support_pct[support] > best_pct) {
                gain +=
                    quotient(path_cell->worth * (support_pct[support] - best_pct), 100 + best_pct);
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
    for (int32_t booster = 0; booster < board->boosters.count; booster++) {
        const struct building *giver = &board->buildings[board->boosters.items[booster].slot];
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
    struct cover cover = coverage_cache_get(&defence->covers, rating->cover);
    const int32_t *reached = cover.reached;

    rating->worth = 0;
    for (int32_t path = 0; path < defence->paths.count; reached += cover.by_path[path++].cells) {
        int32_t cells = cover.by_path[path].cells;
        int64_t worth = 0;
        for (enum threat_type type = 0; cells > 0 && type < THREAT_TYPE_COUNT; type++) {
            if (rating->damage[path][type] > 0) {
                /* To first order, 1% more damage is 2% less risk. Take this tower's share. */
                int64_t share =
                    quotient(rating->damage[path][type] * RATIO_ONE, defence->damage[path][type]);
                worth += 2 * defence->risks[path][type] * share / RATIO_ONE;
            }
        }
        int64_t cell_worth = cells > 0 ? quotient(worth, cells) : 0;
        for (int32_t i = 0; i < cells; i++) {
            defence->path_cells[reached[i]].worth += cell_worth;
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
            raise_support(&defence->path_cells[cell], slows ? SUPPORT_SLOW : SUPPORT_EXPOSE,
                          int_min(pct, MAX_SUPPORT_PCT));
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

/* Starts each path with the damage that it has for free. */
static void set_needs(struct defence *defence)
{
    for (int32_t path = 0; path < defence->paths.count; path++) {
        for (enum threat_type type = 0; type < THREAT_TYPE_COUNT; type++) {
            defence->needs[path][type] =
                defence->threats[type].wave_hp * defence->paths.items[path].hp_pct / 100 +
                FLOOR_DIVISOR;
            defence->damage[path][type] = defence->needs[path][type] / FLOOR_DIVISOR;
        }
    }
}

static void add_damage(struct defence *defence, const struct board *board,
                       const struct building *tower, struct tower_rating *rating)
{
    struct cover cover = coverage_cache_get(&defence->covers, rating->cover);
    const int32_t *reached = cover.reached;

    MEMORY_CLEAR(rating->damage, defence->paths.count);
    if (cover.reached_count == 0) {
        return;
    }
    const struct weapon_rating *weapon =
        rate_weapon(defence, board, tower->kind, tower->tier, &tower->tower.weapon);
    for (int32_t path = 0; path < defence->paths.count; reached += cover.by_path[path++].cells) {
        if (cover.by_path[path].cells > 0) {
            estimate_damage(defence, weapon, path, &cover.by_path[path], reached,
                            rating->damage[path]);
            for (enum threat_type type = 0; type < THREAT_TYPE_COUNT; type++) {
                defence->damage[path][type] += rating->damage[path][type];
            }
        }
    }
}

static void sum_risks(struct defence *defence)
{
    defence->risk = 0;
    for (int32_t path = 0; path < defence->paths.count; path++) {
        for (enum threat_type type = 0; type < THREAT_TYPE_COUNT; type++) {
            defence->risks[path][type] =
                is_faced(defence, path, type) ? risk_of(defence, path, type, 0) : 0;
            defence->risk += defence->risks[path][type];
        }
    }
}

/* Brings the threats up to date. The weapons that were rated against others are forgotten. */
static void note_threats(struct defence *defence, const struct board *board)
{
    int32_t weapon_count = board->content->counts[SECTION_BUILDINGS] * TIERS_PER_KIND;
    struct threat threats[THREAT_TYPE_COUNT];

    threats_estimate(board, !defence->style->casual, threats);
    MEMORY_RESERVE(defence->weapons, defence->weapon_capacity, weapon_count);
    if (!threats_are_equal(threats, defence->threats)) {
        MEMORY_COPY(defence->threats, threats, THREAT_TYPE_COUNT);
        for (int32_t i = 0; i < weapon_count; i++) {
            defence->weapons[i].weapon.attack = ATTACK_NONE;
        }
    }
}

void defence_estimate(struct defence *defence, const struct board *board, int32_t seat,
                      const struct maze_plan *plan, const struct bot_style *style)
{
    int32_t count = board->towers.count;

    defence->style = style;
    defence->seat = seat;
    enemy_paths_trace(&defence->paths, board, plan);
    coverage_cache_refresh(&defence->covers, board, &defence->paths);
    note_threats(defence, board);
    MEMORY_RESERVE(defence->towers, defence->tower_capacity, count + 1);
    MEMORY_RESERVE(defence->path_cells, defence->path_cell_capacity, defence->paths.cell_count + 1);
    MEMORY_CLEAR(defence->path_cells, defence->paths.cell_count);
    if (board_has_change(board, REVISION_BOT_TACTICS)) {
        note_traps(defence, board);
    }

    for (int32_t i = 0; i < count; i++) {
        const struct building *tower = tower_of(board, i);
        const struct weapon *weapon = &tower->tower.weapon;
        struct tower_rating *rating = &defence->towers[i];
        rating->boost_pct = 0;
        rating->cover = coverage_cache_find(&defence->covers, board, weapon, tower->at);
        if (weapon_rating_supports(board->content, weapon)) {
            note_support(defence, board, weapon,
                         coverage_cache_get(&defence->covers, rating->cover));
        }
    }
    set_needs(defence);
    for (int32_t i = 0; i < count; i++) {
        add_damage(defence, board, tower_of(board, i), &defence->towers[i]);
    }
    sum_risks(defence);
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
            gain +=
                quotient(rating->worth * int_max(defence_boost_pct(boost) - rating->boost_pct, 0),
                         100 + rating->boost_pct);
        }
    }
    return gain;
}

/* Adds, for each threat, the risk that a path loses if `damage` takes the place of `replaced`. */
static void add_gains(const struct defence *defence, int32_t path,
                      const int64_t damage[THREAT_TYPE_COUNT],
                      const int64_t replaced[THREAT_TYPE_COUNT], int64_t gains[THREAT_TYPE_COUNT])
{
    struct threat_range types = threat_range_of(defence->paths.items[path].layer);

    for (enum threat_type type = types.first; type < types.end; type++) {
        if (damage[type] != replaced[type]) {
            gains[type] += defence->risks[path][type] -
                           risk_of(defence, path, type, damage[type] - replaced[type]);
        }
    }
}

struct gain defence_gain(struct defence *defence, const struct board *board, int32_t kind,
                         int32_t tier, struct point at, int32_t tower_index)
{
    static const struct tower_rating no_tower;
    const struct tower_rating *replaced =
        tower_index != NONE ? &defence->towers[tower_index] : &no_tower;
    const struct boost *boost = &board->content->buildings[kind].tiers[tier].boost;
    struct weapon weapon = weapon_at(board, defence->seat, kind, tier, at);
    struct cover cover = coverage_cache_get(
        &defence->covers, coverage_cache_find(&defence->covers, board, &weapon, at));
    const struct weapon_rating *rating =
        cover.reached_count > 0 ? rate_weapon(defence, board, kind, tier, &weapon) : NULL;
    bool supports = weapon_rating_supports(board->content, &weapon);
    struct gain gain = {.support = defence_boost_gain(defence, board, boost, at)};
    int64_t gains[THREAT_TYPE_COUNT] = {0};
    const int32_t *reached = cover.reached;

    for (int32_t path = 0; path < defence->paths.count; reached += cover.by_path[path++].cells) {
        const struct path_coverage *coverage = &cover.by_path[path];
        int64_t damage[THREAT_TYPE_COUNT] = {0};
        if (rating != NULL && coverage->cells > 0) {
            estimate_damage(defence, rating, path, coverage, reached, damage);
            gain.support += supports ? support_gain(defence, board, &weapon, coverage, reached) : 0;
        }
        if (coverage->cells > 0 || tower_index != NONE) {
            add_gains(defence, path, damage, replaced->damage[path], gains);
        }
    }

    /* Gains from support are first-order, and could exceed the whole risk, so they are damped. */
    gain.support -=
        gain.support * quotient(gain.support * 100, gain.support + defence->risk + 1) / 100;
    gain.total = gain.support;
    for (enum threat_type type = 0; type < THREAT_TYPE_COUNT; type++) {
        gain.total += gains[type];
        gain.type = gains[type] > gains[gain.type] ? type : gain.type;
    }
    return gain;
}
