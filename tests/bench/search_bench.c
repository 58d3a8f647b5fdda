/*
 * On Moving AI's queries: A* against other libraries', jump points against our A*, and whole runs
 * of the path command against release 1.0.
 */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/macros.h"
#include "base/memory.h"
#include "base/text.h"
#include "bench/peers/peers.h"
#include "format/lab/search_trace.h"
#include "path/search.h"
#include "store/map_files.h"
#include "support/bench_command.h"
#include "support/bench_timer.h"
#include "support/moving_ai.h"

enum {
    SAMPLED_QUERIES = 40, /* spread evenly over a file, so all lengths are there */
    TURNS = 3,
    PEER_COUNT = 2,
    TARGET_OVER_PEERS = 3,
    TARGET_FOR_JUMPS = 10,
    TARGET_OVER_1_0 = 2,
};

struct course {
    const char *path;
    char name[ID_BYTES];
    struct lab_map lab_map;
    uint8_t *open; /* by cell, as the peers take it */
    struct queries queries;
};

struct runner {
    const struct course *course;
    int32_t stride; /* between the queries that it answers */
    enum search_algorithm algorithm;
    bool is_alone;                 /* it keeps nothing from one query to the next */
    const struct route_peer *peer; /* in place of the algorithm, if not NULL */
    void *peer_state;
    int32_t wrong;
};

static void check(struct runner *runner, const struct query *query, double length)
{
    runner->wrong += length >= 0 ? !query_accepts(query, length) : query->expected > 0;
}

/* Each run starts from the bare grid, with nothing worked out, cached or allocated. */
static void run_ours(void *context)
{
    struct runner *runner = context;
    const struct course *course = runner->course;
    struct cost_map map = {0};
    struct search search = {0};
    struct search_route route = {0};
    struct search_problem problem = {.map = &map, .method = search_method_plain(runner->algorithm)};
    problem.method.diagonals = true;
    cost_map_load(&map, course->lab_map.map.width, course->lab_map.map.height, course->open);
    for (int32_t at = runner->stride / 2; at < course->queries.count; at += runner->stride) {
        const struct query *query = &course->queries.items[at];
        problem.start = query->from;
        problem.goal = query->to;
        search_start(&search, &problem);
        search_run(&search, INT32_MAX);
        search_read_route(&search, &route);
        check(runner, query, route.count > 0 ? search_route_real_length(&route) : -1);
        if (runner->is_alone) {
            search_free(&search);
        }
    }
    search_route_free(&route);
    search_free(&search);
    cost_map_free(&map);
}

static void run_peer(void *context)
{
    struct runner *runner = context;
    const struct course *course = runner->course;
    const int32_t width = course->lab_map.map.width;
    for (int32_t at = runner->stride / 2; at < course->queries.count; at += runner->stride) {
        const struct query *query = &course->queries.items[at];
        check(runner, query,
              runner->peer->find(runner->peer_state, query->from.y * width + query->from.x,
                                 query->to.y * width + query->to.x));
    }
}

static void hold(struct runner runners[], struct contender contenders[], int count, int turns)
{
    for (int index = 0; index < count; index++) {
        const struct route_peer *peer = runners[index].peer;
        contenders[index] = (struct contender){
            peer != NULL ? peer->name : search_algorithm_names[runners[index].algorithm],
            peer != NULL ? run_peer : run_ours, &runners[index], 0};
    }
    bench_hold(contenders, count, turns);
    for (int index = 0; index < count; index++) {
        bench_require(runners[index].wrong == 0, contenders[index].name);
    }
}

static struct runner sampler(const struct course *course, enum search_algorithm algorithm)
{
    return (struct runner){.course = course,
                           .stride = course->queries.count / SAMPLED_QUERIES + 1,
                           .algorithm = algorithm};
}

/* A peer's graph and buffers are made beforehand, and not timed. */
static void measure_peers(const struct course *course)
{
    const struct route_peer *const peers[PEER_COUNT] = {&boost_route, &libtcod_route};
    char work[2 * ID_BYTES];
    text_format(work, sizeof work, "astar, %s", course->name);
    if (peers[0] == NULL || peers[1] == NULL) {
        bench_skip(work);
        return;
    }
    struct runner runners[PEER_COUNT + 1];
    struct contender contenders[PEER_COUNT + 1];
    for (int index = 0; index <= PEER_COUNT; index++) {
        runners[index] = sampler(course, SEARCH_ASTAR);
    }
    for (int index = 0; index < PEER_COUNT; index++) {
        runners[index].peer = peers[index];
        runners[index].peer_state = peers[index]->build(course->open, course->lab_map.map.width,
                                                        course->lab_map.map.height);
    }
    hold(runners, contenders, COUNT_OF(runners), TURNS);
    const double ours = contenders[PEER_COUNT].ns;
    const int fastest = contenders[1].ns < contenders[0].ns;
    bench_report(work, peers[fastest]->name, contenders[fastest].ns / ours, TARGET_OVER_PEERS);
    text_format(work, sizeof work, "  over %s", peers[!fastest]->name);
    bench_figure(work, contenders[!fastest].ns / ours, "x");
    for (int index = 0; index < PEER_COUNT; index++) {
        peers[index]->release(runners[index].peer_state);
    }
}

static void measure_jumps(const struct course *course)
{
    struct runner runners[] = {sampler(course, SEARCH_ASTAR), sampler(course, SEARCH_JPS)};
    struct contender contenders[COUNT_OF(runners)];
    runners[0].is_alone = runners[1].is_alone = true;
    hold(runners, contenders, COUNT_OF(runners), TURNS);
    const double alone = contenders[0].ns / contenders[1].ns;

    /* A* takes seconds over a whole file, so one turn is enough. */
    runners[0].is_alone = runners[1].is_alone = false;
    runners[0].stride = runners[1].stride = 1;
    hold(runners, contenders, COUNT_OF(runners), 1);
    const double whole = contenders[0].ns / contenders[1].ns;

    char work[2 * ID_BYTES];
    text_format(work, sizeof work, "jps, %s / astar", course->name);
    /* Among scattered rocks half of the cells are turns, and jumping can save little. */
    if (strstr(course->name, "room") != NULL || strstr(course->name, "maze") != NULL) {
        bench_at_least(work, whole, "x", TARGET_FOR_JUMPS);
    } else {
        bench_figure(work, whole, "x");
    }
    bench_figure("  the same, for a query alone", alone, "x");
}

/* `option` is "--json", or NULL for text. */
static void measure_command(const struct course *course, const char *option)
{
    char work[2 * ID_BYTES];
    char scenario[FILE_PATH_BYTES];
    text_format(work, sizeof work, "jps%s, %s", option != NULL ? " --json" : "", course->name);
    text_format(scenario, sizeof scenario, "%s.scen", course->path);
    const char *release = bench_release_1_0(work);
    if (release == NULL) {
        return;
    }
    struct bench_command commands[] = {
        {.words = BENCH_WORDS(bench_program, "path", course->path, "--scen", scenario, "--algo",
                              "jps", "--jobs", "1", option),
         .output = "search_bench.ours"},
        {.words = BENCH_WORDS(release, "path", course->path, "--scen", scenario, "--algo", "jps",
                              "--jobs", "1", option),
         .output = "search_bench.1.0"},
    };
    bench_hold_commands(commands, COUNT_OF(commands), TURNS);
    bench_require(bench_files_are_equal(commands[0].output, commands[1].output), work);
    bench_report(work, "1.0", commands[1].cost.processor_ns / commands[0].cost.processor_ns,
                 TARGET_OVER_1_0);
    remove(commands[0].output);
    remove(commands[1].output);
}

static void measure(const char *path)
{
    struct course course = {.path = path};
    const struct map *map = &course.lab_map.map;
    map_files_name(course.name, path);
    moving_ai_load(path, &course.lab_map);
    course.queries = moving_ai_queries(path, &course.lab_map);
    MEMORY_NEW(course.open, map->width * map->height);
    for (int32_t cell = 0; cell < map->width * map->height; cell++) {
        course.open[cell] = map_letter_is_walkable(map->letters[cell]);
    }
    measure_peers(&course);
    measure_jumps(&course);
    measure_command(&course, NULL);
    measure_command(&course, "--json");
    free(course.open);
    free(course.queries.items);
    lab_map_free(&course.lab_map);
}

int main(void)
{
    struct file_list maps = {0};
    moving_ai_list(&maps);
    for (int index = 0; index < maps.count; index++) {
        measure(maps.paths[index]);
    }
    file_list_free(&maps);
    return 0;
}
