/*
 * What a teaching search is written with. A search is two functions: one begins it, and one makes a
 * step, which takes a cell and looks at its neighbours. They read the state, and emit events.
 *
 * A step that is shown only in part has its later events discarded. So a loop within a step must
 * end even if the state does not change.
 *
 * What is done for each neighbour is inline, so that an event is built once, where the state keeps
 * it, and is not copied from call to call.
 */
#ifndef REDOUBT_PATH_TEACHING_SEARCH_STEP_H
#define REDOUBT_PATH_TEACHING_SEARCH_STEP_H

#include <stdbool.h>
#include <stdint.h>

#include "path/jump.h"
#include "path/teaching/search_state.h"

/* Cells to take in place of the head of the queue: a student's search. They are borrowed. */
struct search_script {
    const struct point *cells;
    int32_t count;
    bool is_whole; /* the search stops after them, and does not go on by itself */
};

/* Told of each event, once the state has it. */
struct search_listener {
    void (*on_event)(void *context, const struct search_event *event);
    void *context;
};

struct search_step {
    const struct search_problem *problem; /* with a resolved method */
    const struct search_state *state;
    struct jumps *jumps;
    struct search_script script;

    /* For step_emit() alone. */
    struct search_state *target;
    struct search_listener listener;
    int32_t max_events;
    bool is_cut_short;
};

struct teaching_search {
    void (*begin)(struct search_step *step);
    void (*step)(struct search_step *step);
};

/* Each is in the file of the same name. */
extern const struct teaching_search bfs_search;
extern const struct teaching_search dfs_search;
extern const struct teaching_search best_first_search;
extern const struct teaching_search bidirectional_search;
extern const struct teaching_search jps_search;
extern const struct teaching_search deepening_search;
extern const struct teaching_search dstar_lite_search;
extern const struct teaching_search theta_search;

SEARCH_INLINE void step_emit(struct search_step *step, enum search_event_kind kind,
                             struct search_event event)
{
    if (step->state->this_step.events == step->max_events) {
        step->is_cut_short = true;
        return;
    }
    event.kind = kind;
    search_state_apply(step->target, &event);
    if (step->listener.on_event != NULL) {
        step->listener.on_event(step->listener.context, &step->state->this_step.last);
    }
}

/* An event about a cell that is not a look at it. */
static inline struct search_event event_at(int32_t side, struct point at, int64_t g)
{
    return (struct search_event){
        .side = side, .at = at, .move = SEARCH_NO_MOVE, .parent = at, .g = g};
}

/* The cell that the script has for the step that is `ahead` of this one. False if it has none. */
bool step_scripted(const struct search_step *step, int32_t ahead, struct point *at);

/* The least g, h or f comes first, as the method has it, and its tie-break second. */
struct search_rank step_rank(const struct search_step *step, struct point at, int64_t g);

/* Queues the start, or for the other side the goal. */
void step_queue_end(struct search_step *step, int32_t side);
void step_queue_start(struct search_step *step);

/* Takes the head of the queue. False if none waits, the limit is reached or the script strays. */
bool step_take(struct search_step *step, int32_t side, struct point *at);

/* Ends the search with a route through `at`, unless the script goes on. Returns whether it did. */
bool step_finish(struct search_step *step, struct point at, int64_t g);

/* The same, if the cell that was taken is the goal. */
bool step_stop_at_goal(struct search_step *step, struct point at);

/* 4 or 8. */
static inline int32_t step_move_count(const struct search_step *step)
{
    return step->problem->method.diagonals ? MOVE_COUNT : DIRECTION_COUNT;
}

/* The goal's side walks every move backwards, so it pays for the cell that it leaves. */
SEARCH_INLINE int32_t look_cost(const struct search_problem *problem,
                                const struct search_event *look)
{
    enum search_algorithm algorithm = problem->method.algorithm;
    if (algorithm == SEARCH_BFS || algorithm == SEARCH_IDDFS) {
        return SEARCH_STRAIGHT;
    }
    if (problem->map->weighted_cells == 0) {
        return move_length(look->move);
    }
    struct point entered = look->side == SIDE_GOAL ? look->from : look->at;
    return cost_map_at(problem->map, entered) * move_length(look->move);
}

/*
 * Looks along a move, and describes the route to the neighbour that goes through `from`. False if
 * the way is blocked, which it emits.
 */
SEARCH_INLINE bool step_look(struct search_step *step, int32_t side, struct point from,
                             int32_t move, struct search_event *look)
{
    *look = (struct search_event){
        .side = side, .at = move_from(from, move, 1), .from = from, .move = move, .parent = from};
    if (!cost_map_allows(step->problem->map, from, move)) {
        step_emit(step, SEARCH_EVENT_BLOCKED, *look);
        return false;
    }
    look->g = search_state_cell(step->state, side, from).g + look_cost(step->problem, look);
    look->old_g = search_state_cell(step->state, side, look->at).g;
    return true;
}

/*
 * Edge relaxation: queues the cell if it is new, or if this route is cheaper and the method allows
 * that. Returns whether it did.
 */
SEARCH_INLINE bool step_relax(struct search_step *step, struct search_event look)
{
    const struct search_method *method = &step->problem->method;
    const struct search_cell cell = search_state_cell(step->state, look.side, look.at);
    bool improves =
        look.g < cell.g && !method->never_improves && method->algorithm != SEARCH_GREEDY;
    enum search_event_kind kind = SEARCH_EVENT_SKIP;
    if (cell.status == CELL_STATUS_UNREACHED) {
        kind = SEARCH_EVENT_QUEUE;
    } else if (cell.status == CELL_STATUS_WAITING && improves) {
        kind = SEARCH_EVENT_IMPROVE;
    } else if (improves && method->reopening == REOPEN_CHEAPER) {
        kind = SEARCH_EVENT_REOPEN;
    }
    look.old_g = cell.g;
    if (kind != SEARCH_EVENT_SKIP) {
        look.rank = step_rank(step, look.at, look.g);
    }
    step_emit(step, kind, look);
    return kind != SEARCH_EVENT_SKIP;
}

/* For D* Lite, whose search is over or at the end of a step: the map or the start has changed. */
void dstar_lite_restart(struct search_step *step, struct point old_start);
void dstar_lite_update_around(struct search_step *step, struct point changed);

#endif
