/* `redoubt path`: searches with no screen. */
#include <inttypes.h>
#include <string.h>

#include "base/text.h"
#include "cli/arguments.h"
#include "cli/output.h"
#include "cli/path_queries.h"
#include "export/handout.h"
#include "format/lab/search_trace.h"
#include "store/content_files.h"
#include "sys/jobs.h"
#include "view/common/display_text.h"
#include "view/lab/exhibits.h"
#include "json/write.h"

enum {
    COORDINATE_BYTES = 32,
    /* Each thread has buffers the size of the map, so by default a larger map gets one thread. */
    MAX_SHARED_CELLS = 4 << 20,
};

static const char *const move_counts[] = {"4", "8"};

static const struct flag flags[] = {
    {"algo", "NAME", "bfs, dijkstra, astar (the default), greedy, bidirectional or jps",
     FLAG_CHOICES(search_algorithm_names)},
    {"moves", NULL, "Without or with diagonals (default 4, or 8 with --scen)",
     FLAG_CHOICES(move_counts)},
    {"heuristic", "NAME",
     "manhattan, octile, euclidean, chebyshev, zero, or auto to suit the moves",
     FLAG_CHOICES(heuristic_names)},
    {"weight", "X", "Multiply the heuristic by this (default 1)", .kind = FLAG_DECIMAL,
     .high = SEARCH_MAX_WEIGHT / SEARCH_WEIGHT_ONE},
    {"from", "X,Y", "Start here (default: the map's first S)", .kind = FLAG_TEXT},
    {"to", "X,Y", "End here (default: the map's B)", .kind = FLAG_TEXT},
    {"scen", "FILE", "Run a Moving AI scenario file, and check its lengths", .kind = FLAG_FILE},
    {"jobs", "N", "Threads for --scen (default: one a core)", .kind = FLAG_INTEGER, .low = 1,
     .high = JOBS_MAX_THREADS},
    {"json", NULL, "Print one line of JSON a query", .kind = FLAG_SWITCH},
    {"trace", "FILE", "Write each step as JSON Lines", .kind = FLAG_FILE},
    {"frame", "N", "Print the lab's screen after N steps, as text", .kind = FLAG_INTEGER,
     .high = INT32_MAX},
    {"cast", "FILE", "Write the whole search as an asciicast recording", .kind = FLAG_FILE},
    {"cells", NULL, "What a frame or a cast writes in each cell (default g)",
     FLAG_CHOICES(caption_names)},
};

static const struct flag_group own_flags = FLAG_GROUP("Options", flags);

static bool read_method(const struct arguments *arguments, struct search_method *method,
                        struct error *error)
{
    *method = (struct search_method){
        .algorithm = (enum search_algorithm)arguments_choice(arguments, "algo", SEARCH_ASTAR),
        .heuristic = (enum heuristic)arguments_choice(arguments, "heuristic", HEURISTIC_AUTO),
        .weight = (int32_t)(arguments_decimal(arguments, "weight", 1) * SEARCH_WEIGHT_ONE + 0.5),
        .diagonals = arguments_choice(arguments, "moves", arguments_has(arguments, "scen")) == 1,
    };
    if (!search_method_is_guided(method) &&
        (arguments_has(arguments, "heuristic") || arguments_has(arguments, "weight"))) {
        return error_set(error,
                         "%s uses no heuristic: --heuristic and --weight are for astar, greedy "
                         "and jps",
                         search_algorithm_names[method->algorithm]);
    }
    static const char *const for_one_query[] = {"from", "to", "trace", "frame", "cast"};
    for (int32_t index = 0; index < COUNT_OF(for_one_query); index++) {
        if (!arguments_exclude(arguments, "scen", for_one_query[index], error)) {
            return false;
        }
    }
    return true;
}

static bool read_end(const struct arguments *arguments, const char *flag, const struct map *map,
                     char letter, struct point *at, struct error *error)
{
    const char *text = arguments_text(arguments, flag, NULL);
    if (text == NULL) {
        return map_find(map, letter, at) ||
               error_at(error, arguments->operands[0], 0,
                        "the map has no %c, so give --%s X,Y (or --scen FILE)", letter, flag);
    }
    const char *comma = strchr(text, ',');
    char x[COORDINATE_BYTES];
    text_format(x, sizeof x, "%.*s", comma != NULL ? (int)(comma - text) : 0, text);
    if (comma == NULL || !text_to_i32(x, &at->x) ||
        !text_to_i32(comma + 1 + strspn(comma + 1, " "), &at->y)) {
        return error_set(error, "--%s: found \"%s\"; expected X,Y such as 3,12", flag, text);
    }
    if (!point_inside(*at, map->width, map->height)) {
        return error_set(error,
                         "--%s: %s is outside the map, which runs from 0,0 to %" PRId32 ",%" PRId32,
                         flag, text, map->width - 1, map->height - 1);
    }
    if (!map_letter_is_walkable(map_at(map, *at))) {
        output_message("--%s: %s is a blocked cell, so there is no route", flag, text);
    }
    return true;
}

static bool check_output(const struct arguments *arguments, const char *flag, struct error *error)
{
    const char *path = arguments_text(arguments, flag, NULL);
    if (path != NULL && file_is_same(path, arguments->operands[0])) {
        return error_at(error, path, 0, "--%s would overwrite the map", flag);
    }
    return path == NULL || file_check_writable(path, error);
}

/* Writes the files that were asked for, and puts any frame in `frame`. */
static bool make_handouts(const struct arguments *arguments, const struct lab_map *lab_map,
                          const struct search_method *method, struct buffer *frame,
                          struct error *error)
{
    const char *trace = arguments_text(arguments, "trace", NULL);
    const char *cast = arguments_text(arguments, "cast", NULL);
    if (trace != NULL && cast != NULL && (strcmp(trace, cast) == 0 || file_is_same(trace, cast))) {
        return error_at(error, cast, 0, "--cast would overwrite the trace");
    }
    if (!check_output(arguments, "trace", error) || !check_output(arguments, "cast", error) ||
        (trace != NULL && !handout_write_trace(lab_map, method, trace, error))) {
        return false;
    }
    if (cast == NULL && !arguments_has(arguments, "frame")) {
        return true;
    }
    struct exhibit exhibit = {.lab_map = lab_map, .settings = exhibit_settings_default()};
    exhibit.settings.methods[0] = *method;
    exhibit.settings.caption = (enum caption)arguments_choice(arguments, "cells", CAPTION_G);
    exhibit_start(&exhibit);
    if (arguments_has(arguments, "frame")) {
        exhibit_seek(&exhibit, arguments_integer(arguments, "frame", 0));
        handout_frame(&exhibit, frame);
    }
    bool ok = cast == NULL || handout_write_cast(&exhibit, cast, error);
    exhibit_free(&exhibit);
    return ok;
}

static void write_result(const struct search *search, bool json, const struct buffer *frame,
                         struct buffer *out)
{
    struct search_route route = {0};
    search_route_read(&route, search);
    const char *algorithm = search_algorithm_names[search->method.algorithm];
    const char *caveat = search_method_caveat(&search->method, search->map);
    if (json) {
        json_begin_object(out, NULL);
        json_write_text(out, "algorithm", algorithm);
        json_write_point(out, "from", search->start);
        json_write_point(out, "to", search->goal);
        search_write_outcome(search, &route, out);
        if (caveat != NULL) {
            json_write_text(out, "warning", caveat);
        }
        if (frame->length > 0) {
            json_write_text(out, "frame", buffer_text(frame));
        }
        json_end_object(out);
        buffer_append_byte(out, '\n');
    } else if (frame->length > 0) {
        buffer_append(out, frame->bytes, frame->length);
    } else if (search->status == SEARCH_FOUND) {
        buffer_printf(out, "%s: length %.10g, %" PRId32 " move%s, %" PRId32 " cell%s expanded\n",
                      algorithm, search_route_real_length(&route), route.count - 1,
                      plural(route.count - 1), search->expanded, plural(search->expanded));
    } else {
        buffer_printf(out, "%s: no route, %" PRId32 " cell%s expanded\n", algorithm,
                      search->expanded, plural(search->expanded));
    }
    search_route_free(&route);
}

static bool run_one(const struct arguments *arguments, struct lab_map *lab_map,
                    const struct search_method *method, struct error *error)
{
    struct buffer frame = {0};
    bool ok = read_end(arguments, "from", &lab_map->map, MAP_SPAWN, &lab_map->start, error) &&
              read_end(arguments, "to", &lab_map->map, MAP_BASE, &lab_map->goal, error) &&
              make_handouts(arguments, lab_map, method, &frame, error);
    if (ok) {
        struct search search = {0};
        struct buffer out = {0};
        search_start(&search, &lab_map->terrain, method, lab_map->start, lab_map->goal);
        search_run(&search);
        write_result(&search, arguments_has(arguments, "json"), &frame, &out);
        output_flush(&out);
        buffer_free(&out);
        search_free(&search);
    }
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
    struct query_run run = {
        .path = arguments_text(arguments, "scen", NULL),
        .terrain = terrain,
        .method = *method,
        .threads = arguments_integer(arguments, "jobs", terrain->cell_count > MAX_SHARED_CELLS),
        .json = arguments_has(arguments, "json"),
    };
    return path_run_queries(&run, error);
}

static enum exit_status run(const struct arguments *arguments, struct error *error)
{
    struct search_method method;
    struct map map = {0};
    if (!read_method(arguments, &method, error) ||
        !map_files_load_or_own(arguments->operands[0], NULL, MAP_FOR_SEARCH, &map, error)) {
        return EXIT_UNUSABLE;
    }
    struct lab_map lab_map = {0};
    lab_map_load(&lab_map, map);
    enum exit_status status = run_on(arguments, &lab_map, &method, error);
    lab_map_free(&lab_map);
    return status;
}

const struct subcommand path_subcommand = {
    .name = "path",
    .summary = "Find a route on a map, or check a Moving AI scenario file",
    .description = "MAP is a map's name, or a file: a text grid, JSON or a Moving AI .map. "
                   "A digit in a grid is the cost of entering that cell. A diagonal is the square "
                   "root of 2 long and cuts no corner. Having no route is not a failure; a length "
                   "that differs from a scenario's exits with 1. See redoubt-teaching(7).",
    .examples = "redoubt path maze.txt --algo bfs --frame 20\n"
                "redoubt path arena.map --algo jps --scen arena.map.scen",
    .operands = "MAP",
    .min_operands = 1,
    .max_operands = 1,
    .groups = {&own_flags},
    .run = run,
};
