#include <string.h>

#include "base/text.h"
#include "format/lab/lesson_file.h"
#include "support/harness.h"

#define HEAD "{'lesson':1,'title':'T','pages':[\n"
#define PAGE "{'text':'x','map':{'rows':['S.B']}"

/* An apostrophe stands for a quotation mark. */
static bool read_text(const char *written, struct lesson *lesson, struct error *error)
{
    char text[1024];
    text_copy(text, sizeof text, written);
    for (char *quote = text; (quote = strchr(quote, '\'')) != NULL;) {
        *quote = '"';
    }
    return lesson_read((struct source){"l.json", text, strlen(text)}, lesson, error);
}

TEST(a_page_keeps_the_map_before_it_and_nothing_else)
{
    struct lesson lesson;
    struct error error;
    ck_assert_msg(read_text(HEAD PAGE ",'marks':[[1,0]],'searches':[{'algorithm':'BFS'},"
                                      "{'algorithm':'astar','weight':1.5,'moves':8}]},"
                                      "{'text':'y','question':{'ask':'?','choices':['a','b'],"
                                      "'answer':'B','why':'.'}}]}",
                            &lesson, &error),
                  "%s", error.text);
    ck_assert(lesson.pages[0].settings.compares && !lesson.pages[1].settings.compares);
    ck_assert_int_eq(lesson.pages[0].settings.methods[1].weight, 1500);
    ck_assert(lesson.pages[0].settings.methods[1].diagonals);
    ck_assert_ptr_eq(lesson_map(&lesson, 1), &lesson.pages[0].map);
    ck_assert_int_eq(lesson.pages[1].marks.count, 0);
    ck_assert_int_eq(lesson.pages[1].question.answer, 1);
    lesson_free(&lesson);
}

static const char *const bad_files[][2] = {
    {"{'lesson':2,'fancy':true}", "format 2 is newer"},
    {"[]", "l.json:1"},
    {HEAD "]}", "pages"},
    {HEAD "{'text':'x'}]}", "map"},
    {HEAD PAGE ",'mark':[]}]}", "did you mean \"marks\""},
    {HEAD PAGE ",'marks':[[3,0]]}]}", "l.json:2: pages[0].marks[0]: the cell is outside"},
    {HEAD PAGE ",'marks':[[1,0],[1,0]]}]}", "marks[1]: this cell is marked twice"},
    {HEAD PAGE ",'boss':'warden'}]}", "boss: this has no use where \"show\" is \"search\""},
    {HEAD PAGE ",'show':'cuts','searches':[{'algorithm':'bfs'}]}]}", "searches: this has no use"},
    {HEAD PAGE ",'from':5,'until':4}]}", "until"},
    {HEAD PAGE ",'searches':[{'algorithm':'astra'}]}]}", "astar"},
    {HEAD PAGE ",'searches':[{'algorithm':'bfs','moves':6}]}]}", "4 or 8"},
    {HEAD PAGE ",'searches':[{'algorithm':'astar','weight':'2'}]}]}", "0 to 100"},
    {HEAD PAGE ",'question':{'ask':'?','choices':['a','b'],'answer':'zzz','why':''}}]}", "answer"},
    {HEAD PAGE ",'question':{'ask':'?','choices':['a','A'],'answer':'a','why':''}}]}", "twice"},
};

TEST_EACH(a_bad_lesson_is_refused_by_field, COUNT_OF(bad_files))
{
    struct lesson lesson;
    struct error error;
    ck_assert(!read_text(bad_files[row][0], &lesson, &error));
    ck_assert_contains(error.text, bad_files[row][1]);
}
