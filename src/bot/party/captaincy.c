#include "bot/party/captaincy.h"

#include <stdlib.h>

#include "base/memory.h"
#include "core/coop/captains.h"
#include "core/state/occupancy.h"

enum {
    /* How often it thinks while there is danger or a task, and how often otherwise. */
    ALERT_GAP_TICKS = TICKS_PER_SECOND / 2,
    RESTING_GAP_TICKS = 5 * TICKS_PER_SECOND,

    /* The pace that it expects of the fastest enemy: ticks to cross a cell. */
    ENEMY_CELL_TICKS = 5,

    /* It wants this much time in hand on the way, and this much to get off a route afterwards. */
    SPARE_TICKS = TICKS_PER_SECOND / 2,
    ESCAPE_TICKS = 2 * TICKS_PER_SECOND,

    /* A place must be this much better than the present one. */
    WORTH_MOVING_PCT = 130,

    /* It tries so many goals, and gives up the cells round one whose way is not clear. */
    MAX_TRIES = 5,
    GIVEN_UP_TENTHS = 20,

    /* Takes in the eight cells around, which is a captain's reach for a friend or a chest. */
    ARM_TENTHS = 15,
};

/* Each outweighs any number of the one before, and all the towers that a cell can reach. */
static const int64_t jam_worth = INT64_C(1) << 38;
static const int64_t chest_worth = INT64_C(1) << 44;
static const int64_t fallen_bot_worth = INT64_C(1) << 49;
static const int64_t fallen_person_worth = INT64_C(1) << 53;

void captaincy_free(struct captaincy *captaincy)
{
    free(captaincy->worths);
    free(captaincy->clear_ticks);
    field_free(&captaincy->field);
    *captaincy = (struct captaincy){.seat = captaincy->seat};
}

static const struct captain *own_captain(const struct captaincy *captaincy,
                                         const struct board *board)
{
    return &board_member(board, captaincy->seat)->captain;
}

static bool has_walker(const struct board *board, int32_t cell)
{
    return board->occupants[cell].count[LAYER_GROUND] > 0;
}

static bool is_safe(const struct board *board, int32_t cell)
{
    return cell == board->base || (!board->on_route[cell] && !has_walker(board, cell));
}

/* Until an enemy may next come out of a spawn. */
static int32_t spawn_clear_ticks(const struct board *board)
{
    const struct waves *waves = &board->state.waves;
    int32_t left = 0;

    for (int32_t i = 0; i < waves->open_count; i++) {
        left = int_add(left, waves->open[i].enemies_left);
    }
    if (left > board->enemies.pool.active) {
        return 0;
    }
    return waves->countdown_ticks != NONE ? waves->countdown_ticks : MAX_GAME_TICKS;
}

/* Follows an enemy's way to the base, for as long as it would be the first to come. */
static void trace_enemy(struct captaincy *captaincy, const struct board *board, int32_t cell,
                        int32_t ticks)
{
    for (; cell != board->base && ticks < captaincy->clear_ticks[cell]; ticks += ENEMY_CELL_TICKS) {
        captaincy->clear_ticks[cell] = ticks;
        if (board->field.steps[cell] == FIELD_UNREACHED) {
            return;
        }
        cell = grid_step(&board->grid, cell, field_direction(&board->field, &board->grid, cell));
        ticks = has_walker(board, cell) ? MAX_GAME_TICKS : ticks; /* that one is traced too */
    }
}

static void trace_enemies(struct captaincy *captaincy, const struct board *board)
{
    for (int32_t cell = 0; cell < board->grid.cell_count; cell++) {
        captaincy->clear_ticks[cell] = MAX_GAME_TICKS;
    }
    for (int32_t cell = 0; cell < board->grid.cell_count; cell++) {
        if (has_walker(board, cell)) {
            trace_enemy(captaincy, board, cell, 0);
        }
    }
    for (int32_t i = 0; i < board->route_count; i++) {
        trace_enemy(captaincy, board, grid_index(&board->grid, board->routes[i].spawn),
                    spawn_clear_ticks(board));
    }
}

/* Whether another captain is within reach of it, or is on the way there. */
static bool is_seen_to(const struct captaincy *captaincy, const struct board *board,
                       struct point at, int32_t reach_tenths)
{
    for (int32_t seat = 0; seat < board_party_size(board); seat++) {
        const struct captain *other = &board_member(board, seat)->captain;
        if (seat != captaincy->seat && !other->is_down &&
            within_tenths(other->goal, at, reach_tenths)) {
            return true;
        }
    }
    return false;
}

static void add_task(struct captaincy *captaincy, const struct board *board, struct point centre,
                     int32_t reach_tenths, int64_t worth)
{
    struct bounds bounds = occupancy_bounds(board, centre, reach_tenths);

    if (is_seen_to(captaincy, board, centre, reach_tenths)) {
        return;
    }
    for (struct point at = bounds.first; at.y <= bounds.last.y; at.y++) {
        for (at.x = bounds.first.x; at.x <= bounds.last.x; at.x++) {
            captaincy->worths[grid_index(&board->grid, at)] +=
                within_tenths(centre, at, reach_tenths) ? worth : 0;
        }
    }
}

static bool stays_jammed(const struct board *board, const struct building *tower)
{
    return tower->tower.jammed_until_tick > board->state.tick + ESCAPE_TICKS;
}

static void add_tasks(struct captaincy *captaincy, const struct board *board)
{
    const struct party *party = &board->state.party;
    int32_t reach_tenths = board->content->rules.coop.captain.reach_tenths;

    /* A tower is as busy as the damage that it has dealt. Its price stands in while it is new. */
    for (int32_t i = 0; i < board->towers.count; i++) {
        const struct building *tower = &board->buildings[board->towers.items[i].slot];
        add_task(captaincy, board, tower->at, reach_tenths,
                 stays_jammed(board, tower)
                     ? jam_worth
                     : int_add(int_saturate(tower->tally.damage), tower->paid.amounts[GOLD]));
    }
    for (int32_t i = 0; i < party->chest_count; i++) {
        add_task(captaincy, board, party->chests[i].at, ARM_TENTHS, chest_worth);
    }
    for (int32_t seat = 0; seat < board_party_size(board); seat++) {
        const struct member *member = board_member(board, seat);
        if (member->captain.is_down) {
            add_task(captaincy, board, member->captain.at, ARM_TENTHS,
                     member->presence == PRESENCE_HERE ? fallen_person_worth : fallen_bot_worth);
        }
    }
}

/* It steps onto a route only for a task that is done on arrival, and then prefers a safe cell. */
static void rate_cells(struct captaincy *captaincy, const struct board *board)
{
    int32_t here = grid_index(&board->grid, own_captain(captaincy, board)->at);

    MEMORY_CLEAR(captaincy->worths, board->grid.cell_count);
    add_tasks(captaincy, board);
    field_compute(&captaincy->field, board_foot_grid(board), board->base);
    for (int32_t cell = 0; cell < board->grid.cell_count; cell++) {
        int64_t *worth = &captaincy->worths[cell];
        if (captaincy->field.steps[cell] == FIELD_UNREACHED && cell != here) {
            *worth = NONE;
        } else if (!is_safe(board, cell)) {
            *worth = *worth >= jam_worth ? *worth / 2 : NONE;
        }
    }
}

static bool is_way_clear(const struct captaincy *captaincy, const struct board *board, int32_t goal)
{
    struct captain_route route =
        captain_find_route(board, captaincy->seat, grid_point(&board->grid, goal));
    int32_t speed = board->content->rules.coop.captain.speed;
    int32_t cell = grid_index(&board->grid, route.from);
    int32_t ticks = SPARE_TICKS;

    for (int32_t i = 0; i < route.length_steps; i++) {
        cell = grid_step(&board->grid, cell, route.directions[i]);
        ticks = SPARE_TICKS + int_saturate((int64_t)(i + 1) * 100 * TICKS_PER_SECOND / speed);
        if (captaincy->clear_ticks[cell] <= ticks) {
            return false;
        }
    }
    return route.length_steps != NONE &&
           (is_safe(board, goal) || captaincy->clear_ticks[goal] > int_add(ticks, ESCAPE_TICKS));
}

/* The cell that is worth most, if that is more than `least`; of equals the nearest. Or NONE. */
static int32_t best_cell(const struct captaincy *captaincy, const struct board *board,
                         int64_t least)
{
    struct point from = own_captain(captaincy, board)->at;
    int32_t best = NONE;
    int32_t best_steps = 0;

    for (int32_t cell = 0; cell < board->grid.cell_count; cell++) {
        if (captaincy->worths[cell] >= least) {
            int32_t steps = point_manhattan_steps(from, grid_point(&board->grid, cell));
            if (captaincy->worths[cell] > least || steps < best_steps) {
                least = captaincy->worths[cell];
                best = cell;
                best_steps = steps;
            }
        }
    }
    return best;
}

static void give_up(struct captaincy *captaincy, const struct board *board, int32_t cell)
{
    struct bounds bounds = occupancy_bounds(board, grid_point(&board->grid, cell), GIVEN_UP_TENTHS);

    for (struct point at = bounds.first; at.y <= bounds.last.y; at.y++) {
        for (at.x = bounds.first.x; at.x <= bounds.last.x; at.x++) {
            captaincy->worths[grid_index(&board->grid, at)] = NONE;
        }
    }
}

static int32_t choose_goal(struct captaincy *captaincy, const struct board *board, int64_t least)
{
    for (int32_t i = 0; i < MAX_TRIES; i++) {
        int32_t cell = best_cell(captaincy, board, least);
        if (cell == NONE || is_way_clear(captaincy, board, cell)) {
            return cell;
        }
        give_up(captaincy, board, cell);
    }
    return NONE;
}

/* The safe cell with the shortest walk, which may be the captain's own; or else the base. */
static int32_t nearest_refuge(struct captaincy *captaincy, const struct board *board)
{
    const int32_t *steps = captaincy->field.steps;
    int32_t best = NONE;

    field_compute(&captaincy->field, board_foot_grid(board),
                  grid_index(&board->grid, own_captain(captaincy, board)->at));
    for (int32_t cell = 0; cell < board->grid.cell_count; cell++) {
        if (steps[cell] != FIELD_UNREACHED && is_safe(board, cell) &&
            (best == NONE || steps[cell] < steps[best])) {
            best = cell;
        }
    }
    return best != NONE ? best : board->base;
}

static void make_room(struct captaincy *captaincy, const struct board *board)
{
    if (captaincy->cell_count != board->grid.cell_count) {
        captaincy_free(captaincy);
        captaincy->cell_count = board->grid.cell_count;
        MEMORY_NEW(captaincy->worths, captaincy->cell_count);
        MEMORY_NEW(captaincy->clear_ticks, captaincy->cell_count);
        field_init(&captaincy->field, &board->grid);
    }
}

static bool is_alert(const struct board *board, const struct captain *captain)
{
    bool is_alert = !point_equal(captain->at, captain->goal) ||
                    !is_safe(board, grid_index(&board->grid, captain->at)) ||
                    board->state.party.chest_count > 0;

    for (int32_t seat = 0; !is_alert && seat < board_party_size(board); seat++) {
        is_alert = board_member(board, seat)->captain.is_down;
    }
    for (int32_t i = 0; !is_alert && i < board->towers.count; i++) {
        is_alert = stays_jammed(board, &board->buildings[board->towers.items[i].slot]);
    }
    return is_alert;
}

bool captaincy_move(struct captaincy *captaincy, const struct board *board, struct move *move)
{
    const struct captain *captain = own_captain(captaincy, board);
    int32_t since_ticks = int_abs(board->state.tick - captaincy->thought_tick);

    if (!board->ruleset.is_coop || captain->is_down || since_ticks < ALERT_GAP_TICKS ||
        (since_ticks < RESTING_GAP_TICKS && !is_alert(board, captain))) {
        return false;
    }
    make_room(captaincy, board);
    captaincy->thought_tick = board->state.tick;
    trace_enemies(captaincy, board);
    rate_cells(captaincy, board);

    int32_t present = grid_index(&board->grid, captain->goal);
    int64_t worth = captaincy->worths[present];
    bool can_stay = worth != NONE && is_way_clear(captaincy, board, present);
    int32_t goal = choose_goal(captaincy, board, can_stay ? worth * WORTH_MOVING_PCT / 100 : 0);
    if (goal == NONE) {
        goal = can_stay ? present : nearest_refuge(captaincy, board);
    }
    *move = move_make(captaincy->seat, COMMAND_WALK, NULL, grid_point(&board->grid, goal));
    return goal != present && move_is_legal(board, move);
}
