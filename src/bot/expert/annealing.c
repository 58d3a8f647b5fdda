#include "bot/expert/annealing.h"

#include <stdlib.h>

#include "base/integer.h"
#include "base/memory.h"
#include "bot/expert/step_values.h"

enum {
    /* The first temperature, in thousandths of the value of the best step. */
    FIRST_HEAT = 500,

    /* The odds of each sort of move. */
    SHIFT_WEIGHT = 30,
    BLOCK_WEIGHT = 60,
    REMOVE_WEIGHT = 5,
    REOPEN_WEIGHT = 10,
    ROUNDS = 2,

    /* One wall seldom lengthens a route, so a move goes on to block each detour, this many times.
     */
    MAX_BLOCKS = 6,
    MAX_MOVE_CELLS = 32,

    /* A wall is most use beside an obstacle, so this many cells are drawn in search of one. */
    CELL_DRAWS = 3,

    /* Selling a wall counts as this share of building one. */
    SALE_PCT = 10,
};

struct cell_list {
    int32_t *cells;
    int32_t count;
    int32_t capacity;
};

struct annealing {
    struct maze_plan *plan;
    const struct board *board;
    const struct annealing_terms *terms;
    struct random *random;
    int64_t wall_value;
    int64_t floor; /* a move is kept if its score is at least this */
    int64_t score; /* of the maze before the move */
    int32_t search_count;

    struct cell_list walls; /* that may be moved, before the move */
    struct cell_list route; /* the cells of all routes that could take a wall, before the move */
    int32_t flipped[MAX_MOVE_CELLS]; /* by the move so far */
    int32_t flipped_count;
    int32_t new_count;
    int32_t sold_count;
};

static void list_add(struct cell_list *list, int32_t cell)
{
    MEMORY_RESERVE(list->cells, list->capacity, list->count + 1);
    list->cells[list->count++] = cell;
}

/* NONE if it is empty. */
static int32_t list_draw(const struct cell_list *list, struct random *random)
{
    return list->count > 0 ? list->cells[random_below(random, list->count)] : NONE;
}

/* Bare ground, or a wall that may be sold. */
static bool is_movable(const struct annealing *search, int32_t cell)
{
    const struct board *board = search->board;
    const struct cell *here = &board->cells[cell];

    if (here->building == NONE) {
        return here->terrain == TERRAIN_GROUND && board->grid.open[cell];
    }
    const struct building_kind *kind = board_kind_of(board, &board->buildings[here->building]);
    return search->terms->may_sell && kind->role == ROLE_WALL && !building_is_square(kind);
}

static bool can_close(const struct annealing *search, int32_t cell)
{
    return search->plan->grid.open[cell] && is_movable(search, cell);
}

static void toggle(struct annealing *search, int32_t cell)
{
    bool was_open = search->plan->grid.open[cell];

    search->plan->grid.open[cell] = !was_open;
    if (search->board->grid.open[cell]) {
        search->new_count += was_open ? 1 : -1;
    } else {
        search->sold_count += was_open ? -1 : 1;
    }
}

static void flip(struct annealing *search, int32_t cell)
{
    toggle(search, cell);
    search->flipped[search->flipped_count++] = cell;
}

/* INT64_MIN if a spawn is cut off, or there are too many changes. */
static int64_t score_of(struct annealing *search)
{
    int64_t value = maze_plan_measure(search->plan, search->board);

    search->search_count++;
    if (value == NONE || search->new_count > search->terms->max_new_walls ||
        search->new_count + search->sold_count > MAX_WALL_CHANGES) {
        return INT64_MIN;
    }
    return value -
           search->wall_value * (100 * search->new_count + SALE_PCT * search->sold_count) / 100;
}

static int32_t spawn_cell(const struct board *board, int32_t route)
{
    return grid_index(&board->grid, board->routes[route].spawn);
}

static void list_route(struct annealing *search)
{
    const struct board *board = search->board;

    search->route.count = 0;
    for (int32_t route = 0; route < board->route_count; route++) {
        for (int32_t cell = spawn_cell(board, route); cell != board->base;
             cell = maze_plan_next_cell(search->plan, cell)) {
            if (is_movable(search, cell)) {
                list_add(&search->route, cell);
            }
        }
    }
}

/* Makes the list of walls agree with the grid about one cell. */
static void list_wall(struct annealing *search, int32_t cell)
{
    struct cell_list *walls = &search->walls;

    for (int32_t i = 0; i < walls->count; i++) {
        if (walls->cells[i] == cell) {
            walls->cells[i] = walls->cells[--walls->count];
        }
    }
    if (!search->plan->grid.open[cell]) {
        list_add(walls, cell);
    }
}

/* Keeps the move if its score, which is the last that was worked out, is good enough. */
static void settle(struct annealing *search, int64_t score)
{
    bool is_kept = score >= search->floor;

    for (int32_t i = 0; i < search->flipped_count; i++) {
        if (is_kept) {
            list_wall(search, search->flipped[i]);
        } else {
            toggle(search, search->flipped[i]);
        }
    }
    if (is_kept) {
        search->score = score;
        list_route(search);
    }
    search->flipped_count = 0;
}

/* Opens a random wall, and returns its cell; or NONE. */
static int32_t open_any_wall(struct annealing *search)
{
    int32_t cell = list_draw(&search->walls, search->random);

    if (cell == NONE || search->plan->grid.open[cell]) {
        return NONE;
    }
    flip(search, cell);
    return cell;
}

/* Closes a cell, and if there is no wall to spare for it takes one from elsewhere. */
static void close_cell(struct annealing *search, int32_t cell)
{
    flip(search, cell);
    if (search->new_count > search->terms->max_new_walls) {
        open_any_wall(search);
    }
}

/* The cell of the latest routes that is nearest to `from`, or NONE. Ties fall at random. */
static int32_t nearest_on_route(struct annealing *search, int32_t from)
{
    const struct board *board = search->board;
    struct point centre = grid_point(&board->grid, from);
    uint64_t noise = random_next(search->random);
    int64_t best_distance = INT64_MAX;
    int32_t best = NONE;

    for (int32_t route = 0; route < board->route_count; route++) {
        for (int32_t cell = spawn_cell(board, route); cell != board->base;
             cell = maze_plan_next_cell(search->plan, cell)) {
            int64_t distance = point_distance_squared(centre, grid_point(&board->grid, cell)) +
                               (int64_t)(noise >> cell % 61 & 3);
            if (distance < best_distance && cell != from && is_movable(search, cell)) {
                best_distance = distance;
                best = cell;
            }
        }
    }
    return best;
}

/* Closes `cell`, and then the detour near it, until that pays. Returns the last score. */
static int64_t block_from(struct annealing *search, int32_t cell)
{
    int64_t score = INT64_MIN;

    for (int32_t i = 0; i < MAX_BLOCKS && cell != NONE; i++) {
        close_cell(search, cell);
        score = score_of(search);
        if (score == INT64_MIN || score >= search->floor) {
            break;
        }
        cell = nearest_on_route(search, cell);
    }
    return score;
}

static int32_t neighbour_of(const struct grid *grid, int32_t cell, int32_t ninth)
{
    return cell + (ninth / 3 - 1) * grid->stride + ninth % 3 - 1;
}

static bool is_beside_obstacle(const struct grid *grid, int32_t cell)
{
    bool is_beside = false;

    for (int32_t ninth = 0; ninth < 9; ninth++) {
        is_beside = is_beside || !grid->open[neighbour_of(grid, cell, ninth)];
    }
    return is_beside;
}

static int64_t block_route(struct annealing *search)
{
    int32_t cell = list_draw(&search->route, search->random);

    for (int32_t i = 1;
         i < CELL_DRAWS && cell != NONE && !is_beside_obstacle(&search->plan->grid, cell); i++) {
        cell = list_draw(&search->route, search->random);
    }
    return block_from(search, cell);
}

static int64_t shift_wall(struct annealing *search)
{
    int32_t from = open_any_wall(search);
    int32_t to = from != NONE
                     ? neighbour_of(&search->plan->grid, from, random_below(search->random, 9))
                     : NONE;

    if (to == from || !can_close(search, to)) {
        return INT64_MIN;
    }
    flip(search, to);
    return score_of(search);
}

static int64_t remove_wall(struct annealing *search)
{
    return open_any_wall(search) != NONE ? score_of(search) : INT64_MIN;
}

/* Opens a wall, and blocks the short cut that this makes somewhere else. */
static int64_t reopen_wall(struct annealing *search)
{
    int32_t cell = open_any_wall(search);
    int64_t score = cell != NONE ? score_of(search) : INT64_MIN;

    return score == INT64_MIN || score >= search->floor
               ? score
               : block_from(search, nearest_on_route(search, cell));
}

static struct wall_changes list_changes(const struct annealing *search)
{
    const struct grid *before = &search->board->grid;
    struct wall_changes changes = {.sale_count = search->sold_count};

    for (int32_t was_open = 0; was_open <= 1; was_open++) {
        for (int32_t cell = 0; cell < before->cell_count; cell++) {
            if (before->open[cell] == was_open && search->plan->grid.open[cell] != was_open) {
                changes.cells[changes.count++] = cell;
            }
        }
    }
    return changes;
}

/* Takes back each change that does not pay for itself. */
static void prune(struct annealing *search)
{
    struct wall_changes changes = list_changes(search);

    for (int32_t i = changes.count - 1; i >= 0; i--) {
        search->floor = search->score;
        flip(search, changes.cells[i]);
        settle(search, score_of(search));
    }
}

/* The planner's greedy search, which finds the long lines that no small move leads to. */
static void add_barriers(struct annealing *search)
{
    for (int64_t before = INT64_MIN; search->score > before;) {
        struct barrier barrier = maze_plan_best_barrier(
            search->plan, search->board, search->terms->max_new_walls - search->new_count);
        before = search->score;
        search->floor = before + 1;
        for (int32_t i = 0; i < barrier.count; i++) {
            flip(search, barrier.cells[i]);
        }
        settle(search, score_of(search));
    }
}

static void anneal(struct annealing *search)
{
    static int64_t (*const moves[])(struct annealing * search) = {shift_wall, block_route,
                                                                  remove_wall, reopen_wall};
    const int32_t weights[] = {SHIFT_WEIGHT, BLOCK_WEIGHT, REMOVE_WEIGHT, REOPEN_WEIGHT};
    int32_t total = search->terms->work_cells / search->board->grid.cell_count / ROUNDS;
    int64_t first_heat = (int64_t)search->plan->top_step_value * FIRST_HEAT / 1000;

    search->search_count = 0;
    for (int32_t i = 0; i < total && search->search_count < total; i++) {
        int32_t heat = int_saturate(first_heat * (total - search->search_count) / total);
        search->floor = search->score - random_below(search->random, heat + 1);
        settle(search, moves[random_weighted(search->random, weights, COUNT_OF(moves))](search));
    }
}

struct wall_changes annealing_search(struct maze_plan *plan, const struct board *board,
                                     const struct annealing_terms *terms, struct random *random)
{
    struct annealing search = {plan, board, terms, random, .floor = INT64_MIN};

    search.wall_value = (int64_t)STEP_GOLD_VALUE * terms->wall_gold;
    grid_copy(&plan->grid, &board->grid);
    for (int32_t cell = 0; cell < board->grid.cell_count; cell++) {
        if (!board->grid.open[cell] && is_movable(&search, cell)) {
            list_add(&search.walls, cell);
        }
    }
    settle(&search, score_of(&search));

    int64_t first_score = search.score;
    for (int32_t round = 0; round < ROUNDS; round++) {
        add_barriers(&search);
        anneal(&search);
        prune(&search);
    }

    struct wall_changes changes = list_changes(&search);
    changes.count = search.score > first_score ? changes.count : 0;
    changes.score = search.score > first_score ? search.score : first_score;
    free(search.walls.cells);
    free(search.route.cells);
    return changes;
}
