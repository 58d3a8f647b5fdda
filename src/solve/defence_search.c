#include "solve/defence_search.h"

#include <stdlib.h>

#include "base/memory.h"
#include "core/build/construction.h"
#include "core/build/placement.h"
#include "core/game.h"

/* The tier that comes after `tier` on the way to `target`. */
static int32_t next_tier(const struct building_kind *kind, int32_t tier, int32_t target)
{
    return tier + 1 < kind->level_count ? tier + 1 : target;
}

/* Adds each tier of a kind above `owned`, which is NONE on a site without one, that the purse buys.
 */
static void add_options(struct defence_search *search, int32_t *capacity, int32_t kind,
                        int32_t owned)
{
    const struct board *board = search->start;
    const struct building_kind *building = &board->content->buildings[kind];
    int32_t end = command_is_forbidden(board, COMMAND_UPGRADE) ? 1
                  : owned >= building->level_count
                      ? 0
                      : building->level_count + building->specialisation_count;
    for (int32_t target = owned + 1; target < end; target++) {
        struct site_option option = {kind, target, next_tier(building, owned, target), {{0}}};
        for (int32_t tier = owned; tier != target;) {
            tier = next_tier(building, tier, target);
            struct purse price = price_of_tier(board, 0, kind, tier);
            purse_add(&option.price, &price);
        }
        if (purse_covers(board_purse(board, 0), &option.price)) {
            MEMORY_RESERVE(search->options, *capacity, search->option_count + 1);
            search->options[search->option_count++] = option;
        }
    }
}

static void list_sites(struct defence_search *search)
{
    const struct board *board = search->start;
    int32_t capacity = 0;
    MEMORY_NEW(search->sites, board->grid.cell_count);
    for (int32_t cell = 0; cell < board->grid.cell_count; cell++) {
        struct defence_site site = {grid_point(&board->grid, cell), search->option_count, 0};
        const struct building *standing = board_building_at(board, site.at);
        if (standing != NULL) {
            add_options(search, &capacity, standing->kind, standing->tier);
        }
        for (int32_t kind = 0; kind < board->content->counts[SECTION_BUILDINGS]; kind++) {
            if (!command_is_forbidden(board, COMMAND_BUILD) &&
                construction_check_build(board, 0, kind, site.at) == REFUSAL_NONE) {
                add_options(search, &capacity, kind, NONE);
            }
        }
        site.option_count = search->option_count - site.first_option;
        if (site.option_count > 0) {
            search->sites[search->site_count++] = site;
        }
    }
}

void defence_search_init(struct defence_search *search, const struct board *start)
{
    *search = (struct defence_search){.start = start, .best_gold = NONE};
    list_sites(search);
}

void defence_search_free(struct defence_search *search)
{
    board_free(search->board);
    free(search->sites);
    free(search->options);
    *search = (struct defence_search){0};
}

int32_t defence_search_commands(const struct defence_search *search, struct site_purchase purchase,
                                struct command commands[MAX_LEVELS + 1])
{
    const struct site_option *option = &search->options[purchase.option];
    const struct building_kind *kind = &search->start->content->buildings[option->kind];
    struct point at = search->sites[purchase.site].at;
    int32_t count = 0;
    for (int32_t tier = option->first_tier;; tier = next_tier(kind, tier, option->tier)) {
        const char *choice = tier >= kind->level_count ? kind->tiers[tier].label.id : NULL;
        commands[count++] = tier == 0 ? command_make(COMMAND_BUILD, kind->label.id, at)
                                      : command_make(COMMAND_UPGRADE, choice, at);
        if (tier == option->tier) {
            return count;
        }
    }
}

static bool build(struct defence_search *search, const struct defence_layout *defence)
{
    search->board = board_copy(search->board, search->start);
    for (int32_t i = 0; i < defence->count; i++) {
        struct command commands[MAX_LEVELS + 1];
        int32_t count = defence_search_commands(search, defence->purchases[i], commands);
        for (int32_t step = 0; step < count; step++) {
            if (command_apply(search->board, &commands[step]) != REFUSAL_NONE) {
                return false;
            }
        }
    }
    return true;
}

struct defence_result defence_search_play(struct defence_search *search,
                                          const struct defence_layout *defence)
{
    if (!build(search, defence)) {
        return (struct defence_result){.is_legal = false};
    }
    struct board *board = search->board;
    int32_t gold =
        board_purse(search->start, 0)->amounts[GOLD] - board_purse(board, 0)->amounts[GOLD];
    if (command_apply(board, &(struct command){.kind = COMMAND_WAVE}) != REFUSAL_NONE) {
        return (struct defence_result){.is_legal = false};
    }
    while (!game_is_over(board) && board->state.leaks == 0) {
        game_step(board);
    }
    struct defence_result result = {
        .is_legal = true,
        .holds = board->state.outcome == OUTCOME_WON && board->state.leaks == 0,
    };
    for (int32_t kind = 0; kind < board->content->counts[SECTION_BUILDINGS]; kind++) {
        result.damage += board->state.tallies[kind].damage;
    }
    if (result.holds && (search->best_gold == NONE || gold < search->best_gold)) {
        search->best = *defence;
        search->best_gold = gold;
    }
    return result;
}
