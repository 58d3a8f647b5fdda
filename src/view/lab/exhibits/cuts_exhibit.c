/*
 * Shows how the game finds every cell where a wall would be refused: Tarjan's search for
 * articulation points (cut cells), in path/cut.c.
 */
#include <inttypes.h>
#include <stdlib.h>

#include "base/memory.h"
#include "base/text.h"
#include "path/cut.h"
#include "view/lab/exhibit.h"
#include "view/lab/exhibits/field_crowd.h"
#include "view/lab/exhibits/search_view.h"

enum {
    MAX_LISTED_CHANGES = 300000, /* more take longer than drawing everything */
};

enum {
    LINE_START,
    LINE_NUMBER,
    LINE_LOW = 3,
    LINE_CUT = 5,
    LINE_REFUSE,
};

static const struct code_line pseudocode[] = {
    {"go depth first from the base:", "depth first:"},
    {"  number each cell reached", " number cells"},
    {"coming back, at each cell:", "coming back:"},
    {"  low = least number in touch", " low = least seen"},
    {"  if a branch's low >= mine:", " if low >= mine:"},
    {"    this is a cut cell;", "  a cut cell;"},
    {"    refuse if it holds a foe", "  foe? refuse"},
};

/* The real pass runs once, at the start, and the frames replay its results: first each cell's
 * depth-first number in the order of the visits, then each cell's verdict in the opposite order,
 * which puts every subtree before its root.
 */
struct cuts_state {
    struct field_crowd crowd;
    struct cuts cuts;
    uint8_t *is_cut; /* by grid index: a wall there would cut off some cells, even empty ones */
    uint8_t *needs_route; /* by grid index: a spawn or an enemy is there */
    int32_t *by_order;    /* grid indexes, from 1 */
    int32_t reached;

    /* Among the cells that are judged so far, which are those from this number on. */
    int32_t first_counted;
    int32_t refused;
    int32_t pockets;
};

static void release(void *pointer)
{
    struct cuts_state *state = pointer;
    field_crowd_free(&state->crowd);
    cuts_free(&state->cuts);
    free(state->is_cut);
    free(state->needs_route);
    free(state->by_order);
}

static const char *start(struct exhibit *exhibit)
{
    struct cuts_state *state = exhibit->state;
    struct field_crowd *crowd = &state->crowd;
    const struct grid *grid = &crowd->grid;
    const char *refusal = field_crowd_start(crowd, exhibit);
    if (refusal != NULL) {
        return refusal;
    }
    field_free(&crowd->field); /* it has placed the enemies, and the pass needs its memory */
    cuts_init(&state->cuts, grid);
    /* If every open cell needs a route, the forbidden cells are all the cut cells. */
    if (!cuts_compute_reporting(&state->cuts, grid, crowd->goal, grid->open, exhibit->progress)) {
        return EXHIBIT_STOPPED;
    }
    state->is_cut = memory_duplicate(state->cuts.forbidden, (size_t)grid->cell_count, 1);

    MEMORY_NEW(state->needs_route, grid->cell_count);
    MEMORY_NEW(state->by_order, grid->cell_count);
    for (int32_t walker = 0; walker < crowd->count; walker++) {
        state->needs_route[crowd->walkers[walker].index] = 1;
    }
    for (int32_t index = 0; index < grid->cell_count; index++) {
        if (state->cuts.order[index] > 0) {
            struct point at = grid_point(grid, index);
            state->needs_route[index] |= map_at(&exhibit->lab_map->map, at) == MAP_SPAWN;
            state->by_order[state->cuts.order[index]] = index;
            state->reached++;
        }
        if (index % grid->stride == 0 &&
            !progress_report(exhibit->progress, "cells", index, grid->cell_count)) {
            return EXHIBIT_STOPPED;
        }
    }
    state->first_counted = state->reached + 1;
    return cuts_compute_reporting(&state->cuts, grid, crowd->goal, state->needs_route,
                                  exhibit->progress)
               ? NULL
               : EXHIBIT_STOPPED;
}

/* The number of the cell that a frame is about. */
static int32_t order_in(const struct cuts_state *state, int32_t frame)
{
    return frame <= state->reached ? frame : 2 * state->reached + 1 - frame;
}

static int32_t current_order(const struct exhibit *exhibit)
{
    return order_in(exhibit->state, exhibit->frame);
}

static void count_cell(struct cuts_state *state, int32_t order, int32_t change)
{
    int32_t index = state->by_order[order];
    state->refused += state->cuts.forbidden[index] ? change : 0;
    state->pockets += state->is_cut[index] && !state->cuts.forbidden[index] ? change : 0;
}

/* The base, which is number 1, is never counted. */
static void seek(struct exhibit *exhibit, int32_t frame)
{
    struct cuts_state *state = exhibit->state;
    exhibit->frame = int_min(frame, 2 * state->reached);
    exhibit->at_end = exhibit->frame == 2 * state->reached;
    int32_t first =
        exhibit->frame > state->reached ? int_max(current_order(exhibit), 2) : state->reached + 1;
    while (state->first_counted > first) {
        count_cell(state, --state->first_counted, 1);
    }
    while (state->first_counted < first) {
        count_cell(state, state->first_counted++, -1);
    }
}

/* A moment is a frame. */
static int32_t list_changes(const struct exhibit *exhibit, int32_t pane, int32_t since,
                            struct change_listener listener)
{
    (void)pane;
    const struct cuts_state *state = exhibit->state;
    if (abs(exhibit->frame - since) > MAX_LISTED_CHANGES) {
        change_report(listener, (struct point){0, 0}, COST_MAP_MAX_SIDE);
        return exhibit->frame;
    }
    for (int32_t frame = int_max(int_min(since, exhibit->frame), 1);
         frame <= int_max(since, exhibit->frame); frame++) {
        int32_t index = state->by_order[order_in(state, frame)];
        change_report(listener, grid_point(&state->crowd.grid, index), 0);
    }
    return exhibit->frame;
}

static bool is_judged(const struct exhibit *exhibit, int32_t order)
{
    const struct cuts_state *state = exhibit->state;
    return exhibit->frame > state->reached && order >= current_order(exhibit);
}

static struct cell_look look_at(const struct exhibit *exhibit, int32_t pane, struct point at)
{
    (void)pane;
    const struct cuts_state *state = exhibit->state;
    int32_t index = grid_index(&state->crowd.grid, at);
    struct cell_look look = CELL_LOOK_PLAIN;
    int32_t order = state->cuts.order[index];
    if (order == 0) {
        return look;
    }
    if (order <= exhibit->frame) {
        look.role = CELL_TAKEN_BY_GOAL;
        look.g_thousandths = (int64_t)order * LOOK_ONE;
    }
    if (is_judged(exhibit, order)) {
        look.h_thousandths = (int64_t)state->cuts.low[index] * LOOK_ONE;
        look.role = state->cuts.forbidden[index] ? CELL_FORBIDDEN
                    : state->is_cut[index]       ? CELL_POCKET
                                                 : CELL_TAKEN;
    }
    if (order == current_order(exhibit) && !exhibit->at_end) {
        look.role = CELL_CURRENT;
    }
    bool is_spawn = map_at(&exhibit->lab_map->map, at) == MAP_SPAWN;
    if (state->needs_route[index] && !is_spawn && look.role != CELL_FORBIDDEN) {
        look.role = CELL_ENEMY;
    }
    return look;
}

static const char *verdict_on(const struct cuts_state *state, int32_t index)
{
    if (index == state->crowd.goal || state->needs_route[index]) {
        return "occupied, so no wall";
    }
    if (state->cuts.forbidden[index]) {
        return "a wall here is refused";
    }
    return state->is_cut[index] ? "a wall seals an empty pocket: allowed"
                                : "a wall here is allowed";
}

static void describe_cell(const struct exhibit *exhibit, int32_t index, char *out, size_t out_bytes)
{
    const struct cuts_state *state = exhibit->state;
    int32_t order = state->cuts.order[index];
    if (is_judged(exhibit, order)) {
        text_format(out, out_bytes, "number %" PRId32 ", low %" PRId32 "; %s", order,
                    state->cuts.low[index], verdict_on(state, index));
    } else if (order <= exhibit->frame) {
        text_format(out, out_bytes, "number %" PRId32, order);
    }
}

static void describe(const struct exhibit *exhibit, int32_t pane, struct point cursor,
                     struct commentary *out)
{
    (void)pane;
    const struct cuts_state *state = exhibit->state;
    const struct grid *grid = &state->crowd.grid;
    COMMENTARY_SET_CODE(out, pseudocode);
    if (state->cuts.order[grid_index(grid, cursor)] > 0) {
        describe_cell(exhibit, grid_index(grid, cursor), out->inspection, sizeof out->inspection);
    }
    text_format(out->totals, sizeof out->totals, "cells %" PRId32 "  refused %" PRId32,
                int_min(exhibit->frame, state->reached), state->refused);
    text_format(out->list_title, sizeof out->list_title, "CUT CELLS %" PRId32,
                state->refused + state->pockets);
    text_format(out->items[out->item_count++], sizeof out->items[0], "X %" PRId32 " refused",
                state->refused);
    text_format(out->items[out->item_count++], sizeof out->items[0], "%% %" PRId32 " allowed",
                state->pockets);
    if (exhibit->frame == 0 || exhibit->at_end) {
        out->lit_line = exhibit->at_end ? LOOK_NOTHING : LINE_START;
        text_copy(out->narration, sizeof out->narration,
                  exhibit->at_end
                      ? "One pass has judged every cell. Move the cursor to ask about any."
                      : "The pass begins at the base.");
        return;
    }
    int32_t index = state->by_order[current_order(exhibit)];
    char detail[COMMENTARY_LINE_BYTES] = "";
    describe_cell(exhibit, index, detail, sizeof detail);
    bool going_out = exhibit->frame <= state->reached;
    text_format(out->narration, sizeof out->narration, "%s %s: %s.",
                going_out ? "On to" : "Back at", display_cell(grid_point(grid, index)).text,
                detail);
    out->lit_line = going_out                      ? LINE_NUMBER
                    : state->cuts.forbidden[index] ? LINE_REFUSE
                    : state->is_cut[index]         ? LINE_CUT
                                                   : LINE_LOW;
}

const struct exhibit_class cuts_exhibit = {
    .state_bytes = sizeof(struct cuts_state),
    .captions = {[CAPTION_G] = "order of visit", [CAPTION_H] = "low", [CAPTION_COSTS] = "verdicts"},
    .start = start,
    .release = release,
    .seek = seek,
    .look = look_at,
    .list_changes = list_changes,
    .describe = describe,
};
