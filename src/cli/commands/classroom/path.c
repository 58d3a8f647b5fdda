/* `redoubt path`: searches with no screen. */
#include <inttypes.h>

#include "base/text.h"
#include "cli/handout_flags.h"
#include "cli/map_flags.h"
#include "cli/output.h"
#include "cli/query_run.h"
#include "cli/search_flags.h"
#include "format/lab/search_trace.h"
#include "sys/jobs.h"
#include "view/common/display_text.h"
#include "json/write.h"

static void write_json(const struct search_problem *problem, const struct search_outcome *outcome,
                       const struct buffer *frame, struct buffer *out)
{
    const char *caveat = search_method_caveat(&problem->method, problem->map);
    json_begin_object(out, NULL);
    json_write_text(out, "algorithm", search_algorithm_names[problem->method.algorithm]);
    json_write_point(out, "from", problem->start);
    json_write_point(out, "to", problem->goal);
    search_write_outcome(outcome, out);
    if (caveat != NULL) {
        json_write_text(out, "warning", caveat);
    }
    if (frame->length > 0) {
        json_write_text(out, "frame", buffer_text(frame));
    }
    json_end_object(out);
    buffer_append_byte(out, '\n');
}

static void write_summary(const struct search_problem *problem,
                          const struct search_outcome *outcome, struct buffer *out)
{
    const struct search_route *route = &outcome->route;
    buffer_printf(out, "%s: ", search_algorithm_names[problem->method.algorithm]);
    if (outcome->status == SEARCH_FOUND) {
        buffer_printf(out, "length %.10g, %" PRId32 " %s%s", search_route_real_length(route),
                      route->count - 1, route->is_any_angle ? "line" : "move",
                      plural(route->count - 1));
    } else {
        buffer_append_text(out, outcome->status == SEARCH_STOPPED ? "stopped" : "no route");
    }
    bool repairs = problem->method.algorithm == SEARCH_DSTAR_LITE && problem->new_wall_count > 0;
    buffer_printf(out, ", %" PRId32 " cell%s expanded%s\n", outcome->expanded,
                  plural(outcome->expanded), repairs ? " to repair it" : "");
}

static bool print_result(const struct search_problem *problem, const struct search_outcome *outcome,
                         bool json, const struct buffer *frame, struct error *error)
{
    struct buffer out = {0};
    if (json) {
        write_json(problem, outcome, frame, &out);
    } else if (frame->length > 0) {
        buffer_append(&out, frame->bytes, frame->length);
    } else {
        write_summary(problem, outcome, &out);
    }
    output_print(&out);
    return outcome->status != SEARCH_STOPPED ||
           error_set(error,
                     "%s would take too long, and stopped at its limit of %" PRId32
                     " step%s; try a smaller map, or a higher --limit",
                     search_algorithm_names[problem->method.algorithm], outcome->expanded,
                     plural(outcome->expanded));
}

static bool run_one(const struct arguments *arguments, struct lab_map *lab_map,
                    const struct search_method *method, struct error *error)
{
    struct buffer frame = {0};
    struct finder finder = {.outcome.status = SEARCH_RUNNING};
    bool ok = search_flags_read_ends(arguments, lab_map, error) &&
              handout_flags_write(arguments, lab_map, method, &frame, &finder.outcome, error);
    const struct search_problem problem = lab_map_problem(lab_map, method);
    if (ok && finder.outcome.status == SEARCH_RUNNING) {
        ok = finder_run(&finder, &problem, &output_progress) || error_set(error, PROGRESS_STOPPED);
    }
    ok = ok &&
         print_result(&problem, &finder.outcome, arguments_has(arguments, "json"), &frame, error);
    finder_free(&finder);
    buffer_free(&frame);
    return ok;
}

static enum exit_status run_on(const struct arguments *arguments, struct lab_map *lab_map,
                               const struct search_method *method, struct error *error)
{
    const struct cost_map *terrain = &lab_map->terrain;
    if (search_method_refusal(method, terrain) != NULL) {
        error_format_at(error, arguments->operands[0], 0, "%s",
                        search_method_refusal(method, terrain));
        return EXIT_UNUSABLE;
    }
    if (search_method_caveat(method, terrain) != NULL) {
        output_message("warning: the route may not be the shortest. %s",
                       search_method_caveat(method, terrain));
    }
    if (!arguments_has(arguments, "scen")) {
        return run_one(arguments, lab_map, method, error) ? EXIT_OK : EXIT_UNUSABLE;
    }
    return query_run_all(arguments, lab_map, method, error);
}

static bool check_scen(const struct arguments *arguments, struct error *error)
{
    bool ok = arguments_exclude(arguments, "scen", "from", error) &&
              arguments_exclude(arguments, "scen", "to", error) &&
              arguments_exclude(arguments, "scen", "new-wall", error);
    for (int32_t index = 0; ok && index < handout_flags.count; index++) {
        const struct flag *flag = &handout_flags.flags[index];
        ok = text_same(flag->name, "cells") ||
             arguments_exclude(arguments, "scen", flag->name, error);
    }
    return ok;
}

static enum exit_status run(const struct arguments *arguments, struct error *error)
{
    struct search_method method = search_method_plain(SEARCH_ASTAR);
    method.diagonals = arguments_has(arguments, "scen");
    struct map map = {0};
    if (!search_flags_read_method(arguments, &method, error) || !check_scen(arguments, error) ||
        !map_flags_load(arguments, OWN_MAPS_LAST, &map, error)) {
        return EXIT_UNUSABLE;
    }
    struct lab_map lab_map = {0};
    lab_map_load(&lab_map, map);
    enum exit_status status = run_on(arguments, &lab_map, &method, error);
    lab_map_free(&lab_map);
    return status;
}

static const struct flag flags[] = {
    {"scen", "FILE", "Run a Moving AI scenario file, and check its lengths", .kind = FLAG_FILE},
    {"jobs", "N", "Threads for --scen (default: one a core)", .kind = FLAG_INTEGER, .low = 1,
     .high = JOBS_MAX_THREADS},
    {"json", NULL, "Print one line of JSON a query", .kind = FLAG_SWITCH},
};

static const struct flag_group own_flags = FLAG_GROUP("Options", flags);

const struct subcommand path_subcommand = {
    .name = "path",
    .summary = "Find a route on a map, or check a Moving AI scenario file",
    .description =
        "MAP is a map's name, or a file: a maze as text, CSV or PBM, JSON or a Moving AI .map. "
        "A digit in a grid is the cost of entering that cell. A diagonal is the square "
        "root of 2 long and cuts no corner. Having no route is not a failure; a length "
        "that differs from a scenario's exits with 1. See redoubt-teaching(7).",
    .examples = "redoubt path maze.txt --algo bfs --frame 20\n"
                "redoubt path arena.map --algo jps --scen arena.map.scen",
    .operands = "MAP",
    .min_operands = 1,
    .max_operands = 1,
    .groups = {&own_flags, &search_flags, &handout_flags, &map_flags},
    .run = run,
};
