#include "path/teaching/search_step.h"

bool step_scripted(const struct search_step *step, int32_t ahead, struct point *at)
{
    int32_t index = step->state->step - 1 + ahead;
    if (index >= step->script.count) {
        return false;
    }
    *at = step->script.cells[index];
    return true;
}

struct search_rank step_rank(const struct search_step *step, struct point at, int64_t g)
{
    const struct search_method *method = &step->problem->method;
    int32_t distance = search_problem_distance(step->problem, at);
    int64_t h = search_method_weigh(method, distance);
    return (struct search_rank){
        .first = method->algorithm == SEARCH_GREEDY ? h : g + h,
        .second = method->ties == TIES_LOW_H    ? distance
                  : method->ties == TIES_HIGH_H ? -distance
                                                : 0,
    };
}

void step_queue_end(struct search_step *step, int32_t side)
{
    struct point at = side == SIDE_START ? step->problem->start : step->problem->goal;
    struct search_event end = event_at(side, at, 0);
    end.rank = step_rank(step, at, 0);
    step_emit(step, SEARCH_EVENT_QUEUE, end);
}

void step_queue_start(struct search_step *step)
{
    step_queue_end(step, SIDE_START);
}

/* On a large map, one cell after another misses the cache. So the next two are fetched early. */
SEARCH_INLINE void prefetch_terrain(const struct search_step *step, int32_t side)
{
    const struct cost_map *map = step->problem->map;
    const struct search_queue *queue = &step->state->sides[side].queue;
    const struct queue_node *node = search_queue_read(queue, queue->head);
    for (int32_t ahead = 0; ahead < 2; ahead++) {
        int32_t cell = cost_map_cell(map, queue_node_entry(node).at);
        __builtin_prefetch(&map->exits[cell]);
        if (map->weighted_cells > 0) {
            __builtin_prefetch(&map->costs[cell - map->stride]);
            __builtin_prefetch(&map->costs[cell]);
            __builtin_prefetch(&map->costs[cell + map->stride]);
        }
        node = search_queue_read(queue, node->child);
    }
}

bool step_take(struct search_step *step, int32_t side, struct point *at)
{
    if (!step_scripted(step, 0, at)) {
        if (step->state->sides[side].waiting == 0) {
            step_emit(step, SEARCH_EVENT_EXHAUSTED, event_at(side, step->problem->goal, 0));
            return false;
        }
        *at = search_state_first(step->state, side).at;
    }
    if (step->state->expanded >= step->problem->method.limit) {
        step_emit(step, SEARCH_EVENT_STOPPED, event_at(side, step->problem->goal, 0));
        return false;
    }
    const struct search_cell cell = search_state_cell(step->state, side, *at);
    struct search_event take = event_at(side, *at, cell.g);
    if (cell.status != CELL_STATUS_WAITING) {
        step_emit(step, SEARCH_EVENT_STRAY, take);
        return false;
    }
    take.parent = search_cell_parent(&cell);
    take.old_g = search_state_settled(step->state, *at);
    step_emit(step, SEARCH_EVENT_TAKE, take);
    prefetch_terrain(step, side);
    return true;
}

bool step_finish(struct search_step *step, struct point at, int64_t g)
{
    struct point next;
    if (step_scripted(step, step_has_take(&step->state->this_step), &next)) {
        return false;
    }
    step_emit(step, g < SEARCH_INFINITE ? SEARCH_EVENT_FOUND : SEARCH_EVENT_EXHAUSTED,
              event_at(SIDE_START, at, g));
    return true;
}

bool step_stop_at_goal(struct search_step *step, struct point at)
{
    return point_equal(at, step->problem->goal) &&
           step_finish(step, at, search_state_cell(step->state, SIDE_START, at).g);
}
