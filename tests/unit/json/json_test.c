#include <inttypes.h>
#include <pthread.h>
#include <string.h>

#include "support/harness.h"
#include "json/parse.h"
#include "json/write.h"

static struct error error;

static struct json *parse(const char *text)
{
    return json_parse((struct source){"f.json", text, strlen(text)}, &error);
}

static void assert_reads_as(const char *text, const char *compact)
{
    struct json *value = parse(text);
    ck_assert_msg(value != NULL, "%s", error.text);
    struct json *copy = json_copy(value);
    json_free(value);
    struct buffer out = {0};
    json_write_value(&out, NULL, copy);
    ck_assert_str_eq(buffer_text(&out), compact);
    buffer_free(&out);
    json_free(copy);
}

TEST(comments_trailing_commas_a_bom_and_crlf_change_nothing)
{
    assert_reads_as("\xEF\xBB\xBF// top\r\n{\"a\": [1, 2, /* , */ ], // ]\r\n\"b\": {},}\r\n\r\n",
                    "{\"a\":[1,2],\"b\":{}}");
}

TEST(what_looks_like_a_comment_in_a_string_is_kept)
{
    assert_reads_as("[\"a//b\", \"c\\\\\", \"/*,]\", true, null, -1.5, 5000000000000001]",
                    "[\"a//b\",\"c\\\\\",\"/*,]\",true,null,-1.5,5000000000000001]");
}

static const char *const refusals[][2] = {
    {"", "f.json:1: the text is empty"},
    {"// only\n", "f.json:1: the text is empty"},
    {"{}\nx", "f.json:2: bad JSON: found `x`; expected nothing after"},
    {"{\"a\": 1\n\"b\": 2}", "f.json:2: bad JSON: found `\"b\": 2}`; expected ',' or '}'"},
    {"[,]", "expected a value"},
    {"[1,,]", "expected a value"},
    {"{\"a\":}", "expected a value"},
    {"[1}", "expected ',' or ']'"},
    {"{a: 1}", "expected a key in double quotes"},
    {"{\"a\" 1}", "expected ':'"},
    {"\n{\"a\": [\n1,\n", "f.json:2: bad JSON: the text ends before the ']'"},
    {"[\"a\n\"]", "f.json:1: bad JSON: the line ends inside a string"},
    {"[\"a\\", "escape"},
    {"[1,\n/* 2]", "f.json:2: bad JSON: this comment is never closed"},
    {"[\"\\u12\"]", "escape"},
    {"[\"a\\u0000b\"]", "escape"},
    {"[1,\n\"\\ud800\"]", "f.json:2: bad JSON: a malformed"},
    {"[1,\n\n1.2.3]", "f.json:3: bad JSON: a malformed"},
    {"{\"a\": [\"\\u001b[2J\"]}", "f.json:1: a[0]: found a control character"},
    {"[\"a\\nb\"]", "U+000A (a newline)"},
    {"[1,\xC2\xA0 2]", "which starts with U+00A0"},
    {"{\"\xFF\": 1}", "invalid UTF-8"},
    {"{\"x\": {\"a\": 1,\n\"b\": 2,\n\"A\": 3}}", "f.json:3: x.A: duplicate key"},
    {"\xFF\xFE{", "UTF-16"},
};

TEST_EACH(bad_text_is_refused_with_its_place_and_cause, COUNT_OF(refusals))
{
    ck_assert_ptr_null(parse(refusals[row][0]));
    ck_assert_contains(error.text, refusals[row][1]);
}

TEST(depth_is_limited_at_sixty_four)
{
    for (size_t depth = JSON_MAX_DEPTH; depth <= JSON_MAX_DEPTH + 1; depth++) {
        char text[2 * JSON_MAX_DEPTH + 3] = "";
        memset(text, '[', depth);
        memset(text + depth, ']', depth);
        struct json *value = parse(text);
        ck_assert((value != NULL) == (depth == JSON_MAX_DEPTH));
        json_free(value);
    }
    ck_assert_contains(error.text, "the limit is 64 levels");
}

TEST(a_flood_of_values_is_refused_before_it_takes_memory)
{
    struct buffer text = {0};
    buffer_append_text(&text, "[");
    for (int i = 0; i < JSON_MAX_VALUES; i++) {
        buffer_append_text(&text, "1,");
    }
    ck_assert_ptr_null(parse(text.bytes));
    ck_assert_contains(error.text, "too many values");
    buffer_free(&text);
}

TEST(a_complaint_names_file_line_field_finding_and_range)
{
    struct json *root = parse("{\"a\": {\n/* one\ntwo */ \"b\": [1,\r\n2.5, 1e30, \"7\"]}}");
    int32_t number = 9;
    const struct json *item = json_get(json_get(root, "a"), "b")->first->next;
    ck_assert(!json_to_i32(item, 0, 5, &number, &error));
    ck_assert_str_eq(error.text,
                     "f.json:4: a.b[1]: found 2.5; expected a whole number from 0 to 5");
    ck_assert(!json_to_i32(item->next, INT32_MIN, INT32_MAX, &number, &error));
    ck_assert(!json_to_i32(item->next->next, 0, 9, &number, &error));
    ck_assert(json_to_i32(json_get(root, "absent"), 0, 5, &number, &error));
    ck_assert_int_eq(number, 9);
    json_free(root);
}

TEST(unknown_keys_and_names_get_the_nearest_known_one)
{
    static const char *const names[] = {"tick", "range"};
    struct json *root = parse("{\"tick\": \"RANGE\",\n\"rnage\": \"tock\"}");
    ck_assert(!json_expect_keys(root, names, 2, &error));
    ck_assert_str_eq(error.text, "f.json:2: rnage: unknown key; did you mean \"range\"?");
    int32_t index = 0;
    ck_assert(json_to_choice(root->first, names, 2, &index, &error) && index == 1);
    ck_assert(!json_to_choice(root->last, names, 2, &index, &error));
    ck_assert_contains(error.text, "did you mean \"tick\"?");
    json_free(root);
}

TEST(a_seed_is_exact_or_refused)
{
    struct json *root = parse("[\"18446744073709551615\", 7, 9007199254740993]");
    uint64_t seed = 0;
    ck_assert(json_to_u64(root->first, &seed, &error) && seed == UINT64_MAX);
    ck_assert(json_to_u64(root->first->next, &seed, &error) && seed == 7);
    ck_assert(!json_to_u64(root->last, &seed, &error));
    json_free(root);
}

TEST(the_writer_places_commas_and_escapes_any_text)
{
    struct buffer out = {0};
    for (int line = 0; line < 2; line++) {
        json_begin_object(&out, NULL);
        json_write_text(&out, "t", "{\"\033\xFF:");
        json_begin_array(&out, "a");
        json_write_real(&out, NULL, 10.0, 2);
        json_write_real(&out, NULL, 0.126, 2);
        json_write_point(&out, NULL, (struct point){1, -2});
        json_end_array(&out);
        json_write_u64(&out, "s", 5);
        json_end_object(&out);
        buffer_append_byte(&out, '\n');
    }
#define LINE "{\"t\":\"{\\\"\\u001b\\ufffd:\",\"a\":[10,0.13,[1,-2]],\"s\":\"5\"}\n"
    ck_assert_str_eq(out.bytes, LINE LINE);
    buffer_free(&out);
}

static void *parse_often(void *failures)
{
    for (int i = 0; i < 300; i++) {
        struct error own;
        struct json *good = json_parse((struct source){"t", "[1]", 3}, &own);
        struct json *bad = json_parse((struct source){"t", "[1e]", 4}, &own);
        *(int *)failures += good == NULL || bad != NULL;
        json_free(good);
    }
    return NULL;
}

/* It is ThreadSanitizer that would see a race here. */
TEST(two_threads_may_parse_at_once)
{
    int failures[2] = {0};
    pthread_t other;
    ck_assert_int_eq(pthread_create(&other, NULL, parse_often, &failures[0]), 0);
    parse_often(&failures[1]);
    pthread_join(other, NULL);
    ck_assert_int_eq(failures[0] + failures[1], 0);
}

TEST(numbers_of_every_length_are_written_as_printf_writes_them)
{
    struct buffer written = {0};
    struct buffer expected = {0};
    json_write_int(&written, NULL, INT64_MIN);
    json_write_int(&written, NULL, INT64_MAX);
    json_write_point(&written, NULL, (struct point){INT32_MIN, INT32_MAX});
    buffer_append_text(&expected,
                       "-9223372036854775808,9223372036854775807,[-2147483648,2147483647]");
    for (int64_t power = INT64_C(1000000000000000000); power > 0; power /= 10) {
        const int64_t numbers[] = {power, power - 1, -power, 1 - power};
        for (int32_t i = 0; i < COUNT_OF(numbers); i++) {
            json_write_int(&written, NULL, numbers[i]);
            buffer_printf(&expected, ",%" PRId64, numbers[i]);
        }
    }
    ck_assert_str_eq(written.bytes, expected.bytes);
    buffer_free(&written);
    buffer_free(&expected);
    assert_reads_as("[0, -0, 2147483647, 2147483648, -3, 0.5, 1e3]",
                    "[0,-0,2147483647,2147483648,-3,0.5,1000]");
}

/* Each length puts the escape, and the end of the buffer, at another place. */
TEST(a_key_or_a_text_of_any_length_is_escaped)
{
    struct buffer text = {0};
    for (int length = 0; length < 300; length++) {
        buffer_truncate(&text, 0);
        buffer_printf(&text, "%*s\"\\\x7f~", length, "");
        struct buffer written = {0};
        struct buffer expected = {0};
        json_write_text(&written, text.bytes, text.bytes);
        buffer_printf(&expected, "\"%*s\\\"\\\\\\u007f~\":\"%*s\\\"\\\\\\u007f~\"", length, "",
                      length, "");
        ck_assert_str_eq(written.bytes, expected.bytes);
        buffer_free(&written);
        buffer_free(&expected);
    }
    buffer_free(&text);
}
