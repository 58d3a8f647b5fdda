/* The exhaustive search for the cheapest defence. */
#ifndef REDOUBT_SOLVE_DEFENCE_EXACT_H
#define REDOUBT_SOLVE_DEFENCE_EXACT_H

#include "solve/defence_search.h"

/* The orders in which a layout's towers are built. */
enum build_orders {
    ORDER_BY_ROWS,
    EVERY_ORDER,
};

struct order_counts {
    int32_t tried;
    int32_t held;
};

/*
 * Plays every layout that is cheaper than the search's best, in order of cost, until one holds.
 * True if it came to that, or to the end of the purse, before the effort's stage ran out.
 */
bool defence_try_all(struct defence_search *search, enum build_orders orders,
                     struct effort *effort);

/* Plays the best layout in every order, for as long as the stage lasts. */
struct order_counts defence_vary_best(struct defence_search *search, struct effort *effort);

#endif
