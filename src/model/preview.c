#include "model/preview.h"

#include <string.h>

#include "base/integer.h"
#include "core/economy/effects.h"
#include "core/economy/payments.h"

void preview_free(struct preview *preview)
{
    if (preview->board != NULL) {
        board_free(preview->board);
    }
    *preview = (struct preview){0};
}

void preview_prepare(struct preview *preview, const struct board *board, const struct plan *plan)
{
    preview->plan = *plan;
    preview->board = board_copy(preview->board, board);
    preview->layout_revision = board->layout_revision;
}

void preview_compute(struct preview *preview)
{
    struct board *board = preview->board;
    bool was_sealed = board->state.sealed;
    preview->before = route_figures_of(board);
    preview->accepted = 0;
    preview->price = (struct purse){0};
    for (int32_t i = 0; i < preview->plan.count; i++) {
        const struct command *command = &preview->plan.commands[i];
        struct purse price = command_price(board, command);
        preview->refusals[i] = command_apply(board, command);
        if (preview->refusals[i] == REFUSAL_NONE) {
            preview->accepted++;
            purse_add(&preview->price, &price);
        } else if (preview->refusals[i] == REFUSAL_TOO_POOR && preview->plan.count == 1) {
            payments_refund(board, command->seat, &price);
            command_apply(board, command);
        }
    }
    preview->after = route_figures_of(board);
    preview->seals = board->state.sealed && !was_sealed;
}

bool plan_equal(const struct plan *a, const struct plan *b)
{
    bool equal = a->count == b->count;
    for (int32_t i = 0; equal && i < a->count; i++) {
        const struct command *one = &a->commands[i];
        const struct command *other = &b->commands[i];
        equal = one->kind == other->kind && point_equal(one->at, other->at) &&
                one->turn == other->turn && strcmp(one->what, other->what) == 0;
    }
    return equal;
}

struct route_figures route_figures_of(const struct board *board)
{
    struct route_figures figures = {.count = board->route_count, .speed_pct = 100, .hp_pct = 100};
    for (int32_t i = 0; i < board->route_count; i++) {
        const struct route *route = &board->routes[i];
        figures.shortest_steps =
            i == 0 ? route->length_steps : int_min(figures.shortest_steps, route->length_steps);
        figures.longest_steps = int_max(figures.longest_steps, route->length_steps);
        figures.speed_pct = route->speed_pct;
        figures.hp_pct = int_max(figures.hp_pct, route->hp_pct);
    }
    figures.speed_pct = effects_scale(figures.speed_pct, board->effect_totals[EFFECT_ENEMY_SPEED]);
    figures.hp_pct = effects_scale(figures.hp_pct, board->effect_totals[EFFECT_ENEMY_HP]);
    return figures;
}
