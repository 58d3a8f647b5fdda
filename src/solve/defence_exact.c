/*
 * Iterative deepening on cost. Each pass walks depth first over all the layouts within a price,
 * plays those that cost exactly that, and notes the least price above it for the next pass. The
 * walk only adds up prices, so repeating it costs little beside the games.
 */
#include "solve/defence_exact.h"

struct enumeration {
    struct defence_search *search;
    struct effort *effort;
    enum build_orders orders;
    bool ends_when_held;

    struct defence_layout defence;
    int32_t gold;      /* of this pass */
    int32_t next_gold; /* or INT32_MAX */
    struct order_counts counts;
    bool is_cut_short;
};

static bool is_over(const struct enumeration *state)
{
    return state->is_cut_short || (state->ends_when_held && state->counts.held > 0);
}

/* False if the layout cannot be built, which is then so in any order. */
static bool try_order(struct enumeration *state)
{
    if (!effort_spend(state->effort)) {
        state->is_cut_short = true;
        return false;
    }
    struct defence_result result = defence_search_play(state->search, &state->defence);
    state->counts.tried++;
    state->counts.held += result.holds;
    return result.is_legal;
}

/* Towers act in order of id. The ids of other buildings decide nothing. */
static bool is_new_tower(const struct enumeration *state, int32_t index)
{
    const struct defence_search *search = state->search;
    const struct site_option *option = &search->options[state->defence.purchases[index].option];
    return option->first_tier == 0 &&
           search->start->content->buildings[option->kind].role == ROLE_TOWER;
}

static void swap(struct defence_layout *defence, int32_t a, int32_t b)
{
    struct site_purchase kept = defence->purchases[a];
    defence->purchases[a] = defence->purchases[b];
    defence->purchases[b] = kept;
}

/* Tries every order of the towers from `first` on, and leaves them as they were. */
static bool try_orders(struct enumeration *state, int32_t first)
{
    if (first == state->defence.count || state->orders == ORDER_BY_ROWS) {
        return try_order(state);
    }
    bool is_legal = try_orders(state, first + 1);
    for (int32_t i = first + 1; i < state->defence.count && is_legal && !is_over(state); i++) {
        if (is_new_tower(state, first) && is_new_tower(state, i)) {
            swap(&state->defence, first, i);
            is_legal = try_orders(state, first + 1);
            swap(&state->defence, first, i);
        }
    }
    return is_legal;
}

/* Visits the layout so far, which costs `price`, and all that add to it from `first_site` on. */
static void extend(struct enumeration *state, int32_t first_site, struct purse price)
{
    const struct defence_search *search = state->search;
    struct defence_layout *defence = &state->defence;
    if (!purse_covers(board_purse(search->start, 0), &price)) {
        return;
    }
    if (price.amounts[GOLD] > state->gold) {
        state->next_gold = int_min(state->next_gold, price.amounts[GOLD]);
        return;
    }
    if (price.amounts[GOLD] == state->gold) {
        try_orders(state, 0);
    }
    if (defence->count == MAX_PURCHASES) {
        state->is_cut_short = true;
    }
    for (int32_t site = first_site; site < search->site_count; site++) {
        for (int32_t i = 0; i < search->sites[site].option_count && !is_over(state); i++) {
            int32_t option = search->sites[site].first_option + i;
            struct purse more = price;
            purse_add(&more, &search->options[option].price);
            defence->purchases[defence->count++] = (struct site_purchase){site, option};
            extend(state, site + 1, more);
            defence->count--;
        }
    }
}

bool defence_try_all(struct defence_search *search, enum build_orders orders, struct effort *effort)
{
    struct enumeration state = {search, effort, orders, .ends_when_held = true};
    int32_t end_gold = search->best_gold != NONE ? search->best_gold : INT32_MAX;
    while (state.gold < end_gold && !is_over(&state)) {
        state.next_gold = INT32_MAX;
        extend(&state, 0, (struct purse){0});
        state.gold = state.next_gold;
    }
    return !state.is_cut_short;
}

struct order_counts defence_vary_best(struct defence_search *search, struct effort *effort)
{
    struct enumeration state = {search, effort, EVERY_ORDER, .defence = search->best};
    try_orders(&state, 0);
    return state.counts;
}
