/* `redoubt report`: the lines of `sim --json`, merged. */
#include <inttypes.h>
#include <langinfo.h>
#include <locale.h>
#include <string.h>
#include <unistd.h>

#include "base/text.h"
#include "cli/arguments.h"
#include "cli/output.h"
#include "cli/results/json_lines.h"
#include "core/ruleset.h"
#include "sim/report.h"
#include "sim/result.h"
#include "store/user_file.h"
#include "sys/file.h"

static const char expected_input[] = "the output of `redoubt sim --json`";

struct result_reader {
    struct stats *stats;
    const char *name;
    bool is_baseline;
    int64_t game_count;
};

static void warn_if_unknown(const struct json *line, const char *key, const char *name,
                            const char *const names[], int32_t count)
{
    if (text_find(name, names, count) < 0) {
        output_message("warning: %s:%d: unknown %s \"%s\"; such games are counted apart",
                       line->file, line->line, key, name);
    }
}

static bool add_result(void *context, const struct json *line, struct error *error)
{
    struct result_reader *input = context;
    int32_t cohort_count = input->stats->count;
    struct sim_result result;

    if (!sim_result_read(line, &result, error)) {
        return error_set(error, "%s (expected %s)", error->text, expected_input);
    }
    if (!stats_add(input->stats, &result,
                   (struct result_source){input->name, input->is_baseline})) {
        return error_at(error, line->file, line->line,
                        "seed %" PRIu64
                        " was counted already, and that game went otherwise; were both "
                        "played by one version?",
                        result.seed);
    }
    input->game_count++;
    if (input->stats->count > cohort_count) {
        warn_if_unknown(line, "mode", result.key.mode, mode_names, MODE_COUNT);
        warn_if_unknown(line, "difficulty", result.key.difficulty, difficulty_names,
                        DIFFICULTY_COUNT);
    }
    return true;
}

static bool read_file(struct result_reader *input, const char *path, struct error *error)
{
    struct json_lines_input lines = {
        .expected = expected_input, .take = add_result, .context = input};

    input->name = json_lines_name(path);
    return json_lines_read(&lines, path, error);
}

static bool refuse_empty(const struct result_reader *input, struct error *error)
{
    return error_at(error, input->name, 0, "found no game; expected %s", expected_input);
}

static bool is_same_input(const char *a, const char *b)
{
    return strcmp(a, b) == 0 || file_is_same(a, b);
}

/*
 * Reads all but `baseline`, which may be NULL. An empty file is an error if all are, or if there
 * are bounds, which its games would escape.
 */
static bool read_operands(struct stats *stats, const char *const paths[], int32_t count,
                          const char *baseline, struct error *error)
{
    for (int32_t i = 0; i < count; i++) {
        struct result_reader input = {
            .stats = stats, .is_baseline = !stats->is_baseline_chosen && stats->count == 0};
        if (baseline != NULL && is_same_input(paths[i], baseline)) {
            continue;
        }
        if (!read_file(&input, paths[i], error)) {
            return false;
        }
        if (stats->count == 0 && i == count - 1) {
            return refuse_empty(&input, error);
        }
        if (input.game_count == 0 && stats->bounds.is_set) {
            return refuse_empty(&input, error);
        }
        if (input.game_count == 0) {
            output_message("warning: %s: found no game", input.name);
        }
    }
    return true;
}

static bool read_all(struct stats *stats, const struct arguments *arguments, struct error *error)
{
    static const char *const no_operands[] = {"-"};
    bool has_operands = arguments->operand_count > 0;
    const char *baseline = arguments_text(arguments, "baseline", NULL);
    enum file_kind kind = baseline != NULL ? file_describe(baseline).kind : FILE_MISSING;
    bool is_file = kind == FILE_REGULAR || kind == FILE_SPECIAL ||
                   (baseline != NULL && user_file_is_standard(baseline));
    struct result_reader input = {.stats = stats, .is_baseline = true};

    if (!has_operands && isatty(STDIN_FILENO)) {
        return error_set(error,
                         "name a file, or pipe games in: redoubt sim --seeds 1..100 --json | "
                         "redoubt report");
    }
    stats->is_baseline_chosen = baseline != NULL;
    if (is_file && !(read_file(&input, baseline, error) &&
                     (input.game_count > 0 || refuse_empty(&input, error)))) {
        return false;
    }
    if (!read_operands(stats, has_operands ? arguments->operands : no_operands,
                       has_operands ? arguments->operand_count : 1, is_file ? baseline : NULL,
                       error)) {
        return false;
    }
    stats_finish(stats);
    return baseline == NULL || is_file || stats_choose_baseline(stats, baseline, error) ||
           error_set(error, "--baseline: %s", error->text);
}

static void report_repeats(const struct cohort *cohort)
{
    uint64_t seeds[REPORT_REPEATED_SEEDS];
    int32_t count = cohort_repeated_seeds(cohort, seeds, COUNT_OF(seeds));
    struct buffer list = {0};

    for (int32_t i = 0; i < count; i++) {
        buffer_printf(&list, "%s%" PRIu64, i > 0 ? ", " : "", seeds[i]);
    }
    if (count > 0) {
        output_message("%s, %s, %s: %" PRId64
                       " duplicate%s left out; given twice or more: seed %s%s",
                       cohort->key.bot, cohort->key.mode, cohort->key.difficulty, cohort->repeats,
                       cohort->repeats == 1 ? "" : "s", buffer_text(&list),
                       count == COUNT_OF(seeds) && cohort->repeats > count ? ", ..." : "");
    }
    buffer_free(&list);
}

static void warn_if_nothing_is_compared(const struct stats *stats)
{
    bool is_wanted = stats->is_baseline_chosen;

    for (int32_t i = 0; i < stats->count; i++) {
        struct comparison comparison;
        if (stats_compare(stats, &stats->cohorts[i], &comparison)) {
            return;
        }
        is_wanted |= !stats->cohorts[i].is_baseline;
    }
    if (is_wanted) {
        output_message(
            "warning: nothing is compared: no other cohort played the baseline's mode and seeds");
    }
}

static bool read_bounds(struct win_bounds *bounds, const struct arguments *arguments,
                        struct error *error)
{
    *bounds = (struct win_bounds){
        .is_set =
            arguments_has(arguments, "min-win-rate") || arguments_has(arguments, "max-win-rate"),
        .low_pct = arguments_decimal(arguments, "min-win-rate", 0),
        .high_pct = arguments_decimal(arguments, "max-win-rate", 100),
    };
    if (bounds->low_pct > 0 && bounds->low_pct < 1) {
        output_message("warning: --min-win-rate is in percent; for %g%%, write %g",
                       100 * bounds->low_pct, 100 * bounds->low_pct);
    }
    return bounds->low_pct <= bounds->high_pct ||
           error_set(error, "--min-win-rate %g is above --max-win-rate %g, so nothing could pass",
                     bounds->low_pct, bounds->high_pct);
}

static void report_miss(const struct stats *stats, const struct cohort *cohort)
{
    int32_t miss = stats_miss(stats, cohort);
    struct buffer text = {0};

    if (miss != 0) {
        report_write_name(&text, &cohort->key);
        buffer_append_text(&text, ": ");
        report_write_win_rate(&text, cohort->endings[ENDING_WON], cohort->games);
        output_message("%s, which is %s-win-rate %g", buffer_text(&text),
                       miss < 0 ? "below --min" : "above --max",
                       miss < 0 ? stats->bounds.low_pct : stats->bounds.high_pct);
    }
    buffer_free(&text);
}

static void print_report(const struct stats *stats, const struct arguments *arguments)
{
    bool is_table = arguments_has(arguments, "table");
    struct buffer out = {0};

    if (arguments_has(arguments, "json")) {
        (is_table ? report_write_table_json : report_write_json)(&out, stats);
    } else if (arguments_has(arguments, "csv")) {
        (is_table ? report_write_table_csv : report_write_csv)(&out, stats);
    } else if (is_table) {
        report_write_table(&out, stats);
    } else {
        setlocale(LC_CTYPE, "");
        report_write_charts(&out, stats, strcmp(nl_langinfo(CODESET), "UTF-8") == 0);
    }
    output_print(&out);
}

static enum exit_status run_report(const struct arguments *arguments, struct error *error)
{
    struct stats stats = {0};
    enum exit_status status = EXIT_UNUSABLE;

    if (arguments_exclude(arguments, "json", "csv", error) &&
        read_bounds(&stats.bounds, arguments, error) && read_all(&stats, arguments, error)) {
        print_report(&stats, arguments);
        for (int32_t i = 0; i < stats.count; i++) {
            report_repeats(&stats.cohorts[i]);
        }
        warn_if_nothing_is_compared(&stats);
        for (int32_t i = 0; i < stats.count; i++) {
            report_miss(&stats, &stats.cohorts[i]);
        }
        status = stats_are_within_bounds(&stats) ? EXIT_OK : EXIT_CHECK_FAILED;
    }
    stats_free(&stats);
    return status;
}

static const struct flag flags[] = {
    {"baseline", "FILE|NAME",
     "Compare with this file, bot, variant or difficulty (default: the first file)",
     .kind = FLAG_FILE},
    {"table", NULL, "Give one row for each cohort, as suits a sweep", .kind = FLAG_SWITCH},
    {"min-win-rate", "PCT", "Exit with 1 if a cohort wins less than this percentage of its games",
     .kind = FLAG_DECIMAL, .high = 100},
    {"max-win-rate", "PCT", "Exit with 1 if a cohort wins more", .kind = FLAG_DECIMAL, .high = 100},
    {"json", NULL, "Write one JSON object", .kind = FLAG_SWITCH},
    {"csv", NULL, "Write CSV: one figure a row, or with --table one cohort", .kind = FLAG_SWITCH},
};

static const struct flag_group own_flags = FLAG_GROUP("Options", flags);

const struct subcommand report_subcommand = {
    .name = "report",
    .summary = "Merge the results of sim into tables and charts",
    .description =
        "Reads the lines of `sim --json` from files or standard input. For "
        "each bot, mode, difficulty and variant it gives the win rate, the survival curve, "
        "losses by wave, leaks by enemy and the use of each tower; and it compares those that "
        "played the "
        "same seeds, taking the first file as the baseline. A seed that comes twice is counted "
        "once, and named.",
    .examples = "redoubt sim --seeds 1..200 --json | redoubt report\n"
                "redoubt report before.jsonl after.jsonl\n"
                "redoubt report --table --min-win-rate 75 --max-win-rate 90 games.jsonl",
    .operands = "[FILE...]",
    .max_operands = SUBCOMMAND_ANY_OPERANDS,
    .groups = {&own_flags},
    .run = run_report,
};
