/*
 * One run of annealing settles the long barriers early and cannot move them afterwards. But a good
 * layout is made of parts that hardly depend on each other. So this is a memetic algorithm: the
 * results of short runs make a population, and each later run starts from two of its members, cut
 * along a line and joined.
 */
#include "solve/route_local.h"

#include <stdlib.h>

#include "base/memory.h"
#include "solve/annealing.h"

enum {
    FIRST_RUN_MOVES_PER_WALL = 200,
    LONGEST_RUN_MOVES_PER_WALL = 500,
    SHIFT_PCT = 50,
    POPULATION = 20,

    /* A run starts by taking half of the moves that lose this share of the best route. */
    FRESH_HALVING_LOSS_PCT = 2,
    BRED_HALVING_LOSS_PCT = 1,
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

struct wall_layout {
    int32_t *walls;
    int32_t count;
    int32_t steps;
};

struct route_annealer {
    struct route_search *search;
    struct annealing_schedule annealing;
    int32_t steps;  /* with the walls that stand */
    int32_t *sites; /* on that route */
    int32_t site_count;

    struct wall_layout run_best;
    struct wall_layout population[POPULATION];
    int32_t member_count;
};

static void adopt_layout(struct route_annealer *annealer, int32_t steps)
{
    annealer->steps = steps;
    annealer->site_count = route_search_trace(annealer->search, annealer->sites);
    if (steps >= annealer->run_best.steps) {
        MEMORY_COPY(annealer->run_best.walls, annealer->search->walls,
                    annealer->search->wall_count);
        annealer->run_best.count = annealer->search->wall_count;
        annealer->run_best.steps = steps;
    }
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

static void try_move(struct route_annealer *annealer, int32_t halving_loss_pct)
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
                                           (int64_t)search->best_steps * halving_loss_pct / 10)) {
        adopt_layout(annealer, steps);
        return;
    }
    route_search_remove_wall(search, search->wall_count - 1);
    if (from != NONE) {
        route_search_add_wall(search, from);
    }
}

/* Puts up the walls of one member on one side of a random line, and another's on the other. */
static void cross_members(struct route_annealer *annealer, struct effort *effort)
{
    struct route_search *search = annealer->search;
    struct random *random = &annealer->annealing.random;
    struct point origin = grid_point(&search->grid, random_below(random, search->grid.cell_count));
    int32_t normal_x = random_between(random, -2, 2);
    int32_t normal_y = random_between(random, -2, 2);
    for (int32_t side = 0; side < 2; side++) {
        const struct wall_layout *parent = &annealer->population[random_below(random, POPULATION)];
        for (int32_t i = 0; i < parent->count && search->wall_count < search->max_walls; i++) {
            struct point at = grid_point(&search->grid, parent->walls[i]);
            bool is_ahead = (at.x - origin.x) * normal_x + (at.y - origin.y) * normal_y > 0;
            if (is_ahead == side && effort_spend(effort)) {
                route_search_add_wall(search, parent->walls[i]);
                if (route_search_measure(search) == NONE) {
                    route_search_remove_wall(search, search->wall_count - 1);
                }
            }
        }
    }
}

static int32_t count_shared_walls(const struct wall_layout *a, const struct wall_layout *b)
{
    int32_t count = 0;
    for (int32_t i = 0; i < a->count; i++) {
        for (int32_t j = 0; j < b->count; j++) {
            count += a->walls[i] == b->walls[j];
        }
    }
    return count;
}

/*
 * The member that the run's best must equal to take its place. That is the most like it, if they
 * share half of their walls, which keeps the population varied; otherwise the worst.
 */
static struct wall_layout *find_rival(struct route_annealer *annealer)
{
    struct wall_layout *worst = annealer->population;
    struct wall_layout *closest = annealer->population;
    int32_t most_shared = 0;
    for (int32_t i = 0; i < annealer->member_count; i++) {
        struct wall_layout *member = &annealer->population[i];
        int32_t shared = count_shared_walls(member, &annealer->run_best);
        worst = member->steps < worst->steps ? member : worst;
        closest = shared > most_shared ? member : closest;
        most_shared = int_max(most_shared, shared);
    }
    return 2 * most_shared >= annealer->run_best.count ? closest : worst;
}

static void run(struct route_annealer *annealer, struct effort *effort)
{
    bool is_bred = annealer->member_count == POPULATION;
    if (is_bred) {
        cross_members(annealer, effort);
    }
    annealer->run_best.steps = 0;
    adopt_layout(annealer, route_search_measure(annealer->search));
    while (annealing_next_move(&annealer->annealing, effort)) {
        try_move(annealer, is_bred ? BRED_HALVING_LOSS_PCT : FRESH_HALVING_LOSS_PCT);
    }
    clear_walls(annealer->search);

    struct wall_layout *place =
        is_bred ? find_rival(annealer) : &annealer->population[annealer->member_count++];
    if (annealer->run_best.steps >= place->steps) {
        struct wall_layout replaced = *place;
        *place = annealer->run_best;
        annealer->run_best = replaced;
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
    MEMORY_NEW(annealer.run_best.walls, search->max_walls);
    for (int32_t i = 0; i < POPULATION; i++) {
        MEMORY_NEW(annealer.population[i].walls, search->max_walls);
    }
    while (annealing_begin_run(&annealer.annealing, effort)) {
        run(&annealer, effort);
    }
    for (int32_t i = 0; i < POPULATION; i++) {
        free(annealer.population[i].walls);
    }
    free(annealer.run_best.walls);
    free(annealer.sites);
}
