#include "path/jump.h"

#include <stdlib.h>

#include "base/integer.h"
#include "base/memory.h"
#include "path/search_method.h"

enum {
    STOPS_A_WORD = 63, /* the last bit says that the word has been worked out */
    SHORT_RUN = 10,    /* moves; a run that ends within them is not worth a word of stops */
    BLOCK_SIDE = 8,
};

/* A run's line is a row or a column. */
static int32_t line_length(const struct cost_map *map, int32_t run)
{
    return (run & 1) != 0 ? map->width : map->height;
}

static int32_t line_count(const struct cost_map *map, int32_t run)
{
    return line_length(map, run + 1);
}

/* `place_of` goes block by block, so that a block's entries lie together. */
static int32_t place_index(const struct cost_map *map, struct point at)
{
    const uint32_t x = (uint32_t)at.x;
    const uint32_t y = (uint32_t)at.y;
    const uint32_t band = y - y % BLOCK_SIDE;
    return (int32_t)(band * (uint32_t)map->width + x * BLOCK_SIDE + y % BLOCK_SIDE);
}

bool jumps_prepare(struct jumps *jumps, const struct cost_map *map, bool diagonals)
{
    if (jumps->map == map && jumps->revision == map->revision && jumps->diagonals == diagonals) {
        return true;
    }
    jumps_free(jumps);
    *jumps = (struct jumps){.map = map, .revision = map->revision, .diagonals = diagonals};
    for (int32_t run = 0; run < DIRECTION_COUNT; run++) {
        const int32_t words = line_length(map, run) / STOPS_A_WORD + 1;
        MEMORY_NEW(jumps->stops[run], words * line_count(map, run));
    }
    jumps->place_count = 1;
    MEMORY_NEW(jumps->place_of, map->width * (map->height + BLOCK_SIDE));
    MEMORY_NEW(jumps->listed, jumps_most_listed(map));
    return false;
}

void jumps_free(struct jumps *jumps)
{
    for (int32_t run = 0; run < DIRECTION_COUNT; run++) {
        free(jumps->stops[run]);
    }
    free(jumps->place_of);
    free(jumps->places);
    free(jumps->listed);
    *jumps = (struct jumps){0};
}

static bool is_sweep(const struct jumps *jumps, int32_t move)
{
    return jumps->diagonals ? move_is_diagonal(move) : move == NORTH || move == SOUTH;
}

/* Branch 0 or 1 of a sweep. */
static int32_t branch_of(int32_t sweep, int32_t which)
{
    return (move_is_diagonal(sweep) ? sweep + which : sweep + 1 + 2 * which) % DIRECTION_COUNT;
}

static uint32_t sides_of(int32_t run)
{
    return (run & 1) != 0 ? 1U << NORTH | 1U << SOUTH : 1U << EAST | 1U << WEST;
}

/* The forced neighbours, as a set of moves: sides that are open here but blocked one cell back. */
static uint32_t opened_sides(const struct cost_map *map, int32_t cell, int32_t run)
{
    return sides_of(run) & map->exits[cell] & ~(uint32_t)map->exits[cell - map->offsets[run]];
}

uint32_t jumps_moves_after(const struct jumps *jumps, struct point at, int32_t run)
{
    uint32_t moves = 1U << run | opened_sides(jumps->map, cost_map_cell(jumps->map, at), run);
    if (jumps->diagonals) {
        /* A diagonal lies between two neighbouring directions that are both in the set. */
        uint32_t next_clockwise = moves >> 1 | moves << (DIRECTION_COUNT - 1);
        moves |= (moves & next_clockwise) << DIRECTION_COUNT;
    }
    return moves;
}

bool jumps_run_ends_at(const struct jumps *jumps, struct point at, int32_t run)
{
    return cost_map_allows(jumps->map, at, move_opposite(run)) &&
           opened_sides(jumps->map, cost_map_cell(jumps->map, at), run) != 0;
}

/* Whether any run can end at a cell: it has two open sides with a wall between them. */
static bool is_corner(const struct cost_map *map, int32_t cell)
{
    const uint32_t exits = map->exits[cell];
    const uint32_t sides = exits & MOVES_STRAIGHT;
    const uint32_t next_clockwise = sides >> 1 | sides << (DIRECTION_COUNT - 1);
    return ((sides & next_clockwise & ~(exits >> DIRECTION_COUNT)) != 0) &
           (map->costs[cell] != COST_BLOCKED);
}

static void add_place(struct jumps *jumps, struct point at)
{
    MEMORY_RESERVE(jumps->places, jumps->place_capacity, jumps->place_count + 1);
    jumps->places[jumps->place_count] = (struct jump_place){.x = (int16_t)at.x, .y = (int16_t)at.y};
    jumps->place_of[place_index(jumps->map, at)] = jumps->place_count++;
}

/* Numbers the corners of a square block together, so that neighbours share lines of the cache. */
static void add_block(struct jumps *jumps, struct point within)
{
    const struct cost_map *map = jumps->map;
    const struct point first = {within.x - within.x % BLOCK_SIDE, within.y - within.y % BLOCK_SIDE};
    const int32_t width = int_min(BLOCK_SIDE, map->width - first.x);
    for (int32_t y = first.y; y < int_min(first.y + BLOCK_SIDE, map->height); y++) {
        const int32_t row = cost_map_cell(map, (struct point){first.x, y});
        uint32_t corners = 0;
        for (int32_t x = width - 1; x >= 0; x--) {
            corners += corners + is_corner(map, row + x);
        }
        for (; corners != 0; corners &= corners - 1) {
            add_place(jumps, (struct point){first.x + __builtin_ctz(corners), y});
        }
    }
}

int32_t jumps_place(struct jumps *jumps, struct point at)
{
    const int32_t *place = &jumps->place_of[place_index(jumps->map, at)];
    if (*place == 0 && is_corner(jumps->map, cost_map_cell(jumps->map, at))) {
        add_block(jumps, at);
    } else if (*place == 0) {
        add_place(jumps, at);
    }
    return *place;
}

bool jumps_share_block(const struct jumps *jumps, int32_t number, int32_t place)
{
    if (number < 1 || number >= jumps->place_count) {
        return false;
    }
    const struct point a = jumps_point(jumps, number);
    const struct point b = jumps_point(jumps, place);
    return a.x / BLOCK_SIDE == b.x / BLOCK_SIDE && a.y / BLOCK_SIDE == b.y / BLOCK_SIDE;
}

/* A word of `stops`, for the cells from `first` on, of which the line has `left`. */
static uint64_t find_stops(const struct cost_map *map, int32_t first, int32_t run, int32_t left)
{
    const int32_t offset = map->offsets[run];
    const int32_t count = int_min(left, STOPS_A_WORD);
    const uint32_t sides = sides_of(run);
    uint32_t next = map->exits[first + count * offset];
    uint64_t stops = 0;
    for (int32_t cell = first + count * offset; cell != first;) {
        cell -= offset;
        /* It stops if the cell lacks the move itself, or a side that the next cell has. */
        const uint32_t wanted = 1U << run | (sides & next);
        next = map->exits[cell];
        stops += stops + ((wanted & ~next) != 0);
    }
    return stops | UINT64_C(1) << STOPS_A_WORD;
}

/* For end_of_run(). As in the paper's block-based scanning, it looks at a word of cells at once. */
static int32_t end_of_long_run(struct jumps *jumps, struct point from, int32_t run)
{
    const struct cost_map *map = jumps->map;
    const bool is_level = (run & 1) != 0;
    const int32_t along = is_level ? from.x : from.y;
    const int32_t length = line_length(map, run);
    const int32_t offset = map->offsets[run];
    const int32_t behind = offset > 0 ? along : length - 1 - along;
    const int32_t origin = cost_map_cell(map, from) - behind * offset;
    uint64_t *line = &jumps->stops[run][is_level ? from.y : from.x];
    uint64_t ahead = UINT64_MAX << behind % STOPS_A_WORD;
    for (int32_t index = behind / STOPS_A_WORD;; index++, ahead = UINT64_MAX) {
        const int32_t first = index * STOPS_A_WORD;
        uint64_t *word = &line[index * line_count(map, run)];
        if (*word == 0) {
            *word = find_stops(map, origin + first * offset, run, length - first);
        }
        const int32_t bit = __builtin_ctzll(*word & ahead);
        if (bit < STOPS_A_WORD) {
            const int32_t ran = first + bit - behind;
            return (map->exits[origin + (first + bit) * offset] >> run & 1) != 0 ? ran + 1 : ~ran;
        }
    }
}

/* How a run ends: n for a jump point n moves on, ~n for a wall after n. */
static inline int32_t end_of_run(struct jumps *jumps, struct point from, int32_t run)
{
    const struct cost_map *map = jumps->map;
    int32_t cell = cost_map_cell(map, from);
    for (int32_t ran = 0; ran < SHORT_RUN; ran++) {
        if ((map->exits[cell] >> run & 1) == 0) {
            return ~ran;
        }
        cell += map->offsets[run];
        if (opened_sides(map, cell, run) != 0) {
            return ran + 1;
        }
    }
    return end_of_long_run(jumps, from, run);
}

static struct jump jump_of(int32_t place, int32_t move, int32_t swept, int32_t run, int32_t ran)
{
    return (struct jump){place, swept * move_length(move) + ran * SEARCH_STRAIGHT, run};
}

/* Lists the jump, if any, of `swept` sweeping moves and a run. */
static void list_run(struct jumps *jumps, struct point from, int32_t move, int32_t swept,
                     int32_t run)
{
    struct point bend = move_from(from, move, swept);
    /* Once a list has reached far the ground is open, and most of its runs are long. */
    int32_t end = jumps->listed_reach > 2 * SHORT_RUN ? end_of_long_run(jumps, bend, run)
                                                      : end_of_run(jumps, bend, run);
    if (end > 0) {
        jumps->listed[jumps->listed_count++] =
            jump_of(jumps_place(jumps, move_from(bend, run, end)), move, swept, run, end);
    }
    jumps->listed_reach = int_max(jumps->listed_reach, swept + (end > 0 ? end : ~end));
}

static void list_move(struct jumps *jumps, struct point from, int32_t move)
{
    if (!is_sweep(jumps, move)) {
        list_run(jumps, from, move, 0, move);
        return;
    }
    for (int32_t swept = 1; cost_map_allows(jumps->map, move_from(from, move, swept - 1), move);
         swept++) {
        list_run(jumps, from, move, swept, branch_of(move, 0));
        list_run(jumps, from, move, swept, branch_of(move, 1));
    }
}

struct point jump_bend(bool diagonals, struct point from, struct point to)
{
    if (!diagonals) {
        return (struct point){from.x, to.y};
    }
    int32_t swept = int_min(int_abs(to.x - from.x), int_abs(to.y - from.y));
    return (struct point){from.x + swept * int_compare(to.x, from.x),
                          from.y + swept * int_compare(to.y, from.y)};
}

/* The jump that begins with one of `moves` and is cut short at the goal; or one of length 0. */
static struct jump jump_over(struct jumps *jumps, struct point from, uint32_t moves,
                             struct point goal)
{
    const struct point bend = jump_bend(jumps->diagonals, from, goal);
    const int32_t swept = point_chebyshev_steps(from, bend);
    const int32_t move = move_towards(from, swept > 0 ? bend : goal);
    if ((moves >> move & 1) == 0) {
        return (struct jump){0};
    }
    for (int32_t count = 0; count < swept; count++) {
        if (!cost_map_allows(jumps->map, move_from(from, move, count), move)) {
            return (struct jump){0};
        }
    }
    const int32_t run = move_towards(bend, goal);
    const int32_t ran = point_chebyshev_steps(bend, goal);
    const int32_t end = end_of_run(jumps, bend, run);
    /* A run that ends at the goal is among the jumps already. */
    const bool passes = end > 0 ? ran < end : ran <= ~end;
    return passes ? jump_of(jumps_place(jumps, goal), move, swept, run, ran) : (struct jump){0};
}

bool jumps_pass_over(struct jumps *jumps, struct point from, uint32_t moves, struct point goal)
{
    return jump_over(jumps, from, moves, goal).length > 0;
}

int32_t jumps_list(struct jumps *jumps, int32_t place, uint32_t moves, int32_t goal)
{
    const struct point from = jumps_point(jumps, place);
    jumps->listed_count = jumps->listed_reach = 0;
    for (; moves != 0; moves &= moves - 1) {
        const int32_t move = __builtin_ctz(moves);
        list_move(jumps, from, move);
        if (goal != 0) {
            const struct jump jump = jump_over(jumps, from, 1U << move, jumps_point(jumps, goal));
            if (jump.length > 0) {
                jumps->listed[jumps->listed_count++] = jump;
            }
        }
    }
    return jumps->listed_count;
}

int32_t jump_last_move(bool diagonals, struct point from, struct point to)
{
    struct point bend = jump_bend(diagonals, from, to);
    return move_towards(point_equal(bend, to) ? from : bend, to);
}
