#include <string.h>

#include "support/harness.h"
#include "json/edit.h"

/* The old text, the new value, and the result. */
static const char *const updates[][3] = {
    {"// a\n{ \"x\" : 1, /* b */ \"y\": [1,], } // c", "{\"x\":1,\"y\":[1]}",
     "// a\n{ \"x\" : 1, /* b */ \"y\": [1,], } // c"},
    {"\xEF\xBB\xBF{\"x\": 1, // a, b\r\n \"y\": \"/*\\\"\"}", "{\"y\":\"/*\\\"\",\"x\":2}",
     "\xEF\xBB\xBF{\"x\": 2, // a, b\r\n \"y\": \"/*\\\"\"}"},
    {"{\r\n  \"x\": 1 // a\r\n}", "{\"y\":2,\"z\":3}",
     "{\r\n  \"x\": 1, // a\r\n  \"y\": 2,\r\n  \"z\": 3\r\n}"},
    {"{\"k\": {\n\"a\": 1, // a\n\"b\": 2,\n\"c\": 3 // c\n}}", "{\"k\":{\"a\":1}}",
     "{\"k\": {\n\"a\": 1 // a\n // c\n}}"},
    {"{\"k\": { // a\n\"b\": [/* b */]\n}}", "{\"k\":{}}", "{\"k\": { // a\n /* b */\n}}"},
    {"[\"a\", // one\n\"b\"]", "[\"c\",\"b\"]", "[\"c\", // one\n\"b\"]"},
    {"{\"k\": [1 // one\n], \"l\": 0}", "{\"k\":[1,2]}", "{\"k\": [1,2] // one\n, \"l\": 0}"},
    {"not JSON", "{}", "{}"},
    {"", "{}", "{}"},
};

TEST_EACH(an_update_changes_only_what_differs, COUNT_OF(updates))
{
    struct buffer out = {0};
    json_edit_update(&out, (struct source){"f", updates[row][0], strlen(updates[row][0])},
                     updates[row][1]);
    ck_assert_str_eq(buffer_text(&out), updates[row][2]);
    buffer_free(&out);
}

TEST(a_replaced_value_leaves_its_comments)
{
    static const char old[] = " /* a */ {\"x\": /*/ b */ \"// no\"} // c";
    struct buffer out = {0};
    json_edit_replace(&out, (struct source){"f", old, strlen(old)}, "[1]");
    ck_assert_str_eq(buffer_text(&out), " /* a */ [1] /*/ b */ // c");
    buffer_free(&out);
}

/* The old text, the new value of "k" or NULL, and the result. */
static const char *const settings[][3] = {
    {"{\"j\": 1, \"k\": 2 /* a */, \"l\": 3}", "[4]", "{\"j\": 1, \"k\": [4] /* a */, \"l\": 3}"},
    {"{\r\n  \"j\": {\"k\": 1}\r\n}", "[\n4]",
     "{\r\n  \"j\": {\"k\": 1},\r\n  \"k\": [\r\n4]\r\n}"},
    {"{\n  \"k\": [1, // a\n 2]\n}", "[1, 3]", "{\n  \"k\": [1, // a\n 3]\n}"},
    {"{\n  \"k\": [1, // a\n 2]\n}", "[3]", "{\n  // a\n  \"k\": [3]\n}"},
    {"{\n  \"k\": 1,\n  \"l\": 2\n}", NULL, "{\n  \"l\": 2\n}"},
    {"{\n  \"j\": 1, // a\n  \"k\": [/* b */]\n}", NULL, "{\n  \"j\": 1 // a\n  /* b */\n}"},
    {"{\"j\": 1, \"k\": 2 /* a */, \"l\": 3}", NULL, "{\"j\": 1, /* a */ \"l\": 3}"},
    {"{\"j\": 1}", NULL, "{\"j\": 1}"},
};

TEST_EACH(one_member_is_set_and_no_comment_is_lost, COUNT_OF(settings))
{
    struct buffer out = {0};
    json_edit_set(&out, (struct source){"f", settings[row][0], strlen(settings[row][0])}, "k", "",
                  settings[row][1]);
    ck_assert_str_eq(buffer_text(&out), settings[row][2]);
    buffer_free(&out);
}

/* The new value of "k", and the result. */
static const char *const list_changes[][2] = {
    {"[[1], [2], [4]]", "{\"k\": [[ 1 ],[2 /* a */],  [4]]}"},
    {"[[3], [5], [1]]", "{\"k\": [[ 3 ],[5 /* a */],  [ 1 ]]}"},
    {"[[3], [2]]", "{/* a */\n  \"k\": [[ 3 ], [2]]}"},
};

TEST_EACH(an_item_that_has_not_changed_keeps_its_spelling, COUNT_OF(list_changes))
{
    static const char old[] = "{\"k\": [[ 1 ],[2 /* a */],  [ 3 ]]}";
    struct buffer out = {0};
    json_edit_set(&out, (struct source){"f", old, strlen(old)}, "k", "[[1], [2], [3]]",
                  list_changes[row][0]);
    ck_assert_str_eq(buffer_text(&out), list_changes[row][1]);
    buffer_free(&out);
}

TEST(an_item_with_a_comment_loses_the_members_that_it_no_longer_has)
{
    static const char old[] = "{\"k\": [{\"a\": 1, /* c */ \"b\": 2}]}";
    struct buffer out = {0};
    json_edit_set(&out, (struct source){"f", old, strlen(old)}, "k", "", "[{\"b\": 3}]");
    ck_assert_contains(buffer_text(&out), "/* c */ \"b\": 3");
    ck_assert_ptr_null(strstr(buffer_text(&out), "\"a\""));
    buffer_free(&out);
}
