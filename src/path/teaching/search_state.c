#include "path/teaching/search_state.h"

#include <assert.h>

_Static_assert(STORED_PAGE_SIDE *STORED_PAGE_SIDE == PAGE_ITEMS, "a page is a square");
_Static_assert(sizeof(struct stored_cell) == sizeof(uint64_t), "the limits on memory count on it");

struct search_state search_state_new(const struct search_problem *problem)
{
    return (struct search_state){
        .width = problem->map->width,
        .height = problem->map->height,
        .pages_across = (uint32_t)problem->map->width / STORED_PAGE_SIDE + 1,
        .prefers_newest =
            problem->method.ties == TIES_NEWEST || problem->method.algorithm == SEARCH_DFS,
        .is_deepening = search_method_is_deepening(&problem->method),
        .next_bound = SEARCH_INFINITE,
        .meeting_g = SEARCH_INFINITE,
    };
}

static void for_each_array(struct search_state *state, void (*visit)(struct paged_array *array))
{
    for (int32_t side = 0; side < SIDE_COUNT; side++) {
        visit(&state->sides[side].cells);
        visit(&state->sides[side].far_parents);
        visit(&state->sides[side].queue.nodes);
    }
    visit(&state->settled);
    visit(&state->passes);
    visit(&state->tried);
}

static void replace_with_copy(struct paged_array *array)
{
    *array = paged_array_copy(array);
}

struct search_state search_state_copy(const struct search_state *state)
{
    struct search_state copy = *state;
    for_each_array(&copy, replace_with_copy);
    return copy;
}

void search_state_free(struct search_state *state)
{
    for_each_array(state, paged_array_free);
}

static inline struct stored_cell *write_cell(struct search_state *state, int32_t side,
                                             struct point at)
{
    return paged_array_write(&state->sides[side].cells, search_state_index(state, at),
                             sizeof(struct stored_cell));
}

static uint8_t *write_tried(struct search_state *state, struct point at)
{
    return paged_array_write(&state->tried, search_state_index(state, at), sizeof(uint8_t));
}

uint32_t search_state_tried(const struct search_state *state, struct point at)
{
    return *(const uint8_t *)paged_array_read(&state->tried, search_state_index(state, at),
                                              sizeof(uint8_t));
}

bool search_state_is_earlier(const struct search_state *state, int32_t side, struct point at)
{
    return search_state_cell(state, side, at).status == CELL_STATUS_UNREACHED ||
           *(const int32_t *)paged_array_read(&state->passes, search_state_index(state, at),
                                              sizeof(int32_t)) < state->pass;
}

static int32_t node_of(const struct search_state *state, int32_t side, struct point at)
{
    const struct stored_cell cell = search_state_stored(state, side, at);
    assert(cell.status == CELL_STATUS_WAITING);
    return (int32_t)cell.number;
}

bool search_state_is_fresh(const struct search_state *state, int32_t side, struct point at)
{
    return search_queue_read(&state->sides[side].queue, node_of(state, side, at))->changed_at >
           state->this_step.began_at;
}

static void store_g(struct stored_cell *cell, int64_t g)
{
    cell->number =
        ((uint64_t)g < STORED_NO_ROUTE ? (uint64_t)g : STORED_NO_ROUTE) & STORED_NO_ROUTE;
}

static void settle_apart(struct search_state *state, struct point at, int64_t g)
{
    write_cell(state, SIDE_START, at)->settling = SETTLED_APART;
    *(int64_t *)paged_array_write(&state->settled, search_state_index(state, at), sizeof g) = g;
}

static void settle(struct search_state *state, const struct search_event *event)
{
    struct stored_cell *cell = write_cell(state, SIDE_START, event->at);
    if (event->g == SEARCH_INFINITE) {
        cell->settling = SETTLED_INFINITE;
    } else if (event->g == stored_cell_g(*cell, &state->sides[SIDE_START].queue)) {
        cell->settling = SETTLED_AT_OWN_G;
    } else {
        settle_apart(state, event->at, event->g);
    }
}

/* Every change to a cell begins here. It leaves the queue, if it was there, and keeps its route. */
static inline void take(struct search_state *state, const struct search_event *event,
                        struct stored_cell *cell)
{
    struct search_side *side = &state->sides[event->side];
    if (cell->status == CELL_STATUS_WAITING) {
        int32_t node = (int32_t)cell->number;
        store_g(cell, search_queue_read(&side->queue, node)->g);
        search_queue_remove(&side->queue, node);
        side->waiting--;
    }
    cell->status = CELL_STATUS_TAKEN;
    state->time++;
    if (state->pass > 0) {
        *(int32_t *)paged_array_write(&state->passes, search_state_index(state, event->at),
                                      sizeof state->pass) = state->pass;
    }
}

static inline void take_with_route(struct search_state *state, const struct search_event *event,
                                   struct stored_cell *cell)
{
    if (cell->settling == SETTLED_AT_OWN_G) {
        settle_apart(state, event->at, search_state_settled(state, event->at));
    }
    take(state, event, cell);
    store_g(cell, event->g);
    if (point_chebyshev_steps(event->at, event->parent) <= 1) {
        cell->parent_x = (uint32_t)(event->parent.x - event->at.x + 1) & 3;
        cell->parent_y = (uint32_t)(event->parent.y - event->at.y + 1) & 3;
    } else {
        const struct stored_parent parent = {(int16_t)event->parent.x, (int16_t)event->parent.y};
        cell->parent_x = STORED_FAR_PARENT;
        *(struct stored_parent *)paged_array_write(&state->sides[event->side].far_parents,
                                                   search_state_index(state, event->at),
                                                   sizeof parent) = parent;
    }
}

static void queue(struct search_state *state, const struct search_event *event)
{
    struct search_side *side = &state->sides[event->side];
    struct stored_cell *cell = write_cell(state, event->side, event->at);
    int32_t age_order = state->prefers_newest ? -(state->time + 1) : state->time + 1;
    if (event->kind == SEARCH_EVENT_IMPROVE && !state->prefers_newest) {
        age_order =
            search_queue_read(&side->queue, node_of(state, event->side, event->at))->age_order;
    }
    take_with_route(state, event, cell);

    int32_t number = search_queue_add(&side->queue, event->rank, age_order);
    struct queue_node *node = search_queue_write(&side->queue, number);
    node->g = event->g;
    node->changed_at = state->time;
    node->x = (int16_t)event->at.x;
    node->y = (int16_t)event->at.y;
    side->waiting++;
    cell->status = CELL_STATUS_WAITING;
    cell->number = (uint32_t)number;
    cell->is_improved = event->kind != SEARCH_EVENT_QUEUE;
    cell->is_left = false;
    if (state->is_deepening) {
        *write_tried(state, event->at) = 0;
    }
}

/* A cell that no route has reached shows as taken, but nothing can be known of its g. */
static void stray(struct search_state *state, const struct search_event *event)
{
    if (point_inside(event->at, state->width, state->height) &&
        search_state_stored(state, event->side, event->at).status == CELL_STATUS_UNREACHED) {
        struct stored_cell *cell = write_cell(state, event->side, event->at);
        take_with_route(state, event, cell);
        cell->is_left = true;
    }
}

static void restart(struct search_state *state, const struct search_event *event)
{
    state->status = SEARCH_RUNNING;
    state->pass++;
    state->bound = event->g;
    state->next_bound = SEARCH_INFINITE;
}

void search_state_begin_step(struct search_state *state, int32_t step)
{
    state->step = step;
    state->expanded = step > 0 ? state->expanded : 0;
    state->this_step = (struct step_summary){.began_at = state->time};
}

void search_state_change(struct search_state *state)
{
    const struct search_event *event = &state->this_step.last;
    if (state->is_deepening && event->move != SEARCH_NO_MOVE) {
        *write_tried(state, event->from) |= (uint8_t)(1U << event->move);
    }
    switch (event->kind) {
    case SEARCH_EVENT_TAKE:
        take(state, event, write_cell(state, event->side, event->at));
        break;
    case SEARCH_EVENT_STRAY:
        stray(state, event);
        break;
    case SEARCH_EVENT_QUEUE:
    case SEARCH_EVENT_IMPROVE:
    case SEARCH_EVENT_REOPEN:
        queue(state, event);
        break;
    case SEARCH_EVENT_SKIP:
    case SEARCH_EVENT_BLOCKED:
        break;
    case SEARCH_EVENT_PRUNE:
        state->next_bound =
            event->rank.first < state->next_bound ? event->rank.first : state->next_bound;
        break;
    case SEARCH_EVENT_DROP:
        take_with_route(state, event, write_cell(state, event->side, event->at));
        break;
    case SEARCH_EVENT_BACK:
        write_cell(state, event->side, event->at)->is_left = true;
        break;
    case SEARCH_EVENT_SETTLE:
        settle(state, event);
        break;
    case SEARCH_EVENT_RESTART:
        restart(state, event);
        break;
    case SEARCH_EVENT_MEET:
    case SEARCH_EVENT_FOUND:
        state->meeting = event->at;
        state->meeting_g = event->g;
        state->status = event->kind == SEARCH_EVENT_FOUND ? SEARCH_FOUND : state->status;
        break;
    case SEARCH_EVENT_EXHAUSTED:
        state->status = SEARCH_EXHAUSTED;
        break;
    case SEARCH_EVENT_STOPPED:
        state->status = SEARCH_STOPPED;
        break;
    }
}

struct search_entry search_state_first(const struct search_state *state, int32_t side)
{
    assert(state->sides[side].waiting > 0);
    const struct search_queue *waiting = &state->sides[side].queue;
    return queue_node_entry(search_queue_read(waiting, waiting->head));
}

int32_t search_state_list(const struct search_state *state, int32_t side,
                          struct search_entry entries[], int32_t limit)
{
    return search_queue_list(&state->sides[side].queue, entries, limit);
}

int32_t search_state_place(const struct search_state *state, int32_t side, struct point at)
{
    return search_queue_place(&state->sides[side].queue, node_of(state, side, at));
}
