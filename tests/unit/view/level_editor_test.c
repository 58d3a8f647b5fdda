/* The level editor, from its keys to the text of the file. */
#include <stdlib.h>
#include <string.h>

#include "base/random.h"
#include "base/text.h"
#include "format/level/design_text.h"
#include "match/trial.h"
#include "store/edited_level.h"
#include "store/level_files.h"
#include "support/harness.h"
#include "support/require.h"
#include "support/scratch.h"
#include "view/common/display_text.h"
#include "view/level_editor/dialogs.h"
#include "view/level_editor/screen.h"

#define ROWS "\"map\": {\"rows\": [\"S......B\", \"........\"]}"

static const char written[] =
    "// The ford.\r\n{\r\n  \"level\": 1, " ROWS ",\r\n"
    "  \"tune\": {\"enemies\": {\"my_ox\": {\"hp\": 9, \"speed\": 90, \"lives\": 1}}},\r\n"
    "  \"drafts\": [{\"after\": 1, \"of\": \"relics\"}],\r\n"
    "  \"waves\": [\r\n"
    "    [{\"what\": \"my_ox\", \"count\": 3}], // slow\r\n"
    "    [{\"what\": \"grunt\", \"count\": 2}]\r\n"
    "  ],\r\n"
    "  \"medals\": [{\"about\": \"Odd\", \"lives\": 3, \"gold\": {\"min\": 1}}],\r\n"
    "  \"story\": [{\"say\": \"Hold the ford.\"}]\r\n}\r\n";

static struct edited_level level;
static struct level_editor editor;
static struct canvas canvas;
static struct buffer screen;

static void use_shipped_data(void)
{
    setenv("REDOUBT_DATA", SOURCE_ROOT "/data", 1);
}

static void show(void)
{
    editor.map = &level.map;
    editor.board = level.board;
    editor.fault = level.fault;
    canvas_resize(&canvas, CANVAS_MIN_COLUMNS, CANVAS_MIN_ROWS);
    level_editor_draw(&editor, &canvas);
    buffer_truncate(&screen, 0);
    canvas_to_text(&canvas, &screen);
}

static void open_text(const char *text)
{
    struct error error;
    use_shipped_data();
    scratch_enter();
    scratch_write("ford.level", text);
    ck_assert_msg(edited_level_open(&level, "ford.level", NULL, &error), "%s", error.text);
    level_editor_init(&editor, NULL, &level.loader.content, &level.first_design);
    show();
}

static void open_new(void)
{
    struct error error;
    struct map map = map_new(8, 3, MAP_GROUND);
    use_shipped_data();
    map_set(&map, (struct point){0, 0}, MAP_SPAWN);
    map_set(&map, (struct point){0, 2}, MAP_SPAWN);
    map_set(&map, (struct point){7, 1}, MAP_BASE);
    ck_assert_msg(edited_level_new(&level, &map, NULL, &error), "%s", error.text);
    level_editor_init(&editor, NULL, &level.loader.content, &level.first_design);
    map_free(&map);
    show();
}

/* A newline is Enter, a tab Tab, and \b Backspace. Returns the level's text. */
static const char *type(const char *keys)
{
    for (; *keys != '\0'; keys++) {
        uint32_t code = *keys == '\n'   ? INPUT_ENTER
                        : *keys == '\t' ? INPUT_TAB
                        : *keys == '\b' ? INPUT_BACKSPACE
                                        : (uint32_t)*keys;
        if (level_editor_press(&editor, (struct key){.code = code}) == REQUEST_CHECK) {
            edited_level_update(&level, &editor.design);
        }
        show();
    }
    return buffer_text(&level.text);
}

static const char made[] =
    "{\n"
    "  \"level\": 1,\n"
    "  \"title\": \"My level\",\n"
    "  \"mode\": \"maze\",\n"
    "  \"difficulty\": \"hard\",\n"
    "  \"seed\": \"42\",\n"
    "  \"start\": {\"gold\": 80, \"wood\": 0, \"lives\": 25},\n"
    "  \"towers\": [\"cannon\", \"frost\", \"venom\", \"arrow\"],\n"
    "  \"drafts\": \"usual\",\n"
    "  \"countdown\": false,\n"
    "  \"waves\": [\n"
    "    [{\"what\": \"grunt\", \"count\": 8}],\n"
    "    {\"groups\": [\n"
    "      {\"what\": \"grunt\", \"count\": 7},\n"
    "      {\"what\": \"runner\", \"count\": 7, \"hp\": 30, \"trait\": \"plated\", \"route\": 1, "
    "\"delay_ticks\": 30, \"gap_ticks\": 99}\n"
    "    ], \"countdown_ticks\": 100, \"gold\": 15},\n"
    "    [{\"what\": \"grunt\", \"count\": 12}]\n"
    "  ],\n"
    "  \"medals\": [\n"
    "    {\"about\": \"End with at most 3 towers\", \"towers\": {\"max\": 3}},\n"
    "    {\"about\": \"End with at least $100\", \"gold\": {\"min\": 100}}\n"
    "  ],\n"
    "  \"map\": {\"rows\": [\n"
    "    \"S.......\",\n"
    "    \".......B\",\n"
    "    \"S.......\"\n"
    "  ]}\n"
    "}\n";

/* A line of keys for each tab. */
TEST(every_control_reaches_the_file)
{
    open_new();
    type("jjjjlj25j9\b70lj0jjjljlj42");
    type("\tj\njjj\nkkk\n");
    type("\t\n15jl\nj++alj7j30jljlljlj99\nJ");
    ck_assert_str_eq(type("\tjxjal\n"), made);
    ck_assert_ptr_nonnull(level.board);
}

TEST(what_the_editor_has_no_control_for_is_kept_as_it_was_written)
{
    open_text(written);
    ck_assert_str_eq(type("\t\t"), written);
    ck_assert(!edited_level_is_unsaved(&level));

    char expected[sizeof written];
    text_copy(expected, sizeof expected, written);
    *strchr(expected, '3') = '4';
    ck_assert_str_eq(type("j+"), expected);
    ck_assert(edited_level_is_unsaved(&level));

    const char *text = type("kc\ta\n");
    ck_assert_contains(text, "// slow\r\n  \"waves\": [\r\n    [{\"what\": \"my_ox\"");
    ck_assert_contains(text, "{\"about\": \"Odd\", \"lives\": 3, \"gold\": {\"min\": 1}},\r\n");
    ck_assert_int_eq(level.setup.level->waves.count, 3);
    ck_assert_int_eq(level.setup.level->draft_count, 1);
    ck_assert_str_eq(level.setup.level->story[0].say, "Hold the ford.");
    ck_assert_str_eq(type("uuu"), written);
}

TEST(a_wave_that_is_not_changed_is_not_rewritten)
{
    static const char boss[] = "[ {\"hp\": 500, \"what\": \"warden\"} ]";
    char text[256];
    text_format(text, sizeof text,
                "{\"level\": 1, \"waves\": [[{\"what\": \"grunt\"}], // one\n%s]}", boss);
    open_text(text);
    ck_assert_contains(type("\t\tj+"), "[[{\"what\": \"grunt\", \"count\": 2}], // one\n");
    ck_assert_contains(type(""), boss);
    ck_assert_contains(type("kc"), boss);
}

/* Whether the tile could be laid so. Every cell but the one that is drawn on must stay. */
static bool draw_beside_tile(const char *id, int turn)
{
    char text[256];
    struct error error;
    text_format(text, sizeof text,
                "{\"level\": 1, \"mode\": \"tiles\", \"waves\": \"seeded\", \"tiles\": ["
                "{\"what\": \"home-island\", \"at\": [10, 10]},"
                "{\"what\": \"%s\", \"at\": [15, 10], \"turn\": %d}]}",
                id, turn);
    scratch_write("road.level", text);
    struct edited_level before;
    struct edited_level after;
    ck_assert(edited_level_open(&before, "road.level", NULL, &error));
    ck_assert(edited_level_open(&after, "road.level", NULL, &error));
    struct map map = map_copy(&after.map);
    map_set(&map, (struct point){0, 0}, MAP_ROCK);
    bool is_laid = before.board != NULL;
    ck_assert_int_eq(edited_level_set_map(&after, &map, &error), is_laid);
    edited_level_update(&after, &after.first_design);
    ck_assert_msg(!is_laid || after.board != NULL, "%s: %s", id, after.fault.text);
    for (int i = 1; is_laid && i < map.width * map.height; i++) {
        struct point at = {i % map.width, i / map.width};
        const struct building *old = board_building_at(before.board, at);
        const struct building *fresh = board_building_at(after.board, at);
        REQUIRE(board_cell(before.board, at)->terrain == board_cell(after.board, at)->terrain &&
                    (old != NULL ? old->kind : NONE) == (fresh != NULL ? fresh->kind : NONE),
                "%s differs at %d,%d", id, (int)at.x, (int)at.y);
    }
    map_free(&map);
    edited_level_free(&before);
    edited_level_free(&after);
    return is_laid;
}

TEST(tiles_that_are_drawn_on_become_the_map_and_keep_their_squares)
{
    open_text(written);
    const struct content *content = &level.loader.content;
    int laid = 0;
    enum {
        STRIDE = 5 /* each try loads the content again */
    };
    for (int tile = 0; tile < content->counts[SECTION_TILES]; tile += STRIDE) {
        int turn = 0;
        while (content->tiles[tile].tier > 0 && turn < DIRECTION_COUNT &&
               !draw_beside_tile(content->tiles[tile].label.id, turn)) {
            turn++;
        }
        laid += content->tiles[tile].tier > 0 && turn < DIRECTION_COUNT;
    }
    ck_assert_int_gt(laid, content->counts[SECTION_TILES] / STRIDE / 2);
}

TEST(the_about_line_can_be_emptied)
{
    open_text("{\"level\": 1, \"about\": \"x\", \"waves\": \"seeded\"}");
    struct dialog dialog = editor_about_dialog(&editor.design);
    dialog_press(&dialog, NULL, (struct key){.code = INPUT_BACKSPACE});
    ck_assert_int_eq(dialog_press(&dialog, NULL, (struct key){.code = INPUT_ENTER}),
                     DIALOG_ACCEPTED);
    ck_assert_str_eq(dialog.text, "");
}

TEST(a_trials_time_is_rounded_down_as_every_clock_is)
{
    open_text(written);
    struct bot_trial *trial = &editor.trials[0];
    struct error error;
    ck_assert(trial_run(&level.setup, &level.loader.content, "idle", NULL, &trial->result, &error));
    ck_assert_int_ne(trial->result.ticks % TICKS_PER_SECOND, 0);
    trial->is_run = true;
    type("\t\t\t\t");
    ck_assert_contains(buffer_text(&screen), display_clock(trial->result.ticks).text);
}

TEST(a_level_with_a_fault_opens_and_can_be_mended)
{
    open_text("{\"level\": 1, \"mode\": \"tiles\", " ROWS
              ", \"waves\": [[{\"what\": \"grunt\"}]]}");
    ck_assert_ptr_null(level.board);
    ck_assert_contains(buffer_text(&screen), "road");
    ck_assert_ptr_null(strstr(level.fault.text, "level:"));
    type("jjjl");
    ck_assert_ptr_nonnull(level.board);
}

TEST(a_key_in_the_wrong_case_is_refused_with_its_line)
{
    struct error error;
    use_shipped_data();
    scratch_enter();
    scratch_write("ford.level", "{\"level\": 1, \"waves\": \"seeded\",\n\"Towers\": []}");
    ck_assert(!edited_level_open(&level, "ford.level", NULL, &error));
    ck_assert_contains(error.text, "ford.level:2: Towers");
    edited_level_free(&level);
}

TEST(a_file_that_changed_on_disk_is_not_replaced_unasked)
{
    open_text(written);
    ck_assert(!edited_level_would_replace(&level, "ford.level"));
    scratch_write("ford.level", "{}");
    ck_assert(edited_level_would_replace(&level, "ford.level"));
}

static bool stop_at_once(void *context, const char *unit, int64_t done, int64_t total)
{
    (void)context, (void)unit, (void)done, (void)total;
    return false;
}

TEST(a_trial_names_the_wave_that_broke_the_bot_and_can_be_stopped)
{
    open_text("{\"level\": 1, " ROWS ", \"start\": {\"lives\": 5}, \"waves\": ["
              "[{\"what\": \"grunt\", \"count\": 2, \"hp\": 1}],"
              "[{\"what\": \"grunt\", \"count\": 9, \"hp\": 1}]],"
              "\"medals\": [{\"leaks\": {\"max\": 0}}, {\"spent\": {\"max\": 0}}]}");
    const struct content *content = &level.loader.content;
    struct trial_result result;
    struct error error;
    ck_assert(trial_run(&level.setup, content, "idle", NULL, &result, &error));
    ck_assert(result.outcome == OUTCOME_LOST && result.wave == 2 && result.medals == 0);
    ck_assert(result.wave_lives[0] == 2 && result.wave_lives[1] == 3);
    ck_assert(trial_run(&level.setup, content, "planner", NULL, &result, &error));
    ck_assert(result.outcome == OUTCOME_WON && result.lives == 5);
    ck_assert_int_eq(result.medals, 3);
    ck_assert(!trial_run(&level.setup, content, "planner", &(struct progress){stop_at_once, NULL},
                         &result, &error));
}

/* A medal is earned at just the figure that the trial shows, and not at one step beyond it. */
TEST_EACH(each_goal_asks_for_the_figure_that_a_trial_shows, MEDAL_GOAL_COUNT)
{
    struct trial_result result;
    struct error error;
    open_new();
    ck_assert(trial_run(&level.setup, &level.loader.content, "simple", NULL, &result, &error));
    int32_t figure = result.figures[row];
    editor.design.medals[0] = medal_design_new((enum medal_goal)row, figure);
    editor.design.medals[1] = medal_design_new(
        (enum medal_goal)row, figure + (medal_goal_kinds[row].is_minimum ? 1 : -1));
    edited_level_update(&level, &editor.design);
    ck_assert_msg(level.board != NULL, "%s", level.fault.text);
    ck_assert(trial_run(&level.setup, &level.loader.content, "simple", NULL, &result, &error));
    ck_assert_int_eq(result.medals, 3);
}

/* The whole design, as a new file would have it. */
static struct buffer write_whole(const struct level_design *design)
{
    struct buffer text = {0};
    design_text_write(&text, NULL, design, NULL, &level.loader.content);
    return text;
}

static void assert_text_gives_design(void)
{
    struct level_document document;
    struct level_design read;
    struct error error;
    ck_assert_msg(level_document_parse(&document,
                                       (struct source){"f", level.text.bytes, level.text.length},
                                       &error) &&
                      design_text_read(document.root, &level.loader.content, &read, &error),
                  "%s", error.text);
    struct buffer expected = write_whole(&editor.design);
    struct buffer found = write_whole(&read);
    ck_assert_str_eq(found.bytes, expected.bytes);
    buffer_free(&expected);
    buffer_free(&found);
    level_design_free(&read);
    level_document_free(&document);
}

TEST(after_any_keys_the_text_opens_as_the_same_design)
{
    static const char keys[] = "\t\t\n\n\njjjjkhlllawcxx+-JKu059\b";
    struct random random = random_stream(1, 1);
    open_text(written);
    for (int i = 0; i < 3000; i++) {
        type((char[]){keys[random_below(&random, sizeof keys - 1)], '\0'});
        assert_text_gives_design();
    }
}

/* With waves and medals written out afresh, each is the same game as before. */
TEST(every_shipped_level_survives_the_editor)
{
    struct file_list paths = {0};
    struct error error;
    use_shipped_data();
    for (enum level_kind kind = LEVEL_ORDINARY; kind < LEVEL_KIND_COUNT; kind++) {
        ck_assert(level_files_list_shipped(kind, &paths, &error));
    }
    ck_assert_int_gt(paths.count, 0);
    for (int i = 0; i < paths.count; i++) {
        ck_assert_msg(edited_level_open(&level, paths.paths[i], NULL, &error), "%s", error.text);
        ck_assert(level.board != NULL && !edited_level_is_unsaved(&level));
        struct level *before = level_copy(level.setup.level);
        struct level_design design;
        level_design_copy(&design, &level.first_design);
        level_design_free(&level.first_design);
        level.first_design.medal_count = 0;
        edited_level_update(&level, &design);
        ck_assert_msg(level.board != NULL, "%s: %s", paths.paths[i], level.fault.text);
        const struct level *after = level.setup.level;
        ck_assert_int_eq(after->waves.count, before->waves.count);
        for (int wave = 0; wave < before->waves.count; wave++) {
            ck_assert_mem_eq(&after->waves.items[wave], &before->waves.items[wave],
                             sizeof *before->waves.items);
        }
        for (int medal = 0; medal < before->medal_count; medal++) {
            ck_assert_str_eq(after->medals[medal].expectation, before->medals[medal].expectation);
        }
        level_free(before);
        level_design_free(&design);
        edited_level_free(&level);
    }
    file_list_free(&paths);
}
