/* Plays the shipped tutorial by following its instructions. */
#include <string.h>

#include "core/game.h"
#include "support/harness.h"
#include "support/levels.h"
#include "support/screen_fixture.h"

static struct level_sample sample;
static struct story story;
static struct screen_fixture *fixture;

static void begin(const char *path)
{
    level_sample_read_file(&sample, path);
    fixture = screen_fixture_open(game_start(&sample.setup, &sample.loader.content), GAME_PLAYED);
    story = (struct story){.level = sample.setup.level};
    fixture->story = &story;
    screen_fixture_catch_up(fixture);
}

static void end(void)
{
    ck_assert(story_is_over(&story));
    ck_assert_int_eq(fixture->board->state.leaks, 0);
    ck_assert_msg(fixture->board->state.tick < 90 * TICKS_PER_SECOND,
                  "the waves alone take %d ticks", fixture->board->state.tick);
    board_free(fixture->board);
    screen_fixture_close(fixture);
    story_free(&story);
    level_sample_free(&sample);
}

/* In `keys`, @ goes to the mark. The task must show whole, name `cue`, and be done by them. */
static void do_task(const char *cue, const char *keys)
{
    int task = story.line;
    const char *text = game_screen_overrides(fixture->screen)->instructions;
    ck_assert_contains(text, cue);
    ck_assert_ptr_null(strchr(text, '{'));
    ck_assert_msg(canvas_paragraph(&fixture->canvas, (struct box){.width = 78}, INK(0), text) <= 2,
                  "too long: %s", text);
    for (; *keys != '\0'; keys++) {
        if (*keys == '@') {
            screen_fixture_go_to(fixture, story.level->story[task].at.x,
                                 story.level->story[task].at.y);
        } else {
            screen_fixture_type(fixture, (char[]){*keys, '\0'});
        }
    }
    for (int i = 0; i < 100 && story.line == task; i++) {
        screen_fixture_run(fixture, 10);
    }
    ck_assert_msg(story.line == task + 1, "not done:\n%s", screen_fixture_look(fixture));
}

TEST(the_first_chapter_teaches_building_mazing_and_gathering)
{
    begin(SOURCE_ROOT "/data/tutorial/1-maze.level");
    do_task("mouse", "\n");
    ck_assert(!story.wants_mouse);
    do_task("[1]", "1");
    ck_assert_ptr_null(strstr(screen_fixture_look(fixture), "Weaker"));
    do_task("[Enter]", "\n");
    do_task("[n]", "n");
    do_task("[Left]", "@");
    do_task("[Space]", " ");
    do_task("[Enter]", "@\n");
    do_task("gap", "@");
    ck_assert_contains(screen_fixture_look(fixture), "blocks the path");
    do_task("[Space]", "@ kkkkkkk\n");
    ck_assert_str_eq(screen_fixture_cells(fixture, 9, 5, 1), "><");
    do_task("[2]", "2@\n");
    do_task("[u]", "\tu");
    do_task("[c]", "c@\n");
    do_task("[n]", "n");
    ck_assert_int_gt(fixture->board->state.purses[0].amounts[WOOD],
                     sample.setup.start.amounts[WOOD]);
    do_task("[d]", "d1");
    ck_assert_contains(screen_fixture_look(fixture), "Press 5 to build your new tower.");
    do_task("Blocks", "d1");
    do_task("[r]", "\t\n");
    do_task("[M]", "M");
    do_task("[Esc]", "\n\033");
    ck_assert_int_eq(fixture->board->state.trades_made[0], 1);
    ck_assert_ptr_null(strstr(screen_fixture_look(fixture), "Enter places"));
    do_task("[Enter]", "\n");
    end();
}

/* With each of the three tiles, turned or not. */
TEST_EACH(the_second_chapter_teaches_tiles, 6)
{
    begin(SOURCE_ROOT "/data/tutorial/2-tiles.level");
    do_task("[1]", "1\n");
    do_task("[n]", "n");
    do_task("[d]", (char[]){'d', (char)('1' + row / 2), '\0'});
    do_task("[r]", row % 2 == 0 ? "\n" : "r\n");
    do_task("second tower", "1\n");
    do_task("[n]", "n");
    do_task("go on", "\n");
    end();
}

TEST(the_third_chapter_teaches_the_timer_flyers_relics_and_points)
{
    begin(SOURCE_ROOT "/data/tutorial/3-waves.level");
    do_task("weakness", "1@\n");
    do_task("[n]", "n");
    ck_assert_contains(screen_fixture_look(fixture), "in 45s");
    do_task("[p]", "p");
    do_task("[W]", "W");
    ck_assert_contains(screen_fixture_look(fixture), "Flyer");
    do_task("flies", "\033@\n");
    do_task("[+]", "p+");
    do_task("timer", "");
    do_task("relic", "d1");
    do_task("[g]", "g\nk\n");
    do_task("finish", "\n");
    end();
}

/* From the mark of one task to a cell. */
static void drag(int from_task, int x, int y)
{
    struct point from = story.level->story[from_task].at;
    screen_fixture_point(fixture, INPUT_CLICK, from.x, from.y);
    screen_fixture_point(fixture, INPUT_DRAG, x, y);
    screen_fixture_point(fixture, INPUT_RELEASE, x, y);
}

TEST(a_player_who_takes_the_mouse_is_taught_to_drag)
{
    begin(SOURCE_ROOT "/data/tutorial/1-maze.level");
    do_task("[y]", "y");
    ck_assert(story.wants_mouse);
    fixture->settings.mouse = true;
    screen_fixture_catch_up(fixture);
    do_task("Click Arrow", "1");
    do_task("Click beside", "\n");
    do_task("[n]", "n");
    do_task("Point at", "@w");
    drag(story.line, 9, 8);
    do_task("gap", "@");
    ck_assert_contains(screen_fixture_look(fixture), "drag a wall");
    drag(story.line, 15, 2);
    do_task("click on the mark", "2@\n");
    do_task("Click a tower", "u");
    while (story.level->story[story.line].until.measure != MEASURE_READ) {
        screen_fixture_press(fixture, (struct key){.code = INPUT_PAGE_DOWN});
    }
    screen_fixture_point(fixture, INPUT_CLICK, 2, 2);
    end();
}

TEST(any_task_can_be_skipped)
{
    begin(SOURCE_ROOT "/data/tutorial/1-maze.level");
    ck_assert_contains(screen_fixture_look(fixture), "PgDn skips");
    for (int i = 0; i < story.level->story_count; i++) {
        screen_fixture_press(fixture, (struct key){.code = INPUT_PAGE_DOWN});
    }
    end();
}
