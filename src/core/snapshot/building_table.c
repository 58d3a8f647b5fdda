/* The fields of a building, with its tower and shot or its camp and worker, and of an undo. */
#include "core/build/construction.h"
#include "core/build/layout.h"
#include "core/combat/targeting.h"
#include "core/snapshot/tables.h"

#define TOWERS_ONLY .only = 1 << ROLE_TOWER
#define CAMPS_ONLY .only = 1 << ROLE_CAMP

const struct state_field purse_fields[] = {
    {AT(purse, amounts[GOLD]), AMOUNT, KEY(5, "gold")},
    {AT(purse, amounts[WOOD]), AMOUNT, KEY(6, "wood")},
    {AT(purse, amounts[STONE]), AMOUNT, KEY(7, "stone")},
    {AT(purse, amounts[CRYSTAL]), AMOUNT, KEY(8, "crystal")},
    {AT(purse, amounts[POINTS]), AMOUNT, KEY(9, "points")},
    {AT(purse, amounts[LIVES]), AMOUNT, KEY(4, "lives")},
    {0},
};

const struct state_field tally_fields[] = {
    {AT(tally, damage), NUMBER(0, INT64_MAX / 2), KEY(18, "dealt"), TOWERS_ONLY},
    {AT(tally, shots), AMOUNT, KEY(16, "shots"), TOWERS_ONLY},
    {AT(tally, kills), AMOUNT, KEY(17, "kills"), TOWERS_ONLY},
    {AT(tally, gathered), AMOUNT, KEY(21, "gathered"), CAMPS_ONLY},
    {AT(tally, spent_gold), AMOUNT},
    {0},
};

static const struct state_field load_fields[] = {
    {AT(load, deposit), CHOICE(deposit_names), KEY(1, "deposit")},
    {AT(load, units), NUMBER(0, MAX_LOAD_UNITS), KEY(2, "units")},
    {0},
};

static bool has_node(const struct state_cursor *at)
{
    const struct worker *worker = at->record;
    return worker->state != WORKER_RESTING && worker->state != WORKER_CUT_OFF;
}

static bool is_step_ahead(const struct state_cursor *at)
{
    return at->index >= ((const struct worker *)at->record)->steps_taken;
}

static bool check_route(struct board *board, const struct state_cursor *at)
{
    const struct worker *worker = at->record;
    struct point reached = worker->at;
    bool is_sound = worker->steps_taken <= worker->step_count;
    for (int32_t step = worker->steps_taken; step < worker->step_count && is_sound; step++) {
        reached = point_step(reached, worker->route[step]);
        is_sound = board_contains(board, reached);
    }
    return is_sound;
}

static const struct state_field worker_fields[] = {
    {SHOWN(worker, load.units), AMOUNT, KEY(4, "load")},
    {AT(worker, state), CHOICE(worker_state_names), KEY(1, "state")},
    {AT(worker, at), POINT, KEY(2, "at")},
    {AT(worker, node), POINT, KEY(3, "node"), .shown_if = has_node},
    {AT(worker, load), RECORD(load_fields)},
    {AT(worker, harvest_ticks_left), TICK},
    {AT(worker, walked_units), AMOUNT, KEY(5, "walked")},
    {AT(worker, route_units), AMOUNT, KEY(6, "route")},
    {AT(worker, step_units), NUMBER(0, CELL_UNITS - 1)},
    {AT(worker, step_count), NUMBER(0, MAX_WORKER_ROUTE_STEPS)},
    {AT(worker, steps_taken), NUMBER(0, MAX_WORKER_ROUTE_STEPS)},
    {LIST_BY(worker, step_count), .then = check_route,
     ITEM(EACH(worker, route), NUMBER(0, DIRECTION_COUNT - 1), .saved_if = is_step_ahead)},
    {0},
};

static const struct state_field camp_fields[] = {
    {AT(building, camp.worker), RECORD(worker_fields), KEY(19, "worker")},
    {AT(building, camp.delivery_tick), TICK},
    {AT(building, camp.queued), NUMBER(0, MAX_QUEUED_LOADS)},
    {LIST_BY(building, camp.queued), ITEM(EACH(building, camp.queue), RECORD(load_fields)),
     KEY(20, "queue")},
    {0},
};

static struct state_value id(const struct state_cursor *at)
{
    return (struct state_value){.number = board_building_id(at->board, at->record)};
}

static struct state_value level(const struct state_cursor *at)
{
    return (struct state_value){.number = board_level_of(at->board, at->record)};
}

static struct state_value refund(const struct state_cursor *at)
{
    return (struct state_value){.number = price_refund(at->board, at->record).amounts[GOLD]};
}

static struct state_value specialisation(const struct state_cursor *at)
{
    const struct building *building = at->record;
    bool has_one = building->tier >= board_kind_of(at->board, building)->level_count;
    return (struct state_value){.text =
                                    has_one ? board_tier_of(at->board, building)->label.id : NULL};
}

static void suggest_specialisations(const struct content *content, uint32_t roles,
                                    struct suggestion *texts)
{
    for (int32_t i = 0; i < content->counts[SECTION_BUILDINGS]; i++) {
        const struct building_kind *kind = &content->buildings[i];
        for (int32_t k = 0; k < kind->specialisation_count && (roles >> kind->role & 1); k++) {
            suggest_offer(texts, kind->tiers[kind->level_count + k].label.id);
        }
    }
}

static bool is_camp(const struct state_cursor *at)
{
    return board_kind_of(at->board, at->record)->role == ROLE_CAMP;
}

static const struct state_field building_fields[] = {
    {DERIVED(id), AMOUNT, KEY(1, "id")},
    {DERIVED(level), AMOUNT, KEY(4, "level")},
    {DERIVED(specialisation), TEXT, KEY(5, "specialisation"), .suggest = suggest_specialisations},
    {DERIVED(refund), AMOUNT, KEY(6, "refund")},

    {AT(building, kind), ID(SECTION_BUILDINGS), KEY(2, "kind")},
    {AT(building, tier), AMOUNT},
    {AT(building, platform), ID(SECTION_BUILDINGS), OR_NONE, .roles = 1 << ROLE_PLATFORM,
     KEY(12, "platform"), TOWERS_ONLY},
    {AT(building, at), POINT, KEY(3, "at")},
    {AT(building, paid), RECORD(purse_fields)},
    {AT(building, tally), GROUP(tally_fields)},
    {GROUP(camp_fields), .saved_if = is_camp, CAMPS_ONLY},
    {AT(building, owner), MEMBER, COOP_ONLY, KEY(22, "owner")},
    {0},
};

static void grow_buildings(struct board *board, int32_t slot)
{
    MEMORY_RESERVE(board->buildings, board->building_capacity, slot + 1);
}

static void *locate_building(const struct state_cursor *at)
{
    return &at->board->buildings[at->index];
}

static bool has_tier(const struct building_kind *kind, int32_t tier)
{
    return tier < kind->level_count + kind->specialisation_count;
}

static bool is_possible(const struct board *board, const struct building *building)
{
    const struct building_kind *kind = board_kind_of(board, building);
    return has_tier(kind, building->tier) &&
           (building->platform == NONE ||
            (kind->role == ROLE_TOWER &&
             board->content->buildings[building->platform].role == ROLE_PLATFORM));
}

static bool place_building(struct board *board, const struct state_cursor *at)
{
    const struct building *building = at->record;
    struct cell *cell = layout_cell(board, building->at);
    bool is_trap =
        board_kind_of(board, building)->role == ROLE_TRAP; /* a level lays it on either */
    bool is_free = cell->building == NONE &&
                   (cell->terrain == TERRAIN_GROUND || (is_trap && cell->terrain == TERRAIN_ROAD));
    cell->building = at->index;
    return is_free && is_possible(board, building);
}

const struct state_field building_item = {.locate = locate_building,
                                          RECORD(building_fields),
                                          .grow = grow_buildings,
                                          .then = place_building};

static bool check_shot(struct board *board, const struct state_cursor *at)
{
    (void)board;
    const struct shot *shot = &((const struct building *)at->record)->tower.shot;
    return shot->state != SHOT_ACTIVE || shot->landing_tick > shot->fired_tick;
}

/* An enemy's `incoming` is a cache of the damage that shots have reserved. */
static bool reserve_damage(struct board *board, const struct state_cursor *at)
{
    const struct shot *shot = &((const struct building *)at->record)->tower.shot;
    if (pool_holds(&board->enemies.pool, shot->victim)) {
        int32_t *incoming = &board->enemies.records[shot->victim.slot].incoming;
        if (shot->promised > MAX_INCOMING - *incoming) {
            return false;
        }
        *incoming += shot->promised;
    }
    return true;
}

static const struct state_field shot_fields[] = {
    {DERIVED(id), AMOUNT, KEY(1, "tower")},
    {SHOWN(building, at), POINT, KEY(3, "from")},
    {AT(building, tower.shot.victim), HANDLE(enemies.pool), KEY(2, "enemy")},
    {AT(building, tower.shot.aim), POINT, KEY(4, "aim")},
    {AT(building, tower.shot.promised), NUMBER(0, MAX_INCOMING)},
    {AT(building, tower.shot.fired_tick), TICK, KEY(5, "fired_tick")},
    {AT(building, tower.shot.landing_tick), TICK, KEY(6, "landing_tick")},
    {AT(building, tower.shot.ready_tick), TICK},
    {0},
};

static struct state_value awake(const struct state_cursor *at)
{
    return (struct state_value){.number = targeting_has_enemy_near(at->board, at->record)};
}

static struct state_value jammed(const struct state_cursor *at)
{
    const struct tower *tower = &((const struct building *)at->record)->tower;
    return (struct state_value){.number = tower->jammed_until_tick > at->board->state.tick};
}

static const struct state_field tower_fields[] = {
    {UNSAVED, GROUP(building_fields)},
    {DERIVED(awake), FLAG, KEY(10, "awake")},
    {DERIVED(jammed), FLAG, KEY(11, "jammed")},
    {SHOWN(building, tower.weapon.damage), ANY_NUMBER, KEY(13, "damage")},
    {SHOWN(building, tower.weapon.cooldown_ticks), AMOUNT, KEY(14, "cooldown_ticks")},
    {SHOWN(building, tower.weapon.range_tenths), AMOUNT, KEY(15, "range_tenths")},

    {AT(building, tower.priority), CHOICE(priority_names), KEY(7, "priority")},
    {AT(building, tower.target), HANDLE(enemies.pool), KEY(8, "target")},
    {AT(building, tower.streak), NUMBER(0, MAX_RAMP_SHOTS + 1)},
    {AT(building, tower.jammed_until_tick), TICK},
    {AT(building, tower.shot.state), CHOICE(shot_state_names), KEY(9, "shot")},
    {RECORD(shot_fields), .then = check_shot},
    {0},
};

static void *locate_tower(const struct state_cursor *at)
{
    return &at->board->buildings[at->board->towers.items[at->index].slot];
}

static bool has_active_shot(const struct state_cursor *at)
{
    return ((const struct building *)at->record)->tower.shot.state == SHOT_ACTIVE;
}

const struct state_field tower_item = {
    .locate = locate_tower, RECORD(tower_fields), .then = reserve_damage};
const struct state_field shot_item = {
    .locate = locate_tower, RECORD(shot_fields), .shown_if = has_active_shot};

static bool has_replaced(const struct state_cursor *at)
{
    return ((const struct undo *)at->record)->replaced_id != 0;
}

static bool check_replaced(struct board *board, const struct state_cursor *at)
{
    const struct undo *undo = at->record;
    const struct building_kind *kind = &board->content->buildings[undo->replaced_kind];
    return undo->replaced_id <= board->building_pool.last_id &&
           has_tier(kind, undo->replaced_tier) &&
           (kind->role == ROLE_WALL || kind->role == ROLE_PLATFORM);
}

static const struct state_field undo_fields[] = {
    {AT(undo, at), POINT},
    {AT(undo, price), RECORD(purse_fields)},
    {AT(undo, upgraded_from), NUMBER(NONE, MAX_LEVELS - 1)},
    {AT(undo, rubble_until_id), AMOUNT},
    {AT(undo, replaced_id), AMOUNT},
    {AT(undo, replaced_kind), ID(SECTION_BUILDINGS), .saved_if = has_replaced},
    {AT(undo, replaced_tier), AMOUNT, .saved_if = has_replaced, .then = check_replaced},
    {AT(undo, replaced_paid), RECORD(purse_fields), .saved_if = has_replaced},
    {0},
};

static void grow_undos(struct board *board, int32_t index)
{
    MEMORY_RESERVE(board->undos, board->undo_capacity, index + 1);
}

static void *locate_undo(const struct state_cursor *at)
{
    return &at->board->undos[at->index];
}

const struct state_field undo_item = {
    .locate = locate_undo, RECORD(undo_fields), .grow = grow_undos};

static bool is_sale(const struct state_cursor *at)
{
    return ((const struct undo *)at->record)->sold_id != 0;
}

static bool is_sale_of_tower(const struct state_cursor *at)
{
    const struct undo *undo = at->record;
    return is_sale(at) && board_kind_of(at->board, &undo->sold)->role == ROLE_TOWER;
}

static bool check_sold(struct board *board, const struct state_cursor *at)
{
    const struct undo *undo = at->record;
    return undo->sold_id <= board->building_pool.last_id && point_equal(undo->sold.at, undo->at) &&
           is_possible(board, &undo->sold);
}

static const struct state_field sale_fields[] = {
    {AT(undo, sold_id), AMOUNT},
    {AT(undo, sold), RECORD(building_fields), .saved_if = is_sale, .then = check_sold},
    {AT(undo, sold), RECORD(tower_fields), .saved_if = is_sale_of_tower},
    {0},
};

const struct state_field sale_item = {.locate = locate_undo, RECORD(sale_fields)};
