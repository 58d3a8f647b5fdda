/*
 * Branch and bound, as for a hitting set. Call a route short if it is no longer than the best
 * layout's. A better layout must have a wall on every short route.
 *
 * Branching: take one short route, and try a wall on each of its cells in turn. A cell that has
 * been tried is barred from the later branches, so no layout is seen twice. Articulation points are
 * barred too, since more walls never make it legal to close one. The cells left are the candidates,
 * and the route taken is the one with the fewest.
 *
 * Bounding: short routes that share no candidate need a wall each. They are collected greedily. If
 * they outnumber the walls that are left, or one has no candidate, the branch is given up. If they
 * are just as many, no wall can be spared for any other cell, and all of those are barred.
 */
#include "solve/route_exact.h"

#include <stdlib.h>

#include "base/memory.h"
#include "path/cut.h"

enum {
    /* Each wall is a level of recursion, and a proof with so many is out of reach anyway. */
    MAX_DEPTH = 256,
};

/* One way from a spawn to a cell. */
struct route_label {
    int32_t cell;
    int32_t candidates; /* on the way, this cell included */
    int32_t previous;   /* a label, or NONE at the spawn */
};

struct cell_stack {
    int32_t *cells;
    int32_t count;
    int32_t capacity;
};

struct branching {
    struct route_search *search;
    struct effort *effort;
    bool is_cut_short;

    uint8_t *is_candidate;
    struct cell_stack barred;   /* so that each level can give back what it has barred */
    struct cell_stack branches; /* the cells that each level is trying */

    uint8_t *is_spawn;
    struct cuts cuts;
    uint8_t *is_packed; /* a candidate on one of the routes collected for the bound */
    int32_t *fewest;    /* by cell: the candidates of its latest label */
    struct route_label *labels;
    int32_t label_count;
    int32_t label_capacity;
};

static void push_cell(struct cell_stack *stack, int32_t cell)
{
    MEMORY_RESERVE(stack->cells, stack->capacity, stack->count + 1);
    stack->cells[stack->count++] = cell;
}

static void bar(struct branching *state, int32_t cell)
{
    if (state->is_candidate[cell]) {
        state->is_candidate[cell] = 0;
        push_cell(&state->barred, cell);
    }
}

static bool spend(struct branching *state)
{
    state->is_cut_short = state->is_cut_short || !effort_spend(state->effort);
    return !state->is_cut_short;
}

/* Labels the cell, if it can still reach the base in time and this is its cheapest way so far. */
static inline void offer_label(struct branching *state, struct route_label label,
                               int32_t steps_left)
{
    int32_t steps = state->search->field.steps[label.cell];
    label.candidates += state->is_candidate[label.cell];
    if (steps != FIELD_UNREACHED && steps <= steps_left &&
        label.candidates < state->fewest[label.cell] && !state->is_packed[label.cell]) {
        state->fewest[label.cell] = label.candidates;
        MEMORY_RESERVE(state->labels, state->label_capacity, state->label_count + 1);
        state->labels[state->label_count++] = label;
    }
}

/*
 * The short route with the fewest candidates and no packed cell, as its last label; or NONE. This
 * is a constrained shortest path, found by a breadth-first search from all spawns in which a cell
 * is queued again whenever a longer way reaches it past fewer candidates.
 */
static int32_t find_short_route(struct branching *state)
{
    const struct route_search *search = state->search;
    const int32_t offsets[DIRECTION_COUNT] = {-search->grid.stride, 1, search->grid.stride, -1};
    for (int32_t cell = 0; cell < search->grid.cell_count; cell++) {
        state->fewest[cell] = INT32_MAX;
    }
    state->label_count = 0;
    for (int32_t i = 0; i < search->spawn_count; i++) {
        offer_label(state, (struct route_label){search->spawns[i], 0, NONE}, search->best_steps);
    }
    int32_t found = NONE;
    int32_t next = 0;
    for (int32_t steps_left = search->best_steps - 1; next < state->label_count; steps_left--) {
        for (int32_t level_end = state->label_count; next < level_end; next++) {
            struct route_label label = state->labels[next];
            if (label.cell == search->base) {
                found = next;
            } else if (label.candidates < state->fewest[search->base]) {
                for (int32_t direction = 0; direction < DIRECTION_COUNT; direction++) {
                    struct route_label onward = {label.cell + offsets[direction], label.candidates,
                                                 next};
                    offer_label(state, onward, steps_left);
                }
            }
        }
    }
    return found;
}

/*
 * Collects short routes that share no candidate, and pushes the candidates of the first as
 * branches. Returns how many walls they need, or any number above `walls_left` if that is too many.
 */
static int32_t pack_routes(struct branching *state, int32_t walls_left)
{
    MEMORY_CLEAR(state->is_packed, state->search->grid.cell_count);
    int32_t needed = 0;
    for (; needed <= walls_left && spend(state); needed++) {
        int32_t last = find_short_route(state);
        if (last == NONE) {
            return needed;
        }
        if (state->labels[last].candidates == 0) {
            break;
        }
        for (int32_t label = last; label != NONE; label = state->labels[label].previous) {
            int32_t cell = state->labels[label].cell;
            state->is_packed[cell] = state->is_candidate[cell];
            if (needed == 0 && state->is_candidate[cell]) {
                push_cell(&state->branches, cell);
            }
        }
    }
    return walls_left + 1;
}

/* Bars what it can and pushes the branches. False if no better layout has the walls that stand. */
static bool narrow(struct branching *state, int32_t walls_left)
{
    const struct route_search *search = state->search;
    cuts_compute(&state->cuts, &search->grid, search->base, state->is_spawn);
    for (int32_t cell = 0; cell < search->grid.cell_count; cell++) {
        if (state->cuts.forbidden[cell]) {
            bar(state, cell);
        }
    }
    int32_t needed = pack_routes(state, walls_left);
    for (int32_t cell = 0; needed == walls_left && cell < search->grid.cell_count; cell++) {
        if (!state->is_packed[cell]) {
            bar(state, cell);
        }
    }
    return needed <= walls_left;
}

static bool is_corridor(const struct grid *grid, int32_t cell)
{
    const uint8_t *open = &grid->open[cell];
    return open[-grid->stride] + open[-1] + open[1] + open[grid->stride] == 2;
}

/* Closing either of two neighbours in a corridor closes the same routes. */
static bool share_a_corridor(const struct grid *grid, int32_t a, int32_t b)
{
    int32_t gap = int_abs(a - b);
    return (gap == 1 || gap == grid->stride) && is_corridor(grid, a) && is_corridor(grid, b);
}

static void branch(struct branching *state)
{
    struct route_search *search = state->search;
    int32_t walls_left = search->max_walls - search->wall_count;
    if (!spend(state) || route_search_measure(search) == NONE || walls_left == 0) {
        return;
    }
    int32_t barred_count = state->barred.count;
    int32_t first = state->branches.count;
    int32_t end = narrow(state, walls_left) ? state->branches.count : first;
    for (int32_t i = first; i < end && !state->is_cut_short; i++) {
        int32_t cell = state->branches.cells[i];
        bar(state, cell);
        if (i == first || !share_a_corridor(&search->grid, cell, state->branches.cells[i - 1])) {
            route_search_add_wall(search, cell);
            branch(state);
            route_search_remove_wall(search, search->wall_count - 1);
        }
    }
    state->branches.count = first;
    while (state->barred.count > barred_count) {
        state->is_candidate[state->barred.cells[--state->barred.count]] = 1;
    }
}

bool route_branch_and_bound(struct route_search *search, struct effort *effort)
{
    if (search->max_walls > MAX_DEPTH) {
        return false;
    }
    int32_t cell_count = search->grid.cell_count;
    struct branching state = {.search = search, .effort = effort};
    state.is_candidate = memory_duplicate(search->is_site, (size_t)cell_count, 1);
    MEMORY_NEW(state.is_spawn, cell_count);
    MEMORY_NEW(state.is_packed, cell_count);
    MEMORY_NEW(state.fewest, cell_count);
    cuts_init(&state.cuts, &search->grid);
    for (int32_t i = 0; i < search->spawn_count; i++) {
        state.is_spawn[search->spawns[i]] = 1;
    }
    branch(&state);
    cuts_free(&state.cuts);
    free(state.is_candidate);
    free(state.is_spawn);
    free(state.is_packed);
    free(state.fewest);
    free(state.barred.cells);
    free(state.branches.cells);
    free(state.labels);
    return !state.is_cut_short;
}
