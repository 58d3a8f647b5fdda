/* Any lines of `sim --json` that are taken can be counted, and reported in each form. */
#include "fuzz/fuzz.h"
#include "sim/report.h"
#include "sim/result.h"
#include "json/parse.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length)
{
    struct error error;
    struct line_reader reader;
    if (!lines_open(&reader, fuzz_source(bytes, length), &error)) {
        return 0;
    }
    struct stats stats = {0};
    struct line line;
    while (lines_next_nonblank(&reader, &line)) {
        struct json *value = json_parse_line("fuzz", &line, &error);
        struct sim_result result;
        if (value != NULL && sim_result_read(value, &result, &error)) {
            stats_add(
                &stats, &result,
                (struct result_source){line.number == 1 ? "first" : "rest", line.number == 1});
        }
        json_free(value);
    }
    if (stats.count > 0) {
        struct buffer out = {0};
        stats_finish(&stats);
        report_write_charts(&out, &stats, length % 2 == 0);
        report_write_json(&out, &stats);
        report_write_csv(&out, &stats);
        report_write_table(&out, &stats);
        report_write_table_json(&out, &stats);
        report_write_table_csv(&out, &stats);
        buffer_free(&out);
    }
    stats_free(&stats);
    return 0;
}
