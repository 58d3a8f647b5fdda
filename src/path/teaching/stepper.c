#include "path/teaching/stepper.h"

#include <assert.h>
#include <stdlib.h>

#include "base/memory.h"

enum {
    LEAST_CHECKPOINT_STEPS = 256,
    /* A checkpoint is kept for this many times the largest power of two that divides its number. */
    CHECKPOINT_LIFE = 2,
    /* Repairs go on counting the state's time. Past this, one more could overflow it. */
    LATEST_REPAIR_TIME = INT32_MAX / 2,
};

static const struct teaching_search *const searches[SEARCH_ALGORITHM_COUNT] = {
    [SEARCH_BFS] = &bfs_search,
    [SEARCH_DIJKSTRA] = &best_first_search,
    [SEARCH_ASTAR] = &best_first_search,
    [SEARCH_GREEDY] = &best_first_search,
    [SEARCH_BIDIRECTIONAL] = &bidirectional_search,
    [SEARCH_JPS] = &jps_search,
    [SEARCH_DFS] = &dfs_search,
    [SEARCH_IDDFS] = &deepening_search,
    [SEARCH_IDASTAR] = &deepening_search,
    [SEARCH_DSTAR_LITE] = &dstar_lite_search,
    [SEARCH_THETA] = &theta_search,
};

static void drop_checkpoints_after(struct stepper *stepper, int32_t step)
{
    while (stepper->checkpoint_count > 0 &&
           stepper->checkpoints[stepper->checkpoint_count - 1].step > step) {
        search_state_free(&stepper->checkpoints[--stepper->checkpoint_count]);
    }
}

/* A checkpoint visits each page, so on a large map there is about one step for each. */
static void keep_checkpoint(struct stepper *stepper)
{
    int32_t interval =
        int_max(stepper->problem.map->cell_count / PAGE_ITEMS, LEAST_CHECKPOINT_STEPS);
    if (!stepper->rewindable || stepper->state.step % interval != 0) {
        return;
    }
    int32_t now = stepper->state.step / interval;
    int32_t kept = 0;
    for (int32_t index = 0; index < stepper->checkpoint_count; index++) {
        int32_t number = stepper->checkpoints[index].step / interval;
        if (number == 0 || now - number < CHECKPOINT_LIFE * (number & -number)) {
            stepper->checkpoints[kept++] = stepper->checkpoints[index];
        } else {
            search_state_free(&stepper->checkpoints[index]);
        }
    }
    MEMORY_RESERVE(stepper->checkpoints, stepper->checkpoint_capacity, kept + 1);
    stepper->checkpoints[kept] = search_state_copy(&stepper->state);
    stepper->checkpoint_count = kept + 1;
}

static struct search_step begin_step(struct stepper *stepper, int32_t number, int32_t max_events)
{
    search_state_begin_step(&stepper->state, number);
    return (struct search_step){
        .problem = &stepper->problem,
        .state = &stepper->state,
        .jumps = &stepper->jumps,
        .script = stepper->script,
        .target = &stepper->state,
        .listener = stepper->listener,
        .max_events = max_events,
    };
}

static bool has_open_ends(const struct search_problem *problem)
{
    return cost_map_at(problem->map, problem->start) != COST_BLOCKED &&
           (cost_map_at(problem->map, problem->goal) != COST_BLOCKED ||
            point_equal(problem->goal, SEARCH_EVERYWHERE));
}

/* The problem's map is already the one to use. */
static void begin_search(struct stepper *stepper)
{
    drop_checkpoints_after(stepper, -1);
    search_state_free(&stepper->state);
    stepper->state = search_state_new(&stepper->problem);
    stepper->is_mid_step = false;
    struct search_step step = begin_step(stepper, 0, STEPPER_ALL_EVENTS);
    if (has_open_ends(&stepper->problem)) {
        searches[stepper->problem.method.algorithm]->begin(&step);
    }
    keep_checkpoint(stepper);
}

static void open_new_walls(struct cost_map *map, const struct search_problem *problem)
{
    for (int32_t index = 0; index < problem->new_wall_count; index++) {
        const struct new_wall *wall = &problem->new_walls[index];
        if (cost_map_at(map, wall->at) == COST_BLOCKED) {
            cost_map_set(map, wall->at, wall->old_cost);
        }
    }
}

static void begin_dstar_lite(struct stepper *stepper, const struct search_problem *problem)
{
    cost_map_copy(&stepper->known_map, problem->map);
    stepper->problem.map = &stepper->known_map;
    if (has_open_ends(problem)) {
        open_new_walls(&stepper->known_map, problem);
    }
    const struct search_listener listener = stepper->listener;
    bool has_new_walls = stepper->known_map.blocked_cells != problem->map->blocked_cells;
    if (has_new_walls) {
        stepper->listener = (struct search_listener){0};
    }
    begin_search(stepper);
    stepper->listener = listener;
    if (has_new_walls && !stepper_repair(stepper, problem)) {
        cost_map_copy(&stepper->known_map, problem->map);
        begin_search(stepper);
    }
}

void stepper_start(struct stepper *stepper, const struct search_problem *problem)
{
    assert(search_method_refusal(&problem->method, problem->map) == NULL);
    stepper->given = stepper->problem = *problem;
    stepper->problem.method = search_method_resolve(&problem->method);
    if (problem->method.algorithm != SEARCH_JPS) {
        jumps_free(&stepper->jumps);
    }
    if (problem->method.algorithm == SEARCH_DSTAR_LITE) {
        begin_dstar_lite(stepper, problem);
    } else {
        cost_map_free(&stepper->known_map);
        begin_search(stepper);
    }
}

int32_t stepper_most_steps(const struct stepper *stepper)
{
    const struct search_problem *problem = &stepper->problem;
    return search_method_is_deepening(&problem->method)
               ? problem->method.limit
               : int_max(int_min(problem->map->cell_count, problem->method.limit),
                         stepper->state.step);
}

void stepper_free(struct stepper *stepper)
{
    drop_checkpoints_after(stepper, -1);
    free(stepper->checkpoints);
    search_state_free(&stepper->state);
    jumps_free(&stepper->jumps);
    cost_map_free(&stepper->known_map);
    *stepper = (struct stepper){0};
}

static void run_step(struct stepper *stepper, int32_t max_events)
{
    struct search_step step = begin_step(stepper, stepper->state.step + 1, max_events);
    bool is_past_script = stepper->script.is_whole && stepper->state.step > stepper->script.count;
    if (is_past_script) {
        step_emit(&step, SEARCH_EVENT_STOPPED, event_at(SIDE_START, stepper->problem.goal, 0));
    } else if (!has_open_ends(&stepper->problem)) {
        step_emit(&step, SEARCH_EVENT_EXHAUSTED, event_at(SIDE_START, stepper->problem.goal, 0));
    } else {
        searches[stepper->problem.method.algorithm]->step(&step);
    }
    stepper->is_mid_step = step.is_cut_short;
    if (!stepper->is_mid_step) {
        keep_checkpoint(stepper);
    }
}

int32_t stepper_rewind(struct stepper *stepper, int32_t step)
{
    if (stepper->is_mid_step || stepper->state.step > step) {
        assert(step >= 0);
        if (!stepper->rewindable) {
            const struct search_problem problem = stepper->given;
            stepper_start(stepper, &problem);
            return 0;
        }
        drop_checkpoints_after(stepper, step);
        search_state_free(&stepper->state);
        stepper->state = search_state_copy(&stepper->checkpoints[stepper->checkpoint_count - 1]);
        stepper->is_mid_step = false;
    }
    return stepper->state.step;
}

void stepper_seek(struct stepper *stepper, int32_t step, int32_t events)
{
    stepper_rewind(stepper, events == STEPPER_ALL_EVENTS ? step : int_max(step - 1, 0));
    while (stepper->state.status == SEARCH_RUNNING && stepper->state.step < step) {
        run_step(stepper, stepper->state.step + 1 == step ? events : STEPPER_ALL_EVENTS);
    }
}

bool stepper_step(struct stepper *stepper)
{
    if (stepper->state.status != SEARCH_RUNNING) {
        return false;
    }
    stepper_seek(stepper, stepper->state.step + !stepper->is_mid_step, STEPPER_ALL_EVENTS);
    return true;
}

bool stepper_finish(struct stepper *stepper)
{
    const struct search_state *state = &stepper->state;
    do {
        stepper_seek(stepper, state->step + SEARCH_SLICE_STEPS, STEPPER_ALL_EVENTS);
    } while (state->status == SEARCH_RUNNING &&
             progress_report(stepper->progress, "steps", state->step, stepper_most_steps(stepper)));
    return state->status != SEARCH_RUNNING;
}

void stepper_move_by_event(struct stepper *stepper, bool forwards)
{
    int32_t step = stepper->state.step;
    int32_t events = stepper->state.this_step.events;
    if (forwards) {
        stepper_seek(stepper, step + !stepper->is_mid_step, stepper->is_mid_step ? events + 1 : 1);
    } else if (step > 0) {
        stepper_seek(stepper, step - (events == 1), events == 1 ? STEPPER_ALL_EVENTS : events - 1);
    }
}

static bool can_repair(const struct stepper *stepper, const struct search_problem *problem)
{
    const struct search_problem *old = &stepper->problem;
    const struct search_method method = search_method_resolve(&problem->method);
    return old->method.algorithm == SEARCH_DSTAR_LITE && method.algorithm == SEARCH_DSTAR_LITE &&
           method.heuristic == old->method.heuristic && method.weight == old->method.weight &&
           method.diagonals == old->method.diagonals && point_equal(problem->goal, old->goal) &&
           problem->map->width == old->map->width && problem->map->height == old->map->height &&
           has_open_ends(old) && has_open_ends(problem) &&
           stepper->state.time < LATEST_REPAIR_TIME &&
           (!point_equal(problem->start, old->start) ||
            memcmp(problem->map->costs, old->map->costs, (size_t)old->map->cell_count) != 0);
}

/* The listener and the script are for the repair, and not for the search before it. */
static bool finish_without_listener(struct stepper *stepper)
{
    const struct search_listener listener = stepper->listener;
    const struct search_script script = stepper->script;
    stepper->listener = (struct search_listener){0};
    stepper->script = (struct search_script){0};
    bool is_finished = stepper_finish(stepper);
    stepper->listener = listener;
    stepper->script = script;
    return is_finished;
}

bool stepper_repair(struct stepper *stepper, const struct search_problem *problem)
{
    if (!can_repair(stepper, problem) || !finish_without_listener(stepper)) {
        return false;
    }
    drop_checkpoints_after(stepper, -1);

    struct cost_map old_map = stepper->known_map;
    struct point old_start = stepper->problem.start;
    stepper->known_map = (struct cost_map){0};
    cost_map_copy(&stepper->known_map, problem->map);
    stepper->problem.start = problem->start;
    struct search_step step = begin_step(stepper, 0, STEPPER_ALL_EVENTS);
    dstar_lite_restart(&step, old_start);
    for (struct point at = {0, 0}; at.y < old_map.height; at.y++) {
        for (at.x = 0; at.x < old_map.width; at.x++) {
            if (cost_map_at(&old_map, at) != cost_map_at(problem->map, at)) {
                dstar_lite_update_around(&step, at);
            }
        }
    }
    cost_map_free(&old_map);
    keep_checkpoint(stepper);
    return true;
}

/* Appends the cells that lead from the meeting, which is left out, to where a side began. */
static void follow_parents(const struct stepper *stepper, int32_t side, struct search_route *route)
{
    struct point at = stepper->state.meeting;
    struct search_cell cell = search_state_cell(&stepper->state, side, at);
    while (!point_equal(search_cell_parent(&cell), at)) {
        at = search_cell_parent(&cell);
        search_route_extend(route, &stepper->problem.method, at);
        cell = search_state_cell(&stepper->state, side, at);
    }
}

void stepper_read_route(const struct stepper *stepper, struct search_route *route)
{
    enum search_algorithm algorithm = stepper->problem.method.algorithm;
    search_route_clear(route);
    if (stepper->state.status != SEARCH_FOUND) {
        return;
    }
    search_route_extend(route, &stepper->problem.method, stepper->state.meeting);
    follow_parents(stepper, SIDE_START, route);
    if (algorithm != SEARCH_DSTAR_LITE) {
        search_route_reverse(route);
    }
    if (algorithm == SEARCH_BIDIRECTIONAL) {
        follow_parents(stepper, SIDE_GOAL, route);
    }
    search_route_measure(route, &stepper->problem);
}
