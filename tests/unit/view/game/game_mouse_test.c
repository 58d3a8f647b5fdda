/* Pointing, clicking and dragging on the board. */
#include <string.h>

#include "support/harness.h"
#include "support/scene.h"
#include "support/screen_fixture.h"
#include "view/game/state.h"

#define FIELD "S........B|..........|..........|..........|.........."
#define TEN ".........."
#define LONG_ROW TEN TEN TEN TEN TEN TEN

static struct scene *scene;
static struct screen_fixture *fixture;

static void open_setup(struct setup setup)
{
    scene = scene_start(setup, NULL);
    fixture = screen_fixture_open(scene->board, GAME_PLAYED);
}

static void open_map(const char *map)
{
    struct setup setup = setup_default();
    setup.map = scene_map(map);
    open_setup(setup);
}

static void close_screen(void)
{
    screen_fixture_close(fixture);
    scene_free(scene);
}

static void point(uint32_t code, int x, int y)
{
    screen_fixture_point(fixture, code, x, y);
}

static void click(int x, int y)
{
    point(INPUT_CLICK, x, y);
    point(INPUT_RELEASE, x, y);
}

/* On the first place where the screen shows that text. */
static void click_text(const char *text)
{
    const char *look = screen_fixture_look(fixture);
    ck_assert_contains(look, text);
    struct key key = {.code = INPUT_CLICK};
    for (const char *end = strstr(look, text); look < end; look++) {
        key.at = *look == '\n' ? (struct point){0, key.at.y + 1}
                               : (struct point){key.at.x + 1, key.at.y};
    }
    screen_fixture_press(fixture, key);
}

static bool cursor_is_at(int x, int y)
{
    return point_equal(fixture->screen->cursor.at, (struct point){x, y});
}

static int building_count(void)
{
    return scene->board->building_pool.active;
}

TEST_EACH(a_hover_previews_and_one_click_builds, 2)
{
    open_map(FIELD);
    if (row == 1) {
        canvas_resize(&fixture->canvas, 140, 45);
    }
    screen_fixture_type(fixture, "1");
    point(INPUT_HOVER, 4, 0);
    ck_assert_contains(screen_fixture_look(fixture), "(+2)");
    ck_assert_contains(screen_fixture_look(fixture), "Click places");
    ck_assert_int_eq(building_count(), 0);
    click(4, 0);
    click(7, 3);
    ck_assert_ptr_nonnull(board_building_at(scene->board, (struct point){4, 0}));
    ck_assert_ptr_nonnull(board_building_at(scene->board, (struct point){7, 3}));
    close_screen();
}

TEST(a_drag_builds_on_release_and_is_undone_as_one)
{
    open_map(FIELD);
    screen_fixture_type(fixture, "w");
    click(8, 4);
    point(INPUT_CLICK, 1, 3);
    point(INPUT_DRAG, 4, 2);
    ck_assert_contains(screen_fixture_look(fixture), "Release builds 5 walls");
    ck_assert_int_eq(building_count(), 1);
    screen_fixture_press(fixture, (struct key){.code = INPUT_RELEASE}); /* off the board */
    ck_assert_int_eq(building_count(), 6);
    screen_fixture_type(fixture, "z");
    ck_assert_contains(screen_fixture_look(fixture), "a line of 5 walls");
    ck_assert_int_eq(building_count(), 1);
    close_screen();
}

static const uint32_t interruptions[] = {INPUT_RIGHT_CLICK, INPUT_ESCAPE, INPUT_HOVER, '1'};

TEST_EACH(an_interrupted_drag_builds_nothing, COUNT_OF(interruptions))
{
    open_map(FIELD);
    screen_fixture_type(fixture, "w");
    point(INPUT_CLICK, 1, 3);
    point(INPUT_DRAG, 3, 3);
    point(interruptions[row], 3, 3);
    point(INPUT_DRAG, 4, 3);
    point(INPUT_RELEASE, 4, 3);
    ck_assert_int_eq(building_count(), 0);
    close_screen();
}

TEST(a_click_selects_a_tower_so_that_the_pointer_can_reach_a_button)
{
    open_map(FIELD);
    click_text("Arrow");
    click(4, 1);
    click(4, 1);
    ck_assert_int_eq(fixture->screen->cursor.tool, TOOL_NONE);
    point(INPUT_HOVER, 4, 4);
    ck_assert(cursor_is_at(4, 1));
    click_text("x sell  t target");
    ck_assert_int_eq(building_count(), 0);
    point(INPUT_HOVER, 5, 4);
    ck_assert(cursor_is_at(5, 4));
    close_screen();
}

TEST(with_nothing_in_hand_a_second_click_opens_the_build_list)
{
    open_map(FIELD);
    point(INPUT_HOVER, 2, 2);
    click(2, 2);
    ck_assert_int_eq(fixture->screen->window, WINDOW_NONE);
    point(INPUT_CLICK, 2, 2);
    ck_assert_int_eq(fixture->screen->window, WINDOW_BUILD);
    ck_assert(!game_screen_focus(fixture->screen).tracks_pointer);
    close_screen();
}

TEST(a_nudge_keeps_the_cursor_of_the_keys_and_the_reply)
{
    open_map(FIELD);
    point(INPUT_HOVER, 2, 2);
    screen_fixture_type(fixture, "lr");
    point(INPUT_HOVER, 2, 2);
    point(INPUT_RELEASE, 2, 2);
    ck_assert(cursor_is_at(3, 2));
    ck_assert_contains(screen_fixture_look(fixture), "Only a Block or a tile turns.");
    close_screen();
}

TEST(the_board_does_not_scroll_under_the_pointer)
{
    open_map("S" LONG_ROW "B|." LONG_ROW ".");
    screen_fixture_type(fixture, "1");
    screen_fixture_look(fixture);
    struct box view = fixture->screen->viewport.cells;
    point(INPUT_HOVER, view.x, 1);
    click(view.x, 1);
    ck_assert(box_equal(fixture->screen->viewport.cells, view));
    screen_fixture_type(fixture, "l");
    screen_fixture_look(fixture);
    ck_assert_int_lt(fixture->screen->viewport.cells.x, view.x);
    close_screen();
}

TEST(a_tile_is_laid_only_by_a_click_on_its_plot)
{
    struct setup setup = setup_default();
    setup.mode = MODE_TILES;
    open_setup(setup);
    scene_offer(scene, SECTION_TILES, "avenue", "village-green");
    screen_fixture_catch_up(fixture);
    screen_fixture_type(fixture, "d1");
    struct point base = grid_point(&scene->board->grid, scene->board->base);
    click(base.x, base.y);
    ck_assert(scene->board->state.drafts.open);
    click(fixture->screen->cursor.at.x, fixture->screen->cursor.at.y);
    ck_assert(!scene->board->state.drafts.open);
    close_screen();
}
