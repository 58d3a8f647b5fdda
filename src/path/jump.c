#include "path/jump.h"

#include <stdlib.h>

#include "base/integer.h"
#include "base/memory.h"
#include "path/search_method.h"

enum {
    WORD_BITS = 64,
    BLOCK_SIDE = 8,
};

/* A run's line is a row or a column. It has a bit for each cell, in the order of the run. */
static int32_t line_length(const struct cost_map *map, int32_t run)
{
    return run == EAST || run == WEST ? map->width : map->height;
}

static int32_t line_words(const struct cost_map *map, int32_t run)
{
    return (line_length(map, run) + WORD_BITS - 1) / WORD_BITS;
}

bool jumps_prepare(struct jumps *jumps, const struct cost_map *map, bool diagonals)
{
    if (jumps->map == map && jumps->revision == map->revision && jumps->diagonals == diagonals) {
        return true;
    }
    jumps_free(jumps);
    *jumps = (struct jumps){.map = map, .revision = map->revision, .diagonals = diagonals};
    for (int32_t run = 0; run < DIRECTION_COUNT; run++) {
        int32_t lines = line_length(map, (run + 1) % DIRECTION_COUNT);
        MEMORY_NEW(jumps->stops[run], lines * line_words(map, run));
    }
    jumps->place_count = 1;
    MEMORY_NEW(jumps->place_of, map->cell_count);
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
    return map->costs[cell] != COST_BLOCKED &&
           (sides & next_clockwise & ~(exits >> DIRECTION_COUNT)) != 0;
}

static void add_place(struct jumps *jumps, struct point at)
{
    MEMORY_RESERVE(jumps->places, jumps->place_capacity, jumps->place_count + 1);
    jumps->places[jumps->place_count] = (struct jump_place){.x = (int16_t)at.x, .y = (int16_t)at.y};
    jumps->place_of[cost_map_cell(jumps->map, at)] = jumps->place_count++;
}

/* Numbers the corners of a square block together, so that neighbours share lines of the cache. */
static void add_block(struct jumps *jumps, struct point within)
{
    const struct cost_map *map = jumps->map;
    const struct point first = {within.x - within.x % BLOCK_SIDE, within.y - within.y % BLOCK_SIDE};
    for (struct point at = first; at.y < int_min(first.y + BLOCK_SIDE, map->height); at.y++) {
        for (at.x = first.x; at.x < int_min(first.x + BLOCK_SIDE, map->width); at.x++) {
            if (is_corner(map, cost_map_cell(map, at))) {
                add_place(jumps, at);
            }
        }
    }
}

int32_t jumps_place(struct jumps *jumps, struct point at)
{
    const int32_t cell = cost_map_cell(jumps->map, at);
    if (jumps->place_of[cell] == 0 && is_corner(jumps->map, cell)) {
        add_block(jumps, at);
    } else if (jumps->place_of[cell] == 0) {
        add_place(jumps, at);
    }
    return jumps->place_of[cell];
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

/* Sets the bit of each cell from which the next move meets a wall or reaches a jump point. */
static void find_stops(const struct cost_map *map, int32_t first, int32_t run, uint64_t line[])
{
    const int32_t offset = map->offsets[run];
    const int32_t length = line_length(map, run);
    const uint8_t *exits = &map->exits[first];
    for (int32_t done = 0; done < length; done += WORD_BITS) {
        const int32_t count = int_min(length - done, WORD_BITS);
        uint64_t stops = 0;
        for (int32_t index = done + count - 1; index >= done; index--) {
            /* What this cell lacks: the move itself, or a side that the next one has. */
            const uint32_t wanted = 1U << run | (sides_of(run) & exits[(index + 1) * offset]);
            stops += stops + ((wanted & ~(uint32_t)exits[index * offset]) != 0);
        }
        line[done / WORD_BITS] = stops;
    }
}

/*
 * How a run ends: n for a jump point n moves on, ~n for a wall after n. As in the paper's
 * block-based scanning, it looks at a word of cells at a time.
 */
static inline int32_t end_of_run(struct jumps *jumps, struct point from, int32_t run)
{
    const struct cost_map *map = jumps->map;
    const int32_t cell = cost_map_cell(map, from);
    const int32_t behind[DIRECTION_COUNT] = {[NORTH] = map->height - 1 - from.y,
                                             [EAST] = from.x,
                                             [SOUTH] = from.y,
                                             [WEST] = map->width - 1 - from.x};
    const int32_t words = line_words(map, run);
    uint64_t *line = &jumps->stops[run][(run == EAST || run == WEST ? from.y : from.x) * words];
    if (line[words - 1] == 0) {
        /* A finished line has a stop at the map's edge. */
        find_stops(map, cell - behind[run] * map->offsets[run], run, line);
    }
    int32_t word = behind[run] / WORD_BITS;
    uint64_t bits = line[word] & UINT64_MAX << behind[run] % WORD_BITS;
    while (bits == 0) {
        bits = line[++word];
    }
    int32_t ran = word * WORD_BITS + __builtin_ctzll(bits) - behind[run];
    return (map->exits[cell + ran * map->offsets[run]] >> run & 1) != 0 ? ran + 1 : ~ran;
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
    int32_t end = end_of_run(jumps, bend, run);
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
