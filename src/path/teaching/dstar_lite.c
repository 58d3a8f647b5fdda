/*
 * D* Lite (Koenig and Likhachev, 2002): A* from the goal to the start, which can be repaired when
 * the map changes or the start moves.
 *
 * Each cell has two distances to the goal. Its *settled* one, g in the paper, is what its
 * neighbours count on. Its own g, rhs in the paper, is the best that those neighbours offer it. The
 * queue holds just the cells where the two differ, so after a change the work stays near the cells
 * whose distance has changed. When the start moves, every h falls by at most the length of that
 * move. The keys in the queue are left as they are, and that length is added to all later ones
 * instead.
 */
#include "path/teaching/search_step.h"

static struct search_rank key_of(const struct search_step *step, struct point at, int64_t g)
{
    int64_t settled = search_state_settled(step->state, at);
    int64_t least = settled < g ? settled : g;
    return (struct search_rank){
        least + search_problem_estimate(step->problem, at) + step->state->bound, least};
}

static bool is_less(struct search_rank a, struct search_rank b)
{
    return a.first < b.first || (a.first == b.first && a.second < b.second);
}

/* Sets the g and the parent of `look` to the best that a neighbour offers, the old one if it can.
 */
static void find_best_offer(const struct search_step *step, struct point old_parent,
                            struct search_event *look)
{
    const struct cost_map *map = step->problem->map;
    look->g = point_equal(look->at, step->problem->goal) ? 0 : SEARCH_INFINITE;
    look->parent = look->at;
    if (cost_map_at(map, look->at) == COST_BLOCKED) {
        return;
    }
    for (int32_t move = 0; move < step_move_count(step); move++) {
        if (!cost_map_allows(map, look->at, move)) {
            continue;
        }
        struct point next = move_from(look->at, move, 1);
        int64_t g = search_state_settled(step->state, next) +
                    (int64_t)cost_map_at(map, next) * move_length(move);
        if (g < look->g || (g == look->g && g < SEARCH_INFINITE && point_equal(next, old_parent))) {
            look->g = g;
            look->parent = next;
        }
    }
}

/* UpdateVertex in the paper: the cell is to wait if and only if its two distances differ. */
static void update(struct search_step *step, struct search_event look)
{
    const struct search_cell cell = search_state_cell(step->state, SIDE_START, look.at);
    find_best_offer(step, search_cell_parent(&cell), &look);
    look.old_g = cell.g;
    look.rank = key_of(step, look.at, look.g);
    bool must_wait = look.g != search_state_settled(step->state, look.at);
    bool is_waiting = cell.status == CELL_STATUS_WAITING;
    bool keeps_parent =
        cell.g == SEARCH_INFINITE || point_equal(search_cell_parent(&cell), look.parent);
    if (look.g == cell.g && must_wait == is_waiting && keeps_parent) {
        step_emit(step, SEARCH_EVENT_SKIP, look);
    } else if (!must_wait) {
        step_emit(step, SEARCH_EVENT_DROP, look);
    } else if (is_waiting) {
        step_emit(step, SEARCH_EVENT_IMPROVE, look);
    } else {
        bool is_new = cell.status == CELL_STATUS_UNREACHED;
        step_emit(step, is_new ? SEARCH_EVENT_QUEUE : SEARCH_EVENT_REOPEN, look);
    }
}

static void queue_goal(struct search_step *step)
{
    update(step, event_at(SIDE_START, step->problem->goal, 0));
}

/* The start's distance is known once it is settled, and no waiting cell could change it. */
static bool is_over(const struct search_step *step, int64_t start_g)
{
    const struct search_state *state = step->state;
    struct point start = step->problem->start;
    return state->sides[SIDE_START].waiting == 0 ||
           (start_g == search_state_settled(state, start) &&
            !is_less(search_state_first(state, SIDE_START).rank, key_of(step, start, start_g)));
}

static void take_least(struct search_step *step)
{
    const struct search_state *state = step->state;
    int64_t start_g = search_state_cell(state, SIDE_START, step->problem->start).g;
    if (is_over(step, start_g) && step_finish(step, step->problem->start, start_g)) {
        return;
    }
    const struct search_entry head = state->sides[SIDE_START].waiting > 0
                                         ? search_state_first(state, SIDE_START)
                                         : (struct search_entry){0};
    struct point at;
    if (!step_take(step, SIDE_START, &at)) {
        return;
    }
    int64_t g = search_state_cell(state, SIDE_START, at).g;
    if (point_equal(at, head.at) && is_less(head.rank, key_of(step, at, g))) {
        update(step, event_at(SIDE_START, at, g)); /* its key is from before the start moved */
        return;
    }
    if (g < search_state_settled(state, at)) {
        step_emit(step, SEARCH_EVENT_SETTLE, event_at(SIDE_START, at, g));
    } else {
        step_emit(step, SEARCH_EVENT_SETTLE, event_at(SIDE_START, at, SEARCH_INFINITE));
        update(step, event_at(SIDE_START, at, g));
    }
    for (int32_t move = 0; move < step_move_count(step); move++) {
        struct search_event look;
        if (step_look(step, SIDE_START, at, move, &look)) {
            update(step, look);
        }
    }
}

void dstar_lite_restart(struct search_step *step, struct point old_start)
{
    /* One unit more, since estimates are rounded down. */
    int64_t moved = point_equal(old_start, step->problem->start)
                        ? 0
                        : search_problem_estimate(step->problem, old_start) + 1;
    step_emit(step, SEARCH_EVENT_RESTART,
              event_at(SIDE_START, step->problem->start, step->state->bound + moved));
}

/* A wall also changes the diagonal moves that pass its corners. */
void dstar_lite_update_around(struct search_step *step, struct point changed)
{
    update(step, event_at(SIDE_START, changed, 0));
    for (int32_t move = 0; move < step_move_count(step); move++) {
        struct point at = move_from(changed, move, 1);
        if (cost_map_at(step->problem->map, at) != COST_BLOCKED) {
            update(step, event_at(SIDE_START, at, 0));
        }
    }
}

const struct teaching_search dstar_lite_search = {queue_goal, take_least};
