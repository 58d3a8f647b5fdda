#include "core/coop/captains.h"

#include "base/memory.h"
#include "core/combat/enemy.h"
#include "core/economy/payments.h"
#include "core/state/occupancy.h"
#include "core/state/scratch.h"

static struct captain *captain_of(struct board *board, int32_t seat)
{
    return &board->state.party.members[seat].captain;
}

static struct point base_of(const struct board *board)
{
    return grid_point(&board->grid, board->base);
}

static bool can_stand(const struct board *board, struct point at)
{
    return board_foot_grid(board)->open[grid_index(&board->grid, at)];
}

/* A captain reaches what is in its own cell, or in one of the eight around. */
static bool reaches(const struct captain *captain, struct point at)
{
    return !captain->is_down && point_chebyshev_steps(captain->at, at) <= 1;
}

static bool is_free_off_route(const struct board *board, struct point at)
{
    bool is_free = can_stand(board, at) && board->on_route[grid_index(&board->grid, at)] == 0;
    for (int32_t seat = 0; is_free && seat < board_party_size(board); seat++) {
        is_free = !point_equal(board_member(board, seat)->captain.at, at);
    }
    return is_free;
}

/* Of equally near cells the first in reading order; the base if none suits. */
static struct point nearest_cell(const struct board *board, struct point centre,
                                 bool (*suits)(const struct board *board, struct point at))
{
    struct point nearest = base_of(board);
    int64_t least = INT64_MAX;
    for (struct point at = {0, 0}; at.y < board->grid.height; at.y++) {
        for (at.x = 0; at.x < board->grid.width; at.x++) {
            if (point_distance_squared(centre, at) < least && suits(board, at)) {
                nearest = at;
                least = point_distance_squared(centre, at);
            }
        }
    }
    return nearest;
}

static void stop(struct captain *captain)
{
    captain->goal = captain->at;
    captain->step_units = 0;
}

void captains_start(struct board *board)
{
    for (int32_t seat = 0; seat < board_party_size(board); seat++) {
        captain_of(board, seat)->at = nearest_cell(board, base_of(board), is_free_off_route);
        stop(captain_of(board, seat));
    }
}

static struct captain_route find_from(const struct board *board, struct point from,
                                      struct point goal)
{
    struct scratch *scratch = board->scratch;
    int32_t length = walk_find(&scratch->walk, board_foot_grid(board), from, goal,
                               board->grid.cell_count, scratch->directions);
    if (length == WALK_NONE) {
        return (struct captain_route){from, NONE, NULL};
    }
    return (struct captain_route){from, int_max(0, length - !can_stand(board, goal)),
                                  scratch->directions};
}

/* Friends share the maze, and must not be able to shut a captain in for good. */
struct captain_route captain_find_route(const struct board *board, int32_t seat, struct point goal)
{
    struct captain_route route = find_from(board, board_member(board, seat)->captain.at, goal);
    return route.length_steps != NONE ? route : find_from(board, base_of(board), goal);
}

enum refusal captain_check_walk(const struct board *board, int32_t seat, struct point goal)
{
    if (!board->ruleset.is_coop) {
        return REFUSAL_LOCKED;
    }
    if (!board_contains(board, goal)) {
        return REFUSAL_OUT_OF_BOUNDS;
    }
    if (board_member(board, seat)->captain.is_down) {
        return REFUSAL_CAPTAIN_DOWN;
    }
    return captain_find_route(board, seat, goal).length_steps != NONE ? REFUSAL_NONE
                                                                      : REFUSAL_NO_ROUTE;
}

void captain_walk(struct board *board, int32_t seat, struct point goal)
{
    captain_of(board, seat)->at = captain_find_route(board, seat, goal).from;
    captain_of(board, seat)->goal = goal;
}

bool captains_are_near(const struct board *board, struct point at)
{
    int32_t reach_tenths = board->content->rules.coop.captain.reach_tenths;
    for (int32_t seat = 0; seat < board_party_size(board); seat++) {
        const struct captain *captain = &board_member(board, seat)->captain;
        if (!captain->is_down && within_tenths(captain->at, at, reach_tenths)) {
            return true;
        }
    }
    return false;
}

/* Nobody has to wait for a captain to move before building, so one that is built on steps aside. */
static void step_aside(const struct board *board, struct captain *captain)
{
    bool was_still = point_equal(captain->at, captain->goal);
    captain->at = nearest_cell(board, captain->at, can_stand);
    if (was_still) {
        stop(captain);
    }
}

/* Flyers pass overhead, and the base is safe. Of several enemies, the event names the oldest. */
static void check_touch(struct board *board, int32_t seat)
{
    struct captain *captain = captain_of(board, seat);
    int32_t cell = grid_index(&board->grid, captain->at);
    if (captain->is_down || board->state.tick < captain->safe_until_tick || cell == board->base) {
        return;
    }
    const int32_t *ids = board->enemies.pool.ids;
    int32_t oldest = NONE;
    OCCUPANTS_FOR_EACH (slot, board, cell, LAYER_GROUND) {
        oldest = oldest == NONE || ids[slot] < ids[oldest] ? slot : oldest;
    }
    if (oldest != NONE) {
        captain->is_down = true;
        stop(captain);
        emit_enemy(board, EVENT_DOWN, oldest, NONE, 0)->seat = seat;
    }
}

static void advance(const struct board *board, struct captain *captain)
{
    if (point_equal(captain->at, captain->goal)) {
        stop(captain);
        return;
    }
    captain->step_units += board->content->rules.coop.captain.speed * UNITS_PER_TICK_PER_SPEED;
    if (captain->step_units < CELL_UNITS) {
        return;
    }
    captain->step_units -= CELL_UNITS;
    struct captain_route route = find_from(board, captain->at, captain->goal);
    if (route.length_steps > 0) {
        captain->at = point_step(captain->at, route.directions[0]);
    }
    if (route.length_steps <= 1) {
        stop(captain);
    }
}

static void revive(struct board *board, int32_t seat, int32_t helper)
{
    struct captain *captain = captain_of(board, seat);
    captain->is_down = false;
    captain->safe_until_tick = board->state.tick + board->content->rules.coop.captain.grace_ticks;
    struct event *event = emit(board, EVENT_REVIVE, helper, 0);
    event->at = captain->at;
    event->seat = seat;
}

/* Left where it fell, it would only be knocked down again by the next enemy. */
static void pull_clear(const struct board *board, struct captain *fallen,
                       const struct captain *helper)
{
    struct point clear = nearest_cell(board, helper->at, is_free_off_route);
    fallen->at = reaches(helper, clear) ? clear : helper->at;
    stop(fallen);
}

static void revive_friends(struct board *board, int32_t helper)
{
    for (int32_t seat = 0; seat < board_party_size(board); seat++) {
        struct captain *fallen = captain_of(board, seat);
        if (fallen->is_down && reaches(captain_of(board, helper), fallen->at)) {
            pull_clear(board, fallen, captain_of(board, helper));
            revive(board, seat, helper);
            int32_t *count = &board->state.party.members[helper].revive_count;
            *count = int_add(*count, 1);
        }
    }
}

void captains_revive_all(struct board *board)
{
    for (int32_t seat = 0; seat < board_party_size(board); seat++) {
        if (captain_of(board, seat)->is_down) {
            revive(board, seat, NONE);
        }
    }
}

static void free_towers(struct board *board, int32_t seat)
{
    struct point centre = captain_of(board, seat)->at;
    int32_t reach_tenths = board->content->rules.coop.captain.reach_tenths;
    struct bounds bounds = occupancy_bounds(board, centre, reach_tenths);
    for (struct point at = bounds.first; at.y <= bounds.last.y; at.y++) {
        for (at.x = bounds.first.x; at.x <= bounds.last.x; at.x++) {
            int32_t slot = board_cell(board, at)->building;
            if (slot != NONE &&
                board->buildings[slot].tower.jammed_until_tick > board->state.tick &&
                within_tenths(centre, at, reach_tenths)) {
                board->buildings[slot].tower.jammed_until_tick = 0;
                emit_building(board, EVENT_FREED, &board->buildings[slot], 0)->seat = seat;
            }
        }
    }
}

const struct purse *chest_contents(const struct board *board, const struct chest *chest)
{
    const struct coop_rules *rules = &board->content->rules.coop;
    return chest->is_from_boss ? &rules->boss_chest : &rules->elite_chest;
}

void captains_drop_chest(struct board *board, int32_t slot)
{
    struct party *party = &board->state.party;
    int32_t wave = board->enemies.records[slot].wave;
    struct chest chest = {
        .is_from_boss = enemy_kind_of(board, slot)->boss,
        .until_tick = board->state.tick + board->content->rules.coop.chest_ticks,
    };
    bool is_first_elite = enemy_trait_of(board, slot) != NULL && wave > party->elite_chest_wave;
    if ((!chest.is_from_boss && !is_first_elite) || party->chest_count == MAX_CHESTS ||
        purse_is_empty(chest_contents(board, &chest))) {
        return;
    }
    party->elite_chest_wave = chest.is_from_boss ? party->elite_chest_wave : wave;
    chest.at = nearest_cell(board, board_enemy_at(board, slot), can_stand);
    party->chests[party->chest_count++] = chest;
    emit(board, EVENT_CHEST, NONE, chest_contents(board, &chest)->amounts[GOLD])->at = chest.at;
}

/* The first captain that reaches it takes it, for everybody. */
static bool pick_up(struct board *board, const struct chest *chest)
{
    const struct purse *contents = chest_contents(board, chest);
    for (int32_t seat = 0; seat < board_party_size(board); seat++) {
        if (!reaches(captain_of(board, seat), chest->at)) {
            continue;
        }
        for (int32_t i = 0; i < RESOURCE_COUNT; i++) {
            payments_earn(board, (enum resource)i, contents->amounts[i]);
        }
        int32_t *count = &board->state.party.members[seat].chest_count;
        *count = int_add(*count, 1);
        struct event *event = emit(board, EVENT_PICKUP, NONE, contents->amounts[GOLD]);
        event->at = chest->at;
        event->seat = seat;
        return true;
    }
    return false;
}

static void collect_chests(struct board *board)
{
    struct party *party = &board->state.party;
    int32_t kept = 0;
    for (int32_t i = 0; i < party->chest_count; i++) {
        if (!pick_up(board, &party->chests[i]) && board->state.tick < party->chests[i].until_tick) {
            party->chests[kept++] = party->chests[i];
        }
    }
    MEMORY_CLEAR(party->chests + kept, party->chest_count - kept);
    party->chest_count = kept;
}

void captains_step(struct board *board)
{
    for (int32_t seat = 0; seat < board_party_size(board); seat++) {
        struct captain *captain = captain_of(board, seat);
        if (!can_stand(board, captain->at)) {
            step_aside(board, captain);
        }
        /* Before its step as well as after, or it could swap cells with an enemy untouched. */
        check_touch(board, seat);
        advance(board, captain);
        check_touch(board, seat);
    }
    for (int32_t seat = 0; seat < board_party_size(board); seat++) {
        if (!captain_of(board, seat)->is_down) {
            revive_friends(board, seat);
            free_towers(board, seat);
        }
    }
    collect_chests(board);
}
