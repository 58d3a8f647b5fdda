/* Jump point search: A*, in which a cell's successors are the jump points of path/jump.h. */
#include "path/teaching/search_step.h"

/* From the start, all. A jump to any other cell but the goal ends in a run, which rules some out.
 */
static uint32_t useful_moves(struct search_step *step, struct point at, struct point parent)
{
    bool diagonals = step->problem->method.diagonals;
    if (point_equal(at, parent) || point_equal(at, step->problem->goal)) {
        return diagonals ? MOVES_ALL : MOVES_STRAIGHT;
    }
    return jumps_moves_after(step->jumps, at, jump_last_move(diagonals, parent, at));
}

static void jump_along(struct search_step *step, struct point at, int64_t g, int32_t move)
{
    struct search_event look = {
        .at = move_from(at, move, 1), .from = at, .move = move, .parent = at};
    int32_t goal = jumps_place(step->jumps, step->problem->goal);
    int32_t count = jumps_list(step->jumps, jumps_place(step->jumps, at), 1U << move, goal);
    if (count == 0) {
        step_emit(step, SEARCH_EVENT_BLOCKED, look);
    }
    for (int32_t index = 0; index < count; index++) {
        look.at = jumps_point(step->jumps, step->jumps->listed[index].place);
        look.g = g + step->jumps->listed[index].length;
        step_relax(step, look);
    }
}

static void take_least(struct search_step *step)
{
    struct point at;
    if (!step_take(step, SIDE_START, &at) || step_stop_at_goal(step, at)) {
        return;
    }
    jumps_prepare(step->jumps, step->problem->map, step->problem->method.diagonals);
    const struct search_cell cell = search_state_cell(step->state, SIDE_START, at);
    uint32_t moves = useful_moves(step, at, search_cell_parent(&cell));
    for (int32_t move = 0; move < MOVE_COUNT; move++) {
        if ((moves >> move & 1) != 0) {
            jump_along(step, at, cell.g, move);
        }
    }
}

const struct teaching_search jps_search = {step_queue_start, take_least};
