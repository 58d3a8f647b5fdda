#include <string.h>

#include "base/lines.h"
#include "base/text.h"
#include "support/harness.h"

#define SOURCE(text) ((struct source){"f", (text), sizeof(text) - 1})

TEST(every_line_ending_counts_once)
{
    static const char *const expected[] = {"a", "", "b", " c d", "e"};
    struct error error;
    struct line_reader reader;
    struct line line;
    ck_assert(lines_open(&reader,
                         SOURCE("\xEF\xBB\xBF"
                                "a \t\r\n\r\nb\r c d\ne"),
                         &error));
    for (int i = 0; i < COUNT_OF(expected); i++) {
        ck_assert(lines_next(&reader, &line));
        ck_assert_uint_eq(line.length, strlen(expected[i]));
        ck_assert_mem_eq(line.text, expected[i], line.length);
        ck_assert_int_eq(line.number, i + 1);
        ck_assert(line.has_ending == (i < 4));
    }
    ck_assert(!lines_next(&reader, &line));
}

TEST_EACH(a_line_of_any_length_ends_at_its_ending, 3)
{
    static const char *const endings[] = {"\n", "\r", "\r\n"};
    char text[600];
    for (size_t length = 1; length < sizeof text - 8; length++) {
        memset(text, 'a', length);
        text_format(text + length, 8, "%sb\rc\n", endings[row]);
        struct error error;
        struct line_reader reader;
        struct line line;
        REQUIRE(lines_open(&reader, (struct source){"f", text, strlen(text)}, &error) &&
                    lines_next(&reader, &line) && line.length == length && line.has_ending &&
                    lines_next(&reader, &line) && line.length == 1 && line.text[0] == 'b',
                "after %zu bytes", length);
        REQUIRE(lines_open(&reader, (struct source){"f", text, length}, &error) &&
                    lines_next(&reader, &line) && line.length == length && !line.has_ending,
                "%zu bytes with no ending", length);
    }
}

TEST(text_that_is_not_utf8_is_named)
{
    struct error error;
    struct line_reader reader;
    ck_assert(!lines_open(&reader, SOURCE("\xFE\xFF\0a"), &error));
    ck_assert_str_eq(error.text, "f:1: the text is UTF-16; save it as UTF-8");
    ck_assert(!lines_open(&reader, SOURCE("S\0.\0"), &error));
    ck_assert_contains(error.text, "UTF-16");
    ck_assert(!lines_open(&reader, SOURCE("\xFF\xFE\0\0"), &error));
    ck_assert_contains(error.text, "UTF-32");
    ck_assert(!lines_open(&reader, SOURCE("one\r\ntwo\n\0"), &error));
    ck_assert_contains(error.text, "f:3: found a NUL byte");
}

TEST(words_are_parted_by_spaces_or_tabs_and_cut_to_fit)
{
    struct line line = {.text = " ab\t \tcdefg", .length = 11};
    char word[4];
    ck_assert(line_take_word(&line, word, sizeof word));
    ck_assert_str_eq(word, "ab");
    ck_assert(line_take_word(&line, word, sizeof word));
    ck_assert_str_eq(word, "cde");
    ck_assert(!line_take_word(&line, word, sizeof word));
}
