/* `redoubt report`: the lines of `sim --json`, merged. */
#include <inttypes.h>
#include <langinfo.h>
#include <locale.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include "cli/arguments.h"
#include "cli/output.h"
#include "sim/report.h"
#include "sim/result.h"
#include "sys/file.h"
#include "json/parse.h"

enum {
    /* Input is taken in pieces of whole lines, so that its size does not matter. */
    CHUNK_BYTES = 1 << 16,
    MAX_LINE_MEBIBYTES = 1,
};

static const char standard_input[] = "standard input";

struct result_reader {
    struct stats *stats;
    const char *name;
    int32_t line_count; /* before the present piece */
};

static bool read_line(const struct result_reader *input, const struct line *line,
                      struct error *error)
{
    struct json *value = json_parse_line(input->name, line, error);
    struct sim_result result;
    bool is_read = value != NULL && sim_result_read(value, &result, error);

    if (value == NULL && !line->has_ending && line->text[0] == '{' && line->number > 1) {
        output_message("%s:%d: left out the last line, which is cut short", input->name,
                       line->number);
        error->text[0] = '\0';
        return true;
    }
    json_free(value);
    if (!is_read) {
        return error_set(error, "%s (expected the output of `redoubt sim --json`)", error->text);
    }
    return stats_add(input->stats, &result) ||
           error_at(error, input->name, line->number,
                    "seed %" PRIu64 " was counted already, and that game went otherwise; were both "
                    "played by one version?",
                    result.seed);
}

static bool read_chunk(struct result_reader *input, const char *text, size_t length,
                       struct error *error)
{
    struct line_reader reader;
    struct line line;

    if (!lines_open(&reader, (struct source){input->name, text, length}, error)) {
        return false;
    }
    reader.number += input->line_count;
    while (lines_next(&reader, &line)) {
        input->line_count = line.number;
        if (line.length > 0 && line.text[0] != '#' && !read_line(input, &line, error)) {
            return false;
        }
    }
    return true;
}

/* The length of the complete lines. A final CR does not count, since an LF may follow it. */
static size_t whole_lines_bytes(const struct buffer *text)
{
    size_t length = text->length - (text->bytes[text->length - 1] == '\r');

    while (length > 0 && text->bytes[length - 1] != '\n' && text->bytes[length - 1] != '\r') {
        length--;
    }
    return length;
}

static bool read_stream(struct stats *stats, FILE *stream, const char *name, struct error *error)
{
    struct result_reader input = {stats, name, 0};
    struct buffer text = {0};
    bool is_sound = true;

    for (bool is_last = false; is_sound && !is_last;) {
        size_t kept = text.length;
        size_t count = fread(buffer_extend(&text, CHUNK_BYTES), 1, CHUNK_BYTES, stream);
        buffer_truncate(&text, kept + count);
        is_last = count < CHUNK_BYTES;

        size_t length = is_last ? text.length : whole_lines_bytes(&text);
        is_sound = ferror(stream) ? file_fail(error, name, "read")
                                  : read_chunk(&input, text.bytes, length, error);
        buffer_consume(&text, length);
        if (is_sound && text.length > MAX_LINE_MEBIBYTES << 20) {
            is_sound = error_at(error, name, input.line_count + 1,
                                "the line is past the limit of %d MiB", MAX_LINE_MEBIBYTES);
        }
    }
    buffer_free(&text);
    return is_sound;
}

static bool read_file(struct stats *stats, const char *path, struct error *error)
{
    if (strcmp(path, "-") == 0) {
        return read_stream(stats, stdin, standard_input, error);
    }
    FILE *stream = fopen(path, "rb");
    if (stream == NULL) {
        return file_fail(error, path, "open");
    }
    bool is_sound = read_stream(stats, stream, path, error);
    fclose(stream);
    return is_sound;
}

static bool read_all(struct stats *stats, const struct arguments *arguments, struct error *error)
{
    if (arguments->operand_count == 0 && isatty(STDIN_FILENO)) {
        return error_set(error,
                         "name a file, or pipe games in: redoubt sim --seeds 1..100 --json | "
                         "redoubt report");
    }
    if (arguments->operand_count == 0 && !read_file(stats, "-", error)) {
        return false;
    }
    for (int32_t i = 0; i < arguments->operand_count; i++) {
        if (!read_file(stats, arguments->operands[i], error)) {
            return false;
        }
    }
    return stats->count > 0 ||
           error_set(error, "%s: found no game; expected the output of `redoubt sim --json`",
                     arguments->operand_count > 0 ? arguments->operands[0] : standard_input);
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

static enum exit_status run_report(const struct arguments *arguments, struct error *error)
{
    struct stats stats = {0};
    struct buffer out = {0};
    bool is_read =
        arguments_exclude(arguments, "json", "csv", error) && read_all(&stats, arguments, error);

    if (is_read) {
        stats_sort(&stats);
        if (arguments_has(arguments, "json")) {
            report_write_json(&out, &stats);
        } else if (arguments_has(arguments, "csv")) {
            report_write_csv(&out, &stats);
        } else {
            setlocale(LC_CTYPE, "");
            report_write_charts(&out, &stats, strcmp(nl_langinfo(CODESET), "UTF-8") == 0);
        }
        output_flush(&out);
        for (int32_t i = 0; i < stats.count; i++) {
            report_repeats(&stats.cohorts[i]);
        }
    }
    buffer_free(&out);
    stats_free(&stats);
    return is_read ? EXIT_OK : EXIT_UNUSABLE;
}

static const struct flag flags[] = {
    {"json", NULL, "Write one JSON object", .kind = FLAG_SWITCH},
    {"csv", NULL, "Write CSV, one figure a row", .kind = FLAG_SWITCH},
};

static const struct flag_group own_flags = FLAG_GROUP("Options", flags);

const struct subcommand report_subcommand = {
    .name = "report",
    .summary = "Merge the results of sim into tables and charts",
    .description =
        "Reads the lines of `sim --json` from files or standard input, in any order. For "
        "each bot, mode, difficulty and variant it gives the win rate, the survival curve, "
        "losses by wave and the use of each tower; and it compares those that played the "
        "same seeds. A seed that comes twice is counted once, and named.",
    .examples = "redoubt sim --seeds 1..200 --json | redoubt report\n"
                "redoubt report before.jsonl after.jsonl",
    .operands = "[FILE...]",
    .max_operands = SUBCOMMAND_ANY_OPERANDS,
    .groups = {&own_flags},
    .run = run_report,
};
