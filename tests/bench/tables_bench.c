/*
 * How long a table of a million results takes to open. Each query is answered by a new process,
 * which is this program with arguments, and is timed by the clock on the wall from start to exit.
 */
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/integer.h"
#include "base/random.h"
#include "base/text.h"
#include "format/summary_file.h"
#include "store/tables/results.h"
#include "store/tables/table_query.h"
#include "support/bench_timer.h"
#include "sys/clock.h"

#define ROOT "tables-bench"
#define ASKER "p0"

enum {
    RESULTS = 1000000,
    FEW_PLAYERS = 10,
    TOP_SCORE = 100000,
    RANKS = 21,
    ROWS = 200,
    TURNS = 5,
    LIMIT_MS = 100,
    WORDS_BYTES = 64,
};

static const char *const commanders[] = {"marshal", "ranger", "mason", "admiral"};

static const struct {
    const char *name;
    struct table_query query;
} queries[] = {
    {"whole", {TABLE_SCORES, .number = 1}},
    {"by commander", {TABLE_SCORES, .number = 1, .commander = "marshal"}},
    {"by rank", {TABLE_SCORES, .number = 1, .has_rank = true}},
    {"by both", {TABLE_SCORES, .number = 1, .commander = "marshal", .has_rank = true}},
    {"the day's best", {.kind = TABLE_TODAY}},
    {"the index", {.kind = TABLE_INDEX}},
};

/* The worst case: all are in one table and of one day, and the asker comes last in every list. */
static void write_results(int32_t player_count)
{
    struct random random = random_stream(1, 0);
    struct buffer lines = {0};
    struct error error;
    struct summary game = {.mode = "maze", .difficulty = "normal", .outcome = "lost", .rules = 2};
    game.played_seconds = clock_wall_seconds();
    for (int32_t i = 0; i < RESULTS; i++) {
        bool is_askers = i % player_count == 0;
        text_format(game.game, sizeof game.game, "2031-07-04-1200-maze-%d", i);
        text_format(game.player, sizeof game.player, "p%d", i % player_count);
        text_copy(game.commander, sizeof game.commander,
                  commanders[is_askers ? 0 : random_below(&random, COUNT_OF(commanders))]);
        game.rank = is_askers ? 0 : (int32_t)random_below(&random, RANKS);
        game.score = is_askers ? 0 : 1 + (int32_t)random_below(&random, TOP_SCORE);
        summary_write(&game, &lines);
    }
    bench_require(store_write(ROOT "/scores.jsonl", &lines, &error), error.text);
    buffer_free(&lines);
}

static bool answers_with_last_place(struct table_query query)
{
    struct buffer bytes = {0};
    struct buffer answer = {0};
    struct table_page page = {0};
    query.limit = ROWS;
    table_query_write(&query, &bytes);
    table_query_answer(ROOT, &(struct person){PERSON_MEMBER, .account = ASKER}, bytes.bytes,
                       bytes.length, &answer);
    bool is_right = table_page_read(&page, answer.bytes, answer.length) && page.count > 0;
    if (is_right) {
        const struct table_row *last = &page.rows[page.count - 1];
        is_right = last->place >= FEW_PLAYERS &&
                   last->place == (query.kind == TABLE_INDEX ? last->player_count : page.total);
    }
    table_page_free(&page);
    buffer_free(&answer);
    buffer_free(&bytes);
    return is_right;
}

static double median_ms(char *program, int32_t query)
{
    char number[WORDS_BYTES];
    double times_ns[TURNS];
    text_format(number, sizeof number, "%d", query);
    for (int32_t turn = 0; turn < TURNS; turn++) {
        pid_t child;
        int status;
        int64_t start_ns = clock_now_ns();
        bench_require(posix_spawn(&child, program, NULL, NULL, (char *[]){program, number, NULL},
                                  environ) == 0 &&
                          waitpid(child, &status, 0) == child && status == 0,
                      queries[query].name);
        times_ns[turn] = (double)(clock_now_ns() - start_ns);
    }
    return bench_median(times_ns, TURNS) / CLOCK_NS_PER_MS;
}

static void remove_root(void)
{
    static const char *const paths[] = {ROOT "/scores.jsonl", ROOT "/scores.db",
                                        ROOT "/.scores.lock", ROOT};
    for (int32_t i = 0; i < COUNT_OF(paths); i++) {
        remove(paths[i]);
    }
}

static void measure(char *program, int32_t player_count)
{
    struct store store;
    struct error error;
    char work[WORDS_BYTES];
    remove_root();
    write_results(player_count);
    results_shared_store(&store, ROOT);
    int64_t start_ms = clock_now_ms();
    bench_require(results_enter(&store, &error), error.text);
    printf("%d players: the database is made in %.1f s, and takes %.0f MB\n", player_count,
           (double)(clock_now_ms() - start_ms) / CLOCK_MS_PER_SECOND,
           (double)file_describe(ROOT "/scores.db").size_bytes / 1e6);
    double slowest_ms = 0;
    for (int32_t i = 0; i < COUNT_OF(queries); i++) {
        double time_ms = median_ms(program, i);
        printf("  %-16s %6.1f ms\n", queries[i].name, time_ms);
        slowest_ms = time_ms > slowest_ms ? time_ms : slowest_ms;
    }
    text_format(work, sizeof work, "table of 1M results, %d players", player_count);
    bench_at_most(work, slowest_ms, " ms", LIMIT_MS);
    remove_root();
}

int main(int count, char *words[])
{
    int32_t query;
    if (count == 2 && text_to_i32(words[1], &query) && query >= 0 && query < COUNT_OF(queries)) {
        return !answers_with_last_place(queries[query].query);
    }
    measure(words[0], RESULTS);
    measure(words[0], FEW_PLAYERS);
    return 0;
}
