/* The results of `verify`, for a person or for a CI system. */
#ifndef REDOUBT_EXPORT_TEST_REPORT_H
#define REDOUBT_EXPORT_TEST_REPORT_H

#include "match/verdict.h"

enum test_format {
    TEST_FORMAT_TEXT,
    TEST_FORMAT_TAP,
    TEST_FORMAT_JUNIT,
    TEST_FORMAT_COUNT,
};

extern const char *const test_format_names[TEST_FORMAT_COUNT];

enum {
    TEST_SUMMARY_BYTES = 128,
};

struct test_case {
    const char *path; /* any bytes */
    struct verdict verdict;
    char summary[TEST_SUMMARY_BYTES]; /* what was checked */
    int64_t elapsed_ms;
};

struct test_report {
    enum test_format format;
    int32_t total;
    int32_t counts[VERDICT_UNUSABLE + 1];
    int64_t elapsed_ms;
    struct buffer out;   /* ready to print; the owner may empty it at any time */
    struct buffer cases; /* JUnit's, which must come after their totals */
};

struct test_report test_report_begin(enum test_format format, int32_t total);
void test_report_add(struct test_report *report, const struct test_case *test);
void test_report_end(struct test_report *report);
void test_report_free(struct test_report *report);

#endif
