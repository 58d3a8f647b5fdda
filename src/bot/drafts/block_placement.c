#include <stdlib.h>

#include "base/integer.h"
#include "base/memory.h"
#include "bot/drafts/placement.h"
#include "core/drafts/blocks.h"

enum {
    FORBIDDEN = INT32_MIN,

    /* Cells are rated in tenths of a gold. */
    TENTHS = 10,

    /* A planned wall this far down the plan is worth half of the first. */
    HALF_RANK = 24,

    /* What a tower will gain from a platform, for each tenth of a cell of range. */
    PLATFORM_GOLD = 2,
    NEAR_LANE_CELLS = 2,
};

static bool is_near_lane(const struct board_analysis *analysis, const struct board *board,
                         struct point at)
{
    for (int32_t way = 0; way < DIRECTION_COUNT; way++) {
        struct point near = at;
        for (int32_t i = 0; i < NEAR_LANE_CELLS; i++) {
            near = point_step(near, way);
            if (board_contains(board, near) &&
                analysis->blueprint.reserved[grid_index(&board->grid, near)]) {
                return true;
            }
        }
    }
    return false;
}

static int32_t rate_solid(const struct board_analysis *analysis, const struct board *board,
                          const struct building_kind *kind, int32_t cell)
{
    const struct budget *budget = &analysis->budget;
    const struct tier *tier = &kind->tiers[0];
    struct point at = grid_point(&board->grid, cell);
    int32_t rank = analysis->blueprint.rank[cell];
    int64_t tenths = rank > 0 ? budget->wall_gold * TENTHS * HALF_RANK / (HALF_RANK + rank) : 0;

    tenths += (int64_t)budget_gold_of(budget, &tier->income) * budget->waves_left * TENTHS / 2;
    if (analysis->style->casual) {
        return int_saturate(tenths);
    }
    if (tier->boost.radius_tenths > 0) {
        int64_t gain = defence_boost_gain(&analysis->defence, board, &tier->boost, at);
        tenths += (int64_t)budget_gold_of_gain(budget, &analysis->defence, gain) * TENTHS;
    }
    if (kind->role == ROLE_PLATFORM && is_near_lane(analysis, board, at)) {
        tenths += PLATFORM_GOLD * TENTHS * tier->boost.range_tenths / 2;
    }
    return int_saturate(tenths);
}

/* A trap belongs where enemies will walk for good, and under the most fire. */
static void rate_traps(const struct board_analysis *analysis, const struct board *board,
                       const struct weapon *weapon, int32_t ratings[])
{
    const struct defence *defence = &analysis->defence;
    int32_t effect_pct = 0;

    for (int32_t i = 0; i < weapon->inflict_count; i++) {
        const struct infliction *dose = &weapon->inflicts[i];
        bool slows = board->content->statuses[dose->status].effect == STATUS_SLOW;
        effect_pct += int_min(dose->power, 100) * (slows ? 1 : 0);
    }

    /* Its own damage, as a share of what the towers must deal to one enemy. */
    int64_t harm_gold = (int64_t)analysis->budget.tower_gold * weapon->damage /
                        (4 * (int64_t)defence->threats[FOE_PLAIN].hp + 1);

    for (int32_t i = 0; i < defence->lanes.cell_count; i++) {
        int32_t cell = grid_index(&board->grid, defence->lanes.cells[i]);
        const struct stretch *stretch = &defence->stretches[i];
        if (ratings[cell] != FORBIDDEN && analysis->blueprint.reserved[cell]) {
            int64_t gain =
                stretch->worth * int_max(effect_pct - stretch->aid_pct[AID_SLOW], 0) / 100;
            int64_t gold = budget_gold_of_gain(&analysis->budget, defence, gain) + harm_gold / 2;
            ratings[cell] = int_add(ratings[cell], int_saturate(gold * TENTHS));
        }
    }
}

/* The worth of each cell as a part of this Block. The caller frees them. */
static int32_t *rate_cells(const struct board_analysis *analysis, const struct board *board,
                           const struct building_kind *kind)
{
    const struct blueprint *blueprint = &analysis->blueprint;
    bool is_trap = kind->role == ROLE_TRAP;
    int32_t *ratings;

    MEMORY_NEW(ratings, board->grid.cell_count);
    for (int32_t cell = 0; cell < board->grid.cell_count; cell++) {
        if (board->cells[cell].terrain != TERRAIN_GROUND || board->cells[cell].building != NONE ||
            (is_trap ? blueprint->rank[cell] > 0 : blueprint->reserved[cell])) {
            ratings[cell] = FORBIDDEN;
        } else if (!is_trap) {
            ratings[cell] = rate_solid(analysis, board, kind, cell);
        }
    }
    if (is_trap) {
        rate_traps(analysis, board, &kind->tiers[0].weapon, ratings);
    }
    return ratings;
}

static int64_t rate_shape(const struct board *board, const int32_t ratings[],
                          const struct point shape[], int32_t count, struct point at,
                          bool boosts_overlap)
{
    int64_t total = 0;
    int64_t best = 0;

    for (int32_t i = 0; i < count; i++) {
        struct point cell = point_add(at, shape[i]);
        int32_t rating =
            board_contains(board, cell) ? ratings[grid_index(&board->grid, cell)] : FORBIDDEN;
        if (rating == FORBIDDEN) {
            return 0;
        }
        total += rating;
        best = rating > best ? rating : best;
    }
    return boosts_overlap ? (total + best) / 2 : total;
}

struct fitting fitting_of_block(const struct board_analysis *analysis, const struct board *board,
                                int32_t block)
{
    const struct block *prize = &board->content->blocks[block];
    struct fitting best = {0};

    /* New land is as likely to open a short cut as to make room. */
    if (prize->building == NONE) {
        return best;
    }
    const struct building_kind *kind = &board->content->buildings[prize->building];
    int32_t *ratings = rate_cells(analysis, board, kind);

    for (int32_t turn = 0; turn < DIRECTION_COUNT; turn++) {
        struct point shape[MAX_BLOCK_CELLS];
        block_cells(prize, turn, (struct point){0, 0}, shape);
        for (struct point at = {0, 0}; at.y < board->grid.height; at.y++) {
            for (at.x = 0; at.x < board->grid.width; at.x++) {
                int64_t worth = rate_shape(board, ratings, shape, prize->cell_count, at,
                                           kind->tiers[0].boost.radius_tenths > 0);
                if (worth > best.worth && block_check(board, block, turn, at) == REFUSAL_NONE) {
                    best = (struct fitting){worth, turn, at, 0};
                }
            }
        }
    }
    free(ratings);
    if (best.worth <= (int64_t)board->content->rules.economy.skip_gold * TENTHS) {
        best.worth = 0;
    }
    return best;
}
