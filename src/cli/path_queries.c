#include "cli/path_queries.h"

#include <inttypes.h>
#include <stdatomic.h>
#include <stdlib.h>

#include "base/memory.h"
#include "cli/output.h"
#include "format/lab/query_file.h"
#include "format/lab/search_trace.h"
#include "sys/file.h"
#include "sys/jobs.h"
#include "json/write.h"

enum {
    /* Enough short queries to be worth waking a thread for. */
    BATCH_QUERIES = 16,
    MAX_WRONG_LISTED = 20,
};

/* Buffers that one thread at a time borrows, and that serve every query of the run. */
struct worker {
    atomic_bool busy;
    struct search search;
    struct search_route route;
};

struct answer {
    bool found;
    double length;
    int32_t expanded;
};

struct tally {
    const struct query_run *run;
    struct queries queries;
    struct worker *workers;
    struct progress progress;
    struct buffer out;
    int32_t wrong;
    int32_t blocked;
    int64_t expanded;
};

static int32_t batch_size(const struct tally *tally, uint64_t batch)
{
    return int_min(BATCH_QUERIES, tally->queries.count - (int32_t)batch * BATCH_QUERIES);
}

static void work(void *context, uint64_t batch, void *result)
{
    const struct tally *tally = context;
    struct answer *answers = result;
    struct worker *worker = tally->workers;
    while (atomic_exchange(&worker->busy, true)) {
        worker = tally->workers + (worker - tally->workers + 1) % JOBS_MAX_THREADS;
    }
    for (int32_t index = 0; index < batch_size(tally, batch); index++) {
        const struct query *query = &tally->queries.items[(int32_t)batch * BATCH_QUERIES + index];
        search_start(&worker->search, tally->run->terrain, &tally->run->method, query->from,
                     query->to);
        search_run(&worker->search);
        search_route_read(&worker->route, &worker->search);
        answers[index] =
            (struct answer){worker->search.status == SEARCH_FOUND,
                            search_route_real_length(&worker->route), worker->search.expanded};
    }
    atomic_store(&worker->busy, false);
}

static void write_json(struct buffer *out, const struct query *query, const struct answer *answer,
                       const char *blocked_end, bool ok)
{
    json_begin_object(out, NULL);
    json_write_int(out, "line", query->line);
    json_write_point(out, "from", query->from);
    json_write_point(out, "to", query->to);
    if (answer->found) {
        json_write_real(out, "length", answer->length, SEARCH_LENGTH_DECIMALS);
    } else {
        json_write_null(out, "length");
    }
    json_write_int(out, "expanded", answer->expanded);
    json_write_real(out, "expected", query->expected, SEARCH_LENGTH_DECIMALS);
    if (blocked_end != NULL && query->expected > 0) {
        json_write_null(out, "ok");
    } else {
        json_write_bool(out, "ok", ok);
    }
    if (blocked_end != NULL) {
        json_write_text(out, "blocked", blocked_end);
    }
    json_end_object(out);
    buffer_append_byte(out, '\n');
}

static void judge(struct tally *tally, const struct query *query, const struct answer *answer)
{
    const struct query_run *run = tally->run;
    const char *blocked_end = cost_map_at(run->terrain, query->from) == COST_BLOCKED ? "start"
                              : cost_map_at(run->terrain, query->to) == COST_BLOCKED ? "goal"
                                                                                     : NULL;
    bool ok = blocked_end != NULL ||
              (answer->found ? query_accepts(query, answer->length) : !query_expects_route(query));
    tally->expanded += answer->expanded;
    if (blocked_end != NULL) {
        tally->blocked++;
        progress_clear(&tally->progress);
        output_message("%s:%" PRId32 ": skipped: the %s is on a blocked cell", run->path,
                       query->line, blocked_end);
    } else if (!ok && tally->wrong++ < MAX_WRONG_LISTED) {
        progress_clear(&tally->progress);
        if (answer->found) {
            output_message("%s:%" PRId32 ": found length %.5f; expected %.5f", run->path,
                           query->line, answer->length, query->expected);
        } else {
            output_message("%s:%" PRId32 ": found no route; expected length %.5f", run->path,
                           query->line, query->expected);
        }
    }
    if (run->json) {
        write_json(&tally->out, query, answer, blocked_end, ok);
    }
}

static bool deliver(void *context, uint64_t batch, void *result)
{
    struct tally *tally = context;
    const struct answer *answers = result;
    int32_t first = (int32_t)batch * BATCH_QUERIES;
    for (int32_t index = 0; index < batch_size(tally, batch); index++) {
        judge(tally, &tally->queries.items[first + index], &answers[index]);
    }
    if (tally->run->json) {
        progress_clear(&tally->progress);
    }
    bool written = output_flush(&tally->out);
    progress_update(&tally->progress, (uint64_t)first + (uint64_t)batch_size(tally, batch));
    return written;
}

static void answer_all(struct tally *tally)
{
    MEMORY_NEW(tally->workers, JOBS_MAX_THREADS);
    tally->progress = progress_start("queries", (uint64_t)tally->queries.count);
    jobs_run(&(struct jobs){
        .count = ((uint64_t)tally->queries.count + BATCH_QUERIES - 1) / BATCH_QUERIES,
        .threads = tally->run->threads,
        .result_bytes = BATCH_QUERIES * sizeof(struct answer),
        .context = tally,
        .work = work,
        .deliver = deliver,
    });
    progress_clear(&tally->progress);
    for (int32_t index = 0; index < JOBS_MAX_THREADS; index++) {
        search_free(&tally->workers[index].search);
        search_route_free(&tally->workers[index].route);
    }
    free(tally->workers);
}

enum exit_status path_run_queries(const struct query_run *run, struct error *error)
{
    struct tally tally = {.run = run};
    struct buffer text = {0};
    bool readable = file_read(run->path, QUERIES_MAX_FILE_BYTES, &text, error) &&
                    queries_read((struct source){run->path, buffer_text(&text), text.length},
                                 run->terrain->width, run->terrain->height, &tally.queries, error);
    buffer_free(&text);
    if (!readable) {
        return EXIT_UNUSABLE;
    }
    answer_all(&tally);
    int32_t count = tally.queries.count;
    if (!run->json) {
        buffer_printf(&tally.out,
                      "%s: %" PRId32 " queries, %" PRId32 " ok, %" PRId32 " wrong, %" PRId32
                      " skipped; %" PRId64 " cells expanded\n",
                      search_algorithm_names[run->method.algorithm], count,
                      count - tally.wrong - tally.blocked, tally.wrong, tally.blocked,
                      tally.expanded);
        output_flush(&tally.out);
    }
    buffer_free(&tally.out);
    free(tally.queries.items);
    if (tally.wrong > 0) {
        error_format_at(error, run->path, 0, "%" PRId32 " of %" PRId32 " lengths are wrong%s",
                        tally.wrong, count,
                        run->method.diagonals ? "" : "; published lengths are for --moves 8");
    }
    return tally.wrong > 0 ? EXIT_CHECK_FAILED : EXIT_OK;
}
