/* Any lines of `sim --json` that are taken can be counted, and reported in each form. */
#include "fuzz/fuzz.h"
#include "sim/report.h"
#include "sim/result_json.h"
#include "json/parse.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length)
{
    struct error error;
    struct line_reader reader;
    if (!lines_open(&reader, fuzz_source(bytes, length), &error)) {
        return 0;
    }
    struct survey survey = {0};
    struct line line;
    while (lines_next_nonblank(&reader, &line)) {
        struct json *value = json_parse_line("fuzz", &line, &error);
        struct result result;
        if (value != NULL && result_json_read(value, &result, &error)) {
            survey_add(&survey, &result);
        }
        json_free(value);
    }
    if (survey.count > 0) {
        struct buffer out = {0};
        survey_sort(&survey);
        report_write_charts(&out, &survey, length % 2 == 0);
        report_write_json(&out, &survey);
        report_write_csv(&out, &survey);
        buffer_free(&out);
    }
    survey_free(&survey);
    return 0;
}
