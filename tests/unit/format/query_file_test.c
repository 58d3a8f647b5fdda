#include <stdlib.h>
#include <string.h>

#include "format/lab/query_file.h"
#include "support/harness.h"

static bool read_text(const char *text, struct queries *queries, struct error *error)
{
    return queries_read((struct source){"a.scen", text, strlen(text)}, 8, 4, queries, error);
}

static const char *const good_files[] = {
    "version 1\n0\tm.map\t8\t4\t1\t2\t7\t3\t6.41421356\n",
    "version 1.0\n0 m.map 8 4 1 2 7 3 6.41",
    "\xef\xbb\xbfVersion 1\r\n\r\n0\twrong/folder/m.map\t8\t4\t1\t2\t7\t3\t6.41421\r\n\r\n",
    "version 1\n  12  my maps/m 2.map  8 4  1 2  7 3  0.641421e+01  \n",
};

TEST_EACH(files_are_read_as_they_are_published, COUNT_OF(good_files))
{
    struct queries queries;
    struct error error;
    ck_assert_msg(read_text(good_files[row], &queries, &error), "%s", error.text);
    ck_assert_int_eq(queries.count, 1);
    ck_assert(point_equal(queries.items[0].from, (struct point){1, 2}));
    ck_assert(point_equal(queries.items[0].to, (struct point){7, 3}));
    ck_assert(query_accepts(&queries.items[0], 6.414213562));
    ck_assert(!query_accepts(&queries.items[0], 6.42));
    ck_assert(!query_accepts(&queries.items[0], 6.4));
    free(queries.items);
}

static const char *const bad_files[][2] = {
    {"", "a.scen:1: the file is empty"},
    {"version 2\n", "a.scen:1: found \"version 2\""},
    {"0 m 8 4 1 2 7 3 6\n", "a.scen:1: found \"0 m"},
    {"version 1\n", "a.scen:1: no query"},
    {"version 1\n\n0 m 8 4 1 2 7 3\n", "a.scen:3: found 8 columns"},
    {"version 1\nx m 8 4 1 2 7 3 6\n", "a.scen:2: bucket"},
    {"version 1\n0 m 4 8 1 2 3 3 6\n", "a.scen:2: width: found 4, but the map is 8 x 4"},
    {"version 1\n0 m 8 4 1 2 8 3 6\n", "a.scen:2: goal x: found 8; expected 0 to 7"},
    {"version 1\n0 m 8 4 1 -1 7 3 6\n", "a.scen:2: start y: found -1"},
    {"version 1\n0 m 8 4 1.5 2 7 3 6\n", "a.scen:2: start x: found \"1.5\""},
    {"version 1\n0 m 8 4 1 2 7 3 nan\n", "a.scen:2: length"},
    {"version 1\n0 m 8 4 1 2 7 3 -6\n", "a.scen:2: length"},
    {"version 1\n0 m 8 4 1 2 7 3 6,41\n", "a.scen:2: length"},
};

TEST_EACH(a_bad_file_is_refused_by_line, COUNT_OF(bad_files))
{
    struct queries queries;
    struct error error;
    ck_assert(!read_text(bad_files[row][0], &queries, &error));
    ck_assert_contains(error.text, bad_files[row][1]);
}

TEST(length_zero_between_different_cells_means_no_route)
{
    ck_assert(!query_expects_route(&(struct query){.to = {1, 0}}));
    ck_assert(query_expects_route(&(struct query){.from = {1, 0}, .to = {1, 0}}));
}
