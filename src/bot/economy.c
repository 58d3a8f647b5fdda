#include "bot/economy.h"

#include "base/integer.h"
#include "base/quotient.h"
#include "bot/party/manners.h"
#include "core/build/construction.h"
#include "core/build/placement.h"

enum {
    /* Of a board with more, those first in reading order are used. */
    MAX_NODES = 96,

    /* A walk among buildings is this much longer than the straight way. */
    DETOUR_PCT = 140,

    /* Yields are in tenths, since a load that one wave does not finish counts in the next. */
    TENTHS = 10,

    NODE_SEARCH_CELLS = 3,

    /* Farther than any node. */
    USED_UP_STEPS = 4 * MAX_BOARD_SIDE,
};

/* When each habit invests in camps. */
static const struct {
    int32_t payback_waves;
    int32_t max_share_pct; /* of the gold in towers */
} investment_limits[] = {
    [ECONOMY_BALANCED] = {8, 50},
    [ECONOMY_KEEN] = {8, 80},
    [ECONOMY_MODEST] = {5, 20},
    [ECONOMY_NONE] = {0, 0},
    [ECONOMY_ALL] = {MAX_WAVE, MAX_CONTENT_AMOUNT},
};

/* Arrays of small numbers, so that the search for the nearest becomes a vector loop. */
struct resource_nodes {
    int16_t xs[MAX_NODES];
    int16_t ys[MAX_NODES];
    enum deposit deposits[MAX_NODES];
    int32_t count;
};

/* An estimate of one wave's gathering, built up camp by camp. */
struct harvest {
    const struct resource_nodes *nodes;
    int32_t left_tenths[MAX_NODES]; /* of each node's quota */
    int16_t extra_steps[MAX_NODES]; /* USED_UP_STEPS, or 0 */
    int32_t wave_ticks;
    struct purse yield_tenths;
};

static struct point node_at(const struct resource_nodes *nodes, int32_t node)
{
    return (struct point){nodes->xs[node], nodes->ys[node]};
}

static void set_left(struct harvest *harvest, int32_t node, int32_t tenths)
{
    harvest->left_tenths[node] = tenths;
    harvest->extra_steps[node] = tenths > 0 ? 0 : USED_UP_STEPS;
}

/* Fills in `nodes`, and borrows them. */
static void begin_harvest(struct harvest *harvest, struct resource_nodes *nodes,
                          const struct board *board)
{
    const struct rules *rules = &board->content->rules;
    int32_t steps = board->route_count > 0 ? board->routes[0].length_steps : 0;

    *harvest = (struct harvest){
        .nodes = nodes,
        .wave_ticks = board->ruleset.wave_trigger == TRIGGER_PULSE
                          ? rules->versus.pulse_ticks
                          : int_min(rules->waves.spawn_ticks + steps * NOMINAL_CELL_TICKS / 2,
                                    rules->waves.countdown_ticks),
    };
    nodes->count = 0;
    for (int32_t cell = 0, end = board->grid.cell_count; cell < end; cell++) {
        if (terrain_is_node(board->cells[cell].terrain) && nodes->count < MAX_NODES) {
            enum deposit deposit = terrain_deposit(board->cells[cell].terrain);
            int32_t quota =
                rules->economy.deposits[deposit].quota + board->effect_totals[EFFECT_QUOTA];
            struct point at = grid_point(&board->grid, cell);
            int32_t node = nodes->count++;
            nodes->xs[node] = (int16_t)at.x;
            nodes->ys[node] = (int16_t)at.y;
            nodes->deposits[node] = deposit;
            set_left(harvest, node, quota * TENTHS);
        }
    }
}

static int16_t smaller(int16_t a, int16_t b)
{
    return (int16_t)(a < b ? a : b);
}

static int16_t difference(int16_t a, int16_t b)
{
    return (int16_t)((a > b ? a : b) - smaller(a, b));
}

/* The first of the nearest nodes that are not used up, or NONE. */
static int32_t nearest_node(const struct harvest *harvest, struct point from)
{
    const struct resource_nodes *nodes = harvest->nodes;
    int16_t steps[MAX_NODES];
    int16_t least = USED_UP_STEPS;
    int16_t first = MAX_NODES;

    for (int32_t i = 0; i < nodes->count; i++) {
        steps[i] = (int16_t)(difference(nodes->xs[i], (int16_t)from.x) +
                             difference(nodes->ys[i], (int16_t)from.y) + harvest->extra_steps[i]);
        least = smaller(steps[i], least);
    }
    for (int16_t i = 0, end = (int16_t)nodes->count; i < end; i++) {
        first = smaller((int16_t)(steps[i] == least ? i : MAX_NODES), first);
    }
    return least < USED_UP_STEPS ? first : NONE;
}

static void add_yield(struct harvest *harvest, const struct purse *each, int32_t tenths)
{
    for (enum resource resource = GOLD; resource < RESOURCE_COUNT; resource++) {
        int32_t *total = &harvest->yield_tenths.amounts[resource];
        if (each->amounts[resource] != 0) {
            *total = int_saturate(*total + (int64_t)each->amounts[resource] * tenths);
        }
    }
}

/* Sends one camp's worker to the nearest nodes in turn, until the wave is over. */
static void work(struct harvest *harvest, const struct board *board, const struct tier *tier,
                 struct point at)
{
    const struct gathering *gathering = &tier->gathering;
    int32_t ticks_left = harvest->wave_ticks;

    add_yield(harvest, &tier->income, TENTHS);
    while (ticks_left > 0) {
        int32_t node = nearest_node(harvest, at);
        if (node == NONE) {
            break;
        }
        int32_t steps =
            int_percent(point_manhattan_steps(at, node_at(harvest->nodes, node)), DETOUR_PCT);
        if (steps > gathering->reach_steps) {
            break;
        }
        int32_t walk_ticks = 2 * (steps - 1) * 100 * TICKS_PER_SECOND / gathering->worker_speed;
        int32_t trip_ticks =
            int_max(gathering->harvest_ticks + walk_ticks, gathering->process_ticks);
        int32_t left_tenths = harvest->left_tenths[node];
        int32_t load = int_min(gathering->load, (left_tenths + TENTHS - 1) / TENTHS);
        int32_t tenths = int_min(left_tenths, ticks_left * load * TENTHS / trip_ticks);

        set_left(harvest, node, left_tenths - tenths);
        ticks_left =
            left_tenths > tenths
                ? 0
                : ticks_left - (int32_t)quotient((int64_t)tenths * trip_ticks, load * TENTHS);
        add_yield(harvest,
                  &board->content->rules.economy.deposits[harvest->nodes->deposits[node]].yield,
                  tenths);
    }
}

static const struct building *camp_of(const struct board *board, int32_t camp_index)
{
    return &board->buildings[board->camps.items[camp_index].slot];
}

/* A camp of another seat only uses up the nodes. */
static void work_camp(struct harvest *harvest, const struct board *board, int32_t seat,
                      const struct building *camp, int32_t tier)
{
    struct purse before = harvest->yield_tenths;

    if (camp->camp.worker.state != WORKER_CUT_OFF) {
        work(harvest, board, &board_kind_of(board, camp)->tiers[tier], camp->at);
    }
    if (!manners_owns(board, seat, camp)) {
        harvest->yield_tenths = before;
    }
}

/* The camps from the one at `first` on, as they stand. */
static void work_rest(struct harvest *harvest, const struct board *board, int32_t seat,
                      int32_t first)
{
    for (int32_t i = first; i < board->camps.count; i++) {
        work_camp(harvest, board, seat, camp_of(board, i), camp_of(board, i)->tier);
    }
}

struct purse economy_income(const struct board *board, int32_t seat)
{
    struct resource_nodes nodes;
    struct harvest harvest;

    begin_harvest(&harvest, &nodes, board);
    work_rest(&harvest, board, seat, 0);

    struct purse income = purse_scaled(&harvest.yield_tenths, 100 / TENTHS);
    purse_add(&income, &board->ruleset.income);
    return income;
}

struct investment_search {
    const struct board *board;
    const struct maze_plan *plan;
    const struct budget *budget;
    struct harvest today; /* after the camps that stand have worked */
    struct investment best;
};

/* Notes an investment with this harvest if it pays back soonest so far, and says if so. */
static bool consider(struct investment_search *search, const struct harvest *after,
                     struct purse price)
{
    const struct budget *budget = search->budget;
    int64_t gain_tenths = (int64_t)budget_gold_of(budget, &after->yield_tenths) -
                          budget_gold_of(budget, &search->today.yield_tenths);

    if (gain_tenths <= 0) {
        return false;
    }
    int32_t payback_tenths =
        int_saturate((int64_t)budget_gold_of(budget, &price) * TENTHS * TENTHS / gain_tenths);
    if (payback_tenths >= search->best.payback_tenths) {
        return false;
    }
    search->best.price = price;
    search->best.payback_tenths = payback_tenths;
    return true;
}

static bool is_free_site(const struct board *board, const struct maze_plan *plan, struct point at)
{
    return board_contains(board, at) && board_cell(board, at)->terrain == TERRAIN_GROUND &&
           !plan->reserved[grid_index(&board->grid, at)] &&
           placement_check(board, at, ROLE_CAMP) == REFUSAL_NONE;
}

static void consider_kind(struct investment_search *search, int32_t kind)
{
    const struct board *board = search->board;
    struct purse price = price_of_tier(board, search->budget->seat, kind, 0);

    if (!construction_is_open(board, search->budget->seat, kind)) {
        purse_add(&price, &board->content->buildings[kind].unlock);
    }
    if (!budget_has_materials(search->budget, board, &price)) {
        return;
    }
    for (int32_t i = 0; i < search->today.nodes->count; i++) {
        for (int32_t way = 0; search->today.left_tenths[i] > 0 && way < DIRECTION_COUNT; way++) {
            struct point at = point_step(node_at(search->today.nodes, i), way);
            if (is_free_site(board, search->plan, at)) {
                struct harvest after = search->today;
                work(&after, board, &board->content->buildings[kind].tiers[0], at);
                if (consider(search, &after, price)) {
                    search->best.move = move_build(board, search->budget->seat, kind, at);
                }
            }
        }
    }
}

/* `before` is the harvest of the camps that work before this one. */
static void consider_upgrades(struct investment_search *search, const struct harvest *before,
                              int32_t camp_index)
{
    const struct board *board = search->board;
    const struct building *camp = camp_of(board, camp_index);
    const struct building_kind *kind = board_kind_of(board, camp);
    int32_t last = camp->tier + 1 == kind->level_count ? camp->tier + kind->specialisation_count
                                                       : camp->tier + 1;

    for (int32_t tier = camp->tier + 1; camp->tier < kind->level_count && tier <= last; tier++) {
        struct purse price = price_of_tier(board, search->budget->seat, camp->kind, tier);
        if (!budget_has_materials(search->budget, board, &price)) {
            continue;
        }
        struct harvest after = *before;
        work_camp(&after, board, search->budget->seat, camp, tier);
        work_rest(&after, board, search->budget->seat, camp_index + 1);
        if (consider(search, &after, price)) {
            search->best.move = move_upgrade(board, search->budget->seat, camp, tier);
        }
    }
}

static bool find_investment(const struct board *board, const struct maze_plan *plan,
                            const struct budget *budget, struct investment *investment)
{
    struct investment_search search = {board, plan, budget, .best.payback_tenths = INT32_MAX};
    struct resource_nodes nodes;
    struct harvest so_far;

    begin_harvest(&so_far, &nodes, board);
    search.today = so_far;
    work_rest(&search.today, board, budget->seat, 0);
    for (int32_t kind = 0; kind < board->content->counts[SECTION_BUILDINGS]; kind++) {
        const struct building_kind *building = &board->content->buildings[kind];
        if (building->role == ROLE_CAMP && !building->block_only) {
            consider_kind(&search, kind);
        }
    }
    for (int32_t i = 0; i < board->camps.count; i++) {
        const struct building *camp = camp_of(board, i);
        if (manners_owns(board, budget->seat, camp)) {
            consider_upgrades(&search, &so_far, i);
        }
        work_camp(&so_far, board, budget->seat, camp, camp->tier);
    }
    *investment = search.best;
    investment->move = move_because(investment->move, MOTIVE_GATHER, 0);
    return search.best.payback_tenths < INT32_MAX;
}

/* Whether the habit allows another camp or upgrade at all, whatever it would yield. */
static bool has_room(const struct board *board, const struct budget *budget,
                     enum economy_habit habit, bool is_safe)
{
    int32_t count = 0;
    int64_t gold = 0;

    if (habit == ECONOMY_NONE || habit == ECONOMY_ALL) {
        return habit == ECONOMY_ALL && board->towers.count > 1;
    }
    for (int32_t i = 0; i < board->camps.count; i++) {
        const struct building *camp = camp_of(board, i);
        if (manners_owns(board, budget->seat, camp)) {
            count++;
            gold += camp->paid.amounts[GOLD];
        }
    }
    bool is_overdue = count < int_min(board->state.waves.number / 2, 2);
    return (is_safe || is_overdue) &&
           gold * 100 * board_party_size(board) <=
               (int64_t)budget->tower_gold * investment_limits[habit].max_share_pct;
}

bool economy_best_investment(const struct board *board, const struct maze_plan *plan,
                             const struct budget *budget, enum economy_habit habit, bool is_safe,
                             struct investment *investment)
{
    int32_t waves = int_min(investment_limits[habit].payback_waves, budget->waves_left * 2 / 3);

    return has_room(board, budget, habit, is_safe) &&
           find_investment(board, plan, budget, investment) &&
           (habit == ECONOMY_ALL || investment->payback_tenths <= TENTHS * waves);
}

static enum deposit richest_deposit(const struct board *board, const struct budget *budget)
{
    const struct deposit_rules *deposits = board->content->rules.economy.deposits;
    enum deposit best = 0;
    int64_t best_gold = 0;

    for (enum deposit deposit = 0; deposit < DEPOSIT_COUNT; deposit++) {
        int64_t gold =
            (int64_t)deposits[deposit].quota * budget_gold_of(budget, &deposits[deposit].yield);
        for (int32_t i = WOOD; i <= CRYSTAL; i++) {
            /* A material with no income at all counts double: whole kinds of tower need it. */
            gold *=
                deposits[deposit].yield.amounts[i] > 0 && budget->income.amounts[i] == 0 ? 2 : 1;
        }
        if (gold > best_gold) {
            best = deposit;
            best_gold = gold;
        }
    }
    return best;
}

bool economy_best_node(const struct board *board, const struct maze_plan *plan,
                       const struct budget *budget, struct move *move)
{
    struct purse price = price_of_node(board);
    const char *name = deposit_names[richest_deposit(board, budget)];
    int32_t best_steps = INT32_MAX;

    for (int32_t i = 0;
         purse_covers(board_purse(board, budget->seat), &price) && i < board->camps.count; i++) {
        const struct building *camp = camp_of(board, i);
        if (!manners_owns(board, budget->seat, camp)) {
            continue;
        }
        for (int32_t dy = -NODE_SEARCH_CELLS; dy <= NODE_SEARCH_CELLS; dy++) {
            for (int32_t dx = -NODE_SEARCH_CELLS; dx <= NODE_SEARCH_CELLS; dx++) {
                struct point at = point_add(camp->at, (struct point){dx, dy});
                int32_t steps = point_manhattan_steps(at, camp->at);

                /* Of equals the newest camp wins, which has the least to do. */
                if (steps <= best_steps && is_free_site(board, plan, at)) {
                    *move = move_make(budget->seat, COMMAND_NODE, name, at);
                    best_steps = steps;
                }
            }
        }
    }
    return best_steps < INT32_MAX && move_is_legal(board, move);
}
