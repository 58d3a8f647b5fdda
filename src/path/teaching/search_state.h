/*
 * What a teaching search has done so far. A search changes it only by events, so the state is the
 * sum of those events, and whoever draws or marks a search needs to know nothing of its code.
 */
#ifndef REDOUBT_PATH_TEACHING_SEARCH_STATE_H
#define REDOUBT_PATH_TEACHING_SEARCH_STATE_H

#include <stdbool.h>
#include <stdint.h>

#include "path/search_method.h"
#include "path/teaching/search_queue.h"

#define SEARCH_INLINE __attribute__((always_inline)) static inline

enum search_event_kind {
    SEARCH_EVENT_TAKE,
    SEARCH_EVENT_STRAY, /* a script took a cell that was not waiting */

    /* What a look at a neighbour comes to. The first three put it in the queue. */
    SEARCH_EVENT_QUEUE,
    SEARCH_EVENT_IMPROVE, /* a waiting cell gets another route */
    SEARCH_EVENT_REOPEN,  /* a cell that was taken is queued again */
    SEARCH_EVENT_SKIP,    /* it keeps the route that it has */
    SEARCH_EVENT_BLOCKED, /* there is no neighbour that way, or no jump point */
    SEARCH_EVENT_PRUNE,   /* its rank is over the bound */
    SEARCH_EVENT_DROP,    /* D* Lite: it has a route as long as before, and need not wait */

    SEARCH_EVENT_MEET,    /* the two sides join at a cell, by a route of length g */
    SEARCH_EVENT_BACK,    /* a depth-first search goes back from a cell to its parent */
    SEARCH_EVENT_SETTLE,  /* D* Lite: the neighbours of a cell now count on this g for it */
    SEARCH_EVENT_RESTART, /* a new pass begins, with g as its bound or its offset of keys */

    SEARCH_EVENT_FOUND, /* the route runs through this cell, and has length g */
    SEARCH_EVENT_EXHAUSTED,
    SEARCH_EVENT_STOPPED,
};

enum {
    SEARCH_EVENT_KIND_COUNT = SEARCH_EVENT_STOPPED + 1,
    SEARCH_NO_MOVE = -1,
};

struct search_event {
    enum search_event_kind kind;
    int32_t side;
    struct point at;
    struct point from;       /* of a look: the cell that it is made from */
    int32_t move;            /* of a look, or SEARCH_NO_MOVE */
    struct point parent;     /* of the route that is tried; `at` itself where a search begins */
    int64_t g;               /* of that route */
    int64_t old_g;           /* of the route that the cell had; of a take, its settled g */
    struct search_rank rank; /* of a cell that is queued or pruned */
};

enum cell_status {
    CELL_STATUS_UNREACHED,
    CELL_STATUS_WAITING,
    CELL_STATUS_TAKEN,
};

struct search_cell {
    int64_t g; /* SEARCH_INFINITE for a cell that has no route */
    int16_t parent_x;
    int16_t parent_y;
    uint8_t status;   /* an `enum cell_status` */
    bool is_improved; /* or reopened */
    bool is_left;     /* a depth-first search has gone back from it */
};

enum {
    STORED_NUMBER_BITS = 54,
    STORED_FAR_PARENT = 3,
    STORED_PAGE_SIDE = 16, /* a page is a square, so that the edge of a search crosses few */
};

/* As a stored g: no route. It is also the mask of a stored number. */
#define STORED_NO_ROUTE ((UINT64_C(1) << STORED_NUMBER_BITS) - 1)

/* Where D* Lite's settled g of a cell is. Until the map changes, no cell needs SETTLED_APART. */
enum settling {
    SETTLED_INFINITE,
    SETTLED_AT_OWN_G,
    SETTLED_APART,
};

/*
 * A cell as the state keeps it, in eight bytes. What few cells need is elsewhere: in the queue, or
 * in an array that takes no memory where it is not written.
 */
struct stored_cell {
    uint64_t status : 2;
    uint64_t parent_x : 2; /* 1 plus the offset to a neighbour; or STORED_FAR_PARENT */
    uint64_t parent_y : 2;
    uint64_t settling : 2; /* an `enum settling` */
    uint64_t is_improved : 1;
    uint64_t is_left : 1;
    uint64_t number : STORED_NUMBER_BITS; /* its g; while it waits, its node in the queue */
};

struct stored_parent {
    int16_t x;
    int16_t y;
};

struct search_side {
    struct paged_array cells;
    struct paged_array far_parents; /* by cell, of jumps and lines */
    struct search_queue queue;
    int32_t waiting;
};

/* What has happened since the step began. */
struct step_summary {
    int32_t began_at;
    int32_t events;
    int32_t counts[SEARCH_EVENT_KIND_COUNT];
    struct search_event take; /* if a cell was taken, or strayed to */
    struct search_event last; /* if there are events */
};

struct search_state {
    int32_t width;
    int32_t height;
    uint32_t pages_across;
    bool prefers_newest;
    bool is_deepening;

    enum search_status status;
    int32_t step;     /* steps begun; each takes one cell, but for a last one that finds none */
    int32_t expanded; /* cells taken */
    int32_t time;     /* counts the events that change a cell */
    struct step_summary this_step;
    struct search_side sides[SIDE_COUNT];

    /* By cell of the start's side. */
    struct paged_array settled; /* where it is neither the cell's own g nor infinite */
    struct paged_array passes;  /* the last in which it changed */
    struct paged_array tried;   /* in a search that deepens */

    int32_t pass;       /* restarts so far */
    int64_t bound;      /* the g of the last restart */
    int64_t next_bound; /* the least rank that this pass has pruned, or SEARCH_INFINITE */
    struct point meeting;
    int64_t meeting_g; /* of the best whole route known, or SEARCH_INFINITE */
};

/* With no cell reached. The method must be resolved. */
struct search_state search_state_new(const struct search_problem *problem);

/* Takes time in proportion to the pages in use, and shares them. */
struct search_state search_state_copy(const struct search_state *state);
void search_state_free(struct search_state *state);

/* Gives the next events to the step of that number. Step 0 is what comes before the first take. */
void search_state_begin_step(struct search_state *state, int32_t step);

/* For search_state_apply(): carries out the last event of this step. */
void search_state_change(struct search_state *state);

/* In a search that deepens: the moves that have been looked along since the cell was queued. */
uint32_t search_state_tried(const struct search_state *state, struct point at);

/* Whether a cell is unreached, or was last changed before the latest restart. */
bool search_state_is_earlier(const struct search_state *state, int32_t side, struct point at);

/* Whether a waiting cell was queued or improved in this step. */
bool search_state_is_fresh(const struct search_state *state, int32_t side, struct point at);

/* The head of the queue. A cell must be waiting. */
struct search_entry search_state_first(const struct search_state *state, int32_t side);

/* Lists up to `limit` waiting cells in the order in which they would leave. Returns how many. */
int32_t search_state_list(const struct search_state *state, int32_t side,
                          struct search_entry entries[], int32_t limit);

/* The place of a waiting cell in the queue, from 1. It reads all that are ahead. */
int32_t search_state_place(const struct search_state *state, int32_t side, struct point at);

/* Of a cell of the map, in each array by cell. */
static inline uint32_t search_state_index(const struct search_state *state, struct point at)
{
    uint32_t x = (uint32_t)at.x;
    uint32_t y = (uint32_t)at.y;
    uint32_t page = y / STORED_PAGE_SIDE * state->pages_across + x / STORED_PAGE_SIDE;
    return page * PAGE_ITEMS + y % STORED_PAGE_SIDE * STORED_PAGE_SIDE + x % STORED_PAGE_SIDE;
}

SEARCH_INLINE struct stored_cell search_state_stored(const struct search_state *state, int32_t side,
                                                     struct point at)
{
    return *(const struct stored_cell *)paged_array_read(
        &state->sides[side].cells, search_state_index(state, at), sizeof(struct stored_cell));
}

SEARCH_INLINE int64_t stored_cell_g(struct stored_cell cell, const struct search_queue *queue)
{
    if (cell.status == CELL_STATUS_WAITING) {
        return search_queue_read(queue, (int32_t)cell.number)->g;
    }
    return cell.status == CELL_STATUS_TAKEN && cell.number != STORED_NO_ROUTE ? (int64_t)cell.number
                                                                              : SEARCH_INFINITE;
}

/* Any cell, even outside the map. Inlined, it costs only what the caller reads of it. */
SEARCH_INLINE struct search_cell search_state_cell(const struct search_state *state, int32_t side,
                                                   struct point at)
{
    if (!point_inside(at, state->width, state->height)) {
        return (struct search_cell){.g = SEARCH_INFINITE};
    }
    const struct search_side *own = &state->sides[side];
    const struct stored_cell cell = search_state_stored(state, side, at);
    if (cell.status == CELL_STATUS_UNREACHED) {
        return (struct search_cell){.g = SEARCH_INFINITE};
    }
    struct stored_parent parent = {(int16_t)(at.x + cell.parent_x - 1),
                                   (int16_t)(at.y + cell.parent_y - 1)};
    if (cell.parent_x == STORED_FAR_PARENT) {
        parent = *(const struct stored_parent *)paged_array_read(
            &own->far_parents, search_state_index(state, at), sizeof parent);
    }
    return (struct search_cell){stored_cell_g(cell, &own->queue),
                                parent.x,
                                parent.y,
                                cell.status,
                                cell.is_improved,
                                cell.is_left};
}

/* The g of its last SEARCH_EVENT_SETTLE, or SEARCH_INFINITE. */
SEARCH_INLINE int64_t search_state_settled(const struct search_state *state, struct point at)
{
    const struct stored_cell cell = search_state_stored(state, SIDE_START, at);
    if (cell.settling == SETTLED_INFINITE) {
        return SEARCH_INFINITE;
    }
    return cell.settling == SETTLED_AT_OWN_G
               ? stored_cell_g(cell, &state->sides[SIDE_START].queue)
               : *(const int64_t *)paged_array_read(&state->settled, search_state_index(state, at),
                                                    sizeof(int64_t));
}

/* The cell itself, where a search began. */
static inline struct point search_cell_parent(const struct search_cell *cell)
{
    return (struct point){cell->parent_x, cell->parent_y};
}

static inline bool search_event_queues(enum search_event_kind kind)
{
    return kind == SEARCH_EVENT_QUEUE || kind == SEARCH_EVENT_IMPROVE ||
           kind == SEARCH_EVENT_REOPEN;
}

static inline bool search_event_takes(enum search_event_kind kind)
{
    return kind == SEARCH_EVENT_TAKE || kind == SEARCH_EVENT_STRAY;
}

SEARCH_INLINE void search_state_apply(struct search_state *state, const struct search_event *event)
{
    state->this_step.events++;
    state->this_step.counts[event->kind]++;
    state->this_step.last = *event;
    if (search_event_takes(event->kind)) {
        state->this_step.take = *event;
        state->expanded++;
    }
    if (state->is_deepening ||
        (event->kind != SEARCH_EVENT_SKIP && event->kind != SEARCH_EVENT_BLOCKED)) {
        search_state_change(state);
    }
}

/* Whether the step has a `take`. */
static inline bool step_has_take(const struct step_summary *step)
{
    return step->counts[SEARCH_EVENT_TAKE] + step->counts[SEARCH_EVENT_STRAY] > 0;
}

#endif
