/* Shows one search, or two side by side. A frame is one step. */
#include <inttypes.h>

#include "base/memory.h"
#include "base/text.h"
#include "model/graded_trace.h"
#include "path/finder.h"
#include "view/lab/exhibit.h"
#include "view/lab/exhibits/search_changes.h"
#include "view/lab/exhibits/search_narration.h"
#include "view/lab/exhibits/search_view.h"

enum {
    /* Beyond this many steps the lines between jump points would only slow each frame. */
    MAX_DRAWN_JUMPS = 20000,
    NOT_MEASURED = -1,
};

/* What is drawn over a cell, besides its own state. */
enum search_overlay {
    OVERLAY_NONE,
    OVERLAY_JUMP,                             /* plus the move back along the jump */
    OVERLAY_LINE = OVERLAY_JUMP + MOVE_COUNT, /* plus the move along an any-angle route */
    OVERLAY_ROUTE_END = OVERLAY_LINE + MOVE_COUNT,
    OVERLAY_ROUTE, /* plus the move to the next cell */
};

struct pane {
    const char *refusal;
    struct stepper stepper;
    struct search_changes changes;

    /* These are as of this step and this many of its events. */
    int32_t step;
    int32_t events;
    struct search_route route;
    int64_t shortest; /* the optimal length by moves; measured only if the method may miss it */
    struct paged_array overlays; /* a byte for each cell, indexed as in the state */
    bool has_jumps; /* among them; they are added when a cell is first looked at closely */
};

struct search_exhibit_state {
    struct pane panes[EXHIBIT_MAX_PANES];
    bool by_line;
};

static void clear_overlays(struct pane *pane)
{
    paged_array_free(&pane->overlays);
    pane->has_jumps = false;
}

static bool has_been_played(const struct pane *pane)
{
    return pane->stepper.state.status != SEARCH_RUNNING || pane->stepper.state.pass > 0;
}

static struct search_script script_of(const struct graded_trace *trace, int32_t index)
{
    return trace == NULL ? (struct search_script){0} : index == 0 ? trace->student : trace->right;
}

static const char *start(struct exhibit *exhibit)
{
    struct search_exhibit_state *state = exhibit->state;
    for (int32_t index = 0; index < EXHIBIT_MAX_PANES; index++) {
        struct pane *pane = &state->panes[index];
        const struct search_problem problem =
            lab_map_problem(exhibit->lab_map, &exhibit->settings.methods[index]);
        pane->refusal = search_method_refusal(&problem.method, problem.map);
        pane->shortest = NOT_MEASURED;
        pane->step = NONE;
        pane->stepper.progress = exhibit->progress;
        search_changes_follow(&pane->changes, &pane->stepper, problem.map);
        if (pane->refusal != NULL || index >= exhibit_pane_count(exhibit)) {
            stepper_free(&pane->stepper);
        } else if (exhibit->follows_edit && has_been_played(pane) &&
                   stepper_repair(&pane->stepper, &problem)) {
            exhibit->is_repair = true;
        } else {
            pane->stepper.rewindable = !exhibit->is_forward_only;
            pane->stepper.script = script_of(exhibit->trace, index);
            stepper_start(&pane->stepper, &problem);
        }
    }
    return NULL;
}

static void release(void *state)
{
    struct pane *panes = ((struct search_exhibit_state *)state)->panes;
    for (int32_t index = 0; index < EXHIBIT_MAX_PANES; index++) {
        stepper_free(&panes[index].stepper);
        search_route_free(&panes[index].route);
        clear_overlays(&panes[index]);
    }
}

static int32_t overlay_at(const struct pane *pane, struct point at)
{
    return *(const uint8_t *)paged_array_read(
        &pane->overlays, search_state_index(&pane->stepper.state, at), sizeof(uint8_t));
}

static void set_overlay(struct pane *pane, struct point at, int32_t overlay)
{
    *(uint8_t *)paged_array_write(&pane->overlays, search_state_index(&pane->stepper.state, at),
                                  sizeof(uint8_t)) = (uint8_t)overlay;
}

/* Every cell that the search has reached is among the places of its jumps. */
static void overlay_jumps(struct pane *pane)
{
    const struct stepper *stepper = &pane->stepper;
    if (pane->has_jumps || stepper->state.step > MAX_DRAWN_JUMPS) {
        return;
    }
    pane->has_jumps = true;
    for (int32_t place = 1; stepper->state.step > 0 && place < stepper->jumps.place_count;
         place++) {
        struct point at = jumps_point(&stepper->jumps, place);
        const struct search_cell cell = search_state_cell(&stepper->state, SIDE_START, at);
        struct point parent = search_cell_parent(&cell);
        while (cell.status != CELL_STATUS_UNREACHED && !point_equal(at, parent)) {
            int32_t back =
                move_opposite(jump_last_move(stepper->problem.method.diagonals, parent, at));
            /* Where jumps cross, the order of the places must not show. A route stays on top. */
            set_overlay(pane, at, int_max(overlay_at(pane, at), OVERLAY_JUMP + back));
            at = move_from(at, back, 1);
        }
    }
}

static void overlay_route(struct pane *pane)
{
    const struct search_route *route = &pane->route;
    for (int32_t index = 0; index + 1 < route->count; index++) {
        struct point from = route->cells[index];
        struct point to = route->cells[index + 1];
        int32_t cells = point_chebyshev_steps(from, to);
        for (int32_t along = 0; along < cells; along++) {
            struct point at = point_along(from, to, along, cells);
            int32_t move = move_towards(at, point_along(from, to, along + 1, cells));
            set_overlay(pane, at, (along == 0 ? OVERLAY_ROUTE : OVERLAY_LINE) + move);
            search_changes_add(&pane->changes, at);
        }
    }
    if (route->count > 0) {
        set_overlay(pane, route->cells[route->count - 1], OVERLAY_ROUTE_END);
        search_changes_add(&pane->changes, route->cells[route->count - 1]);
    }
}

/* With a stepper, which beside the panes' own needs less memory than the tuned search would. */
static int64_t measure_shortest(const struct search_problem *found, const struct progress *progress)
{
    struct search_problem exact = *found;
    exact.method = search_method_plain(SEARCH_ASTAR);
    exact.method.diagonals = found->method.diagonals;
    struct stepper stepper = {.progress = progress};
    stepper_start(&stepper, &exact);
    int64_t length = stepper_finish(&stepper) ? stepper.state.meeting_g : NOT_MEASURED;
    stepper_free(&stepper);
    return length;
}

static bool has_found_shortest(const struct stepper *rival, const struct search_problem *problem)
{
    return rival->state.status == SEARCH_FOUND && rival->script.count == 0 &&
           rival->problem.method.diagonals == problem->method.diagonals &&
           search_method_caveat(&rival->problem.method, rival->problem.map) == NULL;
}

static void refresh_pane(struct pane *pane, const struct stepper *rival,
                         const struct progress *progress)
{
    const struct search_problem *problem = &pane->stepper.problem;
    const struct search_state *state = &pane->stepper.state;
    if (pane->step != state->step || pane->events != state->this_step.events) {
        pane->step = state->step;
        pane->events = state->this_step.events;
        stepper_read_route(&pane->stepper, &pane->route);
        clear_overlays(pane);
        overlay_route(pane);
    }
    if (pane->route.count > 0 && pane->shortest == NOT_MEASURED &&
        (search_method_caveat(&problem->method, problem->map) != NULL ||
         pane->stepper.script.is_whole)) {
        pane->shortest = has_found_shortest(rival, problem) ? rival->state.meeting_g
                                                            : measure_shortest(problem, progress);
    }
}

static void refresh_panes(struct exhibit *exhibit)
{
    struct search_exhibit_state *state = exhibit->state;
    exhibit->frame = 0;
    exhibit->at_end = true;
    for (int32_t index = 0; index < exhibit_pane_count(exhibit); index++) {
        struct pane *pane = &state->panes[index];
        if (pane->refusal == NULL) {
            refresh_pane(pane, &state->panes[1 - index].stepper, exhibit->progress);
            exhibit->frame = int_max(exhibit->frame, pane->stepper.state.step);
            exhibit->at_end &= pane->stepper.state.status != SEARCH_RUNNING;
        }
    }
}

/* Moves each search that is short of the step on to it. Returns whether any could go further. */
static bool advance_panes(struct exhibit *exhibit, int32_t step)
{
    struct search_exhibit_state *state = exhibit->state;
    bool is_running = false;
    for (int32_t index = 0; index < exhibit_pane_count(exhibit); index++) {
        struct stepper *stepper = &state->panes[index].stepper;
        if (state->panes[index].refusal == NULL) {
            stepper_seek(stepper, int_max(step, stepper->state.step), STEPPER_ALL_EVENTS);
            is_running |= stepper->state.status == SEARCH_RUNNING;
        }
    }
    return is_running;
}

static void seek(struct exhibit *exhibit, int32_t frame)
{
    struct search_exhibit_state *state = exhibit->state;
    int32_t from = frame;
    int32_t most = 0;
    for (int32_t index = 0; index < exhibit_pane_count(exhibit); index++) {
        struct stepper *stepper = &state->panes[index].stepper;
        if (state->panes[index].refusal == NULL) {
            int32_t step = stepper_rewind(stepper, frame);
            from = stepper->state.status == SEARCH_RUNNING ? int_min(from, step) : from;
            most = int_max(most, stepper_most_steps(stepper));
        }
    }
    int32_t at = exhibit_slice_end(from, frame, EXHIBIT_SLICE_FRAMES);
    while (
        advance_panes(exhibit, at) && at != frame &&
        progress_report(exhibit->progress, EXHIBIT_UNIT, at - from, int_min(frame, most) - from)) {
        at = exhibit_slice_end(at, frame, EXHIBIT_SLICE_FRAMES);
    }
    state->by_line = false;
    refresh_panes(exhibit);
}

/* The tuned search takes the same cells. A last step takes none, unless it takes the goal. */
static int32_t find_last_frame(const struct exhibit *exhibit)
{
    const struct search_exhibit_state *state = exhibit->state;
    int32_t last = 0;
    for (int32_t index = 0; index < exhibit_pane_count(exhibit); index++) {
        const struct pane *pane = &state->panes[index];
        if (exhibit->trace != NULL || pane->refusal != NULL ||
            !search_method_is_tuned(&pane->stepper.problem.method)) {
            return NONE;
        }
    }
    for (int32_t index = 0; index < exhibit_pane_count(exhibit) && last != NONE; index++) {
        const struct search_problem *problem = &state->panes[index].stepper.problem;
        struct finder finder = {0};
        bool is_over = finder_run(&finder, problem, exhibit->progress);
        bool takes_goal = finder.outcome.status == SEARCH_FOUND &&
                          problem->method.algorithm != SEARCH_BIDIRECTIONAL;
        last = is_over ? int_max(last, finder.outcome.expanded + !takes_goal) : NONE;
        finder_free(&finder);
    }
    return last;
}

void search_exhibit_read_outcome(const struct exhibit *exhibit, struct search_outcome *outcome)
{
    const struct pane *pane = ((const struct search_exhibit_state *)exhibit->state)->panes;
    if (pane->refusal == NULL && pane->stepper.state.status != SEARCH_RUNNING) {
        search_outcome_read(outcome, &pane->stepper);
    }
}

static void step_line(struct exhibit *exhibit, bool forwards)
{
    struct search_exhibit_state *state = exhibit->state;
    state->by_line = true;
    if (state->panes[0].refusal == NULL) {
        stepper_move_by_event(&state->panes[0].stepper, forwards);
    }
    refresh_panes(exhibit);
}

/* A student's pane marks the wrong cell from its step on, and in that step a cell that was right.
 */
static enum cell_role graded_role(const struct exhibit *exhibit, int32_t index, struct point at,
                                  enum cell_role role)
{
    if (exhibit->trace == NULL || index > 0) {
        return role;
    }
    const struct grade *grade = &exhibit->trace->grade;
    if (grade->has_taken && exhibit->frame >= grade->step && point_equal(at, grade->taken)) {
        return CELL_WRONG;
    }
    return grade->has_wanted && exhibit->frame == grade->step && point_equal(at, grade->wanted)
               ? CELL_LOOKED_AT
               : role;
}

/* A route would mostly fall between sampled cells, so this reads all, but for unwritten pages. */
static bool has_route_in(const struct pane *pane, struct box cells)
{
    for (struct point at = {cells.x, cells.y}; at.y < cells.y + cells.height; at.y++) {
        for (at.x = cells.x; at.x < cells.x + cells.width; at.x++) {
            int32_t page = (int32_t)(search_state_index(&pane->stepper.state, at) / PAGE_ITEMS);
            if (page >= pane->overlays.page_count || pane->overlays.pages[page] == NULL) {
                at.x |= STORED_PAGE_SIDE - 1; /* the page's last column */
            } else if (overlay_at(pane, at) >= OVERLAY_LINE) {
                return true;
            }
        }
    }
    return false;
}

static enum cell_role highest_role(const struct exhibit *exhibit, int32_t index, struct box cells,
                                   int32_t stride)
{
    const struct pane *pane = &((const struct search_exhibit_state *)exhibit->state)->panes[index];
    if (pane->refusal != NULL) {
        return CELL_PLAIN;
    }
    if (exhibit->trace == NULL && (pane->route.count == 0 || stride > 1)) {
        return pane->route.count > 0 && has_route_in(pane, cells)
                   ? CELL_ROUTE
                   : search_highest_role(&pane->stepper, cells, stride);
    }
    enum cell_role highest = CELL_PLAIN;
    for (struct box one = {cells.x, cells.y, 1, 1}; one.y < cells.y + cells.height;
         one.y += stride) {
        for (one.x = cells.x; one.x < cells.x + cells.width; one.x += stride) {
            const struct point at = {one.x, one.y};
            enum cell_role role = overlay_at(pane, at) >= OVERLAY_LINE
                                      ? CELL_ROUTE
                                      : search_highest_role(&pane->stepper, one, 1);
            role = graded_role(exhibit, index, at, role);
            highest = role > highest ? role : highest;
        }
    }
    return highest;
}

static int32_t list_changes(const struct exhibit *exhibit, int32_t index, int32_t since,
                            struct change_listener listener)
{
    const struct search_exhibit_state *state = exhibit->state;
    if (exhibit->trace != NULL) {
        change_report(listener, exhibit->trace->grade.taken, 0);
        change_report(listener, exhibit->trace->grade.wanted, 0);
    }
    return search_changes_list(&state->panes[index].changes, since, listener);
}

/* The cell that follows one of the route. */
static struct point next_on_route(const struct search_route *route, struct point at, int32_t move)
{
    for (int32_t index = 0; route->is_any_angle && index + 1 < route->count; index++) {
        if (point_equal(route->cells[index], at)) {
            return route->cells[index + 1];
        }
    }
    return move_from(at, move, 1);
}

static struct cell_look look_at(const struct exhibit *exhibit, int32_t index, struct point at)
{
    struct search_exhibit_state *state = exhibit->state;
    struct pane *pane = &state->panes[index];
    if (pane->refusal != NULL) {
        return CELL_LOOK_PLAIN;
    }
    overlay_jumps(pane);
    struct cell_look look =
        search_look(&pane->stepper, at, exhibit->settings.caption, state->by_line);
    int32_t overlay = overlay_at(pane, at);
    if (overlay >= OVERLAY_ROUTE) {
        look.role = CELL_ROUTE;
        look.onward = overlay - OVERLAY_ROUTE;
        look.has_next = true;
        look.next = next_on_route(&pane->route, at, look.onward);
    } else if (overlay == OVERLAY_ROUTE_END) {
        look.role = CELL_ROUTE;
    } else if (overlay >= OVERLAY_LINE) {
        look.role = CELL_TRACED;
        look.onward = overlay - OVERLAY_LINE;
    } else if (overlay >= OVERLAY_JUMP && look.role == CELL_PLAIN) {
        look.role = CELL_JUMPED;
        look.arrow = overlay - OVERLAY_JUMP;
    }
    look.role = graded_role(exhibit, index, at, look.role);
    return look;
}

static const char *work_name(const struct stepper *stepper)
{
    bool is_repair =
        stepper->problem.method.algorithm == SEARCH_DSTAR_LITE && stepper->state.pass > 0;
    return is_repair ? "repair: expanded" : "expanded";
}

static void describe_route(const struct pane *pane, const char *caveat, struct commentary *out)
{
    const struct search_route *route = &pane->route;
    struct display_text shortest = display_length(pane->shortest);
    char verdict[COMMENTARY_LINE_BYTES];
    if (pane->shortest == NOT_MEASURED || (caveat == NULL && pane->shortest == route->length)) {
        text_copy(verdict, sizeof verdict,
                  caveat != NULL ? "It may not be the shortest." : "No route is shorter.");
    } else if (route->is_any_angle) {
        text_format(verdict, sizeof verdict, "By moves, the shortest is %s.", shortest.text);
        out->warning[0] = '\0';
    } else if (pane->shortest < route->length) {
        text_format(verdict, sizeof verdict, "The shortest is %s.", shortest.text);
        text_format(out->warning, sizeof out->warning, "Not the shortest, which is %s. %s",
                    shortest.text, caveat != NULL ? caveat : "");
    } else {
        text_copy(verdict, sizeof verdict, "It is the shortest, this time.");
        text_format(out->warning, sizeof out->warning, "The shortest, this time. %s", caveat);
    }
    text_format(out->totals, sizeof out->totals, "%s %" PRId32 "  length %s",
                work_name(&pane->stepper), pane->stepper.state.expanded,
                display_length(route->length).text);
    text_format(out->narration, sizeof out->narration,
                "Found a route of length %s, in %" PRId32 " %s%s. %s",
                display_length(route->length).text, route->count - 1,
                route->is_any_angle ? "line" : "move", plural(route->count - 1), verdict);
}

static void describe_totals(const struct stepper *stepper, struct commentary *out)
{
    const struct search_state *state = &stepper->state;
    char more[COMMENTARY_ITEM_BYTES] = "";
    if (state->status == SEARCH_EXHAUSTED) {
        text_copy(more, sizeof more, "  no route");
    } else if (state->status == SEARCH_STOPPED) {
        text_copy(more, sizeof more, "  stopped");
    } else if (search_method_is_deepening(&stepper->problem.method)) {
        text_format(more, sizeof more, "  bound %s", display_length(state->bound).text);
    }
    text_format(out->totals, sizeof out->totals, "%s %" PRId32 "%s", work_name(stepper),
                state->expanded, more);
}

static void describe(const struct exhibit *exhibit, int32_t index, struct point cursor,
                     struct commentary *out)
{
    const struct search_exhibit_state *state = exhibit->state;
    const struct pane *pane = &state->panes[index];
    const struct stepper *stepper = &pane->stepper;
    search_describe_method(&exhibit->settings.methods[index], out);
    if (pane->refusal != NULL) {
        text_copy(out->warning, sizeof out->warning, pane->refusal);
        return;
    }
    const char *caveat = search_method_caveat(&stepper->problem.method, stepper->problem.map);
    if (caveat != NULL && stepper->state.status != SEARCH_EXHAUSTED) {
        text_format(out->warning, sizeof out->warning, "May not be shortest. %s", caveat);
    }
    describe_totals(stepper, out);
    search_narrate(stepper, state->by_line, out);
    search_describe_queue(stepper, out);
    search_describe_cell(stepper, cursor, out);
    if (stepper->state.status == SEARCH_FOUND) {
        describe_route(pane, caveat, out);
    }
    if (exhibit->trace != NULL && exhibit->settings.compares) {
        char method[COMMENTARY_ITEM_BYTES];
        text_copy(method, sizeof method, out->title);
        text_format(out->title, sizeof out->title, "%s%s",
                    index == 0 ? "" : "Right: ", index == 0 ? exhibit->trace->name : method);
        out->warning[0] = '\0';
    }
}

const struct exhibit_class search_exhibit = {
    .state_bytes = sizeof(struct search_exhibit_state),
    .reuses_state = true,
    .captions = {[CAPTION_G] = "g: way so far",
                 [CAPTION_ARROWS] = "the way back",
                 [CAPTION_H] = "h: the guess",
                 [CAPTION_F] = "f = g + h",
                 [CAPTION_QUEUE] = "place in queue",
                 [CAPTION_COSTS] = "cost to enter"},
    .start = start,
    .release = release,
    .seek = seek,
    .find_last_frame = find_last_frame,
    .step_line = step_line,
    .look = look_at,
    .highest_role = highest_role,
    .list_changes = list_changes,
    .describe = describe,
};
