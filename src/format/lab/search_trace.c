#include "format/lab/search_trace.h"

#include <math.h>

#include "json/write.h"

enum {
    /* The integers that a search adds up are accurate to this many decimal places. */
    STEP_DECIMALS = 4,
};

struct trace_writer {
    struct stepper stepper;
    struct search_outcome outcome;
    struct trace_sink sink;
    struct buffer *out;
};

/* What is written before the search, for each event, after each step that took a cell, and last. */
struct trace_style {
    void (*begin)(struct trace_writer *writer);
    void (*on_event)(void *writer, const struct search_event *event);
    void (*end_step)(struct trace_writer *writer);
    void (*end)(struct trace_writer *writer);
};

double search_route_real_length(const struct search_route *route)
{
    double length = (double)route->straight + (double)route->diagonal * sqrt(2);
    for (int32_t index = 1; route->is_any_angle && index < route->count; index++) {
        length +=
            sqrt((double)point_distance_squared(route->cells[index - 1], route->cells[index]));
    }
    return length;
}

void search_write_outcome(const struct search_outcome *outcome, struct buffer *out)
{
    const struct search_route *route = &outcome->route;
    if (outcome->status == SEARCH_FOUND) {
        json_write_real(out, "length", search_route_real_length(route), SEARCH_LENGTH_DECIMALS);
    } else {
        json_write_null(out, "length");
    }
    json_write_int(out, "expanded", outcome->expanded);
    json_begin_array(out, "route");
    for (int32_t index = 0; index < route->count; index++) {
        json_write_point(out, NULL, route->cells[index]);
    }
    json_end_array(out);
    if (outcome->status == SEARCH_STOPPED) {
        json_write_bool(out, "stopped", true);
    }
}

static void write_length(struct buffer *out, const char *key, int64_t length)
{
    if (length < SEARCH_INFINITE) {
        json_write_real(out, key, (double)length / SEARCH_STRAIGHT, STEP_DECIMALS);
    } else {
        json_write_null(out, key);
    }
}

static void write_lengths(const struct trace_writer *writer, const struct search_event *event)
{
    const struct search_problem *problem = &writer->stepper.problem;
    write_length(writer->out, "g", event->g);
    if (search_method_is_guided(&problem->method)) {
        int64_t h = search_problem_estimate(problem, event->at);
        write_length(writer->out, "h", h);
        write_length(writer->out, "f",
                     problem->method.algorithm == SEARCH_GREEDY ? h : event->g + h);
    }
}

static void begin_line(struct buffer *out, const char *event)
{
    json_begin_object(out, NULL);
    json_write_text(out, "event", event);
}

static void end_line(struct buffer *out)
{
    json_end_object(out);
    buffer_append_byte(out, '\n');
}

static void begin_lines(struct trace_writer *writer)
{
    const struct search_problem *problem = &writer->stepper.problem;
    const struct search_method *method = &problem->method;
    struct buffer *out = writer->out;
    begin_line(out, "start");
    json_write_text(out, "algorithm", search_algorithm_names[method->algorithm]);
    json_write_int(out, "moves", method->diagonals ? MOVE_COUNT : DIRECTION_COUNT);
    if (search_method_is_guided(method)) {
        json_write_text(out, "heuristic", heuristic_names[method->heuristic]);
        json_write_real(out, "weight", (double)method->weight / SEARCH_WEIGHT_ONE, 3);
    }
    json_write_text(out, "order", search_method_order(method));
    json_write_point(out, "from", problem->start);
    json_write_point(out, "to", problem->goal);
    if (search_method_is_deepening(method)) {
        write_length(out, "bound", writer->stepper.state.bound);
    }
    end_line(out);
}

static void begin_expand_line(const struct trace_writer *writer, const struct search_event *take)
{
    struct buffer *out = writer->out;
    begin_line(out, "expand");
    json_write_int(out, "step", writer->stepper.state.step);
    if (writer->stepper.problem.method.algorithm == SEARCH_BIDIRECTIONAL) {
        json_write_text(out, "side", take->side == SIDE_START ? "start" : "goal");
    }
    json_write_point(out, "at", take->at);
    write_lengths(writer, take);
    if (!point_equal(take->parent, take->at)) {
        json_write_point(out, "parent", take->parent);
    }
    json_begin_array(out, "queued");
}

static void on_lines_event(void *context, const struct search_event *event)
{
    const struct trace_writer *writer = context;
    const struct step_summary *step = &writer->stepper.state.this_step;
    struct buffer *out = writer->out;
    if (event->kind == SEARCH_EVENT_RESTART) {
        begin_line(out, "restart");
        write_length(out, "bound", event->g);
        end_line(out);
    } else if (event->kind == SEARCH_EVENT_TAKE) {
        begin_expand_line(writer, event);
    } else if (search_event_queues(event->kind) && step_has_take(step)) {
        json_begin_object(out, NULL);
        json_write_point(out, "at", event->at);
        write_lengths(writer, event);
        if (event->kind != SEARCH_EVENT_QUEUE) {
            write_length(out, "was", event->old_g);
        }
        if (!point_equal(event->parent, step->take.at)) {
            json_write_point(out, "parent", event->parent);
        }
        json_end_object(out);
    }
}

static void end_expand_line(struct trace_writer *writer)
{
    const struct search_state *state = &writer->stepper.state;
    json_end_array(writer->out);
    json_write_int(writer->out, "waiting", state->sides[state->this_step.take.side].waiting);
    end_line(writer->out);
}

static void end_lines(struct trace_writer *writer)
{
    begin_line(writer->out, "end");
    search_write_outcome(&writer->outcome, writer->out);
    end_line(writer->out);
}

/* Posthoc joins events into a tree by `id` and `pId`. Each event is on a line of its own. */
static void write_posthoc_event(const struct trace_writer *writer, const char *type,
                                const struct search_event *event)
{
    struct buffer *out = writer->out;
    int32_t width = writer->stepper.problem.map->width;
    buffer_append_text(out, out->length > 0 && out->bytes[out->length - 1] == '[' ? "\n" : ",\n");
    json_begin_object(out, NULL);
    json_write_text(out, "type", type);
    json_write_int(out, "id", event->at.y * width + event->at.x);
    if (!point_equal(event->parent, event->at)) {
        json_write_int(out, "pId", event->parent.y * width + event->parent.x);
    }
    json_write_int(out, "x", event->at.x);
    json_write_int(out, "y", event->at.y);
    if (event->g < SEARCH_INFINITE) {
        write_lengths(writer, event);
    }
    json_end_object(out);
}

static void begin_posthoc(struct trace_writer *writer)
{
    const struct search_problem *problem = &writer->stepper.problem;
    buffer_append_text(
        writer->out,
        "{\"version\":\"1.4.0\",\n"
        "\"views\":{\"main\":[{\"$\":\"rect\",\"x\":\"${{ $.x }}\",\"y\":\"${{ $.y "
        "}}\",\"width\":1,"
        "\"height\":1,\"fill\":\"${{ ({source: '#43a047', destination: '#e53935', "
        "generating: '#64b5f6', updating: '#ba68c8', expanding: '#fb8c00', "
        "closing: '#9e9e9e', route: '#fdd835'})[$.type] }}\"}]},\n"
        "\"pivot\":{\"x\":\"${{ $.x + 0.5 }}\",\"y\":\"${{ $.y + 0.5 }}\",\"scale\":1},\n"
        "\"events\":[");
    struct search_event end = event_at(SIDE_START, problem->start, SEARCH_INFINITE);
    write_posthoc_event(writer, "source", &end);
    end = event_at(SIDE_START, problem->goal, SEARCH_INFINITE);
    write_posthoc_event(writer, "destination", &end);
}

static void on_posthoc_event(void *writer, const struct search_event *event)
{
    if (event->kind == SEARCH_EVENT_TAKE) {
        write_posthoc_event(writer, "expanding", event);
    } else if (search_event_queues(event->kind)) {
        write_posthoc_event(writer, event->kind == SEARCH_EVENT_QUEUE ? "generating" : "updating",
                            event);
    }
}

static void close_posthoc_cell(struct trace_writer *writer)
{
    write_posthoc_event(writer, "closing", &writer->stepper.state.this_step.take);
}

static void end_posthoc(struct trace_writer *writer)
{
    const struct search_route *route = &writer->outcome.route;
    for (int32_t index = 0; index < route->count; index++) {
        struct search_event cell = event_at(SIDE_START, route->cells[index], SEARCH_INFINITE);
        cell.parent = route->cells[int_max(index - 1, 0)];
        write_posthoc_event(writer, "route", &cell);
    }
    buffer_append_text(writer->out, "\n]}\n");
}

static const struct trace_style styles[TRACE_FORMAT_COUNT] = {
    [TRACE_FORMAT_LINES] = {begin_lines, on_lines_event, end_expand_line, end_lines},
    [TRACE_FORMAT_POSTHOC] = {begin_posthoc, on_posthoc_event, close_posthoc_cell, end_posthoc},
};

static bool write_steps(struct trace_writer *writer, const struct trace_style *style,
                        const struct progress *progress, struct error *error)
{
    struct stepper *stepper = &writer->stepper;
    stepper->listener = (struct search_listener){style->on_event, writer};
    size_t taken_bytes = 0;
    while (stepper_step(stepper)) {
        if (step_has_take(&stepper->state.this_step)) {
            style->end_step(writer);
        }
        if (!progress_report(progress, "steps", stepper->state.step, stepper_most_steps(stepper))) {
            return error_set(error, PROGRESS_STOPPED);
        }
        if ((taken_bytes + writer->out->length) >> 20 >= SEARCH_TRACE_MAX_MEBIBYTES) {
            return error_set(error, "the trace is over the limit of %d MiB; try a shorter search",
                             SEARCH_TRACE_MAX_MEBIBYTES);
        }
        if (writer->out->length >= SEARCH_TRACE_PART_BYTES) {
            if (!writer->sink.take(writer->sink.context, writer->out, error)) {
                return false;
            }
            taken_bytes += writer->out->length;
            buffer_truncate(writer->out, 0);
        }
    }
    return true;
}

bool search_trace_write(const struct search_problem *problem, enum trace_format format,
                        const struct progress *progress, struct trace_sink sink, struct buffer *out,
                        struct error *error)
{
    const char *refusal = search_method_refusal(&problem->method, problem->map);
    if (refusal != NULL) {
        return error_set(error, "%s", refusal);
    }
    struct trace_writer writer = {.stepper.progress = progress, .sink = sink, .out = out};
    stepper_start(&writer.stepper, problem);
    styles[format].begin(&writer);
    bool ok = write_steps(&writer, &styles[format], progress, error);
    if (ok) {
        search_outcome_read(&writer.outcome, &writer.stepper);
        styles[format].end(&writer);
    }
    search_route_free(&writer.outcome.route);
    stepper_free(&writer.stepper);
    return ok;
}
