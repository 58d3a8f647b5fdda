#include "model/best_places.h"

#include <stdlib.h>

#include "base/integer.h"
#include "base/memory.h"
#include "core/drafts/blocks.h"
#include "core/drafts/tiles.h"
#include "model/preview.h"

enum {
    TURN_COUNT = 4,
    NEARBY_CELLS = 2,
    MAX_SEARCHED_CELLS = 2000, /* on a board up to this size, every place is tried */
    MAX_VISITED_CELLS = MAX_SEARCHED_CELLS * MAX_SEARCHED_CELLS * TURN_COUNT,
};

struct place_list {
    struct piece_place *items;
    int32_t count;
    int32_t capacity;
};

/* A Block on a board, and the room to find the route that each of its places would make. */
struct block_search {
    const struct board *board;
    int32_t block;
    const struct block *shape;
    enum place_merit merit;
    struct grid grid;
    struct field field;
};

static void add_place(struct place_list *list, struct piece_place place)
{
    MEMORY_RESERVE(list->items, list->capacity, list->count + 1);
    list->items[list->count++] = place;
}

/* Ties go by position, so that the order does not depend on the C library's sort. */
static int compare_places(const void *left, const void *right)
{
    const struct piece_place *a = left;
    const struct piece_place *b = right;
    const int32_t leads[] = {b->gain_steps - a->gain_steps, b->merit - a->merit, a->at.x - b->at.x,
                             a->at.y - b->at.y, a->turn - b->turn};
    for (int32_t i = 0; i < COUNT_OF(leads); i++) {
        if (leads[i] != 0) {
            return leads[i];
        }
    }
    return 0;
}

static void sort_places(struct place_list *list)
{
    if (list->count > 1) {
        qsort(list->items, (size_t)list->count, sizeof *list->items, compare_places);
    }
}

static enum place_merit merit_of_block(const struct content *content, int32_t block)
{
    int32_t kind = content->blocks[block].building;
    return kind == NONE                                 ? MERIT_NEW_LAND
           : content->buildings[kind].role == ROLE_TRAP ? MERIT_ROUTE_COVERED
                                                        : MERIT_ROUTE_NEARBY;
}

static int32_t count_route_within(const struct board *board, struct point middle, int32_t reach)
{
    int32_t count = 0;
    for (int32_t y = -reach; y <= reach; y++) {
        for (int32_t x = -reach; x <= reach; x++) {
            struct point at = point_add(middle, (struct point){x, y});
            count +=
                board_contains(board, at) && board->on_route[grid_index(&board->grid, at)] != 0;
        }
    }
    return count;
}

/* Sets the merit, and returns whether the place could change a route. */
static bool rate_cells(const struct block_search *search, struct piece_place *place)
{
    const struct board *board = search->board;
    struct point cells[MAX_BLOCK_CELLS];
    block_cells(search->shape, place->turn, place->at, cells);
    bool is_on_route = false;
    for (int32_t i = 0; i < search->shape->cell_count && board_contains(board, cells[i]); i++) {
        int32_t reach = search->merit == MERIT_ROUTE_NEARBY ? NEARBY_CELLS : 0;
        place->merit += search->merit == MERIT_NEW_LAND
                            ? board_cell(board, cells[i])->terrain == TERRAIN_WATER
                            : count_route_within(board, cells[i], reach);
        is_on_route = is_on_route || count_route_within(board, cells[i], 0) > 0;
    }
    if (search->merit == MERIT_NEW_LAND) {
        return block_check(board, search->block, place->turn, place->at) == REFUSAL_NONE;
    }
    return search->merit == MERIT_ROUTE_NEARBY && is_on_route;
}

/* The shortest route with the Block at a legal place, by a breadth-first search. */
static int32_t shortest_steps_with(struct block_search *search, const struct piece_place *place)
{
    const struct board *board = search->board;
    struct grid *grid = &search->grid;
    struct point cells[MAX_BLOCK_CELLS];
    block_cells(search->shape, place->turn, place->at, cells);
    grid_copy(grid, &board->grid);
    for (int32_t i = 0; i < search->shape->cell_count; i++) {
        bool is_water = board_cell(board, cells[i])->terrain == TERRAIN_WATER;
        if (search->merit != MERIT_NEW_LAND || is_water) {
            grid->open[grid_index(grid, cells[i])] = is_water;
        }
    }
    field_compute(&search->field, grid, board->base);
    int32_t shortest = INT32_MAX;
    for (int32_t i = 0; i < board->route_count; i++) {
        shortest = int_min(shortest, search->field.steps[grid_index(grid, board->routes[i].spawn)]);
    }
    return shortest;
}

static bool block_fits(const struct block_search *search, const struct piece_place *place)
{
    return block_check(search->board, search->block, place->turn, place->at) == REFUSAL_NONE;
}

/* Lists every place with its gain. Those that cannot change a route may yet be illegal. */
static void rate_block_places(struct block_search *search, struct place_list *rated)
{
    const struct board *board = search->board;
    int32_t width = board->grid.width;
    int32_t cell_count = width * board->grid.height;
    struct place_list rerouting = {0};
    for (int32_t i = 0; i < cell_count * TURN_COUNT; i++) {
        struct piece_place place = {{i % width, i % cell_count / width}, .turn = i / cell_count};
        bool may_reroute = rate_cells(search, &place);
        add_place(may_reroute ? &rerouting : rated, place);
    }
    int32_t before = route_figures_of(board).shortest_steps;
    int32_t stride =
        1 + int_saturate(((int64_t)rerouting.count * cell_count - 1) / MAX_VISITED_CELLS);
    for (int32_t i = 0; i < rerouting.count; i += stride) {
        struct piece_place place = rerouting.items[i];
        if (block_fits(search, &place)) {
            place.gain_steps = shortest_steps_with(search, &place) - before;
            add_place(rated, place);
        }
    }
    free(rerouting.items);
}

static bool overlaps_any(const struct block *shape, const struct piece_place *place,
                         const struct best_places *best)
{
    struct point cells[MAX_BLOCK_CELLS];
    struct point others[MAX_BLOCK_CELLS];
    int32_t count = shape->cell_count;
    block_cells(shape, place->turn, place->at, cells);
    for (int32_t i = 0; i < best->count; i++) {
        block_cells(shape, best->items[i].turn, best->items[i].at, others);
        int32_t shared = 0;
        for (int32_t pair = 0; pair < count * count; pair++) {
            shared += point_equal(cells[pair / count], others[pair % count]);
        }
        if (2 * shared > count) {
            return true;
        }
    }
    return false;
}

struct best_places best_places_of_block(const struct board *board, int32_t block)
{
    struct best_places best = {.merit = merit_of_block(board->content, block)};
    struct block_search search = {board, block, &board->content->blocks[block],
                                  .merit = best.merit};
    struct place_list rated = {0};
    grid_init(&search.grid, board->grid.width, board->grid.height);
    field_init(&search.field, &search.grid);
    rate_block_places(&search, &rated);
    sort_places(&rated);
    for (int32_t i = 0; i < rated.count && best.count < MAX_BEST_PLACES; i++) {
        const struct piece_place *place = &rated.items[i];
        if (best.items[0].gain_steps > 0 && place->gain_steps <= 0) {
            break;
        }
        if (!overlaps_any(search.shape, place, &best) && block_fits(&search, place)) {
            best.items[best.count++] = *place;
        }
    }
    free(rated.items);
    field_free(&search.field);
    grid_free(&search.grid);
    return best;
}

int32_t block_best_gain(const struct board *board, int32_t block)
{
    if (merit_of_block(board->content, block) != MERIT_ROUTE_NEARBY ||
        board->grid.width * board->grid.height > MAX_SEARCHED_CELLS) {
        return NONE;
    }
    return best_places_of_block(board, block).items[0].gain_steps;
}

int32_t block_best_cover(const struct board *board, int32_t block)
{
    return merit_of_block(board->content, block) == MERIT_ROUTE_COVERED
               ? best_places_of_block(board, block).items[0].merit
               : NONE;
}

/* Whether a symmetrical tile looks the same in a smaller turn. */
static bool repeats_earlier_turn(const struct tile *tile, int32_t turn)
{
    bool is_same = false;
    for (int32_t earlier = 0; earlier < turn && !is_same; earlier++) {
        is_same = true;
        for (int32_t i = 0; i < TILE_SIDE * TILE_SIDE && is_same; i++) {
            struct point at = {i % TILE_SIDE, i / TILE_SIDE};
            is_same = tile_letter(tile, earlier, at) == tile_letter(tile, turn, at) &&
                      tile_square(tile, earlier, at) == tile_square(tile, turn, at);
        }
    }
    return is_same;
}

struct best_places best_places_of_tile(const struct board *board, int32_t tile)
{
    struct place_list safe = {0};
    struct place_list sealing = {0};
    struct route_figures before = route_figures_of(board);
    struct board *trial = NULL;
    int32_t columns = board->grid.width / TILE_SIDE;
    for (int32_t i = 0; i < columns * (board->grid.height / TILE_SIDE) * TURN_COUNT; i++) {
        int32_t plot = i / TURN_COUNT;
        int32_t turn = i % TURN_COUNT;
        struct point at = {plot % columns * TILE_SIDE, plot / columns * TILE_SIDE};
        if (tile_check(board, tile, turn, at) != REFUSAL_NONE ||
            repeats_earlier_turn(&board->content->tiles[tile], turn)) {
            continue;
        }
        trial = board_copy(trial, board);
        tile_place(trial, tile, turn, at);
        struct route_figures after = route_figures_of(trial);
        add_place(trial->state.sealed ? &sealing : &safe,
                  (struct piece_place){at, turn, after.shortest_steps - before.shortest_steps,
                                       after.longest_steps - before.longest_steps});
    }
    struct place_list *rated = safe.count > 0 ? &safe : &sealing;
    struct best_places best = {.count = int_min(rated->count, MAX_BEST_PLACES),
                               .merit = MERIT_LONGEST_ROUTE};
    sort_places(rated);
    MEMORY_COPY(best.items, rated->items, best.count);
    free(safe.items);
    free(sealing.items);
    if (trial != NULL) {
        board_free(trial);
    }
    return best;
}
