/* Which search a puzzle needs, how the effort is shared among them, and what they then prove. */
#include "solve/solve.h"

#include <stdlib.h>

#include "base/memory.h"
#include "core/build/construction.h"
#include "core/waves/waves.h"
#include "solve/defence_exact.h"
#include "solve/defence_local.h"
#include "solve/route_exact.h"
#include "solve/route_local.h"

#define FORBID(what, command) ((struct omission){what, "Add \"" command "\" to \"forbid\""})

enum {
    FIRST_ANNEALING_TRIALS_PER_WALL = 2000,
    MAX_ORDERS_CHECKED = 720,
};

static int32_t kind_count(const struct board *board)
{
    return board->content->counts[SECTION_BUILDINGS];
}

static bool allows(const struct board *board, enum command_kind kind)
{
    return !command_is_forbidden(board, kind);
}

static bool can_unlock_any(const struct board *board)
{
    for (int32_t kind = 0; kind < kind_count(board); kind++) {
        if (!construction_is_open(board, 0, kind) && construction_is_for_sale(board, kind)) {
            return allows(board, COMMAND_UNLOCK);
        }
    }
    return false;
}

static bool can_sell_any(const struct board *board)
{
    POOL_FOR_EACH (slot, &board->building_pool) {
        if (construction_check_sell(board, 0, board->buildings[slot].at) == REFUSAL_NONE) {
            return allows(board, COMMAND_SELL);
        }
    }
    return false;
}

/* Selling what one has bought, or undoing it, leads to no layout that is not searched. */
static struct omission unsearched_by_either(const struct board *board)
{
    bool has_market = board->content->counts[SECTION_MARKET] > 0;
    bool has_points =
        board_purse(board, 0)->amounts[POINTS] >= price_of_node(board).amounts[POINTS];
    if (!board->ruleset.builds_first) {
        return (struct omission){"build while the wave is on", "Add \"build_first\": true"};
    }
    if (has_market && allows(board, COMMAND_TRADE)) {
        return FORBID("trade", "trade");
    }
    if (has_points && allows(board, COMMAND_NODE)) {
        return FORBID("buy a node", "node");
    }
    if (can_unlock_any(board)) {
        return FORBID("unlock a building", "unlock");
    }
    return can_sell_any(board) ? FORBID("sell what stands at the start", "sell")
                               : (struct omission){0};
}

/* How many the purse buys. No price takes the last life. */
static int32_t count_affordable(const struct board *board, int32_t kind)
{
    struct purse price = price_of_tier(board, 0, kind, 0);
    int32_t count = INT32_MAX;
    for (int32_t i = 0; i < RESOURCE_COUNT; i++) {
        if (price.amounts[i] > 0) {
            count = int_min(count,
                            (board_purse(board, 0)->amounts[i] - (i == LIVES)) / price.amounts[i]);
        }
    }
    return count;
}

/* Whatever closes a cell will do for a wall. This is the kind of which the purse buys the most. */
struct wall_supply {
    int32_t kind; /* or NONE */
    int32_t count;
    bool is_only_kind;
};

static struct wall_supply find_walls(const struct board *board)
{
    struct wall_supply supply = {.kind = NONE, .is_only_kind = true};
    for (int32_t kind = 0; kind < kind_count(board) && allows(board, COMMAND_BUILD); kind++) {
        int32_t count = count_affordable(board, kind);
        if (count > 0 && construction_is_open(board, 0, kind) &&
            board->content->buildings[kind].role != ROLE_TRAP) {
            supply.is_only_kind = supply.kind == NONE;
            supply.kind = count > supply.count ? kind : supply.kind;
            supply.count = int_max(supply.count, count);
        }
    }
    return supply;
}

/* A short annealing gives the exact search a bound. If that cannot finish, annealing goes on. */
static void solve_route(const struct board *board, uint64_t seed, struct effort *effort,
                        struct solution *solution)
{
    struct wall_supply walls = find_walls(board);
    struct route_search search;
    route_search_init(&search, board, walls.count);
    solution->greedy_steps = route_place_greedily(&search, effort);
    effort_begin_stage(effort, (int64_t)search.max_walls * FIRST_ANNEALING_TRIALS_PER_WALL);
    route_anneal(&search, random_stream(seed, 0), effort);
    effort_begin_stage(effort, effort->limit / 2);
    solution->is_proved = route_branch_and_bound(&search, effort);
    if (!solution->is_proved) {
        effort_begin_stage(effort, effort->limit);
        route_anneal(&search, random_stream(seed, 1), effort);
    }
    route_search_trim_best(&search);

    solution->is_found = true;
    solution->value = search.best_steps;
    if (!walls.is_only_kind) {
        solution->unsearched =
            (struct omission){"build more than one kind of thing",
                              "Add \"towers\": [] and \"buildings\": [\"wall\"]"};
    }
    MEMORY_NEW(solution->commands, search.best_wall_count);
    for (int32_t i = 0; i < search.best_wall_count; i++) {
        solution->commands[solution->command_count++] =
            command_make(COMMAND_BUILD, board->content->buildings[walls.kind].label.id,
                         grid_point(&search.grid, search.best_walls[i]));
    }
    route_search_free(&search);
}

static struct omission unsearched_by_defence(const struct defence_search *search)
{
    const struct board *board = search->start;
    for (int32_t i = 0; i < search->option_count; i++) {
        if (board->content->buildings[search->options[i].kind].role == ROLE_PLATFORM) {
            return (struct omission){"put a tower on a platform that was bought",
                                     "Give a list of \"buildings\" with no platform"};
        }
    }
    if (board->ruleset.builds_first && waves_start_period_ticks(board) == NONE) {
        return (struct omission){"time the call of the wave",
                                 "Keep the usual periods of scans and pulses"};
    }
    if (allows(board, COMMAND_TARGET)) {
        return FORBID("set a tower's priority", "target");
    }
    if (board->effect_totals[EFFECT_REPEAT_COST] != 0) {
        return (struct omission){"pay prices that change",
                                 "Remove the relic, rank or twist that changes them"};
    }
    return (struct omission){0};
}

static void take_defence(struct defence_search *search, struct effort *effort,
                         struct solution *solution)
{
    struct effort checking = effort_make(effort->was_stopped ? 0 : MAX_ORDERS_CHECKED, NULL);
    struct order_counts counts = defence_vary_best(search, &checking);
    solution->orders_tried = counts.tried;
    solution->orders_held = counts.held;
    solution->is_found = true;
    solution->value = search->best_gold;
    MEMORY_NEW(solution->commands, search->best.count * (MAX_LEVELS + 1));
    for (int32_t i = 0; i < search->best.count; i++) {
        solution->command_count += defence_search_commands(
            search, search->best.purchases[i], &solution->commands[solution->command_count]);
    }
}

/*
 * One game with each layout finds the answer. The proof is then to build the cheaper ones in
 * every order. If there are too many layouts even for the first, annealing takes over.
 */
static void solve_defence(const struct board *board, uint64_t seed, struct effort *effort,
                          struct solution *solution)
{
    struct defence_search search;
    defence_search_init(&search, board);
    solution->unsearched = unsearched_by_defence(&search);
    effort_begin_stage(effort, effort->limit / 4);
    bool is_small = defence_try_all(&search, ORDER_BY_ROWS, effort);
    effort_begin_stage(effort, effort->limit);
    if (is_small) {
        solution->is_proved = defence_try_all(&search, EVERY_ORDER, effort);
    } else {
        defence_anneal(&search, random_stream(seed, 0), effort);
    }
    if (search.best_gold != NONE) {
        take_defence(&search, effort, solution);
    }
    defence_search_free(&search);
}

static bool check_puzzle(const struct board *board, struct error *error)
{
    if (board->ruleset.listed_waves.count != 1 || board->ruleset.last_wave != 1) {
        return error_set(error, "a puzzle must list exactly one wave");
    }
    if (board->state.drafts.open) {
        return error_set(error, "a puzzle cannot begin with a draft");
    }
    return true;
}

bool solve_puzzle(const struct board *board, struct solve_options options,
                  struct solution *solution, struct error *error)
{
    *solution = (struct solution){.is_route = board->ruleset.goal_route_steps > 0};
    if (!check_puzzle(board, error)) {
        return false;
    }
    int64_t usual_trials = solution->is_route ? SOLVE_ROUTE_TRIALS : SOLVE_DEFENCE_TRIALS;
    struct effort effort =
        effort_make(options.trials > 0 ? options.trials : usual_trials, options.progress);
    (solution->is_route ? solve_route : solve_defence)(board, options.seed, &effort, solution);
    if (solution->unsearched.what == NULL) {
        solution->unsearched = unsearched_by_either(board);
    }
    solution->is_proved = solution->is_proved && solution->unsearched.what == NULL;
    solution->trials = effort.trials;
    return true;
}

void solution_free(struct solution *solution)
{
    free(solution->commands);
    *solution = (struct solution){0};
}
