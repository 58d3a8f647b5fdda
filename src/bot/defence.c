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

    STUN_LOVE_PCT = 400,
};

void defence_free(struct defence *defence)
{
    lanes_free(&defence->lanes);
    free(defence->posts);
    free(defence->stretches);
    free(defence->reached);
    *defence = (struct defence){0};
}

static int64_t need_of(const struct defence *defence, int32_t lane, enum foe foe)
{
    return defence->threats[foe].wave_hp * defence->lanes.items[lane].hp_pct / 100 + FLOOR_DIVISOR;
}

static bool is_faced(const struct defence *defence, int32_t lane, enum foe foe)
{
    return defence->threats[foe].weight > 0 && foe_layer(foe) == defence->lanes.items[lane].layer;
}

static int64_t risk_of(const struct defence *defence, int32_t lane, enum foe foe, int64_t damage)
{
    int64_t need = need_of(defence, lane, foe);
    int64_t ratio = need * RATIO_ONE / (damage + need / FLOOR_DIVISOR);

    return ratio * ratio * defence->threats[foe].weight / 1000 *
           defence->lanes.items[lane].share_pct / 100;
}

/* The mean of all aid over some cells of the lanes. */
static int32_t mean_aid_pct(const struct defence *defence, const int32_t reached[], int32_t count)
{
    int32_t total = 0;

    for (int32_t i = 0; i < count; i++) {
        for (int32_t aid = 0; aid < AID_COUNT; aid++) {
            total += defence->stretches[reached[i]].aid_pct[aid];
        }
    }
    return total / count;
}

static void estimate_damage(const struct defence *defence, const struct board *board,
                            const struct weapon *weapon, struct post *post)
{
    const int32_t *reached = &defence->reached[post->first_reached];

    for (int32_t lane = 0; lane < defence->lanes.count; lane++) {
        const struct cover *cover = &post->covers[lane];
        int32_t aid_pct = cover->cells > 0 ? mean_aid_pct(defence, reached, cover->cells) : 0;
        for (enum foe foe = 0; foe < FOE_COUNT; foe++) {
            post->damage[lane][foe] =
                cover->cells > 0 && is_faced(defence, lane, foe)
                    ? firepower_damage(board->content, weapon, cover, foe, &defence->threats[foe]) *
                          (100 + aid_pct) / 100
                    : 0;
        }
        reached += cover->cells;
    }
}

/* Finds what a weapon reaches, using the working space. Returns the number of cells. */
static int32_t survey(struct defence *defence, const struct board *board,
                      const struct weapon *weapon, struct point at, struct post *post)
{
    MEMORY_RESERVE(defence->reached, defence->reached_capacity,
                   defence->reached_count + defence->lanes.cell_count + 1);
    post->first_reached = defence->reached_count;
    return lanes_cover(&defence->lanes, board, weapon, at, post->covers,
                       &defence->reached[post->first_reached]);
}

/* The gain from a weapon's aid where that beats the aid given already, which it may then join. */
static int64_t lend_aid(struct defence *defence, const struct board *board,
                        const struct weapon *weapon, const struct post *post, bool joins)
{
    const int32_t *reached = &defence->reached[post->first_reached];
    int64_t gain = 0;

    if (weapon->inflict_count == 0 && weapon->pull_cells == 0) {
        return 0;
    }
    for (int32_t lane = 0; lane < defence->lanes.count; reached += post->covers[lane++].cells) {
        const struct cover *cover = &post->covers[lane];
        int32_t aid_pct[AID_COUNT];
        if (cover->cells == 0 || !firepower_aid(board->content, weapon, cover, aid_pct)) {
            continue;
        }
        if (defence->style->loves_stuns && !joins) {
            aid_pct[AID_HOLD] = aid_pct[AID_HOLD] * STUN_LOVE_PCT / 100;
        }
        for (int32_t i = 0; i < cover->cells; i++) {
            struct stretch *stretch = &defence->stretches[reached[i]];
            for (int32_t aid = 0; aid < AID_COUNT; aid++) {
                int32_t more_pct = int_max(aid_pct[aid] - stretch->aid_pct[aid], 0);
                gain += stretch->worth * more_pct / (100 + stretch->aid_pct[aid]);
                stretch->aid_pct[aid] += joins ? more_pct : 0;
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

static const struct building *tower_of(const struct board *board, int32_t post)
{
    return &board->buildings[board->towers.items[post].slot];
}

static void note_boosts(struct defence *defence, const struct board *board)
{
    POOL_FOR_EACH (slot, &board->building_pool) {
        const struct building *giver = &board->buildings[slot];
        const struct boost *boost = &board_tier_of(board, giver)->boost;
        for (int32_t i = 0; i < board->towers.count; i++) {
            if (boost_reaches(boost, giver->at, tower_of(board, i)->at)) {
                defence->posts[i].boost_pct =
                    int_max(defence->posts[i].boost_pct, boost_pct(boost));
            }
        }
    }
}

/* Spreads the worth of a tower's fire over the cells where it falls. */
static void spread_worth(struct defence *defence, struct post *post)
{
    const int32_t *reached = &defence->reached[post->first_reached];

    post->worth = 0;
    for (int32_t lane = 0; lane < defence->lanes.count; reached += post->covers[lane++].cells) {
        int32_t cells = post->covers[lane].cells;
        int64_t worth = 0;
        for (enum foe foe = 0; cells > 0 && foe < FOE_COUNT; foe++) {
            if (post->damage[lane][foe] > 0) {
                /* The slope of the risk, times this tower's share of the damage. */
                int64_t share =
                    post->damage[lane][foe] * RATIO_ONE /
                    (defence->damage[lane][foe] + need_of(defence, lane, foe) / FLOOR_DIVISOR);
                worth += 2 * defence->risks[lane][foe] * share / RATIO_ONE;
            }
        }
        for (int32_t i = 0; i < cells; i++) {
            defence->stretches[reached[i]].worth += worth / cells;
        }
        post->worth += worth;
    }
}

static void sum_risks(struct defence *defence, int32_t post_count)
{
    defence->risk = 0;
    for (int32_t lane = 0; lane < defence->lanes.count; lane++) {
        for (enum foe foe = 0; foe < FOE_COUNT; foe++) {
            int64_t damage = 0;
            for (int32_t i = 0; i < post_count; i++) {
                damage += defence->posts[i].damage[lane][foe];
            }
            defence->damage[lane][foe] = damage;
            defence->risks[lane][foe] =
                is_faced(defence, lane, foe) ? risk_of(defence, lane, foe, damage) : 0;
            defence->risk += defence->risks[lane][foe];
        }
    }
}

void defence_appraise(struct defence *defence, const struct board *board,
                      const struct blueprint *blueprint, const struct bot_style *style)
{
    int32_t count = board->towers.count;

    defence->style = style;
    defence->reached_count = 0;
    lanes_trace(&defence->lanes, board, blueprint);
    threats_foresee(board, !style->casual, defence->threats);
    MEMORY_RESERVE(defence->posts, defence->post_capacity, count + 1);
    MEMORY_RESERVE(defence->stretches, defence->stretch_capacity, defence->lanes.cell_count + 1);
    memset(defence->stretches, 0, (size_t)defence->lanes.cell_count * sizeof *defence->stretches);

    for (int32_t i = 0; i < count; i++) {
        const struct building *tower = tower_of(board, i);
        struct post *post = &defence->posts[i];
        post->boost_pct = 0;
        defence->reached_count += survey(defence, board, &tower->tower.weapon, tower->at, post);
        lend_aid(defence, board, &tower->tower.weapon, post, true);
    }
    for (int32_t i = 0; i < count; i++) {
        estimate_damage(defence, board, &tower_of(board, i)->tower.weapon, &defence->posts[i]);
    }
    sum_risks(defence, count);
    for (int32_t i = 0; i < count; i++) {
        spread_worth(defence, &defence->posts[i]);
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
        const struct post *post = &defence->posts[i];
        if (boost_reaches(boost, at, tower_of(board, i)->at)) {
            gain += post->worth * int_max(boost_pct(boost) - post->boost_pct, 0) /
                    (100 + post->boost_pct);
        }
    }
    return gain;
}

struct gain defence_gain(struct defence *defence, const struct board *board, int32_t kind,
                         int32_t tier, struct point at, int32_t post)
{
    struct weapon weapon = weapon_at(board, kind, tier, at);
    const struct boost *boost = &board->content->buildings[kind].tiers[tier].boost;
    int64_t gains[FOE_COUNT] = {0};
    struct post trial;

    survey(defence, board, &weapon, at, &trial);
    estimate_damage(defence, board, &weapon, &trial);
    for (int32_t lane = 0; lane < defence->lanes.count; lane++) {
        for (enum foe foe = 0; foe < FOE_COUNT; foe++) {
            int64_t change = trial.damage[lane][foe] -
                             (post != NONE ? defence->posts[post].damage[lane][foe] : 0);
            if (change != 0) {
                gains[foe] += defence->risks[lane][foe] -
                              risk_of(defence, lane, foe, defence->damage[lane][foe] + change);
            }
        }
    }

    struct gain gain = {.support = lend_aid(defence, board, &weapon, &trial, false) +
                                   defence_boost_gain(defence, board, boost, at)};

    /* Those were slopes, and the risk flattens out as it falls. */
    gain.support -= gain.support * (gain.support * 100 / (gain.support + defence->risk + 1)) / 100;
    gain.total = gain.support;
    for (enum foe foe = 0; foe < FOE_COUNT; foe++) {
        gain.total += gains[foe];
        gain.foe = gains[foe] > gains[gain.foe] ? foe : gain.foe;
    }
    return gain;
}
