#include "view/lab/exhibits/search_view.h"

#include <inttypes.h>
#include <string.h>

#include "base/decimal.h"
#include "base/text.h"

/* The queue has hundreds of numbers in each frame, so these two do without printf(). */
struct display_text display_length(int64_t length)
{
    if (length >= SEARCH_INFINITE) {
        return (struct display_text){"none"};
    }
    struct display_text words;
    int64_t hundredths = (length * 100 + SEARCH_STRAIGHT / 2) / SEARCH_STRAIGHT;
    bool is_in_tenths = hundredths % 10 == 0 && length * 10 % SEARCH_STRAIGHT == 0;
    char *end = decimal_put(words.text, hundredths / 100);
    if (!is_in_tenths || hundredths % 100 != 0) {
        *end++ = '.';
        end = decimal_put(end, hundredths / 10 % 10);
    }
    end = is_in_tenths ? end : decimal_put(end, hundredths % 10);
    *end = '\0';
    return words;
}

struct display_text display_cell(struct point at)
{
    struct display_text words;
    char *end = decimal_put(words.text, at.x);
    *end++ = ',';
    *decimal_put(end, at.y) = '\0';
    return words;
}

struct display_text display_rank(const struct search_problem *problem, struct point at, int64_t g,
                                 int64_t settled_g)
{
    struct display_text words;
    int64_t h = search_problem_estimate(problem, at);
    if (problem->method.algorithm == SEARCH_DSTAR_LITE) {
        bool has_g = settled_g < SEARCH_INFINITE;
        text_format(words.text, sizeof words.text, "f %s%s%s rhs %s",
                    display_length((settled_g < g ? settled_g : g) + h).text, has_g ? " g " : "",
                    has_g ? display_length(settled_g).text : "", display_length(g).text);
    } else if (problem->method.algorithm == SEARCH_GREEDY) {
        text_format(words.text, sizeof words.text, "h %s", display_length(h).text);
    } else if (search_method_is_guided(&problem->method)) {
        text_format(words.text, sizeof words.text, "f %s h %s", display_length(g + h).text,
                    display_length(h).text);
    } else {
        text_format(words.text, sizeof words.text, "g %s", display_length(g).text);
    }
    return words;
}

void search_describe_method(const struct search_method *method, struct commentary *out)
{
    static const char *const titles[SEARCH_ALGORITHM_COUNT] = {
        "BFS", "Dijkstra", "A*",   "Greedy",  "Bidirectional", "Jump points",
        "DFS", "IDDFS",    "IDA*", "D* Lite", "Theta*"};
    static const char *const reopenings[REOPEN_COUNT] = {"", ", no reopening", ", reopens",
                                                         ", always reopens"};
    const struct search_method resolved = search_method_resolve(method);
    const struct search_method plain = search_method_plain(method->algorithm);
    struct buffer title = {0};
    buffer_printf(&title, "%s, %d moves", titles[method->algorithm],
                  method->diagonals ? MOVE_COUNT : DIRECTION_COUNT);
    if (search_method_is_guided(method)) {
        buffer_printf(&title, ", %s", heuristic_names[resolved.heuristic]);
    }
    if (resolved.weight != SEARCH_WEIGHT_ONE) {
        int64_t weight = (int64_t)resolved.weight * SEARCH_STRAIGHT / SEARCH_WEIGHT_ONE;
        buffer_printf(&title, " x %s", display_length(weight).text);
    }
    if (resolved.ties != plain.ties) {
        buffer_printf(&title, ", %s", tie_break_names[resolved.ties]);
    }
    if (resolved.reopening != search_method_resolve(&plain).reopening) {
        buffer_append_text(&title, reopenings[resolved.reopening]);
    }
    buffer_append_text(&title, resolved.never_improves ? ", no improving" : "");
    text_copy(out->title, sizeof out->title, buffer_text(&title));
    buffer_free(&title);
}

static void list_cell(const struct stepper *stepper, int32_t side, struct point at, char *item)
{
    int64_t g = search_state_cell(&stepper->state, side, at).g;
    text_format(
        item, COMMENTARY_ITEM_BYTES, "%-5s %s", display_cell(at).text,
        display_rank(&stepper->problem, at, g, search_state_settled(&stepper->state, at)).text);
}

/* False if the stack is empty. */
static bool find_stack_top(const struct stepper *stepper, struct point *at)
{
    const struct search_state *state = &stepper->state;
    const struct search_event *last = &state->this_step.last;
    if (state->sides[SIDE_START].waiting > 0) {
        *at = search_state_first(state, SIDE_START).at;
        return true;
    }
    *at = last->kind == SEARCH_EVENT_BACK ? last->parent
          : last->move != SEARCH_NO_MOVE  ? last->from
                                          : last->at;
    const struct search_cell cell = search_state_cell(state, SIDE_START, *at);
    return state->this_step.events > 0 && !search_state_is_earlier(state, SIDE_START, *at) &&
           !cell.is_left;
}

static void list_stack(const struct stepper *stepper, struct commentary *out)
{
    struct point at;
    for (bool has_more = find_stack_top(stepper, &at); has_more; out->item_count++) {
        if (out->item_count < COMMENTARY_MAX_ITEMS) {
            list_cell(stepper, SIDE_START, at, out->items[out->item_count]);
        }
        const struct search_cell cell = search_state_cell(&stepper->state, SIDE_START, at);
        has_more = !point_equal(search_cell_parent(&cell), at);
        at = search_cell_parent(&cell);
    }
    text_format(out->list_title, sizeof out->list_title, "STACK %" PRId32, out->item_count);
}

static void list_queue(const struct stepper *stepper, struct commentary *out)
{
    const struct search_state *state = &stepper->state;
    enum search_algorithm algorithm = stepper->problem.method.algorithm;
    int32_t side = algorithm == SEARCH_BIDIRECTIONAL ? state->step % SIDE_COUNT : SIDE_START;
    struct search_entry entries[COMMENTARY_MAX_ITEMS];
    int32_t count = search_state_list(state, side, entries, COMMENTARY_MAX_ITEMS);
    for (int32_t index = 0; index < count; index++) {
        list_cell(stepper, side, entries[index].at, out->items[index]);
    }
    out->item_count = state->sides[side].waiting;
    const char *owner = side == SIDE_START ? "START'S " : "GOAL'S ";
    text_format(out->list_title, sizeof out->list_title, "%s%s %" PRId32,
                algorithm == SEARCH_BIDIRECTIONAL ? owner : "",
                algorithm == SEARCH_DFS ? "STACK" : "QUEUE", out->item_count);
}

void search_describe_queue(const struct stepper *stepper, struct commentary *out)
{
    (search_method_is_deepening(&stepper->problem.method) ? list_stack : list_queue)(stepper, out);
    out->is_stack = search_has_stack(&stepper->problem.method);
    out->has_current = step_has_take(&stepper->state.this_step);
    out->current = stepper->state.this_step.take.at;
    text_copy(out->list_order, sizeof out->list_order,
              search_method_order(&stepper->problem.method));
}

/* The start's side, unless only the other has reached the cell. */
static inline int32_t side_at(const struct stepper *stepper, struct point at)
{
    return stepper->problem.method.algorithm == SEARCH_BIDIRECTIONAL &&
                   search_state_cell(&stepper->state, SIDE_START, at).status ==
                       CELL_STATUS_UNREACHED
               ? SIDE_GOAL
               : SIDE_START;
}

/* D* Lite goes on using what it knew; a new pass of a search that deepens does not. */
static bool has_route(const struct stepper *stepper, struct point at,
                      const struct search_cell *cell)
{
    return cell->g < SEARCH_INFINITE && !(search_method_is_deepening(&stepper->problem.method) &&
                                          search_state_is_earlier(&stepper->state, SIDE_START, at));
}

static void append_route(const struct stepper *stepper, int32_t side, struct point at,
                         struct buffer *line)
{
    const struct search_cell cell = search_state_cell(&stepper->state, side, at);
    int64_t h = search_problem_estimate(&stepper->problem, at);
    buffer_printf(line, "g %s", display_length(cell.g).text);
    if (search_method_is_guided(&stepper->problem.method)) {
        /* Two rounded terms need not add up to the rounded sum. */
        bool is_exact = cell.g * 10 % SEARCH_STRAIGHT == 0 || h * 10 % SEARCH_STRAIGHT == 0;
        buffer_printf(line, " + h %s = f %s%s", display_length(h).text,
                      display_length(cell.g + h).text, is_exact ? "" : " (rounded)");
    } else {
        buffer_append_text(line, side == SIDE_GOAL ? " from the goal" : " from the start");
    }
    if (!point_equal(search_cell_parent(&cell), at)) {
        buffer_printf(line, ", by way of %s", display_cell(search_cell_parent(&cell)).text);
    }
}

static void append_both_distances(const struct stepper *stepper, struct point at,
                                  struct buffer *line)
{
    const struct search_cell cell = search_state_cell(&stepper->state, SIDE_START, at);
    buffer_printf(line, "g %s, rhs %s",
                  display_length(search_state_settled(&stepper->state, at)).text,
                  display_length(cell.g).text);
    if (!point_equal(search_cell_parent(&cell), at)) {
        buffer_printf(line, " by way of %s", display_cell(search_cell_parent(&cell)).text);
    }
    buffer_printf(line, ", h %s",
                  display_length(search_problem_estimate(&stepper->problem, at)).text);
}

void search_describe_cell(const struct stepper *stepper, struct point at, struct commentary *out)
{
    const struct search_problem *problem = &stepper->problem;
    int32_t side = side_at(stepper, at);
    const struct search_cell cell = search_state_cell(&stepper->state, side, at);
    struct buffer line = {0};
    if (problem->method.algorithm == SEARCH_DSTAR_LITE && cell.status != CELL_STATUS_UNREACHED) {
        append_both_distances(stepper, at, &line);
    } else if (has_route(stepper, at, &cell)) {
        append_route(stepper, side, at, &line);
    } else if (cell.g < SEARCH_INFINITE) {
        buffer_append_text(&line, "reached in an earlier pass");
    } else if (cell.status != CELL_STATUS_UNREACHED) {
        buffer_append_text(&line, "no route to it is known");
    } else if (cost_map_at(problem->map, at) != COST_BLOCKED) {
        buffer_append_text(&line, "not reached");
        if (search_method_is_guided(&problem->method)) {
            buffer_printf(&line, "; h %s",
                          display_length(search_problem_estimate(problem, at)).text);
        }
    }
    if (cell.status == CELL_STATUS_WAITING) {
        out->queue_place = search_state_place(&stepper->state, side, at);
    } else if (has_route(stepper, at, &cell)) {
        bool is_on_stack = search_method_is_deepening(&problem->method) && !cell.is_left;
        buffer_append_text(&line, is_on_stack                          ? "; is on the stack"
                                  : search_has_stack(&problem->method) ? "; has left the stack"
                                                                       : "; has left the queue");
    }
    text_copy(out->inspection, sizeof out->inspection, buffer_text(&line));
    buffer_free(&line);
}

SEARCH_INLINE enum cell_role role_of(const struct stepper *stepper, int32_t side, struct point at,
                                     const struct search_cell *cell)
{
    const struct search_state *state = &stepper->state;
    const struct step_summary *step = &state->this_step;
    bool is_running = state->status == SEARCH_RUNNING;
    if (is_running && step_has_take(step) && step->take.side == side &&
        point_equal(step->take.at, at)) {
        return CELL_CURRENT;
    }
    if (cell->status == CELL_STATUS_UNREACHED ||
        (cell->status == CELL_STATUS_TAKEN && cell->g >= SEARCH_INFINITE)) {
        return CELL_PLAIN;
    }
    if (cell->status == CELL_STATUS_TAKEN) {
        if (state->pass > 0 && search_state_is_earlier(state, side, at)) {
            return cost_map_at(stepper->problem.map, at) == COST_BLOCKED ? CELL_PLAIN
                                                                         : CELL_EARLIER;
        }
        bool is_on_stack = state->is_deepening && !cell->is_left;
        return is_on_stack ? CELL_TRACED : side == SIDE_START ? CELL_TAKEN : CELL_TAKEN_BY_GOAL;
    }
    if (side == SIDE_GOAL) {
        return CELL_WAITING_FOR_GOAL;
    }
    if (!is_running || state->step == 0 || !search_state_is_fresh(state, side, at)) {
        return CELL_WAITING;
    }
    return cell->is_improved ? CELL_IMPROVED : CELL_FRESH;
}

enum cell_role search_highest_role(const struct stepper *stepper, struct box cells, int32_t stride)
{
    enum cell_role highest = CELL_PLAIN;
    for (struct point at = {cells.x, cells.y}; at.y < cells.y + cells.height; at.y += stride) {
        for (at.x = cells.x; at.x < cells.x + cells.width; at.x += stride) {
            int32_t side = side_at(stepper, at);
            const struct search_cell cell = search_state_cell(&stepper->state, side, at);
            enum cell_role role = role_of(stepper, side, at, &cell);
            highest = role > highest ? role : highest;
        }
    }
    return highest;
}

/* The first move of the way from a cell back to its parent. */
static int32_t move_to_parent(const struct search_method *method, struct point at,
                              struct point parent)
{
    return method->algorithm == SEARCH_JPS
               ? move_opposite(jump_last_move(method->diagonals, parent, at))
               : move_towards(at, point_along(at, parent, 1, point_chebyshev_steps(at, parent)));
}

struct cell_look search_look(const struct stepper *stepper, struct point at, enum caption caption,
                             bool by_line)
{
    const struct search_problem *problem = &stepper->problem;
    const struct search_event *last = &stepper->state.this_step.last;
    struct cell_look look = CELL_LOOK_PLAIN;
    int32_t side = side_at(stepper, at);
    const struct search_cell cell = search_state_cell(&stepper->state, side, at);
    int64_t h = search_problem_estimate(problem, at);
    look.role = role_of(stepper, side, at, &cell);
    if (search_method_is_guided(&problem->method) &&
        (has_route(stepper, at, &cell) || caption == CAPTION_H)) {
        look.h_thousandths = search_length_thousandths(h);
    }
    if (has_route(stepper, at, &cell)) {
        /* D* Lite ranks a cell by the lesser of its two distances. */
        int64_t settled = search_state_settled(&stepper->state, at);
        int64_t g = settled < cell.g ? settled : cell.g;
        look.g_thousandths = search_length_thousandths(g);
        look.f_thousandths = search_length_thousandths(g + h);
        look.parent = search_cell_parent(&cell);
        look.has_parent = !point_equal(look.parent, at);
        look.arrow =
            look.has_parent ? move_to_parent(&problem->method, at, look.parent) : LOOK_NOTHING;
    }
    if (caption == CAPTION_QUEUE && cell.status == CELL_STATUS_WAITING) {
        look.place = search_state_place(&stepper->state, side, at);
    }
    if (by_line && stepper->state.step > 0 && last->move != SEARCH_NO_MOVE &&
        point_equal(at, last->at)) {
        look.role = CELL_LOOKED_AT;
    }
    return look;
}
