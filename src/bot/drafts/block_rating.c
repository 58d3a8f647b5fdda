#include "bot/drafts/block_rating.h"

#include <stdlib.h>

#include "base/integer.h"
#include "base/memory.h"
#include "bot/effect_worth.h"
#include "core/drafts/blocks.h"

enum {
    FORBIDDEN = INT32_MIN,

    /* Cells are rated in tenths of a gold. */
    TENTHS = 10,

    /* A planned wall this far down the plan is worth half of the first. */
    HALF_RANK = 24,

    /* What a tower will gain from a platform, for each tenth of a cell of range. */
    PLATFORM_GOLD = 2,
    NEAR_PATH_CELLS = 2,

    /* An empty platform with this much route in reach is likely to get a tower of this price. */
    GOOD_SITE_CELLS = 16,
    SITE_REACH_TENTHS = 30,
    LIKELY_TOWER_GOLD = 120,

    MAX_GROWTH_PCT = 400,
};

/* A Block lasts, so what it does for today's towers counts for all that they will grow into. */
static int32_t growth_pct(const struct budget *budget, const struct board *board)
{
    int64_t coming_gold = (int64_t)RUN_GOLD * board_party_size(board) * budget->waves_left /
                          (2 * board->content->rules.waves.count);

    return board_has_change(board, REVISION_BOT_TACTICS)
               ? int_min(int_saturate(100 + 100 * coming_gold / int_add(budget->tower_gold, 1)),
                         MAX_GROWTH_PCT)
               : 100;
}

/* The gold that a platform's boost is worth, to the tower on that cell or to one that may come. */
static int64_t platform_gold(const struct board_analysis *analysis, const struct board *board,
                             const struct boost *boost, struct point at)
{
    const struct defence *defence = &analysis->defence;
    const struct building *standing = board_building_at(board, at);
    int32_t cells_pct = 0;

    for (int32_t i = 0; standing != NULL && i < board->towers.count; i++) {
        if (&board->buildings[board->towers.items[i].slot] == standing) {
            int64_t gain = defence->towers[i].worth * defence_boost_pct(boost) / 100;
            return int_percent(budget_gold_of_gain(&analysis->budget, defence, gain),
                               growth_pct(&analysis->budget, board));
        }
    }
    for (int32_t i = 0; i < defence->paths.count; i++) {
        const struct enemy_path *path = &defence->paths.items[i];
        for (int32_t cell = 0; path->layer == LAYER_GROUND && cell < path->count; cell++) {
            cells_pct +=
                path->share_pct *
                within_tenths(at, defence->paths.cells[path->first + cell], SITE_REACH_TENTHS);
        }
    }
    int32_t quality_pct = int_min(cells_pct / GOOD_SITE_CELLS, 100);
    return (int64_t)LIKELY_TOWER_GOLD * defence_boost_pct(boost) * quality_pct * quality_pct /
           (100 * 100 * 100);
}

static bool is_near_path(const struct board_analysis *analysis, const struct board *board,
                         struct point at)
{
    for (int32_t way = 0; way < DIRECTION_COUNT; way++) {
        struct point near = at;
        for (int32_t i = 0; i < NEAR_PATH_CELLS; i++) {
            near = point_step(near, way);
            if (board_contains(board, near) &&
                analysis->plan.reserved[grid_index(&board->grid, near)]) {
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
    int32_t rank = analysis->plan.rank[cell];
    int64_t tenths = rank > 0 ? budget->wall_gold * TENTHS * HALF_RANK / (HALF_RANK + rank) : 0;

    tenths += (int64_t)budget_gold_of(budget, &tier->income) * budget->waves_left * TENTHS / 2;
    if (board->cells[cell].building != NONE &&
        board_kind_of(board, board_building_at(board, at))->role == ROLE_WALL) {
        tenths += (int64_t)budget_gold_of(budget, &board_building_at(board, at)->paid) * TENTHS;
    }
    if (analysis->style->casual && !board_has_change(board, REVISION_BOT_TACTICS)) {
        return int_saturate(tenths);
    }
    if (tier->boost.radius_tenths > 0) {
        int64_t gain = defence_boost_gain(&analysis->defence, board, &tier->boost, at);
        tenths += (int64_t)budget_gold_of_gain(budget, &analysis->defence, gain) * TENTHS *
                  growth_pct(budget, board) / 100;
    }
    if (kind->role == ROLE_PLATFORM && board_has_change(board, REVISION_BOT_TACTICS)) {
        tenths += platform_gold(analysis, board, &tier->boost, at) * TENTHS;
    } else if (kind->role == ROLE_PLATFORM && is_near_path(analysis, board, at)) {
        tenths += PLATFORM_GOLD * TENTHS * tier->boost.range_tenths / 2;
    }
    return int_saturate(tenths);
}

/* A trap belongs on the route of the finished maze, where the most fire falls. */
static void rate_traps(const struct board_analysis *analysis, const struct board *board,
                       const struct weapon *weapon, int32_t ratings[])
{
    const struct defence *defence = &analysis->defence;
    int32_t slow_pct = 0;

    for (int32_t i = 0; i < weapon->inflict_count; i++) {
        const struct infliction *infliction = &weapon->inflicts[i];
        if (board->content->statuses[infliction->status].effect == STATUS_SLOW) {
            slow_pct += int_min(infliction->power, 100);
        }
    }

    /* Its own damage, as a share of what the towers must deal to one enemy. */
    int64_t harm_gold = (int64_t)analysis->budget.tower_gold * weapon->damage /
                            (4 * (int64_t)defence->threats[THREAT_PLAIN].hp + 1) +
                        int_percent(analysis->budget.tower_gold, weapon->health_pct);

    for (int32_t i = 0; i < defence->paths.cell_count; i++) {
        int32_t cell = grid_index(&board->grid, defence->paths.cells[i]);
        const struct path_cell *path_cell = &defence->path_cells[i];
        if (ratings[cell] != FORBIDDEN && analysis->plan.reserved[cell]) {
            int64_t gain = path_cell->worth *
                           int_max(slow_pct - path_cell->support_pct[SUPPORT_SLOW], 0) / 100;
            int64_t gold = budget_gold_of_gain(&analysis->budget, defence, gain) + harm_gold / 2;
            ratings[cell] =
                int_add(ratings[cell],
                        int_saturate(gold * TENTHS * growth_pct(&analysis->budget, board) / 100));
        }
    }
}

/* The worth of each cell as a part of this Block. The caller frees them. */
static int32_t *rate_cells(const struct board_analysis *analysis, const struct board *board,
                           const struct building_kind *kind)
{
    const struct maze_plan *plan = &analysis->plan;
    bool is_trap = kind->role == ROLE_TRAP;
    int32_t *ratings;

    MEMORY_NEW(ratings, board->grid.cell_count);
    for (int32_t cell = 0; cell < board->grid.cell_count; cell++) {
        int32_t slot = board->cells[cell].building;
        if (board->cells[cell].terrain != TERRAIN_GROUND ||
            (slot != NONE && !block_covers(board, &board->buildings[slot], kind->role)) ||
            (is_trap ? plan->rank[cell] > 0 : plan->reserved[cell])) {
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

/* One turn of a Block. */
struct block_shape {
    int32_t offsets[MAX_BLOCK_CELLS]; /* of its cells' indexes, from that of its corner */
    int32_t count;
    struct point last; /* its last column and row */
};

static struct block_shape shape_of(const struct board *board, const struct block *block,
                                   int32_t turn)
{
    struct block_shape shape = {.count = block->cell_count};
    struct point cells[MAX_BLOCK_CELLS];

    block_cells(block, turn, (struct point){0, 0}, cells);
    for (int32_t i = 0; i < shape.count; i++) {
        shape.offsets[i] = cells[i].y * board->grid.stride + cells[i].x;
        shape.last =
            (struct point){int_max(shape.last.x, cells[i].x), int_max(shape.last.y, cells[i].y)};
    }
    return shape;
}

/* Whether both have the same cells, as two turns of a symmetrical Block do. */
static bool is_same_shape(const struct block_shape *left, const struct block_shape *right)
{
    int32_t shared = 0;

    for (int32_t i = 0; i < left->count; i++) {
        for (int32_t j = 0; j < right->count; j++) {
            shared += left->offsets[i] == right->offsets[j];
        }
    }
    return shared == left->count && point_equal(left->last, right->last);
}

static int64_t rate_shape(const struct block_shape *shape, const int32_t *corner,
                          bool boosts_overlap)
{
    int64_t total = 0;
    int32_t best = 0;

    for (int32_t i = 0; i < shape->count; i++) {
        int32_t rating = corner[shape->offsets[i]];
        if (rating == FORBIDDEN) {
            return 0;
        }
        total += rating;
        best = int_max(rating, best);
    }
    return boosts_overlap ? (total + best) / 2 : total;
}

/* The first of the best placements, legal or not unless it `checks`. Worth 0 if a skip is better.
 */
static struct choice_rating best_placement(const struct board *board, int32_t block,
                                           const int32_t ratings[], bool checks)
{
    const struct block *prize = &board->content->blocks[block];
    bool boosts_overlap =
        board->content->buildings[prize->building].tiers[0].boost.radius_tenths > 0;
    int64_t to_beat = (int64_t)board->content->rules.economy.skip_gold * TENTHS;
    struct block_shape unturned = shape_of(board, prize, 0);
    struct choice_rating best = {0};

    for (int32_t turn = 0; turn < DIRECTION_COUNT; turn++) {
        struct block_shape shape = shape_of(board, prize, turn);
        if (turn > 0 && is_same_shape(&shape, &unturned)) {
            break; /* the later turns repeat too */
        }
        struct point end = {board->grid.width - shape.last.x, board->grid.height - shape.last.y};
        for (struct point at = {0, 0}; at.y < end.y; at.y++) {
            const int32_t *row = &ratings[grid_index(&board->grid, (struct point){0, at.y})];
            for (at.x = 0; at.x < end.x; at.x++) {
                int64_t worth = rate_shape(&shape, &row[at.x], boosts_overlap);
                if (worth > to_beat &&
                    (!checks || block_check(board, block, turn, at) == REFUSAL_NONE)) {
                    best = (struct choice_rating){worth, turn, at, 0};
                    to_beat = worth;
                }
            }
        }
    }
    return best;
}

struct choice_rating block_rate(const struct board_analysis *analysis, const struct board *board,
                                int32_t block)
{
    int32_t building = board->content->blocks[block].building;

    /* New land is as likely to open a short cut as to make room. */
    if (building == NONE) {
        return (struct choice_rating){0};
    }
    int32_t *ratings = rate_cells(analysis, board, &board->content->buildings[building]);

    /* A check may need a search, and the best placement is mostly legal. */
    struct choice_rating best = best_placement(board, block, ratings, false);
    if (best.worth > 0 && block_check(board, block, best.turn, best.at) != REFUSAL_NONE) {
        best = best_placement(board, block, ratings, true);
    }
    free(ratings);
    return best;
}
