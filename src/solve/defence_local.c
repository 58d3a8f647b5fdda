/*
 * Simulated annealing under a budget. Whether a layout holds says nothing of how near it came, so
 * the score is the damage dealt before the first leak. The budget is just under the cheapest layout
 * that has held, and so falls with each one that is found.
 */
#include "solve/defence_local.h"

#include "solve/annealing.h"

enum {
    FIRST_RUN_MOVES = 500,
    LONGEST_RUN_MOVES = 10000,
    /* A run starts by taking half of the moves that lose this share of the score. */
    HALVING_LOSS_PCT = 6,
};

enum defence_move {
    MOVE_ADD,
    MOVE_REMOVE,
    MOVE_EXCHANGE, /* for something else on the same site */
    MOVE_SHIFT,    /* to one of the eight cells round it */
    MOVE_JUMP,     /* to any site */
    DEFENCE_MOVE_COUNT,
};

static const int32_t move_weights[DEFENCE_MOVE_COUNT] = {
    [MOVE_ADD] = 4, [MOVE_REMOVE] = 1, [MOVE_EXCHANGE] = 3, [MOVE_SHIFT] = 6, [MOVE_JUMP] = 4,
};

static void drop(struct defence_layout *defence, int32_t index)
{
    defence->purchases[index] = defence->purchases[--defence->count];
}

/* The same building at another site, or failing that any that the site has. */
static struct site_purchase purchase_at(const struct defence_search *search, int32_t site,
                                        const struct site_option *like, struct random *random)
{
    const struct defence_site *place = &search->sites[site];
    for (int32_t i = 0; like != NULL && i < place->option_count; i++) {
        const struct site_option *option = &search->options[place->first_option + i];
        if (option->kind == like->kind && option->tier == like->tier) {
            return (struct site_purchase){site, place->first_option + i};
        }
    }
    return (struct site_purchase){site,
                                  place->first_option + random_below(random, place->option_count)};
}

/* Drawn evenly by reservoir sampling. A site with no neighbour gives itself. */
static int32_t draw_neighbour(const struct defence_search *search, int32_t site,
                              struct random *random)
{
    int32_t choice = site;
    int32_t seen = 0;
    for (int32_t i = 0; i < search->site_count; i++) {
        if (point_chebyshev_steps(search->sites[i].at, search->sites[site].at) == 1 &&
            random_below(random, ++seen) == 0) {
            choice = i;
        }
    }
    return choice;
}

/* It comes last, in place of whatever has its site. */
static void put(struct defence_layout *defence, struct site_purchase purchase)
{
    for (int32_t i = defence->count - 1; i >= 0; i--) {
        if (defence->purchases[i].site == purchase.site) {
            drop(defence, i);
        }
    }
    if (defence->count < MAX_PURCHASES) {
        defence->purchases[defence->count++] = purchase;
    }
}

static void make_move(const struct defence_search *search, struct defence_layout *defence,
                      struct random *random)
{
    int32_t move = random_weighted(random, move_weights, DEFENCE_MOVE_COUNT);
    int32_t site = random_below(random, search->site_count);
    if (move == MOVE_ADD || defence->count == 0) {
        put(defence, purchase_at(search, site, NULL, random));
        return;
    }
    int32_t index = random_below(random, defence->count);
    struct site_purchase old = defence->purchases[index];
    drop(defence, index);
    if (move == MOVE_EXCHANGE) {
        put(defence, purchase_at(search, old.site, NULL, random));
    } else if (move != MOVE_REMOVE) {
        site = move == MOVE_SHIFT ? draw_neighbour(search, old.site, random) : site;
        put(defence, purchase_at(search, site, &search->options[old.option], random));
    }
}

/* Drops purchases at random until the budget covers the rest. */
static void fit_budget(const struct defence_search *search, struct defence_layout *defence,
                       struct random *random)
{
    struct purse budget = *board_purse(search->start, 0);
    if (search->best_gold != NONE) {
        budget.amounts[GOLD] = search->best_gold - 1;
    }
    while (defence->count > 0) {
        struct purse price = {0};
        for (int32_t i = 0; i < defence->count; i++) {
            purse_add(&price, &search->options[defence->purchases[i].option].price);
        }
        if (purse_covers(&budget, &price)) {
            return;
        }
        drop(defence, random_below(random, defence->count));
    }
}

void defence_anneal(struct defence_search *search, struct random random, struct effort *effort)
{
    struct annealing_schedule annealing = {.random = random,
                                           .first_run_moves = FIRST_RUN_MOVES,
                                           .longest_run_moves = LONGEST_RUN_MOVES};
    while (search->site_count > 0 && search->best_gold != 0 &&
           annealing_begin_run(&annealing, effort)) {
        struct defence_layout current = {0};
        int64_t score = 0;
        while (annealing_next_move(&annealing, effort)) {
            struct defence_layout next = current;
            make_move(search, &next, &annealing.random);
            fit_budget(search, &next, &annealing.random);
            struct defence_result result = defence_search_play(search, &next);
            if (result.is_legal && annealing_accepts(&annealing, score - result.damage,
                                                     score * HALVING_LOSS_PCT / 10)) {
                /* One that holds is now over the budget, so any next layout may replace it. */
                current = next;
                score = result.holds ? 0 : result.damage;
            }
        }
    }
}
