#include "bot/purchases.h"

#include <stdlib.h>

#include "base/memory.h"
#include "core/build/construction.h"

enum {
    /* Sites that get a full appraisal, for each kind of tower. */
    SHORTLIST = 4,

    /* The heat of no layer is that of the towers, for those who give a boost. */
    HEAT_OF_TOWERS = 0,
};

void purchases_free(struct purchases *purchases)
{
    for (int32_t i = 0; i < COUNT_OF(purchases->heats); i++) {
        heat_free(&purchases->heats[i]);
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

static bool takes_tower(const struct board *board, const struct blueprint *blueprint, int32_t cell)
{
    int32_t slot = board->cells[cell].building;

    if (slot != NONE) {
        enum role role = board_kind_of(board, &board->buildings[slot])->role;
        return role == ROLE_WALL || role == ROLE_PLATFORM;
    }
    return board->cells[cell].terrain == TERRAIN_GROUND && !blueprint->reserved[cell];
}

static void list_places(struct purchases *purchases, const struct board *board,
                        const struct blueprint *blueprint)
{
    MEMORY_RESERVE(purchases->places, purchases->place_capacity, board->grid.cell_count);
    purchases->place_count = 0;
    for (struct point at = {0, 0}; at.y < board->grid.height; at.y++) {
        for (at.x = 0; at.x < board->grid.width; at.x++) {
            if (takes_tower(board, blueprint, grid_index(&board->grid, at))) {
                purchases->places[purchases->place_count++] = at;
            }
        }
    }
}

/* A lane's cells are as hot as its risk, and a little hotter where fire already falls. */
static void warm(struct purchases *purchases, const struct board *board,
                 const struct defence *defence)
{
    for (int32_t i = 0; i < COUNT_OF(purchases->heats); i++) {
        heat_clear(&purchases->heats[i], board->grid.width, board->grid.height);
    }
    for (int32_t i = 0; i < defence->lanes.count; i++) {
        const struct lane *lane = &defence->lanes.items[i];
        int64_t risk = 1;
        for (int32_t foe = 0; foe < FOE_COUNT; foe++) {
            risk += defence->risks[i][foe];
        }
        for (int32_t cell = lane->first; cell < lane->first + lane->count; cell++) {
            int64_t amount = risk + 2 * defence->stretches[cell].worth;
            heat_add(&purchases->heats[1 << lane->layer], defence->lanes.cells[cell], amount);
            heat_add(&purchases->heats[COUNT_OF(purchases->heats) - 1], defence->lanes.cells[cell],
                     amount);
        }
    }
    for (int32_t i = 0; i < board->towers.count; i++) {
        const struct post *post = &defence->posts[i];
        heat_add(&purchases->heats[HEAT_OF_TOWERS],
                 board->buildings[board->towers.items[i].slot].at,
                 post->boost_pct > 0 ? post->worth / 8 : post->worth);
    }
    for (int32_t i = 0; i < COUNT_OF(purchases->heats); i++) {
        heat_seal(&purchases->heats[i]);
    }
}

static void purchase_for_site(struct purchases *purchases, const struct board *board,
                              struct defence *defence, const struct blueprint *blueprint,
                              int32_t kind, struct point at)
{
    struct purchase purchase = {
        .kind = kind,
        .at = at,
        .gain = defence_gain(defence, board, kind, 0, at, NONE),
        .price = price_of_tier(board, kind, 0),
        .is_wall = blueprint->rank[grid_index(&board->grid, at)] > 0,
    };

    if (!construction_is_open(board, kind)) {
        purchase.unlock = board->content->buildings[kind].unlock;
    }
    add(purchases, purchase);
}

static void purchase_for_kind(struct purchases *purchases, const struct board *board,
                              struct defence *defence, const struct blueprint *blueprint,
                              int32_t kind)
{
    const struct tier *tier = &board->content->buildings[kind].tiers[0];
    const struct weapon *weapon = &tier->weapon;
    bool fires = weapon->attack != ATTACK_NONE;
    int32_t layers = fires ? weapon->hits_ground << LAYER_GROUND | weapon->hits_air << LAYER_AIR
                           : HEAT_OF_TOWERS;
    struct site sites[SHORTLIST];
    int32_t count =
        heat_best_sites(&purchases->heats[layers], purchases->places, purchases->place_count,
                        weapon->min_range_tenths,
                        fires ? weapon->range_tenths : tier->boost.radius_tenths, sites, SHORTLIST);

    for (int32_t i = 0; i < count; i++) {
        purchase_for_site(purchases, board, defence, blueprint, kind, sites[i].at);
    }

    /* A platform's boost is not in the heat, so each is looked at. */
    POOL_FOR_EACH (slot, &board->building_pool) {
        const struct building *building = &board->buildings[slot];
        if (fires && construction_is_open(board, kind) &&
            board_kind_of(board, building)->role == ROLE_PLATFORM) {
            purchase_for_site(purchases, board, defence, blueprint, kind, building->at);
        }
    }
}

/* Every tier that the tower can still reach, since a poor level may lead to a good one. */
static void purchase_for_upgrades(struct purchases *purchases, const struct board *board,
                                  struct defence *defence, int32_t post)
{
    const struct building *tower = &board->buildings[board->towers.items[post].slot];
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
            .gain = defence_gain(defence, board, tower->kind, tier, tower->at, post),
            .price = price_of_tier(board, tower->kind, tier),
        };
        purse_add(&purchase.price, &levels_price);
        if (tier < kind->level_count) {
            levels_price = purchase.price;
        }
        add(purchases, purchase);
    }
}

static bool is_allowed(const struct bot_style *style, const struct content *content, int32_t kind)
{
    return content->buildings[kind].role == ROLE_TOWER && !content->buildings[kind].block_only &&
           kind != style->banned_tower;
}

void purchases_list(struct purchases *purchases, const struct board *board, struct defence *defence,
                    const struct blueprint *blueprint)
{
    const struct bot_style *style = defence->style;

    /* A bot of one tower must live on others until it has unlocked its own. */
    bool is_devoted = style->only_tower != NONE && construction_is_open(board, style->only_tower);

    purchases->count = 0;
    list_places(purchases, board, blueprint);
    warm(purchases, board, defence);
    for (int32_t kind = 0; kind < board->content->counts[SECTION_BUILDINGS]; kind++) {
        bool is_wanted = style->only_tower == NONE || kind == style->only_tower ||
                         (!is_devoted && construction_is_open(board, kind));
        if (is_wanted && is_allowed(style, board->content, kind)) {
            purchase_for_kind(purchases, board, defence, blueprint, kind);
        }
    }
    for (int32_t post = 0; post < board->towers.count; post++) {
        int32_t kind = board->buildings[board->towers.items[post].slot].kind;
        if (!is_devoted || kind == style->only_tower) {
            purchase_for_upgrades(purchases, board, defence, post);
        }
    }
}

struct move purchase_move(const struct purchase *purchase, const struct board *board)
{
    const struct building *standing = board_building_at(board, purchase->at);
    struct move move = purchase->next_tier == 0 || standing == NULL
                           ? move_build(board, purchase->kind, purchase->at)
                           : move_upgrade(board, standing, purchase->next_tier);

    return 2 * purchase->gain.support > purchase->gain.total
               ? move_because(move, MOTIVE_SUPPORT, 0)
               : move_because(move, MOTIVE_FIRE, (int32_t)purchase->gain.foe);
}
