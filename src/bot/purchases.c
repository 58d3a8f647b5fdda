#include "bot/purchases.h"

#include <stdlib.h>

#include "base/integer.h"
#include "base/memory.h"
#include "bot/party/manners.h"
#include "core/combat/weapon.h"
#include "core/economy/market.h"

enum {
    /* A shortlist is chosen from so many sites, by what platforms, neighbours and effects add. */
    LONGLIST = 40,

    /* By this many waves for each level, a new tower is soon upgraded to it. */
    WAVES_PER_LEVEL = 5,

    /* A tower that hits no layer only boosts others, so its scores are those of the towers. */
    TOWER_SCORES = 0,
};

void purchases_free(struct purchases *purchases)
{
    for (int32_t i = 0; i < COUNT_OF(purchases->scores); i++) {
        cell_scores_free(&purchases->scores[i]);
    }
    free(purchases->items);
    free(purchases->shortlists);
    free(purchases->places);
    free(purchases->platforms);
    *purchases = (struct purchases){0};
}

static void add(struct purchases *purchases, const struct purchase *purchase)
{
    MEMORY_RESERVE(purchases->items, purchases->capacity, purchases->count + 1);
    purchases->items[purchases->count++] = *purchase;
}

static bool takes_tower(const struct board *board, int32_t seat, const struct maze_plan *plan,
                        int32_t cell)
{
    int32_t slot = board->cells[cell].building;

    if (slot != NONE) {
        enum role role = board_kind_of(board, &board->buildings[slot])->role;
        return (role == ROLE_WALL || role == ROLE_PLATFORM) &&
               !manners_is_persons(board, seat, &board->buildings[slot]);
    }
    return board->cells[cell].terrain == TERRAIN_GROUND && !plan->reserved[cell];
}

static void list_places(struct purchases *purchases, const struct board *board, int32_t seat,
                        const struct maze_plan *plan)
{
    MEMORY_RESERVE(purchases->places, purchases->place_capacity, board->grid.cell_count);

    struct point *places = purchases->places;
    int32_t count = 0;

    for (struct point at = {0, 0}; at.y < board->grid.height; at.y++) {
        int32_t cell = grid_index(&board->grid, (struct point){0, at.y});
        for (at.x = 0; at.x < board->grid.width; at.x++, cell++) {
            places[count] = at;
            count += takes_tower(board, seat, plan, cell);
        }
    }
    purchases->place_count = count;
}

/* Under the first rules the scores leave out a platform's boost, so each platform is tried too. */
static void list_platforms(struct purchases *purchases, const struct board *board)
{
    purchases->platform_count = 0;
    if (board_has_change(board, REVISION_BOT_TACTICS)) {
        return;
    }
    MEMORY_RESERVE(purchases->platforms, purchases->platform_capacity, board->building_pool.active);
    POOL_FOR_EACH (slot, &board->building_pool) {
        const struct building *building = &board->buildings[slot];
        if (board_kind_of(board, building)->role == ROLE_PLATFORM) {
            purchases->platforms[purchases->platform_count++] = building->at;
        }
    }
}

/* A path's cells score its risk, and a little more where towers already fire. */
static void score_paths(struct cell_scores *scores, const struct defence *defence, uint32_t layers)
{
    for (int32_t i = 0; i < defence->paths.count; i++) {
        const struct enemy_path *path = &defence->paths.items[i];
        if ((layers >> path->layer & 1) == 0) {
            continue;
        }
        int64_t risk = 1;
        for (int32_t type = 0; type < THREAT_TYPE_COUNT; type++) {
            risk += defence->risks[i][type];
        }
        for (int32_t cell = path->first; cell < path->first + path->count; cell++) {
            cell_scores_add(scores, defence->paths.cells[cell],
                            risk + 2 * defence->path_cells[cell].worth);
        }
    }
}

static void score_towers(struct cell_scores *scores, const struct defence *defence,
                         const struct board *board)
{
    for (int32_t i = 0; i < board->towers.count; i++) {
        const struct tower_rating *rating = &defence->towers[i];
        cell_scores_add(scores, board->buildings[board->towers.items[i].slot].at,
                        rating->boost_pct > 0 ? rating->worth / 8 : rating->worth);
    }
}

static const struct cell_scores *scores_for(struct purchases *purchases, const struct board *board,
                                            uint32_t layers)
{
    struct cell_scores *scores = &purchases->scores[layers];

    if ((purchases->valid_scores >> layers & 1) == 0) {
        purchases->valid_scores |= 1U << layers;
        cell_scores_clear(scores, board->grid.width, board->grid.height);
        if (layers == TOWER_SCORES) {
            score_towers(scores, purchases->defence, board);
        } else {
            score_paths(scores, purchases->defence, layers);
        }
        cell_scores_accumulate(scores);
    }
    return scores;
}

int32_t purchases_site_pct(const struct board *board, int32_t seat, int32_t kind, struct point at)
{
    const struct weapon *plain = &board->content->buildings[kind].tiers[0].weapon;
    struct weapon weapon = weapon_at(board, seat, kind, 0, at);
    int64_t pct = 100 * ((int64_t)weapon.damage + 1) / (plain->damage + 1);

    pct = int_saturate(pct * plain->cooldown_ticks / weapon.cooldown_ticks);
    return int_min(int_saturate(pct * weapon.range_tenths / int_max(plain->range_tenths, 1)),
                   MAX_CONTENT_PCT);
}

/* A partial selection sort, which brings the strongest sites to the front. */
static void rank_by_strength(const struct board *board, int32_t seat, int32_t kind,
                             struct site sites[], int32_t count)
{
    for (int32_t i = 0; i < count; i++) {
        sites[i].score = sites[i].score / 100 * purchases_site_pct(board, seat, kind, sites[i].at);
    }
    for (int32_t first = 0; first < int_min(count, SHORTLIST); first++) {
        for (int32_t i = first + 1; i < count; i++) {
            if (sites[i].score > sites[first].score) {
                struct site better = sites[i];
                sites[i] = sites[first];
                sites[first] = better;
            }
        }
    }
}

static const struct shortlist *shortlist_for(struct purchases *purchases, const struct board *board,
                                             int32_t kind)
{
    struct shortlist *shortlist = &purchases->shortlists[kind];

    if (shortlist->count != NONE) {
        return shortlist;
    }
    const struct tier *tier = &board->content->buildings[kind].tiers[0];
    const struct weapon *weapon = &tier->weapon;
    bool fires = weapon->attack != ATTACK_NONE;
    bool weighs_strength = fires && board_has_change(board, REVISION_BOT_TACTICS);
    struct site sites[LONGLIST];
    int32_t count = cell_scores_best_sites(
        scores_for(purchases, board, fires ? weapon_layers(weapon) : TOWER_SCORES),
        purchases->places, purchases->place_count, weapon->min_range_tenths,
        fires ? weapon->range_tenths : tier->boost.radius_tenths, sites,
        weighs_strength ? LONGLIST : SHORTLIST);

    if (weighs_strength) {
        rank_by_strength(board, purchases->defence->seat, kind, sites, count);
    }
    for (shortlist->count = 0; shortlist->count < int_min(count, SHORTLIST); shortlist->count++) {
        shortlist->sites[shortlist->count] = sites[shortlist->count].at;
    }
    return shortlist;
}

void purchases_rate(struct purchases *purchases, const struct board *board,
                    struct purchase *purchase)
{
    purchase->is_rated = true;
    if (purchase->site_rank != NONE) {
        const struct shortlist *shortlist = shortlist_for(purchases, board, purchase->kind);
        if (purchase->site_rank >= shortlist->count) {
            return;
        }
        purchase->at = shortlist->sites[purchase->site_rank];
    }
    purchase->gain = defence_gain(purchases->defence, board, purchase->kind, purchase->tier,
                                  purchase->at, purchase->tower_index);
    purchase->is_wall = purchase->tower_index == NONE &&
                        purchases->plan->rank[grid_index(&board->grid, purchase->at)] > 0;
}

static void add_new_towers(struct purchases *purchases, const struct board *board, int32_t kind)
{
    int32_t seat = purchases->defence->seat;
    const struct building_kind *tower = &board->content->buildings[kind];
    bool is_open = construction_is_open(board, seat, kind);
    struct purchase purchase = {
        .kind = kind,
        .price = price_of_tier(board, seat, kind, 0),
        .unlock = is_open ? (struct purse){{0}} : tower->unlock,
        .tower_index = NONE,
    };

    for (purchase.site_rank = 0; purchase.site_rank < SHORTLIST; purchase.site_rank++) {
        add(purchases, &purchase);
    }
    if (is_open && tower->tiers[0].weapon.attack != ATTACK_NONE) {
        purchase.site_rank = NONE;
        for (int32_t i = 0; i < purchases->platform_count; i++) {
            purchase.at = purchases->platforms[i];
            add(purchases, &purchase);
        }
    }
}

int64_t purchases_rate_kind(struct purchases *purchases, const struct board *board, int32_t kind)
{
    const struct building_kind *tower = &board->content->buildings[kind];
    const struct shortlist *shortlist = shortlist_for(purchases, board, kind);
    struct defence *defence = purchases->defence;
    int32_t tier = int_min(board->state.waves.number / WAVES_PER_LEVEL, tower->level_count - 1);
    int64_t gold = 1;
    int64_t best = 0;

    for (int32_t level = 0; level <= tier; level++) {
        gold += price_of_tier(board, defence->seat, kind, level).amounts[GOLD];
    }
    for (int32_t i = 0; i < shortlist->count; i++) {
        int64_t gain = defence_gain(defence, board, kind, tier, shortlist->sites[i], NONE).total;
        best = gain > best ? gain : best;
    }
    return best / gold;
}

/* Looks beyond the next upgrade, since a poor level may lead to a good one. */
static void add_upgrades(struct purchases *purchases, const struct board *board,
                         int32_t tower_index)
{
    const struct defence *defence = purchases->defence;
    const struct building *tower = &board->buildings[board->towers.items[tower_index].slot];
    const struct building_kind *kind = board_kind_of(board, tower);
    bool next_is_level = tower->tier + 1 < kind->level_count;
    int32_t end =
        kind->level_count + (defence->style->never_specialises ? 0 : kind->specialisation_count);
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
            .tier = tier,
            .next_tier = next_is_level ? tower->tier + 1 : tier,
            .at = tower->at,
            .site_rank = NONE,
            .tower_index = tower_index,
            .price = price_of_tier(board, defence->seat, tower->kind, tier),
        };
        purse_add(&purchase.price, &levels_price);
        if (tier < kind->level_count) {
            levels_price = purchase.price;
        }
        add(purchases, &purchase);
    }
}

void purchases_list(struct purchases *purchases, const struct board *board, struct defence *defence,
                    const struct maze_plan *plan)
{
    const struct bot_style *style = defence->style;

    /* An only-TOWER bot has to build others until it has unlocked its own. */
    bool has_own_tower =
        style->only_tower != NONE && construction_is_open(board, defence->seat, style->only_tower);
    bool has_room = !construction_is_at_limit(board, defence->seat);

    purchases->count = 0;
    list_places(purchases, board, defence->seat, plan);
    list_platforms(purchases, board);
    purchases->defence = defence;
    purchases->plan = plan;
    purchases->valid_scores = 0;
    MEMORY_RESERVE(purchases->shortlists, purchases->shortlist_capacity,
                   board->content->counts[SECTION_BUILDINGS]);
    for (int32_t kind = 0; kind < board->content->counts[SECTION_BUILDINGS]; kind++) {
        purchases->shortlists[kind].count = NONE;
    }
    for (int32_t kind = 0; has_room && kind < board->content->counts[SECTION_BUILDINGS]; kind++) {
        bool is_wanted = style->only_tower == NONE || kind == style->only_tower ||
                         (!has_own_tower && construction_is_open(board, defence->seat, kind));
        const struct building_kind *building = &board->content->buildings[kind];
        if (is_wanted && kind != style->banned_tower && building->role == ROLE_TOWER &&
            !building->block_only &&
            (construction_is_for_sale(board, kind) ||
             construction_is_open(board, defence->seat, kind))) {
            add_new_towers(purchases, board, kind);
        }
    }
    for (int32_t i = 0; i < board->towers.count; i++) {
        const struct building *tower = &board->buildings[board->towers.items[i].slot];
        if (manners_owns(board, defence->seat, tower) &&
            (!has_own_tower || tower->kind == style->only_tower)) {
            add_upgrades(purchases, board, i);
        }
    }
}

int32_t purchases_supplier(const struct board *board, enum resource resource)
{
    for (int32_t trade = 0; trade < board->content->counts[SECTION_MARKET]; trade++) {
        const struct trade *entry = &board->content->trades[trade];
        struct purse gold_alone = {.amounts[GOLD] = entry->cost.amounts[GOLD]};
        if (entry->gain.amounts[resource] > 0 && purse_covers(&gold_alone, &entry->cost) &&
            market_check(board, trade) == REFUSAL_NONE) {
            return trade;
        }
    }
    return NONE;
}

/* The trade for a material that the command lacks, or else the command. */
static struct move with_materials(const struct board *board, struct move move)
{
    const struct purse *purse = board_purse(board, move.command.seat);

    if (board->content->counts[SECTION_MARKET] == 0 ||
        command_check(board, &move.command) != REFUSAL_TOO_POOR) {
        return move;
    }
    struct purse price = command_price(board, &move.command);
    for (enum resource resource = WOOD; resource < RESOURCE_COUNT; resource++) {
        int32_t trade = price.amounts[resource] > purse->amounts[resource]
                            ? purchases_supplier(board, resource)
                            : NONE;
        if (trade != NONE) {
            return move_trade(board, move.command.seat, trade);
        }
    }
    return move;
}

struct move purchase_move(const struct purchase *purchase, const struct board *board, int32_t seat)
{
    const struct building *standing = board_building_at(board, purchase->at);
    struct move move = purchase->next_tier == 0 || standing == NULL
                           ? move_build(board, seat, purchase->kind, purchase->at)
                           : move_upgrade(board, seat, standing, purchase->next_tier);

    return with_materials(board,
                          2 * purchase->gain.support > purchase->gain.total
                              ? move_because(move, MOTIVE_SUPPORT, 0)
                              : move_because(move, MOTIVE_FIRE, (int32_t)purchase->gain.type));
}
