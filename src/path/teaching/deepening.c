/*
 * Iterative deepening and IDA* (Korf). Each pass is a depth-first search that prunes any route
 * whose rank is over a bound: its moves, or for IDA* its g + h. The next pass has the least rank
 * that was pruned as its bound, so the first route found is a shortest one.
 *
 * The recursion's stack is the chain of parents, and the queue holds only the cell to enter next.
 * On a grid the routes to a cell are countless, so by default a pass remembers each cell's g, as a
 * transposition table, and enters it again only by a cheaper route.
 */
#include "path/teaching/search_step.h"

static void begin_pass(struct search_step *step, int64_t bound)
{
    step_emit(step, SEARCH_EVENT_RESTART, event_at(SIDE_START, step->problem->start, bound));
    step_queue_start(step);
}

static void begin(struct search_step *step)
{
    begin_pass(step, search_problem_estimate(step->problem, step->problem->start));
}

static enum search_event_kind judge(const struct search_step *step, const struct search_event *look)
{
    const struct search_cell cell = search_state_cell(step->state, SIDE_START, look->at);
    enum reopening reopening = step->problem->method.reopening;
    bool is_new = search_state_is_earlier(step->state, SIDE_START, look->at);
    bool may_reopen = cell.is_left && (reopening == REOPEN_ALWAYS ||
                                       (reopening == REOPEN_CHEAPER && look->g < cell.g));
    if (!is_new && !may_reopen) {
        return SEARCH_EVENT_SKIP;
    }
    if (look->rank.first > step->state->bound) {
        return SEARCH_EVENT_PRUNE;
    }
    return is_new ? SEARCH_EVENT_QUEUE : SEARCH_EVENT_REOPEN;
}

/* The first of `moves`, unless another leads to the script's next cell. */
static int32_t choose_move(const struct search_step *step, struct point at, uint32_t moves)
{
    struct point next;
    for (int32_t move = 0; step_scripted(step, 1, &next) && move < MOVE_COUNT; move++) {
        if ((moves >> move & 1) != 0 && point_equal(move_from(at, move, 1), next)) {
            return move;
        }
    }
    return __builtin_ctz(moves);
}

/* Queues the next neighbour that is worth entering. False if none is left. */
static bool go_deeper(struct search_step *step, struct point at)
{
    uint32_t moves = ((1U << step_move_count(step)) - 1) & ~search_state_tried(step->state, at);
    while (moves != 0) {
        int32_t move = choose_move(step, at, moves);
        moves &= ~(1U << move);
        struct search_event look;
        if (step_look(step, SIDE_START, at, move, &look)) {
            look.rank = step_rank(step, look.at, look.g);
            enum search_event_kind kind = judge(step, &look);
            step_emit(step, kind, look);
            if (search_event_queues(kind)) {
                return true;
            }
        }
    }
    return false;
}

static void enter_next(struct search_step *step)
{
    const struct search_state *state = step->state;
    if (state->sides[SIDE_START].waiting == 0 && state->next_bound != SEARCH_INFINITE) {
        begin_pass(step, state->next_bound);
    }
    struct point at;
    if (!step_take(step, SIDE_START, &at) || step_stop_at_goal(step, at)) {
        return;
    }
    while (!go_deeper(step, at)) {
        const struct search_cell cell = search_state_cell(state, SIDE_START, at);
        struct search_event back = event_at(SIDE_START, at, cell.g);
        back.parent = search_cell_parent(&cell);
        step_emit(step, SEARCH_EVENT_BACK, back);
        if (point_equal(back.parent, at)) {
            return;
        }
        at = back.parent;
    }
}

const struct teaching_search deepening_search = {begin, enter_next};
