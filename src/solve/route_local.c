#include "solve/route_local.h"

#include <stdlib.h>

#include "base/memory.h"
#include "solve/annealing.h"

enum {
    FIRST_RUN_MOVES_PER_WALL = 200,
    LONGEST_RUN_MOVES_PER_WALL = 40000,
    /* A run starts by taking half of the moves that lose this share of the best route. */
    HALVING_LOSS_PCT = 2,
    SHIFT_PCT = 50,
};

static void clear_walls(struct route_search *search)
{
    while (search->wall_count > 0) {
        route_search_remove_wall(search, 0);
    }
}

/* The best of `sites` for one more wall, or NONE if each would cut a spawn off. */
static int32_t choose_greedily(struct route_search *search, const int32_t sites[], int32_t count,
                               struct effort *effort)
{
    int32_t choice = NONE;
    int32_t longest = NONE;
    for (int32_t i = 0; i < count && effort_spend(effort); i++) {
        route_search_add_wall(search, sites[i]);
        int32_t steps = route_search_measure(search);
        route_search_remove_wall(search, search->wall_count - 1);
        if (steps > longest) {
            longest = steps;
            choice = sites[i];
        }
    }
    return choice;
}

int32_t route_place_greedily(struct route_search *search, struct effort *effort)
{
    int32_t *sites;
    MEMORY_NEW(sites, search->grid.cell_count);
    int32_t steps = route_search_measure(search);
    while (search->wall_count < search->max_walls) {
        int32_t choice = choose_greedily(search, sites, route_search_trace(search, sites), effort);
        if (choice == NONE) {
            break;
        }
        route_search_add_wall(search, choice);
        steps = route_search_measure(search);
    }
    clear_walls(search);
    free(sites);
    return steps;
}

struct route_annealer {
    struct route_search *search;
    struct annealing annealing;
    int32_t steps;  /* with the walls that stand */
    int32_t *sites; /* on that route */
    int32_t site_count;
};

static void adopt_layout(struct route_annealer *annealer, int32_t steps)
{
    annealer->steps = steps;
    annealer->site_count = route_search_trace(annealer->search, annealer->sites);
}

/*
 * Where to move the wall from `from`, which is NONE for one that is not yet standing: to one of the
 * eight cells round it, which bends a line of walls, or onto the route, where alone it can add
 * steps. NONE if the cell that was drawn will not do.
 */
static int32_t draw_destination(struct route_annealer *annealer, int32_t from)
{
    const struct route_search *search = annealer->search;
    struct random *random = &annealer->annealing.random;
    if (from != NONE && random_chance(random, SHIFT_PCT)) {
        int32_t cell = from + random_between(random, -1, 1);
        cell += random_between(random, -1, 1) * search->grid.stride;
        return search->is_site[cell] && search->grid.open[cell] ? cell : NONE;
    }
    return annealer->site_count > 0 ? annealer->sites[random_below(random, annealer->site_count)]
                                    : NONE;
}

static void try_move(struct route_annealer *annealer)
{
    struct route_search *search = annealer->search;
    int32_t index = random_below(&annealer->annealing.random, search->max_walls);
    int32_t from = index < search->wall_count ? search->walls[index] : NONE;
    int32_t to = draw_destination(annealer, from);
    if (to == NONE) {
        return;
    }
    if (from != NONE) {
        route_search_remove_wall(search, index);
    }
    route_search_add_wall(search, to);
    int32_t steps = route_search_measure(search);
    if (steps != NONE && annealing_accepts(&annealer->annealing, annealer->steps - steps,
                                           (int64_t)search->best_steps * HALVING_LOSS_PCT / 10)) {
        adopt_layout(annealer, steps);
        return;
    }
    route_search_remove_wall(search, search->wall_count - 1);
    if (from != NONE) {
        route_search_add_wall(search, from);
    }
}

void route_anneal(struct route_search *search, struct random random, struct effort *effort)
{
    struct route_annealer annealer = {
        .search = search,
        .annealing = {.random = random,
                      .first_run_moves =
                          int_saturate((int64_t)search->max_walls * FIRST_RUN_MOVES_PER_WALL),
                      .longest_run_moves =
                          int_saturate((int64_t)search->max_walls * LONGEST_RUN_MOVES_PER_WALL)},
    };
    MEMORY_NEW(annealer.sites, search->grid.cell_count);
    while (annealing_begin_run(&annealer.annealing, effort)) {
        adopt_layout(&annealer, route_search_measure(search));
        while (annealing_next_move(&annealer.annealing, effort)) {
            try_move(&annealer);
        }
        clear_walls(search);
    }
    free(annealer.sites);
}
