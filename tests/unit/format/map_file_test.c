#include <string.h>

#include "core/units.h"
#include "format/map_file.h"
#include "support/harness.h"

static struct error error;

static bool read_text(const char *text, enum map_use use, struct map *map)
{
    return map_read((struct source){"m", text, strlen(text)}, use, map, &error);
}

static void assert_reads_as(const char *text, enum map_use use, const char *grid)
{
    struct map map;
    ck_assert_msg(read_text(text, use, &map), "%s", error.text);
    struct buffer out = {0};
    map_write(&map, MAP_FORM_GRID, &out);
    ck_assert_str_eq(out.bytes, grid);
    buffer_free(&out);
    map_free(&map);
}

static const char *const spellings[] = {
    "S.3#\nTQ=B\n",
    "\xEF\xBB\xBF\r\ns.3#  \r\n\r\ntq=b",
    "// mine\n{\"name\": \"x\", \"rows\": [\"s.3#\", \"TQ=B\",]}",
};

TEST_EACH(a_map_is_the_same_however_it_was_saved, COUNT_OF(spellings))
{
    assert_reads_as(spellings[row], MAP_FOR_GAME, spellings[0]);
}

TEST(a_moving_ai_map_is_read_with_its_own_letters)
{
    assert_reads_as("type octile\r\nheight 2\r\nwidth 4\r\nmap\r\n.GS@\r\nOTW.", MAP_FOR_SEARCH,
                    "...#\n##~.\n");
}

TEST_EACH(each_form_reads_back_what_it_wrote, 3)
{
    struct map map;
    ck_assert(read_text("..#\n~..\n", MAP_FOR_SEARCH, &map));
    struct buffer out = {0};
    map_write(&map, (enum map_form)row, &out);
    assert_reads_as(out.bytes, MAP_FOR_SEARCH, "..#\n~..\n");
    buffer_free(&out);
    map_free(&map);
}

static const struct {
    enum map_use use;
    const char *text;
    const char *message;
} refusals[] = {
    {MAP_FOR_SEARCH, "", "m:1: the map is empty"},
    {MAP_FOR_SEARCH, "{\"rows\": []}", "m:1: the map is empty"},
    {MAP_FOR_SEARCH, "{\"rows\": [\"\"]}", "m:1: this row of the map is empty"},
    {MAP_FOR_SEARCH, "{\"row\": []}", "did you mean \"rows\"?"},
    {MAP_FOR_SEARCH, "...\n\n..\n", "m:3: ragged rows: this row has 2 cells"},
    {MAP_FOR_SEARCH, "...\n.\xC3\xA9.\n", "m:2: unknown map letter '\xC3\xA9' in column 2"},
    {MAP_FOR_SEARCH, "B..\n..B\n", "m:2: the base at [2, 1] is a second one"},
    {MAP_FOR_SEARCH, "type octile-corner\n", "m:1: maps of type \"octile-corner\""},
    {MAP_FOR_SEARCH, "type octile\nheight 9999\n", "m:2: the map is too tall; the limit is 4096"},
    {MAP_FOR_SEARCH, "type octile\nheight -1\n", "m:2: found the height \"-1\""},
    {MAP_FOR_SEARCH, "type octile\nheight 1\nmap\n.", "m:3: a Moving AI map has the lines"},
    {MAP_FOR_SEARCH, "type octile\nheight 2\nwidth 1\nmap\n.\n", "m:5: found 1 rows; expected"},
    {MAP_FOR_GAME, "S..\n", "m:1: the map has no base"},
    {MAP_FOR_GAME, "type octile\nheight 1\nwidth 1\nmap\n.", "m:1: a Moving AI map has no base"},
    {MAP_FOR_GAME, "..B\n", "m:1: the map has no spawn"},
    {MAP_FOR_GAME, "{\"rows\": [\n\"S.B\",\n\"~TC\",\n\"S..\"]}",
     "m:4: the spawn at [0, 2] has no"},
    {MAP_FOR_ROADS, "S=.B\n", "needs a road"},
};

TEST_EACH(a_bad_map_is_refused_with_its_line_and_cause, COUNT_OF(refusals))
{
    struct map map = {0};
    ck_assert(!read_text(refusals[row].text, refusals[row].use, &map));
    ck_assert_contains(error.text, refusals[row].message);
    ck_assert_ptr_null(map.letters);
}

TEST_EACH(a_game_takes_256_cells_a_side_and_a_search_more, 4)
{
    int side = MAX_BOARD_SIDE + row % 2;
    struct map map = map_new(row < 2 ? side : 2, row < 2 ? 2 : side, MAP_GROUND);
    map.letters[0] = MAP_SPAWN;
    map.letters[1] = MAP_BASE;
    struct buffer text = {0};
    map_write(&map, MAP_FORM_GRID, &text);
    assert_reads_as(text.bytes, MAP_FOR_SEARCH, text.bytes);
    bool fits = side == MAX_BOARD_SIDE;
    ck_assert(map_check(&map, MAP_FOR_GAME, "m", &error) == fits);
    map_free(&map);
    ck_assert(read_text(text.bytes, MAP_FOR_GAME, &map) == fits);
    ck_assert(fits || strstr(error.text, "the limit is 256 x 256") != NULL);
    map_free(&map);
    buffer_free(&text);
}
