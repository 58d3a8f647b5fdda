#include "path/jump.h"

#include <stdlib.h>

#include "base/integer.h"
#include "base/memory.h"

void jumps_prepare(struct jumps *jumps, const struct cost_map *terrain, bool diagonals)
{
    if (jumps->terrain == terrain && jumps->revision == terrain->revision &&
        jumps->diagonals == diagonals) {
        return;
    }
    jumps_free(jumps);
    *jumps = (struct jumps){terrain, terrain->revision, diagonals, NULL};
    MEMORY_NEW(jumps->known, terrain->cell_count);
}

void jumps_free(struct jumps *jumps)
{
    free(jumps->known);
    *jumps = (struct jumps){0};
}

static inline bool is_sweep(const struct jumps *jumps, int32_t move)
{
    return jumps->diagonals ? move_is_diagonal(move) : move == NORTH || move == SOUTH;
}

/* Branch 0 or 1 of a sweep. */
static inline int32_t branch_of(int32_t sweep, int32_t which)
{
    return (move_is_diagonal(sweep) ? sweep + which : sweep + 1 + 2 * which) & 3;
}

/* The sides that are open here but were walled one cell back, as a set of moves. */
static inline uint32_t opened_sides(const struct cost_map *terrain, int32_t cell, int32_t run)
{
    uint32_t sides = (run & 1) != 0 ? 1U << NORTH | 1U << SOUTH : 1U << EAST | 1U << WEST;
    return sides & terrain->exits[cell] & ~(uint32_t)terrain->exits[cell - terrain->offsets[run]];
}

uint32_t jumps_onward(const struct jumps *jumps, int32_t cell, int32_t move)
{
    if (is_sweep(jumps, move)) {
        return 1U << move | 1U << branch_of(move, 0) | 1U << branch_of(move, 1);
    }
    uint32_t moves = 1U << move | opened_sides(jumps->terrain, cell, move);
    if (jumps->diagonals) {
        /* A diagonal lies between two neighbouring directions that are both in the set. */
        uint32_t next_clockwise = moves >> 1 | moves << (DIRECTION_COUNT - 1);
        moves |= (moves & next_clockwise) << DIRECTION_COUNT;
    }
    return moves;
}

static int32_t explore(struct jumps *jumps, int32_t cell, int32_t move);

static inline int32_t look_up(struct jumps *jumps, int32_t cell, int32_t move)
{
    int32_t known = jumps->known[cell][move];
    return known != 0 ? known : explore(jumps, cell, move);
}

/* A sweep asks about its runs, and runs ask about nothing: the calls go two deep at most. */
static bool is_jump_point(struct jumps *jumps, int32_t cell, int32_t move)
{
    if (!is_sweep(jumps, move)) {
        return opened_sides(jumps->terrain, cell, move) != 0;
    }
    return look_up(jumps, cell, branch_of(move, 0)) > 0 ||
           look_up(jumps, cell, branch_of(move, 1)) > 0;
}

/* Walks to the first cell whose answer is plain, then notes the answer of each on the way back. */
static int32_t explore(struct jumps *jumps, int32_t cell, int32_t move)
{
    const int32_t offset = jumps->terrain->offsets[move];
    int32_t at = cell;
    while (jumps->known[at][move] == 0) {
        if ((jumps->terrain->exits[at] >> move & 1) == 0) {
            jumps->known[at][move] = ~0;
        } else if (is_jump_point(jumps, at + offset, move)) {
            jumps->known[at][move] = 1;
        } else {
            at += offset;
        }
    }
    int32_t answer = jumps->known[at][move];
    while (at != cell) {
        at -= offset;
        answer += answer > 0 ? 1 : -1;
        jumps->known[at][move] = (int16_t)answer;
    }
    return answer;
}

static inline int32_t reach_of(int32_t answer)
{
    return answer > 0 ? answer : ~answer;
}

/* How far ahead the goal lies along a straight direction; negative if it is behind. */
static inline int32_t lead_of(struct point from, int32_t direction, struct point goal)
{
    struct point unit = move_from((struct point){0, 0}, direction, 1);
    return (goal.x - from.x) * unit.x + (goal.y - from.y) * unit.y;
}

/* The moves to the goal, or to where a branch runs into it; 0 if not within `reach`. */
static int32_t length_to_goal(struct jumps *jumps, struct point from, int32_t move, int32_t reach,
                              struct point goal)
{
    int32_t length = move_is_diagonal(move) ? int_min(lead_of(from, branch_of(move, 0), goal),
                                                      lead_of(from, branch_of(move, 1), goal))
                                            : lead_of(from, move, goal);
    if (length <= 0 || length > reach) {
        return 0;
    }
    struct point turn = move_from(from, move, length);
    if (point_equal(turn, goal)) {
        return length;
    }
    if (!is_sweep(jumps, move)) {
        return 0;
    }
    int32_t run = move_towards(turn, goal);
    int32_t answer = look_up(jumps, cost_map_cell(jumps->terrain, turn), run);
    return lead_of(turn, run, goal) <= reach_of(answer) ? length : 0;
}

int32_t jumps_length(struct jumps *jumps, struct point from, int32_t move, struct point goal)
{
    int32_t cell = cost_map_cell(jumps->terrain, from);
    int32_t answer = look_up(jumps, cell, move);
    int32_t reach = reach_of(answer);
    /* Nearly always, the jump ends before it comes level with the goal either way. */
    bool comes_level = int_min(int_abs(goal.x - from.x), int_abs(goal.y - from.y)) <= reach;
    int32_t to_goal = comes_level ? length_to_goal(jumps, from, move, reach, goal) : 0;
    int32_t length = to_goal > 0 ? to_goal : int_max(answer, 0);
    /* The table outgrows the cache, and the cell at the end will soon be asked about. */
    __builtin_prefetch(jumps->known[cell + length * jumps->terrain->offsets[move]]);
    return length;
}
