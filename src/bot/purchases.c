#include "bot/purchases.h"

#include <stdlib.h>

#include "base/memory.h"

enum {
    /* For each kind of tower, only so many of the best-scoring sites get a full estimate. */
    SHORTLIST = 4,

    /* A tower that hits no layer only boosts others, so its scores are those of the towers. */
    TOWER_SCORES = 0,
};

void purchases_free(struct purchases *purchases)
{
    for (int32_t i = 0; i < COUNT_OF(purchases->scores); i++) {
        cell_scores_free(&purchases->scores[i]);
    }
    free(purchases->items);
    free(purchases->places);
    *purchases = (struct purchases){0};
}

static void add(struct purchases *purchases, struct purchase purchase)
{
    if (purchase.gain.total > 0) {
        MEMORY_RESERVE(purchases->items, purchases->capacity, purchases->count + 1);
        purchases->items[purchases->count++] = purchase;
    }
}

static bool takes_tower(const struct board *board, const struct maze_plan *plan, int32_t cell)
{
    int32_t slot = board->cells[cell].building;

    if (slot != NONE) {
        enum role role = board_kind_of(board, &board->buildings[slot])->role;
        return role == ROLE_WALL || role == ROLE_PLATFORM;
    }
    return board->cells[cell].terrain == TERRAIN_GROUND && !plan->reserved[cell];
}

static void list_places(struct purchases *purchases, const struct board *board,
                        const struct maze_plan *plan)
{
    MEMORY_RESERVE(purchases->places, purchases->place_capacity, board->grid.cell_count);
    purchases->place_count = 0;
    for (struct point at = {0, 0}; at.y < board->grid.height; at.y++) {
        for (at.x = 0; at.x < board->grid.width; at.x++) {
            if (takes_tower(board, plan, grid_index(&board->grid, at))) {
                purchases->places[purchases->place_count++] = at;
            }
        }
    }
}

/* A path's cells score its risk, and a little more where towers already fire. */
static void score_cells(struct purchases *purchases, const struct board *board,
                        const struct defence *defence)
{
    for (int32_t i = 0; i < COUNT_OF(purchases->scores); i++) {
        cell_scores_clear(&purchases->scores[i], board->grid.width, board->grid.height);
    }
    for (int32_t i = 0; i < defence->paths.count; i++) {
        const struct enemy_path *path = &defence->paths.items[i];
        int64_t risk = 1;
        for (int32_t type = 0; type < THREAT_TYPE_COUNT; type++) {
            risk += defence->risks[i][type];
        }
        for (int32_t cell = path->first; cell < path->first + path->count; cell++) {
            int64_t amount = risk + 2 * defence->path_cells[cell].worth;
            cell_scores_add(&purchases->scores[1 << path->layer], defence->paths.cells[cell],
                            amount);
            cell_scores_add(&purchases->scores[COUNT_OF(purchases->scores) - 1],
                            defence->paths.cells[cell], amount);
        }
    }
    for (int32_t i = 0; i < board->towers.count; i++) {
        const struct tower_rating *rating = &defence->towers[i];
        cell_scores_add(&purchases->scores[TOWER_SCORES],
                        board->buildings[board->towers.items[i].slot].at,
                        rating->boost_pct > 0 ? rating->worth / 8 : rating->worth);
    }
    for (int32_t i = 0; i < COUNT_OF(purchases->scores); i++) {
        cell_scores_accumulate(&purchases->scores[i]);
    }
}

static void add_site(struct purchases *purchases, const struct board *board,
                     struct defence *defence, const struct maze_plan *plan, int32_t kind,
                     struct point at)
{
    struct purchase purchase = {
        .kind = kind,
        .at = at,
        .gain = defence_gain(defence, board, kind, 0, at, NONE),
        .price = price_of_tier(board, kind, 0),
        .is_wall = plan->rank[grid_index(&board->grid, at)] > 0,
    };

    if (!construction_is_open(board, kind)) {
        purchase.unlock = board->content->buildings[kind].unlock;
    }
    add(purchases, purchase);
}

static void add_new_towers(struct purchases *purchases, const struct board *board,
                           struct defence *defence, const struct maze_plan *plan, int32_t kind)
{
    const struct tier *tier = &board->content->buildings[kind].tiers[0];
    const struct weapon *weapon = &tier->weapon;
    bool fires = weapon->attack != ATTACK_NONE;
    int32_t layers =
        fires ? weapon->hits_ground << LAYER_GROUND | weapon->hits_air << LAYER_AIR : TOWER_SCORES;
    struct site sites[SHORTLIST];
    int32_t count = cell_scores_best_sites(&purchases->scores[layers], purchases->places,
                                           purchases->place_count, weapon->min_range_tenths,
                                           fires ? weapon->range_tenths : tier->boost.radius_tenths,
                                           sites, SHORTLIST);

    for (int32_t i = 0; i < count; i++) {
        add_site(purchases, board, defence, plan, kind, sites[i].at);
    }

    /* The scores leave out a platform's boost, so every platform is tried as well. */
    POOL_FOR_EACH (slot, &board->building_pool) {
        const struct building *building = &board->buildings[slot];
        if (fires && construction_is_open(board, kind) &&
            board_kind_of(board, building)->role == ROLE_PLATFORM) {
            add_site(purchases, board, defence, plan, kind, building->at);
        }
    }
}

/* Looks beyond the next upgrade, since a poor level may lead to a good one. */
static void add_upgrades(struct purchases *purchases, const struct board *board,
                         struct defence *defence, int32_t tower_index)
{
    const struct building *tower = &board->buildings[board->towers.items[tower_index].slot];
    const struct building_kind *kind = board_kind_of(board, tower);
    bool next_is_level = tower->tier + 1 < kind->level_count;
    int32_t end = kind->level_count + kind->specialisation_count;
    struct purse levels_price = {{0}};

    if (tower->tier >= kind->level_count) {
        return;
    }
    if (tower->tier + 2 < kind->level_count) {
        end = tower->tier + 3;
    }
    for (int32_t tier = tower->tier + 1; tier < end; tier++) {
        struct purchase purchase = {
            .kind = tower->kind,
            .next_tier = next_is_level ? tower->tier + 1 : tier,
            .at = tower->at,
            .gain = defence_gain(defence, board, tower->kind, tier, tower->at, tower_index),
            .price = price_of_tier(board, tower->kind, tier),
        };
        purse_add(&purchase.price, &levels_price);
        if (tier < kind->level_count) {
            levels_price = purchase.price;
        }
        add(purchases, purchase);
    }
}

void purchases_list(struct purchases *purchases, const struct board *board, struct defence *defence,
                    const struct maze_plan *plan)
{
    const struct bot_style *style = defence->style;

    /* An only-TOWER bot has to build others until it has unlocked its own. */
    bool has_own_tower =
        style->only_tower != NONE && construction_is_open(board, style->only_tower);

    purchases->count = 0;
    list_places(purchases, board, plan);
    score_cells(purchases, board, defence);
    for (int32_t kind = 0; kind < board->content->counts[SECTION_BUILDINGS]; kind++) {
        bool is_wanted = style->only_tower == NONE || kind == style->only_tower ||
                         (!has_own_tower && construction_is_open(board, kind));
        const struct building_kind *building = &board->content->buildings[kind];
        if (is_wanted && kind != style->banned_tower && building->role == ROLE_TOWER &&
            !building->block_only) {
            add_new_towers(purchases, board, defence, plan, kind);
        }
    }
    for (int32_t i = 0; i < board->towers.count; i++) {
        int32_t kind = board->buildings[board->towers.items[i].slot].kind;
        if (!has_own_tower || kind == style->only_tower) {
            add_upgrades(purchases, board, defence, i);
        }
    }
}

struct move purchase_move(const struct purchase *purchase, const struct board *board, int32_t seat)
{
    const struct building *standing = board_building_at(board, purchase->at);
    struct move move = purchase->next_tier == 0 || standing == NULL
                           ? move_build(board, seat, purchase->kind, purchase->at)
                           : move_upgrade(board, seat, standing, purchase->next_tier);

    return 2 * purchase->gain.support > purchase->gain.total
               ? move_because(move, MOTIVE_SUPPORT, 0)
               : move_because(move, MOTIVE_FIRE, (int32_t)purchase->gain.type);
}
