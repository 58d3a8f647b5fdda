#include "cli/query_run.h"

#include <inttypes.h>
#include <stdatomic.h>
#include <stdlib.h>

#include "base/memory.h"
#include "cli/output.h"
#include "format/lab/query_file.h"
#include "format/lab/search_trace.h"
#include "store/user_file.h"
#include "sys/jobs.h"
#include "view/common/display_text.h"
#include "json/write.h"

enum {
    /* Each thread has buffers the size of the map, so by default a larger map gets one thread. */
    MAX_SHARED_CELLS = 4 << 20,
    /* Enough short queries to be worth waking a thread for. */
    BATCH_QUERIES = 16,
    MAX_WRONG_LISTED = 20,
};

/* Reused from query to query. A thread takes the first set that is not busy. */
struct search_buffers {
    atomic_bool busy;
    struct finder finder;
};

struct query_answer {
    enum search_status status;
    double length;
    int32_t expanded;
};

struct query_run {
    const char *path;
    const struct lab_map *land;
    struct lab_map water; /* loaded only if a query starts on it */
    struct search_method method;
    int32_t threads; /* 0 for one a core */
    bool json;

    struct queries queries;
    struct search_buffers *buffers;
    struct buffer out;
    int32_t wrong;
    int32_t blocked;
    int32_t placeholders; /* queries that have a route, in a file whose lengths are all 0 */
    int64_t expanded;
};

static const struct cost_map *terrain_of(const struct query_run *run, const struct query *query)
{
    return lab_map_is_water(run->land, query->from) ? &run->water.terrain : &run->land->terrain;
}

static int32_t batch_size(const struct query_run *run, uint64_t batch)
{
    return int_min(BATCH_QUERIES, run->queries.count - (int32_t)batch * BATCH_QUERIES);
}

static void work(void *context, uint64_t batch, void *result)
{
    const struct query_run *run = context;
    struct query_answer *answers = result;
    struct search_buffers *own = run->buffers;
    while (atomic_exchange(&own->busy, true)) {
        own = run->buffers + (own - run->buffers + 1) % JOBS_MAX_THREADS;
    }
    own->finder.outcome.route.is_outline = true;
    for (int32_t index = 0; index < batch_size(run, batch); index++) {
        const struct query *query = &run->queries.items[(int32_t)batch * BATCH_QUERIES + index];
        const struct search_outcome *outcome = &own->finder.outcome;
        finder_run(&own->finder,
                   &(struct search_problem){.map = terrain_of(run, query),
                                            .method = run->method,
                                            .start = query->from,
                                            .goal = query->to},
                   NULL);
        answers[index] = (struct query_answer){
            outcome->status, search_route_real_length(&outcome->route), outcome->expanded};
    }
    atomic_store(&own->busy, false);
}

static bool has_placeholder(const struct query_run *run, const struct query_answer *answer)
{
    return !run->queries.has_lengths && answer->status == SEARCH_FOUND && answer->length > 0;
}

static void write_answer(struct query_run *run, const struct query *query,
                         const struct query_answer *answer, const char *blocked_end, bool ok)
{
    struct buffer *out = &run->out;
    json_begin_object(out, NULL);
    json_write_int(out, "line", query->line);
    json_write_point(out, "from", query->from);
    json_write_point(out, "to", query->to);
    if (answer->status == SEARCH_FOUND) {
        json_write_real(out, "length", answer->length, SEARCH_LENGTH_DECIMALS);
    } else {
        json_write_null(out, "length");
    }
    json_write_int(out, "expanded", answer->expanded);
    json_write_real(out, "expected", query->expected, SEARCH_LENGTH_DECIMALS);
    if ((blocked_end != NULL && query->expected > 0) || has_placeholder(run, answer)) {
        json_write_null(out, "ok");
    } else {
        json_write_bool(out, "ok", ok);
    }
    if (answer->status == SEARCH_STOPPED) {
        json_write_bool(out, "stopped", true);
    }
    if (blocked_end != NULL) {
        json_write_text(out, "blocked", blocked_end);
    }
    json_end_object(out);
    buffer_append_byte(out, '\n');
}

static void check_answer(struct query_run *run, const struct query *query,
                         const struct query_answer *answer)
{
    const struct cost_map *terrain = terrain_of(run, query);
    const char *blocked_end = cost_map_at(terrain, query->from) == COST_BLOCKED ? "start"
                              : cost_map_at(terrain, query->to) == COST_BLOCKED ? "goal"
                                                                                : NULL;
    bool ok = blocked_end != NULL ||
              (answer->status == SEARCH_FOUND
                   ? query_accepts(query, answer->length)
                   : answer->status == SEARCH_EXHAUSTED && !query_expects_route(query));
    run->expanded += answer->expanded;
    if (blocked_end != NULL) {
        run->blocked++;
        output_message("%s:%" PRId32 ": skipped: the %s is on a blocked cell", run->path,
                       query->line, blocked_end);
    } else if (has_placeholder(run, answer)) {
        run->placeholders++;
    } else if (!ok && run->wrong++ < MAX_WRONG_LISTED) {
        if (answer->status == SEARCH_FOUND) {
            output_message("%s:%" PRId32 ": found length %.5f; expected %.5f", run->path,
                           query->line, answer->length, query->expected);
        } else if (answer->status == SEARCH_STOPPED) {
            output_message("%s:%" PRId32 ": stopped at the limit of %" PRId32 " step%s", run->path,
                           query->line, answer->expanded, plural(answer->expanded));
        } else {
            output_message("%s:%" PRId32 ": found no route; expected length %.5f", run->path,
                           query->line, query->expected);
        }
    }
    if (run->json) {
        write_answer(run, query, answer, blocked_end, ok);
    }
}

static bool deliver(void *context, uint64_t batch, void *result)
{
    struct query_run *run = context;
    const struct query_answer *answers = result;
    int32_t first = (int32_t)batch * BATCH_QUERIES;
    for (int32_t index = 0; index < batch_size(run, batch); index++) {
        check_answer(run, &run->queries.items[first + index], &answers[index]);
    }
    bool written = output_flush(&run->out);
    progress_report(&output_progress, "queries", first + batch_size(run, batch),
                    run->queries.count);
    return written;
}

static void answer_all(struct query_run *run)
{
    for (int32_t index = 0; index < run->queries.count && run->water.map.letters == NULL; index++) {
        if (lab_map_is_water(run->land, run->queries.items[index].from)) {
            lab_map_load(&run->water, map_of_water(&run->land->map));
        }
    }
    MEMORY_NEW(run->buffers, JOBS_MAX_THREADS);
    progress_report(&output_progress, "queries", 0, run->queries.count);
    jobs_run(&(struct jobs){
        .count = ((uint64_t)run->queries.count + BATCH_QUERIES - 1) / BATCH_QUERIES,
        .threads = run->threads,
        .result_bytes = BATCH_QUERIES * sizeof(struct query_answer),
        .context = run,
        .work = work,
        .deliver = deliver,
    });
    for (int32_t index = 0; index < JOBS_MAX_THREADS; index++) {
        finder_free(&run->buffers[index].finder);
    }
    free(run->buffers);
    lab_map_free(&run->water);
}

static enum exit_status run_queries(struct query_run *run, struct error *error)
{
    struct buffer text = {0};
    bool readable = user_file_read(run->path, QUERIES_MAX_FILE_BYTES, &text, error) &&
                    queries_read((struct source){run->path, buffer_text(&text), text.length},
                                 run->land->map.width, run->land->map.height, &run->queries, error);
    buffer_free(&text);
    if (!readable) {
        return EXIT_UNUSABLE;
    }
    answer_all(run);
    int32_t count = run->queries.count;
    int32_t skipped = run->blocked + run->placeholders;
    if (!run->json) {
        buffer_printf(&run->out,
                      "%s: %" PRId32 " queries, %" PRId32 " ok, %" PRId32 " wrong, %" PRId32
                      " skipped; %" PRId64 " cells expanded\n",
                      search_algorithm_names[run->method.algorithm], count,
                      count - run->wrong - skipped, run->wrong, skipped, run->expanded);
        output_flush(&run->out);
    }
    buffer_free(&run->out);
    free(run->queries.items);
    if (run->placeholders > 0) {
        error_format_at(error, run->path, 0,
                        "no length was checked, since each is a placeholder 0; --json prints the "
                        "lengths that were found");
        return EXIT_UNUSABLE;
    }
    if (run->blocked == count) {
        error_format_at(
            error, run->path, 0,
            "no length was checked, since every query was skipped; is this file for another map?");
        return EXIT_UNUSABLE;
    }
    if (run->wrong > 0) {
        error_format_at(error, run->path, 0, "%" PRId32 " of %" PRId32 " lengths are wrong%s",
                        run->wrong, count,
                        run->method.diagonals ? "" : "; published lengths are for --moves 8");
    }
    return run->wrong > 0 ? EXIT_CHECK_FAILED : EXIT_OK;
}

enum exit_status query_run_all(const struct arguments *arguments, const struct lab_map *lab_map,
                               const struct search_method *method, struct error *error)
{
    const struct cost_map *terrain = &lab_map->terrain;
    struct query_run run = {
        .path = arguments_text(arguments, "scen", NULL),
        .land = lab_map,
        .method = *method,
        .threads = arguments_integer(arguments, "jobs", terrain->cell_count > MAX_SHARED_CELLS),
        .json = arguments_has(arguments, "json"),
    };
    return run_queries(&run, error);
}
