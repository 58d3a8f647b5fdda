#include "core/build/construction.h"

#include "base/memory.h"
#include "base/text.h"
#include "core/build/layout.h"
#include "core/build/placement.h"
#include "core/combat/shot.h"
#include "core/economy/effects.h"
#include "core/economy/payments.h"
#include "core/economy/workers.h"
#include "core/state/board.h"

/* Alone, a commander's towers are simply unlocked. In co-op they are open to its player only. */
static bool is_commanders_own(const struct board *board, int32_t seat, int32_t kind)
{
    int32_t index = board->ruleset.is_coop ? board_commander(board, seat) : NONE;
    if (index == NONE) {
        return false;
    }
    const struct commander *commander = &board->content->commanders[index];
    for (int32_t i = 0; i < commander->tower_count; i++) {
        if (commander->towers[i] == kind) {
            return true;
        }
    }
    return effects_unlock_for_seat(board, seat, kind);
}

bool construction_is_open(const struct board *board, int32_t seat, int32_t kind)
{
    const struct building_kind *building = &board->content->buildings[kind];
    bool starts_locked =
        building->locked || building->block_only || ruleset_limits(&board->ruleset, kind);
    return !building_is_square(building) &&
           (board->ruleset.is_all_unlocked || board->state.unlocked[kind] || !starts_locked ||
            is_commanders_own(board, seat, kind));
}

/* Returns the new count. */
static int32_t add_tower(const struct board *board, int32_t seat, int32_t kind, int32_t kinds[],
                         int32_t count)
{
    const struct building_kind *building = &board->content->buildings[kind];
    bool is_new = building->role == ROLE_TOWER && !building->block_only &&
                  construction_is_open(board, seat, kind);
    for (int32_t i = 0; i < count; i++) {
        is_new = is_new && kinds[i] != kind;
    }
    if (is_new) {
        kinds[count++] = kind;
    }
    return count;
}

int32_t construction_first_towers(const struct board *board, int32_t seat,
                                  int32_t kinds[MAX_BUILDING_KINDS])
{
    const struct level *level = board->setup->level;
    int32_t commander = board_commander(board, seat);
    int32_t count = 0;
    for (int32_t i = 0; level != NULL && i < level->open_count; i++) {
        count = add_tower(board, seat, level->open_kinds[i], kinds, count);
    }
    for (int32_t i = 0; commander != NONE && i < board->content->commanders[commander].tower_count;
         i++) {
        count =
            add_tower(board, seat, board->content->commanders[commander].towers[i], kinds, count);
    }
    for (int32_t kind = 0; kind < board->content->counts[SECTION_BUILDINGS]; kind++) {
        count = board->state.unlocked[kind] ? count : add_tower(board, seat, kind, kinds, count);
    }
    return count;
}

bool construction_is_for_sale(const struct board *board, int32_t kind)
{
    const struct building_kind *building = &board->content->buildings[kind];
    return building_is_for_sale(building) && !ruleset_limits(&board->ruleset, kind);
}

void construction_unlock(struct board *board, int32_t kind)
{
    board->state.unlocked[kind] = true;
    emit(board, EVENT_UNLOCK, kind, 0);
}

enum refusal construction_check_build(const struct board *board, int32_t seat, int32_t kind,
                                      struct point at)
{
    enum role role = board->content->buildings[kind].role;
    if (!construction_is_open(board, seat, kind)) {
        return REFUSAL_LOCKED;
    }
    enum refusal refusal = placement_check(board, at, role);
    return refusal == REFUSAL_NONE && role == ROLE_TOWER && construction_is_at_limit(board, seat)
               ? REFUSAL_TOWER_LIMIT
               : refusal;
}

int32_t construction_count_towers(const struct board *board, int32_t seat, int32_t kind)
{
    int32_t count = 0;
    for (int32_t i = 0; i < board->towers.count; i++) {
        const struct building *tower = &board->buildings[board->towers.items[i].slot];
        count +=
            tower->owner == board_place_of(board, seat) && (kind == NONE || tower->kind == kind);
    }
    return count;
}

bool construction_is_at_limit(const struct board *board, int32_t seat)
{
    int32_t limit = effects_tower_limit(board, seat);
    return limit != NONE && construction_count_towers(board, seat, NONE) >= limit;
}

/* Work on a tower while enemies are on the board may keep it from firing, as a jam does. */
static void take_build_time(struct board *board, struct building *building)
{
    int32_t ticks = int_min(board->effect_totals[EFFECT_BUILD_TIME], MAX_CONTENT_TICKS);
    if (ticks > 0 && board->enemies.pool.active > 0 &&
        board_kind_of(board, building)->role == ROLE_TOWER) {
        int32_t *until_tick = &building->tower.jammed_until_tick;
        *until_tick = int_max(*until_tick, board->state.tick + ticks);
        emit_building(board, EVENT_JAM, building, ticks);
    }
}

static void push_undo(struct board *board, struct undo undo)
{
    if (board->ruleset.can_undo) {
        MEMORY_RESERVE(board->undos, board->undo_capacity, board->undo_count + 1);
        board->undos[board->undo_count++] = undo;
    }
}

/* Adds a price to what a building has cost, or with a `sign` of -1 takes it off again. */
static void record_spending(struct board *board, struct building *building,
                            const struct purse *price, int32_t sign)
{
    for (int32_t i = 0; i < RESOURCE_COUNT; i++) {
        purse_change(&building->paid, (enum resource)i, sign * price->amounts[i]);
    }
    int32_t *spent_gold = &board->state.tallies[building->kind].spent_gold;
    *spent_gold = int_max(0, int_add(*spent_gold, sign * price->amounts[GOLD]));
    building->tally.spent_gold = building->paid.amounts[GOLD];
}

void construction_build(struct board *board, int32_t seat, int32_t kind, struct point at,
                        const struct purse *price)
{
    struct undo undo = {
        .at = at,
        .price = *price,
        .upgraded_from = NONE,
        .rubble_until_id = board_cell(board, at)->rubble_until_id,
    };
    const struct building *replaced = board_building_at(board, at);
    if (replaced != NULL) {
        undo.replaced_id = board_building_id(board, replaced);
        undo.replaced_kind = replaced->kind;
        undo.replaced_tier = replaced->tier;
        undo.replaced_paid = replaced->paid;
    }
    push_undo(board, undo);
    struct building *building = layout_add_building(board, kind, at, 0);
    building->owner = board_place_of(board, seat);
    record_spending(board, building, price, 1);
    emit_building(board, EVENT_BUILD, building, 0);
    take_build_time(board, building);
    layout_commit(board);
}

enum refusal construction_check_building(const struct board *board, struct point at)
{
    if (!board_contains(board, at)) {
        return REFUSAL_OUT_OF_BOUNDS;
    }
    return board_building_at(board, at) != NULL ? REFUSAL_NONE : REFUSAL_NOTHING_THERE;
}

static int32_t find_specialisation(const struct building_kind *kind, const char *id)
{
    for (int32_t i = 0; i < kind->specialisation_count; i++) {
        if (text_same(id, kind->tiers[kind->level_count + i].label.id)) {
            return kind->level_count + i;
        }
    }
    return NONE;
}

static bool is_any_specialisation(const struct content *content, const char *id)
{
    for (int32_t kind = 0; kind < content->counts[SECTION_BUILDINGS]; kind++) {
        if (find_specialisation(&content->buildings[kind], id) != NONE) {
            return true;
        }
    }
    return false;
}

enum refusal construction_check_upgrade(const struct board *board, struct point at,
                                        const char *specialisation, int32_t *tier)
{
    const struct building *building = board_building_at(board, at);
    bool named = specialisation[0] != '\0';
    if (building == NULL) {
        return named && !is_any_specialisation(board->content, specialisation)
                   ? REFUSAL_UNKNOWN
                   : construction_check_building(board, at);
    }
    const struct building_kind *kind = board_kind_of(board, building);
    *tier = named ? find_specialisation(kind, specialisation) : building->tier + 1;
    if (*tier == NONE) {
        return REFUSAL_UNKNOWN;
    }
    if (building->tier < kind->level_count - 1) {
        return named ? REFUSAL_LOCKED : REFUSAL_NONE;
    }
    if (building->tier >= kind->level_count || kind->specialisation_count == 0) {
        return REFUSAL_TOP_LEVEL;
    }
    return named ? REFUSAL_NONE : REFUSAL_NEEDS_CHOICE;
}

void construction_upgrade(struct board *board, struct point at, int32_t tier,
                          const struct purse *price)
{
    struct building *building = layout_building(board, at);
    push_undo(board, (struct undo){.at = at, .price = *price, .upgraded_from = building->tier});
    building->tier = tier;
    record_spending(board, building, price, 1);
    emit_building(board, EVENT_UPGRADE, building, tier);
    take_build_time(board, building);
    layout_commit(board);
}

enum refusal construction_check_owner(const struct board *board, int32_t seat,
                                      const struct building *building)
{
    enum role role = board_kind_of(board, building)->role;
    bool is_allowed = building->owner == board_place_of(board, seat) || role == ROLE_WALL ||
                      board_member(board, building->owner)->allows_selling;
    return is_allowed ? REFUSAL_NONE : REFUSAL_NOT_YOURS;
}

enum refusal construction_check_sell(const struct board *board, int32_t seat, struct point at)
{
    const struct building *building = board_building_at(board, at);
    if (building == NULL) {
        return construction_check_building(board, at);
    }
    return building_is_square(board_kind_of(board, building))
               ? REFUSAL_FIXED
               : construction_check_owner(board, seat, building);
}

void construction_sell(struct board *board, struct point at)
{
    const struct building *building = layout_building(board, at);
    struct purse refund = price_refund(board, building);
    int32_t platform = building->platform;
    int32_t owner = building->owner;
    bool solid = board_kind_of(board, building)->role != ROLE_TRAP;
    if (board_has_change(board, REVISION_UNDO_SALE)) {
        push_undo(board, (struct undo){.at = at,
                                       .price = refund,
                                       .upgraded_from = NONE,
                                       .sold_id = board_building_id(board, building),
                                       .sold = *building});
    } else {
        board->undo_count = 0;
    }
    payments_refund(board, owner, &refund);
    emit_building(board, EVENT_SELL, building, refund.amounts[GOLD]);
    layout_remove_building(board, at);
    if (platform != NONE) {
        layout_add_building(board, platform, at, 0)->owner = owner;
    } else if (solid && board->enemies.pool.active > 0) {
        layout_cell(board, at)->rubble_until_id = board->enemies.pool.last_id;
    }
    layout_commit(board);
}

static bool can_undo_purchase(const struct board *board, const struct undo *undo)
{
    const struct building *building = board_building_at(board, undo->at);
    bool closes = undo->replaced_id != 0 || undo->rubble_until_id != 0;
    return building != NULL && undo->upgraded_from < building->tier &&
           !(closes && board->grid.open[grid_index(&board->grid, undo->at)]);
}

static bool can_undo_sale(const struct board *board, const struct undo *undo)
{
    const struct building *left = board_building_at(board, undo->at);
    enum role role = board_kind_of(board, &undo->sold)->role;
    bool closes = role != ROLE_TRAP && board->grid.open[grid_index(&board->grid, undo->at)];
    return board_cell(board, undo->at)->terrain == TERRAIN_GROUND &&
           (left != NULL ? left->kind : NONE) == undo->sold.platform &&
           (!closes || placement_check(board, undo->at, role) == REFUSAL_NONE);
}

/* The undo record is checked against the board, since a snapshot from a peer may hold any. */
enum refusal construction_check_undo(const struct board *board, struct purse *price)
{
    if (!board->ruleset.can_undo) {
        return REFUSAL_LOCKED;
    }
    const struct undo *undo = board_last_undo(board);
    if (undo == NULL) {
        return REFUSAL_NOTHING_TO_UNDO;
    }
    bool is_sale = undo->sold_id != 0;
    *price = is_sale ? undo->price : (struct purse){0};
    bool is_sound = is_sale ? can_undo_sale(board, undo) : can_undo_purchase(board, undo);
    return is_sound ? REFUSAL_NONE : REFUSAL_NOTHING_TO_UNDO;
}

static void undo_sale(struct board *board, const struct undo *undo)
{
    struct building *building =
        layout_add_building(board, undo->sold.kind, undo->at, undo->sold_id);
    *building = undo->sold;
    shot_resume(board, &building->tower.shot);
    workers_resume(board, building);
    emit_building(board, EVENT_UNDO, building, -undo->price.amounts[GOLD]);
}

static void undo_purchase(struct board *board, int32_t seat, const struct undo *undo)
{
    struct building *building = layout_building(board, undo->at);
    payments_refund(board, seat, &undo->price);
    record_spending(board, building, &undo->price, -1);
    emit_building(board, EVENT_UNDO, building, undo->price.amounts[GOLD]);
    if (undo->upgraded_from != NONE) {
        building->tier = undo->upgraded_from;
    } else {
        layout_remove_building(board, undo->at);
        layout_cell(board, undo->at)->rubble_until_id = undo->rubble_until_id;
    }
    if (undo->replaced_id != 0) {
        building = layout_add_building(board, undo->replaced_kind, undo->at, undo->replaced_id);
        building->tier = undo->replaced_tier;
        building->paid = undo->replaced_paid;
        building->tally.spent_gold = building->paid.amounts[GOLD];
    }
}

void construction_undo(struct board *board, int32_t seat)
{
    const struct undo *undo = &board->undos[--board->undo_count];
    if (undo->sold_id != 0) {
        undo_sale(board, undo);
    } else {
        undo_purchase(board, seat, undo);
    }
    layout_commit(board);
}

struct purse price_of_tier(const struct board *board, int32_t seat, int32_t kind, int32_t tier)
{
    struct purse price = board->content->buildings[kind].tiers[tier].cost;
    int32_t each_pct =
        effects_for_seat(board, seat, tier > 0 ? EFFECT_UPGRADE_COST : EFFECT_REPEAT_COST, kind);
    int64_t times = tier > 0 || each_pct == 0 ? 1 : construction_count_towers(board, seat, kind);
    int32_t more_pct = int_min(int_saturate(each_pct * times), MAX_CONTENT_AMOUNT);
    price.amounts[GOLD] = effects_scale(
        price.amounts[GOLD], int_add(effects_for_seat(board, seat, EFFECT_COST, kind), more_pct));
    return price;
}

struct purse price_of_node(const struct board *board)
{
    int64_t first = board->content->rules.economy.node_points;
    int32_t doublings = board->state.nodes_bought / board_party_size(board);
    return (struct purse){.amounts[POINTS] = int_saturate(first << int_min(doublings, 31))};
}

struct purse price_refund(const struct board *board, const struct building *building)
{
    int32_t pct = board->content->rules.economy.refund_pct +
                  effects_for_seat(board, building->owner, EFFECT_REFUND, NONE);
    return purse_scaled(&building->paid, int_clamp(pct, 0, 100));
}
